package solver

import (
	"math"
	"slices"

	"github.com/socolab/socolab/soco/internal/fail"
	"github.com/socolab/socolab/soco/internal/shape"
	"github.com/socolab/socolab/soco/internal/vec"
)

const (
	descentTolerance = 1e-10 // the share of the distance travelled within which a descent aims
	// A descent is judged after bursts of steps that double in length. Newton's method helps once in a slow one.
	firstBurst, newtonBurst, lastBurst = 200, 1600, 200_000
	// safety is how many times the rounding of one operation is allowed for.
	safety = 16

	kinkAdvice = "make it an ExactMinimizer, or smooth it"
)

// Prox returns the minimiser of each loss plus (weight/2)‖x − center‖². The search for the first starts at the
// center, and each other at the minimiser before it. With an error come those that were found.
func Prox(p *Problem, center []float64, weight float64) (path [][]float64, err error) {
	defer fail.Catch(&err, "")
	last := slices.Clone(center)
	p.domain.Project(last)
	for t, x := range vec.Matrix(p.rounds, p.dim) {
		copy(x, last)
		if _, ok := p.loss(t).proximal(center, weight).minimize(x, 0); !ok {
			cause := "is too ill-conditioned: rescale its variables, or make it an ExactMinimizer"
			if p.loss(t).mayBeKinked() {
				cause = "has a kink, or is too ill-conditioned: " + kinkAdvice
			}
			fail.Refuse("no lower bound confirms a minimiser, as the loss %s", cause)
		}
		p.admit(x)
		path, last = append(path, x), x
	}
	return path, nil
}

// minimize moves x towards the minimiser, and returns any lower bound that it met on the way. It reports
// whether x is confirmed, up to rounding or to the given share of the value.
func (f objective) minimize(x []float64, share float64) (least float64, ok bool) {
	before, least := slices.Clone(x), math.Inf(-1)
	if f.isLinear() {
		if f.gradient(before, x); vec.Norm(before) == 0 {
			return least, true // every point is a minimiser, so there is no reason to move
		}
	}
	if f.exact(x) {
		return least, true
	}
	for burst, newton := firstBurst, f.p.fitsNewton(1) && f.suitsNewton(); burst < lastBurst; burst *= 2 {
		copy(before, x)
		if f.descend(x, descentTolerance, burst); f.isStationary(x, burst) {
			return least, true
		}
		if least, _ = f.lowerBound(x); f.value(x)-least < share*math.Abs(least) {
			return least, true
		}
		stalled := vec.Distance(x, before) <= safety*epsilon*f.p.scale(x)
		if newton && (stalled || burst == newtonBurst) {
			f.newton(x)
			newton = false
		} else if stalled && len(x) <= ellipsoidDim { // with no other method left, more probes may still confirm x
			break
		}
	}
	if len(x) <= ellipsoidDim {
		least, ok = f.ellipsoid(x, share)
	}
	return least, ok || f.value(x)-least < 2*epsilon*math.Abs(least)
}

// isStationary reports whether some mixture of the tangents near x, which is a lower bound, is level up to rounding.
// Slopes decide that, so a constant that is added to the loss hides no more than its own last digits.
func (f objective) isStationary(x []float64, probes int) bool {
	alpha, _ := f.curvature()
	scale, rounding := f.p.scale(x), f.rounding(x)
	for mix := range f.tangents(x, probes) {
		slope := mix.residual - 2*epsilon*mix.terms - f.p.projectionError()*vec.Norm(mix.slope)
		if slope <= alpha*descentTolerance*scale || slope <= safety*rounding/scale {
			return true
		}
	}
	return false
}

// rounding is that of the objective's value at x.
func (f objective) rounding(x []float64) float64 { return epsilon*math.Abs(f.value(x)) + tiny }

// projectionError is the share of the scale by which Project may be off.
func (p *Problem) projectionError() float64 {
	const builtin, users = 1e-13, 1e-9
	if shape.AsBuiltin(p.domain) != nil {
		return builtin
	}
	return users
}

// newton follows the central path for as long as rounding allows, and moves x to its end if that is no worse.
// Unlike a descent, it does not mind how the variables are scaled.
func (f objective) newton(x []float64) {
	m := newInteriorPoint(f.p, free, 1, func(int) objective { return f })
	for steps := 0; steps < newtonSteps/4 && m.step(); {
		steps++
	}
	if f.p.domain.Project(m.x); f.value(m.x) <= f.value(x)+f.rounding(x) {
		copy(x, m.x)
	}
}
