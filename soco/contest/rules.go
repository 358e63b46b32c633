// Package contest compares learners fairly: each is tuned on some problems, and then judged on others.
//
// [Rules.Run] gives a table with the settings chosen, and paired confidence intervals for the differences.
// [Rules.Play] also keeps what was tried, and the learners that were chosen.
package contest

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/socolab/socolab/soco"
	"github.com/socolab/socolab/soco/internal/fail"
	"github.com/socolab/socolab/soco/internal/parallel"
	"github.com/socolab/socolab/soco/internal/progress"
)

// Rules say where the entries are tuned and judged, and by what.
type Rules struct {
	// Each entry is tuned for its least mean Measure on Train, and then judged on Test.
	// Train may be empty if no entry has settings to choose from.
	Train, Test []soco.Problem
	// Measure is one of the totals of [soco.Run], such as net_regret or cum_move. By default it is cum_cost.
	Measure string
	// Skip is how many rounds of each test problem are played before the counting begins.
	Skip int
}

// Split returns the rules for a single sequence, such as a log: tune on its first rounds, play the whole,
// and count only the rest. The problem on which the entries are tuned ends after those rounds,
// so not even a learner that looks ahead sees a later one.
func Split(p soco.Problem, rounds int) Rules {
	early := p
	if rounds < 1 || rounds >= len(p.Losses) {
		early.Err = cmp.Or(p.Err, fmt.Errorf("a split after round %d of %d must leave a round on each side",
			rounds, len(p.Losses)))
	} else {
		early.Losses = p.Losses[:rounds:rounds]
		early.Comparator = slices.Clip(p.Comparator[:min(rounds, len(p.Comparator))])
	}
	return Rules{Train: []soco.Problem{early}, Test: []soco.Problem{p}, Skip: rounds}
}

// totals are the columns of a run that add up over its rounds. Those after queries need a comparator.
var totals = []string{"cum_hit", "cum_move", "cum_cost", "queries", "regret", "smoothed_regret", "net_regret"}

// score is what one learner paid on each of some problems, or NaN where it did not finish.
type score struct{ measure, hit, move []float64 }

// play returns what the setting pays on each problem, after the first skip rounds. A setting that
// fails gets its first error, in which stage names the problems, and is not played again.
func (r Rules) play(s *setting, stage string, problems []soco.Problem, skip int, task *progress.Task) score {
	unknown := slices.Repeat([]float64{math.NaN()}, len(problems))
	paid := score{unknown, slices.Clone(unknown), slices.Clone(unknown)}
	if s.err != nil {
		return paid
	}
	playOne := func(i int) {
		defer task.Add(1)
		rounds := len(problems[i].Losses)
		run := soco.Settings{Every: cmp.Or(max(skip, 0), rounds)}.Run(problems[i], s.learner)
		switch {
		case run.Err != nil:
			fail.Refuse("%s problem %d: %w", stage, i+1, run.Err)
		case !slices.Contains(run.Names(), r.Measure):
			fail.Refuse("%s problem %d: %s needs a comparator: set Problem.Comparator, or measure cum_cost",
				stage, i+1, r.Measure)
		case skip < 0 || skip >= rounds:
			fail.Refuse("%s problem %d has %d rounds, so Skip cannot be %d", stage, i+1, rounds, skip)
		}
		total := func(name string) float64 {
			sums := run.Col(name).Float()
			if skip == 0 {
				return sums[0]
			}
			return sums[len(sums)-1] - sums[0]
		}
		paid.measure[i], paid.hit[i], paid.move[i] = total(r.Measure), total("cum_hit"), total("cum_move")
	}
	s.err = fail.Attempt(func() { parallel.Do(len(problems), playOne) })
	return paid
}

// check finds the faults of the rules themselves, which would otherwise be blamed on every entry.
// It plays a learner that cannot fail, so that any failure is a problem's.
func (r Rules) check() {
	switch {
	case !slices.Contains(totals, r.Measure):
		fail.Refuse("the Measure %q is not one of a run's totals: %s", r.Measure, strings.Join(totals, ", "))
	case len(r.Test) == 0:
		fail.Refuse("there is no problem to judge on: set Rules.Test, or use Split")
	}
	idle := &setting{learner: soco.Learner{Name: "staying at the start", Start: func(soco.Setup) soco.Step {
		return func([]float64, *soco.Round) {}
	}}}
	r.play(idle, "training", r.Train, 0, nil)
	r.play(idle, "test", r.Test, r.Skip, nil)
	fail.Check(idle.err)
}
