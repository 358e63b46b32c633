package soco

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/socolab/socolab/soco/internal/fail"
	"github.com/socolab/socolab/soco/internal/shape"
	"github.com/socolab/socolab/soco/internal/vec"
)

// Ensemble returns the learner that plays x_t = Σ wⁱxⁱ_t, a mixture of its
// experts' points (Zhang, Jiang, Lu and Yang, 2021). It asks for one gradient a
// round, shows each expert the linear loss ⟨g_t, ·⟩, and multiplies wⁱ by
//
//	exp(−b·(⟨g_t, xⁱ_t⟩ + m(xⁱ_t − xⁱ_{t−1}))).
//
// The prior holds a positive weight for each expert, at any scale, and nil means
// equal weights. No expert may look ahead. The ensemble claims ensemble-upper,
// which applies when every expert claims klazy-upper at a constant rate.
func Ensemble(experts []Learner, prior []float64, b float64) Learner {
	m := mixture{slices.Clone(experts), slices.Clone(prior), b}
	if len(prior) == 0 {
		m.prior = slices.Repeat([]float64{1}, len(experts))
	}
	return ensembleOf("ensemble", func(Setup) mixture { return m })
}

// SAder returns the [Ensemble] of OGD experts on a grid of step sizes that suits
// every path length. With λ the cost of moving a unit length, it has
//
//	N = ⌈½log₂(1 + 12T)⌉ + 1 experts,  1/ηᵢ = σᵢ = √((G² + 2λG)T)/(R·2ⁱ⁻¹),  wⁱ ∝ 1/(i(i+1)),
//
// and the b that is best for ensemble-upper. It needs T, G and R.
func SAder() Learner {
	return ensembleOf("SAder", func(s Setup) mixture { return defaultGrid(s, false) })
}

// SAderK returns [SAder] with k-lazy experts, where kᵢ = max(1, ⌊Rσᵢ/G⌋).
func SAderK() Learner {
	return ensembleOf("SAder-k", func(s Setup) mixture { return defaultGrid(s, true) })
}

type mixture struct {
	experts []Learner
	prior   []float64
	rate    float64
}

func ensembleOf(name string, choose func(Setup) mixture) Learner {
	return Learner{
		Name:     name,
		Start:    func(s Setup) Step { return choose(s).start(s) },
		Theorems: []Theorem{ensembleUpper(choose)},
	}
}

func defaultGrid(s Setup, lazy bool) mixture {
	switch {
	case s.T == 0:
		fail.Refuse("it needs the number of rounds: set Setup.T")
	case math.IsNaN(s.R):
		fail.Refuse("it needs the size of the domain: %s; for one of your own, set Problem.R or a player's Setup.R",
			boundTheDomain)
	case math.IsNaN(s.G):
		fail.Refuse("it needs a bound on the gradients: set Problem.G, or a player's Setup.G")
	case s.DimErr != nil && s.Movement.kind == weightedL1:
		fail.Refuse("under an L1 cost it needs the dimension: %w", s.DimErr)
	}
	g, r, rounds := cmp.Or(s.G, 1), cmp.Or(s.R, 1), float64(s.T)
	lambda := s.Movement.perUnit(s.Domain.Dim(), r)
	m := mixture{rate: 1 / math.Sqrt(hedgeConstant(g, r, lambda)*rounds)}
	sigma := SigmaStar(s.T, g, r, 0, lambda)
	for i := 1.0; i <= math.Ceil(math.Log2(1+12*rounds)/2)+1; i++ {
		k := 1
		if lazy {
			k = int(min(max(1, r*sigma/g*(1+rounding)), rounds)) // rounding must not cost a whole k
		}
		m.experts = append(m.experts, KLazyGD(k, Constant(1/sigma)))
		m.prior = append(m.prior, 1/(i*(i+1)))
		sigma /= 2
	}
	return m
}

// hedgeConstant is the C of ensemble-upper: what mixing costs a round, for each unit of rate.
func hedgeConstant(g, r, lambda float64) float64 {
	spread := 2 * r * (g + lambda)
	return spread*spread/8 + lambda*r*spread/2
}

func (m mixture) check() {
	switch {
	case len(m.experts) == 0:
		fail.Refuse("it has no experts")
	case len(m.prior) != len(m.experts):
		fail.Refuse("it has %d prior weights for %d experts", len(m.prior), len(m.experts))
	case !vec.Positive(m.rate):
		fail.Refuse("its learning rate b must be positive and finite, and is %g", m.rate)
	}
	for i, l := range m.experts {
		if !vec.Positive(m.prior[i]) {
			fail.Refuse("the prior weight of expert %d must be positive and finite, and is %g", i+1, m.prior[i])
		}
		if l.Lookahead > 0 {
			fail.Refuse("expert %d (%s) looks ahead, which an ensemble cannot allow", i+1, l.Name)
		}
	}
}

func (m mixture) start(s Setup) Step {
	m.check()
	checkPlayersFit(len(m.experts), len(s.Start))
	own := s
	own.Domain, own.ShowWeights, own.showUnprojected = shape.Unwatched(s.Domain), nil, nil
	experts := make([]*Player, len(m.experts))
	// Weights are kept as logarithms, so that one that has underflowed can come back.
	logWeights, weights := make([]float64, len(experts)), make([]float64, len(experts))
	for i, l := range m.experts {
		experts[i] = newPlayer(l, own)
		experts[i].subject = fmt.Sprintf("the action of expert %d (%s)", i+1, l.Name)
		fail.Within(func() { experts[i].begin(nil) }, "expert %d (%s)", i+1, l.Name)
		logWeights[i] = math.Log(m.prior[i])
	}
	vec.Softmax(weights, logWeights)
	if s.ShowWeights != nil { // a caller of Start may have made the setup by hand
		s.ShowWeights(weights)
	}
	tangent := &linear{}
	return func(x []float64, r *Round) {
		tangent.g = r.peek()
		for i, expert := range experts {
			expert.charge(tangent)
			expert.update()
			logWeights[i] -= m.rate * (expert.round.hit + expert.move)
		}
		vec.Softmax(weights, logWeights)
		clear(x)
		for i, w := range weights {
			vec.AddScaled(x, w, experts[i].x)
		}
	}
}
