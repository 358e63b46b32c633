package soco

import (
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/socolab/socolab/soco/internal/vec"
)

// LeastSquares returns the loss ½‖Ax − b‖² + (ridge/2)‖x‖², where a holds the rows of A.
func LeastSquares(a [][]float64, b []float64, ridge float64) Loss {
	if len(a) == 0 || len(a) != len(b) || len(a[0]) == 0 {
		return invalidf(0, "LeastSquares needs one target for each row and no empty row, "+
			"and has %d rows and %d targets", len(a), len(b))
	}
	dim := len(a[0])
	if !vec.NonNegative(ridge) {
		return invalidf(dim, "LeastSquares needs a finite ridge that is not negative, and has %g", ridge)
	}
	for i, row := range a {
		if len(row) != dim || !vec.AllFinite(row) || !vec.Finite(b[i]) {
			return invalidf(dim, "LeastSquares needs rows of %d finite entries and finite targets, "+
				"and row %d is %s with target %g", dim, i+1, vec.Brief(row), b[i])
		}
	}
	l := &leastSquares{a: mat.NewDense(len(a), dim, slices.Concat(a...)), b: slices.Clone(b), ridge: ridge}
	singular := []float64{vec.Norm(a[0])}
	if len(a) > 1 {
		var svd mat.SVD
		if !svd.Factorize(l.a, mat.SVDNone) {
			return invalidf(dim, "LeastSquares could not find the singular values of its matrix")
		}
		singular = svd.Values(nil)
	}
	const negligible = 1e-12 // the share of the largest singular value below which another may be rounding
	l.alpha, l.beta = ridge, singular[0]*singular[0]+ridge
	if least := floats.Min(singular); len(a) >= dim && least > negligible*singular[0] {
		l.alpha = min(least*least+ridge, l.beta) // fused arithmetic could round the two apart
	}
	return l
}

type leastSquares struct {
	a                  *mat.Dense
	b                  []float64
	ridge, alpha, beta float64
}

func (l *leastSquares) Dim() int                      { return l.a.RawMatrix().Cols }
func (l *leastSquares) Curvature() (float64, float64) { return l.alpha, l.beta }

func (l *leastSquares) Value(x []float64) float64 {
	sum := l.ridge * vec.Dot(x, x)
	for i, b := range l.b {
		residual := vec.Dot(l.a.RawRowView(i), x) - b
		sum += residual * residual
	}
	return sum / 2
}

func (l *leastSquares) Grad(dst, x []float64) {
	floats.ScaleTo(dst, l.ridge, x)
	for i, b := range l.b {
		row := l.a.RawRowView(i)
		vec.AddScaled(dst, vec.Dot(row, x)-b, row)
	}
}

func (l *leastSquares) AddHessian(dst, x []float64) {
	for i, dim := 0, len(x); i < dim; i++ {
		dst[i*dim+i] += l.ridge
		for k := range l.b {
			vec.AddScaled(dst[i*dim:(i+1)*dim], l.a.At(k, i), l.a.RawRowView(k))
		}
	}
}
