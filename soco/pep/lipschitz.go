package pep

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/socolab/socolab/soco"
	"github.com/socolab/socolab/soco/internal/fail"
	"github.com/socolab/socolab/soco/internal/frame"
)

// Lipschitz is the class of convex losses with gradients no longer than G, on any convex domain
// that holds the start x_0 = 0 and lies within R of it. Its measure is smoothed_regret.
type Lipschitz struct {
	G, R   float64
	Lambda float64 // moving costs Lambda·‖x_t − x_{t−1}‖, so 0 makes it free
	// Moves[t−1] is the most that the comparator may move into round t + 1. There are len(Moves) + 1 rounds.
	Moves []float64
	// AnyDimension skips the search for a worst problem of few dimensions, which takes most of the time.
	AnyDimension bool
}

// WorstCase returns the learner's worst case over the class. The learner
// must be linear, and may ask for a gradient only at the point that it played.
func (c Lipschitz) WorstCase(l soco.Learner) (Worst, error) {
	switch i := slices.IndexFunc(c.Moves, func(move float64) bool { return !(move >= 0) }); {
	case !inRange(c.G) || !inRange(c.R) || !zeroOrInRange(c.Lambda):
		return failure(fmt.Errorf("the class needs positive G and R, and a Lambda that is positive or 0, "+
			"each between %g and %g, and has %g, %g and %g", smallest, largest, c.G, c.R, c.Lambda))
	case i >= 0:
		return failure(fmt.Errorf("the class needs Moves that are not negative, and Moves[%d] is %g", i, c.Moves[i]))
	case l.Lookahead > 0:
		return failure(errLooksAhead)
	}
	setup := soco.Setup{T: len(c.Moves) + 1, G: c.G, R: c.R, Movement: soco.L2(c.Lambda)}
	p := lipschitz{Lipschitz: c}
	p.domain = newDomain(&programme{subject: subject{learner: l, setup: setup, slope: c.G, size: c.R}})
	w, err := p.solve(p.build)
	if err != nil {
		return failure(err)
	}
	unknowns := p.solution.Vectors
	if !c.AnyDimension {
		unknowns = p.lowRank(p.replay)
	}
	w.Lower, w.Problem = p.replay(unknowns), p.problem(unknowns)
	w.rounds = soco.Witness{Problem: w.Problem, Learner: l}.Rounds
	if w.Problem.Domain.Dim() == 1 { // in the plane it can be drawn
		w.Problem = p.problem(mat.DenseCopyOf(unknowns.Grow(0, 1)))
	}
	return certified(w, w.Rounds().Err)
}

// lipschitz is the class's programme. Linear losses are the worst, so a loss is only its gradient.
type lipschitz struct {
	Lipschitz
	*domain
	gradients, comparator []vector // by round
}

func (p *lipschitz) build(trace []event) {
	for t := range p.setup.T {
		p.gradients = append(p.gradients, p.unknown(p.G))
		p.require(fmt.Sprintf("‖g_%d‖² ≤ G²", t+1), p.G*p.G, square(1, p.gradients[t]))
	}
	var actions []vector
	p.follow(trace, func(e event, at vector) vector {
		switch {
		case e.kind == projects:
			return p.project(e, at, zero(), p.R)
		case e.kind == asks && !at.equals(actions[e.round-1], p.R):
			fail.Refuse("it asks for a gradient away from x_t, so linear losses are not the worst: use Smooth")
		case e.kind == asks:
			return p.gradients[e.round-1]
		case !p.contains(at):
			fail.Check(errOutside)
		}
		actions = append(actions, at)
		return nil
	})
	p.moveComparator()
	for t, g := range p.gradients {
		p.Objective = append(p.Objective, inner(1, g, actions[t].minus(p.comparator[t])))
		// A move's length is its largest inner product with a vector of length 1.
		if move := actions[t].minus(actions[max(t-1, 0)]); p.Lambda > 0 && move.maxNorm() > 0 {
			e := p.unknown(1)
			p.require(fmt.Sprintf("‖e_%d‖² ≤ 1", t+1), 1, square(1, e))
			p.Objective = append(p.Objective, inner(p.Lambda, e, move))
		}
	}
	for _, z := range p.points[1:] {
		p.require(fmt.Sprintf("‖%s‖² ≤ R²", z.name), p.R*p.R, square(1, z.at))
	}
	p.interpolate()
}

// moveComparator adds a point for round 1, and for each round into which the comparator may move.
func (p *lipschitz) moveComparator() {
	u := point{name: "u_1", at: p.unknown(p.R)}
	p.points, p.comparator = append(p.points, u), []vector{u.at}
	for i, move := range p.Moves {
		if move > 0 {
			step := p.unknown(min(move, 2*p.R))
			if move < 2*p.R { // or else the domain limits it
				p.require(fmt.Sprintf("‖u_%d − %s‖² ≤ Moves[%d]²", i+2, u.name, i), move*move, square(1, step))
			}
			u = point{name: fmt.Sprintf("u_%d", i+2), at: u.at.plus(1, step)}
			p.points = append(p.points, u)
		}
		p.comparator = append(p.comparator, u.at)
	}
}

// replay returns the measure of a real run, which rests on neither the trace nor the solver, or NaN if it fails.
func (p *lipschitz) replay(unknowns *mat.Dense) float64 {
	regret, err := frame.Floats(soco.Run(p.problem(unknowns), p.learner), "smoothed_regret")
	if err != nil {
		return math.NaN()
	}
	return regret[len(regret)-1]
}

// problem returns the problem that the unknowns describe. The solver keeps them strictly within the class.
func (p *lipschitz) problem(unknowns *mat.Dense) soco.Problem {
	var corners hull
	for _, z := range p.points {
		corners = append(corners, z.at.in(unknowns))
	}
	problem := soco.Problem{Domain: corners, Start: zero().in(unknowns), Movement: p.setup.Movement, G: p.G, R: p.R}
	for t, g := range p.gradients {
		problem.Losses = append(problem.Losses, soco.Linear(g.in(unknowns)))
		problem.Comparator = append(problem.Comparator, p.comparator[t].in(unknowns))
	}
	return problem
}
