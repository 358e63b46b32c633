package soco

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Domain is a compact convex set. A domain may also be [Bounded] and a
// [LinearMinimizer], as the built-in ones are.
type Domain interface {
	Dim() int
	// Project replaces x by the nearest point of the set.
	Project(x []float64)
}

// Bounded is a domain that knows its size. For any other, set [Problem].R.
type Bounded interface {
	// Farthest returns the largest distance from x to a point of the set.
	Farthest(x []float64) float64
	Diameter() float64
}

// LinearMinimizer is a domain on which a linear function has a known minimiser.
type LinearMinimizer interface {
	// MinimizeLinear sets dst to a point x of the set with the least ⟨g, x⟩.
	MinimizeLinear(dst, g []float64)
}

// builtinDomain has every ability.
type builtinDomain interface {
	Domain
	Bounded
	LinearMinimizer
	// surelyContains is a quick test that is true only for a point of the set, up to rounding.
	surelyContains(x []float64) bool
}

const rounding = 1e-12 // the relative error that a projection may leave

// Ball returns the set ‖x‖ ≤ radius.
func Ball(dim int, radius float64) Domain {
	if dim < 1 || !positive(radius) {
		return invalidf(dim, "Ball(%d, %g) needs a dimension and a radius that are positive and finite", dim, radius)
	}
	return &ball{dim, radius}
}

type ball struct {
	dim    int
	radius float64
}

func (b *ball) Dim() int                     { return b.dim }
func (b *ball) Farthest(x []float64) float64 { return norm(x) + b.radius }
func (b *ball) Diameter() float64            { return 2 * b.radius }

func (b *ball) surelyContains(x []float64) bool {
	if squares := dot(x, x); wellScaled(squares) {
		return squares <= b.radius*b.radius*(1+rounding)
	}
	return norm(x) <= b.radius
}

func (b *ball) Project(x []float64) {
	if length := norm(x); length > b.radius {
		rescale(x, length, b.radius)
	}
}

func (b *ball) MinimizeLinear(dst, g []float64) {
	floats.ScaleTo(dst, -1, g)
	if length := norm(dst); length > 0 {
		rescale(dst, length, b.radius)
	}
}

// rescale changes the length of x.
func rescale(x []float64, from, to float64) {
	ratio := to / from
	switch {
	case !wellScaled(ratio):
		for i, v := range x {
			x[i] = v / from * to
		}
	case len(x) < shortVector:
		for i := range x {
			x[i] *= ratio
		}
	default:
		floats.Scale(ratio, x)
	}
}

// Box returns the set loᵢ ≤ xᵢ ≤ hiᵢ.
func Box(lo, hi []float64) Domain {
	if len(lo) == 0 || len(lo) != len(hi) {
		return invalidf(len(lo), "Box needs two corners of one dimension, at least 1, and has %d and %d", len(lo), len(hi))
	}
	for i := range lo {
		if !finite(lo[i]) || !finite(hi[i]) || lo[i] > hi[i] {
			return invalidf(len(lo), "Box needs finite lo ≤ hi, and coordinate %d has %g and %g", i+1, lo[i], hi[i])
		}
	}
	return &box{slices.Clone(lo), slices.Clone(hi)}
}

type box struct{ lo, hi []float64 }

func (b *box) Dim() int          { return len(b.lo) }
func (b *box) Diameter() float64 { return distance(b.lo, b.hi) }

// reach is the largest distance from v to the i-th side.
func (b *box) reach(i int, v float64) float64 { return max(v-b.lo[i], b.hi[i]-v) }

func (b *box) Farthest(x []float64) float64 {
	var length float64
	for i, v := range x {
		length = math.Hypot(length, b.reach(i, v))
	}
	return length
}

func (b *box) surelyContains(x []float64) bool {
	for i, v := range x {
		if !(v >= b.lo[i] && v <= b.hi[i]) {
			return false
		}
	}
	return true
}

func (b *box) Project(x []float64) {
	for i, v := range x {
		x[i] = min(max(v, b.lo[i]), b.hi[i])
	}
}

func (b *box) MinimizeLinear(dst, g []float64) {
	for i, v := range g {
		dst[i] = b.lo[i]
		if v < 0 {
			dst[i] = b.hi[i]
		}
	}
}
