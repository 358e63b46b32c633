package solver

import (
	"math/rand/v2"
	"testing"
)

func TestEachMethodForAPointFindsIt(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 0))
	for name, method := range map[string]func(f objective, x []float64){
		"FISTA":         func(f objective, x []float64) { f.descend(x, descentTolerance, 5000) },
		"Newton":        objective.newton,
		"the ellipsoid": func(f objective, x []float64) { f.ellipsoid(x, 0) },
	} {
		for dim := 2; dim < 8; dim++ {
			b, x := randomBowl(random, dim, 0), make([]float64, dim)
			method(pose(cube(dim, 1), b).loss(0), x)
			wantNear(t, "the minimiser by "+name, x, b.minimizer(), 1e-6)
		}
	}
}

func TestTheEllipsoidBoundsAKinkedLoss(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 0))
	for trial := range 100 {
		dim, share := 2+trial%5, []float64{0, 1e-2}[trial%2]
		b, x := randomBowl(random, dim, 0.5), make([]float64, dim)
		want := b.Value(b.minimizer())
		least, ok := pose(cube(dim, 1), b).loss(0).ellipsoid(x, share)
		if got := b.Value(x); !ok || least > want+1e-14 || got-least > share*got+1e-9 {
			t.Errorf("%v: [%.15g, %.15g] for %.15g, confirmed: %v", b, least, got, want, ok)
		}
	}
}

func TestTangentsBoundFromAnywhereAndConfirmOnlyAMinimiser(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 0))
	for trial := range 400 {
		dim := 2 + trial%5
		b, x := randomBowl(random, dim, float64(trial%2)), normals(random, dim)
		f, want := pose(cube(dim, 1), b).loss(0), b.Value(b.minimizer())
		f.p.domain.Project(x)
		if least, rounding := f.lowerBound(x); least-rounding > want+1e-14 {
			t.Errorf("%v: the bound %g from %v passes %g", b, least, x, want)
		}
		if b.Value(x) > want+1e-6 && f.isStationary(x, firstBurst) {
			t.Errorf("%v: %v is confirmed", b, x)
		}
	}
}

// At 1e-12 from the minimiser one tangent falls by 1e-4 across the domain, and a mixture by next to nothing.
func TestMixedTangentsAreTightOnAWideDomain(t *testing.T) {
	b := bowl{[]float64{1, 3}, []float64{0.1, 0.7}, 0}
	f, x := pose(cube(2, 1e8), b).loss(0), []float64{0.1 + 1e-12, 0.7 - 1e-12}
	if least, _ := f.lowerBound(x); least > 0 || least < -1e-9 || !f.isStationary(x, firstBurst) {
		t.Errorf("the bound is %g", least)
	}
}

func TestEstimatedHessians(t *testing.T) {
	p, got := pose(cube(2, 1), bowl{[]float64{2, 5}, []float64{3, 0}, 0}), make([]float64, 4)
	p.interior.describe(p.domain)
	p.loss(0).proximal(p.zero, 1).addHessian(got, []float64{1, -1}) // in a corner, where no step may lead outside
	wantNear(t, "the Hessian", got, []float64{3, 0, 0, 6}, 1e-8)
}
