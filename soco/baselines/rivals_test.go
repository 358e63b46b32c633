package baselines_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/socolab/socolab/datasets"
	"github.com/socolab/socolab/soco"
	"github.com/socolab/socolab/soco/baselines"
	"github.com/socolab/socolab/soco/contest"
)

var shiftingCache = sync.OnceValue(func() soco.Problem {
	return datasets.Cache{Size: 20, Movement: soco.L1(1)}.Problem(datasets.ShiftingRequests(), "time", "destination")
})

const earlyRounds = 2162 // a third of the shifting cache

func linearOn(d soco.Domain, gradients ...[]float64) soco.Problem {
	p := soco.Problem{Domain: d}
	for _, g := range gradients {
		p.Losses = append(p.Losses, soco.Linear(g))
	}
	return p
}

// played returns x_1…x_{T+1}.
func played(t *testing.T, p soco.Problem, l soco.Learner) [][]float64 {
	t.Helper()
	facts, err := soco.Measure(p, l)
	if err != nil {
		t.Fatal(err)
	}
	return facts.Actions
}

func normals(random *rand.Rand, rows, dim int, scale float64) [][]float64 {
	points := make([][]float64, rows)
	for t := range points {
		for range dim {
			points[t] = append(points[t], scale*random.NormFloat64())
		}
	}
	return points
}

func within(t *testing.T, what string, got, want, margin float64) {
	t.Helper()
	if !(math.Abs(got-want) <= margin) {
		t.Errorf("%s is %.10g, want %.10g", what, got, want)
	}
}

// The values are from an independent implementation. An early cost of 0 was not recorded.
func TestRivalsOnTheShiftingCache(t *testing.T) {
	ogd, lazy := soco.OGD(soco.Constant(0.03)), soco.KLazyGD(100, soco.Constant(0.1))
	blocking := baselines.Blocking(10, soco.Constant(0.1))
	for _, c := range []struct {
		l                   soco.Learner
		early, late, margin float64
	}{
		{ogd, 14525, 25086, 0.5},
		{lazy, 13622, 23228, 0.5},
		{blocking, 13129.49, 22273.28, 0.005},
		{baselines.LFU(30, 0), 14455, 25197, 0},
		{baselines.LFU(10, 3), 12798, 21870, 0},
		{baselines.KLazyEntropic(1, soco.Constant(0.1), 0.01), 0, 26048, 0.5},
		{baselines.KLazyEntropic(100, soco.Constant(0.3), 0.01), 0, 23431, 0.5},
		{baselines.Sampled(ogd, 0.3), 0, 27100, 0},
		// Here Sᵢ − u is whole 646 times. The value is the formula's at u + 1e-9, which settles those as exact
		// arithmetic does. Left to rounding, they give 23,838 or 23,855, by the order of the operations.
		{baselines.Sampled(lazy, 0.3), 0, 23820, 0},
		{baselines.Sampled(blocking, 0.3), 0, 22415, 0},
	} {
		df := contest.Split(shiftingCache(), earlyRounds).Run(contest.Fixed(c.l))
		if df.Err != nil {
			t.Fatal(df.Err)
		}
		within(t, c.l.Name+"'s late cost", df.Col("test").Float()[0], c.late, c.margin)
		if c.early > 0 {
			within(t, c.l.Name+"'s early cost", df.Col("train").Float()[0], c.early, c.margin)
		}
	}
}

func TestRivalsKeepTheRules(t *testing.T) {
	rate, cache := soco.Constant(0.1), shiftingCache()
	cache.Losses = cache.Losses[:60]
	if err := soco.Conform(baselines.Blocking(3, rate)); err != nil {
		t.Error(err)
	}
	for _, l := range []soco.Learner{
		baselines.LRU(), baselines.LFU(5, 1), baselines.KLazyEntropic(7, rate, 0.1),
		baselines.Sampled(soco.OGD(rate), 0),
	} {
		if err := soco.Conform(l, cache); err != nil {
			t.Error(err)
		}
	}
}

func TestRivalsRefuseWhatHasNoMeaning(t *testing.T) {
	rate, ask := soco.Constant(1), []float64{-1, 0, 0}
	cache, ogd := soco.CappedSimplex(3, 2), soco.OGD(rate)
	refuses := func(l soco.Learner, p soco.Problem, want string) {
		t.Helper()
		if err := soco.Run(p, l).Err; !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s on %v: got %v, want a mention of %q", l.Name, p.Domain, err, want)
		}
	}
	for want, learners := range map[string][]soco.Learner{
		"k must be":      {baselines.Blocking(0, rate), baselines.KLazyEntropic(0, rate, 1)},
		"step size":      {baselines.Blocking(9, soco.Constant(0)), baselines.Sampled(soco.OGD(soco.Constant(0)), 0)},
		"half-life":      {baselines.LFU(0, 0), baselines.LFU(math.NaN(), 0), baselines.LFU(1, -1)},
		"δ must be":      {baselines.KLazyEntropic(1, rate, -1), baselines.KLazyEntropic(1, rate, math.NaN())},
		"can never grow": {baselines.KLazyEntropic(1, rate, 0)},
		"offset":         {baselines.Sampled(ogd, 1), baselines.Sampled(ogd, -0.1), baselines.Sampled(ogd, math.NaN())},
		"Start is nil":   {baselines.Sampled(soco.Learner{}, 0)},
	} {
		for _, l := range learners {
			refuses(l, linearOn(cache, ask), want)
		}
	}
	box := func(hi ...float64) soco.Domain { return soco.Box(make([]float64, 3), hi) }
	for _, l := range []soco.Learner{baselines.LRU(), baselines.LFU(1, 0), baselines.KLazyEntropic(1, rate, 1)} {
		for _, d := range []soco.Domain{soco.Ball(3, 1), soco.L1Ball(3, 1), box(2, 2, 2), box(1, 1, 0), box(1, 0, 1)} {
			refuses(l, linearOn(d, ask), "cache")
		}
	}
	for _, l := range []soco.Learner{baselines.LRU(), baselines.LFU(1, 0)} {
		refuses(l, linearOn(soco.Simplex(3), ask), "needs a cache")
		refuses(l, linearOn(soco.CappedSimplex(3, 0.5), ask), "room for a whole item")
		refuses(l, linearOn(cache, ask, []float64{0, 2, 0}), "item 2")
	}
	for _, d := range []soco.Domain{soco.Ball(3, 1), soco.CappedSimplex(3, 1.5), box(1, 2.5, 1)} {
		refuses(baselines.Sampled(ogd, 0.5), linearOn(d, ask), "whole ends")
	}
}

// boundedRival returns a learner with a theorem, and a domain for it. Each v is in [0, 1].
type boundedRival func(dim int, v []float64) (soco.Learner, soco.Domain)

func phaseAndRate(v []float64) (int, soco.Rate) {
	return 1 + int(6*v[0]), soco.Constant(math.Pow(10, 3*v[1]-2))
}

var boundedRivals = map[string]boundedRival{
	"blocking-upper": func(dim int, v []float64) (soco.Learner, soco.Domain) {
		return baselines.Blocking(phaseAndRate(v)), []soco.Domain{soco.Ball(dim, 1), soco.Simplex(dim)}[int(1.99*v[2])]
	},
	"entropic-upper": func(dim int, v []float64) (soco.Learner, soco.Domain) {
		k, rate := phaseAndRate(v)
		domains := []soco.Domain{soco.Simplex(dim), soco.CappedSimplex(dim, 1), soco.CappedSimplex(dim, 1.5)}
		return baselines.KLazyEntropic(k, rate, math.Pow(10, 5*v[3]-3)), domains[int(2.99*v[2])]
	},
}

// rivalCases has the learner, the movement cost, the gradients and a comparator that moves once free.
func rivalCases(rival boundedRival, rounds, dim int) soco.Family {
	const settings = 6
	return soco.Family{Dim: settings + (rounds+2)*dim, Build: func(v []float64) (soco.Problem, soco.Learner) {
		unit := slices.Clone(v[:settings])
		floats.AddConst(1, unit)
		floats.Scale(0.5, unit)
		l, d := rival(dim, unit)
		vectors := slices.Collect(slices.Chunk(slices.Clone(v[settings:]), dim))
		p := linearOn(d, vectors[2:]...)
		if p.Movement = soco.L1(3 * v[4]); v[4] < 0 {
			p.Movement = soco.L2(-3 * v[4])
		}
		for t := range rounds {
			u := slices.Clone(vectors[min(1, int(float64(t)/float64(rounds)+unit[5]))])
			floats.Scale(2, u)
			d.Project(u)
			p.Comparator = append(p.Comparator, u)
		}
		return p, l
	}}
}

func TestRivalsBoundsHoldOnRandomRuns(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for name, rival := range boundedRivals {
		for range 300 {
			cases := rivalCases(rival, 1+random.IntN(40), 1+random.IntN(5))
			v := make([]float64, cases.Dim)
			for i := range v {
				v[i] = 2*random.Float64() - 1
			}
			p, l := cases.Build(v)
			row := soco.Check(p, l).Maps()[0]
			if row["theorem"] != name || row["status"] != soco.Holds || l.Theorems[0].Statement == "" {
				t.Fatalf("at %v: %v", v, row)
			}
		}
	}
}

func TestSearchNearsTheRivalsBoundsAndNeverPassesThem(t *testing.T) {
	for name, rival := range boundedRivals {
		w, err := soco.Settings{Trials: 20_000}.WorstCase(rivalCases(rival, 6, 2), name)
		t.Log(name, w.Ratio)
		if err != nil || w.Ratio > 1 || w.Ratio < 0.8 {
			t.Errorf("%s: the worst ratio is %g, with the error %v", name, w.Ratio, err)
		}
	}
}

func TestRivalsBoundsTermByTerm(t *testing.T) {
	// On the simplex from (½, ½), the comparator jumps between the corners, and every gradient is (3, −4).
	p := linearOn(soco.Simplex(2), slices.Repeat([][]float64{{3, -4}}, 4)...)
	p.Comparator, p.Movement = [][]float64{{1, 0}, {1, 0}, {0, 1}, {0, 1}}, soco.L1(2)
	rate := soco.Constant(0.5)
	for _, c := range []struct {
		l     soco.Learner
		terms soco.Terms
	}{
		{baselines.Blocking(3, rate), soco.Terms{ // R = 1/√2, P = √2, G = 5, and λ = 2√2
			"start": 0.5, "stability": 75, "movement": 20 * math.Sqrt2, "path": 2, "laziness": 5 * math.Sqrt2,
		}},
		{baselines.KLazyEntropic(3, rate, 0.5), soco.Terms{ // P = 2, G = 4, and C + dδ = 2
			"start": 3*math.Log(1.5) + math.Log(0.5), "stability": 32, "movement": 32, "path": 4 * math.Log(3),
			"laziness": 8,
		}},
	} {
		curve := soco.BoundCurve(p, c.l, c.l.Theorems[0].Name)
		for name, want := range c.terms {
			within(t, c.l.Name+": "+name, curve.Col(name).Float()[3], want, 1e-12)
		}
	}
	squared := p
	squared.Movement = soco.SquaredL2(1)
	for want, row := range map[string]map[string]any{
		"constant step": soco.Check(p, baselines.Blocking(2, soco.InvSqrt(1))).Maps()[0],
		"L2 or L1":      soco.Check(squared, baselines.KLazyEntropic(2, rate, 1)).Maps()[0],
		"δ > 0":         soco.Check(p, baselines.KLazyEntropic(2, rate, 0)).Maps()[0],
	} {
		if row["status"] != soco.NotApplicable || !strings.Contains(fmt.Sprint(row["reason"]), want) {
			t.Errorf("got %v, want it not to apply, for want of %s", row, want)
		}
	}
}
