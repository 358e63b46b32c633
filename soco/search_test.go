package soco_test

import (
	"runtime"
	"slices"
	"testing"

	"github.com/socolab/socolab/soco"
)

// search is brief, unless the tag long restores the default settings.
var search = soco.Settings{Trials: 8000}

func TestSearchBreaksFalseBounds(t *testing.T) {
	star := func(kappa float64) soco.Learner { return soco.OGD(soco.Constant(soco.EtaStar(1, kappa))) }
	withoutLaziness := func(k int) soco.Learner {
		l := soco.KLazyGD(k, soco.Constant(5))
		upper, claim := l.Theorems[0], l.Theorems[0]
		claim.Bound = func(f soco.Facts) soco.Terms {
			terms := upper.Bound(f)
			delete(terms, "laziness")
			return terms
		}
		return l.Claiming(claim)
	}
	for _, c := range []struct {
		family  soco.Family
		theorem string
	}{
		{soco.DriftingQuadratics(star(1), 8, 1, 1), "ogd-squared-path-printed"},
		{soco.DriftingQuadratics(star(2), 32, 2, 2), "ogd-squared-path-printed"},
		{soco.FreeGradients(withoutLaziness(2), 16, 1), "klazy-upper"},
		{soco.FreeGradients(withoutLaziness(4), 16, 2), "klazy-upper"},
	} {
		worst, err := search.WorstCase(c.family, c.theorem)
		if err != nil {
			t.Fatal(err)
		}
		t.Logf("%s of %s: %.4f", c.theorem, worst.Learner.Name, worst.Ratio)
		got := row(t, worst.Problem, worst.Learner, c.theorem)
		if !worst.Violated || got.status != "violated" || got.ratio != worst.Ratio {
			t.Errorf("the search gave %g, and Check %+v", worst.Ratio, got)
		}
	}
}

func TestSearchBreaksNoTrueBound(t *testing.T) {
	star, half, long := soco.Constant(soco.EtaStar(1, 2)), soco.Constant(0.5), soco.Constant(5)
	steps := soco.StepsProved(2)
	klazy, omgd := soco.KLazyGD(4, long), soco.OMGD(steps, half)
	for _, theorem := range slices.Concat(trueTheorems, sharpTheorems) {
		family := soco.DriftingQuadratics(soco.OGD(star), 8, 2, 2)
		switch theorem {
		case "klazy-upper", "klazy-sharp", "klazy-halved":
			family = soco.FreeGradients(klazy, 16, 1)
		case "ensemble-upper":
			family = soco.FreeGradients(soco.SAderK(), 16, 1)
		case "omgd-path", "omgd-squared-path", "squared-path-sharp":
			family = soco.DriftingQuadratics(omgd, 8, 2, 2)
		}
		worst, err := search.WorstCase(family, theorem)
		t.Logf("%s: %.4f", theorem, worst.Ratio)
		if err != nil || worst.Violated || worst.Ratio <= 0 {
			t.Errorf("%s: ratio %g at %v, %v", theorem, worst.Ratio, worst.Vector, err)
		}
	}
}

// The conjecture has 0.46·k for the ⌊k/2⌋ of klazy-halved. A turn in the middle of a phase breaks it.
func TestSearchTriesASteadyStretchAndATurn(t *testing.T) {
	const rounds, k = 240, 160
	conjecture := soco.KLazyHalved(k, soco.Constant(1))
	halved := conjecture.Bound
	conjecture.Bound = func(f soco.Facts) soco.Terms {
		terms := halved(f)
		terms["laziness"] = 0.46 * k * f.G * f.P
		return terms
	}
	l := soco.KLazyGD(k, soco.Constant(1)).Claiming(conjecture)
	blocks := soco.Problem{Domain: soco.Ball(2, 1)}
	for _, g := range slices.Concat(slices.Repeat([]float64{1}, k/2), slices.Repeat([]float64{-1}, rounds-k/2)) {
		blocks.Losses = append(blocks.Losses, soco.Linear([]float64{g, 0}))
		blocks.Comparator = append(blocks.Comparator, []float64{-g, 0})
	}
	byHand := row(t, blocks, l, conjecture.Name).ratio
	found, err := search.WorstCase(soco.FreeGradients(l, rounds, 2), conjecture.Name)
	t.Logf("the search reached %.4f, and two blocks reach %.4f", found.Ratio, byHand)
	if err != nil || byHand < 1.05 || !found.Violated || found.Ratio < byHand {
		t.Errorf("the search reached %g, and two blocks reach %g: %v", found.Ratio, byHand, err)
	}
}

func TestSearchDependsOnTheSeedAlone(t *testing.T) {
	find := func(cores, seed int) []float64 {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		family := soco.FreeGradients(soco.SAder(), 5, 2)
		worst, err := soco.Settings{Trials: 160, Seed: seed}.WorstCase(family, "ensemble-upper")
		if err != nil {
			t.Fatal(err)
		}
		return worst.Vector
	}
	if !slices.Equal(find(1, 3), find(5, 3)) || slices.Equal(find(1, 3), find(1, 4)) {
		t.Error("the result must change with the seed, and not with the cores")
	}
}

func TestSearchRefusals(t *testing.T) {
	ogd := soco.OGD(soco.Constant(1))
	for want, family := range map[string]soco.Family{
		"positive Dim":       {},
		"positive rounds":    soco.FreeGradients(ogd, 0, 1),
		"too large to":       soco.DriftingQuadratics(ogd, 1e6, 1e9, 2),
		"use fewer rounds":   soco.FreeGradients(ogd, 1e12, 1e12),
		"applied to no case": soco.FreeGradients(ogd, 2, 1),
		"does not claim":     soco.FreeGradients(soco.SAder(), 2, 1),
		"panic: mine":        {Dim: 1, Build: func([]float64) (soco.Problem, soco.Learner) { panic("mine") }},
	} {
		_, err := soco.Settings{Trials: 32}.WorstCase(family, "ogd-path")
		wantError(t, err, want)
	}
	_, err := soco.Settings{Trials: -1}.WorstCase(soco.FreeGradients(ogd, 2, 1), "klazy-upper")
	wantError(t, err, "Trials must not be negative")
}
