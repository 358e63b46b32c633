package contest

import (
	"cmp"
	"slices"

	"github.com/go-gota/gota/dataframe"
	"gonum.org/v1/gonum/stat"

	"github.com/socolab/socolab/soco/internal/fail"
	"github.com/socolab/socolab/soco/internal/frame"
	"github.com/socolab/socolab/soco/internal/parallel"
	"github.com/socolab/socolab/soco/internal/progress"
)

// Run holds the contest on all cores, with the same numbers on any number of them.
// It returns a row for each entry, in order:
//
//	learner, settings              its name, and what was chosen, as text
//	train, test                    the means of the Measure
//	difference                     its test less the first entry's
//	difference_lo, difference_hi   Student's 95% interval for that, paired by problem, or NaN with one problem
//	edge                           the parameters, of three values or more, whose best was at an end of the grid
//	test_hit, test_move            the mean hitting and movement costs on the test
//	failed, failure                how many of its settings failed, and the reason of one
//
// Of settings that tie, the first wins. One that fails, panics or diverges on any training problem loses,
// and the contest goes on. If all do, the entry's row shows the first, with NaN for its numbers.
// If the one chosen fails on a test problem, the test's numbers are NaN.
// A fault in the rules, a problem or a grid is the frame's Err.
func (r Rules) Run(entries ...Entry) dataframe.DataFrame { return r.Play(entries...).Table }

// Play is [Rules.Run], and keeps more of the contest than its table.
func (r Rules) Play(entries ...Entry) (result Result) {
	defer fail.Catch(&result.Table.Err, "contest: ")
	r.Measure = cmp.Or(r.Measure, "cum_cost")
	if len(entries) == 0 {
		fail.Refuse("no entry was given")
	}
	var field []*contestant
	var all []*setting
	for i, e := range entries {
		fail.Within(func() { field = append(field, e.enter(len(r.Train) > 0)) }, "entry %d, %q", i+1, e.Name)
		all = append(all, field[i].tried...)
	}
	task := progress.Start(len(all)*len(r.Train) + len(field)*len(r.Test))
	defer task.Done()
	r.check()
	parallel.Do(len(all), func(i int) {
		all[i].train = stat.Mean(r.play(all[i], "training", r.Train, 0, task).measure, nil)
	})
	names := make([]string, len(field))
	parallel.Do(len(field), func(i int) {
		c := field[i]
		// cmp.Compare puts NaN lowest, so a setting that failed loses. Of equals, MaxFunc takes the first.
		c.chosen = slices.MaxFunc(c.tried, func(a, b *setting) int { return cmp.Compare(-a.train, -b.train) })
		c.test = r.play(c.chosen, "test", r.Test, r.Skip, task)
		names[i] = cmp.Or(c.Name, c.chosen.learner.Name)
	})
	for i, name := range frame.Distinct(names) {
		field[i].Name = name
	}
	return Result{Table: table(field), field: field}
}
