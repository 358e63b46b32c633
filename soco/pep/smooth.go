package pep

import (
	"cmp"
	"fmt"
	"math"

	"github.com/socolab/socolab/soco"
	"github.com/socolab/socolab/soco/internal/fail"
	"github.com/socolab/socolab/soco/internal/sdp"
)

// Smooth is the class of Alpha-strongly convex, Beta-smooth losses. Its measure is smoothed_regret,
// against the minimisers u_t over the domain. The learner is told neither G nor R.
type Smooth struct {
	Alpha, Beta float64
	Rounds      int
	S           float64 // the most that Σ‖u_t − u_{t−1}‖² may be
	A           float64 // the most that ‖x_1 − u_1‖ may be
	// Gamma is the most that Σ‖∇f_t(u_t)‖² may be. If it is positive, the domain is
	// any convex set that holds the start x_0 = 0. At 0 it is the whole space.
	Gamma float64
	Mu    float64 // moving costs (Mu/2)‖x_t − x_{t−1}‖², so 0 makes it free
}

// WorstCase returns the learner's worst case over the class. The learner must be linear.
func (c Smooth) WorstCase(l soco.Learner) (Worst, error) {
	switch {
	case !inRange(c.Beta) || !(0 <= c.Alpha && c.Alpha <= c.Beta):
		return failure(fmt.Errorf("the class needs 0 ≤ Alpha ≤ Beta, with Beta from %g to %g, and has %g and %g",
			smallest, largest, c.Alpha, c.Beta))
	case !zeroOrInRange(c.S) || !zeroOrInRange(c.A) || !zeroOrInRange(c.Gamma) || !zeroOrInRange(c.Mu):
		return failure(fmt.Errorf("the class needs an S and an A, a Gamma and a Mu of 0, or between %g and %g, "+
			"and has %g, %g, %g and %g", smallest, largest, c.S, c.A, c.Gamma, c.Mu))
	case l.Lookahead > 0:
		return failure(errLooksAhead)
	}
	setup := soco.Setup{T: c.Rounds, G: math.NaN(), R: math.NaN(), Movement: soco.SquaredL2(c.Mu)}
	size := cmp.Or(c.A+math.Sqrt(c.S), 1)
	s := subject{l, setup, c.Gamma == 0, c.Beta*size + math.Sqrt(c.Gamma), size}
	p := smooth{Smooth: c, domain: newDomain(&programme{subject: s})}
	return certified(p.solve(p.build))
}

// smooth is the class's programme. It writes each loss as ⟨∇f(u), x − u⟩ + (α/2)‖x − u‖² + (β − α)φ(x),
// where φ is convex, 1-smooth, and least at the minimiser u, with φ(u) = 0.
type smooth struct {
	Smooth
	*domain
	known []sample // of the present round's φ, with the minimiser first
}

// sample is a convex function φ at a point. Its value, which is never negative, is the squared length of root.
type sample struct {
	name           string
	at, grad, root vector
}

func (p *smooth) build(trace []event) {
	var steps, gamma, regret []sdp.Term
	x, u, gStar := zero(), zero(), zero() // gStar is ∇f(u)
	minimiser := 0                        // its place among the domain's points
	gradient := func(s sample) vector { return gStar.plus(p.Alpha, s.at.minus(u)).plus(p.Beta-p.Alpha, s.grad) }
	p.follow(trace, func(e event, at vector) vector {
		switch {
		case e.kind == projects:
			return p.project(e, at, u, at.minus(u).maxNorm())
		case e.kind == asks:
			return gradient(p.sample(e, at))
		case !p.unconstrained && !p.contains(at):
			fail.Check(errOutside)
		}
		name, step := fmt.Sprint("u_", e.round), zero()
		if e.round > 1 {
			step = p.unknown(math.Sqrt(p.S))
			steps = append(steps, square(1, step))
		} else if p.A > 0 {
			step = p.unknown(p.A)
			p.require("‖x_1 − u_1‖² ≤ A²", p.A*p.A, square(1, step))
		}
		if u = u.plus(1, step); step.maxNorm() > 0 {
			minimiser, p.points = len(p.points), append(p.points, point{name: name, at: u})
		}
		if gStar = p.unknown(math.Sqrt(p.Gamma)); p.Gamma > 0 { // first-order optimality makes −∇f(u) a normal vector
			z, normal := &p.points[minimiser], fmt.Sprintf("−∇f_%d(%s)", e.round, name)
			z.normals, z.names = append(z.normals, gStar.times(-1)), append(z.names, normal)
			gamma = append(gamma, square(1, gStar))
		}
		p.known = []sample{{name, u, zero(), zero()}}
		played, miss, move := p.sample(e, at), at.minus(u), []sdp.Term{square(p.Mu/2, at.minus(x))}
		hit := []sdp.Term{inner(1, gStar, miss), square(p.Alpha/2, miss), square(p.Beta-p.Alpha, played.root)}
		x, regret, p.Objective = at, append(regret, hit...), append(append(p.Objective, hit...), move...)
		p.entries = append(p.entries, []entry{
			{"g", gradient(played), nil}, {"x", x, nil}, {"u", u, nil},
			{"hit", nil, hit}, {"move", nil, move}, {"regret", nil, regret},
		})
		return nil
	})
	if p.S > 0 && p.Rounds > 1 {
		p.require("Σ‖u_t − u_{t−1}‖² ≤ S", p.S, steps...)
	}
	if p.Gamma > 0 {
		p.require("Σ‖∇f_t(u_t)‖² ≤ Γ", p.Gamma, gamma...)
	}
	p.domain.interpolate()
}

// sample returns φ at the event's point x. For a point that is not yet
// known, it adds the inequalities under which a loss of the class fits them all.
func (p *smooth) sample(e event, x vector) sample {
	if p.Alpha == p.Beta { // φ plays no part
		return sample{e.point, x, zero(), zero()}
	}
	for _, s := range p.known {
		if s.at.equals(x, p.known[0].at.maxNorm()) {
			return s
		}
	}
	// The grad lies in the ball that has the offset as a diameter, so these unknowns have length at most 1.
	offset := x.minus(p.known[0].at)
	s := sample{e.point, x, p.unknown(offset.maxNorm()/2).plus(0.5, offset), p.unknown(offset.maxNorm())}
	for _, other := range p.known {
		p.interpolate(e.round, s, other)
		p.interpolate(e.round, other, s)
	}
	p.known = append(p.known, s)
	return s
}

// interpolate requires φ(b) + ⟨∇φ(b), a − b⟩ + ½‖∇φ(a) − ∇φ(b)‖² ≤ φ(a), in the units of the loss. A convex,
// 1-smooth function fits the samples exactly when every pair meets that (Taylor, Hendrickx and Glineur, 2017).
func (p *smooth) interpolate(t int, a, b sample) {
	weight, half := p.Beta-p.Alpha, a.grad.minus(b.grad).times(0.5)
	p.require(lowerBound(t, a, b), 0, square(weight, b.root), square(-weight, a.root),
		inner(weight, b.grad, a.at.minus(b.at).minus(half)), inner(weight, a.grad, half))
}

func lowerBound(t int, a, b sample) string {
	return fmt.Sprintf("(f_%d's lower bound from %s) ≤ f_%[1]d at %[3]s", t, b.name, a.name)
}
