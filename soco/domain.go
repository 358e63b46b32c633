package soco

import (
	"slices"

	"github.com/socolab/socolab/soco/internal/fail"
	"github.com/socolab/socolab/soco/internal/shape"
	"github.com/socolab/socolab/soco/internal/vec"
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

const rounding = 1e-12 // the relative error that a projection may leave

// projectNear projects x for a closed form, and reports whether it did. A user's Project may iterate
// or overflow, and so is asked only about points within a few times the size that its set has shown.
func projectNear(d Domain, x []float64) bool {
	const near = 10
	if shape.AsBuiltin(d) == nil {
		if !vec.AllFinite(x) {
			return false
		}
		for trusted, length := float64(near), vec.Norm(x); length > trusted; {
			probe := slices.Clone(x)
			vec.Rescale(probe, length, trusted)
			if d.Project(probe); !(near*vec.Norm(probe) > 2*trusted) {
				return false
			}
			trusted = near * vec.Norm(probe)
		}
	}
	d.Project(x)
	return true
}

// Ball returns the set ‖x‖ ≤ radius.
func Ball(dim int, radius float64) Domain {
	if dim < 1 || !vec.Positive(radius) {
		return invalidf(dim, "Ball(%d, %g) needs a dimension and a radius that are positive and finite", dim, radius)
	}
	return &shape.Ball{N: dim, Radius: radius}
}

// L1Ball returns the set Σ|xᵢ| ≤ radius.
func L1Ball(dim int, radius float64) Domain {
	if dim < 1 || !vec.Positive(radius) {
		return invalidf(dim, "L1Ball(%d, %g) needs a dimension and a radius that are positive and finite", dim, radius)
	}
	return &shape.L1Ball{N: dim, Radius: radius}
}

// Box returns the set loᵢ ≤ xᵢ ≤ hiᵢ.
func Box(lo, hi []float64) Domain {
	if len(lo) == 0 || len(lo) != len(hi) {
		return invalidf(len(lo), "Box needs two corners of one dimension, at least 1, and has %d and %d",
			len(lo), len(hi))
	}
	for i := range lo {
		if !vec.Finite(lo[i]) || !vec.Finite(hi[i]) || lo[i] > hi[i] {
			return invalidf(len(lo), "Box needs finite lo ≤ hi, and coordinate %d has %g and %g", i+1, lo[i], hi[i])
		}
	}
	return &shape.Box{Lo: slices.Clone(lo), Hi: slices.Clone(hi)}
}

// Simplex returns the set of probability vectors: xᵢ ≥ 0 and Σ xᵢ = 1.
func Simplex(dim int) Domain {
	if dim < 1 {
		return invalidf(dim, "Simplex(%d) needs a positive dimension", dim)
	}
	return &shape.Simplex{N: dim}
}

// CappedSimplex returns the set 0 ≤ xᵢ ≤ 1 and Σ xᵢ ≤ capacity: the contents of a fractional cache.
func CappedSimplex(dim int, capacity float64) Domain {
	if dim < 1 || !vec.Positive(capacity) {
		return invalidf(dim, "CappedSimplex(%d, %g) needs a dimension and a capacity that are positive and finite",
			dim, capacity)
	}
	return &shape.CappedSimplex{N: dim, Capacity: min(capacity, float64(dim))}
}

// checkDomain returns the dimension of a domain that can be played on.
func checkDomain(d Domain) int {
	if bad, ok := d.(invalid); ok {
		fail.Check(bad.err)
	}
	dim := d.Dim()
	if dim < 1 {
		fail.Refuse("the domain has dimension %d", dim)
	}
	checkPlayersFit(1, dim)
	return dim
}
