package datasets

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-gota/gota/dataframe"
	"gonum.org/v1/gonum/floats"

	"github.com/socolab/socolab/soco"
)

// In every problem made from a frame, round t is row t. Nothing that a learner meets or is told
// before round t, the domain and G included, depends on row t or a later one.

// unbounded is the set of points with no coordinate below lowest.
type unbounded struct {
	dim       int
	lowest    float64
	enclosure func(start []float64) soco.Domain
}

func (u *unbounded) Dim() int                              { return u.dim }
func (u *unbounded) Enclosure(start []float64) soco.Domain { return u.enclosure(start) }

func (u *unbounded) Project(x []float64) {
	for i, v := range x {
		x[i] = max(v, u.lowest)
	}
}

// Regression describes online least squares: the loss is ½(⟨x, a_t⟩ − y_t)² + (Ridge/2)‖x‖².
// The vector a_t holds the features and then a 1, for the intercept. Each feature is
// measured from its mean over the earlier rows, in their standard deviations, and
// cut off at ±5. It is 0 until it has varied. The target y_t keeps its units.
type Regression struct {
	Ridge float64
	// Radius is that of the ball of coefficients. Left at 0, a learner has no limit, and
	// hindsight looks within twice the largest |y_t| in the frame: see [soco.Unbounded].
	Radius   float64
	Movement soco.Movement
}

// Problem returns the problem of predicting the target column from the feature columns.
func (r Regression) Problem(df dataframe.DataFrame, target string, features ...string) soco.Problem {
	rows, err := numericRows(df, append([]string{target}, features...)...)
	if err != nil {
		return soco.Problem{Err: err}
	}
	p, n := soco.Problem{Movement: r.Movement}, len(features)
	mean, squares, scaled := make([]float64, n), make([]float64, n), make([]float64, n+1)
	scaled[n] = 1
	var largest float64
	for t, row := range rows {
		for i, v := range row[1:] {
			offset := v - mean[i]
			scaled[i] = 0
			if squares[i] > 0 {
				scaled[i] = min(max(offset/math.Sqrt(squares[i]/float64(t-1)), -5), 5)
			}
			mean[i] += offset / float64(t+1) // Welford's update
			squares[i] += offset * (v - mean[i])
		}
		largest = max(largest, math.Abs(row[0]))
		p.Losses = append(p.Losses, soco.LeastSquares([][]float64{scaled}, row[:1], r.Ridge))
	}
	p.Domain = soco.Ball(n+1, r.Radius)
	if r.Radius == 0 {
		p.Domain = &unbounded{n + 1, math.Inf(-1), func(start []float64) soco.Domain {
			return soco.Ball(n+1, cmp.Or(max(2*largest, floats.Norm(start, 2)), 1))
		}}
	}
	return p
}

// Gradients returns the linear losses on a domain whose gradients are the rows of the named columns.
func Gradients(df dataframe.DataFrame, d soco.Domain, columns ...string) soco.Problem {
	rows, err := numericRows(df, columns...)
	p := soco.Problem{Domain: d, Err: err}
	for _, row := range rows {
		p.Losses = append(p.Losses, soco.Linear(row))
	}
	return p
}

// numericRows returns the named columns, row by row, and refuses what gota would turn into NaN.
func numericRows(df dataframe.DataFrame, names ...string) ([][]float64, error) {
	columns, err := positions(df, names...)
	if err != nil {
		return nil, err
	}
	values := make([]float64, df.Nrow()*len(names))
	for k, j := range columns {
		for i := range df.Nrow() {
			cell := df.Elem(i, j)
			v := cell.Float()
			if math.IsNaN(v) || math.IsInf(v, 0) {
				return nil, fmt.Errorf("row %d of the column %q is %q, not a finite number: datasets.Load reads "+
					"more spellings than gota does, and can drop or fill a missing value", i+1, names[k], cell)
			}
			values[i*len(names)+k] = v
		}
	}
	return slices.Collect(slices.Chunk(values, len(names))), nil
}

// positions returns where the named columns stand in a frame that can be used.
func positions(df dataframe.DataFrame, names ...string) ([]int, error) {
	switch {
	case df.Err != nil:
		return nil, df.Err
	case df.Nrow() == 0:
		return nil, errors.New("the frame has no rows")
	case len(names) == 0:
		return nil, errors.New("no column of the frame was named")
	}
	all, columns := df.Names(), make([]int, len(names))
	for k, name := range names {
		columns[k] = slices.Index(all, name)
		if columns[k] < 0 {
			return nil, fmt.Errorf("there is no column %q: the frame has %s", name, strings.Join(all, ", "))
		}
	}
	return columns, nil
}
