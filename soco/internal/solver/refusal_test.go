package solver

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/socolab/socolab/soco/internal/shape"
)

// custom is a loss as a user would write it.
type custom struct {
	value func(x []float64) float64
	grad  func(dst, x []float64)
}

func (f custom) Value(x []float64) float64 { return f.value(x) }
func (f custom) Grad(dst, x []float64)     { f.grad(dst, x) }

func limits(gap float64) Limits {
	return Limits{Gap: gap, Observe: func(float64) {}}
}

func TestAFaultyLossIsRefusedAndItsRoundNamed(t *testing.T) {
	for _, dim := range []int{1, 3} {
		sound := randomBowl(rand.New(rand.NewPCG(8, 0)), dim, 0)
		for want, faulty := range map[string]custom{
			"round 2: the loss is NaN": {func([]float64) float64 { return math.NaN() }, sound.Grad},
			"round 2: the gradient is": {sound.Value, func(dst, _ []float64) { dst[0] = math.NaN() }},
			"round 2: panic":           {sound.Value, func(dst, _ []float64) { dst[dim] = 0 }},
			"is not convex":            {func(x []float64) float64 { return -3 * sound.Value(x) }, sound.Grad},
		} {
			for _, c := range []Coupling{L2(0.01), Squared(0.01), Budget(1)} {
				_, err := Solve(pose[Loss](cube(dim, 2), sound, faulty), c, limits(0))
				if err == nil || !strings.Contains(err.Error(), want) {
					t.Errorf("in dimension %d, %T gives %q, which does not say %q", dim, c, err, want)
				}
			}
		}
	}
}

func TestBadLimitsAreRefused(t *testing.T) {
	p := pose(cube(1, 1), bowl{[]float64{1}, []float64{1}, 0})
	for _, gap := range []float64{-1, math.NaN(), math.Inf(1)} {
		if _, err := Solve(p, L2(1), limits(gap)); err == nil {
			t.Errorf("the gap %g is accepted", gap)
		}
	}
}

// Multiplied out, a least-squares loss is all rounding near its minimiser. 60 dimensions are beyond the ellipsoid.
func TestProxOfALossThatCancels(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 0))
	for trial := range 60 {
		b := randomBowl(random, []int{3, 60}[trial%2], 0)
		floats.Scale(math.Pow10(trial%5-1), b.c)
		expanded := custom{func(x []float64) (sum float64) {
			for i, v := range x {
				sum += b.h[i]*v*v/2 - b.h[i]*b.c[i]*v + b.h[i]*b.c[i]*b.c[i]/2
			}
			return sum
		}, func(dst, x []float64) {
			for i, v := range x {
				dst[i] = b.h[i]*v - b.h[i]*b.c[i]
			}
		}}
		p := pose(cube(len(b.c), 1e4), expanded)
		if trial%3 == 0 { // a user's own domain, of unknown size
			p = NewProblem([]custom{expanded}, struct{ shape.Set }{p.domain}, p.start, math.NaN())
		}
		path, err := Prox(p, p.zero, 0)
		if err != nil {
			t.Fatalf("trial %d: %v", trial, err)
		}
		wantNear(t, "the minimiser", path[0], b.c, 1e-8*max(1, floats.Norm(b.c, 2)))
	}
}

func TestAKinkOnADomainOfUnknownSize(t *testing.T) {
	random := rand.New(rand.NewPCG(10, 0))
	for range 20 {
		b := randomBowl(random, 3, 0.5)
		p := NewProblem([]bowl{b}, struct{ shape.Set }{cube(3, 1)}, make([]float64, 3), math.NaN())
		path, err := Prox(p, p.zero, 0)
		if err != nil {
			t.Fatal(err)
		}
		wantNear(t, "the minimiser", path[0], b.minimizer(), 1e-5)
	}
}
