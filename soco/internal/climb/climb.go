// Package climb searches the cube [−1, 1]ⁿ for a high score by hill climbing, and simplifies what it finds.
package climb

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/socolab/socolab/soco/internal/fail"
	"github.com/socolab/socolab/soco/internal/memory"
	"github.com/socolab/socolab/soco/internal/parallel"
	"github.com/socolab/socolab/soco/internal/progress"
	"github.com/socolab/socolab/soco/internal/vec"
)

const (
	starts    = 16  // the climbs that share a search's trials
	caseBytes = 100 // about the memory that a case and its run take, for each entry of its vector
)

// Trial is what became of one vector.
type Trial[Case any] struct {
	Vector      []float64
	Case        Case
	Rounds, Dim int // of the case
	Score       float64
	Found       bool  // it is what the search is for
	Void        error // why it has no score to improve on
}

// Try makes the trial of a vector, which it must not change. It may refuse, through package fail.
type Try[Case any] func(v []float64) Trial[Case]

// Search returns the best trial of several climbs. The given number of trials is shared among climbs
// from random starts, which run in parallel. One more starts from the best of the [Turns], of which it
// tries at most that number. The result depends on the arguments alone. It refuses if the best is void.
func Search[Case any](dim, trials, seed int, try Try[Case]) Trial[Case] {
	if trials < 1 {
		fail.Refuse("the setting Trials must not be negative, and is %d", trials)
	}
	maxima := make([]Trial[Case], min(starts, trials))
	if err := memory.Check(float64(len(maxima)) * caseBytes * float64(dim)); err != nil {
		fail.Refuse("the family is too large to search: %w: use fewer rounds or dimensions", err)
	}
	steps := trials / len(maxima)
	task := progress.Start(trials + steps)
	defer task.Done()
	stream := func(i int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), uint64(i))) }
	parallel.Do(len(maxima), func(i int) { try.climb(&maxima[i], dim, steps, stream(i), task) })
	random := stream(len(maxima))
	turn := try.bestTurn(maxima[0], trials, random)
	try.climb(&turn, dim, steps, random, task)
	best := slices.MaxFunc(append(maxima, turn), func(a, b Trial[Case]) int { return cmp.Compare(a.Score, b.Score) })
	fail.Check(best.Void)
	return best
}

// challenge tries a vector, and keeps its trial if that is no worse than the best, so that a climb can cross a plateau.
func (try Try[Case]) challenge(best *Trial[Case], v []float64) {
	var next Trial[Case]
	if err := fail.Attempt(func() { next = try(v) }); err != nil {
		fail.Refuse("the case %s: %w", vec.Brief(v), err)
	}
	if best.Vector == nil || next.Score >= best.Score {
		*best = next
	}
}

// climb challenges the best with random changes to it, or with random vectors while it has no score.
func (try Try[Case]) climb(best *Trial[Case], dim, steps int, random *rand.Rand, task *progress.Task) {
	for range steps {
		if best.Vector == nil || best.Void != nil {
			try.challenge(best, uniform(dim, random))
		} else {
			try.challenge(best, mutated(best.Vector, random))
		}
		task.Add(1)
	}
}

// bestTurn tries the vectors that begin with one of the Turns, for cases of the example's
// size. Any further entries are all 0, or all 1. If there are too many, it tries a sample.
func (try Try[Case]) bestTurn(example Trial[Case], most int, random *rand.Rand) (best Trial[Case]) {
	count, sequence := Turns(example.Rounds, example.Dim)
	for _, i := range random.Perm(2 * count)[:min(2*count, most)] {
		v := slices.Repeat([]float64{float64(i % 2)}, len(example.Vector))
		copy(v, slices.Concat(sequence(i/2)...))
		try.challenge(&best, v)
	}
	return best
}

func uniform(dim int, random *rand.Rand) []float64 {
	v := make([]float64, dim)
	for i := range v {
		v[i] = 2*random.Float64() - 1
	}
	return v
}

// mutated changes a run of entries, usually a short one. Worst cases tend to lie at
// the ends and the middle of a range, so it tries those as well as steps of all sizes.
func mutated(from []float64, random *rand.Rand) []float64 {
	v := slices.Clone(from)
	first := random.IntN(len(v))
	length := int(math.Pow(float64(len(v)), random.Float64()*random.Float64()) + 0.5)
	kind := random.IntN(4)
	level := float64(random.IntN(3) - 1)
	size := math.Pow(10, -3*random.Float64()*random.Float64())
	for k := range length {
		i := (first + k) % len(v)
		switch kind {
		case 0:
			v[i] = level
		case 1:
			v[i] *= 1 - 2*size
		default:
			v[i] = min(max(v[i]+size*random.NormFloat64(), -1), 1)
		}
	}
	return v
}
