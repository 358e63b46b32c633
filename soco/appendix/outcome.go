package appendix

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gota/gota/dataframe"

	"github.com/socolab/socolab/soco"
	"github.com/socolab/socolab/soco/internal/frame"
)

// outcome is an experiment that has been run.
type outcome struct {
	Experiment
	Result
	verdicts []verdict      // of the theorems that apply
	Printed  []printedTable // once it is staged
}

// verdict is a row of Result.Checks.
type verdict struct {
	learner, theorem string
	measured, bound  float64
	status           string
}

const expectedViolation = "expected violation"

func (e Experiment) run() (o outcome, err error) {
	if e.Run == nil {
		return o, fmt.Errorf("experiment %q: its Run is nil", e.Name)
	}
	o = outcome{Experiment: e, Result: e.Run()}
	for i, f := range o.Figures {
		o.Figures[i].Caption = cmp.Or(f.Caption, f.Style.Caption)
	}
	if o.Err == nil {
		o.verdicts, err = readVerdicts(o.Checks, o.Violations)
	}
	if err := cmp.Or(o.Err, err); err != nil {
		return o, fmt.Errorf("experiment %q: %w", e.Name, err)
	}
	return o, nil
}

func readVerdicts(checks dataframe.DataFrame, expected []string) (verdicts []verdict, err error) {
	if checks.Err != nil || checks.Nrow() == 0 {
		return nil, checks.Err
	}
	columns, err := frame.Indexes(checks, "learner", "theorem", "measured", "bound", "status")
	if err != nil {
		return nil, err
	}
	for i := range checks.Nrow() {
		text := func(k int) string { return checks.Elem(i, columns[k]).String() }
		number := func(k int) float64 { return checks.Elem(i, columns[k]).Float() }
		v := verdict{text(0), text(1), number(2), number(3), text(4)}
		if v.status == soco.Violated && slices.Contains(expected, v.theorem) {
			v.status = expectedViolation
		}
		if v.status != soco.NotApplicable {
			verdicts = append(verdicts, v)
		}
	}
	return verdicts, nil
}

func (t Total) status() string {
	if t.met() {
		return "met"
	}
	return "missed"
}

func totalsOf(outcomes ...outcome) dataframe.DataFrame {
	var rows [][]any
	for _, o := range outcomes {
		for _, t := range o.Totals {
			difference := t.Ours - t.Published
			rows = append(rows, []any{o.Name, t.Learner, t.Quantity, t.Published, t.Ours, difference, t.status()})
		}
	}
	names := []string{"experiment", "learner", "quantity", "published", "ours", "difference", "status"}
	return frame.FromRows(names, rows)
}

func theoremsOf(outcomes ...outcome) dataframe.DataFrame {
	var rows [][]any
	for _, o := range outcomes {
		for _, v := range o.verdicts {
			rows = append(rows, []any{o.Name, v.learner, v.theorem, v.measured, v.bound, v.status})
		}
	}
	return frame.FromRows([]string{"experiment", "learner", "theorem", "measured", "bound", "status"}, rows)
}
