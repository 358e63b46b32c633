package baselines_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gota/gota/dataframe"
	"gonum.org/v1/gonum/mat"

	"github.com/socolab/socolab/datasets"
	"github.com/socolab/socolab/soco"
	"github.com/socolab/socolab/soco/baselines"
)

// A year of hours is 8,000 plans, and one that the solver cannot certify ends the run.
func TestPlannersLastAYear(t *testing.T) {
	if testing.Short() {
		t.Skip("takes some seconds")
	}
	random, prices := rand.New(rand.NewPCG(1, 0)), mat.NewDense(8760, 3, nil)
	for i := range 3 {
		for hour, level := 0, 1.0; hour < 8760; hour++ {
			prices.Set(hour, i, level)
			level *= math.Exp(0.01 * random.NormFloat64())
		}
	}
	market, weather := dataframe.LoadMatrix(prices), datasets.Weather("temp", "dewp", "humid", "visib")
	for name, p := range map[string]soco.Problem{
		"regression": datasets.Regression{}.Problem(weather, "temp", "dewp", "humid", "visib"),
		"portfolio":  datasets.Portfolio{Fee: 0.01}.Problem(market, market.Names()...),
	} {
		totals := soco.Settings{Every: math.MaxInt}.Compare(p.WithOffline(), baselines.RHC(6), baselines.AFHC(6))
		if totals.Err != nil {
			t.Fatal(name, totals.Err)
		}
		for _, excess := range totals.Col("net_regret").Float() {
			if !(excess > 0) {
				t.Errorf("%s: six rounds of foresight cost %g more than all of them", name, excess)
			}
		}
	}
}

// An idle unit costs 1 and a change 2, so at a window of 2 coming down saves just what it costs.
// In tenths such ties hold only up to rounding.
func TestPlannersBreakTiesByStandingStill(t *testing.T) {
	priced := func(unit float64) soco.Problem {
		capacity := datasets.Capacity{Over: unit, Under: 4 * unit, Movement: soco.L2(2 * unit)}
		p := capacity.Problem(datasets.Flights(), "departures")
		p.Losses = p.Losses[:200]
		return p
	}
	whole, tenths := priced(1), priced(0.1)
	if path := actions(t, whole, baselines.RHC(2)); !slices.IsSorted(path) {
		t.Errorf("RHC comes down: %v", path)
	}
	for _, l := range []soco.Learner{baselines.RHC(2), baselines.RHC(5), baselines.AFHC(3), baselines.AFHC(8)} {
		if !slices.Equal(actions(t, whole, l), actions(t, tenths, l)) {
			t.Errorf("%s depends on the unit of the prices", l.Name)
		}
	}
}

// With no horizon, a player may be shown less than its window. On one bowl each planner goes halfway to the center.
func TestAFHCPlansAgainWhenAPlanRunsOut(t *testing.T) {
	p := bowls(soco.SquaredL2(1), 3, 0, 2, 1, -1, 0)
	player, err := soco.NewPlayer(baselines.AFHC(3), soco.Setup{Domain: p.Domain, Movement: p.Movement}, p.Losses[0])
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []float64{1.5, 0.75, 1.375, 1.1875, 0.09375} {
		within(t, "the action", player.Action()[0], want, 3e-3)
		if err := player.Tell(p.Losses[i], p.Losses[i+1]); err != nil {
			t.Fatal(err)
		}
	}
}
