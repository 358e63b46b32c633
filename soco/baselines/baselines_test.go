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
		baselines.ROBD(1), baselines.RHC(window), baselines.AFHC(window),
	}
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
	if noisy.Movement = soco.L2(0); !slices.Equal(ader, actions(t, noisy, soco.SAder())) {
		t.Error("Ader is not SAder at λ = 0")
	}
}

func TestConformance(t *testing.T) {
	for _, l := range all(3) {
		var problems []soco.Problem
		if l.Name == "R-OBD" {
			problems = append(problems, bowls(soco.SquaredL2(1), 9, -9, 1, 2))
		}
		if err := soco.Conform(l, problems...); err != nil {
			t.Error(err)
		}
	}
}

func TestNoLearnerSeesPastItsLookahead(t *testing.T) {
	centers := []float64{1, -1, 2, 0, 1, -2, 0.5, 1}
	for _, l := range all(3) {
		before := actions(t, bowls(soco.SquaredL2(1), centers...), l)
		for changed := l.Lookahead; changed < len(centers)-1; changed++ {
			other := slices.Clone(centers)
			other[changed] = 3.5
			after, first := actions(t, bowls(soco.SquaredL2(1), other...), l), changed-l.Lookahead+1
			if !slices.Equal(before[:first], after[:first]) || before[first] == after[first] {
				t.Errorf("%s: the loss of round %d must first matter in round %d: %v and %v", l.Name, changed+1, first+1, before, after)
			}
		}
	}
}

func TestGuaranteesHoldAndCanFail(t *testing.T) {
	random, seen := rand.New(rand.NewPCG(1, 0)), map[string]int{}
	stuck := soco.Learner{Name: "stuck", Start: func(soco.Setup) soco.Step {
		return func(x []float64, _ *soco.Round) { x[0] = 4 }
	}}
	for trial := range 200 {
		centers := make([]float64, 1+random.IntN(12))
		for i := range centers {
			centers[i] = 3 * random.NormFloat64()
		}
		learners, weight := all(1+random.IntN(12)), math.Exp(random.NormFloat64())*float64(min((trial+1)%7, 1))
		p := bowls(soco.SquaredL2(weight), centers...)
		if trial%2 == 0 {
			p.Movement, learners = soco.L2(weight), slices.Delete(learners, 3, 4)
		}
		if trial < 2 {
			p, learners = bowls(p.Movement, make([]float64, 3000)...), nil
			for _, l := range all(3000) {
				learners = append(learners, stuck.Claiming(l.Theorems...))
			}
		}
		df := soco.Check(p, learners...)
		if df.Err != nil {
			t.Fatal(df.Err)
		}
		for _, row := range df.Maps() {
			if row["status"] == "violated" && trial >= 2 {
				t.Errorf("trial %d: %v", trial, row)
			}
			seen[row["theorem"].(string)+" "+row["status"].(string)]++
		}
	}
	for _, l := range all(1) {
		if name := l.Theorems[0].Name; seen[name+" holds"] < 50 || seen[name+" violated"] == 0 {
			t.Errorf("%s held %d times and failed %d", name, seen[name+" holds"], seen[name+" violated"])
		}
	}
}

func TestSearchBreaksNoGuarantee(t *testing.T) {
	trials := 3200
	if testing.Short() {
		trials = 64
	}
	for _, l := range []soco.Learner{baselines.Ader(), baselines.OptimisticOGD(soco.Constant(0.3)), baselines.FollowTheMinimizer(), baselines.ROBD(1), baselines.RHC(6), baselines.AFHC(3)} {
		family, name := soco.DriftingQuadratics(l, 6, 1, 1), l.Theorems[0].Name
		if build := family.Build; strings.HasSuffix(name, "-ratio") {
			family.Build = func(v []float64) (soco.Problem, soco.Learner) {
				p, _ := build(v)
				p.Movement = soco.SquaredL2(1)
				return p, l
			}
		}
		worst, err := soco.Settings{Trials: trials}.WorstCase(family, name)
		if t.Logf("%s: %.4f", name, worst.Ratio); err != nil || worst.Violated {
			t.Errorf("%s: ratio %g at %v, %v", name, worst.Ratio, worst.Vector, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	for want, l := range map[string]soco.Learner{"SquaredL2": baselines.ROBD(1), "α must": baselines.ROBD(0), "window": baselines.RHC(0), "at least 1": baselines.AFHC(-1)} {
		if err := soco.Run(bowls(soco.L2(1), 1), l).Err; err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v does not say %q", err, want)
		}
	}
	if reason := soco.Check(bowls(soco.SquaredL2(1), 1), baselines.ROBD(2)).Col("reason").Records()[0]; !strings.Contains(reason, "α ≥ 2") {
		t.Errorf("the reason is %q", reason)
	}
}
