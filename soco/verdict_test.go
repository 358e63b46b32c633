package soco_test

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/socolab/socolab/datasets"
	"github.com/socolab/socolab/soco"
)

func claiming(bound func(soco.Facts) float64) soco.Learner {
	terms := func(f soco.Facts) soco.Terms { return soco.Terms{"all": bound(f)} }
	return soco.OGD(soco.Constant(1)).Claiming(soco.Theorem{Name: "mine", Bound: terms})
}

func TestHowLargeAnExcessMustBe(t *testing.T) {
	p := line(1, 1, 1).WithMinimizers() // the regret is 1
	for excess, want := range map[float64]string{1e-10: soco.Holds, 1e-8: soco.Violated, 1e-5: soco.Violated} {
		l := claiming(func(soco.Facts) float64 { return 1 - excess })
		if got := row(t, p, l, "mine"); got.status != want || (got.ratio > 1) != (want == soco.Violated) {
			t.Errorf("an excess of %g gives %+v", excess, got)
		}
		l.Theorems[0].Rounding = func(soco.Facts) float64 { return 1e-6 }
		if got := row(t, p, l, "mine"); (got.status == soco.Undecided) != (excess == 1e-8) {
			t.Errorf("with a rounding of 1e-6, an excess of %g gives %+v", excess, got)
		}
	}
}

// drifting has the losses ½(x − shift − speed·t)², and starts 1 below the shift.
func drifting(shift, speed float64, rounds int) soco.Problem {
	p := soco.Problem{Domain: soco.Box([]float64{shift - 10}, []float64{shift + 10}), Start: []float64{shift - 1}}
	for t := range rounds {
		p.Losses = append(p.Losses, soco.Quadratic([]float64{1}, []float64{shift + speed*float64(t)}))
	}
	return p.WithMinimizers()
}

func TestRoundingAccusesNoTrueTheorem(t *testing.T) {
	innocent := func(p soco.Problem, rate soco.Rate) {
		t.Helper()
		sharp := soco.OGD(rate).Claiming(soco.KLazySharp(1, rate), soco.SquaredPathSharp(1, rate))
		for _, c := range rows(t, soco.Check(p, soco.OGD(rate), soco.OMGD(2, rate), sharp)) {
			if c.status == soco.Violated && !strings.HasSuffix(c.theorem, "-printed") {
				t.Errorf("from %v at η₁ = %g: %+v", p.Start, rate.At(1), c)
			}
		}
	}
	bowls := datasets.Quadratics{Kappa: 2, Speed: 0.01}.Problem(1000)
	innocent(bowls, soco.RateFunc(func(t int) float64 { return 0.5 * math.Pow(0.9, float64(t)) }))
	innocent(bowls, soco.Constant(1e-9))
	innocent(drifting(0, 1e-10, 2000), soco.Constant(0.01))
	random := rand.New(rand.NewPCG(21, 0))
	power := func(lo, hi float64) float64 { return math.Pow(10, lo+(hi-lo)*random.Float64()) }
	for range 300 {
		innocent(drifting(power(-1, 8), power(-14, -2), 200), soco.Constant(power(-12, 0)))
	}
}

func TestAShiftHidesNoStepAndNoViolation(t *testing.T) {
	for _, shift := range []float64{0, 1e6, 1e8} {
		p := drifting(shift, 5e-4, 2000)
		facts, err := soco.Measure(p, soco.OGD(soco.Constant(0.01)))
		must(t, err)
		near(t, "V", facts.V, 1/5e-4, 0.1)
		if got := row(t, p, soco.OGD(soco.Constant(0.01)), "ogd-online-part"); got.status != soco.Holds {
			t.Errorf("at %g: %+v", shift, got)
		}
		p.Start = []float64{shift}
		if got := row(t, p, soco.OGD(soco.Constant(0.25)), "ogd-squared-path-printed"); got.status != soco.Violated {
			t.Errorf("at %g: %+v", shift, got)
		}
	}
}

func TestOnlyTheFactsThatAreUsedAreBlamed(t *testing.T) {
	p := soco.Problem{Domain: plainDomain{soco.Ball(1, 1)}, Losses: []soco.Loss{plainLoss{soco.Linear([]float64{1})}}}
	p.Comparator = [][]float64{{-1}}
	wantError(t, soco.Check(p, claiming(func(f soco.Facts) float64 { return f.P / f.S })).Err, `"mine"`, "NaN")
	for want, bound := range map[string]func(soco.Facts) float64{
		"R is unknown: set Problem.R":                             func(f soco.Facts) float64 { return f.Diameter },
		"α and β are unknown: give the losses a Curvature method": func(f soco.Facts) float64 { return f.Beta },
	} {
		if got := row(t, p, claiming(bound), "mine"); got.status != soco.NotApplicable || got.reason != want {
			t.Errorf("%+v does not say %q", got, want)
		}
	}
}

func TestOfSeveralUnknownFactsOneThatIsUsedIsBlamed(t *testing.T) {
	p := soco.Problem{Domain: plainDomain{soco.Ball(1, 1)}, Losses: []soco.Loss{plainLoss{soco.Linear([]float64{1})}}}
	p.Comparator = [][]float64{{-1}}
	l := claiming(func(f soco.Facts) float64 { return f.R * f.Setup.G })
	for _, mend := range []struct {
		advice string
		field  *float64
	}{{"set Problem.R", &p.R}, {"set Problem.G", &p.G}} {
		if got := row(t, p, l, "mine"); !strings.Contains(got.reason, mend.advice) {
			t.Errorf("%+v does not say %q", got, mend.advice)
		}
		*mend.field = 2
	}
	near(t, "the bound", row(t, p, l, "mine").bound, 4, 0)
}

func TestTheDiameterOfAPlainDomainIsTwiceR(t *testing.T) {
	p := line(1)
	p.Domain, p.R = plainDomain{p.Domain}, 3
	facts, err := soco.Measure(p, soco.OGD(soco.Constant(1)))
	must(t, err)
	near(t, "Diameter", facts.Diameter, 6, 0)
}
