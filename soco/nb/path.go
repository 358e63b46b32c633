package nb

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg/draw"

	"github.com/socolab/socolab/soco"
	"github.com/socolab/socolab/soco/internal/frame"
)

// Path plays each learner on a two-dimensional problem, and shows in a panel the
// domain, the actions x_t, and the points y_t from which they were projected.
func Path(p soco.Problem, learners ...soco.Learner) *Figure { return Style{}.Path(p, learners...) }

// Path is [Path] with this style's size and labels.
func (s Style) Path(p soco.Problem, learners ...soco.Learner) *Figure {
	return s.finish(s.path(p, learners))
}

func (s Style) path(p soco.Problem, learners []soco.Learner) (*Figure, error) {
	if p.Err == nil && p.Domain != nil && p.Domain.Dim() != 2 {
		return nil, fmt.Errorf("nb.Path draws two dimensions, and the domain has %d: plot the columns x1, x2, … of soco.Settings{Actions: true}", p.Domain.Dim())
	}
	df := soco.Settings{Actions: true, Unprojected: true}.Compare(p, learners...)
	groups, err := frame.Groups(df, "learner")
	if err != nil {
		return nil, err
	}
	points := func(prefix string) (all plotter.XYs) {
		second := df.Col(prefix + "2").Float()
		for i, first := range df.Col(prefix + "1").Float() {
			all = append(all, plotter.XY{X: first, Y: second[i]})
		}
		return all
	}
	actions, unprojected := points("x"), points("y")
	domain := &plotter.Polygon{XYs: []plotter.XYs{outline(p.Domain, actions[0])}, Color: color.Gray{240}, LineStyle: draw.LineStyle{Color: ink, Width: 0.8}}
	f := &Figure{height: 3.2, parts: []part{{panels: len(groups), square: true}}}
	for _, rows := range groups {
		xs, ys := actions[rows[0]:][:len(rows)], unprojected[rows[0]:][:len(rows)]
		panel := newPlot(cmp.Or(s.Title, df.Elem(rows[0], 0).String()), cmp.Or(s.XLabel, "x₁"), cmp.Or(s.YLabel, "x₂"))
		panel.Add(domain)
		for i := 0; i < len(xs) && len(xs) <= 300; i++ { // more would be a smear
			panel.Add(&plotter.Line{XYs: plotter.XYs{ys[i], xs[i]}, LineStyle: draw.LineStyle{Color: color.Gray{200}, Width: 0.3}})
		}
		before := &plotter.Scatter{XYs: ys, GlyphStyle: draw.GlyphStyle{Color: okabeIto[1], Radius: 2, Shape: draw.RingGlyph{}}}
		line := &plotter.Line{XYs: xs, LineStyle: draw.LineStyle{Color: okabeIto[0], Width: 0.8}}
		played := &plotter.Scatter{XYs: xs, GlyphStyle: draw.GlyphStyle{Color: okabeIto[0], Radius: 1.5, Shape: draw.CircleGlyph{}}}
		start := &plotter.Scatter{XYs: xs[:1], GlyphStyle: draw.GlyphStyle{Color: color.Black, Radius: 2.5, Shape: draw.BoxGlyph{}}}
		panel.Add(before, line, played, start)
		panel.X.Min, panel.X.Max, panel.Y.Min, panel.Y.Max = plotter.XYRange(slices.Concat(domain.XYs[0], finitePoints(ys)))
		fit(&panel.X, false)
		fit(&panel.Y, false)
		f.Plots = append(f.Plots, panel)
		f.parts[0].legend = []entry{
			{"domain", []plot.Thumbnailer{domain}}, {"first action", []plot.Thumbnailer{start}},
			{"played, xₜ", []plot.Thumbnailer{line, played}}, {"before projection, yₜ", []plot.Thumbnailer{before}},
		}
	}
	return f, nil
}

func finitePoints(points plotter.XYs) plotter.XYs {
	return slices.DeleteFunc(slices.Clone(points), func(p plotter.XY) bool { return plotter.CheckFloats(p.X, p.Y) != nil })
}

// outline traces a convex set by projecting points from far away in every direction.
func outline(d soco.Domain, inside plotter.XY) (edge plotter.XYs) {
	far := 1e9
	if b, ok := d.(soco.Bounded); ok {
		far = 1e6 * b.Diameter()
	}
	for degree := range 360 {
		sin, cos := math.Sincos(float64(degree) * math.Pi / 180)
		x := []float64{inside.X + far*cos, inside.Y + far*sin}
		d.Project(x)
		edge = append(edge, plotter.XY{X: x[0], Y: x[1]})
	}
	return slices.Compact(edge)
}

// Picture is a square grey image, row by row from the top, with black at 0 and white at 1.
type Picture struct {
	Title  string
	Pixels []float64
}

// Pictures shows images side by side.
func Pictures(pictures ...Picture) *Figure { return Style{}.Pictures(pictures...) }

// Pictures is [Pictures] with this style's size.
func (s Style) Pictures(pictures ...Picture) *Figure {
	if len(pictures) == 0 {
		return s.finish(nil, errors.New("no picture was given"))
	}
	side := min(8/float64(len(pictures)), 2.5)
	f := &Figure{width: side * float64(len(pictures)), height: side + 0.25, parts: []part{{panels: len(pictures), square: true}}}
	for _, picture := range pictures {
		n := int(math.Sqrt(float64(len(picture.Pixels))))
		if n == 0 || n*n != len(picture.Pixels) || plotter.CheckFloats(picture.Pixels...) != nil {
			return s.finish(nil, fmt.Errorf("the picture %q must be a square of finite values, and has %d pixels", picture.Title, len(picture.Pixels)))
		}
		zoom := 400/n + 1 // or the canvas would blur it further
		img := image.NewGray(image.Rect(0, 0, n*zoom, n*zoom))
		for i := range img.Pix {
			img.Pix[i] = uint8(math.Round(255 * min(max(picture.Pixels[i/(n*zoom)/zoom*n+i%(n*zoom)/zoom], 0), 1)))
		}
		panel := newPlot(picture.Title, "", "")
		panel.Add(plotter.NewImage(img, 0, 0, 1, 1))
		panel.HideAxes()
		f.Plots = append(f.Plots, panel)
	}
	return s.finish(f, nil)
}
