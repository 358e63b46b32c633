package soco

import (
	"fmt"

	"github.com/go-gota/gota/dataframe"
)

// refusal is a panic on purpose. It carries an error out of a function whose
// signature has no room for one, such as a [Step].
type refusal struct{ error }

func refuse(format string, args ...any) { panic(refusal{fmt.Errorf(format, args...)}) }

// attempt runs f, which may call a user's code, and returns its panic as an error.
func attempt(f func()) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case refusal:
			err = cause.error
		default:
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	f()
	return nil
}

// failed is the frame of a call that failed.
func failed(err error) dataframe.DataFrame { return dataframe.DataFrame{Err: named(err)} }

// named marks an error as this package's, on its way out.
func named(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("soco: %w", err)
}

// invalid stands for a domain or a loss whose constructor had a bad argument.
type invalid struct {
	dim int
	err error
}

func invalidf(dim int, format string, args ...any) invalid {
	return invalid{max(dim, 0), fmt.Errorf(format, args...)}
}

func (v invalid) Dim() int                { return v.dim }
func (v invalid) Project([]float64)       { panic(refusal{v.err}) }
func (v invalid) Value([]float64) float64 { panic(refusal{v.err}) }
func (v invalid) Grad(_, _ []float64)     { panic(refusal{v.err}) }

// brief formats a vector for a message.
func brief(x []float64) string {
	if len(x) > 8 {
		return fmt.Sprintf("%.10g and %d more", x[:8], len(x)-8)
	}
	return fmt.Sprintf("%.10g", x)
}
