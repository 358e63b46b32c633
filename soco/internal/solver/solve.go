package solver

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/socolab/socolab/soco/internal/fail"
	"github.com/socolab/socolab/soco/internal/memory"
	"github.com/socolab/socolab/soco/internal/shape"
	"github.com/socolab/socolab/soco/internal/vec"
)

const (
	defaultGap, defaultIterations = 1e-4, 20_000
	// Above admmDim, ADMM with closed forms often ends within admmTrial·d steps, the time that Newton's method takes.
	admmDim, admmTrial = 16, 8
	// How many vectors the certificate and ADMM keep for each round, and how many the search for a point keeps.
	pathVectors, pointVectors = 15, 40
)

// Limits says when to stop. A Gap or Iterations of 0 stands for the default.
type Limits struct {
	Gap        float64
	Iterations int
	// Observe is told what share of the gap's digits has been gained, as the search goes on.
	Observe func(share float64)
}

// Result is a feasible path, and an interval that holds the optimum. The best fixed path may be one point.
type Result struct {
	Path        [][]float64
	Cost, Lower float64
}

var (
	// ErrStoppedShort marks the error that comes with a Result that is true but wider than the gap.
	ErrStoppedShort = errors.New("the solver stopped short of the gap")
	// ErrIterations also marks it if more iterations would help.
	ErrIterations = errors.New("the iterations ran out")
)

// Solve minimises the sum of the losses and the coupling, over paths in the domain.
func Solve(p *Problem, c Coupling, limits Limits) (found Result, err error) {
	if limits.Iterations < 0 || !vec.NonNegative(limits.Gap) {
		return found, fmt.Errorf(
			"the settings Gap and MaxIterations must be finite and not negative, and are %g and %d",
			limits.Gap, limits.Iterations)
	}
	if budget, ok := c.(Budget); ok && !vec.NonNegative(float64(budget)) {
		return found, fmt.Errorf("the budget must be finite and not negative, and is %g", budget)
	}
	if _, ok := p.domain.(shape.LinearMinimizer); !ok && math.IsNaN(p.reach) {
		return found, errors.New("a lower bound needs the size of the domain, which does not tell it: set Problem.R")
	}
	limits.Gap, limits.Iterations = cmp.Or(limits.Gap, defaultGap), cmp.Or(limits.Iterations, defaultIterations)
	if fault := fail.Attempt(func() { found, err = solve(p, c, limits) }); fault != nil {
		return Result{}, fmt.Errorf("round %d: %w", *p.round+1, fault)
	}
	return found, err
}

func solve(p *Problem, c Coupling, limits Limits) (Result, error) {
	_, isBudget := c.(Budget)
	switch {
	case c == L1(0), c == Squared(0), isBudget && p.rounds == 1:
		c = free
	case c == Budget(0) && (p.dim <= ellipsoidDim || !p.every(objective.mayBeKinked) || !p.every(objective.hasProx)):
		p, c = p.summed(), free // but kinks in many dimensions need the closed forms, which the sum lacks
	}
	_, squared := c.(Squared)
	method, numbers := iterate, float64(p.dim)*(float64(p.rounds)*pathVectors+pointVectors)
	if p.dim == 1 && !squared {
		method = solveChain
	} else if p.fitsNewton(p.rounds) {
		numbers += newtonNumbers(p.rounds, p.dim)
	}
	if err := memory.Check(8 * numbers); err != nil {
		return Result{}, fmt.Errorf("the request is too large, as %w: use fewer rounds, or the best fixed point", err)
	}
	best := newCertificate(p, c, limits)
	method(p, c, best)
	return best.result()
}

// iterate runs the methods that suit the problem, in turn, until one closes the gap.
func iterate(p *Problem, c Coupling, best *certificate) {
	// With no multipliers each round is on its own, which is the answer if moving is free.
	alone := best.bound(p.vectors(), best.path)
	best.offer(alone)
	if best.done() {
		return
	}
	best.survey()
	if p.dim == 1 { // no path gains by leaving this interval, and the far ends of a wide one would ruin a bound
		p.ends = []float64{min(floats.Min(alone), p.start[0]), max(floats.Max(alone), p.start[0])}
		p.domain, p.narrowed = &shape.Box{Lo: p.ends[:1], Hi: p.ends[1:]}, true
	}
	if c != Budget(0) && p.fitsNewton(p.rounds) && p.every(objective.suitsNewton) {
		if p.dim > admmDim && c != free && p.every(objective.hasProx) {
			runADMM(p, c, best, admmTrial*p.dim)
		}
		runInteriorPoint(p, c, best)
	}
	if c != free {
		runADMM(p, c, best, math.MaxInt)
		return
	}
	// Losses of both signs may cancel, and then each needs all its digits.
	for _, share := range []float64{best.limits.Gap / 4, 0} {
		if best.proceed() {
			minimizeEach(p, best, share)
		}
	}
}

// minimizeEach solves rounds that have nothing to do with each other, each to a share of its own loss.
func minimizeEach(p *Problem, best *certificate, share float64) {
	x := slices.Clone(best.path)
	var lower, rounding vec.Total
	for t := range p.rounds {
		found, _ := p.loss(t).minimize(p.at(x, t), share)
		least, doubt := p.loss(t).least(p.at(x, t))
		lower.Add(max(found, least))
		rounding.Add(doubt + 2*epsilon*math.Abs(max(found, least)))
	}
	best.offer(x)
	best.raise(lower.Value(), rounding.Value())
}
