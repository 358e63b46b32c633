package soco

import (
	"errors"
	"math"
	"slices"

	"github.com/go-gota/gota/dataframe"

	"github.com/socolab/socolab/soco/internal/fail"
	"github.com/socolab/socolab/soco/internal/frame"
	"github.com/socolab/socolab/soco/internal/progress"
	"github.com/socolab/socolab/soco/internal/solver"
)

// Solution is a feasible path and a certificate: the optimum lies in [Lower, Cost].
//
// The solver stops when Cost − Lower ≤ Gap·min(|Cost|, |Lower|), or is down to rounding. Losses of both
// signs can cancel to a cost so near zero that no relative gap can be met. So it also stops within
// Gap·1e-6 of the sum, over the rounds, of how far each loss was seen to go below zero.
type Solution struct {
	Path  [][]float64 // x_1…x_T
	Cost  float64     // of Path
	Lower float64     // from duality
}

// ErrStoppedShort marks the error that comes with a [Solution] that is true but wider than the gap asked for.
var ErrStoppedShort = solver.ErrStoppedShort

// Offline finds the path from x_0 with the least hitting and movement cost. In one dimension any convex
// loss will do. With an L2 or L1 cost the path is then exact, and the laziest of those that tie: x_1 is the
// nearest to x_0, then x_2 the nearest to x_1, and so on. In more dimensions each loss must be smooth or an
// [ExactMinimizer]. Memory, and an iteration's time, are linear in T.
func Offline(p Problem) (Solution, error) { return Settings{}.Offline(p) }

// BestComparator finds the path with the least hitting cost among those of path length at most budget.
// It starts where it likes. Budget 0 gives the best fixed point.
func BestComparator(p Problem, budget float64) (Solution, error) {
	return Settings{}.BestComparator(p, budget)
}

// Offline is [Offline] with these settings.
func (s Settings) Offline(p Problem) (best Solution, err error) {
	defer fail.Catch(&err, prefix)
	best, err = s.solve(p, p.Movement.coupling())
	checkSolved(err, "try")
	return best, nil
}

// BestComparator is [BestComparator] with these settings.
func (s Settings) BestComparator(p Problem, budget float64) (best Solution, err error) {
	defer fail.Catch(&err, prefix)
	best, err = s.solve(p, solver.Budget(budget))
	checkSolved(err, "try")
	return best, nil
}

func (m Movement) coupling() solver.Coupling {
	switch m.kind {
	case weightedL1:
		return solver.L1(m.weight)
	case squaredL2:
		return solver.Squared(m.weight)
	}
	return solver.L2(m.Weight())
}

// solve is bracket with a point of its own for each round.
func (s Settings) solve(p Problem, c solver.Coupling) (Solution, error) {
	p.Comparator = nil
	g := newGame(p)
	if c == solver.Budget(0) {
		checkFits(vectorBytes(len(g.Losses), g.dim), "use fewer rounds, or RegretCurve, which keeps no path")
	}
	best, err := s.bracket(g, c)
	if len(best.Path) == 1 {
		best.Path = slices.Collect(slices.Chunk(slices.Repeat(best.Path[0], len(g.Losses)), g.dim))
	}
	return best, err
}

// bracket encloses the optimum. It gives a fixed path as one point.
func (s Settings) bracket(g *game, c solver.Coupling) (Solution, error) {
	const steps = 1000
	task, shown := progress.Start(steps), 0
	defer task.Done()
	observe := func(share float64) {
		if done := int(steps * share); done > shown {
			task.Add(done - shown)
			shown = done
		}
	}
	limits := solver.Limits{Gap: s.Gap, Iterations: s.MaxIterations, Observe: observe}
	found, err := solver.Solve(g.posed(), c, limits)
	return Solution{found.Path, found.Cost, found.Lower}, err
}

// WithBestFixed returns the problem with the best fixed point as its comparator, for static regret.
func (p Problem) WithBestFixed() Problem { return p.WithBestComparator(0) }

// WithBestComparator returns the problem with the path of [BestComparator] as its comparator.
func (p Problem) WithBestComparator(budget float64) Problem {
	return p.withBest(solver.Budget(budget), "BestComparator")
}

// WithOffline returns the problem with the path of [Offline] as its comparator,
// so that net_regret is the learner's cost above the optimum.
func (p Problem) WithOffline() Problem { return p.withBest(p.Movement.coupling(), "Offline") }

func (p Problem) withBest(c solver.Coupling, method string) Problem {
	p.Err = fail.Attempt(func() {
		best, err := Settings{}.solve(p, c)
		p.Comparator = best.Path
		checkSolved(err, "set Problem.Comparator to the Path from Settings."+method+", with")
	})
	return p
}

// checkSolved refuses the solver's error. If it stopped short, the advice leads up to the settings that would help.
func checkSolved(err error, advice string) {
	switch {
	case errors.Is(err, solver.ErrIterations):
		fail.Refuse("%w: %s a higher Settings.MaxIterations or Settings.Gap", err, advice)
	case errors.Is(err, ErrStoppedShort):
		fail.Refuse("%w: %s a higher Settings.Gap", err, advice)
	}
	fail.Check(err)
}

// RegretCurve gives each learner's regret against the best comparator for each
// budget: learner, budget, regret, and regret_lo and regret_hi, which enclose it.
// The regret is that against the path found, and so equals regret_lo.
func RegretCurve(p Problem, budgets []float64, learners ...Learner) dataframe.DataFrame {
	return Settings{}.RegretCurve(p, budgets, learners...)
}

// RegretCurve is [RegretCurve] with these settings.
func (s Settings) RegretCurve(p Problem, budgets []float64, learners ...Learner) (df dataframe.DataFrame) {
	defer fail.Catch(&df.Err, prefix)
	g := newGame(p)
	totals := Settings{Every: math.MaxInt}.compare(g, learners)
	if len(budgets) == 0 {
		fail.Refuse("no budget was given")
	}
	best := make([]Solution, len(budgets))
	for j, budget := range budgets {
		found, err := s.bracket(g, solver.Budget(budget))
		fail.Within(func() { checkSolved(err, "try") }, "budget %g", budget)
		best[j] = Solution{Cost: found.Cost, Lower: found.Lower}
	}
	var rows [][]any
	names := distinctNames(learners)
	for i, hit := range totals.Col("cum_hit").Float() {
		for j, b := range best {
			rows = append(rows, []any{names[i], budgets[j], hit - b.Cost, hit - b.Cost, hit - b.Lower})
		}
	}
	return frame.FromRows([]string{"learner", "budget", "regret", "regret_lo", "regret_hi"}, rows)
}

// CompetitiveRatio gives each learner's total cost over the offline optimum:
// learner, cost, optimum, ratio, and ratio_lo and ratio_hi, which enclose it.
// It is meant for losses that are never negative, and refuses an optimum that is not positive.
func CompetitiveRatio(p Problem, learners ...Learner) dataframe.DataFrame {
	return Settings{}.CompetitiveRatio(p, learners...)
}

// CompetitiveRatio is [CompetitiveRatio] with these settings.
func (s Settings) CompetitiveRatio(p Problem, learners ...Learner) (df dataframe.DataFrame) {
	defer fail.Catch(&df.Err, prefix)
	totals := Settings{Every: math.MaxInt}.compare(newGame(p), learners)
	best, err := s.solve(p, p.Movement.coupling())
	checkSolved(err, "try")
	if best.Lower <= 0 {
		fail.Refuse("a competitive ratio needs a positive optimum, and it lies in [%g, %g]: "+
			"compare net_regret on p.WithOffline() instead", best.Lower, best.Cost)
	}
	var rows [][]any
	names := distinctNames(learners)
	costs := totals.Col("cum_cost").Float()
	best.Cost = min(best.Cost, slices.Min(costs)) // a learner's path is feasible too
	for i, cost := range costs {
		rows = append(rows, []any{names[i], cost, best.Cost, cost / best.Cost, cost / best.Cost, cost / best.Lower})
	}
	return frame.FromRows([]string{"learner", "cost", "optimum", "ratio", "ratio_lo", "ratio_hi"}, rows)
}
