package datasets

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
)

// The shape of a file is judged from this many rows.
const sampleRows = 200

// record is a row of the file that is not empty.
type record struct {
	line   int
	cells  []string
	quoted bool // its first cell
}

// width is the number of cells up to the last that is not empty.
func (r record) width() int {
	n := len(r.cells)
	for n > 0 && r.cells[n-1] == "" {
		n--
	}
	return n
}

// split returns up to limit records, or all if it is negative.
func split(text string, delimiter rune, limit int) ([]record, error) {
	if delimiter != ' ' && (strings.Contains(text, `" `) || strings.Contains(text, ` "`)) {
		d := regexp.QuoteMeta(string(delimiter)) // encoding/csv refuses padding around quotes
		text = regexp.MustCompile(`(?m)(^|`+d+`) +"`).ReplaceAllString(text, `$1"`)
		text = regexp.MustCompile(`(?m)" +($|`+d+`)`).ReplaceAllString(text, `"$1`)
	}
	in := csv.NewReader(strings.NewReader(text))
	in.Comma, in.FieldsPerRecord, in.TrimLeadingSpace = delimiter, -1, delimiter == ' '
	var records []record
	for len(records) != limit {
		offset := in.InputOffset()
		cells, err := in.Read()
		raw := strings.TrimLeft(text[offset:in.InputOffset()], "\n ")
		var line int
		switch bad, _ := errors.AsType[*csv.ParseError](err); {
		case errors.Is(err, io.EOF):
			return records, nil
		case err == nil:
			line, _ = in.FieldPos(0)
		case bad == nil:
			return records, fmt.Errorf("Reader.Delimiter is %q: %w", delimiter, err)
		case bad.StartLine == bad.Line && strings.Count(raw, `"`)%2 == 0 || errors.Is(err, csv.ErrBareQuote):
			// Quotes inside text. Only this line is read leniently, so none can swallow the rest.
			lenient := csv.NewReader(strings.NewReader(raw))
			lenient.Comma, lenient.TrimLeadingSpace, lenient.LazyQuotes = delimiter, in.TrimLeadingSpace, true
			if cells, err = lenient.Read(); err != nil {
				return records, bad
			}
			line = bad.StartLine
		default:
			return records, fmt.Errorf("line %d has a quotation mark that is not closed", bad.StartLine)
		}
		for j, cell := range cells {
			cells[j] = strings.Trim(strings.TrimSpace(cell), ";")
			if strings.Trim(cells[j], ",") == "" { // stray delimiters of an earlier export
				cells[j] = ""
			}
		}
		// A lone "" is how a table of one column writes a missing value.
		if r := (record{line, cells, strings.HasPrefix(raw, `"`)}); r.width() > 0 || r.quoted && len(cells) == 1 {
			records = append(records, r)
		}
	}
	return records, nil
}

// usual returns the commonest measure of the later half of the records, which is past any title.
func usual(records []record, measure func(record) int) int {
	counts, best := map[int]int{}, 0
	for _, r := range records[len(records)/2:] {
		n := measure(r)
		if counts[n]++; counts[n] >= counts[best] {
			best = n
		}
	}
	return best
}

func fields(r record) int { return len(r.cells) }

// delimiter returns the first of tab, semicolon, comma and space that splits the usual row.
func (r Reader) delimiter(text string) rune {
	if r.Delimiter != 0 {
		return r.Delimiter
	}
	const none = '\x1f'
	text = text[:min(len(text), 4<<20)]
	sample := func(delimiter rune) []record {
		records, _ := split(text, delimiter, sampleRows) // an error is reported when the whole file is split
		return records
	}
	hasText := func(row record) bool {
		return slices.ContainsFunc(row.cells, func(cell string) bool { return !isValue(cell) && !r.isMissing(cell) })
	}
	lines := sample(none)
	for _, delimiter := range "\t;, " {
		records := sample(delimiter)
		measure := fields
		if delimiter == ' ' {
			measure = record.width
		}
		if usual(records, measure) < 2 || !slices.ContainsFunc(records, func(row record) bool { return row.width() > 1 }) {
			continue
		}
		// One name above lines that are each one value, such as 1,5 or 1 200.
		if len(lines) > 1 && records[0].width() == 1 && !slices.ContainsFunc(lines[1:], hasText) &&
			(r.Decimal != 0 || slices.ContainsFunc(records[1:], func(row record) bool { return fields(row) != 2 })) {
			return none
		}
		if delimiter == ',' {
			spaced := sample(' ') // with decimal commas, perhaps
			if usual(spaced, record.width) > 1 && hasText(records[len(records)-1]) && !hasText(spaced[len(spaced)-1]) {
				return ' '
			}
			if r.Decimal == ',' && !strings.Contains(text, `"`) {
				continue
			}
		}
		return delimiter
	}
	return none
}
