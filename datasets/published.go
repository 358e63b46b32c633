package datasets

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mathext/prng"

	"github.com/socolab/socolab/soco"
)

// The sequences of Mhaisen and Iosifidis, arXiv:2601.15984. Their losses are linear.

const stretchDim = 5

// countRounds returns stretches·length, or 0 and an error if either is not positive or the rounds would not fit in
// memory. A round keeps about the given number of floats, besides the fixed cost of a loss and a comparator point.
func countRounds(name string, floatsPerRound, stretches, length int) (int, error) {
	if size := min(stretches, length); size < 1 {
		return 0, fmt.Errorf("datasets.%s needs a positive count of rounds or stretches, and was given %d", name, size)
	}
	rounds := float64(stretches) * float64(length)
	if err := soco.CheckMemory(rounds * (48 + 8*float64(floatsPerRound))); err != nil {
		return 0, fmt.Errorf("datasets.%s cannot hold %.3g rounds, as %w: ask for fewer", name, rounds, err)
	}
	return stretches * length, nil
}

// Cycling returns the paper's example (i), on the unit ℓ1 ball: 12 gradients
// (−1, 0), then the cycle (1, 0), (0, 1), (−1, 0), (0, −1). It has no comparator.
// The paper plays 101 rounds at the rate InvSqrt(1).
func Cycling(rounds int) soco.Problem {
	return planar("Cycling", soco.L1Ball(2, 1), 1, rounds, func(t int) []float64 {
		if t <= 12 {
			return []float64{-1, 0}
		}
		return [][]float64{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}[(t-13)%4]
	})
}

// Zigzag returns the paper's example (ii), on the unit ball: 11 gradients (−1, 0),
// then (−1, (−1)^t). It has no comparator. The paper plays 101 rounds at the rate InvSqrt(1).
func Zigzag(rounds int) soco.Problem {
	return planar("Zigzag", soco.Ball(2, 1), math.Sqrt2, rounds, func(t int) []float64 {
		if t <= 11 {
			return []float64{-1, 0}
		}
		return []float64{-1, alternate(t)}
	})
}

func planar(name string, d soco.Domain, g float64, rounds int, gradient func(t int) []float64) soco.Problem {
	rounds, err := countRounds(name, 12, 1, rounds)
	p := soco.Problem{Domain: d, G: g, Err: err}
	for t := 1; t <= rounds; t++ {
		p.Losses = append(p.Losses, soco.Linear(gradient(t)))
	}
	return p
}

// Stochastic returns stretches of the given length on the unit ball of dimension 5. (The paper calls
// them phases, as it does a learner's.) The gradient is ±𝟙 + √10·N(0, I) scaled to norm 1, with a sign
// that flips in each stretch, and the comparator is ∓𝟙/√5. The seed, from 0 to 2³² − 1, selects the
// draws of NumPy's RandomState. The paper plays Stochastic(15, 4000, 42) at the rate InvSqrt(√60).
func Stochastic(stretches, length, seed int) soco.Problem {
	return schedule{name: "Stochastic", stretches: stretches, length: length, seed: seed}.noisy()
}

// Irregular is [Stochastic] with the length of each stretch drawn uniformly from length/2 to 3·length/2.
// Tune on it rather than on Stochastic, where a k that divides the length forgets just in time for each flip.
func Irregular(stretches, length, seed int) soco.Problem {
	return schedule{name: "Irregular", stretches: stretches, length: length, spread: length / 2, seed: seed}.noisy()
}

func (s schedule) noisy() soco.Problem {
	if int64(s.seed) != int64(uint32(s.seed)) {
		return failedf("datasets.%s needs a seed from 0 to 2³² − 1, and has %d", s.name, s.seed)
	}
	normal := numpyNormal(s.seed)
	return s.problem(soco.Ball(stretchDim, 1), 1/math.Sqrt(stretchDim), func(g []float64, sign float64, _ int) {
		for i := range g {
			g[i] = sign + math.Sqrt(10)*normal()
		}
		floats.Scale(1/floats.Norm(g, 2), g)
	})
}

// Corrupted returns stretches as in [Alternating], where within each stretch every 100
// rounds are followed by 10 of the opposite gradient. The paper plays
// Corrupted(10, 2000) at the rate InvSqrt(4).
func Corrupted(stretches, length int) soco.Problem {
	return schedule{name: "Corrupted", stretches: stretches, length: length}.withBursts(10)
}

// Alternating returns the paper's worst case: stretches of the given length
// on the unit ℓ1 ball of dimension 5, with the gradient ±𝟙/√5 and the comparator
// ∓𝟙/5. The paper plays Alternating(5, 600) at the rate InvSqrt(√10).
func Alternating(stretches, length int) soco.Problem {
	return schedule{name: "Alternating", stretches: stretches, length: length}.withBursts(0)
}

// withBursts reverses the gradient for so many rounds after every 100 of a stretch.
func (s schedule) withBursts(burst int) soco.Problem {
	return s.problem(soco.L1Ball(stretchDim, 1), 1.0/stretchDim, func(g []float64, sign float64, age int) {
		if age%(100+burst) >= 100 {
			sign = -sign
		}
		for i := range g {
			g[i] = sign / math.Sqrt(stretchDim)
		}
	})
}

// schedule says when the sign of a sequence flips: after each stretch, whose length is drawn from length ± spread.
type schedule struct {
	name                            string
	stretches, length, spread, seed int
}

// problem returns stretches of alternating sign, with the comparator −sign·level·𝟙. The function sets g
// to the gradient of a round, of norm 1, from the sign of its stretch and its age in it.
func (s schedule) problem(d soco.Domain, level float64, set func(g []float64, sign float64, age int)) soco.Problem {
	rounds, err := countRounds(s.name, 3*stretchDim, s.stretches, s.length)
	if err != nil {
		return soco.Problem{Err: err}
	}
	p := soco.Problem{Domain: d, G: 1, Losses: make([]soco.Loss, 0, rounds), Comparator: make([][]float64, 0, rounds)}
	random := rand.New(rand.NewPCG(uint64(s.seed), 0))
	g := make([]float64, stretchDim)
	for stretch := range s.stretches {
		sign, length := alternate(stretch), s.length-s.spread+random.IntN(2*s.spread+1)
		points := slices.Repeat([]float64{-sign * level}, length*stretchDim)
		p.Comparator = slices.AppendSeq(p.Comparator, slices.Chunk(points, stretchDim))
		for age := range length {
			set(g, sign, age)
			p.Losses = append(p.Losses, soco.Linear(g))
		}
	}
	return p
}

// alternate is (−1)ⁿ.
func alternate(n int) float64 { return float64(1 - 2*(n%2)) }

// numpyNormal returns NumPy's legacy stream of normal draws: Marsaglia's polar method on MT19937.
func numpyNormal(seed int) func() float64 {
	source := prng.NewMT19937()
	source.Seed(uint64(seed))
	uniform := func() float64 { // on (−1, 1)
		high, low := source.Uint32()>>5, source.Uint32()>>6
		return (float64(high)*(1<<26)+float64(low))/(1<<52) - 1
	}
	var spare float64
	var hasSpare bool
	return func() float64 {
		if hasSpare {
			hasSpare = false
			return spare
		}
		for {
			a, b := uniform(), uniform()
			if r := a*a + b*b; r > 0 && r < 1 {
				scale := math.Sqrt(-2 * math.Log(r) / r)
				spare, hasSpare = scale*a, true
				return scale * b
			}
		}
	}
}
