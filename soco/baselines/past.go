// Package baselines holds other learners from the literature, each with its
// guarantee as a theorem for soco.Check. It uses only soco's public API, so it
// also shows how to write a learner of one's own.
package baselines

import (
	"errors"

	"gonum.org/v1/gonum/floats"

	"github.com/socolab/socolab/soco"
)

// Ader returns soco.SAder with no regard for the cost of moving: its grid and
// weights at λ = 0. It claims ensemble-upper at λ = 0, which bounds the regret alone.
func Ader() soco.Learner {
	smoothed := soco.SAder()
	upper := smoothed.Theorems[0]
	free := func(f soco.Facts) soco.Facts {
		f.Movement, f.Move = soco.L2(0), 0
		return f
	}
	return soco.Learner{
		Name: "Ader",
		Start: func(s soco.Setup) soco.Step {
			s.Movement = soco.L2(0)
			return smoothed.Start(s)
		},
		Theorems: []soco.Theorem{{
			Name: upper.Name, Source: upper.Source,
			Needs: func(f soco.Facts) error { return upper.Needs(free(f)) },
			Bound: func(f soco.Facts) soco.Terms { return upper.Bound(free(f)) },
		}},
	}
}

// OptimisticOGD returns the learner that expects each gradient to repeat the last:
//
//	x_t = Π(z_t − ηg_{t−1}),  z_{t+1} = Π(z_t − ηg_t),  z_1 = x_0,  g_0 = 0.
//
// At a constant rate it claims optimistic-upper:
//
//	regret ≤ (η/2) Σ‖g_t − g_{t−1}‖² + (R² + 4RP)/2η.
func OptimisticOGD(rate soco.Rate) soco.Learner {
	return soco.Learner{
		Name: "optimistic OGD",
		Start: func(s soco.Setup) soco.Step {
			z := append([]float64(nil), s.Start...)
			return func(x []float64, r *soco.Round) {
				floats.AddScaled(z, -rate.At(r.Index()), r.Grad())
				s.Domain.Project(z)
				floats.AddScaledTo(x, z, -rate.At(r.Index()+1), r.Grad())
				s.Domain.Project(x)
			}
		},
		Theorems: []soco.Theorem{{
			Name: "optimistic-upper",
			Needs: func(soco.Facts) error {
				if !rate.IsConstant() {
					return errors.New("needs a constant step size")
				}
				return nil
			},
			Bound: func(f soco.Facts) soco.Terms {
				eta, last, surprise := rate.At(1), make([]float64, len(f.Start)), 0.0
				for _, g := range f.Grads {
					change := floats.Distance(g, last, 2)
					surprise, last = surprise+change*change, g
				}
				return soco.Terms{"surprise": eta / 2 * surprise, "start": f.R * f.R / (2 * eta), "path": 2 * f.R * f.P / eta}
			},
		}},
	}
}
