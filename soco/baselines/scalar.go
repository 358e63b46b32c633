package baselines

import (
	"fmt"
	"math"

	"github.com/socolab/socolab/soco"
)

// slopeOf returns the derivative of a loss of one dimension, as a function of a number.
func slopeOf(s soco.Setup, f soco.Loss) func(x float64) float64 {
	at, grad := []float64{0}, []float64{0}
	return func(x float64) float64 {
		at[0], grad[0] = x, 0
		f.Grad(grad, at)
		if math.IsNaN(grad[0]) {
			s.Fail(fmt.Errorf("the gradient of the loss ahead is NaN at %g, which is in the domain", x))
		}
		return grad[0]
	}
}

// ends returns the ends of a domain of one dimension.
func ends(s soco.Setup) (lo, hi float64) {
	return prox(s, soco.Linear([]float64{1}), s.Start, 0)[0], prox(s, soco.Linear([]float64{-1}), s.Start, 0)[0]
}

// firstTrue returns the first float on the way from one number to another at which
// a condition holds, or the far end. Once true, the condition must stay true. It
// halves the count of floats and not the distance, so it takes 64 steps at most.
func firstTrue(from, to float64, holds func(x float64) bool) float64 {
	if holds(from) {
		return from
	}
	for middle := between(from, to); middle != from && middle != to; middle = between(from, to) {
		if holds(middle) {
			to = middle
		} else {
			from = middle
		}
	}
	return to
}

// between returns the float that is halfway from a to b by count, or 0 if that lies between them.
func between(a, b float64) float64 {
	if min(a, b) < 0 && max(a, b) > 0 {
		return 0
	}
	return math.Copysign(math.Float64frombits((math.Float64bits(math.Abs(a))+math.Float64bits(math.Abs(b)))/2), a+b)
}
