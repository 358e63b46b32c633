package baselines

import (
	"math"

	"github.com/socolab/socolab/soco"
)

// LCP returns lazy capacity provisioning (Lin, Wierman, Andrew and Thereska, 2011).
// It needs a domain of one dimension and m = λ|·|, and sees f_t. Let W_t(x) be the
// least cost of the first t rounds that ends at x, L_t the least minimiser of
// W_t(x) + λx, and U_t the greatest of W_t(x) − λx. LCP plays the point of [L_t, U_t]
// that is nearest to x_{t−1}. For losses that are never negative it claims lcp-ratio:
//
//	cost ≤ 3·optimum.
//
// It reads only subgradients. A loss of a few linear or quadratic pieces, as a few
// hundred of those show it to be, is added to W once, in O(log t) time. Any other loss
// is read again in every round until W forgets it, which is slow if λ is far above its slopes.
func LCP() soco.Learner {
	return soco.Learner{
		Name:      "LCP",
		Lookahead: 1,
		Start: func(s soco.Setup) soco.Step {
			if err := needsLine(s); err != nil {
				s.Fail(err)
			}
			lo, hi := ends(s)
			work := newWorkFunction(lo, hi, s.Start[0], s.Movement.Weight())
			return onSight(func(x []float64, ahead []soco.Loss) {
				slope := slopeOf(s, ahead[0])
				lower, upper := work.advance(slope)
				// Every move is downhill in f_t, so one that is not comes from rounding in W.
				if to := min(max(x[0], lower), upper); slope(math.Nextafter(x[0], to))*math.Copysign(1, to-x[0]) < 0 {
					x[0] = to
				}
			})
		},
		Theorems: []soco.Theorem{{
			Name:      "lcp-ratio",
			Source:    "Lin, Wierman, Andrew and Thereska, 2011",
			Statement: lineGame + "LCP has cost ≤ 3·optimum.",
			Needs:     needsLineGame,
			Measured:  totalCost,
			Bound:     func(f soco.Facts) soco.Terms { return timesOptimum(3, f) },
		}},
	}
}
