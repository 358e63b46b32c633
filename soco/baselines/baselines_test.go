package baselines_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/socolab/socolab/datasets"
	"github.com/socolab/socolab/soco"
	"github.com/socolab/socolab/soco/baselines"
)

func all(window int) []soco.Learner {
	return []soco.Learner{
		baselines.Ader(), baselines.OptimisticOGD(soco.Constant(0.3)), baselines.FollowTheMinimizer(),
		baselines.ROBD(1), baselines.RHC(window), baselines.AFHC(window), baselines.LCP(), baselines.OBD(0.5),
	}
}

// suited returns a movement cost under which the learner can play, and its theorem applies.
func suited(l soco.Learner, weight float64) soco.Movement {
	if name := l.Theorems[0].Name; name == "minimizer-ratio" || name == "robd-ratio" {
		return soco.SquaredL2(weight)
	}
	return soco.L2(weight)
}

// bowls has the losses ½(x − c)² on [−4, 4].
func bowls(m soco.Movement, centers ...float64) soco.Problem {
	p := soco.Problem{Domain: soco.Ball(1, 4), Movement: m, G: 10}
	for _, c := range centers {
		p.Losses = append(p.Losses, soco.Quadratic([]float64{1}, []float64{c}))
	}
	return p.WithMinimizers()
}

func actions(t *testing.T, p soco.Problem, l soco.Learner) []float64 {
	t.Helper()
	facts, err := soco.Measure(p, l)
	if err != nil {
		t.Fatal(err)
	}
	return slices.Concat(facts.Actions[:facts.T]...)
}

// checked returns the row of soco.Check for the learner's first theorem.
func checked(t *testing.T, p soco.Problem, l soco.Learner) map[string]any {
	t.Helper()
	df := soco.Check(p, l)
	if df.Err != nil {
		t.Fatal(df.Err)
	}
	return df.Maps()[0]
}

func TestActionsByHand(t *testing.T) {
	p := bowls(soco.SquaredL2(1), 3, 0, 2)
	// Two rounds planned from s give x = (s + c₁ + c₂/2)/2.5, and one round (s + c)/2.
	for _, c := range []struct {
		l    soco.Learner
		p    soco.Problem
		want []float64
	}{
		{baselines.OptimisticOGD(soco.Constant(0.5)), p, []float64{0, 3, -1.5}},
		{baselines.FollowTheMinimizer(), p, []float64{3, 0, 2}},
		{baselines.ROBD(1), bowls(soco.SquaredL2(2), 3, 0, 2), []float64{1.5, 0.75, 1.375}}, // c = 2
		// LCP's first interval is 3 ± 2λ. Its second ends where −λ + x = λ, and its third holds that point.
		{baselines.LCP(), bowls(soco.L2(0.25), 3, 0, 0.5), []float64{2.5, 0.5, 0.5}},
		// OBD moves by a quarter of the squared distance that is left: 1 from 3 away, and 4 from 8 away.
		{baselines.OBD(0.5), bowls(soco.L2(1), 3, -7, -3), []float64{1, -3, -3}},
		{baselines.RHC(1), p, []float64{1.5, 0.75, 1.375}},
		{baselines.RHC(2), p, []float64{1.2, 0.88, 1.44}},
		{baselines.AFHC(2), p, []float64{1.2, (0.88 + 0.6) / 2, (1.44 + 1.3) / 2}},
		{baselines.AFHC(1000), p, actions(t, p, baselines.RHC(3))},
	} {
		if got := actions(t, c.p, c.l); !floats.EqualApprox(got, c.want, 3e-3) {
			t.Errorf("%s played %v, want %v", c.l.Name, got, c.want)
		}
	}
	noisy := datasets.Stochastic(2, 20, 1)
	ader := actions(t, noisy, baselines.Ader())
	noisy.Movement = soco.L2(0)
	if !slices.Equal(ader, actions(t, noisy, soco.SAder())) {
		t.Error("Ader is not SAder at λ = 0")
	}
}

func TestConformance(t *testing.T) {
	for _, l := range all(3) {
		var problems []soco.Problem
		if l.Name == "R-OBD" || l.Name == "LCP" {
			problems = append(problems, bowls(suited(l, 1), 9, -9, 1, 2))
		}
		if err := soco.Conform(l, problems...); err != nil {
			t.Error(err)
		}
	}
}

func TestNoLearnerSeesPastItsLookahead(t *testing.T) {
	centers := []float64{1, -1, 2, 0, 1, -2, 0.5, 1}
	for _, l := range all(3) {
		m := soco.SquaredL2(1)
		if l.Name == "LCP" {
			m = soco.L2(0.5)
		}
		before := actions(t, bowls(m, centers...), l)
		for changed := l.Lookahead; changed < len(centers)-1; changed++ {
			other := slices.Clone(centers)
			other[changed] = math.Copysign(3.5, -centers[changed])
			after, first := actions(t, bowls(m, other...), l), changed-l.Lookahead+1
			if !slices.Equal(before[:first], after[:first]) || before[first] == after[first] {
				t.Errorf("%s: the loss of round %d must first matter in round %d: %v and %v",
					l.Name, changed+1, first+1, before, after)
			}
		}
	}
}

func TestGuaranteesHoldOnRandomProblems(t *testing.T) {
	random, held := rand.New(rand.NewPCG(1, 0)), map[string]int{}
	for trial := range 200 {
		centers := make([]float64, 1+random.IntN(12))
		for i := range centers {
			centers[i] = 3 * random.NormFloat64()
		}
		weight := math.Exp(random.NormFloat64())
		if trial%7 == 0 {
			weight = 0
		}
		for _, l := range all(1 + random.IntN(12)) {
			m := suited(l, weight)
			if trial%2 == 1 && l.Name != "LCP" {
				m = soco.SquaredL2(weight)
			}
			row := checked(t, bowls(m, centers...), l)
			switch row["status"] {
			case soco.Holds:
				held[l.Theorems[0].Name]++
			case soco.Violated:
				t.Errorf("trial %d: %v", trial, row)
			}
		}
	}
	for _, l := range all(1) {
		if name := l.Theorems[0].Name; held[name] < 50 {
			t.Errorf("%s held only %d times", name, held[name])
		}
	}
}

func TestEveryGuaranteeCanFail(t *testing.T) {
	stuck := soco.Learner{Name: "stuck", Start: func(soco.Setup) soco.Step {
		return func(x []float64, _ *soco.Round) { x[0] = 4 }
	}}
	for _, l := range all(3000) {
		p := bowls(suited(l, 1), make([]float64, 3000)...)
		if row := checked(t, p, stuck.Claiming(l.Theorems...)); row["status"] != soco.Violated {
			t.Errorf("a learner stuck far from every minimiser gets %v", row)
		}
	}
}

func TestSearchBreaksNoGuarantee(t *testing.T) {
	trials := 3200
	if testing.Short() {
		trials = 64
	}
	for _, l := range append(all(3), baselines.RHC(6)) {
		if l.Name == "RHC(w=3)" { // claims nothing on six rounds
			continue
		}
		drifting := soco.DriftingQuadratics(l, 6, 1, 1)
		family := soco.Family{Dim: drifting.Dim, Build: func(v []float64) (soco.Problem, soco.Learner) {
			p, _ := drifting.Build(v)
			p.Movement = suited(l, 1)
			return p, l
		}}
		worst, err := soco.Settings{Trials: trials}.WorstCase(family, l.Theorems[0].Name)
		t.Logf("%s of %s: %.2f", l.Theorems[0].Name, l.Name, worst.Ratio)
		if err != nil || worst.Violated {
			t.Errorf("%s: ratio %g at %v, %v", l.Name, worst.Ratio, worst.Vector, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	line, plane := bowls(soco.L2(1), 1), datasets.Stochastic(1, 2, 1)
	broken := bowls(soco.L2(1), 1)
	broken.Losses[0] = soco.LossFunc(
		func([]float64) float64 { return 1 },
		func(dst, x []float64) { dst[0] = -1 / math.Sqrt(0.25-x[0]) },
	)
	broken.Comparator = nil
	valueless := soco.Problem{Domain: line.Domain, Losses: []soco.Loss{onLine(
		func(x float64) float64 { return 9 + math.Sqrt(0.25-x) },
		func(float64) float64 { return -1 },
	)}}
	for _, c := range []struct {
		l    soco.Learner
		p    soco.Problem
		want string
	}{
		{baselines.ROBD(1), line, "SquaredL2"},
		{baselines.ROBD(0), line, "α must"},
		{baselines.RHC(0), line, "window"},
		{baselines.AFHC(-1), line, "at least 1"},
		{baselines.OBD(0), line, "γ must"},
		{baselines.OBD(math.NaN()), line, "γ must"},
		{baselines.LCP(), plane, "one dimension, and the problem's has 5"},
		{baselines.LCP(), bowls(soco.SquaredL2(1), 1), "L2 movement cost"},
		{baselines.LCP(), broken, "is NaN at"},
		{baselines.OBD(0.5), broken, "is NaN at"},
		{baselines.OBD(0.5), valueless, "the loss ahead is NaN at"},
	} {
		if err := soco.Run(c.p, c.l).Err; err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: %v does not say %q", c.l.Name, err, c.want)
		}
	}
}
