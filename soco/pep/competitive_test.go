package pep_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/socolab/socolab/soco"
	"github.com/socolab/socolab/soco/baselines"
	"github.com/socolab/socolab/soco/pep"
)

type proxFunc func(center []float64, weight float64) []float64

// seeing makes a learner that sees each loss, and may take its proximal points.
func seeing(step func(x []float64, prox proxFunc)) soco.Learner {
	return soco.Learner{Name: "mine", Lookahead: 1, Start: func(s soco.Setup) soco.Step {
		return func(x []float64, r *soco.Round) {
			for _, f := range r.Ahead() {
				step(x, func(center []float64, weight float64) []float64 {
					y, err := soco.Prox(f, s.Domain, center, weight)
					if err != nil {
						s.Fail(err)
					}
					return y
				})
			}
		}
	}}
}

func proximal(weight float64) soco.Learner {
	return seeing(func(x []float64, prox proxFunc) { copy(x, prox(x, weight)) })
}

// between plays the given share of the way from the minimiser to the greedy point.
func between(share float64) soco.Learner {
	return seeing(func(x []float64, prox proxFunc) {
		floats.AddScaledTo(x, floats.ScaleTo(make([]float64, len(x)), share, prox(x, 1)), 1-share, prox(x, 0))
	})
}

func competitive(alpha, mu float64, rounds int) pep.Competitive {
	return pep.Competitive{Alpha: alpha, Mu: mu, Rounds: rounds}
}

// The values are those of CVXPY with Clarabel.
func TestCompetitiveRatios(t *testing.T) {
	ratios := map[float64][]float64{1: {1.618034, 4.682507, 1.857212}, 0.25: {2.561553, 15.730028, 3.170911}}
	for alpha, want := range ratios {
		for i, l := range []soco.Learner{baselines.ROBD(alpha), baselines.FollowTheMinimizer(), proximal(1)} {
			w := worstCase(t, competitive(alpha, 1, 5), l)
			near(t, fmt.Sprint(l.Name, " at ", alpha), w.Upper, want[i], sixDigits)
		}
	}
}

func TestCompetitiveClosedForms(t *testing.T) {
	for _, mu := range []float64{1e-6, 1, 1e6} {
		for _, ratio := range []float64{1e-3, 1, 1e3} { // of μ to α
			got := worstCase(t, competitive(mu/ratio, mu, 3), baselines.ROBD(mu/ratio)).Upper
			near(t, "R-OBD", got, (1+math.Sqrt(1+4*ratio))/2, 1e-6)
			got = worstCase(t, competitive(mu/ratio, mu, 1), baselines.FollowTheMinimizer()).Upper
			near(t, "one round at the minimiser", got, 1+ratio, 1e-6)
		}
	}
	near(t, "one greedy round", worstCase(t, competitive(1, 2, 1), proximal(2)).Upper, 1, 1e-6)
}

func TestEqualProximalLearnersAgree(t *testing.T) {
	repeats := seeing(func(x []float64, prox proxFunc) {
		prox(prox(x, 0), 3) // the minimiser again
		y := prox(x, 1)
		floats.Add(x, y)
		floats.Scale(0.5, x)
		copy(x, prox(x, 2)) // from half as far, with twice the weight
	})
	for _, l := range []soco.Learner{repeats, between(1)} {
		near(t, "the ratio", worstCase(t, competitive(1, 1, 5), l).Upper, 1.857212, sixDigits)
	}
	near(t, "the ratio", worstCase(t, competitive(1, 1, 5), between(0)).Upper, 4.682507, sixDigits)
}

// In one round the worst loss for an average is ½(x − 1)², with a steep wall between ½ and 1.
func TestAverageOfProximalPoints(t *testing.T) {
	cost := func(x float64) float64 { return (x-1)*(x-1)/2 + x*x/2 }
	var worst float64
	for wall := 0.5; wall < 1; wall += 1e-4 {
		worst = max(worst, cost((wall+1)/2)/cost(wall))
	}
	near(t, "the ratio", worstCase(t, competitive(1, 1, 1), between(0.5)).Upper, worst, 1e-6)
}

// The values are those of CVXPY with Clarabel, on a programme with a gradient and a value at every point.
// An average's worst loss is infinitely steep there, so that programme only comes near it.
func TestSeveralProximalPointsInARound(t *testing.T) {
	twice := seeing(func(x []float64, prox proxFunc) { copy(x, prox(prox(x, 2), 2)) })
	thrice := seeing(func(x []float64, prox proxFunc) { copy(x, prox(prox(prox(x, 3), 3), 3)) })
	average := seeing(func(x []float64, prox proxFunc) {
		floats.Scale(0.5, floats.AddTo(x, prox(x, 0.25), prox(x, 2)))
	})
	for _, c := range []reference{
		{competitive(1, 1, 1), twice, 1.2, sixDigits},
		{competitive(1, 1, 3), twice, 1.837454, sixDigits},
		{competitive(1, 1, 3), thrice, 2.006359, sixDigits},
		{competitive(1, 1, 3), average, 1.78299, fourDecimals},
	} {
		c.run(t)
	}
}

func TestInfiniteRatios(t *testing.T) {
	damped := seeing(func(x []float64, prox proxFunc) {
		floats.AddScaled(x, 0.5, floats.SubTo(slices.Clone(x), prox(x, 0), x))
	})
	for _, l := range []soco.Learner{seeing(func([]float64, proxFunc) {}), still, ogd(0.5), damped, between(1.1)} {
		w, err := competitive(1, 1, 3).WorstCase(l)
		if err != nil || !math.IsInf(w.Lower, 1) || !math.IsInf(w.Upper, 1) || w.Coefficients().Err != nil {
			t.Errorf("%v, %v", w, err)
		}
		if err := w.Proof().Err; err == nil || !strings.Contains(err.Error(), "ratio is infinite") {
			t.Errorf("the proof has the error %v", err)
		}
	}
}

func TestCompetitiveRefusals(t *testing.T) {
	with := func(step func(s soco.Setup, f soco.Loss, x []float64)) soco.Learner {
		l := learner(func(s soco.Setup, r *soco.Round, x, _ []float64) {
			for _, f := range r.Ahead() {
				step(s, f, x)
			}
		})
		l.Lookahead = 1
		return l
	}
	for _, c := range []struct {
		want    string
		learner soco.Learner
	}{
		{"value of a loss", baselines.OBD(0.5)},
		{"is not linear", seeing(func(x []float64, prox proxFunc) { copy(x, prox(x, 1+norm(x))) })},
		{"use soco.Prox", with(func(_ soco.Setup, f soco.Loss, x []float64) { f.Grad(x, slices.Clone(x)) })},
		{"is not linear", with(func(s soco.Setup, f soco.Loss, x []float64) {
			alpha, _ := f.(soco.Curved).Curvature()
			y, _ := soco.Prox(f, s.Domain, x, alpha)
			copy(x, y)
		})},
		{"on Setup.Domain", with(func(_ soco.Setup, f soco.Loss, x []float64) {
			y, _ := soco.Prox(f, soco.Ball(len(x), 1), x, 1) // to ignore the refusal must not pass for standing still
			copy(x, y)
		})},
	} {
		wantError(t, competitive(1, 1, 3), c.learner, c.want)
	}
}

func TestCompetitiveRoundsAddUp(t *testing.T) {
	w := worstCase(t, competitive(1, 1, 4), proximal(1))
	near(t, "the learner's cost", sum(w.Rounds(), "hit")+sum(w.Rounds(), "move"), w.Lower, 1e-6)
	near(t, "the comparator's cost", sum(w.Rounds(), "comparator_cost"), 1, 1e-6)
}

func ExampleCompetitive_WorstCase() {
	w, err := pep.Competitive{Alpha: 1, Mu: 1, Rounds: 5}.WorstCase(baselines.ROBD(1))
	fmt.Printf("%.4f %v\n", w.Upper, err)
	// Output: 1.6180 <nil>
}
