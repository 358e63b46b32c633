package baselines

import (
	"fmt"
	"math"

	"github.com/socolab/socolab/soco"
)

// scalar is a loss of one dimension, as a function of a number.
type scalar struct {
	loss    soco.Loss
	fail    func(error)
	x, grad [1]float64
}

func newScalar(s soco.Setup, f soco.Loss) *scalar { return &scalar{loss: f, fail: s.Fail} }

func (f *scalar) value(x float64) float64 {
	f.x[0] = x
	v := f.loss.Value(f.x[:])
	if math.IsNaN(v) {
		f.fail(fmt.Errorf("the loss ahead is NaN at %g, which is in the domain", x))
	}
	return v
}

func (f *scalar) slope(x float64) float64 {
	f.x[0], f.grad[0] = x, 0
	f.loss.Grad(f.grad[:], f.x[:])
	if math.IsNaN(f.grad[0]) {
		f.fail(fmt.Errorf("the gradient of the loss ahead is NaN at %g, which is in the domain", x))
	}
	return f.grad[0]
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
