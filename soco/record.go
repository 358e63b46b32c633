package soco

import (
	"fmt"

	"github.com/socolab/socolab/soco/internal/fail"
	"github.com/socolab/socolab/soco/internal/frame"
	"github.com/socolab/socolab/soco/internal/progress"
	"github.com/socolab/socolab/soco/internal/vec"
)

// recorder observes a player. It keeps the totals of the run, and the rows that the settings ask for.
type recorder struct {
	settings Settings
	game     *game
	player   *Player
	weights  []float64
	source   func(*Player) []float64 // nil unless the settings ask for Unprojected

	hits, moves                   vec.Total
	regret, path, comparatorMoves vec.Total

	block   frame.Block
	nextRow int       // the next round to keep
	vectors []float64 // its optional columns
}

// record plays a run. It refuses at once if the frame of the given number of runs like it would not fit.
func (s Settings) record(g *game, l Learner, runs int, task *progress.Task) frame.Block {
	s.Every = min(max(s.Every, 1), len(g.Losses))
	r, setup := &recorder{settings: s, game: g, nextRow: s.Every}, g.setup.toldTo(l)
	if s.Weights {
		r.weights, setup.ShowWeights = []float64{1}, r.showWeights
	}
	if s.Unprojected {
		r.source = watch(&setup, g)
	}
	r.player = newPlayer(l, setup)
	const stride = 1024 // rounds between reports
	g.play(r.player, func() {
		t := r.player.round.index
		if t == 0 {
			r.open(runs)
		} else {
			r.add(t)
		}
		if t+1 == r.nextRow || r.source != nil {
			r.holdVectors(t + 1)
		}
		if t%stride == stride-1 {
			task.Add(stride)
		}
	})
	task.Add((len(g.Losses) + 1) % stride)
	return r.block
}

func (r *recorder) showWeights(weights []float64) {
	if r.block.Names != nil && len(weights) != len(r.weights) {
		fail.Refuse("it shows %d weights, and showed %d in its Start", len(weights), len(r.weights))
	}
	r.weights = weights
}

// open names the columns, once the learner has said how many weights it has.
func (r *recorder) open(runs int) {
	g, s := r.game, r.settings
	names := []string{"t", "hit", "move", "cum_hit", "cum_move", "cum_cost", "queries"}
	if len(g.Comparator) > 0 {
		names = append(names, "path_length", "regret", "smoothed_regret", "net_regret")
	}
	add := func(wanted bool, prefix string, n int) {
		for i := 1; wanted && i <= n; i++ {
			names = append(names, fmt.Sprint(prefix, i))
		}
	}
	add(s.Actions, "x", g.dim)
	add(s.Actions && len(g.Comparator) > 0, "u", g.dim)
	add(s.Unprojected, "y", g.dim)
	add(s.Weights, "w", len(r.weights))
	rows := (len(g.Losses)-1)/s.Every + 1
	cells := float64(runs) * float64(rows) * float64(len(names)+1)
	checkFrameFits(cells, blockBytes+frameBytes, s.Every)
	r.block = frame.Block{
		Labels: []frame.Label{{Name: "learner", Value: r.player.learner.Name}},
		Names:  names, Whole: []string{"t", "queries"}, Values: make([]float64, 0, rows*len(names)),
	}
}

// add enters round t, which has just been played.
func (r *recorder) add(t int) {
	g, p := r.game, r.player
	r.hits.Add(p.round.hit)
	r.moves.Add(p.move)
	hits, moves := r.hits.Value(), r.moves.Value()
	if len(g.Comparator) > 0 {
		u, last := g.Comparator[t-1], g.Start
		if t > 1 {
			last = g.Comparator[t-2]
			r.path.Add(vec.Distance(last, u))
		}
		r.comparatorMoves.Add(g.Movement.Cost(last, u))
		copy(p.scratch, u) // the caller's slice never reaches a user's loss
		r.regret.Add(p.round.hit - value(p.round.loss, p.scratch))
	}
	path, regret, comparatorMoves := r.path.Value(), r.regret.Value(), r.comparatorMoves.Value()
	if !vec.Finite(hits + moves + path + regret + comparatorMoves) {
		fail.Refuse("the costs overflow: rescale the problem")
	}
	if t != r.nextRow {
		return
	}
	row := append(r.block.Values, float64(t), p.round.hit, p.move, hits, moves, hits+moves, float64(p.round.queries))
	if len(g.Comparator) > 0 {
		row = append(row, path, regret, regret+moves, regret+(moves-comparatorMoves))
	}
	r.block.Values = append(row, r.vectors...)
	r.nextRow = min(t+r.settings.Every, len(g.Losses))
}

// holdVectors takes the optional columns of round t, which is about to be played.
func (r *recorder) holdVectors(t int) {
	r.vectors = r.vectors[:0]
	if r.settings.Actions {
		r.vectors = append(r.vectors, r.player.x...)
	}
	if r.settings.Actions && t <= len(r.game.Comparator) {
		r.vectors = append(r.vectors, r.game.Comparator[t-1]...)
	}
	if r.source != nil {
		r.vectors = append(r.vectors, r.source(r.player)...)
	}
	r.vectors = append(r.vectors, r.weights...)
}
