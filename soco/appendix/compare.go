package appendix

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/socolab/socolab/soco"
	"github.com/socolab/socolab/soco/internal/frame"
	"github.com/socolab/socolab/soco/nb"
)

// Compare runs the learners on a problem that has a comparator, and checks their
// theorems. Two figures show the first two coordinates of the sequence, with gradients
// taken at the start point: "opening" its first 250 rounds, and "sequence" the whole.
// The figure "costs" shows the movement cost, the hitting regret and the net regret.
// The whole run is drawn at about 1,000 rounds.
func Compare(p soco.Problem, learners ...soco.Learner) Result {
	every := max(len(p.Losses)/1000, 1)
	costs := soco.Settings{Every: every}.Compare(p, learners...)
	if _, err := frame.Index(costs, "regret"); err != nil {
		return Result{Err: err}
	}
	stayPut := soco.Learner{Start: func(soco.Setup) soco.Step { return func([]float64, *soco.Round) {} }}
	still, err := soco.Measure(p, stayPut)
	if err != nil {
		return Result{Err: err}
	}
	var opening, whole nb.Rows
	for i := range min(len(still.Start), 2) {
		var sum float64
		for t, g := range still.Grads {
			sum += g[i]
			if t < 250 {
				opening.Add("coordinate", i+1, "t", t+1, "gradient", g[i])
			}
			if (t+1)%every == 0 {
				whole.Add("coordinate", i+1, "t", t+1, "sum of gradients", sum, "comparator", p.Comparator[t][i])
			}
		}
	}
	return Result{Checks: soco.Check(p, learners...), theorems: claimedBy(learners...), Figures: []Figure{
		{
			Name: "opening", Caption: "The gradients of the first rounds, in at most two coordinates.",
			Data: opening.Frame(), X: "t", Y: []string{"gradient"},
			Style: nb.Style{By: "coordinate", Width: 8, Height: 1.7},
		},
		{
			Name: "sequence", Caption: "The running sum of the gradients, and the comparator, in the same coordinates.",
			Data: whole.Frame(), X: "t", Y: []string{"sum of gradients", "comparator"},
			Style: nb.Style{By: "coordinate", Height: 2},
		},
		{
			Name: "costs", Caption: "Movement cost, regret in hitting cost alone, and net regret, which counts " +
				"the moves of the learner and of the comparator.",
			Data: costs, X: "t", Y: []string{"cum_move", "regret", "net_regret"},
			Style: nb.Style{Height: 2.8},
		},
	}}
}

// Expect adds to a result of [Compare] the named learner's published hitting and movement costs.
func (r Result) Expect(learner string, hit, move, tolerance float64) Result {
	costs := r.Data("costs")
	r.Err = cmp.Or(r.Err, costs.Err)
	if r.Err != nil {
		return r
	}
	for i, name := range slices.Backward(costs.Col("learner").Records()) {
		if name == learner {
			r.Totals = append(slices.Clip(r.Totals),
				Total{learner, "hitting cost", hit, costs.Col("cum_hit").Elem(i).Float(), tolerance},
				Total{learner, "movement cost", move, costs.Col("cum_move").Elem(i).Float(), tolerance})
			return r
		}
	}
	r.Err = fmt.Errorf("a total is expected of %q, and no learner has that name", learner)
	return r
}
