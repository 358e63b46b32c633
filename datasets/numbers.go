package datasets

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

func (r Reader) isPresent(cell string) bool { return !r.isMissing(cell) }

func (r Reader) isMissing(cell string) bool {
	if cell != "" && cell[0] >= '0' && cell[0] <= '9' {
		return slices.Contains(r.Markers, cell)
	}
	is := func(marker string) bool { return strings.EqualFold(marker, cell) }
	return slices.ContainsFunc([]string{"", ".", "NA", "N/A", "#N/A", "NaN", "null"}, is) || slices.ContainsFunc(r.Markers, is)
}

var (
	// Thousands come in threes, or in twos before the last three as in India.
	grouped = map[rune]*regexp.Regexp{
		'.': regexp.MustCompile(`^[-+−]?[1-9]\d{0,2}((,\d\d)*(,\d{3})+|([ '’\x{a0}\x{202f}\x{2009}]\d{3})+)(\.\d*)?$`),
		',': regexp.MustCompile(`^[-+−]?[1-9]\d{0,2}((\.\d{3})+|([ '’\x{a0}\x{202f}\x{2009}]\d{3})+)(,\d*)?$`),
	}
	withUnit     = regexp.MustCompile(`^[-+−$€£( ]*\d[\d.,]* ?\D{0,8}$`)
	threeDigits  = regexp.MustCompile(`^-?\d{3}$`)
	leadingDigit = regexp.MustCompile(`^[-+−$€£(]*[.,]?\d`)
)

// parseNumber reads a finite number that has the given decimal mark.
func parseNumber(cell string, decimal rune) (float64, bool) {
	if v, err := strconv.ParseFloat(cell, 64); err == nil && decimal == '.' { // most cells
		return v, !math.IsNaN(v) && !math.IsInf(v, 0) && !strings.ContainsAny(cell, "xX_")
	}
	foreign := func(c rune) bool {
		return (c < '0' || c > '9') && c != decimal && !strings.ContainsRune("+-−eE", c)
	}
	if strings.ContainsFunc(cell, foreign) && !grouped[decimal].MatchString(cell) {
		return 0, false
	}
	v, err := strconv.ParseFloat(strings.Map(func(c rune) rune {
		switch {
		case c == decimal:
			return '.'
		case c == '−':
			return '-'
		case foreign(c):
			return -1
		}
		return c
	}, cell), 64)
	return v, err == nil
}

func isNumber(cell string) bool {
	_, ok := parseNumber(cell, '.')
	if !ok {
		_, ok = parseNumber(cell, ',')
	}
	return ok
}

// isQuantity includes a number with a unit, so that such a column is reported, and not passed over as text.
func isQuantity(cell string) bool { return isNumber(cell) || withUnit.MatchString(cell) }

func isValue(cell string) bool         { return isNumber(cell) || isTime(cell) }
func beginsLikeValue(cell string) bool { return leadingDigit.MatchString(cell) || isTime(cell) }

// marks counts the cells that tell a decimal mark, and those that cannot.
type marks struct {
	point, comma             int
	eitherPoint, eitherComma int    // like 1.234 and 1,234
	example                  record // the first of those
}

func (t *table) countMarks(m *marks, j int) {
	for _, row := range t.rows {
		cell := row.cells[j]
		if !strings.ContainsAny(cell, ".,") || t.isMissing(cell) {
			continue
		}
		_, point := parseNumber(cell, '.')
		comma := false
		if !point || len(cell) >= 5 && strings.ContainsAny(cell[len(cell)-4:len(cell)-3], ".,") {
			_, comma = parseNumber(cell, ',')
		}
		switch {
		case point && comma && m.eitherPoint+m.eitherComma == 0:
			m.example = row
			fallthrough
		case point && comma:
			if strings.Contains(cell, ",") {
				m.eitherComma++
			} else {
				m.eitherPoint++
			}
		case point:
			m.point++
		case comma:
			m.comma++
		}
	}
}

// decimal returns a column's decimal mark: from the setting, else the column, else the rest of the file.
func (t *table) decimal(j int) (rune, error) {
	if t.Decimal != 0 {
		return t.Decimal, nil
	}
	var own marks
	t.countMarks(&own, j)
	evidence := own
	if own.point+own.comma == 0 && own.eitherPoint+own.eitherComma > 0 {
		if t.fileMarks == nil {
			t.fileMarks = &marks{}
			for other := range t.names {
				if t.mostly(other, isNumber) {
					t.countMarks(t.fileMarks, other)
				}
			}
		}
		evidence = *t.fileMarks
		// With nothing against it, 1.234 is a fraction. Against it are semicolons, which go
		// with decimal commas, and in a spreadsheet's tabs, neighbours such as 987.
		doubtful := own.eitherComma > 0 || t.Delimiter == ';' ||
			t.Delimiter == '\t' && slices.ContainsFunc(t.rows, func(row record) bool { return threeDigits.MatchString(row.cells[j]) })
		if evidence.point > 0 && evidence.comma > 0 || evidence.point+evidence.comma == 0 && doubtful {
			return 0, t.errorAt(own.example, j, "could hold a decimal mark or a thousands separator: set Reader.Decimal to '.' or ','")
		}
	} else if t.Delimiter != ';' && own.comma == 1 {
		evidence.point += own.eitherPoint // one typo must not turn 1.234 into 1234
	}
	if evidence.comma > evidence.point {
		return ',', nil
	}
	return '.', nil
}

// numbers returns a column's values, with NaN for those that are missing.
func (t *table) numbers(c column) ([]float64, error) {
	decimal, err := t.decimal(c.index)
	if err != nil {
		return nil, err
	}
	var markers []float64 // so that the marker -200 also covers -200,0
	for _, marker := range t.Markers {
		if v, ok := parseNumber(marker, decimal); ok {
			markers = append(markers, v)
		}
	}
	values := make([]float64, len(t.rows))
	for i, row := range t.rows {
		cell := row.cells[c.index]
		v, ok := parseNumber(cell, decimal)
		switch {
		case t.isMissing(cell) || ok && slices.Contains(markers, v):
			v = math.NaN()
		case !ok && isNumber(cell):
			return nil, t.errorAt(row, c.index, "is not a number with the column's decimal mark %q: mend it, or set Reader.Decimal", decimal)
		case !ok:
			return nil, t.errorAt(row, c.index, "is not a finite number: mend it, or name it in Reader.Markers if it means a missing value")
		}
		values[i] = v
	}
	return values, nil
}
