package appendix

import (
	"cmp"
	"fmt"
	"math"

	"github.com/go-gota/gota/dataframe"
	"gonum.org/v1/gonum/stat"

	"github.com/socolab/socolab/datasets"
	"github.com/socolab/socolab/soco"
	"github.com/socolab/socolab/soco/baselines"
	"github.com/socolab/socolab/soco/nb"
)

// lessons returns the main experiment of each theorem's notebook. Each has one figure, "main".
func lessons() []Experiment {
	return []Experiment{klazyBound(), threshold(), ogdBound(), omgdQueries(), unknownPath(), lookahead()}
}

func mainFigure(caption string, style nb.Style, data dataframe.DataFrame, x string, ys ...string) []Figure {
	return []Figure{{Name: "main", Caption: caption, Data: data, Style: style, X: x, Y: ys}}
}

func klazyBound() Experiment {
	const phases, rounds, seed, pathLength = 8, 500, 1, 14
	k, sigma := soco.KStar(phases*rounds, pathLength, 1), soco.SigmaStar(phases*rounds, 1, 1, pathLength, 1)
	parameters := map[string]any{"phases": phases, "rounds": rounds, "seed": seed, "k": k, "sigma": sigma}
	return Experiment{"klazy-bound", "The k-lazy bound, term by term", parameters, func() Result {
		p, l := datasets.Stochastic(phases, rounds, seed), soco.KLazyGD(k, soco.Constant(1/sigma))
		return Result{Checks: soco.Check(p, l), Figures: mainFigure(
			"The smoothed regret of k-lazyGD at k* and σ*, beneath klazy-upper and among its five terms.",
			nb.Style{Overlay: true, Dashed: []string{"bound"}, YLabel: "cost so far"},
			soco.BoundCurve(p, l, "klazy-upper"), "t", "measured", "stability", "path", "laziness", "start", "movement")}
	}}
}

func threshold() Experiment {
	const seeds = 200
	sizes, zs := [][2]int{{1024, 4}, {4096, 16}, {8192, 2}}, []float64{0.25, 0.5, 1, 2, 4, 8, 16, 32}
	parameters := map[string]any{"rounds_and_phases": sizes, "z": zs, "seeds": soco.Seeds(seeds)}
	return Experiment{"threshold", "The threshold in k", parameters, func() Result {
		var rows nb.Rows
		for _, size := range sizes { // with R = G = 1
			rounds, phases := size[0], size[1]
			budget := 2 * float64(2*phases-1)
			unit, scale := math.Sqrt(float64(rounds)/(budget+2)), math.Sqrt(float64(rounds)*(budget+2))
			rate := soco.Constant(1 / soco.SigmaStar(rounds, 1, 1, budget, 0))
			for _, z := range zs {
				k := int(z * unit) // the sizes make it whole and even
				l := soco.KLazyGD(k, rate)
				targeted := soco.Settings{Every: rounds}.Run(datasets.LazyAdversary(k, phases, rounds, 1, 1), l)
				random := soco.Sweep(soco.Grid{"seed": soco.Seeds(seeds)}, func(a soco.Params) (soco.Problem, soco.Learner) {
					return datasets.RandomSigns(2*phases, rounds/(2*phases), 1, 1, a.Int("seed")), l
				})
				if err := cmp.Or(targeted.Err, random.Err); err != nil {
					return Result{Err: err}
				}
				worse := max(nb.Last(targeted, "regret"), stat.Mean(nb.Column(random, "regret"), nil))
				rows.Add("size", fmt.Sprintf("T = %d, P = %g", rounds, budget), "k", k, "z", z, "regret", worse/scale,
					"max(1/√π, z/4)", max(1/math.Sqrt(math.Pi), z/4), "upper bound, 2 + z", 2+z)
			}
		}
		return Result{Figures: mainFigure(
			"The regret of k-lazyGD on the worse of two constructions: flat in k, then linear. P′ = P + 2R.",
			nb.Style{By: "size", LogX: true, LogY: true, Dashed: []string{"max(1/√π, z/4)", "upper bound, 2 + z"}, XLabel: "z = k / √(RT/P′)", YLabel: "regret / (G √(RTP′))"},
			rows.Frame(), "z", "regret")}
	}}
}

func ogdBound() Experiment {
	const kappa, speed, rounds = 2, 0.001, 2000
	parameters := map[string]any{"kappa": kappa, "speed": speed, "rounds": rounds}
	return Experiment{"ogd-bound", "The squared-path bound for OGD, as printed and mended", parameters, func() Result {
		p, l := datasets.Quadratics{Kappa: kappa, Speed: speed}.Problem(rounds), soco.OGD(soco.Constant(soco.EtaStar(1, kappa)))
		mended, printed := soco.BoundCurve(p, l, "ogd-squared-path"), soco.BoundCurve(p, l, "ogd-squared-path-printed")
		data := mended.Select([]string{"t", "measured", "bound"}).Rename("regret", "measured").Rename("J₁ mended", "bound").
			CBind(printed.Select("bound").Rename("J₁ printed", "bound"))
		return Result{
			Err: cmp.Or(mended.Err, printed.Err), Checks: soco.Check(p, l), Violations: []string{"ogd-squared-path-printed", "ogd-path-printed"},
			Figures: mainFigure("OGD at η* on a steadily drifting quadratic. Its regret passes the printed bound and stays beneath the mended one.",
				nb.Style{Dashed: []string{"J₁ mended", "J₁ printed"}}, data, "t", "regret"),
		}
	}}
}

func omgdQueries() Experiment {
	const speed, rounds = 0.0001, 20_000
	kappas := []float64{2, 4, 8, 16, 32}
	learners := func(kappa float64) []soco.Learner {
		long := soco.Constant(1 / kappa)
		return []soco.Learner{
			soco.OGD(soco.Constant(soco.EtaStar(1, kappa))).Named("OGD, η = η*"), soco.OGD(long).Named("OGD, η = 1/β"),
			soco.OMGD(soco.StepsPrinted(kappa), long).Named("OMGD, K printed"), soco.OMGD(soco.StepsProved(kappa), long).Named("OMGD, K proved"),
		}
	}
	problem := func(kappa float64) soco.Problem {
		return datasets.Quadratics{Kappa: kappa, Speed: speed}.Problem(rounds)
	}
	parameters := map[string]any{"kappa": kappas, "speed": speed, "rounds": rounds}
	return Experiment{"omgd-queries", "Regret and gradient queries against the condition number", parameters, func() Result {
		data := soco.Sweep(soco.Grid{"kappa": kappas, "method": {0, 1, 2, 3}}, func(a soco.Params) (soco.Problem, soco.Learner) {
			return problem(a.Float("kappa")), learners(a.Float("kappa"))[a.Int("method")]
		})
		return Result{Checks: soco.Check(problem(8), learners(8)[1], learners(8)[3]), Figures: mainFigure(
			"OMGD buys a regret that hardly depends on κ with queries in proportion to κ. The two OGDs make the same number of queries.",
			nb.Style{LogX: true, LogY: true, XLabel: "condition number κ"}, data, "kappa", "regret", "queries")}
	}}
}

func unknownPath() Experiment {
	const phases = 8
	horizons := []int{1 << 8, 1 << 10, 1 << 12, 1 << 14, 1 << 16, 1 << 18}
	pathLength := (phases - 1) * 2 / math.Sqrt(5)
	return Experiment{"unknown-path", "The price of not knowing the path length", map[string]any{"phases": phases, "rounds": horizons}, func() (r Result) {
		var rows nb.Rows
		for _, rounds := range horizons {
			told := soco.KLazyGD(soco.KStar(rounds, pathLength, 1), soco.Constant(1/soco.SigmaStar(rounds, 1, 1, pathLength, 1)))
			r.Checks = soco.Check(datasets.Alternating(phases, rounds/phases), soco.SAder(), soco.SAderK(), told.Named("k-lazyGD, told P"))
			if r.Checks.Err != nil {
				return r
			}
			scale := math.Sqrt((pathLength + 1) * float64(rounds))
			for _, c := range r.Checks.Maps() {
				rows.Add("learner", c["learner"], "rounds", rounds, "regret", c["measured"].(float64)/scale, "bound", c["bound"].(float64)/scale)
			}
		}
		r.Figures = mainFigure("Smoothed regret and its bound over √((P+1)T), on alternating phases. A factor log T would be a line that keeps rising.",
			nb.Style{LogX: true, Dashed: []string{"bound"}, XLabel: "horizon T", YLabel: "smoothed regret / √((P+1)T)"}, rows.Frame(), "rounds", "regret")
		return r
	}}
}

func lookahead() Experiment {
	const hours = 14 * 24
	windows := []int{1, 3, 4, 6, 8, 12, 24} // at 2, removing a unit saves just what it costs, and rounding would choose the plan
	return Experiment{"lookahead", "The price of not knowing the future", map[string]any{"hours": hours, "windows": windows}, func() Result {
		p, smooth := datasets.Departures(), datasets.Capacity{Under: 4, Squared: true, Movement: soco.SquaredL2(4)}.Problem(datasets.Flights(), "departures")
		p.Losses, smooth.Losses = p.Losses[:hours], smooth.Losses[:hours]
		var rows nb.Rows
		for _, w := range windows {
			ratios := soco.CompetitiveRatio(p, baselines.RHC(w).Named("RHC"), baselines.AFHC(w).Named("AFHC"))
			if ratios.Err != nil {
				return Result{Err: ratios.Err}
			}
			for _, row := range ratios.Maps() {
				rows.Add("learner", row["learner"], "window", w, "ratio", row["ratio"], "optimum", 1)
			}
		}
		checks := soco.Check(p.WithBestFixed(), baselines.Ader(), baselines.OptimisticOGD(soco.Constant(2)), baselines.RHC(hours), baselines.AFHC(12)).
			RBind(soco.Check(smooth, baselines.FollowTheMinimizer(), baselines.ROBD(1)))
		figures := mainFigure("Planners that see w hours ahead, on the first two weeks of departures from New York.",
			nb.Style{LogX: true, Dashed: []string{"optimum"}, XLabel: "hours seen ahead, w", YLabel: "cost / offline optimum"}, rows.Frame(), "window", "ratio")
		figures[0].Tolerance = 1e-3 // whole-number prices make some plans tie, and rounding chooses among them
		return Result{Checks: checks, Figures: figures}
	}}
}
