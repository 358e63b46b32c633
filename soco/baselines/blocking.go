package baselines

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/socolab/socolab/soco"
)

// Blocking returns OGD on longer rounds (Merhav et al., 2002; Chen et al., 2020). It holds x_s
// through a phase of k rounds, and after the last of them, t, steps to
//
//	x_{t+1} = Π(x_s − η_t(g_s + … + g_t)).
//
// At a constant rate it claims blocking-upper, which is k-lazyGD's bound with kG² in place of G²:
//
//	smoothed regret ≤ R²/2η + ηT(kG²/2 + λG) + (R/η + ⌊k/2⌋G)P.
//
// So at its best η it is √k worse against an adversary. On independent noise it is often better.
func Blocking(k int, rate soco.Rate) soco.Learner {
	return soco.Learner{
		Name: fmt.Sprintf("blocking(k=%d)", k),
		Start: func(s soco.Setup) soco.Step {
			checkRounds(s, "k", k)
			sum := make([]float64, s.Domain.Dim())
			return func(x []float64, r *soco.Round) {
				eta := rate.At(r.Index()) // in every round, so that a bad rate is refused however long the phase
				floats.Add(sum, r.Grad())
				if r.Index()%k == 0 {
					floats.AddScaled(x, -eta, sum)
					s.Domain.Project(x)
					clear(sum)
				}
			}
		},
		Theorems: []soco.Theorem{blockingUpper(k, rate)},
	}
}

func blockingUpper(k int, rate soco.Rate) soco.Theorem {
	lazy := soco.KLazySharp(k, rate) // has the same assumptions and measure, and its steps are rounded alike
	return soco.Theorem{
		Name: "blocking-upper", Source: "derived in socolab, after Zinkevich",
		Statement: "For convex losses with gradients of norm at most G, a constant step size η, phases of k ≤ T " +
			"rounds and a movement cost of at most λ‖·‖, blocking has, against every comparator of path length P, " +
			"smoothed regret ≤ R²/2η + ηT(kG²/2 + λG) + (R/η + ⌊k/2⌋G)P.",
		Needs: lazy.Needs, Measured: lazy.Measured, Rounding: lazy.Rounding,
		Bound: func(f soco.Facts) soco.Terms {
			eta, k, rounds, lambda := rate.At(1), min(k, f.T), float64(f.T), f.Movement.Weight()
			if f.Movement == soco.L1(lambda) {
				lambda *= math.Sqrt(float64(len(f.Start))) // ‖v‖₁ ≤ √d‖v‖
			}
			return soco.Terms{
				"start":     f.R * f.R / (2 * eta),
				"stability": eta * rounds * float64(k) * f.G * f.G / 2,
				"movement":  eta * rounds * lambda * f.G,
				"path":      f.R * f.P / eta,
				"laziness":  float64(k/2) * f.G * f.P,
			}
		},
	}
}

func checkRounds(s soco.Setup, name string, rounds int) {
	if rounds < 1 {
		s.Fail(fmt.Errorf("%s must be at least 1, and is %d", name, rounds))
	}
}
