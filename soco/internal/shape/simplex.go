package shape

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/socolab/socolab/soco/internal/vec"
)

// Simplex is the set xᵢ ≥ 0 and Σ xᵢ = 1 in N dimensions.
type Simplex struct{ N int }

func (s *Simplex) Dim() int                     { return s.N }
func (s *Simplex) Diameter() float64            { return math.Sqrt2 * float64(min(s.N-1, 1)) }
func (s *Simplex) Project(x []float64)          { LowerToSum(x, 1, false) }
func (s *Simplex) Farthest(x []float64) float64 { return toFarthestVertex(s, x) }

func (s *Simplex) Contains(x []float64) bool {
	return floats.Min(x) >= 0 && math.Abs(floats.Sum(x)-1) <= rounding
}

func (s *Simplex) MinimizeLinear(dst, g []float64) {
	i := floats.MinIdx(g)
	clear(dst)
	dst[i] = 1
}

// toFarthestVertex is for a polytope whose vertices v have one norm, so that the farthest has the least ⟨x, v⟩.
func toFarthestVertex(s LinearMinimizer, x []float64) float64 {
	vertex := make([]float64, len(x))
	s.MinimizeLinear(vertex, x)
	return vec.Distance(x, vertex)
}

// LowerToSum replaces each xᵢ by max(xᵢ − θ, 0), with the θ at which they add up
// to sum: the projection onto a simplex. With signed it does that to the
// magnitudes and keeps the signs: the projection onto an ℓ1 ball.
//
// θ comes from Michelot's iteration, which needs no sorting and no storage.
// Entries are measured from the largest, or a huge one would swallow sum.
func LowerToSum(x []float64, sum float64, signed bool) {
	var sign uint64
	if signed {
		sign = 1 << 63
	}
	size := func(v float64) float64 { return math.Float64frombits(math.Float64bits(v) &^ sign) }
	top := math.Inf(-1)
	for _, v := range x {
		if size(v) > top {
			top = size(v)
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
