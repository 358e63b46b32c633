package datasets

import (
	"cmp"
	"fmt"
	"math"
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
	timeName      = regexp.MustCompile(`(?i)^(date|time|date.?time|time.?stamp|unix(.?time)?|epoch|year|datum)$`)
	firstTimeName = regexp.MustCompile(`(?i)(^|[^a-z])(date|timestamp|unix)($|[^a-z])|^time[^a-z]|^(open.?time|(?-i:t)|ts|day|week|month|quarter|step|round)$`)
	holdsYear     = regexp.MustCompile(`(^|\D)(19|20)\d\d[-/. ]\S|\S[-/. ](19|20)\d\d($|\D)`)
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
	if t.TimeLayout == "" && t.mostly(j, isNumber) {
		order, err = t.orderByNumber(&clock)
	} else {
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

// findTime prefers dates, then times of day, and then a column that only its name or place gives away.
func (t *table) findTime() (int, error) {
	if t.KeepOrder {
		return -1, nil
	}
	if t.Time != "" {
		return t.find(t.Time)
	}
	for _, isIt := range []func(j int) bool{
		func(j int) bool {
			return t.TimeLayout != "" && t.mostly(j, func(cell string) bool { _, err := time.Parse(t.TimeLayout, cell); return err == nil })
		},
		func(j int) bool { return t.mostly(j, isTime) && !t.mostly(j, isClock) },
		func(j int) bool { return strings.EqualFold(t.names[j], "date") && t.mostly(j, t.isPresent) },
		func(j int) bool { return t.mostly(j, isTime) },
		func(j int) bool { return timeName.MatchString(t.names[j]) && t.mostly(j, t.isPresent) },
		func(j int) bool {
			return j == 0 && (firstTimeName.MatchString(t.names[0]) && t.mostly(0, beginsLikeValue) ||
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

// orderByNumber orders by a year, a count or a Unix time. It returns nil for small
// numbers that wander, which measure something else, such as a duration.
func (t *table) orderByNumber(clock *timeColumn) ([]int, error) {
	keys, err := t.numbers(column{index: clock.index})
	if err != nil {
		return nil, err
	}
	isYear := strings.EqualFold(clock.name, "year")
	for _, part := range []string{"month", "day", "hour", "minute"} {
		if j, err := t.find(part); err == nil && isYear {
			values, err := t.numbers(column{index: j})
			if err != nil {
				return nil, fmt.Errorf("%w, %s", err, orKeepOrder)
			}
			for i, v := range values {
				keys[i] = 100*keys[i] + v
			}
		}
	}
	ups, downs := countSteps(keys)
	if ups > 0 && downs > 0 && t.Time == "" && !isYear && slices.Min(keys) < 1e5 {
		return nil, nil
	}
	return chronological(keys, false), nil
}

// orderByText reads the times in every spelling that fits them all, and requires those to agree on the order.
func (t *table) orderByText(clock *timeColumn) ([]int, error) {
	j, partner := clock.index, -1
	for _, k := range []int{j - 1, j + 1} { // a date may have its time of day beside it
		if k >= 0 && k < len(t.names) && t.TimeLayout == "" && !strings.Contains(t.rows[0].cells[j], ":") && t.mostly(k, isClock) &&
			isTime(t.rows[0].cells[j]+" "+t.rows[0].cells[k]) {
			partner = k
		}
	}
	tidy := make([]string, len(t.rows))
	for i, row := range t.rows {
		text := row.cells[j]
		if partner >= 0 {
			text = strings.TrimSpace(text + " " + row.cells[partner])
		}
		if clock.text, tidy[i] = append(clock.text, text), text; t.TimeLayout == "" {
			tidy[i] = tidyTime(text)
		}
	}
	layouts := dateLayouts
	if t.TimeLayout != "" {
		layouts = []string{t.TimeLayout}
	}
	var order []int
	var settled spelling
	unread := 0 // the row at which the best spelling failed
	for _, date := range layouts {
		s, keys := spelling{date: date}, []float64(nil)
		for _, text := range tidy {
			at, ok := s.parse(text)
			if !ok {
				break
			}
			keys = append(keys, float64(at.Unix())+float64(at.Nanosecond())/1e9)
		}
		if unread = max(unread, len(keys)); len(keys) < len(tidy) {
			continue
		}
		reading := chronological(keys, date == "")
		if order != nil && !slices.Equal(order, reading) {
			return nil, t.errorAt(t.rows[0], j, "can be read in two ways that order the rows differently: set Reader.TimeLayout to %q or %q", settled.date, date)
		}
		order, settled = reading, s
	}
	if order == nil {
		return nil, t.errorAt(t.rows[unread], j, "cannot be read as a time: mend it, set Reader.TimeLayout or Reader.Time, %s", orKeepOrder)
	}
	return order, nil
}

func countSteps(keys []float64) (ups, downs int) {
	for i := 1; i < len(keys); i++ {
		if keys[i] > keys[i-1] {
			ups++
		} else if keys[i] < keys[i-1] {
			downs++
		}
	}
	return ups, downs
}

// chronological returns the rows in the order of their keys. Ties keep the file's
// direction. Keys that wrap round, as times of day do, can only tell that direction.
func chronological(keys []float64, wraps bool) []int {
	order := make([]int, len(keys))
	for i := range order {
		order[i] = i
	}
	if ups, downs := countSteps(keys); downs > ups {
		slices.Reverse(order)
	}
	for i := 1; i < len(order) && !wraps; i++ {
		if from, to := keys[order[i-1]], keys[order[i]]; to < from && !clocksGoBack(from, to) {
			slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(keys[a], keys[b]) })
			break
		}
	}
	return order
}

// clocksGoBack recognises the hour that local time repeats when summer time ends, which sorting would shuffle.
func clocksGoBack(from, to float64) bool {
	at := time.Unix(int64(min(math.Abs(to), 1e11)), 0).UTC()
	return from-to < 3600 && at.Weekday() == time.Sunday && at.Hour() >= 1 && at.Hour() <= 3 &&
		slices.Contains([]time.Month{time.April, time.October, time.November}, at.Month())
}
