package soco

import (
	"github.com/socolab/socolab/soco/internal/fail"
	"github.com/socolab/socolab/soco/internal/shape"
	"github.com/socolab/socolab/soco/internal/vec"
)

// Problem is one instance of the game. Domain and Losses are required.
type Problem struct {
	Domain     Domain
	Losses     []Loss      // f_1…f_T
	Start      []float64   // x_0; by default the point of the domain nearest the origin
	Comparator [][]float64 // u_1…u_T, against which regret is measured; see [Problem.WithBestComparator]
	Movement   Movement    // by default L2(1)

	// G bounds the norm of every gradient, for a learner that needs it. Left at 0 it is unknown: to work
	// it out from the losses would tell the learner of rounds to come. R bounds the distance from Start
	// to any point of the domain. Left at 0, it comes from a domain that is [Bounded].
	G, R float64
	// DimErr is set if the dimension was worked out from the losses, and so tells of rounds to come.
	// A learner whose actions depend on the dimension fails with it.
	DimErr error

	// Forecast, if it is set, gives what [Round.Ahead] shows in place of f_t once the given number of
	// rounds have been played. Rounds count from 1. The learner still pays the true losses.
	// The same arguments must give the same loss, and parallel runs may call it at once.
	Forecast func(now, t int) Loss

	// Err is set by a function that failed to make the problem. Whatever is
	// given the problem then reports it.
	Err error
}

// game is a problem that passed its checks, with the defaults filled in and NaN for an unknown G or R.
type game struct {
	Problem       // where the domain is [Unbounded], with its enclosure
	setup   Setup // with the domain as it was given
	dim     int
}

func newGame(p Problem) *game {
	fail.Check(p.Err)
	switch {
	case p.Domain != nil && len(p.Losses) == 0:
		fail.Refuse("the problem has no losses")
	case len(p.Comparator) != 0 && len(p.Comparator) != len(p.Losses):
		fail.Refuse("the comparator has %d points for %d losses", len(p.Comparator), len(p.Losses))
	}
	p.Domain = shape.Unwatched(p.Domain)
	s := p.asSetup().settled()
	enclosed := s.enclosed()
	p.Domain, p.Start, p.G, p.R = enclosed.Domain, s.Start, s.G, enclosed.R
	g := &game{p, s, len(p.Start)}
	g.checkRounds()
	return g
}

func (p Problem) asSetup() Setup {
	return Setup{
		Domain: p.Domain, Start: p.Start, T: len(p.Losses), G: p.G, R: p.R, DimErr: p.DimErr, Movement: p.Movement,
	}
}

// checkRounds checks each loss and comparator point.
func (g *game) checkRounds() {
	var t int
	fence, scratch := shape.NewFence(g.setup.Domain, g.R), make([]float64, g.dim)
	err := fail.Attempt(func() {
		for t = range g.Losses {
			if l := asLinear(g.Losses[t]); l == nil || len(l.g) != g.dim {
				checkLoss(g.Losses[t], g.dim)
			}
			if len(g.Comparator) > 0 {
				fence.Admit("the comparator", g.Comparator[t], scratch)
			}
		}
	})
	if err != nil {
		fail.Refuse("round %d: %w", t+1, err)
	}
}

// checkLoss returns f, having checked what it says of itself.
func checkLoss(f Loss, dim int) Loss {
	switch f := f.(type) {
	case nil:
		fail.Refuse("the loss is nil")
	case invalid:
		fail.Check(f.err)
	case interface{ Dim() int }:
		if f.Dim() != dim {
			fail.Refuse("the loss has dimension %d, and the domain %d", f.Dim(), dim)
		}
	}
	if c, ok := f.(Curved); ok {
		if alpha, beta := c.Curvature(); !vec.NonNegative(alpha) || !(beta >= alpha) {
			fail.Refuse("the loss's curvature must have 0 ≤ α ≤ β, and has %g and %g", alpha, beta)
		}
	}
	return f
}

// play takes a new player through the game. It calls observe once x_1 is chosen, and after each round.
func (g *game) play(p *Player, observe func()) {
	fail.Check(p.attempt(func() {
		p.begin(g.ahead(p))
		observe()
		for range g.Losses {
			g.next(p)
			observe()
		}
	}))
}

// next plays the player's next round.
func (g *game) next(p *Player) {
	p.charge(g.Losses[p.round.index])
	if p.learner.Lookahead > 0 {
		p.round.ahead = g.ahead(p)
	}
	p.update()
}

// ahead returns what the player may see of the rounds to come.
func (g *game) ahead(p *Player) []Loss {
	now := p.round.index
	future := g.Losses[now:]
	future = future[:min(max(p.learner.Lookahead, 0), len(future))]
	if g.Forecast == nil {
		return future
	}
	forecasts := make([]Loss, len(future))
	for i := range forecasts {
		t := now + i + 1
		fail.Within(func() { forecasts[i] = checkLoss(g.Forecast(now, t), g.dim) }, "the forecast of round %d", t)
	}
	return forecasts
}
