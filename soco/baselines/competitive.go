package baselines

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/socolab/socolab/soco"
)

// The assumptions of needsSquaredGame and needsLineGame, as a theorem's Statement begins.
const (
	squaredGame = "On α-strongly convex losses that are never negative and are seen before the move, " +
		"with the movement cost (μ/2)‖·‖², "
	lineGame = "In one dimension, on convex losses that are never negative and are seen before the move, " +
		"with the movement cost λ|·|, "
)

// onSight returns the step of a learner that looks ahead. It calls move to turn
// x_{t−1} into x_t for the losses f_t, f_{t+1}, …, and stays put when none is shown.
func onSight(move func(x []float64, ahead []soco.Loss)) soco.Step {
	return func(x []float64, r *soco.Round) {
		if ahead := r.Ahead(); len(ahead) > 0 {
			move(x, ahead)
		}
	}
}

// timesOptimum is the bound of a theorem that states a competitive ratio.
func timesOptimum(ratio float64, f soco.Facts) soco.Terms {
	return soco.Terms{"optimum_times_ratio": ratio * optimum(f).Cost}
}

// needsTrueLookahead is an assumption of every guarantee that rests on seeing a loss before moving.
func needsTrueLookahead(f soco.Facts) error {
	if f.Forecast != nil {
		return errors.New("needs to see the true losses, and the problem has a Forecast")
	}
	return nil
}

// needsSquaredGame holds the assumptions of the ratios for strongly convex losses,
// whose comparator is the minimisers.
func needsSquaredGame(f soco.Facts) error {
	minimizer := func(t int) []float64 { return f.Comparator[t] }
	return cmp.Or(needsNonNegative(f, minimizer), needsCost(soco.SquaredL2, f.Movement), needsTrueLookahead(f))
}

// needsLineGame holds the assumptions of the ratios in one dimension.
func needsLineGame(f soco.Facts) error {
	if err := cmp.Or(needsLine(f.Setup), needsTrueLookahead(f)); err != nil {
		return err
	}
	return needsNonNegative(f, func(t int) []float64 { return prox(f.Setup, f.Losses[t], f.Start, 0) })
}

// needsLine asks for one dimension and m = λ|·|, which there is both L2 and L1.
func needsLine(s soco.Setup) error {
	if dim := s.Domain.Dim(); dim != 1 {
		return fmt.Errorf("needs a domain of one dimension, and the problem's has %d", dim)
	}
	if m := s.Movement; m != soco.L1(m.Weight()) && m != soco.L2(m.Weight()) {
		return fmt.Errorf("needs an L1 or L2 movement cost, and the problem has %v", m)
	}
	return nil
}

// needsCost asks for a movement cost of one kind, at any weight.
func needsCost(kind func(weight float64) soco.Movement, m soco.Movement) error {
	if want := kind(m.Weight()); m != want {
		return fmt.Errorf("needs a movement cost such as %v, and the problem has %v", want, m)
	}
	return nil
}

func needsNonNegative(f soco.Facts, minimizer func(t int) []float64) error {
	for t, loss := range f.Losses {
		if least := loss.Value(minimizer(t)); least < 0 {
			return fmt.Errorf("needs losses that are never negative, and that of round %d reaches %g", t+1, least)
		}
	}
	return nil
}
