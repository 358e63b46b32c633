package soco

import (
	"github.com/socolab/socolab/soco/internal/fail"
)

// Against returns the problem with the losses that an adversary chooses as it watches the learner.
// The adversary is called once for each round t, from 1 and in order. It is given a copy of the last point
// that the learner has committed to: x_t, or x_{t−w} for a lookahead of w, and x_0 before there is one.
//
// The result is an ordinary problem, on which [Run] replays the same game, and in which any other learner
// meets the same losses. A failure is in the result's Err.
func (p Problem) Against(l Learner, rounds int, adversary func(t int, x []float64) Loss) (result Problem) {
	result = p
	defer fail.Catch(&result.Err, "")
	fail.Check(p.Err)
	if rounds < 1 || adversary == nil {
		fail.Refuse("an adversary must not be nil, and needs at least one round, not %d", rounds)
	}
	s := p.asSetup().settled()
	checkFits(roundVectors*vectorBytes(rounds, len(s.Start)), "play it with a Player")
	s.T, p.Losses = rounds, make([]Loss, rounds)
	live, player := &game{Problem: p, dim: len(s.Start)}, newPlayer(l, s)

	chosen, window := 0, min(l.Lookahead, rounds)
	chooseUpTo := func(round int) {
		for ; chosen < min(round, rounds); chosen++ {
			choose := func() { p.Losses[chosen] = checkLoss(adversary(chosen+1, player.Action()), live.dim) }
			fail.Within(choose, "the adversary's choice for round %d", chosen+1)
		}
	}
	fail.Check(player.attempt(func() { chooseUpTo(window) }))
	var first, replayed [2]float64 // the hitting and movement costs
	live.play(player, func() {
		first[0], first[1] = first[0]+player.round.hit, first[1]+player.move
		chooseUpTo(player.round.index + 1 + window)
	})

	g := newGame(p)
	again := newPlayer(l, g.setup)
	g.play(again, func() { replayed[0], replayed[1] = replayed[0]+again.round.hit, replayed[1]+again.move })
	if replayed != first {
		fail.Refuse("learner %q plays differently when the game is replayed: "+
			"keep its state inside Start, and have the adversary return losses that never change", l.Name)
	}
	return p
}
