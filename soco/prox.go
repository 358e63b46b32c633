package soco

import (
	"github.com/socolab/socolab/soco/internal/fail"
	"github.com/socolab/socolab/soco/internal/solver"
	"github.com/socolab/socolab/soco/internal/vec"
)

// Prox returns the minimiser over the domain of f(x) + (weight/2)‖x − center‖².
// With weight 0 that is a minimiser of f, and center is only where the search starts.
//
// The result is exact for an [ExactMinimizer], and for any loss in one dimension. Otherwise it is
// an error unless a lower bound shows that no point is better, up to rounding or to a change in x of 1e-9
// of its size. Above 50 dimensions f must be smooth.
func Prox(f Loss, d Domain, center []float64, weight float64) (x []float64, err error) {
	defer fail.Catch(&err, prefix)
	g := newGame(Problem{Domain: d, Losses: []Loss{f}})
	if len(center) != g.dim || !vec.AllFinite(center) || !vec.NonNegative(weight) {
		fail.Refuse("the center %s must be finite with dimension %d, and the weight %g finite and not negative",
			vec.Brief(center), g.dim, weight)
	}
	return fail.Must(solver.Prox(g.posed(), center, weight))[0], nil
}

// WithMinimizers returns the problem with the minimiser of each loss over the
// domain as its comparator, found as by [Prox]. A failure is in the result's Err.
func (p Problem) WithMinimizers() Problem {
	p.Comparator = nil
	p.Err = fail.Attempt(func() { p.Comparator = newGame(p).minimizers() })
	return p
}

func (g *game) posed() *solver.Problem { return solver.NewProblem(g.Losses, g.Domain, g.Start, g.R) }

func (g *game) minimizers() [][]float64 {
	checkFits(vectorBytes(len(g.Losses), g.dim), "use fewer rounds or dimensions")
	path, err := solver.Prox(g.posed(), g.Start, 0)
	if err != nil {
		fail.Refuse("the minimiser of round %d: %w", len(path)+1, err)
	}
	return path
}
