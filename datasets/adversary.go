package datasets

import (
	"math"
	"math/rand/v2"

	"github.com/socolab/socolab/soco"
)

// LazyAdversary returns the sequence on [−r, r] that defeats k-lazyGD at every step
// size. In each of the first phases of k rounds, the gradient is +g for h = ⌊k/2⌋
// rounds and then −g for h. It is 0 in all other rounds. The comparator is −r while
// the gradient is +g and +r otherwise, so P = 2r(2·phases − 1). At a constant η = 1/σ,
//
//	regret = phases·g·(2hr + min(r, hg/σ)) ≥ hgP/2.
func LazyAdversary(k, phases, rounds int, r, g float64) soco.Problem {
	if k < 2 || phases < 1 || phases > rounds/k {
		return failedf("datasets.LazyAdversary needs k ≥ 2, phases ≥ 1 and phases·k ≤ rounds, "+
			"and has k = %d, %d phases and %d rounds", k, phases, rounds)
	}
	p, losses := onInterval("LazyAdversary", r, g, 1, rounds)
	for t := range p.Losses {
		sign, u := 0, r
		switch age := t % k; {
		case t >= phases*k:
		case age < k/2:
			sign, u = 1, -r
		case age < k/2*2:
			sign = -1
		}
		p.Losses[t], p.Comparator[t] = losses[sign+1], []float64{u}
	}
	return p
}

// RandomSigns returns blocks of the given length n on [−r, r], with each
// gradient drawn from ±g. The comparator is the best end point of each block, so
// P ≤ 2r(blocks − 1). A learner that cannot see ahead has the expected regret
//
//	blocks·r·g·E|sum of n signs| ≥ blocks·r·g·√(n/2).
func RandomSigns(blocks, length int, r, g float64, seed int) soco.Problem {
	p, losses := onInterval("RandomSigns", r, g, blocks, length)
	random := rand.New(rand.NewPCG(uint64(seed), 0))
	for first := 0; first < len(p.Losses); first += length {
		sum := 0
		for t := first; t < first+length; t++ {
			sign := 2*random.IntN(2) - 1
			p.Losses[t], sum = losses[sign+1], sum+sign
		}
		for t := first; t < first+length; t++ {
			p.Comparator[t] = []float64{-math.Copysign(r, float64(sum))}
		}
	}
	return p
}

// onInterval returns a problem with its rounds still to fill in, and the losses with the gradients −g, 0 and g.
func onInterval(name string, r, g float64, blocks, length int) (soco.Problem, []soco.Loss) {
	if !(r > 0 && g > 0) || math.IsInf(r+g, 0) {
		return failedf("datasets.%s needs r and g positive and finite, and has %g and %g", name, r, g), nil
	}
	rounds, err := countRounds(name, 1, blocks, length)
	p := soco.Problem{Domain: soco.Ball(1, r), G: g, Err: err}
	p.Losses, p.Comparator = make([]soco.Loss, rounds), make([][]float64, rounds)
	return p, []soco.Loss{soco.Linear([]float64{-g}), soco.Linear([]float64{0}), soco.Linear([]float64{g})}
}
