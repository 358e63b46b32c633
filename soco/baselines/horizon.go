package baselines

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/socolab/socolab/soco"
)

// Each plan is solved to the relative gap planGap, or to defaultGap where that cannot be met.
const planGap, defaultGap = 1e-6, 1e-4

// RHC returns receding horizon control. It sees f_t…f_{t+w−1}, solves those rounds
// offline from x_{t−1}, and plays the first step. For w ≥ T it claims rhc-optimal:
// its cost is the optimum, up to the gap of 1e-6 in each of its plans.
//
// In one dimension, with m = λ|·|, plans are exact, and of those that tie it takes the laziest, as [soco.Offline] says.
func RHC(window int) soco.Learner {
	return soco.Learner{
		Name: fmt.Sprintf("RHC(w=%d)", window), Lookahead: max(window, 0),
		Start: func(s soco.Setup) soco.Step {
			checkRounds(s, "the window", window)
			var rest [][]float64     // of the last plan
			var expected []soco.Loss // the losses for which that is best
			return onSight(func(x []float64, ahead []soco.Loss) {
				if !slices.EqualFunc(ahead, expected, sameLoss) { // with no news, a new plan would be the old one
					rest = plan(s, x, ahead).Path
				}
				copy(x, rest[0])
				rest, expected = rest[1:], ahead[1:]
			})
		},
		Theorems: []soco.Theorem{{
			Name: "rhc-optimal", Source: "the definition of the optimum", Measured: totalCost,
			Statement: "RHC that sees the true losses of all T rounds has cost ≤ optimum, up to the gap of its plans.",
			Needs: func(f soco.Facts) error {
				if window < f.T {
					return fmt.Errorf("needs a window of all %d rounds, and has %d", f.T, window)
				}
				return needsTrueLookahead(f)
			},
			Bound: func(f soco.Facts) soco.Terms {
				return soco.Terms{"optimum": optimum(f).Cost, "solver": solverSlack(f)}
			},
		}},
	}
}

// sameLoss is true of two copies of one interface value, even of a type on which == would panic,
// and of two losses that were built alike.
func sameLoss(a, b soco.Loss) bool {
	return reflect.ValueOf(a) == reflect.ValueOf(b) || reflect.DeepEqual(a, b)
}

// AFHC returns averaging fixed horizon control, which sees f_t…f_{t+w−1} and plays
// the mean of w planners. Each plans at t = 1, and planner j plans again whenever
// t mod w = j, for w rounds from its own last point, and breaks ties as [RHC] does.
// For m = L2(λ) it claims afhc-upper:
//
//	cost ≤ optimum + λ·diameter·T/w.
func AFHC(window int) soco.Learner {
	return soco.Learner{
		Name: fmt.Sprintf("AFHC(w=%d)", window), Lookahead: max(window, 0),
		Start: func(s soco.Setup) soco.Step {
			checkRounds(s, "the window", window)
			// A planner is its last point and the rest of its plan. The first stands for all that await their turn.
			planners, turn := [][][]float64{{s.Start}}, 0
			return onSight(func(x []float64, ahead []soco.Loss) {
				for j, path := range planners {
					planners[j] = path[1:]
					if len(planners[j]) == 0 {
						planners[j] = plan(s, path[0], ahead).Path
					}
				}
				waiting := window - len(planners)
				floats.ScaleTo(x, float64(1+waiting)/float64(window), planners[0][0])
				for _, path := range planners[1:] {
					floats.AddScaled(x, 1/float64(window), path[0])
				}
				if turn = (turn + 1) % window; turn == len(planners) {
					planners = append(planners, planners[0])
				}
				planners[turn] = planners[turn][:1] // so that it plans in the next round
			})
		},
		Theorems: []soco.Theorem{{
			Name: "afhc-upper", Source: "after Lin, Liu, Wierman and Andrew, 2012", Measured: totalCost,
			Statement: "AFHC that sees the true losses of w rounds, with the movement cost λ‖·‖, has " +
				"cost ≤ optimum + λ·diameter·T/w, up to the gap of its plans.",
			Needs: func(f soco.Facts) error { return cmp.Or(needsCost(soco.L2, f.Movement), needsTrueLookahead(f)) },
			Bound: func(f soco.Facts) soco.Terms {
				return soco.Terms{
					"optimum": optimum(f).Cost, "solver": solverSlack(f),
					"replanning": f.Movement.Weight() * f.Diameter * float64(f.T) / float64(window),
				}
			},
		}},
	}
}

// plan solves the losses offline from start.
func plan(s soco.Setup, start []float64, losses []soco.Loss) soco.Solution {
	p := soco.Problem{Domain: s.Domain, Losses: losses, Start: start, Movement: s.Movement}
	if _, bounded := s.Domain.(soco.Bounded); !bounded && !math.IsNaN(s.R) {
		p.R = 2 * s.R // from any start
	}
	best, err := soco.Settings{Gap: planGap}.Offline(p)
	if errors.Is(err, soco.ErrStoppedShort) {
		best, err = soco.Settings{Gap: defaultGap}.Offline(p)
	}
	for errors.Is(err, soco.ErrStoppedShort) && errors.Unwrap(err) != nil {
		err = errors.Unwrap(err) // without the advice on settings, which a learner does not take
	}
	if err != nil {
		s.Fail(fmt.Errorf("planning %d rounds: %w", len(losses), err))
	}
	return best
}

// solverSlack covers the gaps that the plans may leave.
func solverSlack(f soco.Facts) float64 {
	size := f.Move
	for t, loss := range f.Losses {
		size += math.Abs(loss.Value(f.Actions[t]))
	}
	return 2 * planGap * size
}

func totalCost(f soco.Facts) float64 { return f.Hit + f.Move }

// optimum solves the whole run. Bounds use its Cost, the upper end, so that a violation is certain.
func optimum(f soco.Facts) soco.Solution { return plan(f.Setup, f.Start, f.Losses) }
