package soco_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/socolab/socolab/soco"
)

// simplexBySorting is the textbook projection onto the simplex.
func simplexBySorting(x, sorted []float64) {
	copy(sorted, x)
	slices.Sort(sorted)
	var sum, theta float64
	for i, v := range slices.Backward(sorted) {
		if sum += v; v > (sum-1)/float64(len(x)-i) {
			theta = (sum - 1) / float64(len(x)-i)
		}
	}
	for i := range x {
		x[i] = max(x[i]-theta, 0)
	}
}

func TestProjectionsByHand(t *testing.T) {
	for _, c := range []struct {
		d       soco.Domain
		x, want []float64
	}{
		{soco.Ball(2, 5), []float64{1, 2}, []float64{1, 2}},
		{soco.Ball(2, 5), []float64{3, 4}, []float64{3, 4}},
		{soco.Ball(2, 5), []float64{3e300, -4e300}, []float64{3, -4}},
		{soco.L1Ball(3, 2), []float64{0.5, -0.5, 0}, []float64{0.5, -0.5, 0}},
		{soco.L1Ball(3, 2), []float64{3, -2, 0.5}, []float64{1.5, -0.5, 0}},
		{soco.L1Ball(3, 2), []float64{1e300, -1e300, 7}, []float64{1, -1, 0}},
		{soco.L1Ball(1, 2), []float64{-9}, []float64{-2}},
		{soco.Simplex(4), []float64{0, 0, 0, 0}, []float64{0.25, 0.25, 0.25, 0.25}},
		{soco.Simplex(3), []float64{-1e300, -1e300, -2e300}, []float64{0.5, 0.5, 0}},
		{soco.Simplex(1), []float64{-3}, []float64{1}},
		{soco.Box([]float64{0, 1, 2}, []float64{1, 1, 5}), []float64{-1, 9, 3}, []float64{0, 1, 3}},
	} {
		c.d.Project(c.x)
		allNear(t, "projection", c.x, c.want, 1e-15)
	}
}

func TestSimplexMatchesSorting(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for range 500 {
		x := normals(random, 1+random.IntN(200), math.Pow(10, 3*random.Float64()-2))
		want := slices.Clone(x)
		simplexBySorting(want, make([]float64, len(x)))
		soco.Simplex(len(x)).Project(x)
		allNear(t, "projection", x, want, 1e-13)
	}
}

// p is the projection of x exactly when it lies in the set and maximises ⟨x − p, ·⟩ there.
func TestProjectionsAreOptimalAtEveryScale(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 0))
	for _, size := range []float64{1e-300, 1e-9, 1, 1e9, 1e300} {
		for _, scale := range []float64{0, 1e-300, 1e-9, 1, 1e9, 1e300} {
			for trial := range 60 {
				dim := []int{1, 2, 5, 40}[trial%4]
				x := normals(random, dim, 1)
				for i := range x {
					if trial%3 == 0 { // ties and zeros
						x[i] = math.Round(x[i])
					}
					x[i] *= scale
				}
				for kind, d := range domains(dim, size) {
					unit := []float64{size, size, size, 1}[kind]
					p, q := slices.Clone(x), make([]float64, dim)
					d.Project(p)
					inside := []bool{
						floats.Norm(p, 2) <= size*(1+1e-12), floats.Norm(p, 1) <= size*(1+1e-12),
						floats.Min(p) >= -size/2 && floats.Max(p) <= size, floats.Min(p) >= 0 && math.Abs(floats.Sum(p)-1) < 1e-12,
					}[kind]
					inward := floats.SubTo(make([]float64, dim), p, x)
					d.(soco.LinearMinimizer).MinimizeLinear(q, inward)
					var gain float64
					for i := range p {
						gain += inward[i] / max(scale, unit) * (p[i] - q[i]) / unit
					}
					if !inside || !(gain < 1e-11) {
						t.Fatalf("domain %d of size %g: %v went to %v, inside %v, gain %g", kind, size, x, p, inside, gain)
					}
				}
			}
		}
	}
}

func TestSizesMatchSampling(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 0))
	for _, d := range domains(2, 1.5) {
		x, farthest, diameter := normals(random, 2, 1), 0.0, 0.0
		for range 3000 {
			a, b := normals(random, 2, 100), normals(random, 2, 100)
			d.Project(a)
			d.Project(b)
			farthest, diameter = max(farthest, floats.Distance(x, a, 2)), max(diameter, floats.Distance(a, b, 2))
		}
		near(t, "Farthest", d.(soco.Bounded).Farthest(x), farthest, 1e-4)
		near(t, "Diameter", d.(soco.Bounded).Diameter(), diameter, 1e-4)
	}
}

func TestProjectionsDoNotAllocate(t *testing.T) {
	source, x := normals(rand.New(rand.NewPCG(4, 0)), 1000, 1), make([]float64, 1000)
	for _, d := range domains(1000, 1) {
		if n := testing.AllocsPerRun(5, func() { copy(x, source); d.Project(x) }); n > 0 {
			t.Errorf("%T allocates %g times", d, n)
		}
	}
}
