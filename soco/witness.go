package soco

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gota/gota/dataframe"

	"github.com/socolab/socolab/soco/internal/climb"
	"github.com/socolab/socolab/soco/internal/fail"
	"github.com/socolab/socolab/soco/internal/frame"
	"github.com/socolab/socolab/soco/internal/vec"
)

// Witness is the worst case that a search found. [Check] gives the same ratio for it.
type Witness struct {
	Problem  Problem
	Learner  Learner
	Vector   []float64 // from which the family built them, or nil once they are simplified
	Ratio    float64   // measured over bound
	Violated bool
}

// Rounds plays the witness. Row t has t, the gradient g1, g2, … at the action x1, x2, …, the
// comparator u1, u2, …, and hit, move and regret as in [Run]. Without a comparator it has no u or regret.
func (w Witness) Rounds() (df dataframe.DataFrame) {
	defer fail.Catch(&df.Err, prefix)
	tr := traceOne(w.Problem, w.Learner)
	grads := frame.Block{Values: slices.Concat(tr.grads...)}
	for i := range tr.game.dim {
		grads.Names = append(grads.Names, fmt.Sprint("g", i+1))
	}
	run := Settings{Actions: true}.Run(w.Problem, w.Learner)
	columns := slices.DeleteFunc(run.Names(), func(name string) bool { return name[0] != 'x' && name[0] != 'u' })
	columns = append(columns, "hit", "move")
	if len(w.Problem.Comparator) > 0 {
		columns = append(columns, "regret")
	}
	return run.Select("t").CBind(frame.Stack(grads)).CBind(run.Select(columns))
}

// String gives the verdict and the rounds, as text.
func (w Witness) String() string {
	return fmt.Sprintf("%s: ratio %.6g, violated: %t\n%s", w.Learner.Name, w.Ratio, w.Violated, frame.Plain(w.Rounds()))
}

// Simplify returns a witness that violates the theorem too, with as few rounds and as round
// numbers as it can find. It drops rounds, searching the family again for what that costs, and
// rounds the vector. If the losses are linear, it then rounds the gradients, within G, and the comparator.
func (f Family) Simplify(w Witness, theorem string) (simple Witness, err error) {
	defer fail.Catch(&err, prefix)
	if f.Build == nil || len(w.Vector) != f.Dim {
		fail.Refuse("only a witness that WorstCase found in this family can be simplified")
	}
	whole := f.trying(theorem)(w.Vector)
	if !whole.Found {
		fail.Refuse("the witness does not violate %s", theorem)
	}
	short := climb.Simplify(whole, func(kept []int) climb.Try[Witness] {
		return Family{f.Dim, func(v []float64) (Problem, Learner) {
			p, l := f.Build(v)
			p.Losses, p.Comparator = frame.Pick(p.Losses, kept), frame.Pick(p.Comparator, kept)
			return p, l
		}}.trying(theorem)
	})
	simple = short.Case.rounded(theorem)
	simple.Vector = nil
	return simple, nil
}

// rounded rounds the numbers of a linear problem, which need not be those of its vector.
func (w Witness) rounded(theorem string) Witness {
	f, err := Measure(w.Problem, w.Learner)
	if err != nil || f.Beta != 0 {
		return w
	}
	numbers := slices.Concat(slices.Concat(f.Grads, f.Comparator)...)
	try := Family{len(numbers), func(v []float64) (Problem, Learner) {
		p, rows := w.Problem, slices.Collect(slices.Chunk(v, len(f.Start)))
		p.Losses, p.Comparator = nil, rows[f.T:]
		for _, g := range rows[:f.T] {
			p.Losses = append(p.Losses, Linear(g))
			if vec.Norm(g) > max(f.G, p.G) {
				p.Err = errors.New("a gradient is longer than G")
			}
		}
		return p, w.Learner
	}}.trying(theorem)
	return try.Round(climb.Trial[Witness]{Vector: numbers, Case: w}).Case
}
