package soco

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/go-gota/gota/dataframe"

	"github.com/socolab/socolab/soco/internal/frame"
	"github.com/socolab/socolab/soco/internal/progress"
)

// Check plays each learner and tests each theorem that it claims, a row each:
//
//	learner, theorem   the names
//	measured, bound    the two sides, or NaN where the theorem does not apply
//	ratio              measured/bound, which is above 1 only for a violation
//	status             holds, violated or not_applicable
//	reason             the assumption that fails, or the size of the violation
//
// A violation must exceed rounding: 1e-9 of the two sides, plus 1e-12 of the
// costs behind them. For a negative bound the ratio is 1 + (measured − bound)/|bound|,
// and for a bound of zero that holds it is 0.
func Check(p Problem, learners ...Learner) dataframe.DataFrame {
	return Settings{}.Check(p, learners...)
}

// Check is [Check], which no setting changes.
func (s Settings) Check(p Problem, learners ...Learner) dataframe.DataFrame {
	g, err := s.game(p)
	if err != nil {
		return failed(err)
	}
	if len(learners) == 0 {
		return failed(errNoLearners)
	}
	task := progress.Start(len(learners) * len(g.Losses))
	defer task.Done()
	c := newChecker(g)
	var rows [][]any
	for i, name := range distinctNames(learners) {
		tr, err := newTrace(g, learners[i].Named(name), task)
		if err != nil {
			return failed(err)
		}
		add := func(theorem string, v verdict) {
			rows = append(rows, []any{name, theorem, v.measured, v.bound, v.ratio, v.status, v.reason})
		}
		if len(learners[i].Theorems) == 0 {
			add("", inapplicable("the learner claims no theorem"))
		}
		for _, th := range learners[i].Theorems {
			verdicts, err := c.judge(tr, th, len(g.Losses))
			if err != nil {
				return failed(fmt.Errorf("learner %q: %w", name, err))
			}
			add(th.Name, verdicts[0])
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
func (s Settings) BoundCurve(p Problem, l Learner, theorem string) dataframe.DataFrame {
	if l.Lookahead > 1 {
		return failed(fmt.Errorf("learner %q plans beyond the round that it plays, so its theorems say nothing of the first t rounds: use Check", l.Name))
	}
	var rounds []int
	last := len(p.Losses)
	every := cmp.Or(max(s.Every, 0), (last+199)/200)
	for t := every; t < last; t += every {
		rounds = append(rounds, t)
	}
	rounds = append(rounds, last)
	verdicts, err := s.judgeOne(p, l, theorem, rounds...)
	if err != nil {
		return failed(err)
	}
	blocks := make([]frame.Block, len(rounds))
	for i, v := range verdicts {
		if v.status == notApplicable {
			return failed(fmt.Errorf("learner %q: %s does not apply: %s", l.Name, theorem, v.reason))
		}
		b := frame.Block{
			Labels: []frame.Label{{Name: "learner", Value: l.Name}}, Whole: []string{"t"},
			Names: []string{"t", "measured", "bound"}, Values: []float64{float64(rounds[i]), v.measured, v.bound},
		}
		for _, name := range slices.Sorted(maps.Keys(v.terms)) {
			column := name
			for column == "learner" || slices.Contains(b.Names, column) {
				column += "_term"
			}
			b.Names, b.Values = append(b.Names, column), append(b.Values, v.terms[name])
		}
		blocks[i] = b
	}
	return frame.Stack(blocks...)
}

// judgeOne plays the learner and judges its named theorem after each of the given rounds.
func (s Settings) judgeOne(p Problem, l Learner, theorem string, rounds ...int) ([]verdict, error) {
	g, err := s.game(p)
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(l.Theorems, func(th Theorem) bool { return th.Name == theorem })
	if i < 0 {
		var names []string
		for _, th := range l.Theorems {
			names = append(names, th.Name)
		}
		return nil, fmt.Errorf("learner %q does not claim %q: it claims %s", l.Name, theorem, cmp.Or(strings.Join(names, ", "), "nothing"))
	}
	task := progress.Start(len(g.Losses))
	defer task.Done()
	tr, err := newTrace(g, l, task)
	if err != nil {
		return nil, err
	}
	return newChecker(g).judge(tr, l.Theorems[i], rounds...)
}

// checker finds a game's minimisers at most once, and only if a theorem wants them.
type checker struct{ minimizers func() ([][]float64, error) }

func newChecker(g *game) checker { return checker{sync.OnceValues(g.minimizers)} }

func (c checker) judge(tr *trace, th Theorem, rounds ...int) (verdicts []verdict, err error) {
	path := tr.Comparator
	if th.StronglyConvex {
		if unmet := tr.stronglyConvex(); unmet != nil {
			return []verdict{inapplicable(unmet.Error())}, nil
		}
		if path, err = c.minimizers(); err != nil {
			return nil, err
		}
	}
	against, err := tr.against(path)
	if err != nil {
		return nil, err
	}
	for _, t := range rounds {
		v, err := th.judge(tr.facts(against, t))
		if err != nil {
			return nil, fmt.Errorf("theorem %q: %w", th.Name, err)
		}
		verdicts = append(verdicts, v)
	}
	return verdicts, nil
}
