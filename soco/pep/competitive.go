package pep

import (
	"errors"
	"fmt"
	"math"

	"github.com/socolab/socolab/soco"
	"github.com/socolab/socolab/soco/internal/fail"
	"github.com/socolab/socolab/soco/internal/sdp"
)

// Competitive is the class of Alpha-strongly convex losses that are never negative, and need not be smooth, on the
// whole space. Moving costs (Mu/2)‖x_t − x_{t−1}‖². Its measure is the competitive ratio: the learner's cost
// over that of the best path in hindsight, each with its movement from x_0 = 0.
type Competitive struct {
	Alpha, Mu float64
	Rounds    int
}

// WorstCase returns the learner's worst ratio over the class. The learner must be linear, and may use a loss
// only through [soco.Prox]. If some x_t is no average of proximal points of f_t, then f_t can be as
// large there as it likes, and Lower and Upper are +Inf. So it is for standing still, and with no lookahead.
func (c Competitive) WorstCase(l soco.Learner) (Worst, error) {
	if !inRange(c.Alpha) || !inRange(c.Mu) {
		return failure(fmt.Errorf("the class needs positive Alpha and Mu, between %g and %g, and has %g and %g",
			smallest, largest, c.Alpha, c.Mu))
	}
	setup := soco.Setup{T: c.Rounds, G: math.NaN(), R: math.NaN(), Movement: soco.SquaredL2(c.Mu)}
	size := math.Sqrt(2 / min(c.Alpha, c.Mu))
	p := competitive{Competitive: c, programme: programme{subject: subject{l, setup, true, size, size}}}
	w, err := p.solve(p.build)
	if errors.Is(err, errInfinite) {
		w.Lower, w.Upper, w.Problem.Err = math.Inf(1), math.Inf(1), fmt.Errorf("pep: %w", err)
		return w, nil
	}
	return certified(w, err)
}

var errInfinite = errors.New("it plays a point at which nothing limits the loss, so its ratio is infinite")

// competitive is the class's programme, in which the comparator pays at most 1. It writes each loss as
// (α/2)‖x − v‖² + φ(x), where φ is convex, and least at the minimiser v. A φ(v) above 0 would only lower the ratio.
type competitive struct {
	Competitive
	programme
	known [][]sample // by round: φ at the comparator, at the minimiser, and at each proximal point
}

func (p *competitive) build(trace []event) {
	var costs []sdp.Term
	x, u := zero(), zero()
	for t := 1; t <= p.Rounds; t++ {
		step, miss, root := p.unknown(math.Sqrt(2/p.Mu)), p.unknown(math.Sqrt(2/p.Alpha)), p.unknown(1)
		u, costs = u.plus(1, step), append(costs, square(p.Mu/2, step), square(p.Alpha/2, miss), square(1, root))
		minimiser := sample{fmt.Sprint("v_", t), u.plus(1, miss), zero(), zero()}
		p.known = append(p.known, []sample{{name: fmt.Sprint("u_", t), at: u, root: root}, minimiser})
	}
	p.require("the comparator's cost ≤ 1", 1, costs...)
	p.follow(trace, func(e event, at vector) vector {
		switch e.kind {
		case minimises:
			return p.prox(e, at)
		case asks:
			fail.Refuse("it asks for a gradient, which can be of any length at a kink: use soco.Prox")
		}
		t := e.round
		hit, move := p.hit(t, at), []sdp.Term{square(p.Mu/2, at.minus(x))}
		x, p.Objective = at, append(append(p.Objective, hit...), move...)
		p.entries = append(p.entries, []entry{
			{"v", p.known[t-1][1].at, nil}, {"x", x, nil}, {"u", p.known[t-1][0].at, nil},
			{"hit", nil, hit}, {"move", nil, move}, {"comparator_cost", nil, costs[3*t-3 : 3*t]},
		})
		return nil
	})
}

// prox returns the event's proximal point x, at which the loss has the subgradient weight·(center − x).
func (p *competitive) prox(e event, center vector) vector {
	known := p.known[e.round-1]
	v := known[1].at
	gradAt := func(x vector) vector { return center.minus(x).times(e.weight).plus(-p.Alpha, x.minus(v)) }
	for _, s := range known[1:] {
		if s.grad.equals(gradAt(s.at), (p.Alpha+e.weight)*v.maxNorm()) {
			return s.at
		}
	}
	// x lies in a ball that has v at one end of a diameter, so these unknowns have length at most 1.
	radius := center.minus(v).times(e.weight / (p.Alpha + e.weight) / 2)
	x := v.plus(1, radius).plus(1, p.unknown(radius.maxNorm()))
	s := sample{e.result, x, gradAt(x), p.unknown(radius.maxNorm() * math.Sqrt(p.Alpha+e.weight))}
	for _, other := range known {
		p.interpolate(e.round, other, s)
	}
	for _, other := range known[2:] {
		p.interpolate(e.round, s, other)
	}
	p.known[e.round-1] = append(known, s)
	return x
}

// interpolate requires φ(b) + ⟨∇φ(b), a − b⟩ ≤ φ(a). The greatest of those planes, and 0, is then
// a convex function that fits the samples. At the comparator it may be lower, which only raises the ratio.
func (p *competitive) interpolate(t int, a, b sample) {
	p.require(lowerBound(t, a, b), 0, square(1, b.root), square(-1, a.root), inner(1, b.grad, a.at.minus(b.at)))
}

// hit returns the most that f_t(x) can be. At an average of proximal points, that is Jensen's inequality for φ.
func (p *competitive) hit(t int, x vector) []sdp.Term {
	v, proximal := p.known[t-1][1].at, p.known[t-1][2:]
	var edges []vector
	for _, s := range proximal {
		edges = append(edges, s.at.minus(v))
	}
	weights, sum := conic(x, v, edges, v.maxNorm())
	if sum > 1 {
		fail.Check(errInfinite)
	}
	terms := []sdp.Term{square(p.Alpha/2, x.minus(v))}
	for i, s := range proximal {
		terms = append(terms, square(weights[i], s.root))
	}
	return terms
}
