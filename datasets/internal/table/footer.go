package table

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// dropFooter removes what follows the last sound row, from the first line that cannot be one: words that are set apart
// or stand alone in the place of a value, or a sum of three rows or more that has a word for its time.
func (t *table) dropFooter() error {
	end, hasValues := len(t.rows), slices.Max(t.kinds) >= quantity
	isSound := func(r record) bool { return !t.misplaces(r) && t.has(r, quantity, number, date) }
	for i := end - 1; i > 0 && hasValues && !isSound(t.rows[i]); i-- {
		r, above := t.rows[i], t.rows[i-1]
		isText := !t.has(r, quantity, number, date) && !t.isMissing(t.cell(r, 0))
		isShort := r.fields() < len(t.kinds) || t.time >= 0 && t.width(r) < len(t.kinds)
		isNote := isText && (t.isGap(above) && t.has(r, word, garbled) || isShort && t.misplaces(r))
		isRule := isText && r.fields() < len(t.kinds) && !t.has(r, word, garbled) // such as ______
		lacksTime := t.time >= 0 && t.kindOf(t.cell(r, t.time)) == word
		if isNote || isRule || lacksTime && i > 2 && isSound(above) && t.addsUp(t.rows[:i+1], i, t.names) {
			end = i
		}
	}
	for end > 1 && t.isGap(t.rows[end-1]) {
		end--
	}
	if t.LastLine > 0 {
		isLast := func(r record) bool { return int(r.line) == t.LastLine }
		if end = 1 + slices.IndexFunc(t.rows, isLast); end == 0 {
			return fmt.Errorf("Reader.LastLine is %d, and that line is not beneath the header", t.LastLine)
		}
	}
	t.rows = t.rows[:end]
	t.takeSample()
	return nil
}

// refuseTotals refuses a row with a label of its own and no time of its own, if it begins or ends the table and adds
// up the others, or calls itself a total. It is not dropped, as 1 + 2 = 3 happens by chance, and Total may be a firm.
func (t *table) refuseTotals() error {
	last, names := len(t.rows)-1, t.wanted
	if len(names) == 0 {
		names = t.names
	}
	for j, name := range t.names {
		for i := 0; i <= last && last > 1 && (j == 0 || t.kinds[j] == word) && len(t.names) > 1; i++ {
			r, beside, label := t.rows[i], t.rows[max(i-1, 1-i)], t.cell(t.rows[i], j)
			saysTotal := strings.EqualFold(label[max(0, len(label)-len("total")):], "total")
			switch {
			case i == last && t.LastLine > 0, !saysTotal && i != last && (i > 0 || label == ""), t.isLabel(name),
				t.kindOf(label) != word && (label != "" || j > 0),
				t.time >= 0 && t.kindOf(t.timeOf(r)) > word && t.timeOf(r) != t.timeOf(beside),
				slices.ContainsFunc(t.rows, func(s record) bool { return s != r && t.cell(s, j) == label }),
				!saysTotal && !t.addsUp(t.rows, i, names):
			case i == last:
				return fmt.Errorf("line %d, column %q: %.60q could be a row of totals: set Reader.LastLine to %d "+
					"to leave it out, or to %[1]d to keep it", r.line, name, label, beside.line)
			default:
				return t.errorAt(r, j, "could be a row of totals: delete it, or keep it with Reader.Text")
			}
		}
	}
	return nil
}

// addsUp reports whether the i-th row is the sum of two or more others, in one of the named columns.
func (t *table) addsUp(rows []record, i int, names []string) bool {
	const rounding = 0.02 // figures in a report are often rounded
	return slices.ContainsFunc(names, func(name string) bool {
		j, err := t.find(name)
		if err != nil || j == t.time || t.isLabel(name) {
			return false
		}
		values, err := t.numbers(rows, j)
		sum, terms := 0.0, 0
		for k, v := range values {
			if k != i && v != 0 && !math.IsNaN(v) {
				sum, terms = sum+v, terms+1
			}
		}
		return err == nil && terms > 1 && math.Abs(values[i]-sum) < rounding*math.Abs(values[i])
	})
}
