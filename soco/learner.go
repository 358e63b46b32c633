package soco

import (
	"cmp"
	"math"
	"slices"

	"github.com/socolab/socolab/soco/internal/fail"
	"github.com/socolab/socolab/soco/internal/frame"
	"github.com/socolab/socolab/soco/internal/shape"
	"github.com/socolab/socolab/soco/internal/vec"
)

// Learner is a recipe for playing the game. It holds no state, so one value
// serves any number of runs at once. [Conform] tests that.
type Learner struct {
	Name string
	// Start begins a run. The run's state lives in the closure that it returns.
	Start func(s Setup) Step
	// Lookahead is how many future losses [Round.Ahead] shows. When it is positive
	// the Step is also called before round 1, to choose x_1, and that move is charged.
	Lookahead int
	// Theorems are the guarantees that the learner claims, for [Check] to test.
	Theorems []Theorem
}

// Named returns the learner under another name.
func (l Learner) Named(name string) Learner {
	l.Name = name
	return l
}

// Claiming returns the learner with the given theorems in place of its own.
func (l Learner) Claiming(theorems ...Theorem) Learner {
	l.Theorems = slices.Clone(theorems)
	return l
}

// Step turns x_t into x_{t+1}, in place, after round t. The result must lie in
// the domain: the runner refuses any other point, and never projects it.
type Step func(x []float64, r *Round)

// Setup is what a learner knows before the first round.
type Setup struct {
	Domain   Domain
	Start    []float64 // x_0
	T        int       // the number of rounds, or 0 where a [Player] was not told it
	G, R     float64   // as in [Problem], or NaN where unknown
	DimErr   error     // as in [Problem]
	Movement Movement

	// ShowWeights lets a mixture of experts fill the columns of [Settings].Weights. Call it in Start
	// with the slice of weights, and then update that slice in place. A learner is never given nil here.
	ShowWeights func(weights []float64)

	showUnprojected func(y []float64) // nil unless [Settings].Unprojected is set
}

// Fail ends the run with an error, to which the runner adds the learner and the
// round. Call it from Start or from the Step. It does not return.
func (Setup) Fail(err error) { fail.Refuse("%w", err) }

// settled checks the setup and fills in the defaults of Start, G and R.
func (s Setup) settled() Setup {
	switch {
	case s.Domain == nil:
		fail.Refuse("the Domain is nil")
	case !vec.NonNegative(s.Movement.Weight()):
		fail.Refuse("the weight of the movement cost %v must be finite and not negative", s.Movement)
	case !vec.NonNegative(s.G) || !vec.NonNegative(s.R):
		fail.Refuse("the bounds G and R must be finite and not negative, and are %g and %g", s.G, s.R)
	}
	if _, unbounded := s.Domain.(Unbounded); unbounded && s.R != 0 {
		fail.Refuse("the domain has no bound, so R cannot be %g: %s", s.R, boundTheDomain)
	}
	s.G = cmp.Or(s.G, math.NaN())
	domain := shape.Unwatched(s.Domain)
	dim := checkDomain(domain)
	s.Start = slices.Clone(s.Start)
	if len(s.Start) == 0 {
		s.Start = make([]float64, dim)
		domain.Project(s.Start)
	}
	if len(s.Start) != dim {
		fail.Refuse("the start has dimension %d, and the domain %d", len(s.Start), dim)
	}
	reach := math.NaN()
	if b, ok := domain.(Bounded); ok {
		reach = b.Farthest(s.Start)
	}
	s.R = cmp.Or(s.R, reach)
	shape.NewFence(domain, s.R).Admit("the start", s.Start, make([]float64, dim))
	if s.R < reach*(1-rounding) {
		fail.Refuse("R is %g, but the domain reaches %g from the start: raise R, or leave it at 0", s.R, reach)
	}
	return s
}

// distinctNames returns the learners' names, numbering any that repeat.
func distinctNames(learners []Learner) []string {
	if len(learners) == 0 {
		fail.Refuse("no learner was given")
	}
	names := make([]string, len(learners))
	for i, l := range learners {
		names[i] = l.Name
	}
	return frame.Distinct(names)
}
