package baselines

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/socolab/socolab/soco"
)

// planGap is the relative gap to which each plan is solved.
const planGap = 1e-6

// RHC returns receding horizon control. It sees f_t…f_{t+w−1}, solves those rounds
// offline from x_{t−1}, and plays the first step. For w ≥ T it claims rhc-optimal:
// its cost is the optimum, up to the gap of 1e-6 in each of its plans.
func RHC(window int) soco.Learner {
	return soco.Learner{
		Name: fmt.Sprintf("RHC(w=%d)", window), Lookahead: max(window, 0),
		Start: func(s soco.Setup) soco.Step {
			checkWindow(s, window)
			var rest [][]float64 // of a plan that reaches the last round, which no later plan could improve
			return func(x []float64, r *soco.Round) {
				if r.Index() == s.T {
					return
				}
				if len(rest) < s.T-r.Index() {
					rest = plan(s, x, r.Ahead()).Path
				}
				copy(x, rest[0])
				rest = rest[1:]
			}
		},
		Theorems: []soco.Theorem{{
			Name: "rhc-optimal", Measured: totalCost,
			Needs: func(f soco.Facts) error {
				if window < f.T {
					return fmt.Errorf("needs a window of all %d rounds, and has %d", f.T, window)
				}
				return nil
			},
			Bound: func(f soco.Facts) soco.Terms {
				return soco.Terms{"optimum": optimum(f).Cost, "solver": solverSlack(f)}
			},
		}},
	}
}

// AFHC returns averaging fixed horizon control, which sees f_t…f_{t+w−1} and plays
// the mean of w planners. Each plans at t = 1, and planner j plans again whenever
// t mod w = j, for w rounds from its own last point. For m = L2(λ) it claims afhc-upper:
//
//	cost ≤ optimum + λ·diameter·T/w.
func AFHC(window int) soco.Learner {
	return soco.Learner{
		Name: fmt.Sprintf("AFHC(w=%d)", window), Lookahead: max(window, 0),
		Start: func(s soco.Setup) soco.Step {
			checkWindow(s, window)
			// Each plan begins with the planner's last point. Planners whose turn
			// never comes keep the first plan, so planner 0 stands for all of them.
			plans := make([][][]float64, min(window, s.T+1))
			return func(x []float64, r *soco.Round) {
				switch t := r.Index() + 1; {
				case t > s.T:
					return
				case t == 1:
					first := append([][]float64{s.Start}, plan(s, s.Start, r.Ahead()).Path...)
					for j := range plans {
						plans[j] = first
					}
				default:
					last := plans[t%window][0]
					plans[t%window] = append([][]float64{last}, plan(s, last, r.Ahead()).Path...)
				}
				floats.ScaleTo(x, float64(window-len(plans))/float64(window), plans[0][1])
				for j := range plans {
					plans[j] = plans[j][1:]
					floats.AddScaled(x, 1/float64(window), plans[j][0])
				}
			}
		},
		Theorems: []soco.Theorem{{
			Name: "afhc-upper", Measured: totalCost,
			Needs: func(f soco.Facts) error {
				if f.Movement != soco.L2(f.Movement.Weight()) {
					return fmt.Errorf("needs an L2 movement cost, and the problem has %v", f.Movement)
				}
				return nil
			},
			Bound: func(f soco.Facts) soco.Terms {
				return soco.Terms{
					"optimum": optimum(f).Cost, "solver": solverSlack(f),
					"replanning": f.Movement.Weight() * f.Diameter * float64(f.T) / float64(window),
				}
			},
		}},
	}
}

func checkWindow(s soco.Setup, window int) {
	if window < 1 {
		s.Fail(fmt.Errorf("the window must be at least 1, and is %d", window))
	}
}

// plan solves the losses offline from start. A plan that misses planGap still serves if it is within soco's default gap.
func plan(s soco.Setup, start []float64, losses []soco.Loss) soco.Solution {
	p := soco.Problem{Domain: s.Domain, Losses: losses, Start: start, Movement: s.Movement}
	if _, bounded := s.Domain.(soco.Bounded); !bounded && !math.IsNaN(s.R) {
		p.R = 2 * s.R // from any start
	}
	best, err := soco.Settings{Gap: planGap}.Offline(p)
	if errors.Is(err, soco.ErrStoppedShort) && best.Cost-best.Lower <= 1e-4*cmp.Or(math.Abs(best.Cost), 1) {
		err = nil
	}
	if err != nil {
		s.Fail(fmt.Errorf("planning: %w", err))
	}
	return best
}

// solverSlack covers the gaps that the plans may leave: relative to their costs, and near a cost of zero, to their scale.
func solverSlack(f soco.Facts) float64 {
	size, g := f.Move, make([]float64, len(f.Start))
	for t, loss := range f.Losses {
		loss.Grad(g, f.Start)
		size += math.Abs(loss.Value(f.Actions[t])) + 1e-6*f.Diameter*max(floats.Norm(g, 2), f.G)
	}
	return 2 * planGap * size
}

func totalCost(f soco.Facts) float64 { return f.Hit + f.Move }

// optimum solves the whole run. Bounds use its Cost, the upper end, so that a violation is certain.
func optimum(f soco.Facts) soco.Solution { return plan(f.Setup, f.Start, f.Losses) }
