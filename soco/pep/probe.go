package pep

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/socolab/socolab/soco"
	"github.com/socolab/socolab/soco/internal/climb"
	"github.com/socolab/socolab/soco/internal/fail"
)

const (
	randomProbes   = 300
	probeTolerance = 1e-10 // the rounding allowed in a learner's point, relative to the largest term so far
)

// probe plays the learner in many ordinary games, and refuses it unless it follows its trace in every one.
func (s subject) probe(trace []event) {
	random := rand.New(rand.NewPCG(0, 0))
	turns, turn := climb.Turns(s.setup.T, 2)
	for i := range randomProbes + turns {
		dim, g, r := []int{1, 2, 3, 7, 20}[i%5], s.slope, s.size
		if i < randomProbes && i%2 == 1 { // half are of the class's own size, and the rest cross any threshold
			decades := []float64{2, 10, 60}[i%3]
			g *= math.Pow(10, decades*(2*random.Float64()-1))
			r *= math.Pow(10, decades*(2*random.Float64()-1))
		}
		if i == randomProbes-1 {
			dim = 2 * mostQueries
		}
		gradient := randomGradients(random, dim, g)
		if i >= randomProbes {
			sequence := turn(i - randomProbes)
			dim, gradient = 2, func(t int) []float64 { return []float64{g * sequence[t-1][0], g * sequence[t-1][1]} }
		}
		if err := s.follows(trace, randomOracle(random, dim, g, r, gradient)); err != nil {
			fail.Refuse("%w, in dimension %d with gradients up to %.3g and a domain of radius %.3g",
				err, dim, g, r)
		}
	}
}

// randomGradients returns one of several kinds of sequence, of vectors no longer than g.
func randomGradients(random *rand.Rand, dim int, g float64) func(round int) []float64 {
	direction := func(length float64) []float64 {
		v := make([]float64, dim)
		for i := range v {
			v[i] = random.NormFloat64()
		}
		return floats.ScaleTo(v, length/floats.Norm(v, 2), v)
	}
	steady, stretch := direction(g), 1+random.IntN(20)
	along := func(factor float64) []float64 { return floats.ScaleTo(make([]float64, dim), factor, steady) }
	kinds := []func(round int) []float64{
		func(int) []float64 { return direction(g) },
		func(int) []float64 { return direction(g * random.Float64()) },
		func(int) []float64 { return direction(g * math.Pow(10, -12*random.Float64())) },
		func(int) []float64 { return along(float64(random.IntN(3) - 1)) },
		func(round int) []float64 { return along(float64(1 - round/stretch%2*2)) },
		func(round int) []float64 { return along(float64(1 - round%2*2)) },
	}
	return kinds[random.IntN(len(kinds))]
}

// randomOracle has a real domain of about the given radius. Its gradients serve as proximal points too.
func randomOracle(random *rand.Rand, dim int, g, radius float64, gradient func(round int) []float64) oracle {
	corner := slices.Repeat([]float64{radius / math.Sqrt(float64(dim))}, dim)
	domain := []soco.Domain{soco.Ball(dim, radius), soco.Box(make([]float64, dim), corner), space(dim)}[random.IntN(3)]
	answer := func(_ int, e event) []float64 {
		if e.kind != projects {
			return gradient(e.round)
		}
		projected := slices.Clone(e.at)
		domain.Project(projected)
		return projected
	}
	value, reach := g*radius*random.NormFloat64(), radius*random.Float64()
	return oracle{dim: dim, answer: answer, value: value, reach: reach, bare: random.IntN(4) == 0}
}

// follows returns an error unless each of the learner's points against the oracle is
// the combination of the oracle's answers that the trace says.
func (s subject) follows(trace []event, o oracle) error {
	events, err := s.play(o)
	if err != nil {
		return err
	}
	var answers [][]float64
	var sizes []float64
	var largest float64
	round := 1
	for i, e := range events {
		traced := trace[i] // both end with the play of x_{T+1}, so the lengths differ only if the kinds do
		miss := slices.Clone(e.at)
		for j, answer := range answers {
			if c := traced.at[j]; c != 0 {
				floats.AddScaled(miss, -c, answer)
				largest = max(largest, math.Abs(c)*sizes[j])
			}
		}
		sameQuery := e.kind == traced.kind && e.round == traced.round && e.weight == traced.weight
		if !sameQuery || !(floats.Norm(miss, 2) <= probeTolerance*largest) {
			return fmt.Errorf("learner %q is not linear: it may take a norm, clip, weigh experts by their losses, or "+
				"look at a coordinate, a sign, a value, the dimension or the domain's shape. In round %d it left "+
				"the fixed combination of gradients and projections that it had shown", s.learner.Name, round)
		}
		if e.kind == plays {
			round = e.round
		} else {
			answers, sizes = append(answers, e.answer), append(sizes, floats.Norm(e.answer, 2))
		}
	}
	return nil
}
