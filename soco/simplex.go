package soco

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// Simplex returns the set of probability vectors: xᵢ ≥ 0 and Σ xᵢ = 1.
func Simplex(dim int) Domain {
	if dim < 1 {
		return invalidf(dim, "Simplex(%d) needs a positive dimension", dim)
	}
	return simplex(dim)
}

type simplex int

func (s simplex) Dim() int            { return int(s) }
func (s simplex) Diameter() float64   { return math.Sqrt2 * float64(min(s-1, 1)) }
func (s simplex) Project(x []float64) { lowerToSum(x, 1, false) }

func (s simplex) Farthest(x []float64) float64 { return toVertex(x, floats.MinIdx(x), 1) }

func (s simplex) surelyContains(x []float64) bool {
	return floats.Min(x) >= 0 && math.Abs(floats.Sum(x)-1) <= rounding
}

func (s simplex) MinimizeLinear(dst, g []float64) {
	i := floats.MinIdx(g)
	clear(dst)
	dst[i] = 1
}

// L1Ball returns the set Σ|xᵢ| ≤ radius.
func L1Ball(dim int, radius float64) Domain {
	if dim < 1 || !positive(radius) {
		return invalidf(dim, "L1Ball(%d, %g) needs a dimension and a radius that are positive and finite", dim, radius)
	}
	return &l1Ball{dim, radius}
}

type l1Ball struct {
	dim    int
	radius float64
}

func (b *l1Ball) Dim() int          { return b.dim }
func (b *l1Ball) Diameter() float64 { return 2 * b.radius }

func (b *l1Ball) Farthest(x []float64) float64 {
	i := largestMagnitude(x)
	return toVertex(x, i, -math.Copysign(b.radius, x[i]))
}

func (b *l1Ball) surelyContains(x []float64) bool { return floats.Norm(x, 1) <= b.radius*(1+rounding) }

func (b *l1Ball) Project(x []float64) {
	if floats.Norm(x, 1) > b.radius {
		lowerToSum(x, b.radius, true)
	}
}

func (b *l1Ball) MinimizeLinear(dst, g []float64) {
	i := largestMagnitude(g)
	vertex := -math.Copysign(b.radius, g[i])
	clear(dst)
	dst[i] = vertex
}

func largestMagnitude(x []float64) int {
	lo, hi := floats.MinIdx(x), floats.MaxIdx(x)
	if -x[lo] > x[hi] {
		return lo
	}
	return hi
}

// toVertex is the distance from x to the point that is height at i and zero elsewhere.
func toVertex(x []float64, i int, height float64) float64 {
	return math.Hypot(x[i]-height, math.Hypot(norm(x[:i]), norm(x[i+1:])))
}

// lowerToSum replaces each xᵢ by max(xᵢ − θ, 0), with the θ at which they add up
// to sum: the projection onto a simplex. With signed it does that to the
// magnitudes and keeps the signs: the projection onto an ℓ1 ball.
//
// θ comes from Michelot's iteration, which needs no sorting and no storage.
// Entries are measured from the largest, or a huge one would swallow sum.
func lowerToSum(x []float64, sum float64, signed bool) {
	var sign uint64
	if signed {
		sign = 1 << 63
	}
	size := func(v float64) float64 { return math.Float64frombits(math.Float64bits(v) &^ sign) }
	top := math.Inf(-1)
	for _, v := range x {
		if v = size(v); v > top {
			top = v
		}
	}
	theta := -sum
	for kept := len(x) + 1; ; {
		count, above := 0, 0.0
		for _, v := range x {
			v = size(v) - top
			var keep uint64 // a mask in place of a branch, which would be mispredicted half the time
			if v >= theta {
				keep = 1
			}
			count += int(keep)
			above += math.Float64frombits(math.Float64bits(v) & -keep)
		}
		if count >= kept || count == 0 {
			break
		}
		kept, theta = count, (above-sum)/float64(count)
	}
	for i, v := range x {
		lowered := max(size(v)-top-theta, 0)
		x[i] = math.Float64frombits(math.Float64bits(lowered)|math.Float64bits(v)&sign) + 0 // −0 + 0 is 0
	}
}
