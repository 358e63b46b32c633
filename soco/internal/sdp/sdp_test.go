package sdp

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

func basis(n, i int) []float64 { return identity(n).RawRowView(i) }

// maxCut is the relaxation of Goemans and Williamson, for a cycle of n vertices.
func maxCut(n int) Programme {
	p := Programme{Vectors: n}
	for i := range n {
		edge := floats.SubTo(make([]float64, n), basis(n, i), basis(n, (i+1)%n))
		p.Objective = append(p.Objective, Term{0.25, edge, edge})
		p.Constraints = append(p.Constraints, Constraint{Terms: []Term{{1, basis(n, i), basis(n, i)}}, Bound: 1})
	}
	return p
}

func checkBracket(t *testing.T, s Solution, want float64) {
	t.Helper()
	if !(s.Lower <= want+1e-12 && want-1e-12 <= s.Upper && s.Upper-s.Lower <= 1e-8*want) {
		t.Errorf("[%.12g, %.12g] does not close on %.12g", s.Lower, s.Upper, want)
	}
}

func TestOddCycles(t *testing.T) {
	for _, n := range []int{3, 5, 21} {
		checkBracket(t, maxCut(n).Solve(func(int) {}), float64(n)*(1+math.Cos(math.Pi/float64(n)))/2)
	}
}

// With the squared lengths summing to at most 1, the optimum is the objective's largest eigenvalue.
func TestLargestEigenvalue(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for n := 2; n < 12; n++ {
		p, matrix := Programme{Vectors: n, Constraints: []Constraint{{Bound: 1}}}, mat.NewSymDense(n, nil)
		for i := range n {
			p.Constraints[0].Terms = append(p.Constraints[0].Terms, Term{1, basis(n, i), basis(n, i)})
			for j := range i {
				matrix.SetSym(i, j, random.NormFloat64())
				p.Objective = append(p.Objective, Term{2 * matrix.At(i, j), basis(n, i), basis(n, j)})
			}
		}
		var eigen mat.EigenSym
		eigen.Factorize(matrix, false)
		s, want := p.Solve(func(int) {}), eigen.Values(nil)[n-1]
		checkBracket(t, s, want)
		if math.Abs(s.Multipliers[0]-want) > 1e-7 {
			t.Errorf("the multiplier is %g, want %g", s.Multipliers[0], want)
		}
	}
}

func TestNoFalseBounds(t *testing.T) {
	square := []Term{{1, basis(1, 0), basis(1, 0)}}
	infeasible := Programme{1, square, []Constraint{{Terms: square, Bound: -1}}}
	if s := infeasible.Solve(func(int) {}); !math.IsInf(s.Lower, -1) {
		t.Errorf("an infeasible programme attains %g", s.Lower)
	}
	unbounded := Programme{1, square, []Constraint{{Terms: []Term{{-1, basis(1, 0), basis(1, 0)}}, Bound: 1}}}
	if s := unbounded.Solve(func(int) {}); !math.IsInf(s.Upper, 1) {
		t.Errorf("an unbounded programme is at most %g", s.Upper)
	}
}

// withTriangles adds the lazy inequalities ‖a − b‖² + ‖b − c‖² + ‖c − a‖² ≤ 8 and ‖a − c‖² ≤ ‖a − b‖² + ‖b − c‖²
// for all triples. Every cut meets them, and for a planar graph they leave nothing better than a cut.
func withTriangles(p Programme) Programme {
	n := p.Vectors
	side := func(weight float64, i, j int) Term {
		edge := floats.SubTo(make([]float64, n), basis(n, i), basis(n, j))
		return Term{weight, edge, edge}
	}
	for a := range n {
		for c := range a {
			for b := range n {
				if b != a && b != c {
					p.Constraints = append(p.Constraints,
						Constraint{[]Term{side(1, a, b), side(1, b, c), side(1, c, a)}, 8, true},
						Constraint{[]Term{side(-1, a, b), side(-1, b, c), side(1, c, a)}, 0, true})
				}
			}
		}
	}
	return p
}

// checkProof requires the weighted constraints, less the objective, to be a sum of squares. It returns their bound.
func checkProof(t *testing.T, p Programme, multipliers []float64) (bound float64, used int) {
	t.Helper()
	rest := mat.NewSymDense(p.Vectors, nil)
	add := func(weight float64, terms []Term) {
		for _, term := range terms {
			rest.RankTwo(rest, weight*term.Weight/2,
				mat.NewVecDense(p.Vectors, term.Left), mat.NewVecDense(p.Vectors, term.Right))
		}
	}
	add(-1, p.Objective)
	for i, c := range p.Constraints {
		add(multipliers[i], c.Terms)
		bound += multipliers[i] * c.Bound
	}
	var eigen mat.EigenSym
	if !eigen.Factorize(rest, false) || eigen.Values(nil)[0] < -1e-8 || floats.Min(multipliers) < 0 {
		t.Errorf("%v is no proof: it leaves the eigenvalues %v", multipliers, eigen.Values(nil))
	}
	return bound, floats.Count(func(y float64) bool { return y > 0 }, multipliers)
}

// The largest cut of an odd cycle misses one edge.
func TestLazyConstraints(t *testing.T) {
	for _, n := range []int{3, 5, 9} {
		p := withTriangles(maxCut(n))
		s := p.Solve(func(int) {})
		bound, used := checkProof(t, p, s.Multipliers)
		want := float64(n - 1)
		if s.Lower > want || s.Upper < want || !s.within(closeGap) || math.Abs(bound-s.Upper) > 1e-9 {
			t.Errorf("[%.12g, %.12g], with a proof of %.12g, does not close on %g", s.Lower, s.Upper, bound, want)
		}
		if n == 9 && used > len(p.Constraints)/2 {
			t.Errorf("it worked with %d of %d constraints", used, len(p.Constraints))
		}
	}
}

// The objective is one squared length, so one constraint proves the bound, which leaves the other vectors free.
func TestSparseDual(t *testing.T) {
	p := withTriangles(maxCut(5))
	p.Objective = p.Constraints[0].Terms
	sparse := p.SparseDual(p.Solve(func(int) {}), func(int) {})
	if bound, used := checkProof(t, p, sparse); used != 1 || bound > 1+closeGap {
		t.Errorf("%d constraints prove %.12g", used, bound)
	}
}

// Only the first vector matters, so the other five are free to lie along it.
func TestLowRank(t *testing.T) {
	p := maxCut(6)
	p.Objective = p.Constraints[0].Terms
	s := p.Solve(func(int) {})
	if dim := dimension(trim(s.Vectors)); dim != 6 {
		t.Fatalf("the solution has dimension %d already", dim)
	}
	flat := p.LowRank(s, func(v *mat.Dense) bool { return mat.Norm(v.RowView(0), 2) > 1-1e-6 }, func(int) {})
	if dimension(flat) > 2 {
		t.Errorf("it has dimension %d", dimension(flat))
	}
	if p.LowRank(s, func(*mat.Dense) bool { return false }, func(int) {}) != s.Vectors {
		t.Error("it returned vectors that are not good enough")
	}
}
