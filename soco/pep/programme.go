package pep

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/go-gota/gota/dataframe"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/socolab/socolab/soco/internal/fail"
	"github.com/socolab/socolab/soco/internal/progress"
	"github.com/socolab/socolab/soco/internal/sdp"
)

const (
	mostVectors  = 300  // the unknowns of a programme
	mostProducts = 3000 // the inner products in its inequalities
	promisedGap  = 1e-5 // between Lower and Upper, relative to them
	lowRankLoss  = 3e-7 // the share of the measure that a problem may give up for fewer dimensions
)

var errTooLarge = fmt.Errorf("the programme passes the limit of %d vectors and %d inner products: use fewer rounds",
	mostVectors, mostProducts)

// programme is a learner's semidefinite programme. While a class builds it, any step may refuse through package fail.
type programme struct {
	sdp.Programme
	subject
	names    []string  // of the constraints
	products int       // in them
	answers  []vector  // to the learner's queries so far
	entries  [][]entry // by round, where the class has no Problem
	solution sdp.Solution
}

// unknown returns a further unknown vector times a size, or no vector at all for a size of zero.
func (p *programme) unknown(size float64) vector {
	v := zero()
	if size != 0 {
		if p.Vectors == mostVectors {
			fail.Check(errTooLarge)
		}
		v[p.Vectors] = size
		p.Vectors++
	}
	return v
}

// require adds the inequality that the terms sum to at most the bound.
func (p *programme) require(name string, bound float64, terms ...sdp.Term) {
	if p.products += len(terms); p.products > mostProducts {
		fail.Check(errTooLarge)
	}
	p.names, p.Constraints = append(p.names, name), append(p.Constraints, sdp.Constraint{Terms: terms, Bound: bound})
}

// follow shows the class each event at its point, and keeps the answers to the queries.
func (p *programme) follow(trace []event, answer func(e event, at vector) vector) {
	for _, e := range trace {
		at := zero()
		for i, known := range p.answers {
			floats.AddScaled(at, e.at[i], known)
		}
		var v vector
		fail.Within(func() { v = answer(e, at) }, "learner %q, round %d", p.learner.Name, e.round)
		if e.kind != plays {
			p.answers = append(p.answers, v)
		}
	}
}

// solve traces the learner, has the class build its programme, tests that the learner is linear, and solves.
func (p *programme) solve(build func(trace []event)) (w Worst, err error) {
	defer fail.Catch(&err, "")
	switch {
	case p.setup.T < 1:
		return w, fmt.Errorf("the class needs Rounds of at least 1, and has %d", p.setup.T)
	case p.setup.T > mostVectors:
		return w, errTooLarge
	}
	trace := fail.Must(p.trace())
	// Nothing that follows the choice of x_T is paid for.
	paid := trace[:1+slices.IndexFunc(trace, func(e event) bool { return e.kind == plays && e.round == p.setup.T })]
	label(paid)
	unbuilt := fail.Attempt(func() { build(paid) })
	if errors.Is(unbuilt, errTooLarge) {
		return w, unbuilt
	}
	p.probe(trace)
	w.coefficients = func() dataframe.DataFrame { return coefficients(paid) }
	fail.Check(unbuilt)
	task := progress.Start(sdp.UsualIterations)
	defer task.Done()
	p.solution = p.Solve(task.Add)

	// The worst problem is where a departure from the trace would matter most.
	unknowns, answers := p.solution.Vectors, append(slices.Clip(p.answers), zero())
	worst := func(query int, _ event) []float64 { return answers[min(query, len(p.answers))].in(unknowns) }
	if err := p.follows(trace, oracle{dim: unknowns.RawMatrix().Cols, answer: worst}); err != nil {
		return w, fmt.Errorf("%w, on its worst problem", err)
	}
	w.Lower, w.Upper = p.solution.Lower, p.solution.Upper
	w.proof, w.rounds = sync.OnceValue(p.proof), sync.OnceValue(p.rounds)
	w.Problem.Err = errors.New("pep: this class knows its worst losses only at a few points: see Worst.Rounds")
	return w, nil
}

// lowRank returns unknowns of few dimensions whose measure is all but the solution's.
func (p *programme) lowRank(measure func(unknowns *mat.Dense) float64) *mat.Dense {
	task := progress.Start(sdp.Reweightings * sdp.UsualIterations)
	defer task.Done()
	least := measure(p.solution.Vectors) * (1 - lowRankLoss)
	return p.LowRank(p.solution, func(flat *mat.Dense) bool { return measure(flat) >= least }, task.Add)
}
