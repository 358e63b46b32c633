package nb

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"

	"github.com/go-gota/gota/dataframe"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/socolab/socolab/soco/internal/fail"
	"github.com/socolab/socolab/soco/internal/frame"
)

// Lines shows each y column against x, in a panel of its own, with a line for each learner.
// A line that another would hide is drawn wider. Columns y_lo and y_hi, as from [soco.Mean], become a band around y.
//
// Rows are joined, in their order, if they agree in the learner and in every parameter but the one that the line
// follows. That is x if x is a parameter, and otherwise the last that varies. The parameters are as for
// [soco.Mean], and then t. Learners such as k-lazyGD(k=2) and k-lazyGD(k=5) are one if each stands at a single x.
//
// The column x may be text: times in ISO 8601 are drawn to scale, and any other text evenly.
func Lines(df dataframe.DataFrame, x string, ys ...string) *Figure {
	return Style{}.Lines(df, x, ys...)
}

// Lines is [Lines] in this style.
func (s Style) Lines(df dataframe.DataFrame, x string, ys ...string) *Figure {
	return s.finish(func() *Figure { return s.lines(df, x, ys) })
}

// chart is a frame on its way to becoming panels.
type chart struct {
	Style
	df      dataframe.DataFrame
	x       string
	xTicks  plot.Ticker
	columns map[string][]float64 // those that are drawn
	lines   []group
}

func (s Style) lines(df dataframe.DataFrame, x string, ys []string) *Figure {
	c := &chart{Style: s, df: df, x: x, columns: map[string][]float64{}}
	c.read(ys)
	c.findLines()
	f, perPanel := &Figure{}, 1
	if s.Overlay {
		perPanel = len(ys)
	}
	for columns := range slices.Chunk(ys, perPanel) {
		p := &panel{chart: c, alone: perPanel == len(ys)}
		p.fill(columns)
		f.add(p.plot, part{legend: p.legend})
	}
	return f
}

func (c *chart) read(ys []string) {
	c.columns[c.x], c.xTicks = c.readX(c.df, c.x)
	names := slices.Concat(ys, c.Dashed)
	for _, y := range ys {
		if _, err := frame.Indexes(c.df, y+"_lo", y+"_hi"); err == nil {
			names = append(names, y+"_lo", y+"_hi")
		}
	}
	for _, name := range names {
		c.columns[name] = fail.Must(frame.Floats(c.df, name))
	}
	if len(ys) == 0 || c.df.Nrow() == 0 {
		fail.Refuse("a figure needs a frame with rows, and a y column to draw")
	}
}

// longNames spell out the columns of a run.
var longNames = map[string]string{
	"t": "round t", "hit": "hitting cost in the round", "move": "movement cost in the round",
	"cum_hit": "hitting cost", "cum_move": "movement cost", "cum_cost": "total cost",
	"queries": "gradient queries", "path_length": "path length P",
	"smoothed_regret": "smoothed regret", "net_regret": "net regret",
}

func longName(column string) string { return cmp.Or(longNames[column], column) }

const markerRadius = 2.3

// panel is one plot of a chart.
type panel struct {
	*chart
	alone  bool // the figure has no other
	plot   *plot.Plot
	legend []entry
	lost   int // points that could not be shown
}

func (p *panel) fill(ys []string) {
	yLabel := longName(ys[0])
	if len(ys) > 1 {
		yLabel = "value"
	}
	p.plot = newPlot(p.Title, cmp.Or(p.XLabel, longName(p.x)), cmp.Or(p.YLabel, yLabel))
	addGrid(p.plot)
	var curves, references []*curve
	var labels, names []string // names choose the colours
	for _, line := range p.lines {
		for _, y := range ys {
			label := p.label(line, y, len(ys))
			labels, names = append(labels, label), append(names, cmp.Or(label, y))
		}
	}
	shades := colours(names)
	for i, label := range labels {
		line, y := p.lines[i/len(ys)], ys[i%len(ys)]
		p.addBands(line.rows, y, shades[i])
		curves = append(curves, p.curve(line.rows, y, shades[i], shapes[i%len(shapes)]))
		if label != "" {
			p.legend = append(p.legend, entry{label, curves[i], fmt.Sprint(shades[i], p.Dots, curves[i].marked)})
		}
	}
	for k, y := range p.Dashed {
		references = append(references, p.references(y, dashes[k%len(dashes)], shades)...)
	}
	for _, k := range slices.Concat(curves, references) {
		p.plot.Add(k)
	}
	if p.plot.X.Min > p.plot.X.Max {
		fail.Refuse("%s has no point to draw: a value must be finite, within Style.XRange, and positive "+
			"on a log axis, and the first is %g, at %s = %g", strings.Join(ys, ", "), p.columns[ys[0]][0], p.x,
			p.columns[p.x][0])
	}
	if p.lost > 0 {
		p.plot.X.Label.Text += fmt.Sprintf("\n(points left out, as not finite or off a log axis: %d)", p.lost)
	}
	p.plot.X.Tick.Marker = p.xTicks
	p.fitAxes(p.plot)
	reveal(curves, p.plot)
	for _, reference := range references {
		// Dashes would vanish on a line of their own colour.
		alike := func(k *curve) bool { return k.line.Color == reference.line.Color && k.hides(reference, p.plot) }
		if slices.ContainsFunc(curves, alike) {
			reference.line.Color = ink
		}
	}
}

// label returns a curve's name in the legend, in a panel of so many columns.
func (p *panel) label(line group, y string, columns int) string {
	besideReferences := line.name == "" && len(p.Dashed) > 0 && p.alone
	switch {
	case len(p.lines) == 1 && (columns > 1 || besideReferences):
		return longName(y)
	case columns > 1:
		return line.name + ": " + longName(y)
	}
	return line.name
}

func (p *panel) drawable(at plotter.XY) bool {
	finite := math.Abs(at.X) <= 1e305 && math.Abs(at.Y) <= 1e305
	return finite && (at.X > 0 || !p.LogX) && (at.Y > 0 || !p.LogY)
}

func (p *panel) point(row int, y string) plotter.XY {
	return plotter.XY{X: p.columns[p.x][row], Y: p.columns[y][row]}
}

// include widens the axes to hold a point, unless it cannot be drawn or lies outside XRange.
func (p *panel) include(at plotter.XY) {
	if p.drawable(at) && (p.XRange == [2]float64{} || at.X >= p.XRange[0] && at.X <= p.XRange[1]) {
		include(p.plot, at)
	}
}

// pieces returns the stretches of a curve between the points that cannot be drawn, and makes room for them.
func (p *panel) pieces(rows []int, y string) (pieces []plotter.XYs) {
	xs, ys := p.columns[p.x], p.columns[y]
	var piece plotter.XYs
	for _, i := range rows {
		if at := (plotter.XY{X: xs[i], Y: ys[i]}); p.drawable(at) {
			piece = append(piece, at)
			p.include(at)
		} else {
			pieces, piece = append(pieces, piece), nil
			p.lost++
		}
	}
	return append(pieces, piece)
}

func (p *panel) curve(rows []int, y string, shade color.NRGBA, shape draw.GlyphDrawer) *curve {
	k := &curve{
		pieces: p.pieces(rows, y),
		line:   draw.LineStyle{Color: shade, Width: 1.2},
		marker: draw.GlyphStyle{Color: shade, Radius: markerRadius, Shape: shape},
		marked: p.Dots || len(rows) <= 25,
	}
	if len(rows) > 200 {
		k.marker.Radius = 1
	}
	if p.Dots {
		k.line.Width = 0
	}
	return k
}

// addBands draws the interval of y wherever it is known. On a log axis, one that reaches zero runs off the bottom.
func (p *panel) addBands(rows []int, y string, shade color.NRGBA) {
	if p.columns[y+"_lo"] == nil || p.columns[y+"_hi"] == nil {
		return
	}
	var b *band
	for _, row := range rows {
		lower, upper := p.point(row, y+"_lo"), p.point(row, y+"_hi")
		if !p.drawable(upper) || math.IsNaN(lower.Y) {
			b = nil
			continue
		}
		if b == nil {
			b = &band{shade: shade}
			p.plot.Add(b)
		}
		b.lower, b.upper = append(b.lower, lower), append(b.upper, upper)
		p.include(upper)
		p.include(lower)
	}
}

// references returns a dashed column in each line's colour, or once if all lines agree on it.
func (p *panel) references(y string, pattern []vg.Length, shades []color.NRGBA) (curves []*curve) {
	style := draw.LineStyle{Color: ink, Width: 1.1, Dashes: pattern}
	p.legend = append(p.legend, entry{longName(y), &curve{line: style}, fmt.Sprint(pattern)})
	samePoint := func(i, j int) bool { return p.point(i, y) == p.point(j, y) }
	differs := func(line group) bool { return !slices.EqualFunc(line.rows, p.lines[0].rows, samePoint) }
	if !slices.ContainsFunc(p.lines[1:], differs) {
		return []*curve{{pieces: p.pieces(p.lines[0].rows, y), line: style}}
	}
	for i, line := range p.lines {
		style.Color = shades[i*len(shades)/len(p.lines)]
		curves = append(curves, &curve{pieces: p.pieces(line.rows, y), line: style})
	}
	return curves
}
