package soco

import (
	"slices"

	"github.com/go-gota/gota/dataframe"

	"github.com/socolab/socolab/soco/internal/fail"
	"github.com/socolab/socolab/soco/internal/frame"
	"github.com/socolab/socolab/soco/internal/progress"
)

// Run plays the learner on the problem. Row t holds what x_t paid:
//
//	learner, t          the learner's name, and the round from 1
//	hit, move           f_t(x_t) and m(x_t − x_{t−1})
//	cum_hit, cum_move   their sums so far
//	cum_cost            cum_hit + cum_move
//	queries             gradients and values asked for so far, round t's included
//
// and, if the problem has a comparator u:
//
//	path_length         Σ‖u_t − u_{t−1}‖, from t = 2
//	regret              Σ f_t(x_t) − f_t(u_t)
//	smoothed_regret     regret + cum_move
//	net_regret          smoothed_regret − Σ m(u_t − u_{t−1}), with u_0 = x_0
func Run(p Problem, l Learner) dataframe.DataFrame { return Settings{}.Run(p, l) }

// Compare stacks the rows of [Run] for several learners. A name that repeats gets a number.
func Compare(p Problem, learners ...Learner) dataframe.DataFrame {
	return Settings{}.Compare(p, learners...)
}

// Run is [Run] with these settings.
func (s Settings) Run(p Problem, l Learner) dataframe.DataFrame { return s.Compare(p, l) }

// Compare is [Compare] with these settings.
func (s Settings) Compare(p Problem, learners ...Learner) (df dataframe.DataFrame) {
	defer fail.Catch(&df.Err, prefix)
	s.checkEvery()
	return s.compare(newGame(p), learners)
}

func (s Settings) compare(g *game, learners []Learner) dataframe.DataFrame {
	task := progress.Start(len(learners) * len(g.Losses))
	defer task.Done()
	blocks := make([]frame.Block, len(learners))
	for i, name := range distinctNames(learners) {
		blocks[i] = s.record(g, learners[i].Named(name), answersFor(i, len(learners)), task)
	}
	return stack(blocks, s.Every)
}

// stack makes the frame of several runs.
func stack(blocks []frame.Block, every int) dataframe.DataFrame {
	var rows, columns int
	for _, b := range blocks {
		if slices.Contains(b.Names, "regret") != slices.Contains(blocks[0].Names, "regret") {
			fail.Refuse("some of the problems have a comparator and some have none")
		}
		rows += len(b.Values) / len(b.Names)
		columns = max(columns, len(b.Labels)+len(b.Names))
	}
	// The first run answered for the size of all, but those of a sweep may differ.
	checkFrameFits(float64(rows)*float64(columns), frameBytes, every)
	return frame.Stack(blocks...)
}
