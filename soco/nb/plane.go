package nb

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/socolab/socolab/soco"
	"github.com/socolab/socolab/soco/internal/fail"
)

// Mark is something for [Plane] to draw. A point is a []float64 of two coordinates.
type Mark struct {
	name   string
	kind   markKind
	points plotter.XYs
	err    error
	shade  color.NRGBA
}

type markKind int

const (
	regionMark markKind = iota + 1
	polygonMark
	trailMark
	pointsMark
	arrowMark
)

// Region is a two-dimensional domain, shaded.
func Region(name string, domain soco.Domain) Mark {
	if domain == nil || domain.Dim() != 2 {
		return Mark{err: fmt.Errorf("the region %q needs a domain of two dimensions", name)}
	}
	m := Mark{name: name, kind: regionMark}
	if err := fail.Attempt(func() { m.points = outline(domain) }); err != nil { // as from a misused constructor
		m.err = fmt.Errorf("the region %q: %w", name, err)
	}
	return m
}

// Polygon is the shaded area that has these corners. With two, it is a plain line.
func Polygon(name string, points ...[]float64) Mark { return newMark(name, polygonMark, points) }

// Trail is points that are visited in order, joined by a line with arrowheads.
func Trail(name string, points ...[]float64) Mark { return newMark(name, trailMark, points) }

// Points is points that stand alone.
func Points(name string, points ...[]float64) Mark { return newMark(name, pointsMark, points) }

// Arrow is an arrow between two points.
func Arrow(name string, from, to []float64) Mark {
	return newMark(name, arrowMark, [][]float64{from, to})
}

func newMark(name string, kind markKind, points [][]float64) Mark {
	m := Mark{name: name, kind: kind}
	for i, point := range points {
		if len(point) != 2 || plotter.CheckFloats(point...) != nil {
			return Mark{err: fmt.Errorf("point %d of %q must have two finite coordinates, and is %.4g",
				i+1, name, point[:min(len(point), 6)])}
		}
		m.points = append(m.points, plotter.XY{X: point[0], Y: point[1]})
	}
	return m
}

// outline traces a convex set by projecting points from far away in every direction.
func outline(d soco.Domain) (edge plotter.XYs) {
	inside, far := make([]float64, 2), 1e9
	d.Project(inside)
	if b, ok := d.(soco.Bounded); ok {
		far = 1e6 * b.Diameter()
	}
	for degree := range 360 {
		sin, cos := math.Sincos(float64(degree) * math.Pi / 180)
		x := []float64{inside[0] + far*cos, inside[1] + far*sin}
		d.Project(x)
		edge = append(edge, plotter.XY{X: x[0], Y: x[1]})
	}
	return slices.Compact(edge)
}

// Plane shows marks in the plane, each over those before it, with one scale on both axes.
//
// Marks of one name share a colour and an entry in the legend, even if they have no points, which keeps
// the colours of an animation steady. A mark with no name is black, and the first Region is grey.
func Plane(marks ...Mark) *Figure { return Style{}.Plane(marks...) }

// Plane is [Plane] in this style. An axis goes beyond its range only if it would be under a third of the other.
func (s Style) Plane(marks ...Mark) *Figure {
	return s.finish(func() *Figure { return s.plane(marks) })
}

func (s Style) plane(marks []Mark) *Figure {
	p := newPlot(s.Title, cmp.Or(s.XLabel, "x₁"), cmp.Or(s.YLabel, "x₂"))
	domain := slices.IndexFunc(marks, func(m Mark) bool { return m.kind == regionMark })
	isDomain := func(m Mark) bool { return domain >= 0 && m.kind == regionMark && m.name == marks[domain].name }
	var coloured []string
	for _, m := range marks {
		if m.name != "" && !isDomain(m) && !slices.Contains(coloured, m.name) {
			coloured = append(coloured, m.name)
		}
	}
	var legend []entry
	shades := colours(coloured)
	for _, m := range marks {
		fail.Check(m.err)
		m.shade = ink
		if i := slices.Index(coloured, m.name); i >= 0 {
			m.shade = shades[i]
		}
		p.Add(drawnMark{m})
		include(p, m.points...)
		if m.name != "" && !slices.ContainsFunc(legend, func(e entry) bool { return e.label == m.name }) {
			legend = append(legend, entry{m.name, drawnMark{m}, fmt.Sprint(m.kind, m.shade)})
		}
	}
	if p.X.Min > p.X.Max {
		fail.Refuse("nb.Plane needs a mark that has a point")
	}
	s.LogX, s.LogY = false, false
	s.fitAxes(p)
	widen(&p.X, (p.Y.Max-p.Y.Min)/narrowest)
	widen(&p.Y, (p.X.Max-p.X.Min)/narrowest)
	return new(Figure).add(p, part{legend: legend, square: true})
}

// narrowest is the most times that one side of a plane may go into the other.
const narrowest = 3

// widen gives an axis at least this length.
func widen(axis *plot.Axis, length float64) {
	extra := max(length-(axis.Max-axis.Min), 0) / 2
	axis.Min, axis.Max = axis.Min-extra, axis.Max+extra
}

// drawnMark keeps the methods of a plotter out of Mark's own.
type drawnMark struct{ Mark }

func (m drawnMark) Plot(c draw.Canvas, p *plot.Plot) { m.draw(c, onCanvas(c, p, m.points)) }

func (m drawnMark) Thumbnail(c *draw.Canvas) {
	left, right := vg.Point{X: c.Min.X, Y: c.Center().Y}, vg.Point{X: c.Max.X, Y: c.Center().Y}
	points := []vg.Point{left, right}
	switch {
	case m.kind == pointsMark:
		points = []vg.Point{c.Center()}
	case m.kind == regionMark || m.kind == polygonMark && len(m.points) != 2:
		points = []vg.Point{c.Min, {X: c.Max.X, Y: c.Min.Y}, c.Max, {X: c.Min.X, Y: c.Max.Y}}
	}
	m.draw(draw.Crop(*c, -5, 5, -5, 5), points)
}

func (m drawnMark) draw(c draw.Canvas, points []vg.Point) {
	if len(points) == 0 {
		return
	}
	line := draw.LineStyle{Color: m.shade, Width: 1}
	dot := draw.GlyphStyle{Color: m.shade, Radius: 3, Shape: draw.CircleGlyph{}}
	switch m.kind {
	case regionMark, polygonMark:
		fill := translucent(m.shade)
		if m.shade == ink || m.shade == black {
			fill.A = 20
		}
		line.Width = 0.8
		c.FillPolygon(fill, c.ClipPolygonXY(points))
		stroke(c, line, append(points, points[0]))
	case arrowMark:
		line.Width = 1.3
		drawArrow(c, line, points[0], points[1])
	case trailMark:
		stroke(c, line, points)
		dot.Radius = 1.6
		for i := 0; i < len(points) && len(points) <= crowd; i++ {
			c.DrawGlyph(dot, points[i])
			drawDirection(c, m.shade, points[max(i-1, 0)], points[i])
		}
	case pointsMark:
		if len(points) > 30 {
			dot.Radius = 1.6
		}
		for _, at := range points {
			c.DrawGlyph(dot, at)
		}
	}
}

// crowd is the number of points beyond which a detail on each would be a smear.
const crowd = 300

func drawArrow(c draw.Canvas, line draw.LineStyle, from, to vg.Point) {
	span := length(to.Sub(from))
	if span < 0.5 {
		return
	}
	head := min(7, 0.7*span)
	stroke(c, line, []vg.Point{from, to.Sub(to.Sub(from).Scale(0.8 * head / span))})
	drawHead(c, line.Color, to, to.Sub(from).Scale(head/span))
}

// drawDirection puts an arrowhead halfway along a step, if it is long enough for one.
func drawDirection(c draw.Canvas, shade color.Color, from, to vg.Point) {
	const head = 6.5
	if span := length(to.Sub(from)); span > 2*head {
		along := to.Sub(from).Scale(head / span)
		drawHead(c, shade, from.Add(to).Add(along).Scale(0.5), along)
	}
}

// drawHead draws an arrowhead that ends at tip, and has the direction and length of along.
func drawHead(c draw.Canvas, shade color.Color, tip, along vg.Point) {
	base, across := tip.Sub(along), vg.Point{X: -along.Y, Y: along.X}.Scale(0.4)
	c.FillPolygon(shade, c.ClipPolygonXY([]vg.Point{tip, base.Add(across), base.Sub(across)}))
}
