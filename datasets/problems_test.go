package datasets_test

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"
	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/socolab/socolab/datasets"
	"github.com/socolab/socolab/soco"
	"github.com/socolab/socolab/soco/baselines"
)

var makers = map[string]func(dataframe.DataFrame) soco.Problem{
	"capacity": func(df dataframe.DataFrame) soco.Problem {
		return datasets.Capacity{Over: 1, Under: 3, Max: 9}.Problem(df, "X0")
	},
	"squared capacity": func(df dataframe.DataFrame) soco.Problem {
		return datasets.Capacity{Over: 1, Under: 3, Max: 9, Squared: true}.Problem(df, "X0")
	},
	"capacity with no Max": func(df dataframe.DataFrame) soco.Problem {
		return datasets.Capacity{Over: 1, Under: 7}.Problem(df, "X0")
	},
	"whole capacity": func(df dataframe.DataFrame) soco.Problem {
		return datasets.Capacity{Over: 1, Under: 3, Squared: true, Whole: true}.Problem(df, "X0")
	},
	"regression with no Radius": func(df dataframe.DataFrame) soco.Problem {
		return datasets.Regression{}.Problem(df, "X0", "X1", "X2")
	},
	"regression": func(df dataframe.DataFrame) soco.Problem {
		return datasets.Regression{Ridge: 0.1, Radius: 9}.Problem(df, "X0", "X1", "X2")
	},
	"portfolio": func(df dataframe.DataFrame) soco.Problem {
		return datasets.Portfolio{Fee: 0.1}.Problem(df, "X0", "X1", "X2")
	},
	"relatives": func(df dataframe.DataFrame) soco.Problem {
		return datasets.Portfolio{Fee: 0.1, Relatives: true}.Problem(df, "X0", "X1", "X2")
	},
	"gradients": func(df dataframe.DataFrame) soco.Problem {
		return datasets.Gradients(df, soco.Ball(2, 99), "X0", "X1")
	},
}

func randomTable(random *rand.Rand) *mat.Dense {
	table := mat.NewDense(20, 3, nil)
	table.Apply(func(_, _ int, _ float64) float64 { return 1 + 4*random.Float64() }, table)
	return table
}

// withoutLookahead lists built-in learners. Their long steps reach any bound that there is.
func withoutLookahead() []soco.Learner {
	eta := soco.Constant(0.9)
	return []soco.Learner{
		soco.OGD(eta), soco.KLazyGD(4, eta), soco.LazyGD(eta), soco.OMGD(2, eta), soco.SAder(), soco.SAderK(),
		soco.Ensemble([]soco.Learner{soco.OGD(eta), soco.LazyGD(eta)}, nil, 0.1),
		baselines.Ader(), baselines.OptimisticOGD(eta), baselines.TwoPoint(soco.OGD(eta), 1e-6, 1),
		baselines.Blocking(2, eta),
	}
}

func TestNoActionDependsOnItsOwnRowOrALaterOne(t *testing.T) {
	table := randomTable(rand.New(rand.NewPCG(1, 0)))
	for name, problem := range makers {
		for _, l := range withoutLookahead() {
			p := problem(dataframe.LoadMatrix(table))
			_, err := soco.Measure(p, l)
			var g float64
			switch _, unbounded := p.Domain.(soco.Unbounded); {
			case err != nil && unbounded:
				wantError(t, err, "Max", "Radius")
				continue
			case err != nil:
				wantError(t, err, "Problem.G")
				g = 50
			}
			actions := func(table *mat.Dense) [][]float64 {
				p := problem(dataframe.LoadMatrix(table))
				p.G = cmp.Or(g, p.G)
				return measure(t, p, l).Actions
			}
			before, mattered := actions(table), false
			for row := range 20 {
				changed := mat.DenseCopyOf(table)
				changed.SetRow(row, []float64{[]float64{0.01, 35}[row%2], 70, 0.8})
				after := actions(changed)
				if !slices.EqualFunc(before[:row+1], after[:row+1], slices.Equal) {
					t.Errorf("%s, %s: row %d changed an action at or before it", name, l.Name, row+1)
				}
				mattered = mattered || !slices.EqualFunc(before, after, slices.Equal)
			}
			if !mattered {
				t.Errorf("%s, %s: no row changed an action", name, l.Name)
			}
		}
	}
}

func TestAnUnboundedDomainHasHindsightAndChecks(t *testing.T) {
	df := dataframe.ReadCSV(strings.NewReader("a\n2\n4\n1\n"))
	p := datasets.Capacity{Over: 2, Under: 5}.Problem(df, "a")
	p.Start = []float64{10} // above every demand; then follow them, for 8 + 2 + 3
	best, err := soco.Offline(p)
	if err != nil || best.Lower > 13 || best.Cost < 13 {
		t.Errorf("the optimum 13 is given as %+v, %v", best, err)
	}
	p.Start = nil
	rash := soco.OGD(soco.Constant(100)) // plays 0, 500 and 300
	near(t, "R", measure(t, p.WithOffline(), rash).R, 500, 0)
	if status := soco.Check(p.WithOffline(), rash).Col("status").Elem(0).String(); status != soco.Holds {
		t.Errorf("klazy-upper is %s", status)
	}
	near(t, "y", column(t, soco.Settings{Unprojected: true}.Run(p, rash), "y1")[2], 300, 0)
	p.R = 1000
	wantError(t, soco.Run(p, rash).Err, "no bound", "Max")
}

// bestInWholeNumbers is dynamic programming from 0.
func bestInWholeNumbers(p soco.Problem, top int) float64 {
	cost := slices.Repeat([]float64{math.Inf(1)}, top+1)
	cost[0] = 0
	for _, f := range p.Losses {
		next := make([]float64, top+1)
		for to := range next {
			next[to] = math.Inf(1)
			for from, c := range cost {
				next[to] = min(next[to], c+p.Movement.Weight()*math.Abs(float64(to-from)))
			}
			next[to] += f.Value([]float64{float64(to)})
		}
		cost = next
	}
	return floats.Min(cost)
}

func TestTheOptimumInWholeNumbers(t *testing.T) {
	demand := column(t, datasets.Flights(), "departures")
	for i := range demand {
		demand[i] /= 7.5
	}
	optimum := func(c datasets.Capacity, rounds int) (soco.Problem, float64) {
		p := c.Problem(dataframe.New(series.New(demand[:rounds], series.Float, "d")), "d")
		best, err := soco.Settings{Gap: 1e-9}.Offline(p)
		if err != nil {
			t.Fatal(err)
		}
		return p, best.Cost
	}
	c := datasets.Capacity{Over: 1, Under: 4, Max: 14, Movement: soco.L2(2)}
	_, fractional := optimum(c, len(demand))
	near(t, "the fractional optimum", fractional, 19781.73, 0.005)
	c.Whole = true
	_, whole := optimum(c, len(demand))
	near(t, "the whole optimum", whole, 21574.2, 1e-4)
	for _, c := range []datasets.Capacity{{Over: 3, Under: 1}, {Under: 4}, {Over: 1, Under: 4, Squared: true}} {
		plain, _ := optimum(c, 200)
		c.Whole = true
		_, whole := optimum(c, 200)
		near(t, fmt.Sprintf("%+v", c), whole, bestInWholeNumbers(plain, 14), 1e-5)
	}
}

func TestCapacityKnowsItsMinimisers(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 0))
	for trial := range 400 {
		c := datasets.Capacity{
			Over: float64(random.IntN(3)), Under: float64(random.IntN(3)), Max: 6,
			Squared: trial%2 == 0, Whole: trial%4 < 2,
		}
		p := c.Problem(dataframe.LoadMatrix(randomTable(random)), "X0")
		center, weight := 3+3*random.NormFloat64(), float64(random.IntN(3))
		f := func(x float64) float64 { return p.Losses[0].Value([]float64{x}) + weight*(x-center)*(x-center)/2 }
		x, err := soco.Prox(p.Losses[0], p.Domain, []float64{center}, weight)
		if err != nil {
			t.Fatalf("%+v: %v", c, err)
		}
		for y := 0.0; y <= 6; y += 1.0 / 64 {
			if f(y) < f(x[0])-1e-12 {
				t.Fatalf("%+v, center %g, weight %g: %g is better than %g", c, center, weight, y, x[0])
			}
		}
	}
}

func TestIrregularStretchesHaveEveryLengthInRange(t *testing.T) {
	p, lengths, length := datasets.Irregular(300, 8, 1), map[int]bool{}, 0
	for i, u := range p.Comparator {
		if length++; i+1 == len(p.Comparator) || p.Comparator[i+1][0] != u[0] {
			lengths[length], length = true, 0
		}
	}
	if got := slices.Sorted(maps.Keys(lengths)); !slices.Equal(got, []int{4, 5, 6, 7, 8, 9, 10, 11, 12}) {
		t.Errorf("the lengths are %v", got)
	}
	x := []float64{1, 2, 3, 4, 5}
	near(t, "the first loss", p.Losses[0].Value(x), datasets.Stochastic(1, 8, 1).Losses[0].Value(x), 0)
	wantError(t, datasets.Irregular(3, 0, 1).Err, "Irregular", "positive")
}

func TestGeneratedSequencesStateATrueG(t *testing.T) {
	for i, p := range []soco.Problem{
		datasets.Cycling(20), datasets.Zigzag(20), datasets.Irregular(2, 9, 1), datasets.Corrupted(2, 120),
		datasets.LazyAdversary(4, 2, 9, 2, 3), datasets.RandomSigns(2, 4, 2, 3, 1), datasets.Departures(),
		datasets.Quadratics{Kappa: 3, Speed: 1, Drift: datasets.Jumps}.Problem(300),
		datasets.Deblurring{Side: 4, Speed: 9}.Problem(9),
	} {
		if seen := measure(t, p, soco.OGD(soco.Constant(50))).G; seen > p.G*(1+1e-15) {
			t.Errorf("sequence %d states G = %g, and has a gradient of %g", i, p.G, seen)
		}
	}
}

func TestLossesTellTheTruthAboutThemselves(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 0))
	for name, problem := range makers {
		p := problem(dataframe.LoadMatrix(randomTable(random)))
		facts, minimizers := measure(t, p, ogd), p.WithMinimizers().Comparator
		point := func(f soco.Loss) (x, g []float64) {
			for range p.Domain.Dim() {
				x, g = append(x, 5*random.NormFloat64()), append(g, 0)
			}
			p.Domain.Project(x)
			if len(x) == 1 { // off the kinks at whole numbers
				x[0] = math.Abs(x[0] - 0.01)
			}
			f.Grad(g, x)
			return x, g
		}
		for i, f := range p.Losses {
			x, g := point(f)
			y, h := point(f)
			estimate := fd.Gradient(nil, f.Value, x, &fd.Settings{Formula: fd.Central})
			near(t, name+": the gradient's error", floats.Distance(g, estimate, 2), 0, 1e-5)
			apart, bend := floats.Distance(x, y, 2), floats.Distance(g, h, 2)
			bounded := !(floats.Norm(g, 2) > facts.Setup.G)
			curved := bend <= facts.Beta*apart+1e-9 && bend >= facts.Alpha*apart-1e-9 || apart == 0
			minimal := f.Value(minimizers[i]) <= f.Value(x)+1e-9
			if !bounded || !curved || !minimal {
				t.Errorf("%s, round %d: G, α, β or the minimiser is wrong", name, i+1)
			}
		}
		if best, err := soco.Offline(p); err != nil || best.Lower > facts.Hit+facts.Move {
			t.Errorf("%s: offline %v, %v", name, best.Lower, err)
		}
	}
}

func TestProblemsByHand(t *testing.T) {
	df := dataframe.ReadCSV(strings.NewReader("a,b,c,d\n2,10,x,0\n4,20,1,-1\n1,40,2,1\n"))
	capacity := datasets.Capacity{Over: 2, Under: 5, Movement: soco.L2(1)}.Problem(df, "a")
	near(t, "too much", capacity.Losses[0].Value([]float64{3}), 2, 0)
	near(t, "too little", capacity.Losses[1].Value([]float64{3}), 5, 0)
	free := datasets.Capacity{Over: 0, Under: 4}.Problem(df, "a")
	near(t, "too much, at no price", free.Losses[0].Value([]float64{3}), 0, 0)
	near(t, "too much, by default", datasets.Capacity{}.Problem(df, "a").Losses[0].Value([]float64{3}), 1, 0)
	concave := soco.Problem{Domain: capacity.Domain, Losses: []soco.Loss{datasets.Capacity{Over: -1}.Loss(1)}}
	wantError(t, soco.Run(concave, ogd).Err, "not negative")
	best, err := soco.Offline(capacity) // follow the demand: 2 + 2 + 3
	if err != nil || best.Lower > 7 || best.Cost < 7 {
		t.Errorf("the optimum 7 is given as %+v, %v", best, err)
	}
	portfolio := datasets.Portfolio{}.Problem(df, "a", "b")
	near(t, "log wealth", portfolio.Losses[2].Value([]float64{0.5, 0.5}), -math.Log(1.125), 1e-15)
	gains := read(reader{}, "a,b\n1.1,1.1\n1.1,1.1\n1.1,1.1\n")
	portfolio = datasets.Portfolio{Relatives: true}.Problem(gains, "a", "b")
	near(t, "wealth from relatives", math.Exp(-measure(t, portfolio, ogd).Hit), 1.331, 1e-14)
	residual := (40-15)/math.Sqrt(50) + 2 - 1 // b against the two rows before
	regression := datasets.Regression{}.Problem(df, "a", "b")
	near(t, "regression", regression.Losses[2].Value([]float64{1, 2}), residual*residual/2, 1e-12)

	wantError(t, datasets.Capacity{}.Problem(df, "z").Err, "a, b, c, d")
	wantError(t, datasets.Capacity{}.Problem(df, "c").Err, `row 1 of the column "c"`)
	wantError(t, datasets.Capacity{}.Problem(df, "d").Err, "row 2", "negative")
	wantError(t, datasets.Capacity{Over: -1}.Problem(df, "a").Err, "Over")
	wantError(t, datasets.Portfolio{}.Problem(df, "a", "d").Err, "positive prices")
	wantError(t, datasets.Portfolio{}.Problem(df).Err, "no column")
	wantError(t, soco.Run(datasets.Gradients(df, soco.Ball(3, 1), "a"), ogd).Err, "dimension")
	wantError(t, soco.Run(datasets.Capacity{}.Problem(datasets.Load("absent.csv"), "a"), ogd).Err, "absent.csv")
}
