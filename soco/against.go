package soco

import (
	"fmt"

	"github.com/socolab/socolab/soco/internal/fail"
)

// Against returns the problem with the losses that an adversary chooses as it watches the learner.
// The adversary is called once for each round t, from 1 and in order. It is given a copy of the last point
// that the learner has committed to: x_t, or x_{t−w} for a lookahead of w, and x_0 before there is one.
//
// The result is an ordinary problem, on which [Run] replays the same game, and in which any other learner
// meets the same losses. A failure is in the result's Err.
func (p Problem) Against(l Learner, rounds int, adversary func(t int, x []float64) Loss) Problem {
	if p.Err == nil {
		p.Losses, p.Err = p.duel(l, rounds, adversary)
	}
	return p
}

func (p Problem) duel(l Learner, rounds int, adversary func(int, []float64) Loss) ([]Loss, error) {
	if rounds < 1 || adversary == nil {
		return nil, fmt.Errorf("an adversary must not be nil, and needs at least one round, not %d", rounds)
	}
	s, err := p.asSetup().settled()
	if err != nil {
		return nil, err
	}
	if err := checkFits(roundVectors*vectorBytes(rounds, len(s.Start)), "play it with a Player"); err != nil {
		return nil, err
	}
	s.T, p.Losses = rounds, make([]Loss, rounds)
	live, player := &game{Problem: p, dim: len(s.Start)}, newPlayer(l, s)
	chosen, window := 0, min(l.Lookahead, rounds)
	chooseUpTo := func(round int) {
		for ; chosen < min(round, rounds); chosen++ {
			err := fail.Attempt(func() { p.Losses[chosen] = checkLoss(adversary(chosen+1, player.Action()), live.dim) })
			if err != nil {
				fail.Refuse("the adversary's choice for round %d: %w", chosen+1, err)
			}
		}
	}
	if err := player.attempt(func() { chooseUpTo(window) }); err != nil {
		return nil, err
	}
	var first, replayed [2]float64 // the hitting and movement costs
	err = live.play(player, func() {
		first[0], first[1] = first[0]+player.round.hit, first[1]+player.move
		chooseUpTo(player.round.index + 1 + window)
	})
	if err != nil {
		return nil, err
	}

	g, err := newGame(p)
	if err != nil {
		return nil, err
	}
	again := newPlayer(l, g.setup)
	err = g.play(again, func() { replayed[0], replayed[1] = replayed[0]+again.round.hit, replayed[1]+again.move })
	if err == nil && replayed != first {
		err = fmt.Errorf("learner %q plays differently when the game is replayed: "+
			"keep its state inside Start, and have the adversary return losses that never change", l.Name)
	}
	return p.Losses, err
}
