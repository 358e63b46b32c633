package nb

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"sort"

	"github.com/go-gota/gota/dataframe"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg/draw"

	"github.com/socolab/socolab/soco/internal/fail"
	"github.com/socolab/socolab/soco/internal/frame"
)

// Heat shows columns against x as a picture, with a row for each column from the top down, and a panel
// for each learner. White is 0, blue is positive, orange is negative, and grey is not finite. Values
// that share a pixel are averaged. With no columns named, it shows all that hold numbers.
func Heat(df dataframe.DataFrame, x string, columns ...string) *Figure {
	return Style{}.Heat(df, x, columns...)
}

// Heat is [Heat] in this style.
func (s Style) Heat(df dataframe.DataFrame, x string, columns ...string) *Figure {
	return s.finish(func() *Figure { return s.heat(df, x, columns) })
}

func (s Style) heat(df dataframe.DataFrame, x string, columns []string) *Figure {
	xs, xTicks := s.readX(df, x)
	if len(columns) == 0 {
		columns = frame.Without(frame.Numeric(df), x, s.By)
	}
	if len(columns) == 0 || len(xs) == 0 || s.LogX || s.LogY {
		fail.Refuse("nb.Heat needs a frame with rows, a column to draw, and no log axis")
	}
	values, groups := fail.Must(frame.Columns(df, columns...)), s.groupsBy(df)
	scale := newHeatScale(values)
	bottomUp := slices.Clone(columns)
	slices.Reverse(bottomUp)
	f := &Figure{height: min(max(0.8+0.16*float64(len(columns)), 1.8), 4.5)}
	for _, g := range groups {
		places := frame.Pick(xs, g.rows)
		if !slices.IsSorted(places) || plotter.CheckFloats(places...) != nil {
			fail.Refuse("nb.Heat needs the values of x to be finite and in order: " +
				"for several runs, set Style.By")
		}
		rows := make([][]float64, len(values))
		for k, column := range values {
			rows[k] = frame.Pick(column, g.rows)
		}
		title := s.Title
		if len(groups) > 1 {
			title = g.name
		}
		p := newPlot(cmp.Or(title, g.name), cmp.Or(s.XLabel, longName(x)), s.YLabel)
		p.X.Min, p.X.Max = places[0]-halfStep(places), places[len(places)-1]+halfStep(places)
		p.X.Tick.Marker, p.Y.Tick.Marker = xTicks, nameTicks(bottomUp, tickSize+1)
		limit(&p.X, "XRange", s.XRange, false)
		p.Add(plotter.NewImage(scale.picture(places, rows, p.X), p.X.Min, -0.5, p.X.Max, float64(len(rows))-0.5))
		f.add(p, part{legend: scale.legend(), shaded: true})
	}
	return f
}

// heatScale is the least and the greatest value shown, or 0 if that lies beyond them.
type heatScale struct{ least, most float64 }

func newHeatScale(values [][]float64) (s heatScale) {
	for _, v := range slices.Concat(values...) {
		if plotter.CheckFloats(v) == nil {
			s = heatScale{min(s.least, v), max(s.most, v)}
		}
	}
	return s
}

func (s heatScale) colour(v float64) color.NRGBA {
	const levels = 24 // as many as an eye tells apart
	strength := min(math.Round(levels*math.Abs(v)/cmp.Or(max(s.most, -s.least), 1))/levels, 1)
	switch {
	case plotter.CheckFloats(v) != nil:
		return tint(ink, 0.4)
	case v < 0:
		return tint(color.NRGBA{170, 60, 0, 255}, strength)
	}
	return tint(color.NRGBA{0, 70, 130, 255}, strength)
}

func (s heatScale) legend() (entries []entry) {
	span := cmp.Or(s.most-s.least, 1)
	for _, tick := range (ticker{most: 6.5}).Ticks(s.least, s.least+1.01*span) {
		swatch := &plotter.Polygon{Color: s.colour(tick.Value), LineStyle: draw.LineStyle{Color: ink, Width: 0.3}}
		entries = append(entries, entry{tick.Label, swatch, fmt.Sprint(swatch.Color)})
	}
	return entries
}

func halfStep(xs []float64) float64 {
	return cmp.Or((xs[len(xs)-1]-xs[0])/float64(max(len(xs)-1, 1)), 1) / 2
}

// picture shows each value from half a step before its x until the next, and averages those that share a pixel.
func (s heatScale) picture(xs []float64, rows [][]float64, axis plot.Axis) image.Image {
	const width, height = 1200, 900 // more than a panel has, or the canvas would blur the edges
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	step, half, means := (axis.Max-axis.Min)/width, halfStep(xs), make([]float64, len(rows))
	for i := range width {
		from := axis.Min + half + step*float64(i)
		end := sort.SearchFloat64s(xs, from+step)
		if end == 0 || from > xs[len(xs)-1]+2*half {
			continue
		}
		first := min(sort.SearchFloat64s(xs, from), end-1)
		for k, row := range rows {
			means[k] = stat.Mean(row[first:end], nil)
		}
		for y := range height {
			top := y * len(rows) / height
			picture.SetNRGBA(i, y, s.colour(stat.Mean(means[top:max((y+1)*len(rows)/height, top+1)], nil)))
		}
	}
	return picture
}
