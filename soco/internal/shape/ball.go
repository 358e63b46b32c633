// Package shape has the geometry of the built-in domains. Each can project a point, minimise a
// linear function and tell its size, as soco's interfaces describe. Contains is a quick test that
// is true only for a point of the set, up to rounding.
package shape

import (
	"gonum.org/v1/gonum/floats"

	"github.com/socolab/socolab/soco/internal/vec"
)

const rounding = 1e-12 // the relative error that a projection may leave

// Ball is the set ‖x‖ ≤ Radius in N dimensions.
type Ball struct {
	N      int
	Radius float64
}

func (b *Ball) Dim() int                     { return b.N }
func (b *Ball) Farthest(x []float64) float64 { return vec.Norm(x) + b.Radius }
func (b *Ball) Diameter() float64            { return 2 * b.Radius }

func (b *Ball) Contains(x []float64) bool {
	if squares := vec.Dot(x, x); vec.WellScaled(squares) {
		return squares <= b.Radius*b.Radius*(1+rounding)
	}
	return vec.Norm(x) <= b.Radius
}

func (b *Ball) Project(x []float64) {
	if length := vec.Norm(x); length > b.Radius {
		vec.Rescale(x, length, b.Radius)
	}
}

func (b *Ball) MinimizeLinear(dst, g []float64) {
	floats.ScaleTo(dst, -1, g)
	if length := vec.Norm(dst); length > 0 {
		vec.Rescale(dst, length, b.Radius)
	}
}
