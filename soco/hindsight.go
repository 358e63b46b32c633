package soco

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gota/gota/dataframe"

	"github.com/socolab/socolab/soco/internal/frame"
)

// Solution is a feasible path and a certificate: the optimum lies in [Lower, Cost].
//
// The solver stops when Cost − Lower ≤ Gap·min(|Cost|, |Lower|). Near a cost of
// zero no relative gap can be met, so it also stops within Gap·1e-6 of the
// problem's scale: the sum over rounds of ‖∇f_t(x_0)‖ times the farthest that
// a loss's minimiser lies from x_0. It stops too when the gap is down to rounding.
type Solution struct {
	Path  [][]float64 // x_1…x_T
	Cost  float64     // of Path
	Lower float64     // from duality
}

// ErrStoppedShort marks the error that comes with a [Solution] that is true but wider than the gap asked for.
var ErrStoppedShort = errors.New("the solver stopped short of the gap")

// Offline finds the path from x_0 with the least hitting and movement cost. Each
// loss must be smooth or an [ExactMinimizer]. Memory, and an iteration's time, are linear in T·d.
func Offline(p Problem) (Solution, error) { return Settings{}.Offline(p) }

// BestComparator finds the path with the least hitting cost among those of path
// length at most budget. It starts where it likes, and budget 0 gives the best fixed point.
func BestComparator(p Problem, budget float64) (Solution, error) {
	return Settings{}.BestComparator(p, budget)
}

// Offline is [Offline] with these settings.
func (s Settings) Offline(p Problem) (Solution, error) {
	best, err := s.solve(p, priced{p.Movement})
	return best, named(err)
}

// BestComparator is [BestComparator] with these settings.
func (s Settings) BestComparator(p Problem, budget float64) (Solution, error) {
	best, err := s.solve(p, &rationed{budget: budget})
	return best, named(err)
}

// WithMinimizers returns the problem with the minimiser of each loss over the
// domain as its comparator, found as by [Prox]. A failure is in the result's Err.
func (p Problem) WithMinimizers() Problem {
	g, err := newGame(p.withPath(Solution{}, nil))
	if err != nil {
		return p.withPath(Solution{}, err)
	}
	path, err := g.minimizers()
	return p.withPath(Solution{Path: path}, err)
}

// WithBestFixed returns the problem with the best fixed point as its comparator, for static regret.
func (p Problem) WithBestFixed() Problem { return p.WithBestComparator(0) }

// WithBestComparator returns the problem with the path of [BestComparator] as its comparator.
func (p Problem) WithBestComparator(budget float64) Problem {
	return p.withPath(Settings{}.solve(p, &rationed{budget: budget}))
}

// WithOffline returns the problem with the path of [Offline] as its comparator,
// so that net_regret is the learner's cost above the optimum.
func (p Problem) WithOffline() Problem { return p.withPath(Settings{}.solve(p, priced{p.Movement})) }

func (p Problem) withPath(best Solution, err error) Problem {
	if p.Comparator = best.Path; err != nil {
		p.Err = err
	}
	return p
}

// RegretCurve gives each learner's regret against the best comparator for each
// budget: learner, budget, regret, and regret_lo and regret_hi, which enclose it.
// The regret is that against the path found, and so equals regret_lo.
func RegretCurve(p Problem, budgets []float64, learners ...Learner) dataframe.DataFrame {
	return Settings{}.RegretCurve(p, budgets, learners...)
}

// RegretCurve is [RegretCurve] with these settings.
func (s Settings) RegretCurve(p Problem, budgets []float64, learners ...Learner) dataframe.DataFrame {
	totals := Settings{Every: math.MaxInt}.Compare(p, learners...)
	if totals.Err != nil {
		return totals
	}
	if len(budgets) == 0 {
		return failed(errors.New("no budget was given"))
	}
	best := make([]Solution, len(budgets))
	for j, budget := range budgets {
		var err error
		if best[j], err = s.solve(p, &rationed{budget: budget}); err != nil {
			return failed(fmt.Errorf("budget %g: %w", budget, err))
		}
		best[j].Path = nil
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
func (s Settings) CompetitiveRatio(p Problem, learners ...Learner) dataframe.DataFrame {
	totals := Settings{Every: math.MaxInt}.Compare(p, learners...)
	if totals.Err != nil {
		return totals
	}
	best, err := s.solve(p, priced{p.Movement})
	if err != nil {
		return failed(err)
	}
	if best.Lower <= 0 {
		return failed(fmt.Errorf("a competitive ratio needs a positive optimum, and it lies in [%g, %g]: compare net_regret on p.WithOffline() instead", best.Lower, best.Cost))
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
