package soco

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/socolab/socolab/soco/internal/climb"
	"github.com/socolab/socolab/soco/internal/fail"
)

// WorstCase searches the family for the highest ratio of measured to bound, in the
// theorem of that name that the family's learner claims. It climbs from 16 random
// starts, on all cores, and from the best vector that is steady for some rounds
// and then turns: see [Family]. Its result depends on the settings alone.
//
// A violation disproves the theorem. Finding none proves nothing: for that, see the package pep.
func WorstCase(family Family, theorem string) (Witness, error) {
	return Settings{}.WorstCase(family, theorem)
}

// WorstCase is [WorstCase] with these settings.
func (s Settings) WorstCase(family Family, theorem string) (w Witness, err error) {
	defer fail.Catch(&err, prefix)
	if family.Dim < 1 || family.Build == nil {
		fail.Refuse("the family needs a positive Dim and a Build function")
	}
	return climb.Search(family.Dim, cmp.Or(s.Trials, 200_000), s.Seed, family.trying(theorem)).Case, nil
}

// trying returns a function that builds the family's case for a vector, and judges it.
func (f Family) trying(theorem string) climb.Try[Witness] {
	return func(v []float64) (t climb.Trial[Witness]) {
		w := Witness{Vector: v}
		w.Problem, w.Learner = f.Build(slices.Clone(v))
		verdicts := judgeOne(w.Problem, w.Learner, theorem, len(w.Problem.Losses))
		w.Ratio, w.Violated = verdicts[0].ratio, verdicts[0].status == Violated
		if verdicts[0].status == NotApplicable {
			w.Ratio = math.Inf(-1)
			t.Void = fmt.Errorf("%s applied to no case of the family: %s", theorem, verdicts[0].reason)
		}
		t.Vector, t.Case, t.Score, t.Found = v, w, w.Ratio, w.Violated
		t.Rounds, t.Dim = len(w.Problem.Losses), w.Problem.Domain.Dim()
		return t
	}
}
