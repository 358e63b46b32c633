package baselines

import (
	"fmt"
	"math"

	"github.com/socolab/socolab/soco"
)

// FollowTheMinimizer returns the learner that sees f_t and plays its minimiser.
// For α-strongly convex losses that are never negative and m = SquaredL2(μ), it
// claims minimizer-ratio: cost ≤ (1 + 4μ/α)·optimum.
func FollowTheMinimizer() soco.Learner {
	return soco.Learner{
		Name: "follow the minimiser", Lookahead: 1,
		Start: func(s soco.Setup) soco.Step { return proximal(s, 0) },
		Theorems: []soco.Theorem{competitive("minimizer-ratio", "", 0, func(f soco.Facts) float64 {
			return 1 + 4*f.Movement.Weight()/f.Alpha
		})},
	}
}

// ROBD returns regularised online balanced descent (Goel, Lin, Sun and Wierman,
// 2019), tuned for α-strongly convex losses. It needs m = SquaredL2(μ), sees f_t, and plays
//
//	x_t = argmin f_t(x) + m(x − x_{t−1})/c,  c = (1 + √(1 + 4μ/α))/2.
//
// For losses that are never negative it claims robd-ratio: cost ≤ c·optimum.
func ROBD(alpha float64) soco.Learner {
	ratio := func(m soco.Movement) float64 { return (1 + math.Sqrt(1+4*m.Weight()/alpha)) / 2 }
	return soco.Learner{
		Name: "R-OBD", Lookahead: 1,
		Start: func(s soco.Setup) soco.Step {
			if !(alpha > 0) || math.IsInf(alpha, 1) {
				s.Fail(fmt.Errorf("α must be positive and finite, and is %g", alpha))
			}
			if err := needsSquared(s.Movement); err != nil {
				s.Fail(err)
			}
			return proximal(s, s.Movement.Weight()/ratio(s.Movement))
		},
		Theorems: []soco.Theorem{competitive("robd-ratio", "Goel, Lin, Sun and Wierman, 2019", alpha, func(f soco.Facts) float64 {
			return ratio(f.Movement)
		})},
	}
}

// proximal plays the minimiser of the next loss plus (weight/2)‖· − x_t‖².
func proximal(s soco.Setup, weight float64) soco.Step {
	return func(x []float64, r *soco.Round) {
		if ahead := r.Ahead(); len(ahead) > 0 {
			next, err := soco.Prox(ahead[0], s.Domain, x, weight)
			if err != nil {
				s.Fail(err)
			}
			copy(x, next)
		}
	}
}

func needsSquared(m soco.Movement) error {
	if m != soco.SquaredL2(m.Weight()) {
		return fmt.Errorf("needs a SquaredL2 movement cost, and the problem has %v", m)
	}
	return nil
}

// competitive states that the cost is at most ratio times the optimum, for losses whose α is at least the given one.
func competitive(name, source string, alpha float64, ratio func(soco.Facts) float64) soco.Theorem {
	return soco.Theorem{
		Name: name, Source: source, StronglyConvex: true, Measured: totalCost,
		Needs: func(f soco.Facts) error {
			if f.Alpha < alpha*(1-1e-9) {
				return fmt.Errorf("needs α ≥ %g, for which the learner is tuned, and the losses have %g", alpha, f.Alpha)
			}
			for t, loss := range f.Losses {
				if least := loss.Value(f.Comparator[t]); least < 0 {
					return fmt.Errorf("needs losses that are never negative, and that of round %d reaches %g", t+1, least)
				}
			}
			return needsSquared(f.Movement)
		},
		Bound: func(f soco.Facts) soco.Terms { return soco.Terms{"optimum_times_ratio": ratio(f) * optimum(f).Cost} },
	}
}
