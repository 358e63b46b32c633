package appendix

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gota/gota/dataframe"

	"github.com/socolab/socolab/soco/internal/frame"
)

// outcome is an experiment that has been run.
type outcome struct {
	Experiment
	Result
	checks [][]any // the rows of theoremColumns
}

var theoremColumns = []string{"experiment", "learner", "theorem", "measured", "bound", "status"}

const expectedViolation = "expected violation"

func (e Experiment) run() (outcome, error) {
	if e.Run == nil {
		return outcome{}, fmt.Errorf("experiment %q: its Run is nil", e.Name)
	}
	o := outcome{Experiment: e, Result: e.Run()}
	err := cmp.Or(o.Err, o.Checks.Err)
	if err == nil && o.Checks.Nrow() > 0 {
		for _, name := range theoremColumns[1:] {
			_, missing := frame.Index(o.Checks, name)
			err = cmp.Or(err, missing)
		}
	}
	if err != nil {
		return o, fmt.Errorf("experiment %q: %w", e.Name, err)
	}
	for _, c := range o.Checks.Maps() {
		if c["status"] == "violated" && slices.Contains(o.Violations, fmt.Sprint(c["theorem"])) {
			c["status"] = expectedViolation
		}
		if c["status"] != "not_applicable" {
			o.checks = append(o.checks, []any{e.Name, c["learner"], c["theorem"], c["measured"], c["bound"], c["status"]})
		}
	}
	return o, nil
}

func (o outcome) failures() (failures []string) {
	for _, t := range o.Totals {
		if !t.met() {
			failures = append(failures, fmt.Sprintf("%s: the %s of %s is %.10g, and %.10g was published", o.Name, t.Quantity, t.Learner, t.Ours, t.Published))
		}
	}
	for _, c := range o.checks {
		if c[5] == "violated" {
			failures = append(failures, fmt.Sprintf("%s: %s violates %s, with %.10g against %.10g", c[:5]...))
		}
	}
	for _, name := range o.Violations {
		if !slices.ContainsFunc(o.checks, func(c []any) bool { return c[2] == name && c[5] == expectedViolation }) {
			failures = append(failures, fmt.Sprintf("%s: %s was expected to be violated, and is not", o.Name, name))
		}
	}
	return failures
}

func totalsOf(outcomes []outcome) dataframe.DataFrame {
	var rows [][]any
	for _, o := range outcomes {
		for _, t := range o.Totals {
			status := "missed"
			if t.met() {
				status = "met"
			}
			rows = append(rows, []any{o.Name, t.Learner, t.Quantity, t.Published, t.Ours, t.Ours - t.Published, status})
		}
	}
	return frame.FromRows([]string{"experiment", "learner", "quantity", "published", "ours", "difference", "status"}, rows)
}

func theoremsOf(outcomes []outcome) dataframe.DataFrame {
	var rows [][]any
	for _, o := range outcomes {
		rows = append(rows, o.checks...)
	}
	return frame.FromRows(theoremColumns, rows)
}
