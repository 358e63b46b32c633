package soco

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/socolab/socolab/soco/internal/vec"
)

// Family is a set of cases for [WorstCase] to search: a problem and a learner for
// each vector of the cube [−1, 1]^Dim. Build must be safe to call concurrently.
//
// Let the vector begin with a gradient, or a point, for each round in turn. The search then meets
// every sequence that is steady and then turns, after any round and by any multiple of 15°.
type Family struct {
	Dim   int
	Build func(v []float64) (Problem, Learner)
}

// FreeGradients is the family of linear losses with ‖g_t‖ ≤ 1 on the unit ball, so
// that R = 1 and G = 1. The search also cuts the rounds into blocks, and the
// comparator is the best point of each block.
func FreeGradients(l Learner, rounds, dim int) Family {
	if rounds < 1 || dim < 1 {
		return badFamily("FreeGradients needs positive rounds and dimension, and has %d and %d", rounds, dim)
	}
	d := Ball(dim, 1)
	// The vector has a gradient for each round, and then a mark for each. A mark above ½ ends a block.
	return Family{product(rounds, dim+1), func(v []float64) (Problem, Learner) {
		p := Problem{Domain: d, G: 1, Losses: make([]Loss, rounds), Comparator: vec.Matrix(rounds, dim)}
		sum, first := make([]float64, dim), 0 // of the block
		for t, mark := range v[rounds*dim : rounds*(dim+1)] {
			g := v[t*dim : (t+1)*dim]
			d.Project(g)
			p.Losses[t] = Linear(g)
			floats.Add(sum, g)
			if mark > 0.5 || t == rounds-1 {
				for ; first <= t; first++ {
					d.(LinearMinimizer).MinimizeLinear(p.Comparator[first], sum)
				}
				clear(sum)
			}
		}
		return p, l
	}}
}

// DriftingQuadratics is the family of quadratic losses on the box [−2, 2]^dim,
// with curvatures from α = 1 to β = kappa. The search chooses where the center
// starts, its velocity, and its jitter in each round, and may take it out of the
// box. The comparator is the minimisers.
func DriftingQuadratics(l Learner, rounds, dim int, kappa float64) Family {
	if rounds < 1 || dim < 1 {
		return badFamily("DriftingQuadratics needs positive rounds and dimension, and has %d and %d", rounds, dim)
	}
	if !(kappa >= 1) || dim == 1 && kappa != 1 {
		return badFamily("DriftingQuadratics needs κ ≥ 1, and 1 on a line, and has %g in dimension %d", kappa, dim)
	}
	return Family{1 + product(2+rounds, dim), func(v []float64) (Problem, Learner) {
		d, h := Box(slices.Repeat([]float64{-2}, dim), slices.Repeat([]float64{2}, dim)), make([]float64, dim)
		for i := range h {
			h[i] = math.Pow(kappa, float64(i)/float64(max(dim-1, 1)))
		}
		p := Problem{Domain: d, Losses: make([]Loss, rounds), Comparator: vec.Matrix(rounds, dim)}
		shake, start, velocity, jitter := 2*max(v[0], 0), v[1:], v[1+dim:], v[1+2*dim:]
		for t, center := range p.Comparator {
			for i := range center {
				center[i] = start[i] + 2*velocity[i]*float64(t)/float64(rounds) + shake*jitter[t*dim+i]
			}
			p.Losses[t], p.G = Quadratic(h, center), max(p.G, kappa*d.(Bounded).Farthest(center))
			d.Project(center)
		}
		return p, l
	}}
}

// product is a·b, held short of overflow. The search refuses a family that is anywhere near so large.
func product(a, b int) int { return int(min(float64(a)*float64(b), math.MaxInt/2)) }

func badFamily(format string, args ...any) Family {
	return Family{1, func([]float64) (Problem, Learner) { return Problem{Err: fmt.Errorf(format, args...)}, Learner{} }}
}
