package solver

import (
	"iter"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/socolab/socolab/soco/internal/shape"
	"github.com/socolab/socolab/soco/internal/vec"
)

const (
	// probeRadius is the share of the scale within which tangents are mixed, and so the accuracy of a minimiser.
	probeRadius = 1e-9
	// roundingShare is the weight in a mixture that makes up for an error of some tens of floats in x.
	roundingShare = 1e-5
)

// tangent is the function f(x) − offset + ⟨slope, z − x⟩ of z, which lies below a convex f (B&V §3.1.3).
type tangent struct {
	slope    []float64
	offset   float64
	rounding float64 // how much of the offset is due to the rounding of x
	terms    float64 // the size of what was added up to give the slope
	residual float64 // the length of the part of the slope that the boundary does not hold back
}

// tangents yields the tangent at x, and then ever flatter convex combinations of it with tangents nearby.
// Rounding leaves a slope even at the best of floats, and over a wide domain that alone would ruin a bound.
// The probes follow conjugate gradients (N&W §5.1), whose steps are positive and so can serve as weights:
// Wolfe's method of conjugate subgradients (1975). A slope that they cannot cancel is real.
func (f objective) tangents(x []float64, probes int) iter.Seq[tangent] {
	return func(yield func(tangent) bool) {
		v, radius := f.p.work, probeRadius*f.p.scale(x)
		first, residual, direction, probe, change := v[0], v[1], v[2], v[3], v[4]
		f.gradient(first, x)
		clear(direction)
		mix := tangent{slope: append(v[5][:0], first...), terms: vec.Norm(first), residual: math.Inf(1)}
		for k, weight := 0, 0.0; ; k++ {
			last := mix.residual
			mix.residual = f.p.projectedGradient(residual, mix.slope, x, radius)
			if !yield(mix) || mix.residual == 0 || k == probes {
				return
			}
			floats.Scale(mix.residual/last*mix.residual/last, direction)
			floats.Sub(direction, residual)
			f.p.step(probe, x, direction, radius)
			f.tryGradient(change, probe)
			floats.Sub(change, first)
			bend := dotOffset(change, probe, x) // bounds how far the probe's tangent is below f(x)
			share := -dotOffset(residual, probe, x) / bend
			if weight += share; !(bend > 0 && share > 0 && weight <= 1) {
				return
			}
			vec.AddScaled(mix.slope, share, change)
			mix.offset += share * bend
			mix.rounding += min(share, roundingShare) * bend
			mix.terms += share * vec.Norm(change)
		}
	}
}

// step sets dst to the projection of the point that lies the given length from x, along a direction.
func (p *Problem) step(dst, x, direction []float64, length float64) {
	norm := max(vec.Norm(direction), math.SmallestNonzeroFloat64)
	for i, v := range direction {
		dst[i] = x[i] + v/norm*length
	}
	p.domain.Project(dst)
}

// projectedGradient sets dst to the slope plus a normal of the domain within about radius of x,
// and returns its length. That is 0 at a minimiser (B&V §4.2.3).
func (p *Problem) projectedGradient(dst, slope, x []float64, radius float64) float64 {
	length, norm := min(p.scale(x), p.stride(x)), max(vec.Norm(slope), math.SmallestNonzeroFloat64)
	p.step(dst, x, slope, -length)
	if moved := vec.Distance(dst, x); moved > radius {
		length *= radius / moved
		p.step(dst, x, slope, -length)
	}
	for i, v := range slope {
		dst[i] = v + (x[i]-v/norm*length-dst[i])/length*norm
	}
	return vec.Norm(dst)
}

// minimizeLinear sets dst to a point u of the domain with the least ⟨g, u⟩, and returns by how much it may miss
// that. With only Project it takes a few steps down from x, and is close only if x is.
func (p *Problem) minimizeLinear(dst, g, x []float64) (miss float64) {
	const steps = 4
	if set, ok := p.domain.(shape.LinearMinimizer); ok {
		set.MinimizeLinear(dst, g)
		return 0
	}
	copy(dst, x)
	var length float64
	for range steps {
		copy(p.scratch, dst)
		length = p.stride(dst)
		p.step(dst, dst, g, -length)
	}
	// If u is the projection of v − s·g, then s·⟨g, z − u⟩ ≥ ⟨v − u, z − u⟩ for every z of the domain.
	last := floats.SubTo(p.scratch, p.scratch, dst)
	return (dotOffset(last, dst, p.start) + vec.Norm(last)*p.reach) * vec.Norm(g) / length
}

// least returns a lower bound on the objective over the domain, and how much of it may be rounding.
// It moves x to the minimiser if that is known exactly, and is otherwise tight only if x is near it.
func (f objective) least(x []float64) (least, rounding float64) {
	if f.exact(x) {
		return f.value(x), 0
	}
	return f.lowerBound(x)
}

// lowerBound is least, from the tangents near x.
func (f objective) lowerBound(x []float64) (least, rounding float64) {
	const probes = 30
	alpha, _ := f.curvature()
	gap, corner := math.Inf(1), f.p.spare
	for mix := range f.tangents(x, min(2*len(x), probes)) {
		fall := f.p.minimizeLinear(corner, mix.slope, x)
		fall += dotOffset(mix.slope, x, corner)
		if strong := vec.Dot(mix.slope, mix.slope) / (2 * alpha); alpha > 0 && !(fall <= strong) { // B&V (9.9)
			fall = strong
		}
		if mix.offset+fall < gap {
			gap, rounding = mix.offset+fall, 4*mix.rounding+2*epsilon*magnitude(mix.slope, x)
		}
		if fall <= mix.offset {
			break
		}
	}
	return f.value(x) - gap, rounding
}
