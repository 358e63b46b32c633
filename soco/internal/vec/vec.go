// Package vec has the arithmetic on vectors that a round needs. It differs from gonum's floats
// in being quick on short vectors, and in guarding against overflow only where that has happened.
package vec

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Short is the length below which a plain loop beats a call into gonum's assembly.
const Short = 16

// Dot returns ⟨a, b⟩.
func Dot(a, b []float64) float64 {
	if len(a) >= Short {
		return floats.Dot(a, b)
	}
	return ShortDot(a, b)
}

// ShortDot is [Dot] for fewer than [Short] entries. Unlike Dot, it is inlined.
func ShortDot(a, b []float64) float64 {
	var sum float64
	b = b[:len(a)]
	for i, v := range a {
		sum += v * b[i]
	}
	return sum
}

// AddScaled adds scale·x to dst.
func AddScaled(dst []float64, scale float64, x []float64) {
	if len(dst) >= Short {
		floats.AddScaled(dst, scale, x)
		return
	}
	for i, v := range x[:len(dst)] {
		dst[i] += scale * v
	}
}

// Rescale changes the length of x.
func Rescale(x []float64, from, to float64) {
	ratio := to / from
	switch {
	case !WellScaled(ratio):
		for i, v := range x {
			x[i] = v / from * to
		}
	case len(x) < Short:
		for i := range x {
			x[i] *= ratio
		}
	default:
		floats.Scale(ratio, x)
	}
}

// WellScaled reports whether a sum of squares escaped overflow and underflow.
// Only one that did not needs gonum's guarded, and slower, norms.
func WellScaled(squares float64) bool { return squares > 1e-280 && squares < 1e280 }

// Norm returns ‖x‖.
func Norm(x []float64) float64 {
	if squares := Dot(x, x); WellScaled(squares) {
		return math.Sqrt(squares)
	}
	return floats.Norm(x, 2)
}

// SquaredDistance returns ‖a − b‖².
func SquaredDistance(a, b []float64) float64 {
	b = b[:len(a)]
	var even, odd float64 // two sums, so that an addition need not wait for the last
	i := 0
	for ; i < len(a)-1; i += 2 {
		u, v := a[i]-b[i], a[i+1]-b[i+1]
		even += u * u
		odd += v * v
	}
	if i < len(a) {
		even += (a[i] - b[i]) * (a[i] - b[i])
	}
	return even + odd
}

// Distance returns ‖a − b‖.
func Distance(a, b []float64) float64 {
	if squares := SquaredDistance(a, b); WellScaled(squares) {
		return math.Sqrt(squares)
	}
	if slices.Equal(a, b) { // a lazy learner often stands still
		return 0
	}
	return floats.Distance(a, b, 2)
}

// Softmax sets weights in proportion to exp(logs), and shifts logs so that the largest is 0.
func Softmax(weights, logs []float64) {
	top, sum := floats.Max(logs), 0.0
	for i := range logs {
		logs[i] -= top
		weights[i] = math.Exp(logs[i])
		sum += weights[i]
	}
	floats.Scale(1/sum, weights)
}

// Finite reports whether v is neither infinite nor NaN.
func Finite(v float64) bool { return v >= -math.MaxFloat64 && v <= math.MaxFloat64 }

// AllFinite reports whether every entry is [Finite].
func AllFinite(x []float64) bool {
	for _, v := range x {
		if !Finite(v) {
			return false
		}
	}
	return true
}

// Positive reports whether v is finite and above 0.
func Positive(v float64) bool { return v > 0 && v <= math.MaxFloat64 }

// NonNegative reports whether v is finite and at least 0.
func NonNegative(v float64) bool { return v >= 0 && v <= math.MaxFloat64 }

// Matrix returns n zero vectors of length d that share one allocation.
func Matrix(n, d int) [][]float64 {
	rows, data := make([][]float64, n), make([]float64, n*d)
	for i := range rows {
		rows[i] = data[i*d : (i+1)*d : (i+1)*d]
	}
	return rows
}

// Brief formats a vector for a message.
func Brief(x []float64) string {
	if len(x) > 8 {
		return fmt.Sprintf("%.10g and %d more", x[:8], len(x)-8)
	}
	return fmt.Sprintf("%.10g", x)
}

// Total is a sum that carries its rounding error (Knuth's two-sum), so that it
// stays accurate over millions of rounds.
type Total struct{ sum, lost float64 }

// Add adds v.
func (t *Total) Add(v float64) {
	sum := t.sum + v
	part := sum - t.sum
	t.lost += (t.sum - (sum - part)) + (v - part)
	t.sum = sum
}

// Value returns the sum.
func (t *Total) Value() float64 { return t.sum + t.lost }
