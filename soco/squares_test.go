package soco_test

import (
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/socolab/socolab/soco"
)

func TestLeastSquaresByHand(t *testing.T) {
	// AᵀA has the rows (2, 1) and (1, 2), and the eigenvalues 1 and 3. The residuals at x are 0, 2 and −1.
	l := soco.LeastSquares([][]float64{{1, 0}, {0, 1}, {1, 1}}, []float64{1, 0, 4}, 0.5)
	x, grad, hessian := []float64{1, 2}, make([]float64, 2), make([]float64, 4)
	l.Grad(grad, x)
	l.(soco.TwiceDifferentiable).AddHessian(hessian, x)
	alpha, beta := l.(soco.Curved).Curvature()
	got := append(append([]float64{l.Value(x), alpha, beta}, grad...), hessian...)
	if want := []float64{3.75, 1.5, 3.5, -0.5, 2, 2.5, 1, 1, 2.5}; !floats.EqualApprox(got, want, 1e-14) {
		t.Errorf("the value, curvature, gradient and Hessian are %v, want %v", got, want)
	}
}

func TestCollinearColumnsAreNotStronglyConvex(t *testing.T) {
	l := soco.LeastSquares([][]float64{{0.1, 0.3}, {0.2, 0.6}, {0.7, 2.1}}, []float64{0, 0, 0}, 0)
	if alpha, _ := l.(soco.Curved).Curvature(); alpha != 0 {
		t.Errorf("α is %g", alpha)
	}
}
