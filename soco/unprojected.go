package soco

import (
	"math"
	"slices"

	"github.com/socolab/socolab/soco/internal/shape"
)

// watch has the setup report its projections, for [Settings].Unprojected. Call source after every
// update, for the point from which the player's next action was projected.
//
// A wrapper around the domain sees every projection, and cannot be noticed around a
// built-in one. It would hide the type of a user's own, which is left as it is.
func watch(s *Setup, g *game) (source func(p *Player) []float64) {
	last, projected := make([]float64, g.dim), false
	see := func(y []float64) {
		copy(last, y)
		projected = true
	}
	seesAll := shape.AsBuiltin(g.Domain) != nil
	if seesAll {
		s.Domain = shape.Watch(s.Domain, see)
	} else {
		s.showUnprojected = see
	}
	return func(p *Player) []float64 {
		switch {
		case projected:
			projected = false
			return last
		case seesAll || p.round.index == 0 && p.learner.Lookahead == 0:
			return p.x
		}
		return slices.Repeat([]float64{math.NaN()}, g.dim)
	}
}

// project is how this package's learners project, so that they show the point on any domain.
func (s *Setup) project(y []float64) {
	if s.showUnprojected != nil {
		s.showUnprojected(y)
	}
	s.Domain.Project(y)
}
