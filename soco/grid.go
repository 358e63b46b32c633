package soco

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/socolab/socolab/soco/internal/fail"
	"github.com/socolab/socolab/soco/internal/vec"
)

// Grid lists the values of each parameter of a [Sweep]. A seed is a parameter like any other.
type Grid map[string][]float64

const maxSeeds = 10_000_000

// Seeds returns 1, 2, …, n, for a [Grid]. For an n above ten million it returns none, which a grid refuses.
func Seeds(n int) []float64 {
	if n > maxSeeds {
		return nil
	}
	seeds := make([]float64, max(n, 0))
	for i := range seeds {
		seeds[i] = float64(i + 1)
	}
	return seeds
}

// Points lists every combination of values. The parameters are in the sorted order
// of their names, and the last varies fastest. An empty grid has one point.
func (g Grid) Points() (points []Params, err error) {
	defer fail.Catch(&err, "")
	names, size := slices.Sorted(maps.Keys(g)), 1.0
	for _, name := range names {
		switch values := g[name]; {
		case len(values) == 0:
			fail.Refuse("the parameter %q has no values: if they are seeds, ask Seeds for 1 to %d",
				name, maxSeeds)
		case name == "" || !vec.AllFinite(values):
			fail.Refuse("a parameter needs a name and finite values, and %q has %s", name, vec.Brief(values))
		}
		size *= float64(len(g[name]))
	}
	const bytesPerPoint = 1000 // with a row of results
	checkFits(size*bytesPerPoint, "give the grid fewer values")
	points = make([]Params, int(size))
	for i, values := range vec.Matrix(len(points), len(names)) {
		points[i] = Params{names, values}
		for j, name := range slices.Backward(names) {
			values[j] = g[name][i%len(g[name])]
			i /= len(g[name])
		}
	}
	return points, nil
}

// Params is one point of a [Grid]. Asking it for a name that the grid lacks fails the sweep.
type Params struct {
	names  []string
	values []float64
}

// Float returns the named parameter.
func (a Params) Float(name string) float64 {
	i := slices.Index(a.names, name)
	if i < 0 {
		fail.Refuse("the grid has no parameter %q, only %s", name, strings.Join(a.names, ", "))
	}
	return a.values[i]
}

// Int returns the named parameter, which must be a whole number.
func (a Params) Int(name string) int {
	v := a.Float(name)
	if v != math.Trunc(v) || math.Abs(v) > 1<<53 {
		fail.Refuse("the parameter %q must be a whole number up to 2⁵³, and is %g", name, v)
	}
	return int(v)
}

// String returns the parameters as "k = 100, η = 0.05", to ten digits.
func (a Params) String() string {
	parts := make([]string, len(a.names))
	for i, name := range a.names {
		parts[i] = fmt.Sprintf("%s = %.10g", name, a.values[i])
	}
	return strings.Join(parts, ", ")
}
