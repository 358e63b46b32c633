package nb

import (
	"cmp"
	"errors"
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

	"github.com/socolab/socolab/soco/internal/frame"
)

// Lines shows each y column against x, in a panel of its own, with a line for
// each learner. Columns y_lo and y_hi, as from [soco.Mean], become a band around y.
// Learners with one row each that differ only in a parameter, as in a sweep over k, share a line.
func Lines(df dataframe.DataFrame, x string, ys ...string) *Figure {
	return Style{}.Lines(df, x, ys...)
}

// Lines is [Lines] in this style.
func (s Style) Lines(df dataframe.DataFrame, x string, ys ...string) *Figure {
	return s.finish(s.lines(df, x, ys))
}

// chart is a frame on its way to becoming panels.
type chart struct {
	Style
	df      dataframe.DataFrame
	x       string
	columns map[string][]float64
	groups  [][]int
	names   []string // of the groups

	single bool // the figure has one panel

	legend []entry
	lost   int // points that the current panel could not show
}

func (s Style) lines(df dataframe.DataFrame, x string, ys []string) (*Figure, error) {
	c := &chart{Style: s, df: df, x: x, columns: map[string][]float64{}}
	if err := c.read(ys); err != nil {
		return nil, err
	}
	f, perPanel := &Figure{}, 1
	if s.Overlay {
		perPanel = len(ys)
	}
	c.single = perPanel == len(ys)
	for columns := range slices.Chunk(ys, perPanel) {
		p, err := c.panel(columns)
		if err != nil {
			return nil, err
		}
		f.Plots = append(f.Plots, p)
	}
	f.parts = []part{{panels: len(f.Plots), legend: c.legend}}
	return f, nil
}

func (c *chart) read(ys []string) (err error) {
	names := slices.Concat([]string{c.x}, ys, c.Dashed)
	for _, y := range ys {
		if slices.Contains(c.df.Names(), y+"_lo") && slices.Contains(c.df.Names(), y+"_hi") {
			names = append(names, y+"_lo", y+"_hi")
		}
	}
	for _, name := range names {
		if c.columns[name], err = frame.Floats(c.df, name); err != nil {
			return err
		}
	}
	if len(ys) == 0 || c.df.Nrow() == 0 {
		return errors.New("a figure needs a frame with rows, and a y column to draw")
	}
	if _, err := frame.Index(c.df, cmp.Or(c.Labels, c.x)); err != nil {
		return err
	}
	if by := cmp.Or(c.By, "learner"); c.By != "" || slices.Contains(c.df.Names(), by) {
		if c.groups, err = frame.Groups(c.df, by); err != nil {
			return err
		}
		j, _ := frame.Index(c.df, by)
		for _, rows := range c.groups {
			cell := c.df.Elem(rows[0], j)
			name := frame.Short(cell, 6)
			if cell.Type() != "string" {
				name = by + " = " + name
			}
			c.names = append(c.names, name)
		}
	}
	family := func(name string) string { stem, _, _ := strings.Cut(name, "("); return stem }
	oneFamily := !slices.ContainsFunc(c.names, func(name string) bool { return family(name) != family(c.names[0]) })
	if c.groups == nil || c.By == "" && oneFamily && len(c.groups) > 1 && len(c.groups) == c.df.Nrow() {
		c.groups, err = frame.Groups(c.df)
		c.names = []string{""}
	}
	for _, rows := range c.groups {
		if c.x == "t" && !c.Dots && !slices.IsSortedFunc(rows, func(i, j int) int { return cmp.Compare(c.columns["t"][i], c.columns["t"][j]) }) {
			return errors.New("a line would join several runs: tell them apart with Style.By, or average them with soco.Mean")
		}
	}
	if len(c.groups) > 40 {
		return fmt.Errorf("the figure would have %d lines: choose fewer rows, or another Style.By", len(c.groups))
	}
	return err
}

// captions spell out the columns of a run.
var captions = map[string]string{
	"t": "round t", "hit": "hitting cost in the round", "move": "movement cost in the round", "cum_hit": "hitting cost",
	"cum_move": "movement cost", "cum_cost": "total cost", "queries": "gradient queries", "path_length": "path length P",
	"smoothed_regret": "smoothed regret", "net_regret": "net regret",
}

func caption(column string) string { return cmp.Or(captions[column], column) }

func (c *chart) panel(ys []string) (*plot.Plot, error) {
	p := newPlot(c.Title, cmp.Or(c.XLabel, caption(c.x)), cmp.Or(c.YLabel, caption(ys[0])))
	if len(ys) > 1 && c.YLabel == "" {
		p.Y.Label.Text = "value"
	}
	addGrid(p)
	c.legend, c.lost = nil, 0
	n := len(c.groups) * len(ys)
	for i := range n {
		rows, y, label := c.groups[i/len(ys)], ys[i%len(ys)], c.names[i/len(ys)]
		if len(c.groups) == 1 && (len(ys) > 1 || label == "" && len(c.Dashed) > 0 && c.single) {
			label = caption(y)
		} else if len(ys) > 1 {
			label += ": " + caption(y)
		}
		c.addBand(p, rows, y, colour(i, n))
		if samples := c.addCurve(p, rows, y, i, n); label != "" {
			c.legend = append(c.legend, entry{label, samples})
		}
	}
	for k, y := range c.Dashed {
		c.addReference(p, y, dashes[k%len(dashes)], len(ys))
	}
	if p.X.Min > p.X.Max {
		return nil, fmt.Errorf("%s has no point to draw: a value must be finite, and positive on a log axis", strings.Join(ys, ", "))
	}
	if c.lost > 0 {
		p.X.Label.Text += fmt.Sprintf("\n(points left out, as not finite or off a log axis: %d)", c.lost)
	}
	fit(&p.X, c.LogX)
	fit(&p.Y, c.LogY)
	return p, nil
}

func (c *chart) drawable(x, y float64) bool {
	return math.Abs(x) <= 1e305 && math.Abs(y) <= 1e305 && (x > 0 || !c.LogX) && (y > 0 || !c.LogY)
}

// pieces returns the stretches of a curve between the points that cannot be drawn.
func (c *chart) pieces(rows []int, y string) (pieces []plotter.XYs) {
	xs, ys, open := c.columns[c.x], c.columns[y], false
	for _, i := range rows {
		if !c.drawable(xs[i], ys[i]) {
			c.lost, open = c.lost+1, false
			continue
		}
		if !open {
			pieces, open = append(pieces, nil), true
		}
		pieces[len(pieces)-1] = append(pieces[len(pieces)-1], plotter.XY{X: xs[i], Y: ys[i]})
	}
	return pieces
}

func (c *chart) addCurve(p *plot.Plot, rows []int, y string, i, n int) (samples []plot.Thumbnailer) {
	line := draw.LineStyle{Color: colour(i, n), Width: 1.2}
	if len(rows) > 5000 {
		line.Width = 0.9
	}
	mark := draw.GlyphStyle{Color: line.Color, Radius: 2.3, Shape: shapes[i%len(shapes)]}
	if len(rows) > 200 {
		mark.Radius = 1
	}
	marked := c.Dots || len(rows) <= 25
	for _, piece := range c.pieces(rows, y) {
		// In short, overlapping strokes: the rasteriser takes quadratic time over one long, jagged one.
		for rest := c.thin(piece); !c.Dots && len(rest) > 1; rest = rest[min(len(rest), 30):] {
			p.Add(&plotter.Line{XYs: rest[:min(len(rest), 32)], LineStyle: line})
		}
		if marked || len(piece) == 1 {
			p.Add(&plotter.Scatter{XYs: piece, GlyphStyle: mark})
		}
	}
	if j, err := frame.Index(c.df, c.Labels); err == nil {
		labels := &plotter.Labels{Offset: vg.Point{X: 4, Y: 3}}
		for _, row := range rows {
			if at := (plotter.XY{X: c.columns[c.x][row], Y: c.columns[y][row]}); c.drawable(at.X, at.Y) {
				labels.XYs, labels.Labels = append(labels.XYs, at), append(labels.Labels, frame.Short(c.df.Elem(row, j), 4))
				labels.TextStyle = append(labels.TextStyle, textStyle(tickSize))
			}
		}
		p.Add(labels)
	}
	if !c.Dots {
		samples = append(samples, &plotter.Line{LineStyle: line})
	}
	if mark.Radius = 2.3; marked {
		samples = append(samples, &plotter.Scatter{GlyphStyle: mark})
	}
	return samples
}

func (c *chart) addBand(p *plot.Plot, rows []int, y string, shade color.NRGBA) {
	if c.columns[y+"_lo"] == nil || c.columns[y+"_hi"] == nil {
		return
	}
	lower := c.thin(slices.Concat(c.pieces(rows, y+"_lo")...))
	slices.Reverse(lower)
	if shade.A = 50; len(lower) > 1 {
		p.Add(&plotter.Polygon{XYs: []plotter.XYs{append(lower, c.thin(slices.Concat(c.pieces(rows, y+"_hi")...))...)}, Color: shade})
	}
}

// addReference draws a dashed column in each group's colour, or once if all groups agree on it.
func (c *chart) addReference(p *plot.Plot, y string, pattern []vg.Length, coloursPerGroup int) {
	style := draw.LineStyle{Color: ink, Width: 1.1, Dashes: pattern}
	c.legend = append(c.legend, entry{caption(y), []plot.Thumbnailer{&plotter.Line{LineStyle: style}}})
	xs, ys := c.columns[c.x], c.columns[y]
	shared := !slices.ContainsFunc(c.groups, func(rows []int) bool {
		return !slices.EqualFunc(rows, c.groups[0], func(i, j int) bool { return xs[i] == xs[j] && ys[i] == ys[j] })
	})
	for g, rows := range c.groups {
		if !shared {
			style.Color = colour(g*coloursPerGroup, len(c.groups)*coloursPerGroup)
		} else if g > 0 {
			break
		}
		for _, piece := range c.pieces(rows, y) {
			p.Add(&plotter.Line{XYs: c.thin(piece), LineStyle: style})
		}
	}
}
