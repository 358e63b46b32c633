package climb

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/socolab/socolab/soco/internal/fail"
)

// retrials is how long Simplify climbs to win back what dropping a round cost, shared among the rounds.
const retrials = 16_000

// Simplify takes a trial that is Found with all of its rounds, and returns one that is Found with as few
// rounds and as round a vector as it can manage. keeping returns the Try that keeps only the listed rounds.
func Simplify[Case any](found Trial[Case], keeping func(kept []int) Try[Case]) Trial[Case] {
	kept := make([]int, found.Rounds)
	for t := range kept {
		kept[t] = t
	}
	random := rand.New(rand.NewPCG(0, 0))
	// drop removes a run of rounds, if the given number of trials finds a vector that does without them.
	drop := func(first, length, trials int) {
		rest := slices.Concat(kept[:first], kept[first+length:])
		try, best := keeping(rest), Trial[Case]{Vector: found.Vector, Score: math.Inf(-1)}
		challenge := func(v []float64) { _ = fail.Attempt(func() { try.challenge(&best, v) }) } // a failure is no find
		challenge(best.Vector)
		for i := 0; i < trials && !best.Found; i++ {
			challenge(mutated(best.Vector, random))
		}
		if best.Found {
			found, kept = best, rest
		}
	}
	// Runs of many lengths are tried, since a learner that has phases notices most shifts.
	for _, trials := range []int{0, retrials} {
		for before := 0; before != len(kept); {
			before = len(kept)
			for length := len(kept) / 2; length > 0; length = min(length-1, length*7/8+1) {
				for first := len(kept) - length; first >= 0 && length < len(kept); first -= length {
					drop(first, length, trials/len(kept))
				}
			}
		}
	}
	return keeping(kept).Round(found)
}

// Round makes the vector of a trial as round as it can while it is Found: 0, then integers, halves and more decimals.
func (try Try[Case]) Round(best Trial[Case]) Trial[Case] {
	for changed := true; changed; {
		changed = false
		for level := range roundness {
			for i := range best.Vector {
				for _, number := range rounder(best.Vector[i], level) {
					v := slices.Clone(best.Vector)
					v[i] = number
					var next Trial[Case]
					if fail.Attempt(func() { next = try(v) }) == nil && next.Found {
						best, changed = next, true
						break
					}
				}
			}
		}
	}
	return best
}

// roundness lists the ways to round, the roundest first, as the number of steps to a unit. The first gives 0.
var roundness = []float64{0, 1, 2, 10, 100, 1e3, 1e4, 1e6}

// rounder returns a number's neighbours on a level of roundness, the nearest first, or none if it is that round.
func rounder(number float64, level int) (neighbours []float64) {
	for _, steps := range roundness[:level+1] {
		neighbours = []float64{0}
		if steps > 0 {
			nearest := math.Round(number * steps)
			other := nearest + math.Copysign(1, number*steps-nearest)
			neighbours = []float64{nearest/steps + 0, other/steps + 0} // + 0 turns −0 into 0
		}
		if neighbours[0] == number {
			return nil
		}
	}
	return neighbours
}
