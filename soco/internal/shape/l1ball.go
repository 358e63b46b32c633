package shape

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// L1Ball is the set Σ|xᵢ| ≤ Radius in N dimensions.
type L1Ball struct {
	N      int
	Radius float64
}

func (b *L1Ball) Dim() int                     { return b.N }
func (b *L1Ball) Diameter() float64            { return 2 * b.Radius }
func (b *L1Ball) Farthest(x []float64) float64 { return toFarthestVertex(b, x) }
func (b *L1Ball) Contains(x []float64) bool    { return floats.Norm(x, 1) <= b.Radius*(1+rounding) }

func (b *L1Ball) Project(x []float64) {
	if floats.Norm(x, 1) > b.Radius {
		LowerToSum(x, b.Radius, true)
	}
}

func (b *L1Ball) MinimizeLinear(dst, g []float64) {
	i := floats.MaxIdx(g)
	if least := floats.MinIdx(g); -g[least] > g[i] {
		i = least
	}
	vertex := -math.Copysign(b.Radius, g[i])
	clear(dst)
	dst[i] = vertex
}
