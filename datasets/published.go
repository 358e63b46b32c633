package datasets

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mathext/prng"

	"github.com/socolab/socolab/soco"
)

// The sequences of Mhaisen and Iosifidis, arXiv:2601.15984. Their losses are linear.

const (
	phasedDim = 5
	maxRounds = 100_000_000 // beyond which the losses alone outgrow a workstation's memory
)

// checkSize refuses a length, the product of the sizes, that is not positive or cannot be held.
func checkSize(name string, sizes ...int) (failure soco.Problem, bad bool) {
	rounds := 1.0
	for _, size := range sizes {
		rounds *= float64(max(size, 0))
	}
	if rounds < 1 || rounds > maxRounds {
		return failedf("datasets.%s needs positive sizes whose product is at most %d, and has %v", name, maxRounds, sizes), true
	}
	return soco.Problem{}, false
}

// Cycling returns the paper's example (i), on the unit ℓ1 ball: 12 gradients
// (−1, 0), then the cycle (1, 0), (0, 1), (−1, 0), (0, −1). It has no comparator.
// The paper plays 101 rounds at the rate InvSqrt(1).
func Cycling(rounds int) soco.Problem {
	return planar("Cycling", soco.L1Ball(2, 1), rounds, func(t int) []float64 {
		if t <= 12 {
			return []float64{-1, 0}
		}
		return [][]float64{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}[(t-13)%4]
	})
}

// Zigzag returns the paper's example (ii), on the unit ball: 11 gradients (−1, 0),
// then (−1, (−1)^t). It has no comparator. The paper plays 101 rounds at the rate InvSqrt(1).
func Zigzag(rounds int) soco.Problem {
	return planar("Zigzag", soco.Ball(2, 1), rounds, func(t int) []float64 {
		if t <= 11 {
			return []float64{-1, 0}
		}
		return []float64{-1, alternate(t)}
	})
}

func planar(name string, d soco.Domain, rounds int, gradient func(t int) []float64) soco.Problem {
	if failure, bad := checkSize(name, rounds); bad {
		return failure
	}
	p := soco.Problem{Domain: d}
	for t := 1; t <= rounds; t++ {
		p.Losses = append(p.Losses, soco.Linear(gradient(t)))
	}
	return p
}

// Stochastic returns phases of the given length on the unit ball of
// dimension 5. The gradient is ±𝟙 + √10·N(0, I) scaled to norm 1, with a sign that
// flips in each phase, and the comparator is ∓𝟙/√5. The seed, from 0 to 2³² − 1,
// selects the draws of NumPy's RandomState. The paper plays Stochastic(15, 4000, 42)
// at the rate InvSqrt(√60).
func Stochastic(phases, length, seed int) soco.Problem {
	if int64(seed) != int64(uint32(seed)) {
		return failedf("datasets.Stochastic needs a seed from 0 to 2³² − 1, and has %d", seed)
	}
	normal := numpyNormal(seed)
	return phased("Stochastic", soco.Ball(phasedDim, 1), phases, length, 1/math.Sqrt(phasedDim), func(g []float64, sign float64, _ int) {
		for i := range g {
			g[i] = sign + math.Sqrt(10)*normal()
		}
		floats.Scale(1/floats.Norm(g, 2), g)
	})
}

// Corrupted returns phases as in [Alternating], where within each phase every 100
// rounds are followed by 10 of the opposite gradient. The paper plays
// Corrupted(10, 2000) at the rate InvSqrt(4).
func Corrupted(phases, length int) soco.Problem {
	return phased("Corrupted", soco.L1Ball(phasedDim, 1), phases, length, 1.0/phasedDim, func(g []float64, sign float64, age int) {
		if age%110 >= 100 {
			sign = -sign
		}
		setAll(g, sign/math.Sqrt(phasedDim))
	})
}

// Alternating returns the paper's worst case: phases of the given length
// on the unit ℓ1 ball of dimension 5, with the gradient ±𝟙/√5 and the comparator
// ∓𝟙/5. The paper plays Alternating(5, 600) at the rate InvSqrt(√10).
func Alternating(phases, length int) soco.Problem {
	return phased("Alternating", soco.L1Ball(phasedDim, 1), phases, length, 1.0/phasedDim, func(g []float64, sign float64, _ int) {
		setAll(g, sign/math.Sqrt(phasedDim))
	})
}

func phased(name string, d soco.Domain, phases, length int, level float64, gradient func(g []float64, sign float64, age int)) soco.Problem {
	if failure, bad := checkSize(name, phases, length); bad {
		return failure
	}
	p := soco.Problem{Domain: d, Losses: make([]soco.Loss, 0, phases*length), Comparator: make([][]float64, 0, phases*length)}
	g := make([]float64, phasedDim)
	for phase := range phases {
		sign := alternate(phase)
		points := slices.Repeat([]float64{-sign * level}, length*phasedDim)
		p.Comparator = slices.AppendSeq(p.Comparator, slices.Chunk(points, phasedDim))
		for age := range length {
			gradient(g, sign, age)
			p.Losses = append(p.Losses, soco.Linear(g))
		}
	}
	return p
}

// alternate is (−1)ⁿ.
func alternate(n int) float64 { return float64(1 - 2*(n%2)) }

func setAll(x []float64, v float64) {
	for i := range x {
		x[i] = v
	}
}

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
		if hasSpare = !hasSpare; !hasSpare {
			return spare
		}
		for {
			a, b := uniform(), uniform()
			if r := a*a + b*b; r > 0 && r < 1 {
				scale := math.Sqrt(-2 * math.Log(r) / r)
				spare = scale * a
				return scale * b
			}
		}
	}
}
