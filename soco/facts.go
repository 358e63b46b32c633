package soco

import (
	"math"
	"slices"

	"github.com/socolab/socolab/soco/internal/fail"
	"github.com/socolab/socolab/soco/internal/vec"
)

// Facts are the quantities of one run that theorems speak of. One that cannot be
// known is NaN: those that involve u without a comparator, Alpha and Beta unless
// every loss is [Curved], R and Diameter for a domain of unknown size.
// The slices are for reading only, and index 0 is round 1.
type Facts struct {
	// Setup is as the learner was told it, but T is the rounds that these facts cover. Of an [Unbounded]
	// domain it has the enclosure, and an R that also reaches every action and comparator point.
	Setup

	Losses     []Loss
	Forecast   func(now, t int) Loss // nil if a learner that looks ahead saw the true losses
	Comparator [][]float64           // u_1…u_T
	Actions    [][]float64           // x_1…x_{T+1}; the last is computed and never played
	Grads      [][]float64           // g_1…g_T
	Delta      []float64             // δ_t = ‖x_{t+1} − x_t‖

	G           float64 // the largest ‖g_t‖
	Diameter    float64 // of the domain, or 2R if it is not [Bounded]
	Alpha, Beta float64 // the least strong convexity and the largest smoothness
	Hit, Move   float64 // the learner's total costs
	Regret      float64 // Σ f_t(x_t) − f_t(u_t)
	P, S        float64 // Σ‖u_t − u_{t−1}‖ and Σ‖u_t − u_{t−1}‖², from t = 2
	A           float64 // ‖x_1 − u_1‖
	Gamma       float64 // Σ‖∇f_t(u_t)‖²
	// V is the largest over the smallest of A and the steps ‖u_t − u_{t−1}‖, or 1 if there are none. A step
	// is left out if it is below 1e-9 of the farthest that x or u gets from x_0, plus 1e-14 of their norms.
	V float64

	horizon   int     // the T that the learner was told, which is more for a row of [BoundCurve]
	unbounded bool    // the domain is [Unbounded]
	literalV  float64 // V with every step that is more than rounding
	size      float64 // the largest ‖x_t‖ or ‖u_t‖
	costs     float64 // the size of the costs, and of their change over a length of size
}

// resolution is the relative error that a few operations may leave in a point.
const resolution = 1e-14

// Measure plays the learner and returns the facts of the run. For the facts that
// the theorems on strongly convex losses use, give it p.WithMinimizers().
func Measure(p Problem, l Learner) (f Facts, err error) {
	defer fail.Catch(&err, prefix)
	tr := traceOne(p, l)
	return tr.facts(tr.game.newRival(p.Comparator), len(p.Losses)), nil
}

// facts returns the facts of the first rounds.
func (tr *trace) facts(r rival, rounds int) Facts {
	g, nan := tr.game, math.NaN()
	f := Facts{
		Setup: g.asSetup(), horizon: len(g.Losses), Losses: g.Losses[:rounds:rounds], Forecast: g.Forecast,
		Actions: tr.actions[:rounds+1], Grads: tr.grads[:rounds], Delta: tr.delta[:rounds],
		Diameter: 2 * g.R, Alpha: math.Inf(1), Regret: nan, P: nan, S: nan, A: nan, Gamma: nan, V: nan,
	}
	f.T, f.Start = rounds, slices.Clone(g.Start)
	if b, ok := g.Domain.(Bounded); ok {
		f.Diameter = b.Diameter()
	}
	var hit, move vec.Total
	for t, loss := range f.Losses {
		alpha, beta := curvature(loss)
		f.Alpha, f.Beta = min(f.Alpha, alpha), max(f.Beta, beta)
		f.G = max(f.G, vec.Norm(f.Grads[t]))
		f.size = max(f.size, vec.Norm(f.Actions[t]))
		f.costs += math.Abs(tr.hits[t])
		hit.Add(tr.hits[t])
		move.Add(tr.moves[t])
	}
	f.Hit, f.Move = hit.Value(), move.Value()
	if len(r.path) > 0 {
		f.compare(tr.hits, r)
	}
	f.costs += float64(rounds) * f.G * f.size
	if _, f.unbounded = g.setup.Domain.(Unbounded); f.unbounded {
		for _, x := range slices.Concat(f.Actions, f.Comparator) {
			if reach := vec.Distance(x, f.Start); reach > f.R {
				f.R, f.Diameter = reach, 2*reach
			}
		}
	}
	return f
}

// compare fills in the facts that involve the comparator.
func (f *Facts) compare(hits []float64, r rival) {
	f.Comparator = r.path[:f.T:f.T]
	f.A, f.P, f.S, f.Gamma = vec.Distance(f.Actions[0], r.path[0]), 0, 0, 0
	steps := append(make([]float64, 0, f.T), f.A)
	var regret vec.Total
	var spread float64
	for t, u := range f.Comparator {
		regret.Add(hits[t] - r.hits[t])
		f.Gamma += r.squaredGrads[t]
		f.size = max(f.size, vec.Norm(u))
		spread = max(spread, vec.Distance(u, f.Start), vec.Distance(f.Actions[t], f.Start))
		if t > 0 {
			step := vec.Distance(r.path[t-1], u)
			f.P, f.S, steps = f.P+step, f.S+step*step, append(steps, step)
		}
	}
	f.Regret = regret.Value()
	f.V = unevenness(steps, resolution*f.size+1e-9*spread) // a minimiser with no closed form is good to 1e-10
	f.literalV = unevenness(steps, resolution*f.size)
}

// unevenness returns the largest over the smallest of the steps that are not negligible.
func unevenness(steps []float64, negligible float64) float64 {
	smallest, largest := math.Inf(1), 0.0
	for _, step := range steps {
		if step > negligible {
			smallest, largest = min(smallest, step), max(largest, step)
		}
	}
	return max(1, largest/smallest)
}
