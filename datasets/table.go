package datasets

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// table is a file's rows of data as text, each with a cell for every name.
type table struct {
	Reader
	names []string
	rows  []record

	holdsValues []bool // for each column, whether the body of the file has numbers or times in it

	fileMarks *marks // the evidence for a decimal mark in all columns, once counted
}

func (r Reader) table(text string, wanted []string) (*table, error) {
	r.Delimiter = r.delimiter(text)
	records, err := split(text, r.Delimiter, -1)
	if err != nil {
		return nil, err
	}
	if len(records) == 0 {
		return nil, errors.New("the file is empty")
	}
	t := &table{Reader: r, rows: records}
	body := table{Reader: r, rows: t.sample()[len(t.sample())/2:]}
	for j := range usual(t.sample(), record.width) {
		t.holdsValues = append(t.holdsValues, body.mostly(j, isValue))
	}
	h, err := t.findHeader(wanted)
	if err != nil {
		return nil, err
	}
	// Below the header come units and the like, or with none, a title. A row that has
	// anything like a number is data, so that a typo is reported and not skipped.
	t.rows = records[h+1:]
	for len(t.rows) > 0 && !t.couldBeData(t.rows[0]) {
		t.rows = t.rows[1:]
	}
	if len(t.rows) == 0 {
		return nil, errors.New("the file has no rows of numbers")
	}
	if h < 0 {
		for _, row := range t.rows {
			t.names = append(t.names, make([]string, max(row.width()-len(t.names), 0))...)
		}
	} else if err := t.readNames(records[h]); err != nil {
		return nil, err
	}
	for j, name := range t.names {
		if name == "" {
			t.names[j] = strconv.Itoa(j)
		}
	}
	for _, row := range t.rows {
		if fields(row) < len(t.names) || row.width() > len(t.names) {
			return nil, fmt.Errorf("line %d has %d fields where %d are expected: mend the line, or if the file is split wrongly, set Reader.Delimiter or Reader.Header",
				row.line, fields(row), len(t.names))
		}
	}
	return t, nil
}

func (t *table) sample() []record { return t.rows[:min(len(t.rows), sampleRows)] }

// failedValue is what stands in for a number that could not be had.
var failedValue = regexp.MustCompile(`(?i)^([-–—?*]+|[-+]?inf(inity)?|none|nil|missing|error|n\.a\.|#\S+|[<>~].*\d)$`)

// couldBeData is false only for a row with no number, and a label where a value belongs.
func (t *table) couldBeData(r record) bool {
	if slices.ContainsFunc(r.cells, beginsLikeValue) {
		return true
	}
	shaped := fields(r) >= len(t.holdsValues) && slices.Contains(t.holdsValues, true)
	for j, cell := range r.cells {
		if (!shaped || j >= len(t.holdsValues) || t.holdsValues[j]) && t.isPresent(cell) && !failedValue.MatchString(cell) {
			return false
		}
	}
	return true
}

// findHeader returns the index of the header among the records, or −1.
func (t *table) findHeader(wanted []string) (int, error) {
	if t.Header == NoHeader {
		return -1, nil
	}
	if t.Header > 0 {
		if h := slices.IndexFunc(t.rows, func(r record) bool { return r.line == t.Header }); h >= 0 {
			return h, nil
		}
		return 0, fmt.Errorf("Reader.Header is %d, and that line is empty or past the end", t.Header)
	}
	sample, width := t.sample(), len(t.holdsValues)
	best, bestRank := -1, []int{}
	for i, r := range sample {
		var names, misplaced, values, asked int
		for j, cell := range r.cells {
			switch {
			case slices.ContainsFunc(wanted, func(name string) bool { return strings.EqualFold(name, cell) }) && !isValue(cell) && cell != "":
				asked, names, misplaced = 1, names+1, misplaced+1
			case !t.isPresent(cell):
			case beginsLikeValue(cell):
				values++
			case j >= width || t.holdsValues[j]:
				names, misplaced = names+1, misplaced+1
			default:
				names++
			}
		}
		if misplaced == 0 && values > 0 && (fields(r) >= width || best >= 0) {
			if best < 0 && isPositions(r) {
				return 0, errHeaderOrData(r)
			}
			break // the data begin
		}
		// Of two rows that are alike, the first is the header, unless an empty line sets it apart as a title.
		rank := []int{asked, min(names+values, width), -min(values, 1)}
		order := slices.Compare(rank, bestRank)
		if (asked > 0 || misplaced > 0 && names+values >= min(width, max(width-1, 2)) || names > 0 && names == width-1 && fields(r) == width) &&
			(order > 0 || order == 0 && r.line > sample[i-1].line+1) {
			best, bestRank = i, rank
		}
	}
	if best >= 0 && bestRank[0] == 0 && slices.ContainsFunc(sample[best].cells, isValue) {
		return 0, errHeaderOrData(sample[best])
	}
	return best, nil
}

// isPositions recognises the header 0, 1, 2, … that pandas gives to unnamed columns.
func isPositions(r record) bool {
	cells := r.cells[:r.width()]
	if cells[0] == "" {
		cells = cells[1:]
	}
	for j, cell := range cells {
		if cell != strconv.Itoa(j) {
			return false
		}
	}
	return r.width() > 1
}

func errHeaderOrData(r record) error {
	return fmt.Errorf("line %d could be a header or a row of data: set Reader.Header to %d or to datasets.NoHeader", r.line, r.line)
}

func (t *table) readNames(header record) error {
	if header.cells[0] == "#" && t.Delimiter == ' ' { // as NumPy writes a header
		header.cells = header.cells[1:]
	}
	t.names = header.cells[:header.width()]
	if len(t.names) > 0 {
		t.names[0] = strings.TrimPrefix(t.names[0], "# ")
	}
	sample := t.sample()
	if !t.RowNames && usual(sample, fields) == fields(header)+1 {
		counts, lastIsEmpty := true, true
		for i, row := range sample {
			counts, lastIsEmpty = counts && row.cells[0] == strconv.Itoa(i+1), lastIsEmpty && row.width() <= fields(header)
		}
		// R quotes its row names. A bare comma might be a decimal mark, splitting one field in two.
		quoted := header.quoted && sample[0].quoted
		t.RowNames = !lastIsEmpty && (counts && t.Delimiter != ',' || quoted && !sample[0].quotedNumber())
		if lastIsEmpty && quoted && counts && t.Header == 0 {
			return fmt.Errorf("the rows have an empty field more than the header: set Reader.RowNames if each begins with a name, as R writes it, or Reader.Header to %d if each only ends with a delimiter", header.line)
		}
		if !t.RowNames && !lastIsEmpty {
			return fmt.Errorf("the header on line %d has one field fewer than the rows: set Reader.RowNames if each row begins with a name, as R writes it, or Reader.Decimal if a comma is part of a number", header.line)
		}
	}
	if t.RowNames {
		t.names = append([]string{"row"}, t.names...)
	}
	return nil
}

// quotedNumber reports a first cell that is a measurement, and so no row name.
func (r record) quotedNumber() bool {
	_, err := strconv.ParseUint(r.cells[0], 10, 64)
	return err != nil && isNumber(r.cells[0])
}

// mostly reports whether at least half of a column's first present cells pass the test.
func (t *table) mostly(j int, test func(string) bool) bool {
	passed, present := 0, 0
	for _, row := range t.rows {
		if j < fields(row) && t.isPresent(row.cells[j]) {
			if test(row.cells[j]) {
				passed++
			}
			if present++; present == sampleRows {
				break
			}
		}
	}
	return passed > 0 && 2*passed >= present
}

// find returns the position of a column. An exact match wins over one in another letter case.
func (t *table) find(name string) (int, error) {
	for _, same := range []func(string) bool{
		func(s string) bool { return s == name },
		func(s string) bool { return strings.EqualFold(s, strings.TrimSpace(name)) },
	} {
		if j := slices.IndexFunc(t.names, same); j >= 0 {
			if slices.ContainsFunc(t.names[j+1:], same) {
				return 0, errTwice(name)
			}
			return j, nil
		}
	}
	more := ""
	if len(t.names) > 50 {
		more = fmt.Sprintf(" and %d more", len(t.names)-50)
	}
	return 0, fmt.Errorf("there is no column %q: the file has %q%s", name, t.names[:min(len(t.names), 50)], more)
}

func errTwice(name string) error {
	return fmt.Errorf("two columns are called %q: rename one in the file", name)
}

func (t *table) errorAt(row record, j int, format string, args ...any) error {
	return fmt.Errorf("line %d, column %q: %.60q %s", row.line, t.names[j], row.cells[j], fmt.Sprintf(format, args...))
}
