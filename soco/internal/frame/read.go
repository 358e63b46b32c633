package frame

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"
)

// ComparatorAdvice says how to give a problem a comparator.
const ComparatorAdvice = "set Problem.Comparator, or use p.WithMinimizers(), p.WithBestFixed(), " +
	"p.WithBestComparator(budget) or p.WithOffline()"

// Index returns the position of a column, or an error that lists those that exist.
func Index(df dataframe.DataFrame, name string) (int, error) {
	columns, err := Indexes(df, name)
	if err != nil {
		return 0, err
	}
	return columns[0], nil
}

// Indexes is [Index] for several columns, in one pass over the frame's names.
func Indexes(df dataframe.DataFrame, names ...string) ([]int, error) {
	if df.Err != nil {
		return nil, df.Err
	}
	position, columns := map[string]int{}, make([]int, len(names))
	for j, name := range df.Names() {
		position[name] = j
	}
	for k, name := range names {
		j, found := position[name]
		if !found {
			return nil, missing(name, df.Names())
		}
		columns[k] = j
	}
	return columns, nil
}

// missing says why a frame with these names lacks a column.
func missing(name string, names []string) error {
	has := func(column string) bool { return slices.Contains(names, column) }
	averaged := slices.ContainsFunc(names, func(column string) bool { return has(column + "_lo") })
	wholeRun := has("t") && has("cum_hit") && has("cum_move") && has("queries") && !averaged
	ofComparator := []string{"path_length", "regret", "smoothed_regret", "net_regret"}
	if wholeRun && slices.Contains(ofComparator, name) && !slices.ContainsFunc(ofComparator, has) {
		return fmt.Errorf("there is no column %q because the problem has no comparator: %s", name, ComparatorAdvice)
	}
	advice := ""
	if averaged {
		advice = " (soco.Mean keeps only the column that it averages, and soco.Means takes several)"
	}
	if len(names) > 30 {
		names = append(names[:30], "…")
	}
	return fmt.Errorf("there is no column %q: the frame has %s%s", name, strings.Join(names, ", "), advice)
}

// Floats returns a numeric column.
func Floats(df dataframe.DataFrame, name string) ([]float64, error) {
	columns, err := Columns(df, name)
	if err != nil {
		return nil, err
	}
	return columns[0], nil
}

// Columns is [Floats] for several columns.
func Columns(df dataframe.DataFrame, names ...string) ([][]float64, error) {
	indexes, err := Indexes(df, names...)
	if err != nil {
		return nil, err
	}
	columns, types := make([][]float64, len(names)), df.Types()
	for k, j := range indexes {
		if types[j] == series.String {
			return nil, fmt.Errorf("the column %q holds text, not numbers", names[k])
		}
		columns[k] = make([]float64, df.Nrow())
		for i := range columns[k] {
			columns[k][i] = df.Elem(i, j).Float()
		}
	}
	return columns, nil
}

// Numeric returns the names of the columns that hold numbers.
func Numeric(df dataframe.DataFrame) (numeric []string) {
	names := df.Names()
	for j, kind := range df.Types() {
		if kind != series.String {
			numeric = append(numeric, names[j])
		}
	}
	return numeric
}

// Text returns a cell with every digit that it has.
func Text(e series.Element) string {
	if e.Type() == series.Float {
		return strconv.FormatFloat(e.Float(), 'g', -1, 64)
	}
	return e.String()
}

// AllRows returns the position of every row.
func AllRows(df dataframe.DataFrame) []int {
	rows := make([]int, df.Nrow())
	for i := range rows {
		rows[i] = i
	}
	return rows
}

// Pick returns the values at the given rows, as far as there are any.
func Pick[T any](values []T, rows []int) []T {
	picked := make([]T, 0, len(rows))
	for _, i := range rows {
		if i < len(values) {
			picked = append(picked, values[i])
		}
	}
	return picked
}
