package datasets

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"
)

// timeColumn is the column that ordered the rows.
type timeColumn struct {
	index int // −1 if there is none
	name  string
	text  []string // for each row, as written; nil for a column of plain numbers
}

var (
	timeName  = regexp.MustCompile(`(?i)^(date|time|date.?time|time.?stamp|unix(.?time)?|epoch|year|datum)$`)
	looseName = regexp.MustCompile(`(?i)date|time|unix|year|month|period|^(ts|jahr|année|año)$`)
	countName = regexp.MustCompile(`(?i)^(time[^a-z].*|(?-i:t)|day|week|month|quarter|step|round)$`)

	holdsYear      = regexp.MustCompile(`(^|\D)(19|20)\d\d[-/. ]\S|\S[-/. ](19|20)\d\d($|\D)`)
	calendarNumber = regexp.MustCompile(`^((1[89]|20)\d\d(\d\d){0,2}|\d{9,}(\.\d+)?)$`) // 2024, 202401, 20240131 or a Unix time
)

const orKeepOrder = "or set Reader.KeepOrder to take the rows as they stand"

// putInTimeOrder finds the time column, if there is one, and orders the rows by it.
func (t *table) putInTimeOrder() (timeColumn, error) {
	j, err := t.findTime()
	if err != nil || j < 0 {
		return timeColumn{index: -1}, err
	}
	clock := timeColumn{index: j, name: cmp.Or(t.Time, t.names[j])}
	if t.Missing&Drop != 0 {
		t.rows = slices.DeleteFunc(t.rows, func(row record) bool { return t.isMissing(row.cells[j]) })
	}
	for _, row := range t.rows {
		if t.isMissing(row.cells[j]) {
			return clock, t.errorAt(row, j, "is a missing time: set Reader.Missing to datasets.Drop to leave out such rows, %s", orKeepOrder)
		}
	}
	var order []int
	eightDigits := func(cell string) bool { return len(cell) == 8 && strings.Trim(cell, "0123456789") == "" }
	switch {
	case len(t.rows) == 0:
	case t.TimeLayout == "" && t.mostly(j, isNumber) && (!t.mostly(j, eightDigits) || !strings.Contains(strings.ToLower(clock.name), "dat")):
		order, err = t.orderByNumber(clock)
	default:
		order, err = t.orderByText(&clock)
	}
	if err != nil || order == nil {
		return timeColumn{index: -1}, err
	}
	if t.rows = pick(t.rows, order); clock.text != nil {
		clock.text = pick(clock.text, order)
	}
	return clock, nil
}

// findTime returns the first column that passes the surest of these tests, or −1.
func (t *table) findTime() (int, error) {
	if t.KeepOrder {
		return -1, nil
	}
	if t.Time != "" {
		return t.find(t.Time)
	}
	named := func(j int) bool { return timeName.MatchString(t.names[j]) && t.mostly(j, t.isPresent) }
	dates := func(j int) bool { return t.mostly(j, isTime) && !t.mostly(j, isClock) }
	varies := func(j int) bool {
		return slices.ContainsFunc(t.rows, func(row record) bool { return row.cells[j] != t.rows[0].cells[j] })
	}
	for _, isIt := range []func(j int) bool{
		func(j int) bool {
			return t.TimeLayout != "" && t.mostly(j, func(cell string) bool { _, err := time.Parse(t.TimeLayout, cell); return err == nil })
		},
		func(j int) bool { return named(j) && dates(j) },
		func(j int) bool { return dates(j) && varies(j) },
		func(j int) bool { return named(j) && !t.mostly(j, isClock) && t.mostly(j, calendarNumber.MatchString) },
		dates,
		named,
		func(j int) bool {
			return looseName.MatchString(t.names[j]) && (t.mostly(j, calendarNumber.MatchString) || t.mostly(j, isClock))
		},
		func(j int) bool {
			return j == 0 && (countName.MatchString(t.names[0]) && t.mostly(0, beginsLikeValue) || t.mostly(0, isClock) ||
				t.mostly(0, func(cell string) bool { return holdsYear.MatchString(cell) && !isNumber(cell) }))
		},
	} {
		for j := range t.names {
			if isIt(j) {
				return j, nil
			}
		}
	}
	return -1, nil
}
