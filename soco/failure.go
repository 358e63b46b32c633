package soco

import (
	"fmt"

	"github.com/socolab/socolab/soco/internal/fail"
)

// A learner's step has no room for an error, so within this package every failure is a refusal of package fail.
// Each exported function catches it, and gives it this prefix. A Problem's Err gets that once the problem is used.
const prefix = "soco: "

// invalid stands for a domain or a loss whose constructor had a bad argument.
type invalid struct {
	dim int
	err error
}

func invalidf(dim int, format string, args ...any) invalid {
	return invalid{max(dim, 0), fmt.Errorf(format, args...)}
}

func (v invalid) Dim() int                { return v.dim }
func (v invalid) Project([]float64)       { fail.Check(v.err) }
func (v invalid) Value([]float64) float64 { panic(v.err) }
func (v invalid) Grad(_, _ []float64)     { fail.Check(v.err) }
