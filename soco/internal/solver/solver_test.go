package solver

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/socolab/socolab/soco/internal/shape"
)

// bowl is ½ Σ hᵢ(xᵢ − cᵢ)² + kink·‖x‖₁, known only by its values and subgradients.
type bowl struct {
	h, c []float64
	kink float64
}

func (b bowl) Value(x []float64) (sum float64) {
	for i, v := range x {
		sum += b.h[i]*(v-b.c[i])*(v-b.c[i])/2 + b.kink*math.Abs(v)
	}
	return sum
}

func (b bowl) Grad(dst, x []float64) {
	for i, v := range x {
		dst[i] = b.h[i]*(v-b.c[i]) + math.Copysign(b.kink, v)
	}
}

// minimizer is that on the cube of half-width 1, where the coordinates separate.
func (b bowl) minimizer() []float64 {
	x := make([]float64, len(b.c))
	for i, c := range b.c {
		x[i] = clamp(c-clamp(c, b.kink/b.h[i]), 1)
	}
	return x
}

func normals(random *rand.Rand, n int) []float64 {
	x := make([]float64, n)
	for i := range x {
		x[i] = random.NormFloat64()
	}
	return x
}

func randomBowl(random *rand.Rand, dim int, kink float64) bowl {
	h := normals(random, dim)
	for i, v := range h {
		h[i] = math.Exp(v)
	}
	return bowl{h, normals(random, dim), kink}
}

func cube(dim int, half float64) *shape.Box {
	return &shape.Box{Lo: slices.Repeat([]float64{-half}, dim), Hi: slices.Repeat([]float64{half}, dim)}
}

// pose starts at the point of the domain that is nearest to the origin.
func pose[L Loss](d shape.Set, losses ...L) *Problem {
	start := make([]float64, d.Dim())
	d.Project(start)
	return NewProblem(losses, d, start, d.(interface{ Farthest([]float64) float64 }).Farthest(start))
}

func certificateOf(p *Problem, c Coupling, gap float64) *certificate {
	return newCertificate(p, c, Limits{Gap: gap, Iterations: defaultIterations, Observe: func(float64) {}})
}

func wantNear(t *testing.T, what string, got, want []float64, tolerance float64) {
	t.Helper()
	if !(floats.Distance(got, want, math.Inf(1)) <= tolerance) {
		t.Errorf("%s = %v, want %v ± %g", what, got, want, tolerance)
	}
}

var couplings = []Coupling{L2(0.3), L1(0.3), Squared(2), Budget(1)}

// The two methods share no code but the certificate, and each must close the gap by itself.
func TestInteriorPointAndADMMAgree(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	flat := &shape.Box{Lo: []float64{-1, 0.5, -1}, Hi: []float64{1, 0.5, 1}}
	for _, d := range []shape.Set{
		&shape.Ball{N: 3, Radius: 1}, &shape.L1Ball{N: 3, Radius: 1}, cube(3, 1), flat,
		&shape.Simplex{N: 3}, &shape.CappedSimplex{N: 3, Capacity: 1.5},
	} {
		for _, c := range couplings {
			var losses []bowl
			for range 8 {
				losses = append(losses, randomBowl(random, 3, 0))
			}
			p := pose(d, losses...)
			newton, split := certificateOf(p, c, 1e-6), certificateOf(p, c, 1e-4)
			runInteriorPoint(p, c, newton)
			runADMM(p, c, split, math.MaxInt)
			if !newton.closed() || !split.closed() || newton.iterations > 30 ||
				newton.lower > split.cost+newton.rounding || split.lower > newton.cost+split.rounding {
				t.Errorf("%T, %T: [%g, %g] in %d steps, and [%g, %g] by ADMM",
					d, c, newton.lower, newton.cost, newton.iterations, split.lower, split.cost)
			}
		}
	}
}

// Weak duality: no multipliers, however wrong, give a bound above the cost of a path.
func TestAnyMultipliersGiveALowerBound(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 0))
	for trial := range 200 {
		c, p := couplings[trial%4], pose(cube(2, 1), randomBowl(random, 2, 0), randomBowl(random, 2, 0))
		best, guess := certificateOf(p, c, 1e-7), certificateOf(p, c, 1e-7)
		iterate(p, c, best)
		for range 20 {
			guess.bound(normals(random, 4), best.path)
		}
		if guess.lower-guess.rounding > best.cost {
			t.Errorf("%T: the bound %g passes the cost %g", c, guess.lower, best.cost)
		}
	}
}

// A proximal step w from v has the subgradient y = rho·(v − w), so h(w) + h*(y) = ⟨y, w⟩ (B&V §3.3.2).
func TestCouplingsMeetFenchelsEquality(t *testing.T) {
	const dim, rho = 2, 1.5
	random := rand.New(rand.NewPCG(3, 0))
	for trial := range 100 {
		c, v := couplings[trial%4], normals(random, 4*dim)
		w := slices.Clone(v)
		c.prox(w, dim, rho)
		y, path := make([]float64, len(v)), slices.Clone(w)
		for i := range y {
			if y[i] = rho * (v[i] - w[i]); i >= dim {
				path[i] += path[i-dim]
			}
		}
		feasibleY, feasiblePath := slices.Clone(y), slices.Clone(path)
		sum := c.charge(feasiblePath, make([]float64, dim)) + c.conjugate(feasibleY, dim)
		wantNear(t, "h + h*", []float64{sum}, []float64{floats.Dot(y, w)}, 1e-12)
		wantNear(t, "the multipliers", feasibleY, y, 1e-12)
		wantNear(t, "the path", feasiblePath, path, 1e-12)
	}
}

// gradientLiar reports slopes of the wrong size.
type gradientLiar struct{ bowl }

func (l gradientLiar) Grad(dst, x []float64) {
	l.bowl.Grad(dst, x)
	floats.Scale(0.1, dst)
}

func TestAWrongGradientIsNoticed(t *testing.T) {
	f := bowl{[]float64{1, 1}, []float64{1, 1}, 0}
	for loss, honest := range map[Loss]bool{&f: true, &gradientLiar{f}: false} {
		best := certificateOf(pose(cube(2, 2), loss), free, 1e-4)
		best.offer([]float64{1, 1})
		if err := best.checkConvexity(); (err == nil) != honest {
			t.Errorf("%T: %v", loss, err)
		}
	}
}
