package appendix

import (
	"math"

	"github.com/socolab/socolab/datasets"
	"github.com/socolab/socolab/soco"
)

// The authors round each action to five decimals, so an exact run agrees with their totals to within this.
const publishedTolerance = 0.01

// printedTotal is a learner's hitting and movement cost, as published.
type printedTotal struct {
	learner   soco.Learner
	hit, move float64
}

func reproduce(p soco.Problem, totals ...printedTotal) Result {
	var learners []soco.Learner
	for _, t := range totals {
		learners = append(learners, t.learner)
	}
	r := Compare(p, learners...)
	for _, t := range totals {
		r = r.Expect(t.learner.Name, t.hit, t.move, publishedTolerance)
	}
	return r
}

// published returns the experiments of Mhaisen and Iosifidis, arXiv:2601.15984.
func published() []Experiment {
	const lazy = 0 // stands for lazy GD, as k = 1 does for OGD
	// single runs k-lazyGD at the rate c/√(t+1), for each row of k, hitting cost and movement cost.
	single := func(name, title string, s sequence, c float64, rows ...[3]float64) Experiment {
		var totals []printedTotal
		for _, row := range rows {
			k, rate := int(row[0]), soco.InvSqrt(c)
			l := soco.KLazyGD(k, rate)
			switch k {
			case 1:
				l = soco.OGD(rate)
			case lazy:
				l = soco.LazyGD(rate)
			}
			totals = append(totals, printedTotal{l, row[1], row[2]})
		}
		return s.experiment(name, title, map[string]any{"rate": "c/√(t+1)", "c": c}, totals)
	}
	ensembles := func(name, title string, s sequence, plain, kLazy [2]float64) Experiment {
		root, ks := math.Sqrt(float64(s.phases*s.rounds)), []int{500, 250, 125, 60, 30}
		var etas []float64
		var greedy, patient []soco.Learner
		for i, k := range ks {
			etas = append(etas, math.Ldexp(1, i)/root)
			greedy, patient = append(greedy, soco.OGD(soco.Constant(etas[i]))), append(patient, soco.KLazyGD(k, soco.Constant(etas[i])))
		}
		b := 2 * math.Sqrt(10) / (3 * root)
		return s.experiment(name, title, map[string]any{"eta": etas, "k": ks, "b": b}, []printedTotal{
			{soco.Ensemble(greedy, nil, b).Named("SAder"), plain[0], plain[1]},
			{soco.Ensemble(patient, nil, b).Named("SAder-k"), kLazy[0], kLazy[1]},
		})
	}
	example := func(build func(int) soco.Problem) sequence {
		return sequence{1, 101, 0, func(_, rounds int) soco.Problem { return build(rounds).WithBestFixed() }}
	}
	const seed = 42
	stochastic := sequence{15, 4000, seed, func(phases, rounds int) soco.Problem { return datasets.Stochastic(phases, rounds, seed) }}
	type row = [3]float64
	return []Experiment{
		single("example-i", "Example (i): cycling gradients, against the best fixed point", example(datasets.Cycling), 1,
			row{1, -3.5501, 13.7274}, row{lazy, -9.7071, 1}, row{5, -4.04, 12.8754}),
		single("example-ii", "Example (ii): zigzag gradients, against the best fixed point", example(datasets.Zigzag), 1,
			row{1, -93.3989, 13.0997}, row{lazy, -98.58, 3.2043}),
		single("stochastic", "The stochastic sequence", stochastic, math.Sqrt(60),
			row{1, -16040.5165, 3227.9207}, row{lazy, -1186.8571, 123.0065}, row{65, -16243.0159, 1947.7736},
			row{150, -16183.5501, 1464.0630}, row{300, -15950.6358, 1088.9228}, row{1500, -13785.1360, 495.1220}),
		single("corrupted", "The corrupted sequence", sequence{10, 2000, 0, datasets.Corrupted}, 4,
			row{1, -7207.5278, 179.4771}, row{lazy, -0.6921, 5.1968}, row{50, -7224.4239, 46.7736},
			row{150, -7022.2926, 21.1219}, row{500, -7243.3901, 8.4971}, row{1500, -5041.3012, 8.4971}),
		single("worst-case", "The worst case for laziness", sequence{5, 600, 0, datasets.Alternating}, math.Sqrt(10),
			row{1, -1320.3129, 4.0249}, row{lazy, -266.9818, 2.2361}, row{19, -1300.5780, 4.0249}),
		ensembles("corrupted-ensembles", "Ensembles on the corrupted sequence", sequence{10, 4000, 0, datasets.Corrupted},
			[2]float64{-14332.5134, 179.6743}, [2]float64{-14409.8286, 53.9164}),
		ensembles("stochastic-ensembles", "Ensembles on the stochastic sequence", stochastic,
			[2]float64{-15554.0774, 1129.2684}, [2]float64{-15714.5815, 1004.0924}),
	}
}

type sequence struct {
	phases, rounds, seed int // the seed is 0 if nothing is random
	build                func(phases, rounds int) soco.Problem
}

func (s sequence) experiment(name, title string, parameters map[string]any, totals []printedTotal) Experiment {
	var names []string
	for _, t := range totals {
		names = append(names, t.learner.Name)
	}
	if parameters["phases"], parameters["rounds"], parameters["learners"] = s.phases, s.rounds, names; s.seed != 0 {
		parameters["seed"] = s.seed
	}
	return Experiment{name, title, parameters, func() Result { return reproduce(s.build(s.phases, s.rounds), totals...) }}
}
