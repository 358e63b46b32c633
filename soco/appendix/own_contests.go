package appendix

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gota/gota/dataframe"

	"github.com/socolab/socolab/datasets"
	"github.com/socolab/socolab/soco"
	"github.com/socolab/socolab/soco/baselines"
	"github.com/socolab/socolab/soco/contest"
	"github.com/socolab/socolab/soco/nb"
)

// Our experiments that tune each learner on some rounds, and judge it on others.

// phased is the entry of a learner that has a k and a step size.
func phased(name string, build func(int, soco.Rate) soco.Learner, ks, etas []float64) contest.Entry {
	return contest.Entry{Name: name, Grid: soco.Grid{"k": ks, "η": etas}, Build: func(a soco.Params) soco.Learner {
		return build(a.Int("k"), soco.Constant(a.Float("η")))
	}}
}

func caching() Experiment {
	const size = 20
	ks, etas := []float64{1, 10, 100, 1000}, []float64{0.003, 0.01, 0.03, 0.1, 0.3, 1}
	counts := soco.Grid{"half-life": {3, 10, 30, 100, 300, 1000, 3000}, "bonus": {0, 1, 3, 10, 30, 100}}
	lfu := contest.Entry{Name: "LFU", Grid: counts, Build: func(a soco.Params) soco.Learner {
		return baselines.LFU(a.Float("half-life"), a.Float("bonus"))
	}}
	run := func() Result {
		var byK, costs nb.Rows
		for i, requests := range []func() dataframe.DataFrame{datasets.Requests, datasets.ShiftingRequests} {
			log := []string{"stable", "shifting"}[i]
			p := datasets.Cache{Size: size, Movement: soco.L1(1)}.Problem(requests(), "time", "destination")
			late, split, slacks := p, len(p.Losses)/3, append(slices.Clone(ks), float64(len(p.Losses)))
			var entries []contest.Entry
			for _, k := range slacks {
				entries = append(entries, phased(fmt.Sprintf("k-lazyGD(k=%g)", k), soco.KLazyGD, []float64{k}, etas))
			}
			entries = append(entries, phased("blocking", baselines.Blocking, ks, etas), lfu)
			table := contest.Split(p, split).Run(entries...)
			late.Losses = p.Losses[split:]
			fixed, err := soco.BestComparator(late, 0)
			if err = cmp.Or(table.Err, err); err != nil {
				return Result{Err: err}
			}
			for j, row := range table.Maps() {
				costs.Add("log", log, "learner", row["learner"], "settings", row["settings"],
					"misses", row["test_hit"], "movement", row["test_move"], "cost", row["test"])
				if j < len(slacks) {
					byK.Add("log", log, "k", int(slacks[j]), "ratio", row["test"].(float64)/fixed.Cost)
				}
			}
			costs.Add("log", log, "learner", "best fixed cache", "settings", "",
				"misses", fixed.Cost, "movement", 0, "cost", fixed.Cost)
		}
		figures := mainFigure(
			`The cost of k-lazyGD at its tuned step size, over the misses of the best fixed cache. The first point is
			OGD, and the last is lazy GD. Some laziness helps on both logs, and it helps most where popularity shifts.`,
			nb.Style{By: "log", LogX: true, YLabel: "cost / best fixed cache's"}, byK.Frame(), "k", "ratio")
		return Result{Figures: figures, Tables: []Table{{
			Name: "costs", Data: costs.Frame(), Digits: 6,
			Caption: "The costs in the last two thirds of each log. On both, LFU costs least, and blocking next.",
		}}}
	}
	return Experiment{
		Name: "caching", Title: "Laziness in a cache", Run: run,
		Sources:    []string{cachePaper, lazyPaper, blockingPaper, flightData},
		Parameters: map[string]any{"size": size, "k": ks, "eta": etas, "lfu": counts},
		Description: `Does laziness pay on real data, when every learner has its own best settings?

		A cache holds a fraction of each of about 105 items, and 20 items in all. It starts empty, pays 1 for each
		request that it misses, and pays 1 for each item that it fetches or evicts. The requests are the destinations
		of the flights from New York in 2013, with a round for each hour that has any. The stable log has all three
		airports. The shifting log has EWR, JFK and LGA in turn, for a month each. Nothing is random.

		Each learner has the settings that cost least in the first third of the rounds. The same run goes on, and only
		the rest of it is scored. Blocking holds one action for k rounds. LFU holds, whole, the items with the highest
		counts of requests, which decay with a half-life, and gives a bonus to those that it holds already. It has no
		guarantee. The best fixed cache is chosen in hindsight for the scored rounds, and pays for no movement.`,
	}
}
