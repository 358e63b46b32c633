package datasets

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
)

// moment places a row in time: by its time column, and then by any finer parts in other columns.
type moment struct{ coarse, fine float64 }

func (a moment) compare(b moment) int {
	return cmp.Or(cmp.Compare(a.coarse, b.coarse), cmp.Compare(a.fine, b.fine))
}

// moments adds to each key the columns called quarter, month, week, day, hour and minute.
func (t *table) moments(keys []float64, clock timeColumn) []moment {
	moments := make([]moment, len(keys))
	for i, key := range keys {
		moments[i].coarse = key
	}
	for _, part := range []string{"quarter", "month", "week", "day", "hour", "minute"} {
		j, err := t.find(part)
		if err != nil || j == clock.index {
			continue
		}
		for i, row := range t.rows {
			n, _ := strconv.Atoi(strings.TrimLeft(row.cells[j], "Qq")) // 0 for a weekday, which orders nothing
			if month, err := time.Parse("Jan", row.cells[j][:min(3, len(row.cells[j]))]); err == nil {
				n = int(month.Month())
			}
			moments[i].fine = 400*moments[i].fine + float64(n)
		}
	}
	return moments
}

// orderByNumber orders by a year, a count or a Unix time. It returns nil for other
// numbers that wander, which measure something else, such as a duration.
func (t *table) orderByNumber(clock timeColumn) ([]int, error) {
	keys, err := t.numbers(column{index: clock.index})
	if err != nil {
		return nil, err
	}
	order, ordered := chronological(t.moments(keys, clock), false)
	if !ordered && t.Time == "" && (!timeName.MatchString(clock.name) || !t.mostly(clock.index, calendarNumber.MatchString)) {
		return nil, nil
	}
	return order, nil
}

// timeText returns each row's time as written, with the time of day if that stands in a column beside the date.
func (t *table) timeText(j int) (texts []string) {
	partner := -1
	for _, k := range []int{j - 1, j + 1} {
		if k >= 0 && k < len(t.names) && t.TimeLayout == "" && !strings.Contains(t.rows[0].cells[j], ":") && t.mostly(k, isClock) &&
			isTime(t.rows[0].cells[j]+" "+t.rows[0].cells[k]) {
			partner = k
		}
	}
	for _, row := range t.rows {
		text := row.cells[j]
		if partner >= 0 {
			text = strings.TrimSpace(text + " " + row.cells[partner])
		}
		texts = append(texts, text)
	}
	return texts
}

// orderByText tries every spelling that fits all the times. It trusts those in which
// the file already runs one way, if there are any, and requires them to agree.
func (t *table) orderByText(clock *timeColumn) ([]int, error) {
	clock.text = t.timeText(clock.index)
	tidy, layouts := slices.Clone(clock.text), []string{t.TimeLayout}
	if t.TimeLayout == "" {
		layouts = dateLayouts
		for i, text := range tidy {
			tidy[i] = tidyTime(text)
		}
	}
	type reading struct {
		layout string
		order  []int
	}
	readings, unread := map[bool][]reading{}, 0 // unread is where the best spelling failed
	for _, layout := range layouts {
		keys := seconds(tidy, layout)
		if unread = max(unread, len(keys)); len(keys) == len(tidy) {
			order, ordered := chronological(t.moments(keys, *clock), layout == "")
			readings[ordered] = append(readings[ordered], reading{layout, order})
		}
	}
	trusted := readings[len(readings[true]) > 0]
	if len(trusted) == 0 {
		return nil, t.errorAt(t.rows[unread], clock.index, "cannot be read as a time: mend it, set Reader.TimeLayout or Reader.Time, %s", orKeepOrder)
	}
	for _, other := range trusted {
		if !slices.Equal(other.order, trusted[0].order) {
			return nil, t.errorAt(t.rows[0], clock.index, "can be read in two ways that order the rows differently: set Reader.TimeLayout to %q or %q", trusted[0].layout, other.layout)
		}
	}
	return trusted[0].order, nil
}

// seconds reads times for as long as they have the given spelling of the date.
func seconds(tidy []string, date string) (keys []float64) {
	const century = 36525 * 24 * 3600
	s, shortYear := spelling{date: date}, strings.Contains(date, "06") && !strings.Contains(date, "2006")
	for i, text := range tidy {
		at, ok := s.parse(text)
		if !ok {
			break
		}
		key := float64(at.Unix()) + float64(at.Nanosecond())/1e9
		if shortYear && i > 0 { // Go puts 68 in 2068 and 69 in 1969
			key -= century * math.Round((key-keys[i-1])/century)
		}
		keys = append(keys, key)
	}
	return keys
}

// chronological returns the rows in time order, and whether they already ran one way.
// Ties keep the file's direction. Times of day wrap round, so they can only tell that direction.
func chronological(moments []moment, wraps bool) (order []int, ordered bool) {
	order, direction := make([]int, len(moments)), 0
	for i := range order {
		order[i], direction = i, direction+moments[i].compare(moments[max(i-1, 0)])
	}
	if direction < 0 {
		slices.Reverse(order)
	}
	for i := 1; i < len(order) && !wraps; i++ {
		if from, to := moments[order[i-1]], moments[order[i]]; to.compare(from) < 0 && !clocksGoBack(from.coarse, to.coarse) {
			slices.SortStableFunc(order, func(a, b int) int { return moments[a].compare(moments[b]) })
			return order, false
		}
	}
	return order, true
}

// clocksGoBack recognises the hour that local time repeats when summer time ends, which sorting would shuffle.
func clocksGoBack(from, to float64) bool {
	at := time.Unix(int64(min(math.Abs(to), 1e11)), 0).UTC()
	return from-to < 3600 && at.Weekday() == time.Sunday && at.Hour() >= 1 && at.Hour() <= 3 &&
		slices.Contains([]time.Month{time.April, time.October, time.November}, at.Month())
}
