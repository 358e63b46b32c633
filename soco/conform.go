package soco

import (
	"math/rand/v2"
	"slices"

	"github.com/socolab/socolab/soco/internal/fail"
)

// Conform tests that a learner keeps the rules: it stays in the domain, repeats itself exactly, shares no
// state between runs, and moves at least once if it asks about the losses. It returns the first breach.
// With no problems it uses small ones on several built-in domains.
func Conform(l Learner, problems ...Problem) (err error) {
	defer fail.Catch(&err, prefix)
	if len(problems) == 0 {
		problems = conformanceProblems()
	}
	for i, p := range problems {
		fail.Within(func() { conformOn(p, l) }, "conformance problem %d", i+1)
	}
	if !slices.ContainsFunc(problems, func(p Problem) bool { return !asksAndStandsStill(p, l) }) {
		fail.Refuse("learner %q asks about the losses and never moves. A step must change x in place, "+
			"as floats.AddScaled(x, -eta, g) or copy(x, y) does: x = … only gives the name to another slice", l.Name)
	}
	return nil
}

// asksAndStandsStill goes round the problem's losses for longer than a learner with phases would wait.
func asksAndStandsStill(p Problem, l Learner) bool {
	const patience = 20_000 // rounds
	p.Losses, p.Comparator, p.Forecast = slices.Repeat(p.Losses, 1+patience/len(p.Losses)), nil, nil
	g := newGame(p)
	player := newPlayer(l, g.setup)
	err := fail.Attempt(func() {
		g.play(player, func() {
			if !slices.Equal(player.x, g.Start) {
				fail.Refuse("it moved")
			}
		})
	})
	return err == nil && (player.round.queries > 0 || l.Lookahead > 0)
}

// conformOn plays the learner again, in step with a third run that meets the losses in reverse.
func conformOn(p Problem, l Learner) {
	first := traceOne(p, l)
	g, reversed := first.game, *first.game
	reversed.Losses = slices.Clone(g.Losses)
	slices.Reverse(reversed.Losses)
	player, other := newPlayer(l, g.setup), newPlayer(l, g.setup)
	g.play(player, func() {
		switch t := player.round.index; {
		case !slices.Equal(player.x, first.actions[t]):
			fail.Refuse("a second run differs from the first: keep all state, and any random source, inside Start")
		case t == 0:
			other.begin(reversed.ahead(other))
		default:
			reversed.next(other)
		}
	})
}

// conformanceProblems pull steadily towards a point far outside the domain, so
// that a missing projection shows. The noise before that keeps them inside, where state shows.
func conformanceProblems() []Problem {
	const rounds, g = 40, 30 // no gradient below is longer than g
	random := rand.New(rand.NewPCG(1, 1))
	box := Box([]float64{1, -2}, []float64{1.5, 3})
	var problems []Problem
	for _, d := range []Domain{Ball(3, 1), L1Ball(2, 0.5), box, Simplex(4), Ball(1, 1e-3)} {
		lines, bowls := Problem{Domain: d, G: g}, Problem{Domain: d, G: g, Movement: SquaredL2(1)}
		for t := range rounds {
			pull := float64(t / (rounds / 2) * 5)
			v, h := make([]float64, d.Dim()), make([]float64, d.Dim())
			for i := range v {
				v[i], h[i] = random.NormFloat64()+pull, 1+random.Float64()
			}
			lines.Losses = append(lines.Losses, Linear(v))
			bowls.Losses = append(bowls.Losses, Quadratic(h, v))
		}
		problems = append(problems, lines, bowls)
	}
	return problems
}
