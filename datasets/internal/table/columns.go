package table

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/socolab/socolab/soco"
)

// Column is a column of the result. It has either Numbers or Text.
type Column struct {
	Name    string
	Numbers []float64 // NaN where missing
	Text    []string  // "" where missing

	index int // in the file
}

// checkMemory refuses a result that would not fit, beside the copy that gota makes of it.
func checkMemory(rows, columns int) error {
	const bytesPerCell = 2 * 16
	if err := soco.CheckMemory(bytesPerCell * float64(rows) * float64(columns)); err != nil {
		return fmt.Errorf("%d rows of %d columns are too many, so ask for fewer: %w", rows, columns, err)
	}
	return nil
}

// find returns the position of a column. An exact match wins over one in another letter case.
func (t *table) find(name string) (int, error) {
	found := t.named[fold(name)]
	if exact := slices.DeleteFunc(slices.Clone(found), func(j int) bool { return t.names[j] != name }); len(exact) > 0 {
		found = exact
	}
	if len(found) > 1 {
		return 0, fmt.Errorf("two columns are called %q: rename one in the file", name)
	} else if len(found) == 0 {
		const shown = 50
		return 0, fmt.Errorf("there is no column %q in the file's %q", name, t.names[:min(len(t.names), shown)])
	}
	return found[0], nil
}

// isLabel reports a name that the caller wants as text.
func (t *table) isLabel(name string) bool {
	is := func(label string) bool { return label != "" && fold(label) == fold(name) }
	return is(t.Series) || slices.ContainsFunc(t.Text, is)
}

// readColumns reads the labels, and the numbers that were asked for, or else all of them.
func (t *table) readColumns() error {
	names := slices.Clone(t.asked)
	for j, name := range t.names {
		if len(t.wanted) == 0 && !t.isLabel(name) && fold(name) != fold(t.Time) && t.holdsNumbers(j) {
			names = append(names, name)
		}
	}
	if len(names) == 0 {
		return t.errorAt(t.rows[0], 0, "is no number, and no column holds any: to read text, name it in Reader.Text")
	} else if err := checkMemory(len(t.rows), len(names)); err != nil {
		return err
	}
	place, hasTimes := map[int]int{}, len(t.columns) > 0
	if hasTimes {
		place[t.columns[0].index] = 0
	}
	for _, name := range names {
		j, err := t.find(name)
		c := Column{Name: name, index: j}
		switch k, isThere := place[j]; {
		case err != nil:
		case isThere:
			t.columns[k].Name = name
			continue
		case hasTimes && t.tellsTime(j) && t.kinds[j] == date: // the day and the clock each give the whole time
			c.Text = t.columns[0].Text
		case t.isLabel(name):
			c.Text = t.labels(j)
		default:
			c.Numbers, err = t.numbers(t.rows, j)
		}
		if err != nil {
			return err
		}
		t.columns, place[j] = append(t.columns, c), len(t.columns)
	}
	return nil
}

// labels reads text, in which NA may be Namibia: only an empty cell or one of the caller's markers is missing.
func (t *table) labels(j int) []string {
	labels := make([]string, len(t.rows))
	for i, r := range t.rows {
		if cell, _ := t.written(r, j); !slices.Contains(t.Markers, cell) {
			labels[i] = cell
		}
	}
	return labels
}

// holdsNumbers tells a column of numbers from one of text or dates. A stand-in such as "no data", however often it
// is written, does not hide the numbers between.
func (t *table) holdsNumbers(j int) bool {
	isSound := func(cell string) bool { return isNumber(cell) || t.isMissing(cell) }
	hasStandIn := t.kinds[j] < quantity && len(slices.Compact(slices.DeleteFunc(t.column(t.sample, j), isSound))) < 2
	isRowName := j == 0 && t.RowNames
	return !isRowName && (t.kinds[j] == number || t.kinds[j] == quantity || hasStandIn && t.some(j, isNumber))
}

var missingMarkers = []string{"", ".", "NA", "N/A", "#N/A", "NaN", "null", "None"}

func (t *table) isMissing(cell string) bool {
	is := func(marker string) bool { return len(marker) == len(cell) && strings.EqualFold(marker, cell) }
	return slices.ContainsFunc(missingMarkers, is) || slices.ContainsFunc(t.Markers, is)
}

func (c Column) isMissing(i int) bool {
	return c.Text != nil && c.Text[i] == "" || c.Numbers != nil && math.IsNaN(c.Numbers[i])
}

// treatMissing fills what is missing from the last row of the same series, or drops it, or refuses it.
func (t *table) treatMissing() error {
	advice := "set Reader.Missing to datasets.Drop to leave out such rows, or to datasets.Fill to repeat the last value"
	if t.Fill {
		advice = "there is no earlier value, so set Reader.Missing to datasets.Fill|datasets.Drop to leave it out"
	}
	dropped := make([]bool, len(t.rows))
	for _, c := range t.columns {
		latest := map[string]int{}
		for i, r := range t.rows {
			series := t.label(r, t.stackedBy)
			switch from, ok := latest[series]; {
			case !c.isMissing(i):
				latest[series] = i
			case t.Fill && ok && c.Text != nil:
				c.Text[i] = c.Text[from]
			case t.Fill && ok:
				c.Numbers[i] = c.Numbers[from]
			case t.Drop:
				dropped[i] = true
			case t.Series != "":
				return fmt.Errorf("line %d: the series %q has no value at %q: %s", r.line, c.Name, t.timeOf(r), advice)
			default:
				return t.errorAt(r, c.index, "is a missing value: %s", advice)
			}
		}
		if !slices.Contains(dropped, false) {
			return fmt.Errorf("every row has a missing value, in %q or in a column before it", c.Name)
		}
	}
	if slices.Contains(dropped, true) {
		t.keep(slices.DeleteFunc(upTo(len(t.rows)), func(i int) bool { return dropped[i] }))
	}
	return nil
}

// keep leaves only the given rows, in the given order.
func (t *table) keep(rows []int) {
	t.rows, t.at = pick(t.rows, rows), pick(t.at, rows)
	for k, c := range t.columns {
		t.columns[k].Numbers, t.columns[k].Text = pick(c.Numbers, rows), pick(c.Text, rows)
	}
}
