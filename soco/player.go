package soco

import (
	"fmt"
	"math"
	"slices"

	"github.com/socolab/socolab/soco/internal/fail"
	"github.com/socolab/socolab/soco/internal/shape"
	"github.com/socolab/socolab/soco/internal/vec"
)

// Player is a learner in the middle of a run, which it plays a round at a time, in constant memory.
// It can stand in a simulation loop of your own, or inside another learner. It is not safe for concurrent use.
type Player struct {
	learner Learner
	setup   Setup
	fence   *shape.Fence
	subject string // what a message calls the action

	step      Step
	round     Round
	x         []float64 // the next point to be played
	before    []float64 // x_{t−1}
	scratch   []float64
	move      float64 // the movement cost of round t
	breakdown error   // the learner's own failure, which ends the run
}

// NewPlayer starts the learner. Start, R and Movement default as in [Problem]. A G or T of 0 is
// unknown. A learner that looks ahead is also given f_1, f_2, …, as many as its Lookahead.
func NewPlayer(l Learner, s Setup, ahead ...Loss) (_ *Player, err error) {
	defer fail.Catch(&err, prefix)
	if s.T < 0 {
		fail.Refuse("the horizon T must not be negative, and is %d", s.T)
	}
	for _, bound := range []*float64{&s.G, &s.R} {
		if math.IsNaN(*bound) { // as an outer learner was told it
			*bound = 0
		}
	}
	p := newPlayer(l, s.settled())
	fail.Check(p.attempt(func() { p.begin(p.checkAhead(ahead, 0)) }))
	return p, nil
}

// Action returns a copy of x_t, the point that the next loss will meet.
func (p *Player) Action() []float64 { return slices.Clone(p.x) }

// Tell ends round t with its loss. A learner that looks ahead is also given f_{t+1}, f_{t+2}, …, as
// many as its Lookahead or as remain, or forecasts of them.
//
// A bad loss is an error that leaves the round to be told again. A failure of the learner
// ends the run, and every later call returns it.
func (p *Player) Tell(f Loss, ahead ...Loss) (err error) {
	defer fail.Catch(&err, prefix)
	fail.Check(p.breakdown)
	t := p.round.index + 1
	unfit := fail.Attempt(func() {
		if t > p.setup.T && p.setup.T > 0 {
			fail.Refuse("the run has ended, as Setup.T is %d", p.setup.T)
		}
		checkLoss(f, len(p.x))
		ahead = p.checkAhead(ahead, t)
	})
	fail.Check(p.blame(t, unfit))
	round, before := p.round, p.before
	failure := p.attempt(func() {
		p.charge(f)
		if p.round.gradRound > 0 { // it will ask again, and a bad answer must come before it changes its state
			p.round.fetchGrad()
		}
		p.round.ahead = ahead
		p.update()
	})
	if p.round.inLoss {
		copy(p.x, p.round.played)
		p.round, p.before = round, before
		if t == 1 { // nothing was fetched early, so the learner starts afresh
			copy(p.x, p.setup.Start)
			p.breakdown = p.attempt(func() { p.begin(round.ahead) })
		}
	} else {
		p.breakdown = failure
	}
	fail.Check(failure)
	return nil
}

// checkAhead returns those of the losses that the learner may see after the given round.
func (p *Player) checkAhead(ahead []Loss, played int) []Loss {
	due := max(p.learner.Lookahead, 0)
	switch {
	case p.setup.T > 0:
		due = min(due, p.setup.T-played)
	case played > 0 || len(ahead) > 0: // with no horizon, a short list means that the end is near
		due = min(due, len(ahead))
	}
	if len(ahead) < due {
		fail.Refuse("it looks ahead, and needs the next %d losses where %d were given", due, len(ahead))
	}
	for i, f := range ahead[:due] {
		fail.Within(func() { value(checkLoss(f, len(p.x)), p.x) }, "ahead, in round %d", played+i+1)
	}
	return slices.Clone(ahead[:due])
}

// newPlayer returns a player that has yet to begin. Its setup is taken on trust.
func newPlayer(l Learner, s Setup) *Player {
	if s.ShowWeights == nil {
		s.ShowWeights = func([]float64) {}
	}
	s = s.toldTo(l)
	dim := len(s.Start)
	return &Player{
		learner: l, setup: s, fence: shape.NewFence(s.Domain, s.R), subject: "the next action",
		round: Round{played: slices.Clone(s.Start), grad: make([]float64, dim)},
		x:     slices.Clone(s.Start), before: make([]float64, dim), scratch: make([]float64, dim),
	}
}

// begin starts the learner, and gets x_1 from one that looks ahead.
func (p *Player) begin(ahead []Loss) {
	switch {
	case p.learner.Start == nil:
		fail.Refuse("its Start is nil")
	case p.learner.Lookahead < 0:
		fail.Refuse("its Lookahead is %d, and must not be negative", p.learner.Lookahead)
	}
	s := p.setup
	s.Start = slices.Clone(s.Start)
	p.step = p.learner.Start(s)
	if p.step == nil {
		fail.Refuse("its Start returned a nil Step")
	}
	if p.learner.Lookahead > 0 {
		p.round.ahead = ahead
		p.update()
	}
}

// charge is the first half of a round: x is played, and pays.
func (p *Player) charge(f Loss) {
	r := &p.round
	r.index, r.loss, r.hasGrad = r.index+1, f, false
	r.played, p.before = p.before, r.played
	l := asLinear(f)
	if l == nil || len(p.x) >= vec.Short || p.setup.Movement.kind > weightedL2 {
		copy(r.played, p.x)
		r.hit, p.move = r.value(r.played), p.setup.Movement.Cost(p.before, p.x)
		return
	}
	hit, squares := l.playShort(r.played, p.x, p.before)
	r.hit, p.move = hit, p.setup.Movement.Weight()*math.Sqrt(squares)
	if !vec.WellScaled(squares) {
		p.move = p.setup.Movement.Cost(p.before, p.x)
	}
}

// update is the second half: the learner chooses its next point.
func (p *Player) update() {
	p.step(p.x, &p.round)
	p.fence.Admit(p.subject, p.x, p.scratch)
}

// attempt calls drive, and names the learner and the round in its failure.
func (p *Player) attempt(drive func()) error {
	err := fail.Attempt(drive)
	return p.blame(p.round.index, err)
}

func (p *Player) blame(t int, err error) error {
	switch {
	case err == nil:
		return nil
	case t == 0:
		return fmt.Errorf("learner %q: %w", p.learner.Name, err)
	}
	return fmt.Errorf("learner %q, round %d: %w", p.learner.Name, t, err)
}
