package nb

import (
	"math"
	"slices"
	"strings"
	"time"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"github.com/socolab/socolab/soco/internal/fail"
	"github.com/socolab/socolab/soco/internal/frame"
)

// spacedTicker chooses ticks once the length of the axis is known.
type spacedTicker func(length vg.Length) plot.Ticker

func (s spacedTicker) Ticks(lo, hi float64) []plot.Tick { return s(4*vg.Inch).Ticks(lo, hi) }

// readX returns each row's place on the x axis, and the axis's ticks.
func (s Style) readX(df dataframe.DataFrame, column string) ([]float64, plot.Ticker) {
	if j := fail.Must(frame.Index(df, column)); df.Types()[j] != series.String || df.Nrow() == 0 {
		return fail.Must(frame.Floats(df, column)), ticker{most: 6.5}
	}
	if s.LogX {
		fail.Refuse("the column %q holds text, which cannot go on a log axis", column)
	}
	texts := df.Col(column).Records()
	if seconds := readTimes(texts); seconds != nil {
		return seconds, spacedTicker(timeTicks)
	}
	places := make([]float64, len(texts))
	var names []string
	for place, rows := range frame.Split(df, frame.AllRows(df), column) {
		names = append(names, texts[rows[0]])
		for _, i := range rows {
			places[i] = float64(place)
		}
	}
	longest := slices.MaxFunc(names, func(a, b string) int { return len(a) - len(b) })
	return places, nameTicks(names, textStyle(tickSize).Width(longest)+10)
}

// nameTicks puts the i-th name at i, and leaves out as many as it must to give each the room that it needs.
func nameTicks(names []string, room vg.Length) spacedTicker {
	return func(length vg.Length) plot.Ticker {
		return plot.TickerFunc(func(lo, hi float64) (ticks []plot.Tick) {
			stride := max(1, int(math.Ceil(min(hi-lo, float64(len(names)))*float64(room/max(length, room)))))
			for i := 0; i < len(names); i += stride {
				ticks = append(ticks, plot.Tick{Value: float64(i), Label: names[i]})
			}
			return ticks
		})
	}
}

// readTimes returns seconds since 1970 on the first time's clock, or nil unless all are in one layout of ISO 8601.
func readTimes(texts []string) (seconds []float64) {
	for _, layout := range []string{
		time.RFC3339, "2006-01-02T15:04Z07:00", "2006-01-02T15:04:05", "2006-01-02T15:04", time.DateOnly, "2006-01",
	} {
		var offset int
		for i, text := range texts {
			at, err := time.Parse(layout, strings.Replace(text, " ", "T", 1))
			if err != nil {
				break
			} else if i == 0 {
				_, offset = at.Zone()
			}
			seconds = append(seconds, float64(at.UnixMicro())/1e6+float64(offset))
		}
		if len(seconds) == len(texts) {
			return seconds
		}
		seconds = nil
	}
	return nil
}

const minute, day, month, year = 60, 86400, 2_629_746, 12 * 2_629_746 // in seconds, on average

// timeSteps are the steps between the ticks of a time axis: multiples of a unit, whose labels have a layout.
var timeSteps = []struct {
	unit      int64
	multiples []int64
	layout    string
}{
	{1, []int64{1, 5, 15, 30}, "15:04:05\n2 Jan 2006"},
	{minute, []int64{1, 5, 15, 30, 60, 180, 360, 720}, "15:04\n2 Jan 2006"},
	{day, []int64{1, 2, 3, 7, 14}, "2 Jan\n2006"},
	{month, []int64{1, 2, 3, 6}, "Jan\n2006"},
	{year, []int64{1, 2, 5, 10, 20, 50, 100, 500, 5000}, "2006"},
}

// timeTicks marks round times. A label's second line is written only where it changes.
func timeTicks(length vg.Length) plot.Ticker {
	const room = 48
	return plot.TickerFunc(func(lo, hi float64) (ticks []plot.Tick) {
		least := (hi - lo) * float64(room/max(length, 2*room))
		for _, s := range timeSteps {
			i := slices.IndexFunc(s.multiples, func(n int64) bool { return float64(n*s.unit) >= least })
			if i < 0 {
				continue
			}
			step, previous := s.multiples[i]*s.unit, ""
			for n := int64(lo)/step - 1; n <= int64(hi)/step+1; n++ {
				at := time.Unix(n*step, 0).UTC()
				if s.unit >= month {
					at = time.Unix(0, 0).UTC().AddDate(0, int(n*step/month), 0)
				}
				if place := float64(at.Unix()); lo <= place && place <= hi {
					label := at.Format(s.layout)
					_, coarse, _ := strings.Cut(label, "\n")
					ticks = append(ticks, plot.Tick{Value: place, Label: strings.TrimSuffix(label, "\n"+previous)})
					previous = coarse
				}
			}
			break
		}
		return ticks
	})
}
