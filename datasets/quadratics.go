package datasets

import (
	"cmp"
	"math"
	"math/rand/v2"

	"github.com/socolab/socolab/soco"
)

// Drift is how the center of [Quadratics] moves.
type Drift int

// The kinds of drift. All cover the distance Speed in a round, on average.
const (
	Steady     Drift = iota // along the first axis
	RandomWalk              // in a new random direction in each round
	Jumps                   // in a random direction once in 100 rounds
)

// Quadratics describes the losses ½((x₁ − c₁)² + κ(x₂ − c₂)²) on [−10, 10]², so
// α = 1 and β = κ. The center c starts at the origin, as the learner does. With a
// steady drift this is the counter-example to Zhao et al.'s Theorem 3 as printed.
type Quadratics struct {
	Kappa float64 // at least 1, and 1 by default
	Speed float64
	Drift Drift
	Seed  int
}

// Problem returns the given number of rounds, with the minimisers as the comparator.
func (q Quadratics) Problem(rounds int) soco.Problem {
	if _, err := countRounds("Quadratics", 20, 1, rounds); err != nil {
		return soco.Problem{Err: err}
	}
	kappa := cmp.Or(q.Kappa, 1)
	inRange := kappa >= 1 && q.Speed >= 0 && !math.IsInf(kappa+q.Speed, 0)
	if !inRange || q.Drift < Steady || q.Drift > Jumps {
		return failedf("datasets.Quadratics needs a finite Kappa ≥ 1 and Speed ≥ 0, and one of the three drifts, "+
			"and has %+v", q)
	}
	p := soco.Problem{Domain: soco.Box([]float64{-10, -10}, []float64{10, 10})}
	p.G = kappa * (10*math.Sqrt2 + q.Speed*float64(rounds)) // from a corner to the farthest that c could get
	random, center := rand.New(rand.NewPCG(uint64(q.Seed), 0)), make([]float64, 2)
	hop := func(length float64) {
		sin, cos := math.Sincos(2 * math.Pi * random.Float64())
		center[0], center[1] = center[0]+length*cos, center[1]+length*sin
	}
	for t := 1; t <= rounds; t++ {
		p.Losses = append(p.Losses, soco.Quadratic([]float64{1, kappa}, center))
		switch {
		case q.Drift == Steady:
			center[0] = q.Speed * float64(t)
		case q.Drift == RandomWalk:
			hop(q.Speed)
		case t%100 == 0:
			hop(100 * q.Speed)
		}
	}
	return p.WithMinimizers()
}
