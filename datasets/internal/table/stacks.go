package table

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
)

// refuseStacks refuses a stack, which is a table of several series over the same times, if the label that tells them
// apart would be dropped. The series would then pass for one.
func (t *table) refuseStacks() error {
	if t.Series != "" || t.at == nil || !slices.ContainsFunc(t.columns, t.isSeries) {
		return nil
	}
	var given []int // the columns asked for as text
	var dropped, kept [][]int
	for j, name := range t.names {
		isThis := func(c Column) bool { return c.index == j }
		switch {
		case t.tellsTime(j):
		case t.isLabel(name):
			given = append(given, j)
		case isTimeName(name), t.kinds[j] == date, t.kinds[j] == number && !t.mostly(j, isDigits):
		case t.kinds[j] == number && (len(t.wanted) == 0 || slices.ContainsFunc(t.columns, isThis)):
			kept = append(kept, []int{j})
		default:
			dropped = append(dropped, []int{j})
		}
	}
	words := slices.DeleteFunc(slices.Concat(dropped...), func(j int) bool { return t.kinds[j] != word })
	dropped = append(dropped, words) // which may tell the series apart only together
	order := Reading{At: t.at}.order()
	for k, columns := range slices.Concat([][]int{given}, dropped, kept) {
		if columns = slices.Concat(columns, given); len(columns) == 0 || !t.isStack(columns, order) {
			continue
		} else if name := t.names[columns[0]]; k > 0 && k <= len(dropped) {
			return t.errorAt(t.rows[0], columns[0], "names one of several series that are stacked: set Reader.Series "+
				"to %q for a column each, or name it in Reader.Text to keep every row", name)
		}
		t.stackedBy = columns
		break
	}
	return nil
}

func (t *table) isSeries(c Column) bool { return c.Numbers != nil && !t.tellsTime(c.index) }

func (t *table) label(r record, columns []int) (label string) {
	for _, j := range columns {
		label += t.cell(r, j) + "\x00"
	}
	return label
}

// isStack reports labels that recur, and that either tell apart most of the rows that share a time, where most
// times are shared, or come one after another in the file, and have been shuffled together by sorting.
func (t *table) isStack(columns, order []int) bool {
	const near = 0.1 // of the mean gap: rows this close share a time, as when hosts are asked in turn
	gap := near * (t.at[order[len(order)-1]] - t.at[order[0]]) / float64(len(order))
	lastTime, lastLine := map[string]int{}, map[string]int32{}
	times, pairs, turns, follows, before := 0, 0, 0, 0, ""
	for k, i := range order {
		label := t.label(t.rows[i], columns)
		times += one(k == 0 || t.at[i]-t.at[order[k-1]] > gap)
		pairs, turns = pairs+one(lastTime[label] != times), turns+one(label != before)
		follows += one(t.rows[i].line == lastLine[label]+1 || t.rows[i].line == lastLine[label]-1)
		if before, lastTime[label], lastLine[label] = label, times, t.rows[i].line; 2*len(lastTime) > len(order) {
			return false
		}
	}
	inBlocks := follows >= len(order)-len(lastTime) && turns > len(lastTime)
	return inBlocks || 2*(pairs-times) >= times && pairs-times > len(order)-pairs
}

// spreadSeries gives each series of a stack its own columns, in sorted order, with a row for each time.
func (t *table) spreadSeries() error {
	if t.Series == "" {
		return nil
	}
	j, _ := t.find(t.Series) // readColumns has found it
	values := slices.DeleteFunc(slices.Clone(t.columns), func(c Column) bool { return !t.isSeries(c) })
	if t.time < 0 || j == t.time || len(values) == 0 {
		return errors.New("Reader.Series needs a column of numbers, and one of times, which Reader.Time can name")
	}
	roundAt, firstRows, rowsOf := map[float64]int{}, []int{}, map[string][]int{}
	for i, label := range t.labels(j) {
		if _, ok := roundAt[t.at[i]]; !ok {
			roundAt[t.at[i]], firstRows = len(firstRows), append(firstRows, i)
		}
		if own := rowsOf[label]; label == "" {
			return t.errorAt(t.rows[i], j, "names no series: fill it in")
		} else if len(own) > 0 && roundAt[t.at[i]] <= roundAt[t.at[own[len(own)-1]]] {
			return t.errorAt(t.rows[i], j, "has a second row at this time: use Reader.Text, and not Reader.Series")
		}
		rowsOf[label] = append(rowsOf[label], i)
	}
	if err := checkMemory(len(firstRows), len(rowsOf)*len(values)); err != nil {
		return fmt.Errorf("name %q in Reader.Text, and not in Reader.Series: %w", t.Series, err)
	}
	at := t.at
	t.columns = slices.DeleteFunc(t.columns, func(c Column) bool { return t.isSeries(c) || c.index == j })
	t.keep(firstRows)
	for _, c := range values {
		for _, label := range slices.Sorted(maps.Keys(rowsOf)) {
			spread := Column{Name: label, Numbers: slices.Repeat([]float64{math.NaN()}, len(firstRows)), index: c.index}
			if len(values) > 1 || label == t.columns[0].Name {
				spread.Name = c.Name + " " + label
			}
			for _, i := range rowsOf[label] {
				spread.Numbers[roundAt[at[i]]] = c.Numbers[i]
			}
			t.columns = append(t.columns, spread)
		}
	}
	return nil
}
