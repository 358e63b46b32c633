package solver

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/socolab/socolab/soco/internal/fail"
	"github.com/socolab/socolab/soco/internal/shape"
	"github.com/socolab/socolab/soco/internal/vec"
)

// Loss is soco.Loss. It may have the further methods that soco describes.
type Loss interface {
	Value(x []float64) float64
	Grad(dst, x []float64)
}

type twiceDifferentiable interface{ AddHessian(dst, x []float64) }

// objective is f(x) + ⟨tilt, x − center⟩ + (weight/2)‖x − center‖² on the problem's domain, for a loss f.
type objective struct {
	Loss
	p            *Problem
	tilt, center []float64
	weight       float64
}

// loss returns the loss of round t alone, and makes that the round to which a failure is put down.
func (p *Problem) loss(t int) objective {
	*p.round = t
	return objective{p.losses[t], p, p.zero, p.start, 0}
}

// proximal adds (weight/2)‖x − center‖² to a loss.
func (f objective) proximal(center []float64, weight float64) objective {
	f.center, f.weight = center, weight
	return f
}

// value returns that at x, which must be finite.
func (f objective) value(x []float64) float64 {
	v := f.Value(x)
	if !vec.Finite(v) {
		fail.Refuse("the loss is %g at %s", v, vec.Brief(x))
	}
	for i, c := range f.center {
		v += (f.tilt[i] + f.weight/2*(x[i]-c)) * (x[i] - c)
	}
	return v
}

// gradient sets dst to a subgradient, which must be finite.
func (f objective) gradient(dst, x []float64) {
	if f.tryGradient(dst, x); !vec.AllFinite(dst) {
		fail.Refuse("the gradient is %s at %s", vec.Brief(dst), vec.Brief(x))
	}
}

// tryGradient is gradient for a trial point, at which an overflow is no fault.
func (f objective) tryGradient(dst, x []float64) {
	clear(dst) // a user's Grad may set only the entries that are not zero
	f.Grad(dst, x)
	for i, c := range f.center {
		dst[i] += f.tilt[i] + f.weight*(x[i]-c)
	}
}

// curvature returns α and β. The latter is NaN if the loss does not tell it.
func (f objective) curvature() (alpha, beta float64) {
	beta = math.NaN()
	if curved, ok := f.Loss.(interface{ Curvature() (float64, float64) }); ok {
		alpha, beta = curved.Curvature()
	}
	return alpha + f.weight, beta + f.weight
}

func (f objective) isLinear() bool    { _, beta := f.curvature(); return beta == 0 }
func (f objective) mayBeKinked() bool { _, beta := f.curvature(); return !vec.Finite(beta) }

// hasProx reports whether the loss can take a proximal step without iterating.
func (f objective) hasProx() bool { return f.p.closedForm(f.Loss, f.p.scratch, f.p.zero, 1) }

// suitsNewton reports whether the loss has a Hessian, or may have one estimated. A closed form serves better than that.
func (f objective) suitsNewton() bool {
	_, ok := f.Loss.(twiceDifferentiable)
	_, beta := f.curvature()
	return ok || beta == 0 || !math.IsInf(beta, 1) && !f.hasProx()
}

// exact moves x to the minimiser, if there is a closed form or one dimension.
func (f objective) exact(x []float64) bool {
	p := f.p
	set, hasCorners := p.domain.(shape.LinearMinimizer)
	switch {
	case p.closedForm(f.Loss, p.scratch, floats.AddScaledTo(p.spare, f.tilt, -f.weight, f.center), f.weight):
		if copy(x, p.scratch); p.narrowed {
			p.domain.Project(x)
		}
	case hasCorners && f.isLinear():
		f.gradient(p.scratch, x)
		set.MinimizeLinear(x, p.scratch)
	case p.dim == 1:
		x[0] = f.newChain([]Loss{f.Loss}).solve(x[0], 0, 0)[0]
	default:
		return false
	}
	return true
}

// addHessian adds the loss's own Hessian, or else one from differences of gradients (N&W §8.1) inside
// a built-in domain. No bound uses it, so a poor estimate costs only time.
func (f objective) addHessian(dst, x []float64) {
	const spacing = 1e-5 // as a share of the domain's width: about the cube root of epsilon
	p := f.p
	if own, ok := f.Loss.(twiceDifferentiable); ok {
		own.AddHessian(dst, x)
		for i := range x {
			dst[i*p.dim+i] += f.weight
		}
		return
	}
	if f.isLinear() {
		return
	}
	v := p.work
	base, probe, slope, change := v[0], v[1], v[2], v[3]
	f.tryGradient(slope, floats.AddScaledTo(base, x, spacing, floats.SubTo(base, p.interior.center, x)))
	for i, room := range p.interior.room {
		step := max(spacing/2*room, tiny)
		copy(probe, base)
		probe[i] += step
		p.domain.Project(probe)
		f.tryGradient(change, probe)
		for j, g := range change {
			half := (g - slope[j]) / step / 2
			dst[i*p.dim+j] += half
			dst[j*p.dim+i] += half
		}
	}
}
