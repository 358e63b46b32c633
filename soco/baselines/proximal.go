package baselines

import (
	"fmt"
	"math"

	"github.com/socolab/socolab/soco"
)

// FollowTheMinimizer returns the learner that sees f_t and plays its minimiser.
// For α-strongly convex losses that are never negative and m = SquaredL2(μ), it
// claims minimizer-ratio (Zhang, Jiang, Lu and Yang, 2021):
//
//	cost ≤ (1 + 4μ/α)·optimum.
func FollowTheMinimizer() soco.Learner {
	return soco.Learner{
		Name:      "follow the minimiser",
		Lookahead: 1,
		Start:     func(s soco.Setup) soco.Step { return proximal(s, 0) },
		Theorems: []soco.Theorem{{
			Name:           "minimizer-ratio",
			Source:         "Zhang, Jiang, Lu and Yang, 2021",
			Statement:      squaredGame + "playing each minimiser has cost ≤ (1 + 4μ/α)·optimum.",
			StronglyConvex: true,
			Needs:          needsSquaredGame,
			Measured:       totalCost,
			Bound:          func(f soco.Facts) soco.Terms { return timesOptimum(1+4*f.Movement.Weight()/f.Alpha, f) },
		}},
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
		Name:      "R-OBD",
		Lookahead: 1,
		Start: func(s soco.Setup) soco.Step {
			if !(alpha > 0) || math.IsInf(alpha, 1) {
				s.Fail(fmt.Errorf("α must be positive and finite, and is %g", alpha))
			}
			if err := needsCost(soco.SquaredL2, s.Movement); err != nil {
				s.Fail(err)
			}
			return proximal(s, s.Movement.Weight()/ratio(s.Movement))
		},
		Theorems: []soco.Theorem{{
			Name:           "robd-ratio",
			Source:         "Goel, Lin, Sun and Wierman, 2019",
			Statement:      squaredGame + "R-OBD, tuned for that α, has cost ≤ ½(1 + √(1 + 4μ/α))·optimum.",
			StronglyConvex: true,
			Needs: func(f soco.Facts) error {
				if f.Alpha < alpha*(1-roundingError) {
					return fmt.Errorf("needs α ≥ %g, for which the learner is tuned, and the losses have %g",
						alpha, f.Alpha)
				}
				return needsSquaredGame(f)
			},
			Measured: totalCost,
			Bound:    func(f soco.Facts) soco.Terms { return timesOptimum(ratio(f.Movement), f) },
		}},
	}
}

// proximal plays the minimiser of the next loss plus (weight/2)‖· − x_t‖².
func proximal(s soco.Setup, weight float64) soco.Step {
	return onSight(func(x []float64, ahead []soco.Loss) { copy(x, prox(s, ahead[0], x, weight)) })
}

// prox is [soco.Prox], and ends the run if that fails.
func prox(s soco.Setup, f soco.Loss, center []float64, weight float64) []float64 {
	x, err := soco.Prox(f, s.Domain, center, weight)
	if err != nil {
		s.Fail(err)
	}
	return x
}
