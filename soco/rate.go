package soco

import (
	"math"

	"github.com/socolab/socolab/soco/internal/fail"
	"github.com/socolab/socolab/soco/internal/vec"
)

// Rate is a schedule of step sizes η_t, which must be positive and finite.
type Rate struct {
	constant float64
	schedule func(t int) float64 // nil for a constant rate
}

// Constant returns the rate η_t = eta. Its σ, in the theorems, is 1/eta.
func Constant(eta float64) Rate { return Rate{constant: eta} }

// InvSqrt returns the rate η_t = c/√(t+1).
func InvSqrt(c float64) Rate {
	return RateFunc(func(t int) float64 { return c / math.Sqrt(float64(t+1)) })
}

// RateFunc returns the rate η_t = eta(t), with t from 1.
func RateFunc(eta func(t int) float64) Rate { return Rate{schedule: eta} }

// IsConstant reports whether the rate was made by [Constant].
func (r Rate) IsConstant() bool { return r.schedule == nil }

// At returns η_t. If that is not positive and finite it ends the run, as [Setup.Fail] does.
func (r Rate) At(t int) float64 {
	eta := r.constant
	if r.schedule != nil {
		eta = r.schedule(t)
	}
	if !vec.Positive(eta) {
		fail.Refuse("the step size must be positive and finite, and is %g", eta)
	}
	return eta
}
