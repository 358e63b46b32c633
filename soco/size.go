package soco

import (
	"fmt"
	"math"

	"github.com/socolab/socolab/soco/internal/fail"
	"github.com/socolab/socolab/soco/internal/memory"
)

// CheckMemory returns an error if that many further bytes cannot be had. It is the rule by which every
// function here refuses too large a request before it starts. A request may take half of what the program
// has left of its limit, which is the least of the machine's memory, its control group's, any ulimit and
// GOMEMLIMIT. The other half is for the garbage collector and for other programs.
func CheckMemory(bytes float64) error { return memory.Check(bytes) }

// checkFits refuses a request for more bytes than there is room for, and says what to do.
func checkFits(bytes float64, advice string) {
	if err := memory.Check(bytes); err != nil {
		fail.Refuse("the request is too large, as %w: %s", err, advice)
	}
}

// vectorBytes is the size of so many vectors, each with its slice.
func vectorBytes(count, dim int) float64 { return float64(count) * (8*float64(dim) + 24) }

// About how many vectors a player and its learner keep, and how many are kept of each round for a theorem.
const playerVectors, roundVectors = 9, 3

// checkPlayersFit refuses more players, or a larger dimension, than there is room for.
func checkPlayersFit(players, dim int) {
	checkFits(playerVectors*vectorBytes(players, dim), "use fewer dimensions, or fewer experts")
}

// A cell takes these bytes in a frame.Block, and in a gota frame.
const blockBytes, frameBytes = 8, 20

// checkFrameFits is for a frame that keeps one round in every so many.
func checkFrameFits(cells, bytesPerCell float64, every int) {
	const comfortable = 1e7 // cells
	sparser := float64(max(every, 1)) * max(2, math.Ceil(cells/comfortable))
	checkFits(cells*bytesPerCell, fmt.Sprintf("keep fewer rows with Settings{Every: %.0f}", sparser))
}

// answersFor returns for how many runs the i-th of n checks that there is room: the first for all of them.
func answersFor(i, n int) int {
	if i == 0 {
		return n
	}
	return 1
}
