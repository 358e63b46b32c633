package soco

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/socolab/socolab/soco/internal/shape"
	"github.com/socolab/socolab/soco/internal/vec"
)

// Loss is a convex function. Its methods must change neither x nor the loss,
// which parallel runs may share. A loss may also be [Curved], [TwiceDifferentiable] or
// an [ExactMinimizer], and a method Dim() int lets its dimension be checked.
type Loss interface {
	Value(x []float64) float64
	// Grad sets dst to a gradient, or a subgradient, at x.
	Grad(dst, x []float64)
}

// Curved is a loss that is α-strongly convex and β-smooth on the domain.
// α may be 0, and β is +Inf for a loss with a kink.
type Curved interface {
	Curvature() (alpha, beta float64)
}

// TwiceDifferentiable is a loss that gives its Hessian, which [Offline] and [Prox] would otherwise estimate.
type TwiceDifferentiable interface {
	// AddHessian adds ∇²f(x) to dst, which holds a matrix row by row.
	AddHessian(dst, x []float64)
}

// ExactMinimizer is a loss f with a closed-form minimiser. Other losses are minimised
// numerically, which for a path in more than one dimension needs them to be smooth.
type ExactMinimizer interface {
	// Minimize sets dst to a minimiser over d of f(x) + ⟨tilt, x⟩ + (ridge/2)‖x‖².
	// Where it has no closed form it returns false, and may leave anything in dst.
	Minimize(dst []float64, d Domain, tilt []float64, ridge float64) bool
}

// Quadratic returns the loss ½ Σ hᵢ(xᵢ − cᵢ)², for the curvature h ≥ 0 and the center c.
func Quadratic(curvature, center []float64) Loss {
	switch {
	case len(center) == 0 || len(curvature) != len(center):
		return invalidf(len(center),
			"Quadratic needs a curvature and a center of one dimension, at least 1, and has %d and %d",
			len(curvature), len(center))
	case !vec.AllFinite(curvature) || floats.Min(curvature) < 0:
		return invalidf(len(center),
			"Quadratic needs a finite curvature that is not negative, and has %s", vec.Brief(curvature))
	case !vec.AllFinite(center):
		return invalidf(len(center), "Quadratic needs a finite center, and has %s", vec.Brief(center))
	}
	return &quadratic{slices.Clone(curvature), slices.Clone(center), floats.Min(curvature), floats.Max(curvature)}
}

type quadratic struct {
	h, center   []float64
	alpha, beta float64
}

func (q *quadratic) Dim() int                      { return len(q.h) }
func (q *quadratic) Curvature() (float64, float64) { return q.alpha, q.beta }

func (q *quadratic) Value(x []float64) float64 {
	var sum float64
	for i, h := range q.h {
		offset := x[i] - q.center[i]
		sum += h * offset * offset
	}
	return sum / 2
}

func (q *quadratic) Grad(dst, x []float64) {
	for i, h := range q.h {
		dst[i] = h * (x[i] - q.center[i])
	}
}

var _ TwiceDifferentiable = (*quadratic)(nil)

func (q *quadratic) AddHessian(dst, _ []float64) {
	for i, h := range q.h {
		dst[i*len(q.h)+i] += h
	}
}

// Minimize projects the free minimiser, which is right where that lies in the
// domain, the level sets are spheres, or the coordinates separate.
func (q *quadratic) Minimize(dst []float64, d Domain, tilt []float64, ridge float64) bool {
	if q.alpha+ridge == 0 {
		return false
	}
	for i, h := range q.h {
		dst[i] = q.center[i] - (tilt[i]+ridge*q.center[i])/(h+ridge)
	}
	if _, separable := shape.Unwatched(d).(*shape.Box); separable || q.alpha == q.beta {
		return projectNear(d, dst)
	}
	set := shape.AsBuiltin(d)
	return set != nil && set.Contains(dst)
}

// LossFunc returns the loss with the given value and gradient.
func LossFunc(value func(x []float64) float64, grad func(dst, x []float64)) Loss {
	if value == nil || grad == nil {
		return invalidf(0, "LossFunc has a nil function")
	}
	return &lossFunc{value, grad}
}

type lossFunc struct {
	value func(x []float64) float64
	grad  func(dst, x []float64)
}

func (l *lossFunc) Value(x []float64) float64 { return l.value(x) }
func (l *lossFunc) Grad(dst, x []float64)     { l.grad(dst, x) }

// curvature returns a loss's α and β, or NaN where it does not tell them.
func curvature(f Loss) (alpha, beta float64) {
	if c, ok := f.(Curved); ok {
		return c.Curvature()
	}
	return math.NaN(), math.NaN()
}
