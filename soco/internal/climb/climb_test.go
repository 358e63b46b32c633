package climb

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/socolab/socolab/soco/internal/fail"
	"github.com/socolab/socolab/soco/internal/frame"
)

// scoring makes a Try whose case has the given size, and which finds any positive score.
func scoring(rounds, dim int, score func(v []float64) float64) Try[int] {
	return func(v []float64) Trial[int] {
		return Trial[int]{Vector: v, Rounds: rounds, Dim: dim, Score: score(v), Found: score(v) > 0}
	}
}

func TestSearchClimbsToTheTopWithinTheCube(t *testing.T) {
	peak := []float64{0.3, -0.7, 5}
	best := Search(3, 16_000, 0, scoring(3, 1, func(v []float64) float64 { return -floats.Distance(v, peak, 1) }))
	if !floats.EqualApprox(best.Vector, []float64{0.3, -0.7, 1}, 1e-3) {
		t.Error(best.Vector)
	}
}

// No climb can find a score that is 0 everywhere else.
func TestSearchMeetsEveryTurn(t *testing.T) {
	for _, rest := range []float64{0, 1} {
		needle := slices.Concat(slices.Repeat([]float64{1, 0}, 17), slices.Repeat([]float64{0, 1}, 13), []float64{rest})
		best := Search(len(needle), 720, 0, scoring(30, 2, func(v []float64) float64 {
			return max(0, 1e-9-floats.Distance(v, needle, 2))
		}))
		if !best.Found {
			t.Error(best.Vector)
		}
	}
}

func TestTurnsHaveEveryRoundAndAngle(t *testing.T) {
	for dim, angles := range map[int]int{1: 1, 2: 12, 5: 12} {
		count, sequence := Turns(7, dim)
		seen := map[[2]int]bool{}
		for i := range count {
			s := sequence(i)
			turn := slices.IndexFunc(s, func(g []float64) bool { return !slices.Equal(g, s[0]) })
			if len(s) != 7 || math.Abs(floats.Norm(s[6], 2)-1) > 1e-15 || turn > 0 && !slices.Equal(s[turn], s[6]) {
				t.Fatal(s)
			}
			seen[[2]int{turn, int(math.Round(math.Acos(floats.Dot(s[0], s[6])) * 180 / math.Pi))}] = true
		}
		if len(seen) != 6*angles+1 || !seen[[2]int{1, 180}] || !seen[[2]int{6, 180}] {
			t.Errorf("dimension %d has %v", dim, seen)
		}
	}
}

func TestSearchFailures(t *testing.T) {
	void := func(v []float64) Trial[int] { return Trial[int]{Vector: v, Void: errors.New("void")} }
	broken := func([]float64) Trial[int] { panic("broken") }
	for _, c := range []struct {
		dim, trials int
		try         Try[int]
		want        string
	}{{2, 32, void, "void"}, {2, 32, broken, "broken"}, {2, -1, void, "Trials"}, {1e15, 32, broken, "too large"}} {
		err := fail.Attempt(func() { Search(c.dim, c.trials, 0, c.try) })
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

// The kept entries must add up to more than 2.5, which takes three of them, and whole numbers will do.
func TestSimplifyFindsTheFewestRounds(t *testing.T) {
	var kept []int
	simple := Simplify(Trial[int]{Vector: slices.Repeat([]float64{0.37}, 10), Rounds: 10}, func(rounds []int) Try[int] {
		kept = rounds
		return scoring(len(rounds), 1, func(v []float64) float64 { return floats.Sum(frame.Pick(v, rounds)) - 2.5 })
	})
	got := frame.Pick(simple.Vector, kept)
	if !slices.Equal(got, []float64{1, 1, 1}) || floats.Norm(simple.Vector, 1) != 3 {
		t.Error(simple.Vector, kept)
	}
}

func TestRoundKeepsTheFewestDigits(t *testing.T) {
	var try Try[int] = func(v []float64) Trial[int] {
		return Trial[int]{Vector: v, Found: v[1] > 0.45 && v[1] < 0.47 && v[2] < -0.2 && v[2] > -0.9}
	}
	v := try.Round(Trial[int]{Vector: []float64{0.123, 0.456, -0.789}}).Vector
	if !slices.Equal(v, []float64{0, 0.46, -0.5}) {
		t.Error(v)
	}
}
