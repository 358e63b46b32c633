package sdp

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

const (
	// UsualIterations is about how many iterations a programme takes.
	UsualIterations = 35

	mostIterations = 100
	// The iteration ends at finalGap, or within goodGap once rounding makes a step keep more than stall of the gap.
	finalGap, goodGap, stall = 1e-9, 1e-7, 0.9 // the gaps are relative to the objective
	// closeGap is enough not to start again.
	closeGap = 5e-7
)

// Solve runs a primal-dual interior-point method, and calls tick after each iteration.
//
// An iteration costs the cube of the number of constraints, so it keeps a working set of them, to which it adds those
// that the iterate breaks. A late addition can stall the method, which then starts again with the larger set.
func (p Programme) Solve(tick func(iterations int)) Solution {
	s := Solution{Vectors: mat.NewDense(1, 1, nil), Multipliers: make([]float64, len(p.Constraints))}
	if !slices.ContainsFunc(p.Objective, func(t Term) bool { return t.size(p.Vectors) > 0 }) {
		return s
	}
	var working []int
	for i, c := range p.Constraints {
		if !c.Lazy {
			working = append(working, i)
		}
	}
	s.Lower, s.Upper = math.Inf(-1), math.Inf(1)
	for before := -1; before < len(working) && !s.within(closeGap); {
		before, working = len(working), p.iterate(&s, working, tick)
	}
	return s
}

func (s Solution) within(gap float64) bool { return (s.Upper-s.Lower)/math.Abs(s.Upper) <= gap }

// iterate follows the central path from the identity, narrows the solution's bracket, and returns the working set.
func (p Programme) iterate(s *Solution, working []int, tick func(iterations int)) []int {
	all, a := newOperator(p), newOperator(p.only(working))
	at, gap, unit := startingPoint(a), math.Inf(1), all.scales[all.m]
	var gram *mat.Dense
	for range mostIterations {
		values := all.apply(at.x)
		broken := all.broken(values)
		if objective := unit * values[all.m]; len(broken) == 0 && objective > s.Lower {
			s.Lower, gram = objective, at.x
		}
		if bound := unit * floats.Dot(at.y, a.bounds); bound < s.Upper && inverseCholesky(a.dualSlack(at.y)) != nil {
			s.Upper = bound
			for k, i := range working {
				s.Multipliers[i] = at.y[k] * unit / all.scales[i]
			}
		}
		lastGap := gap
		gap = at.gap() / math.Abs(values[all.m])
		if s.within(finalGap) || s.within(goodGap) && gap > stall*lastGap {
			break
		}
		// The most broken join, a few at a time since mending those mends many others. Each starts on the central path.
		joining := slices.DeleteFunc(broken, func(i int) bool { return slices.Contains(working, i) })
		mu := at.gap() / float64(a.n+a.m)
		for _, i := range joining[:min(len(joining), 1+a.n/4)] {
			slack := max(values[i]-all.bounds[i], math.Sqrt(mu))
			working, at.s, at.y = append(working, i), append(at.s, slack), append(at.y, mu/slack)
		}
		if len(joining) > 0 {
			a = newOperator(p.only(working))
		}
		if !at.step(a) {
			break
		}
		tick(1)
	}
	if gram != nil {
		s.Vectors = factor(gram)
	}
	return working
}

// broken lists the constraints whose values pass their bounds, the most broken first.
func (a *operator) broken(values []float64) (list []int) {
	for i, bound := range a.bounds {
		if !(values[i] <= bound) {
			list = append(list, i)
		}
	}
	slices.SortStableFunc(list, func(i, j int) int { return cmp.Compare(values[j]-a.bounds[j], values[i]-a.bounds[i]) })
	return list
}

// factor returns vectors that have the given Gram matrix, along their principal axes.
func factor(gram *mat.Dense) *mat.Dense {
	var svd mat.SVD
	var axes mat.Dense
	if !svd.Factorize(gram, mat.SVDThinU) {
		return mat.NewDense(1, 1, nil)
	}
	svd.UTo(&axes)
	values := svd.Values(nil)
	axes.Apply(func(_, j int, v float64) float64 { return v * math.Sqrt(values[j]) }, &axes)
	return &axes
}
