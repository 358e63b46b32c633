package soco

import (
	"slices"

	"github.com/socolab/socolab/soco/internal/vec"
)

// Linear returns the loss ⟨g, x⟩.
func Linear(g []float64) Loss {
	if !vec.AllFinite(g) {
		return invalidf(len(g), "Linear needs a finite gradient, and has %s", vec.Brief(g))
	}
	return &linear{slices.Clone(g)}
}

type linear struct{ g []float64 }

func (l *linear) Dim() int                      { return len(l.g) }
func (l *linear) Value(x []float64) float64     { return vec.Dot(l.g, x) }
func (l *linear) Grad(dst, _ []float64)         { copy(dst, l.g) }
func (l *linear) Curvature() (float64, float64) { return 0, 0 }

// Minimize leaves the case of no ridge to the solver, which takes any linear loss to a corner.
func (l *linear) Minimize(dst []float64, d Domain, tilt []float64, ridge float64) bool {
	scale := -1 / ridge
	for i, g := range l.g {
		dst[i] = scale * (g + tilt[i])
	}
	return ridge > 0 && projectNear(d, dst)
}

// Most long runs have linear losses, so a round takes the short cuts below.

// asLinear returns nil for any other loss.
func asLinear(f Loss) *linear {
	l, _ := f.(*linear)
	return l
}

// peek is Grad for a built-in learner, which only reads it, and so needs no copy of a linear loss's.
func (r *Round) peek() []float64 {
	if l := asLinear(r.loss); l != nil && !r.hasGrad {
		r.countOnce(&r.gradRound)
		return l.g
	}
	return r.Grad()
}

// playShort copies x to played, and returns its loss and its squared distance from before, in one pass.
// It is small enough to be inlined.
func (l *linear) playShort(played, x, before []float64) (hit, squares float64) {
	g, played, before := l.g[:len(x)], played[:len(x)], before[:len(x)]
	for i, v := range x {
		step := v - before[i]
		hit += g[i] * v
		squares += step * step
		played[i] = v
	}
	return hit, squares
}
