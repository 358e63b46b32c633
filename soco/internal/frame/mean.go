package frame

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-gota/gota/dataframe"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/socolab/socolab/soco/internal/fail"
	"github.com/socolab/socolab/soco/internal/vec"
)

// Means does the work of soco.Means.
func Means(df dataframe.DataFrame, columns, by []string) (means dataframe.DataFrame, err error) {
	defer fail.Catch(&err, "")
	values := fail.Must(Columns(df, columns...))
	if len(columns) == 0 {
		fail.Refuse("there is no column to average")
	}
	by = fail.Must(Replicates(df, columns, by))
	names := meanNames(columns, by)
	var firsts []int
	var rows [][]any
	for _, group := range Split(df, AllRows(df), by...) {
		row := []any{len(group)}
		for k, column := range columns {
			sample := Pick(values[k], group)
			if len(sample) < 2 || !vec.AllFinite(sample) {
				fail.Refuse("a confidence band needs two or more finite values in each group, "+
					"and %q has %s where %s are as in row %d", column, vec.Brief(sample), by, group[0]+1)
			}
			mean, half := Interval(sample)
			row = append(row, mean, mean-half, mean+half)
		}
		firsts, rows = append(firsts, group[0]), append(rows, row)
	}
	means = FromRows(names, rows)
	if len(by) == 0 {
		return means, nil
	}
	return df.Select(by).Subset(firsts).CBind(means), nil
}

// Interval returns a sample's mean, and half the width of Student's 95% interval, which is NaN for under two values.
func Interval(sample []float64) (mean, half float64) {
	n := float64(len(sample))
	mean, deviation := stat.MeanStdDev(sample, nil)
	if n < 2 {
		return mean, math.NaN()
	}
	return mean, distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(0.975) * deviation / math.Sqrt(n)
}

// meanNames returns the names of the size, and of each column with its limits.
func meanNames(columns, by []string) []string {
	size := "n"
	for slices.Contains(by, size) || slices.Contains(columns, size) {
		size += "_"
	}
	names := []string{size}
	for _, column := range columns {
		for _, name := range []string{column, column + "_lo", column + "_hi"} {
			if slices.Contains(names, name) || slices.Contains(by, name) {
				fail.Refuse("the result would have two columns named %q: "+
					"average a column once, and do not group by it", name)
			}
			names = append(names, name)
		}
	}
	return names
}

// Replicates returns the columns in which rows agree if they repeat one experiment: by, and whichever keys of the
// frame differ besides its seeds. It refuses a frame in which such rows might differ in more than their seeds.
func Replicates(df dataframe.DataFrame, averaged, by []string) ([]string, error) {
	if _, err := Indexes(df, by...); err != nil {
		return nil, err
	}
	if slices.Contains(df.Names(), "learner") && !slices.Contains(by, "learner") {
		by = append([]string{"learner"}, by...)
	}
	all := AllRows(df)
	seeds := slices.DeleteFunc(df.Names(), func(name string) bool { return !IsSeed(name) })
	if len(seeds) == 0 {
		if differ := Varying(df, all, by, Without(df.Names(), averaged...)); differ != nil {
			return nil, fmt.Errorf("a mean is taken over seeds, and the frame has none: its rows differ in %s. "+
				"Add a column named seed, or, to pool the rows, Select only the columns that you need", differ[0])
		}
		return by, nil
	}
	by = slices.Concat(by, Varying(df, all, by, Without(Keys(df), slices.Concat(seeds, averaged)...)))
	if run := slices.Concat(by, seeds); len(Split(df, all, run...)) < len(all) {
		return nil, fmt.Errorf("the mean would pool different runs that have the same %s: put the columns that "+
			"tell them apart before the seed, or give the learners different names", strings.Join(run, ", "))
	}
	return by, nil
}
