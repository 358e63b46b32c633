package soco

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Below this length a plain loop beats a call into gonum's assembly.
const shortVector = 16

func dot(a, b []float64) float64 {
	if len(a) >= shortVector {
		return floats.Dot(a, b)
	}
	return shortDot(a, b)
}

// shortDot is small enough to be inlined, which dot is not.
func shortDot(a, b []float64) (sum float64) {
	b = b[:len(a)]
	for i, v := range a {
		sum += v * b[i]
	}
	return sum
}

// addScaled adds scale·x to dst.
func addScaled(dst []float64, scale float64, x []float64) {
	if len(dst) >= shortVector {
		floats.AddScaled(dst, scale, x)
		return
	}
	for i, v := range x[:len(dst)] {
		dst[i] += scale * v
	}
}

// wellScaled reports whether a sum of squares escaped overflow and underflow.
// Only one that did not needs gonum's guarded, and slower, norms.
func wellScaled(squares float64) bool { return squares > 1e-280 && squares < 1e280 }

func norm(x []float64) float64 {
	if squares := dot(x, x); wellScaled(squares) {
		return math.Sqrt(squares)
	}
	return floats.Norm(x, 2)
}

func squaredDistance(a, b []float64) float64 {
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

func distance(a, b []float64) float64 {
	if squares := squaredDistance(a, b); wellScaled(squares) {
		return math.Sqrt(squares)
	}
	if slices.Equal(a, b) { // a lazy learner often stands still
		return 0
	}
	return floats.Distance(a, b, 2)
}

func finite(v float64) bool { return v >= -math.MaxFloat64 && v <= math.MaxFloat64 }

func allFinite(x []float64) bool {
	for _, v := range x {
		if !finite(v) {
			return false
		}
	}
	return true
}

func positive(v float64) bool    { return v > 0 && v <= math.MaxFloat64 }
func nonNegative(v float64) bool { return v >= 0 && v <= math.MaxFloat64 }

// matrix returns n zero vectors of length d that share one allocation.
func matrix(n, d int) [][]float64 {
	rows, data := make([][]float64, n), make([]float64, n*d)
	for i := range rows {
		rows[i] = data[i*d : (i+1)*d : (i+1)*d]
	}
	return rows
}

// total is a sum that carries its rounding error (Knuth's two-sum), so that it
// stays accurate over millions of rounds.
type total struct{ sum, lost float64 }

func (t *total) add(v float64) {
	sum := t.sum + v
	part := sum - t.sum
	t.lost += (t.sum - (sum - part)) + (v - part)
	t.sum = sum
}

func (t *total) value() float64 { return t.sum + t.lost }
