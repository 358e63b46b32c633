package soco

import (
	"github.com/socolab/socolab/soco/internal/fail"
	"github.com/socolab/socolab/soco/internal/progress"
	"github.com/socolab/socolab/soco/internal/shape"
	"github.com/socolab/socolab/soco/internal/vec"
)

// trace is the whole of a run, from which the facts of any first rounds follow.
type trace struct {
	game               *game
	actions, grads     [][]float64
	hits, moves, delta []float64
}

// newTrace plays the learner.
func newTrace(g *game, l Learner, task *progress.Task) *trace {
	rounds := len(g.Losses)
	checkFits(roundVectors*vectorBytes(rounds, g.dim), "check fewer rounds")
	tr := &trace{game: g, actions: vec.Matrix(rounds+1, g.dim), grads: vec.Matrix(rounds, g.dim)}
	p := newPlayer(l, g.setup)
	g.play(p, func() {
		t := p.round.index
		copy(tr.actions[t], p.x)
		if t == 0 {
			return
		}
		gradient(tr.grads[t-1], p.round.loss, p.round.played)
		tr.hits, tr.moves = append(tr.hits, p.round.hit), append(tr.moves, p.move)
		tr.delta = append(tr.delta, vec.Distance(p.round.played, p.x))
		g.checkReach(p.x)
		task.Add(1)
	})
	return tr
}

// traceOne plays a single learner.
func traceOne(p Problem, l Learner) *trace {
	g := newGame(p)
	task := progress.Start(len(g.Losses))
	defer task.Done()
	return newTrace(g, l, task)
}

// checkReach guards the theorems against an R that a user set too low.
func (g *game) checkReach(x []float64) {
	if shape.AsBuiltin(g.Domain) == nil && vec.Distance(x, g.Start) > g.R*(1+1e-8) {
		fail.Refuse("the problem's R is %g, but %s is %g from the start", g.R, vec.Brief(x), vec.Distance(x, g.Start))
	}
}

// rival is a comparator with what it meets in each round.
type rival struct {
	path               [][]float64
	hits, squaredGrads []float64
}

func (g *game) newRival(path [][]float64) rival {
	r := rival{path, make([]float64, len(path)), make([]float64, len(path))}
	u, grad := make([]float64, g.dim), make([]float64, g.dim)
	var t int
	err := fail.Attempt(func() {
		for t = range path {
			copy(u, path[t])
			g.checkReach(u)
			gradient(grad, g.Losses[t], u)
			r.hits[t], r.squaredGrads[t] = value(g.Losses[t], u), vec.Dot(grad, grad)
		}
	})
	if err != nil {
		fail.Refuse("the comparator, round %d: %w", t+1, err)
	}
	return r
}
