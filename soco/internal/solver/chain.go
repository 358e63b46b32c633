package solver

import (
	"math"
	"strconv"

	"github.com/socolab/socolab/soco/internal/fail"
	"github.com/socolab/socolab/soco/internal/shape"
)

// tie is the relative saving below which a move is not worth making. It keeps rounding from
// deciding between paths of one cost.
const tie = 1e-14

// chain minimises Σ f_t(x_t) + price·|x_t − x_{t−1}| in one dimension, exactly and from subgradients alone, by
// bisection of level sets (Hochbaum, 2001).
//
// At any level, the rounds whose x_t lies above it are the cheapest labelling of a chain: f_t′(level)
// for a round that is above, and the price for each change of label. Each run of one label is then a
// problem of its own, on half of the interval. Halving in the order of the floats ends within 64 passes.
//
// A label changes only where that pays. So of all optimal paths this is the laziest: x_1 is the nearest
// to x_0, then x_2 the nearest to x_1, and so on.
type chain struct {
	slope                    func(t int, x float64) float64
	ends                     []float64
	start, firstPrice, price float64

	path   []float64
	margin []float64 // what round t and those after it pay for its being above the level
}

// newChain returns the chain of the losses, to each of which the other terms of f are added.
func (f objective) newChain(losses []Loss) *chain {
	p, x, g := f.p, make([]float64, 1), make([]float64, 1)
	if p.ends == nil {
		p.ends = []float64{p.end(-1), p.end(1)}
	}
	slope := func(t int, at float64) float64 {
		if x[0], g[0] = at, 0; len(losses) > 1 {
			*p.round = t
		}
		if losses[t].Grad(g, x); math.IsNaN(g[0]) { // an infinite slope still says which way to go
			fail.Refuse("the gradient is NaN at %g", x)
		}
		return g[0] + (f.tilt[0] + f.weight*(at-f.center[0]))
	}
	return &chain{slope: slope, ends: p.ends, margin: make([]float64, len(losses))}
}

// end returns that of the domain in a direction. With only Project, it doubles a step until that is cut short.
func (p *Problem) end(direction float64) float64 {
	x := []float64{p.start[0]}
	if set, ok := p.domain.(shape.LinearMinimizer); ok {
		set.MinimizeLinear(x, []float64{-direction})
		return x[0]
	}
	for step := p.stride(x); step > 0 && step < 1/tiny; step *= 2 {
		target := x[0] + direction*step
		x[0] = target
		if p.domain.Project(x); math.Abs(x[0]-target) > step/2 {
			break
		}
	}
	return x[0]
}

// solve returns the path from start, whose first move has a price of its own.
func (c *chain) solve(start, firstPrice, price float64) []float64 {
	c.start, c.firstPrice, c.price, c.path = start, firstPrice, price, make([]float64, len(c.margin))
	c.split(0, len(c.path), c.ends[0], c.ends[1], 0)
	return c.path
}

// before returns the point before round t, and the price of moving from it.
func (c *chain) before(t int) (x, price float64) {
	if t == 0 {
		return c.start, c.firstPrice
	}
	return c.path[t-1], c.price
}

// split solves the rounds [from, to), which lie in [lo, hi], once all earlier ones are solved.
// last is what the move after them costs for each unit by which the last of them rises.
func (c *chain) split(from, to int, lo, hi, last float64) {
	previous, firstPrice := c.before(from)
	level := between(lo, hi)
	if level == lo {
		x := c.choose(lo, hi, previous)
		for t := from; t < to; t++ {
			c.path[t] = x
		}
		return
	}
	for t, later := to-1, last; t >= from; t-- {
		c.margin[t] = c.slope(t, level) + later
		later = clamp(c.margin[t], c.price)
	}
	above := c.label(from, previous > level, firstPrice)
	for t := from + 1; t <= to; t++ {
		if t < to && c.label(t, above, c.price) == above {
			continue
		}
		runLo, runHi, after := lo, level, -c.price
		if above {
			runLo, runHi, after = level, hi, c.price
		}
		if t == to {
			after = last
		}
		c.split(from, t, runLo, runHi, after)
		from, above = t, !above
	}
}

// label reports whether round t is above the level. It keeps the label before it unless a change pays.
func (c *chain) label(t int, wasAbove bool, price float64) bool {
	if wasAbove {
		return c.margin[t] <= price*(1+tie)
	}
	return c.margin[t] < -price*(1+tie)
}

// choose picks one of two neighbouring floats, either of which is right up to rounding. It prefers
// no move, then an end of the domain, and then the shorter in decimals, which is where data put a kink.
func (c *chain) choose(lo, hi, previous float64) float64 {
	for _, x := range [...]float64{previous, c.ends[0], c.ends[1], 0} {
		if x == lo || x == hi {
			return x
		}
	}
	var text [32]byte
	if len(strconv.AppendFloat(text[:0], hi, 'e', -1, 64)) < len(strconv.AppendFloat(text[:0], lo, 'e', -1, 64)) {
		return hi
	}
	return lo
}

// slack bounds what the last path costs above the optimum, which lies within one float of each point.
func (c *chain) slack() (slack float64) {
	for t, x := range c.path {
		slack += epsilon * math.Abs(x*c.slope(t, x))
		if previous, price := c.before(t); x != previous {
			slack += price * (2*epsilon*math.Abs(x) + 2*tie*math.Abs(x-previous))
		}
	}
	return slack
}

// between returns the float halfway from lo to hi by count, which is lo if there is none between them.
func between(lo, hi float64) float64 {
	if lo < 0 && hi > 0 {
		return 0
	}
	a, b := math.Float64bits(math.Abs(lo)), math.Float64bits(math.Abs(hi))
	if lo < 0 {
		return -math.Float64frombits((a + b + 1) / 2)
	}
	return math.Float64frombits((a + b) / 2)
}

// solveChain solves a problem of one dimension with a price for each move, or with a budget.
func solveChain(p *Problem, coupling Coupling, best *certificate) {
	c := p.loss(0).newChain(p.losses)
	if budget, ok := coupling.(Budget); ok {
		searchPrice(c, float64(budget), best)
		return
	}
	price := coupling.charge([]float64{1}, p.zero)
	best.cost = math.Inf(1) // the chain weighs standing still with more digits
	best.offer(c.solve(p.start[0], price, price))
	best.raise(best.cost, c.slack()+epsilon*math.Abs(best.cost))
}

// searchPrice maximises the dual function of a budget by cutting planes (Kelley, 1960). It keeps a path that is too
// long and one that is not, offers their mixture, and tries the price at which they cost the same.
func searchPrice(c *chain, budget float64, best *certificate) {
	type plane struct {
		path        []float64
		hit, length float64
	}
	at := func(price float64) plane {
		path := c.solve(best.p.start[0], 0, price)
		found := plane{path, best.hit(path), pathLength(path, 1)}
		best.raise(found.hit+price*(found.length-budget), c.slack()+epsilon*math.Abs(found.hit))
		return found
	}
	long := at(0)
	if long.length <= budget {
		best.offer(long.path)
		return
	}
	for short := at(math.Inf(1)); ; {
		share := (budget - short.length) / (long.length - short.length)
		for t, x := range short.path {
			best.spare[t] = x + share*(long.path[t]-x)
		}
		if best.offer(best.spare); !best.proceed() {
			return
		}
		switch found := at(max(short.hit-long.hit, 0) / (long.length - short.length)); {
		case found.length <= short.length || found.length >= long.length: // the price is as good as rounding allows
			return
		case found.length > budget:
			long = found
		default:
			short = found
		}
	}
}
