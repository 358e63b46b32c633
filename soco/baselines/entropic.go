package baselines

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/socolab/socolab/soco"
)

// KLazyEntropic returns k-lazy mirror descent with the shifted entropy ψ(x) = Σ (xᵢ + δ) ln(xᵢ + δ),
// on soco.Simplex or on a cache, soco.CappedSimplex. With s the first round of t's phase,
//
//	x_{t+1,i} = clip((x_{s,i} + δ)·exp(−η_t(g_s + … + g_t)ᵢ − τ) − δ, 0, 1),
//
// where τ makes the sum 1 on the simplex, and on a cache is the least number ≥ 0 that meets the capacity C.
// k = 1 is mirror descent, and k ≥ T is follow the regularised leader. On the simplex δ = 0 is exponential
// weights, which cannot track a comparator that moves, and δ = 1/d is the usual choice for one that does.
//
// At a constant rate it claims entropic-upper, in which P is measured in the ℓ1 norm and G in the ℓ∞ norm:
//
//	smoothed regret ≤ B/η + (ln(1 + 1/δ)/η + ⌊k/2⌋G)P + η(C + dδ)T(G²/2 + λG).
//
// B is the largest Bregman divergence of the comparator from the start, and C is 1 on the simplex.
func KLazyEntropic(k int, rate soco.Rate, delta float64) soco.Learner {
	return soco.Learner{
		Name: fmt.Sprintf("k-lazy entropic(k=%d)", k),
		Start: func(s soco.Setup) soco.Step {
			checkRounds(s, "k", k)
			// The state is kept as logarithms, so that a share too small for a float64 can come back.
			e, anchor := newEntropy(s, delta)
			sum, logs := make([]float64, len(anchor)), make([]float64, len(anchor))
			return func(x []float64, r *soco.Round) {
				floats.Add(sum, r.Grad())
				floats.AddScaledTo(logs, anchor, -rate.At(r.Index()), sum)
				e.project(x, logs)
				if r.Index()%k == 0 {
					copy(anchor, logs)
					clear(sum)
				}
			}
		},
		Theorems: []soco.Theorem{entropicUpper(k, rate, delta)},
	}
}

// entropy is the geometry of ψ on one domain. A share x has the log ln((x + δ)/(1 + δ)),
// which is ψ's derivative less a constant, and runs from floor at x = 0 to 0 at x = 1.
type entropy struct {
	delta, floor float64
	size         float64 // C
	full         bool    // the shares must add up to size, as on the simplex
}

// newEntropy also returns the logs of the start.
func newEntropy(s soco.Setup, delta float64) (entropy, []float64) {
	if !(delta >= 0) || math.IsInf(delta, 1) {
		s.Fail(fmt.Errorf("δ must be finite and not negative, and is %g", delta))
	}
	e := entropy{delta: delta, size: capacity(s.Domain), full: isSimplex(s.Domain)}
	if !e.full && !isCache(s.Domain) {
		s.Fail(errors.New("needs soco.Simplex or a cache, soco.CappedSimplex, as its domain"))
	}
	e.floor = e.log(0)
	logs := make([]float64, len(s.Start))
	for i, x := range s.Start {
		if logs[i] = e.log(max(x, 0)); math.IsInf(logs[i], -1) {
			s.Fail(fmt.Errorf("at δ = %g a share that starts at 0, as that of item %d does, can never grow: "+
				"raise δ, or start with a little of every item", delta, i+1))
		}
	}
	return e, logs
}

func (e entropy) log(x float64) float64 { return -math.Log1p((1 - x) / (x + e.delta)) }

// share undoes log, and clips the result to [0, 1].
func (e entropy) share(log float64) float64 {
	switch {
	case log <= e.floor:
		return 0
	case log >= 0:
		return 1
	case e.delta > 1: // subtracting a large δ would lose the digits
		return max(0, 1+(1+e.delta)*math.Expm1(log))
	}
	return min(max((1+e.delta)*math.Exp(log)-e.delta, 0), 1)
}

// project is the Bregman projection: it lowers the logs by τ and clips them, and sets x to their shares.
func (e entropy) project(x, logs []float64) {
	if excess, _ := e.fill(x, logs, 0); e.full || excess > 0 {
		// τ is measured from the log of the last item to fit, so that huge logs keep their digits.
		copy(x, logs)
		slices.Sort(x)
		floats.AddConst(-x[len(x)-int(math.Ceil(e.size))], logs)
		floats.AddConst(-e.threshold(x, logs), logs)
	}
	for i, log := range logs {
		logs[i] = min(max(log, e.floor), 0)
	}
}

// threshold returns the τ at which the shares, which it leaves in x, add up to the size. The ⌈size⌉-th largest log
// must be 0. While the same shares are clipped the sum is a·exp(−τ) + b, so a step solves that exactly.
// One that leaves the bracket gives way to bisection.
func (e entropy) threshold(x, logs []float64) float64 {
	const tolerance = 1e-13 // of the sum, relative: well within what the domain admits
	// At hi the items that fit for certain have at most 1, and the others share no more than the room left.
	lo, hi := 0.0, -e.log((e.size+1-math.Ceil(e.size))/float64(len(x)+1))
	for tau := lo; ; {
		excess, mass := e.fill(x, logs, tau)
		if excess > 0 {
			lo = tau
		} else {
			hi = tau
		}
		middle := (lo + hi) / 2
		if math.Abs(excess) <= tolerance*e.size || !(lo < middle && middle < hi) {
			return tau
		}
		if tau -= math.Log1p(-excess / mass); !(lo < tau && tau < hi) {
			tau = middle
		}
	}
}

// fill sets x to the shares at τ. It returns their sum less the size, and Σ(xᵢ + δ) over those that fall as τ rises.
func (e entropy) fill(x, logs []float64, tau float64) (excess, mass float64) {
	for i, log := range logs {
		if x[i] = e.share(log - tau); x[i] > 0 && log <= tau {
			mass += x[i] + e.delta
		}
	}
	return floats.SumCompensated(x) - e.size, mass
}

func entropicUpper(k int, rate soco.Rate, delta float64) soco.Theorem {
	lazy := soco.KLazySharp(k, rate) // has the same measure, and its steps are rounded alike
	return soco.Theorem{
		Name: "entropic-upper", Source: "derived in socolab, after a remark of Mhaisen and Iosifidis",
		Statement: "On a cache of size C, or the simplex with C = 1, in dimension d, take convex losses with " +
			"‖gₜ‖∞ ≤ G, a constant step size η, phases of k ≤ T rounds and a movement cost of at most λ‖·‖₁. " +
			"Against every comparator of ℓ1 path length P and Bregman divergence at most B from the start, " +
			"k-lazy mirror descent with the entropy shifted by δ has " +
			"smoothed regret ≤ B/η + (ln(1 + 1/δ)/η + ⌊k/2⌋G)P + η(C + dδ)T(G²/2 + λG). At δ = 0 it needs P = 0.",
		Needs: func(f soco.Facts) error {
			if delta == 0 && f.P > 0 {
				return errors.New("needs δ > 0 against a comparator that moves")
			}
			return lazy.Needs(f)
		},
		Measured: lazy.Measured, Rounding: lazy.Rounding,
		Bound: func(f soco.Facts) soco.Terms {
			var g, path, farthest, tracking float64
			for t, u := range f.Comparator {
				g = max(g, floats.Norm(f.Grads[t], math.Inf(1)))
				path += floats.Distance(u, f.Comparator[max(t-1, 0)], 1)
				farthest = max(farthest, divergence(u, f.Start, delta))
			}
			if path > 0 {
				tracking = math.Log1p(1/delta) * path
			}
			eta := rate.At(1)
			step := eta * (capacity(f.Domain) + float64(len(f.Start))*delta) * g // no move is longer, in ℓ1
			return soco.Terms{
				"start":     farthest / eta,
				"stability": float64(f.T) * step * g / 2,
				"movement":  float64(f.T) * step * f.Movement.Weight(),
				"path":      tracking / eta,
				"laziness":  float64(min(k, f.T)/2) * g * path,
			}
		},
	}
}

// divergence is the Bregman divergence B(u, x) of the shifted entropy.
func divergence(u, x []float64, delta float64) float64 {
	var sum float64
	for i := range u {
		sum += x[i] - u[i]
		if change := (u[i] - x[i]) / (x[i] + delta); change > -1 { // 0·ln 0 is 0
			sum += (u[i] + delta) * math.Log1p(change)
		}
	}
	return sum
}
