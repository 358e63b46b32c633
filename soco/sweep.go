package soco

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gota/gota/dataframe"

	"github.com/socolab/socolab/soco/internal/fail"
	"github.com/socolab/socolab/soco/internal/frame"
	"github.com/socolab/socolab/soco/internal/parallel"
	"github.com/socolab/socolab/soco/internal/progress"
)

// Sweep plays a run for each point of the grid, on all cores, so build must be
// safe to call concurrently. Each run gives the last row of [Run], after a column
// for each parameter, in the order of [Grid.Points].
func Sweep(grid Grid, build func(a Params) (Problem, Learner)) dataframe.DataFrame {
	return Settings{}.Sweep(grid, build)
}

// Sweep is [Sweep] with these settings.
func (s Settings) Sweep(grid Grid, build func(a Params) (Problem, Learner)) (df dataframe.DataFrame) {
	defer fail.Catch(&df.Err, prefix)
	points := fail.Must(grid.Points())
	s.checkEvery()
	if build == nil {
		fail.Refuse("the sweep's function is nil")
	}
	s.Every = cmp.Or(s.Every, math.MaxInt)
	blocks := make([]frame.Block, len(points))
	task := progress.Start(len(points))
	defer task.Done()
	parallel.Do(len(points), func(i int) {
		play := func() { blocks[i] = s.sweepPoint(points[i], build, answersFor(i, len(points))) }
		fail.Within(play, "at %v", points[i])
		task.Add(1)
	})
	return stack(blocks, s.Every)
}

func (s Settings) sweepPoint(a Params, build func(Params) (Problem, Learner), runs int) frame.Block {
	p, l := build(a)
	block := s.record(newGame(p), l.Named(distinctNames([]Learner{l})[0]), runs, nil)
	for i, name := range a.names {
		if name == "learner" || slices.Contains(block.Names, name) {
			fail.Refuse("the parameter %q has the name of a run's column: rename it", name)
		}
		block.Labels = slices.Insert(block.Labels, i, frame.Label{Name: name, Value: a.values[i]})
	}
	return block
}
