package sdp

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// Reweightings is how often LowRank and SparseDual solve the programme with a small penalty added. An interior-point
// method ends at the analytic centre of the optimal set, where X has the highest rank and y the fewest zeros. A
// penalty on what the last solution used least moves the next one to the boundary of that set.
const Reweightings = 3

// LowRank returns vectors that are good enough, in as few dimensions as it finds, and stops looking at two.
// Failing all else, they are the solution's own. It is the log-det heuristic of Fazel, Hindi and Boyd (2003).
func (p Programme) LowRank(s Solution, goodEnough func(vectors *mat.Dense) bool, tick func(iterations int)) *mat.Dense {
	const (
		penalty = 2e-4 // as a share of the objective, of which about its square is lost
		unused  = 0.01 // the squared length that an unused axis counts as having
		jitter  = 0.1  // breaks the ties between axes, which symmetry would keep for ever
	)
	random := rand.New(rand.NewPCG(0, 0))
	n, vectors, best := p.Vectors, s.Vectors, s.Vectors
	for solves := 0; ; solves++ {
		if flat := trim(vectors); dimension(flat) < dimension(best) && goodEnough(flat) {
			best = flat
		}
		if dimension(best) <= 2 || dimension(vectors) < n || solves == Reweightings {
			return best
		}
		noise := mat.NewDense(n, n, nil)
		noise.Apply(func(_, _ int, _ float64) float64 { return random.NormFloat64() }, noise)
		gram := plus(product(vectors, vectors.T()), jitter*jitter/float64(n), product(noise, noise.T()))
		penalised := p
		penalised.Objective = append(squares(-penalty*math.Abs(s.Upper)/float64(n),
			inverseCholesky(plus(gram, unused, identity(n)))), p.Objective...)
		vectors = penalised.Solve(tick).Vectors
	}
}

// squares returns a term for the squared length of each column's combination of the vectors.
func squares(weight float64, columns *mat.Dense) (terms []Term) {
	for j := range dimension(columns) {
		column := mat.Col(nil, j, columns)
		terms = append(terms, Term{weight, column, column})
	}
	return terms
}

func dimension(vectors *mat.Dense) int { return vectors.RawMatrix().Cols }

// trim cuts off the principal axes along which the vectors barely reach.
func trim(vectors *mat.Dense) *mat.Dense {
	const barely = 1e-3
	n, dim := vectors.Dims()
	for dim > 1 && floats.Norm(mat.Col(nil, dim-1, vectors), 2) < barely {
		dim--
	}
	return mat.DenseCopyOf(vectors.Slice(0, n, 0, dim))
}

// SparseDual returns multipliers that prove the solution's Upper to within closeGap, with as many zeros as it finds.
// Failing all else, they are the solution's own. It is the reweighted ℓ1 method of Candès, Wakin and Boyd (2008).
// Every optimal vector must have a length of about 1 at most.
func (p Programme) SparseDual(s Solution, tick func(iterations int)) []float64 {
	const ( // each is a share of Upper
		penalty = 1e-3
		unused  = 1e-4 // what an unused constraint counts as contributing
		dropped = 1e-6 // what one must contribute to stay
	)
	if !(s.Upper > 0) {
		return s.Multipliers
	}
	// Fewer constraints may not bound every vector. This last one does, and is too loose for a proof to use.
	m, loose := len(p.Constraints), Constraint{Terms: squares(1, identity(p.Vectors)), Bound: 10 * float64(p.Vectors)}
	p.Constraints = append(slices.Clip(p.Constraints), loose)
	scales, y, best := newOperator(p).scales, s.Multipliers, s.Multipliers
	for range Reweightings {
		penalised := p
		penalised.Constraints = slices.Clone(p.Constraints)
		for i := range m { // the dual pays a constraint's bound for each unit of its multiplier
			penalised.Constraints[i].Bound += penalty / float64(p.Vectors) / (y[i]/s.Upper + unused/scales[i])
		}
		y = penalised.Solve(tick).Multipliers
		var kept []int
		for i := range m {
			if y[i]*scales[i] > dropped*s.Upper {
				kept = append(kept, i)
			}
		}
		sparse := p.only(append(kept, m)).Solve(tick)
		if sparse.Upper <= s.Upper*(1+closeGap) {
			best = make([]float64, m)
			for k, i := range kept {
				best[i] = sparse.Multipliers[k]
			}
		}
	}
	return best
}
