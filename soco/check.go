package soco

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/go-gota/gota/dataframe"

	"github.com/socolab/socolab/soco/internal/fail"
	"github.com/socolab/socolab/soco/internal/frame"
	"github.com/socolab/socolab/soco/internal/progress"
	"github.com/socolab/socolab/soco/internal/vec"
)

// Check plays each learner and tests each theorem that it claims, a row each:
//
//	learner, theorem   the names
//	measured, bound    the two sides, or NaN where the theorem does not apply
//	ratio              measured/bound, which is above 1 only for a violation
//	status             [Holds], [Violated], [Undecided] or [NotApplicable]
//	reason             the assumption that fails, or the size of the excess
//
// A bound holds if it is met to within 1e-9 of the two sides. It is violated only if the excess also
// passes 1e-12 of the costs behind them, and the theorem's own Rounding. For a negative bound the
// ratio is 1 + (measured − bound)/|bound|, and for a bound of zero that holds it is 0.
func Check(p Problem, learners ...Learner) (df dataframe.DataFrame) {
	defer fail.Catch(&df.Err, prefix)
	g := newGame(p)
	task := progress.Start(len(learners) * len(g.Losses))
	defer task.Done()
	minimizers := sync.OnceValue(g.minimizers) // found only if a theorem wants them
	var rows [][]any
	seen := map[string]bool{}
	for i, name := range distinctNames(learners) {
		tr := newTrace(g, learners[i].Named(name), task)
		add := func(theorem string, v verdict) {
			row := []any{name, theorem, v.measured, v.bound, v.ratio, v.status, v.reason}
			if text := fmt.Sprintf("%#v", row); !seen[text] { // a theorem that is claimed twice has one row
				rows, seen[text] = append(rows, row), true
			}
		}
		if len(learners[i].Theorems) == 0 {
			add("", inapplicable("the learner claims no theorem"))
		}
		for _, th := range learners[i].Theorems {
			fail.Within(func() { add(th.Name, tr.judge(th, minimizers, len(g.Losses))[0]) }, "learner %q", name)
		}
	}
	return frame.FromRows([]string{"learner", "theorem", "measured", "bound", "ratio", "status", "reason"}, rows)
}

// BoundCurve follows the named theorem of the learner through a run. Row t applies
// it to the first t rounds, and has learner, t, measured, bound, and a column for
// each of the bound's terms. It is an error if the theorem does not apply.
func BoundCurve(p Problem, l Learner, theorem string) dataframe.DataFrame {
	return Settings{}.BoundCurve(p, l, theorem)
}

// BoundCurve is [BoundCurve] with these settings. A row takes time in proportion to its t.
func (s Settings) BoundCurve(p Problem, l Learner, theorem string) (df dataframe.DataFrame) {
	defer fail.Catch(&df.Err, prefix)
	s.checkEvery()
	if l.Lookahead > 1 {
		fail.Refuse("learner %q plans beyond the round that it plays, "+
			"so its theorems say nothing of the first t rounds: use Check", l.Name)
	}
	var rounds []int
	last := len(p.Losses)
	every := cmp.Or(s.Every, (last+199)/200)
	for t := every; t < last; t += every {
		rounds = append(rounds, t)
	}
	rounds = append(rounds, last)
	blocks := make([]frame.Block, len(rounds))
	for i, v := range judgeOne(p, l, theorem, rounds...) {
		if v.status == NotApplicable {
			fail.Refuse("learner %q: %s does not apply: %s", l.Name, theorem, v.reason)
		}
		blocks[i] = v.row(l.Name, rounds[i])
	}
	return frame.Stack(blocks...)
}

// row is a row of BoundCurve. A term that has the name of another column gets a suffix.
func (v verdict) row(learner string, t int) frame.Block {
	b := frame.Block{
		Labels: []frame.Label{{Name: "learner", Value: learner}}, Whole: []string{"t"},
		Names: []string{"t", "measured", "bound"}, Values: []float64{float64(t), v.measured, v.bound},
	}
	for _, name := range slices.Sorted(maps.Keys(v.terms)) {
		column := name
		for column == "learner" || slices.Contains(b.Names, column) {
			column += "_term"
		}
		b.Names, b.Values = append(b.Names, column), append(b.Values, v.terms[name])
	}
	return b
}

// judgeOne plays the learner and judges its named theorem after each of the given rounds.
func judgeOne(p Problem, l Learner, theorem string, rounds ...int) []verdict {
	th, unclaimed := l.claim(theorem)
	fail.Check(cmp.Or(p.Err, unclaimed))
	tr := traceOne(p, l)
	return tr.judge(th, tr.game.minimizers, rounds...)
}

// claim returns the learner's theorem of that name.
func (l Learner) claim(name string) (Theorem, error) {
	var names []string
	for _, th := range l.Theorems {
		if th.Name == name {
			return th, nil
		}
		names = append(names, th.Name)
	}
	others := cmp.Or(strings.Join(names, ", "), "nothing")
	return Theorem{}, fmt.Errorf("learner %q does not claim %q: it claims %s", l.Name, name, others)
}

// judge returns the theorem's verdict after each of the given rounds.
func (tr *trace) judge(th Theorem, minimizers func() [][]float64, rounds ...int) []verdict {
	path := tr.game.Comparator
	if th.StronglyConvex {
		if unmet := needsStrongConvexity(tr.game.Losses); unmet != nil {
			return []verdict{inapplicable(unmet.Error())}
		}
		path = minimizers()
	}
	against, verdicts := tr.game.newRival(path), make([]verdict, len(rounds))
	for i, t := range rounds {
		fail.Within(func() { verdicts[i] = th.judge(tr.facts(against, t)) }, "theorem %q", th.Name)
	}
	return verdicts
}

func needsStrongConvexity(losses []Loss) error {
	const needs = "needs strongly convex, smooth losses"
	for t, f := range losses {
		switch alpha, beta := curvature(f); {
		case math.IsNaN(alpha):
			return fmt.Errorf("%s, and the loss of round %d has no Curvature method to say so", needs, t+1)
		case alpha == 0 || !vec.Finite(beta):
			return fmt.Errorf("%s, and round %d has α = %g and β = %g", needs, t+1, alpha, beta)
		}
	}
	return nil
}
