package baselines

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/socolab/socolab/soco"
)

// OBD returns online balanced descent (Chen, Goel and Wierman, 2018). It sees f_t and
// moves towards its minimiser, along the projections of x_{t−1} onto its level sets, until
//
//	m(x_t − x_{t−1}) = γ·f_t(x_t)
//
// or the minimiser is reached. In more than one dimension it needs losses that
// [soco.Prox] can minimise. At γ = ½, in one dimension, with m = λ|·| and losses that
// are never negative, it claims obd-ratio (Bansal et al., 2015): cost ≤ 3·optimum.
func OBD(gamma float64) soco.Learner {
	return soco.Learner{
		Name:      fmt.Sprintf("OBD(γ=%g)", gamma),
		Lookahead: 1,
		Start: func(s soco.Setup) soco.Step {
			if !(gamma > 0) || math.IsInf(gamma, 1) {
				s.Fail(fmt.Errorf("γ must be positive and finite, and is %g", gamma))
			}
			if s.Domain.Dim() == 1 {
				return balanceOnLine(s, gamma)
			}
			return balanceInSpace(s, gamma)
		},
		Theorems: []soco.Theorem{{
			Name:      "obd-ratio",
			Source:    "Bansal, Gupta, Krishnaswamy, Pruhs, Schewior and Stein, 2015",
			Statement: lineGame + "OBD with γ = ½ has cost ≤ 3·optimum.",
			Needs: func(f soco.Facts) error {
				if gamma != 0.5 {
					return fmt.Errorf("needs γ = 0.5, and has %g", gamma)
				}
				return needsLineGame(f)
			},
			Measured: totalCost,
			Bound:    func(f soco.Facts) soco.Terms { return timesOptimum(3, f) },
		}},
	}
}

// balanceOnLine walks downhill, and so needs no smoothness.
func balanceOnLine(s soco.Setup, gamma float64) soco.Step {
	lo, hi := ends(s)
	return onSight(func(x []float64, ahead []soco.Loss) {
		slope := slopeOf(s, ahead[0])
		end, direction := hi, 1.0
		if slope(x[0]) > 0 {
			end, direction = lo, -1
		}
		to := []float64{0}
		x[0] = firstTrue(x[0], end, func(y float64) bool {
			if direction*slope(y) >= 0 {
				return true
			}
			to[0] = y
			height := ahead[0].Value(to)
			if math.IsNaN(height) {
				s.Fail(fmt.Errorf("the loss ahead is NaN at %g, which is in the domain", y))
			}
			return s.Movement.Cost(x, to) >= gamma*height
		})
	})
}

// balanceInSpace searches over η, since the projections of x onto the level sets
// of f are the minimisers of f + ‖· − x‖²/2η.
func balanceInSpace(s soco.Setup, gamma float64) soco.Step {
	const settled = 1e-12 // the relative change in the move at which a longer η leads no further
	const halvings = 50   // which leave η a few floats of room
	grad := make([]float64, s.Domain.Dim())
	return onSight(func(x []float64, ahead []soco.Loss) {
		f := ahead[0]
		f.Grad(grad, x)
		height, steepness := f.Value(x), floats.Norm(grad, 2)
		if height <= 0 || steepness == 0 {
			return
		}
		balanced := func(y []float64) bool { return s.Movement.Cost(x, y) >= gamma*f.Value(y) }
		short, long := 0.0, height/steepness/steepness
		y := prox(s, f, x, 1/long)
		for !balanced(y) {
			further := prox(s, f, x, 1/(4*long))
			if floats.Distance(further, y, 2) <= settled*floats.Distance(further, x, 2) {
				copy(x, further)
				return
			}
			short, long, y = long, 4*long, further
		}
		for range halvings {
			middle := (short + long) / 2
			if nearer := prox(s, f, x, 1/middle); balanced(nearer) {
				long, y = middle, nearer
			} else {
				short = middle
			}
		}
		copy(x, y)
	})
}
