// Package table reads the text tables that people export, for package datasets. It never drops, adds or reorders
// a row on a guess: where a table has two meanings, the error names the line and the option that settles it.
package table

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
)

// Options are those of datasets.Reader, which describes them.
type Options struct {
	Drop, Fill, RowNames, KeepOrder bool
	Markers, Text                   []string
	Delimiter, Decimal              rune
	Header, LastLine                int // Header is negative if there is none
	Time, TimeLayout, Series        string
}

// table is a file on its way through the steps of [Read].
type table struct {
	Options
	sheet
	wanted, asked []string // the caller's list of columns, and every name that the caller gave

	sample []record         // rows that are typical of the data
	kinds  []kind           // what each column mostly holds
	names  []string         // "0", "1", … where the file has none
	named  map[string][]int // the columns that go by each name, in lower case
	marks  [2]int           // how many cells are numbers only with a decimal point, and only with a comma

	time      int       // the column that tells the time, or −1
	parts     []part    // further columns that complete it
	at        []float64 // each row's time
	stackedBy []int     // the columns that tell the series of a stack apart
	columns   []Column
}

// Read returns the time column, if there is one, then the columns of text, and then those of numbers.
func Read(from io.Reader, o Options, wanted []string) (_ []Column, err error) {
	t := &table{Options: o, wanted: wanted, time: -1, named: map[string][]int{}}
	t.asked = slices.DeleteFunc(slices.Concat([]string{o.Time, o.Series}, o.Text, wanted), isEmpty)
	if t.text, err = decode(from); err != nil {
		return nil, err
	}
	for _, step := range []func() error{
		t.unwrapLog, t.splitRows, t.readHeader, t.countMarks, t.findTime, t.dropFooter, t.checkWidths, t.refuseTotals,
		t.orderRows, t.readColumns, t.refuseStacks, t.spreadSeries, t.treatMissing,
	} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return t.columns, nil
}

// kind is what a cell holds. The last three are values.
type kind int

const (
	blank    kind = iota // nothing, or a sign such as - or #DIV/0!
	word                 // text that does not begin with a number
	garbled              // text that does
	quantity             // a number with a unit
	number
	date // or a time of day
)

func (t *table) kindOf(cell string) kind {
	switch digits, unit := cutUnit(cell); {
	case t.isMissing(cell):
		return blank
	case unit == "" && isNumber(digits):
		return number
	case isTime(cell):
		return date
	case unit != "":
		return quantity
	case beginsWithNumber(cell):
		return garbled
	case strings.ContainsFunc(cell, unicode.IsLetter) && !isFormulaError(cell):
		return word
	}
	return blank
}

// has reports whether a row has a cell of one of the kinds.
func (t *table) has(r record, kinds ...kind) bool {
	return slices.ContainsFunc(t.cells(r), func(cell string) bool { return slices.Contains(kinds, t.kindOf(cell)) })
}

// mostly reports whether at least half of the sample's cells in a column pass the test, of those that are present.
func (t *table) mostly(j int, test func(cell string) bool) bool {
	cells := slices.DeleteFunc(t.column(t.sample, j), t.isMissing)
	return len(cells) > 0 && 2*len(slices.DeleteFunc(cells, test)) <= len(cells)
}

// some reports whether any cell of a column passes the test.
func (t *table) some(j int, test func(cell string) bool) bool {
	return slices.ContainsFunc(t.rows, func(r record) bool { return test(t.cell(r, j)) && !t.isGap(r) })
}

func (t *table) errorAt(r record, j int, format string, args ...any) error {
	return fmt.Errorf("line %d, column %q: %.60q %s", r.line, t.names[j], t.cell(r, j), fmt.Sprintf(format, args...))
}

func pick[T any](values []T, indexes []int) (picked []T) {
	if values != nil {
		picked = make([]T, len(indexes))
	}
	for k := range picked {
		picked[k] = values[indexes[k]]
	}
	return picked
}

// upTo returns 0, 1, …, n − 1.
func upTo(n int) []int {
	indexes := make([]int, n)
	for i := range indexes {
		indexes[i] = i
	}
	return indexes
}

func one(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

func isEmpty(text string) bool { return text == "" }
func fold(name string) string  { return strings.ToLower(strings.TrimSpace(name)) }
