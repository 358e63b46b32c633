package soco

import (
	"fmt"
	"math"

	"github.com/socolab/socolab/soco/internal/fail"
	"github.com/socolab/socolab/soco/internal/frame"
	"github.com/socolab/socolab/soco/internal/vec"
)

// The shares of a theorem's two sides, and of the run's costs, that are put down to rounding without a doubt.
const sideRounding, costRounding = 1e-9, 1e-15

// verdict is what a theorem says of some facts.
type verdict struct {
	measured, bound, ratio float64
	status, reason         string
	terms                  Terms
}

func inapplicable(reason string) verdict {
	return verdict{math.NaN(), math.NaN(), math.NaN(), NotApplicable, reason, nil}
}

// judge tests the theorem's assumptions and then its conclusion. It refuses a theorem that is faulty.
func (th Theorem) judge(f Facts) verdict {
	if th.Bound == nil {
		fail.Refuse("its Bound is nil")
	}
	if th.Needs != nil {
		if unmet := th.Needs(f); unmet != nil {
			return inapplicable(unmet.Error())
		}
	}
	v := verdict{measured: th.measure(f), status: Holds}
	if math.IsNaN(v.measured) {
		return inapplicable(blameUnknown(f, "measured side", th.measure))
	}
	v.terms = th.Bound(f)
	bound, size := v.terms.sum()
	if math.IsNaN(size) {
		return inapplicable(blameUnknown(f, fmt.Sprint("bound ", v.terms), th.total))
	}
	v.bound, size = bound, size+math.Abs(v.measured)
	if !vec.Finite(size) {
		fail.Refuse("it measures %g against the bound %v, and both must be finite", v.measured, v.terms)
	}

	// Several bounds are attained, so the last digits must not decide.
	ownDigits := sideRounding*size + math.Abs(v.measured-th.measure(f.lessRoundingMoves()))
	excess, lastDigits := v.measured-bound, ownDigits+costRounding*f.costs
	v.ratio = v.measured / bound
	if bound <= 0 {
		v.ratio = 1 + excess/math.Abs(bound)
	}
	switch {
	case excess > lastDigits && th.surelyFails(f, v.measured-ownDigits):
		v.status, v.reason = Violated, fmt.Sprintf("exceeds the bound by %.4g", excess)
		if th.Source != "" {
			v.reason += " (" + th.Source + ")"
		}
	case excess > lastDigits:
		v.status, v.ratio = Undecided, 1
		v.reason = fmt.Sprintf("exceeds the bound by %.4g, which rounding could explain", excess)
	case math.Abs(bound) <= lastDigits:
		v.ratio = 0
	default:
		v.ratio = min(v.ratio, 1)
	}
	return v
}

// lessRoundingMoves returns the facts without what it costs to move by a rounding error in every round.
func (f Facts) lessRoundingMoves() Facts {
	f.Move -= min(f.Move, float64(f.T)*f.Movement.Cost([]float64{0}, []float64{resolution * f.size}))
	return f
}

// surelyFails reports whether the bound is still exceeded when it is given the benefit of every doubt.
func (th Theorem) surelyFails(f Facts, measured float64) bool {
	doubt := rounding * f.costs
	if th.Rounding != nil {
		doubt += th.Rounding(f)
	}
	bound := th.total(f)
	if f.literalV > f.V { // a step that V left out may be real
		f.V = f.literalV
		bound = max(bound, th.total(f))
	}
	return measured > bound+doubt
}

func (th Theorem) measure(f Facts) float64 {
	if th.Measured == nil {
		return f.Regret
	}
	return th.Measured(f)
}

func (th Theorem) total(f Facts) float64 {
	sum, _ := th.Bound(f).sum()
	return sum
}

// blameUnknown names an unknown fact that makes one side NaN. It supposes one after another, with values
// that mean nothing, until the side is a number. If that is NaN with all of them, the theorem is at fault.
func blameUnknown(f Facts, name string, side func(Facts) float64) (advice string) {
	for math.IsNaN(side(f)) {
		switch {
		case math.IsNaN(f.Alpha):
			advice = "α and β are unknown: give the losses a Curvature method"
			f.Alpha, f.Beta = 0.01, 0.02
		case math.IsNaN(f.Setup.G):
			advice = "the learner's bound on the gradients is unknown: set Problem.G"
			f.Setup.G = f.G + 1
		case math.IsNaN(f.R):
			advice = "R is unknown: set Problem.R"
			f.R, f.Diameter = 2, 4
		case f.Comparator == nil:
			advice = "the problem has no comparator: " + frame.ComparatorAdvice
			f.Comparator, f.Regret, f.P, f.S, f.A, f.Gamma, f.V = f.Actions[:f.T], 2, 2, 2, 2, 2, 2
		default:
			fail.Refuse("its %s is NaN, and no unknown fact is the cause", name)
		}
	}
	return advice
}
