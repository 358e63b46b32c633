package appendix

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/socolab/socolab/soco"
	"github.com/socolab/socolab/soco/internal/frame"
)

// tally counts what a run checked.
type tally struct {
	Totals             int `json:"totals"`
	TotalsMet          int `json:"totals_met"`
	Bounds             int `json:"bounds"`
	BoundsHeld         int `json:"bounds_held"`
	ExpectedViolations int `json:"expected_violations"`
	Undecided          int `json:"undecided"`

	largestDifference float64 // between a total and the published one
	failures          []string
}

// judge counts the totals and bounds of some experiments, and describes each that failed.
func judge(outcomes ...outcome) (t tally) {
	for _, o := range outcomes {
		fail := func(format string, args ...any) {
			t.failures = append(t.failures, o.Name+": "+fmt.Sprintf(format, args...))
		}
		for _, total := range o.Totals {
			t.Totals++
			t.largestDifference = max(t.largestDifference, math.Abs(total.Ours-total.Published))
			if total.met() {
				t.TotalsMet++
			} else {
				fail("the %s of %s is %.10g, and %.10g was published",
					total.Quantity, total.Learner, total.Ours, total.Published)
			}
		}
		for _, v := range o.verdicts {
			t.Bounds++
			switch v.status {
			case soco.Holds:
				t.BoundsHeld++
			case expectedViolation:
				t.ExpectedViolations++
			case soco.Undecided:
				t.Undecided++
			case soco.Violated:
				fail("%s violates %s, with %.10g against %.10g", v.learner, v.theorem, v.measured, v.bound)
			}
		}
		for _, name := range o.Violations {
			asExpected := func(v verdict) bool { return v.theorem == name && v.status == expectedViolation }
			if !slices.ContainsFunc(o.verdicts, asExpected) {
				fail("%s was expected to be violated, and is not", name)
			}
		}
	}
	return t
}

// String gives the counts that are not zero, and is empty if nothing was checked.
func (t tally) String() string {
	var parts []string
	if t.Totals > 0 {
		parts = append(parts, fmt.Sprintf("%d of %s met (the largest difference is %s)",
			t.TotalsMet, counted(t.Totals, "published total"), frame.Significant(t.largestDifference, 2)))
	}
	if n := t.Bounds - t.ExpectedViolations; n > 0 {
		parts = append(parts, fmt.Sprintf("%d of %s held", t.BoundsHeld, counted(n, "bound")))
	}
	if t.Undecided > 0 {
		parts = append(parts, fmt.Sprintf("rounding left %d undecided", t.Undecided))
	}
	if t.ExpectedViolations > 0 {
		violations := counted(t.ExpectedViolations, "expected violation")
		parts = append(parts, violations+" found, where a bound is known to fail")
	}
	return strings.Join(parts, "; ")
}

// counted writes "1 bound" or "2 bounds".
func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// result returns a run's verdict, and a sentence that says on what it rests.
func (m manifest) result() (word, grounds string) {
	decided := m.Checked.Totals + m.Checked.Bounds - m.Checked.Undecided
	grounds = m.Checked.String() + "."
	if grounds == "." {
		grounds = "These experiments have no published total, and no theorem that applies."
	}
	if m.Against != nil {
		decided += len(m.Against.Agree)
		grounds += " " + m.Against.String()
	}
	switch {
	case len(m.Failures) > 0:
		return "Failed.", grounds
	case decided == 0:
		return "Nothing was checked.", grounds
	}
	return "Passed.", grounds
}
