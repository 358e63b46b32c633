package soco_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/socolab/socolab/soco"
)

func builtins() []soco.Learner {
	eta := soco.Constant(0.1)
	return []soco.Learner{
		soco.OGD(eta), soco.LazyGD(soco.InvSqrt(1)), soco.KLazyGD(3, eta), soco.OMGD(4, eta),
		soco.SAder(), soco.SAderK(),
		soco.Ensemble([]soco.Learner{soco.OMGD(2, eta), soco.SAder()}, []float64{1, 3}, 0.5),
	}
}

func TestBuiltinsConform(t *testing.T) {
	for _, l := range builtins() {
		if err := soco.Conform(l); err != nil {
			t.Error(err)
		}
	}
}

func TestConformCatchesEachBreach(t *testing.T) {
	shared := 0.0
	descend := func(name string, reset bool, project bool, eta func() float64) soco.Learner {
		return soco.Learner{Name: name, Start: func(s soco.Setup) soco.Step {
			if reset {
				shared = 0
			}
			return func(x []float64, r *soco.Round) {
				floats.AddScaled(x, -eta(), r.Grad())
				if project {
					s.Domain.Project(x)
				}
			}
		}}
	}
	counting := func() float64 { shared++; return 0.1 / shared }
	wantError(t, soco.Conform(descend("a", false, false, func() float64 { return 0.1 })), "outside the domain")
	wantError(t, soco.Conform(descend("b", false, true, rand.Float64)), "second run differs")
	wantError(t, soco.Conform(descend("c", false, true, counting)), "second run differs")
	wantError(t, soco.Conform(descend("d", true, true, counting)), "second run differs")
}

func TestConformCatchesAStepThatDoesNotChangeXInPlace(t *testing.T) {
	rebinding := soco.Learner{Start: func(s soco.Setup) soco.Step {
		return func(x []float64, r *soco.Round) {
			x = floats.AddScaledTo(make([]float64, len(x)), x, -0.1, r.Grad())
			s.Domain.Project(x)
		}
	}}
	wantError(t, soco.Conform(rebinding), "never moves", "in place")
	wantError(t, soco.Conform(rebinding, line(1, -1)), "never moves")
	must(t, soco.Conform(stepper("still", func([]float64, *soco.Round) {})))
	must(t, soco.Conform(stepper("patient", func(x []float64, r *soco.Round) {
		if g := r.Grad(); r.Index() == 5000 {
			x[0] = -g[0]
		}
	}), line(1, -1)))
}

func TestNamesThatRepeatAreNumbered(t *testing.T) {
	var learners []soco.Learner
	for _, name := range []string{"a", "a #3", "a", "a", "", "a #2", ""} {
		learners = append(learners, soco.OGD(soco.Constant(1)).Named(name))
	}
	got := soco.Compare(line(1), learners...).Col("learner").Records()
	if want := []string{"a", "a #3", "a #2", "a #4", "learner", "a #2 #2", "learner #2"}; !slices.Equal(got, want) {
		t.Errorf("the names are %q, want %q", got, want)
	}
}

func TestKLazyGDIsFTRLWithPruning(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 0))
	for trial := range 100 {
		p, k, sigma := randomProblem(random, trial%3), 1+random.IntN(35), 1+5*random.Float64()
		if trial%10 == 0 { // long vectors take another path
			p = soco.Problem{Domain: soco.Ball(20, 1), Start: make([]float64, 20)}
			for range 20 {
				p.Losses = append(p.Losses, soco.Linear(normals(random, 20, 1)))
			}
		}
		facts, err := soco.Measure(p, soco.KLazyGD(k, soco.Constant(1/sigma)))
		if err != nil {
			t.Fatal(err)
		}
		x, sum, g := slices.Clone(p.Start), make([]float64, len(p.Start)), make([]float64, len(p.Start))
		for i, f := range p.Losses {
			f.Grad(g, x)
			if i%k == 0 {
				floats.Scale(-sigma, floats.SubTo(sum, x, p.Start))
			}
			floats.Add(sum, g)
			p.Domain.Project(floats.AddScaledTo(x, p.Start, -1/sigma, sum))
			allNear(t, "action", facts.Actions[i+1], x, 1e-8)
		}
	}
}

// The default ensembles against their formulas, written out with plain weights.
func TestDefaultGrid(t *testing.T) {
	const rounds, lambda, r, g = 50.0, 0.5, 2.0, 3.0
	random := rand.New(rand.NewPCG(8, 0))
	p := soco.Problem{Domain: soco.Ball(1, r), Movement: soco.L2(lambda), G: g}
	gradients := normals(random, rounds, 1)
	p.Losses = line(gradients...).Losses
	spread := 2 * r * (g + lambda)
	b, n := 1/math.Sqrt((spread*spread/8+lambda*r*spread/2)*rounds), 6
	for lazy, l := range []soco.Learner{soco.SAder(), soco.SAderK()} {
		var w []float64
		var paths [][]float64
		for i := 1; i <= n; i++ {
			sigma := math.Sqrt((g*g+2*lambda*g)*rounds) / (r * math.Pow(2, float64(i-1)))
			expert := soco.KLazyGD(max(1, lazy*int(r*sigma/g)), soco.Constant(1/sigma))
			w = append(w, (1+1/float64(n))/float64(i*(i+1)))
			paths = append(paths, column(t, soco.Settings{Actions: true}.Run(p, expert), "x1"))
		}
		want := make([]float64, rounds)
		for s := range want {
			for i, x := range paths {
				want[s] += w[i] * x[s]
				w[i] *= math.Exp(-b * (gradients[s]*x[s] + lambda*math.Abs(x[s]-x[max(s-1, 0)])))
			}
			floats.Scale(1/floats.Sum(w), w)
		}
		df := soco.Settings{Actions: true}.Run(p, l)
		allNear(t, l.Name, column(t, df, "x1"), want, 1e-13)
		near(t, "queries", last(t, df, "queries"), rounds, 0)
	}
}

func TestAVanishedWeightComesBack(t *testing.T) {
	at := func(v float64) soco.Learner { return stepper("fixed", func(x []float64, _ *soco.Round) { x[0] = v }) }
	p := line(slices.Concat(slices.Repeat([]float64{1e6}, 5), slices.Repeat([]float64{-1e6}, 7))...)
	w := column(t, soco.Settings{Weights: true}.Run(p, soco.Ensemble([]soco.Learner{at(-1), at(1)}, nil, 1)), "w2")
	allNear(t, "weights", []float64{w[0], w[5], w[9], w[11]}, []float64{0.5, 0, 0.5, 1}, 1e-6)
}

func TestNothingIsAliased(t *testing.T) {
	vandal := soco.Learner{Name: "vandal", Start: func(s soco.Setup) soco.Step {
		s.Start[0] = 99
		return func(_ []float64, r *soco.Round) { r.Grad()[0] = 99 }
	}}
	g, start := []float64{1}, []float64{0.5}
	p := soco.Problem{Domain: soco.Ball(1, 1), Losses: slices.Repeat([]soco.Loss{soco.Linear(g)}, 3), Start: start}
	g[0] = 7
	allNear(t, "hits", column(t, soco.Run(p, vandal), "hit"), []float64{0.5, 0.5, 0.5}, 0)
	mixed := soco.Ensemble([]soco.Learner{vandal, soco.OGD(soco.Constant(0.5))}, nil, 1)
	near(t, "the second hit", column(t, soco.Run(p, mixed), "hit")[1], 0.25, 0)
	near(t, "the caller's start", start[0], 0.5, 0)
}

func TestGradIsAtThePlayedPointAndCountedOnce(t *testing.T) {
	p := soco.Problem{Domain: soco.Ball(1, 9), Losses: []soco.Loss{soco.Quadratic([]float64{1}, []float64{2})}}
	df := soco.Run(p, stepper("l", func(x []float64, r *soco.Round) {
		x[0] = 5
		other := []float64{7}
		r.GradAt(other, other)
		allNear(t, "gradients", []float64{r.Grad()[0], r.Grad()[0], other[0]}, []float64{-2, -2, 5}, 0)
	}))
	near(t, "queries", last(t, df, "queries"), 2, 0)
}

func TestLookaheadSeesOnlyWhatItDeclared(t *testing.T) {
	for lookahead, want := range map[int][][]float64{
		0: {nil, nil, nil}, 2: {{1, 2}, {2, 3}, {3}, nil}, math.MaxInt: {{1, 2, 3}, {2, 3}, {3}, nil},
	} {
		var seen [][]float64
		l := stepper("seer", func(x []float64, r *soco.Round) {
			var values []float64
			ahead := r.Ahead()
			for _, f := range ahead[:cap(ahead)] {
				if f != nil {
					values = append(values, f.Value([]float64{1}))
				}
			}
			clear(ahead)
			seen, x[0] = append(seen, values), -1
		})
		l.Lookahead = lookahead
		near(t, "the first move", column(t, soco.Run(line(1, 2, 3), l), "move")[0], float64(min(lookahead, 1)), 0)
		if !slices.EqualFunc(seen, want, slices.Equal) {
			t.Errorf("lookahead %d saw %v, want %v", lookahead, seen, want)
		}
	}
}

func TestBadLearners(t *testing.T) {
	eta, own := soco.Constant(0.1), errors.New("my own failure")
	seer := stepper("seer", func(_ []float64, r *soco.Round) { r.Grad() })
	seer.Lookahead = 1
	escape := stepper("escape", func(x []float64, _ *soco.Round) { x[0] += 0.5 + 1e-8 })
	for _, c := range []struct {
		l    soco.Learner
		want []string
	}{
		{soco.Learner{Name: "empty"}, []string{`"empty"`, "Start is nil"}},
		{stepper("no step", nil), []string{"nil Step"}},
		{soco.KLazyGD(0, eta), []string{"k must be at least 1"}},
		{soco.OMGD(0, eta), []string{"K must be at least 1"}},
		{soco.OGD(soco.Rate{}), []string{"step size", "is 0"}},
		{soco.OGD(soco.InvSqrt(math.NaN())), []string{"step size", "NaN"}},
		{soco.OGD(soco.RateFunc(nil)), []string{"step size", "is 0"}},
		{soco.OGD(soco.RateFunc(func(t int) float64 { return float64(3 - t) })), []string{"round 3: the step size"}},
		{escape, []string{`"escape", round 2`, "outside the domain"}},
		{stepper("nan", func(x []float64, _ *soco.Round) { x[0] = math.NaN() }), []string{"round 1", "not finite"}},
		{stepper("bug", func(x []float64, _ *soco.Round) { x[3] = 0 }), []string{`"bug", round 1`, "out of range"}},
		{seer, []string{"before round 1"}},
		{soco.Ensemble(nil, nil, 1), []string{"no experts"}},
		{soco.Ensemble([]soco.Learner{seer}, nil, 1), []string{"looks ahead"}},
		{soco.Ensemble([]soco.Learner{escape, soco.OGD(eta)}, nil, 1), []string{"expert 1 (escape)", "outside"}},
		{soco.Ensemble([]soco.Learner{soco.KLazyGD(-1, eta)}, nil, 1), []string{"expert 1", "k must"}},
		{soco.Ensemble(builtins(), []float64{1}, 1), []string{"1 prior weights"}},
		{soco.Ensemble(builtins()[:1], []float64{-1}, 1), []string{"prior weight of expert 1"}},
		{soco.Ensemble(builtins(), nil, 0), []string{"rate b must be positive"}},
	} {
		wantError(t, soco.Run(line(1, 1, 1), c.l).Err, c.want...)
	}
	failing := soco.Learner{Start: func(s soco.Setup) soco.Step { s.Fail(own); return nil }}
	if err := soco.Run(line(1), failing).Err; !errors.Is(err, own) {
		t.Errorf("Fail gave %v", err)
	}
}

func TestUnknownSizesNameTheField(t *testing.T) {
	p := soco.Problem{Domain: plainDomain{soco.Ball(1, 1)}, Losses: []soco.Loss{plainLoss{soco.Linear([]float64{1})}}}
	wantError(t, soco.Run(p, soco.SAder()).Err, "Problem.R")
	p.R = 1
	wantError(t, soco.Run(p, soco.SAder()).Err, "Problem.G")
	p.G = 1
	near(t, "t", last(t, soco.Run(p, soco.SAder()), "t"), 1, 0)
	p.R = 0.1
	wantError(t, soco.Check(p, soco.OGD(soco.Constant(1))).Err, "R is 0.1")
}
