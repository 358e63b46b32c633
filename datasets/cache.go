package datasets

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"
	"gonum.org/v1/gonum/floats"

	"github.com/socolab/socolab/datasets/internal/table"
	"github.com/socolab/socolab/soco"
)

// Cache describes a cache that holds the fraction x_i of each item, with 0 ≤ x_i ≤ 1 and Σ x_i ≤ Size, and starts
// empty. If item i is asked for r_i times in a round, the loss is the misses, Σ r_i(1 − x_i). The model is that of
// Paschos, Destounis, Vigneri and Iosifidis (2019).
type Cache struct {
	Size float64 // how many items it holds; required
	// Period groups the times into rounds of this length, counted from midnight UTC on 1 January 1970.
	// By default each distinct time is a round.
	Period time.Duration
	// Unit is what times that are numbers count. By default their size tells the digits of a date, Unix time in
	// seconds to nanoseconds, and a spreadsheet's days, and smaller numbers count seconds.
	Unit time.Duration
	// Batch makes a round of every so many requests instead, and needs no times. The last round may have fewer.
	Batch int
	// Items fixes the coordinates, in this order. A request for any other item is a miss, whatever the cache
	// holds. By default they are the log's own [Items], whose number depends on rounds to come, so a learner
	// that uses the dimension asks for them. With Items and Batch, the problem's G is Batch, and otherwise unknown.
	Items    []string
	Movement soco.Movement // soco.L1(price) charges for each item fetched or evicted; the default is L2(1)
}

// Items returns the distinct items of a log, sorted as text, or by value if the column holds numbers.
func Items(log dataframe.DataFrame, item string) ([]string, error) {
	names, err := filled(log, item)
	items := slices.Sorted(maps.Keys(places(names)))
	if err == nil && log.Col(item).Type() != series.String {
		number := func(text string) float64 { v, _ := strconv.ParseFloat(text, 64); return v }
		slices.SortStableFunc(items, func(a, b string) int { return cmp.Compare(number(a), number(b)) })
	}
	return items, err
}

// Problem returns the problem for a log with a row for each request, in any order. It has a round for each time
// or period that has a request, in time order. With Batch, time may be "", for the frame's order.
// A round's loss stores only the items that it asks for.
func (c Cache) Problem(log dataframe.DataFrame, time, item string) soco.Problem {
	const bytesPerRequest = 200 // while it is sorted, if each has a round to itself
	switch err := soco.CheckMemory(bytesPerRequest * float64(log.Nrow())); {
	case err != nil:
		return failedf("datasets.Cache has %d requests, so take a part of the log: %w", log.Nrow(), err)
	case c.Batch < 0, c.Batch > 0 && c.Period != 0, c.Batch == 0 && time == "":
		return failedf("datasets.Cache needs either a column of times, or a positive Batch and no Period")
	case !(c.Size > 0) || math.IsInf(c.Size, 0) || c.Period < 0 || c.Unit < 0:
		return failedf("datasets.Cache needs a positive, finite Size, and a Period and Unit that are not negative, "+
			"and has %g, %v and %v", c.Size, c.Period, c.Unit)
	}
	itemOf, dim, err := c.coordinates(log, item)
	if err != nil {
		return soco.Problem{Err: err}
	}
	asked := [][]int{itemOf}
	if time != "" {
		if asked, err = c.rounds(log, time, itemOf); err != nil {
			return failedf("datasets.Cache cannot make rounds of the column %q: %w", time, err)
		}
	}
	if c.Batch > 0 {
		asked = slices.Collect(slices.Chunk(slices.Concat(asked...), c.Batch))
	}
	p := soco.Problem{Domain: soco.CappedSimplex(dim, c.Size), Movement: c.Movement}
	if len(c.Items) > 0 {
		p.G = float64(c.Batch)
	} else {
		p.DimErr = errors.New("the number of a log's items depends on rounds to come, so list them in Cache.Items")
	}
	if whole, part := math.Modf(c.Size); len(c.Items) == 0 && float64(dim) < c.Size {
		p.R = math.Sqrt(whole + part*part) // of a full cache, so that it does not tell how few items are to come
	}
	for _, requests := range asked {
		p.Losses = append(p.Losses, newMisses(requests, dim))
	}
	return p
}

// filled returns a column as text, and refuses a cell that is blank.
func filled(log dataframe.DataFrame, name string) ([]string, error) {
	columns, err := positions(log, name)
	if err != nil {
		return nil, err
	}
	cells := make([]string, log.Nrow())
	for i := range cells {
		cell := log.Elem(i, columns[0])
		if cell.Type() == series.Float {
			cells[i] = strconv.FormatFloat(cell.Float(), 'f', -1, 64)
		} else {
			cells[i] = cell.String()
		}
		if cell.IsNA() || cells[i] == "" || cell.Type() == series.Float && math.IsInf(cell.Float(), 0) {
			return nil, fmt.Errorf("a log needs a time and an item in each row: row %d of %q is %q", i+1, name, cell)
		}
	}
	return cells, nil
}

// coordinates returns that of each row's item, or −1 if it has none, and how many there are.
func (c Cache) coordinates(log dataframe.DataFrame, item string) (itemOf []int, dim int, err error) {
	names, err := filled(log, item)
	if err == nil && len(c.Items) == 0 {
		c.Items, err = Items(log, item)
	}
	place := places(c.Items)
	for _, name := range names {
		itemOf = append(itemOf, place[name]-1)
	}
	switch {
	case err != nil:
	case log.Col(item).Type() == series.Float && floats.Norm(log.Col(item).Float(), math.Inf(1)) >= 1<<53:
		err = fmt.Errorf("the items in %q have more digits than a float keeps: name the column in Reader.Text", item)
	case len(place) < len(c.Items) || slices.Max(itemOf) < 0:
		err = fmt.Errorf("datasets.Cache.Items must list no item twice, and some of the log's, such as %q", names[0])
	}
	return itemOf, len(c.Items), err
}

// places returns where each name stands, from 1.
func places(names []string) map[string]int {
	place := map[string]int{}
	for i, name := range names {
		place[name] = i + 1
	}
	return place
}

// rounds groups the rows' items by their time, or period, in time order.
func (c Cache) rounds(log dataframe.DataFrame, time string, itemOf []int) (asked [][]int, err error) {
	texts, err := filled(log, time)
	if err != nil {
		return nil, err
	}
	readings, unread := table.Readings(texts, "", false)
	if times := log.Col(time).Float(); (len(readings) == 0 || c.Unit > 0) && !floats.HasNaN(times) {
		readings, err = []table.Reading{{At: times}}, c.toSeconds(times)
	} else if len(readings) == 0 {
		err = fmt.Errorf("%.60q cannot be read as a time", texts[unread])
	}
	for _, reading := range readings {
		if reading.Wraps() {
			return nil, fmt.Errorf("times of day such as %q go back and forth, and have no date", texts[0])
		}
		grouped := c.group(reading.At, itemOf)
		if asked != nil && !slices.EqualFunc(grouped, asked, slices.Equal) {
			return nil, errors.New(`its dates could have the day or the month first: ` +
				`load it with a Reader.TimeLayout such as "2/1/2006" or "1/2/2006"`)
		}
		asked = grouped
	}
	return asked, err
}

// toSeconds turns times that are numbers into seconds, where a Period makes that matter.
func (c Cache) toSeconds(times []float64) error {
	const day, unixDay = 24 * time.Hour, 25569 // a spreadsheet's number for 1 January 1970
	lo, hi, unit := floats.Min(times), floats.Max(times), c.Unit
	areDays := lo > 32874 && hi < 58440 // from 1990 to 2060
	for u := time.Second; u > 0 && unit == 0; u /= 1000 {
		if hi*u.Seconds() < 5e9 && (u == time.Second || lo*u.Seconds() > 5e8) { // from 1985 to 2128
			unit = u
		}
	}
	switch {
	case c.Period == 0:
		return nil
	case c.Unit == 0 && areDays && hi-lo < c.Period.Seconds(): // as seconds, they would not fill a round
		unit = day
	case c.Unit == 0 && (areDays || unit == 0):
		return fmt.Errorf("it is unclear what a time such as %.15g counts: set Cache.Unit, "+
			"to time.Second, say, or to 24 * time.Hour for a spreadsheet's days", lo)
	}
	for i, t := range times {
		if times[i] = t / (float64(time.Second) / float64(unit)); unit == day { // whose fraction has few digits
			times[i] = math.Round((t - unixDay) * day.Seconds())
		}
	}
	return nil
}

func (c Cache) group(seconds []float64, itemOf []int) (asked [][]int) {
	byTime := map[float64][]int{}
	for row, at := range seconds {
		if c.Period > 0 { // in microseconds, to be exact
			at = math.Floor(math.Round(at*1e6) / (float64(c.Period) / 1e3))
		}
		byTime[at] = append(byTime[at], itemOf[row])
	}
	for _, at := range slices.Sorted(maps.Keys(byTime)) {
		asked = append(asked, byTime[at])
	}
	return asked
}

// misses is the loss Σ r_i(1 − x_i). It lists only the items with r_i > 0.
type misses struct {
	dim    int
	items  []int
	counts []float64
	others float64 // the requests for items that the cache cannot hold
}

func newMisses(requests []int, dim int) *misses {
	slices.Sort(requests)
	f := &misses{dim: dim}
	for k, item := range requests {
		if item < 0 {
			f.others++
			continue
		} else if k == 0 || item != requests[k-1] {
			f.items, f.counts = append(f.items, item), append(f.counts, 0)
		}
		f.counts[len(f.counts)-1]++
	}
	return f
}

func (f *misses) Dim() int                         { return f.dim }
func (f *misses) Curvature() (alpha, beta float64) { return 0, 0 }

func (f *misses) Value(x []float64) float64 {
	sum := f.others
	for k, item := range f.items {
		sum += f.counts[k] * (1 - x[item])
	}
	return sum
}

func (f *misses) Grad(dst, _ []float64) {
	clear(dst)
	for k, item := range f.items {
		dst[item] = -f.counts[k]
	}
}

// Minimize is that of the linear loss with the same gradient, as the two differ by a constant.
func (f *misses) Minimize(dst []float64, d soco.Domain, tilt []float64, ridge float64) bool {
	f.Grad(dst, nil)
	linear, ok := soco.Linear(dst).(soco.ExactMinimizer)
	return ok && linear.Minimize(dst, d, tilt, ridge)
}
