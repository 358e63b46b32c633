package nb

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"

	"github.com/janpfeifer/gonb/gonbui"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgpdf"
	"gonum.org/v1/plot/vg/vgsvg"
)

// Style holds the options of a figure. Each method with the zero Style is the function of the same name.
type Style struct {
	Title          string
	XLabel, YLabel string // by default the columns' names
	LogX, LogY     bool   // points that a log axis cannot show are left out, and the axis says how many

	By      string   // the column that tells lines apart: by default learner
	Overlay bool     // draw several y columns in one panel, not side by side
	Dashed  []string // columns to draw as dashed reference curves
	Dots    bool     // draw points and no lines
	Labels  string   // a column to write beside each point

	Width, Height float64 // in inches
	Hidden        bool    // make the figure without showing it, for [Panels], Save or a change to its Plots
}

// Figure is a row of panels, with their legend beneath them.
type Figure struct {
	Plots []*plot.Plot // the panels, to change before Show or Save
	Err   error

	parts         []part
	width, height float64 // in inches; the height leaves out the legend
}

// part is a run of panels that share a legend.
type part struct {
	panels int
	legend []entry
	square bool // the axes have one scale
}

func (s Style) finish(f *Figure, err error) *Figure {
	if !(s.Width >= 0 && s.Width <= 50 && s.Height >= 0 && s.Height <= 50) {
		err = fmt.Errorf("a figure's Width and Height are in inches, up to 50, and are %g and %g", s.Width, s.Height)
	}
	if err != nil {
		f = &Figure{Err: err}
	}
	standard := 5.8
	if len(f.Plots) > 1 {
		standard = 8
	}
	f.width, f.height = cmp.Or(s.Width, f.width, standard), cmp.Or(s.Height, f.height, 3)
	if !s.Hidden {
		f.Show()
	}
	return f
}

// Panels shows figures side by side. Make them with [Style].Hidden.
func Panels(figures ...*Figure) *Figure { return Style{}.Panels(figures...) }

// Panels is [Panels] with this style's size.
func (s Style) Panels(figures ...*Figure) *Figure {
	joined := &Figure{}
	for _, f := range figures {
		if err := f.problem(); err != nil {
			return s.finish(nil, err)
		}
		joined.Plots, joined.parts = append(joined.Plots, f.Plots...), append(joined.parts, f.parts...)
	}
	return s.finish(joined, joined.problem())
}

func (f *Figure) problem() error {
	if f != nil && f.Err != nil {
		return f.Err
	}
	panels := 0
	for i := 0; f != nil && i < len(f.parts); i++ {
		panels += f.parts[i].panels
	}
	if panels == 0 || panels != len(f.Plots) {
		return errors.New("a figure must come from Lines, Path, Pictures or Panels, and keep its number of Plots")
	}
	return nil
}

// Screen and file resolutions of a PNG, in dots an inch.
const cellDPI, fileDPI = 115, 200

// Show displays the figure in the cell as a PNG, which JupyterLab shows even in a notebook that it does not trust.
func (f *Figure) Show() {
	if check(f.problem()); !gonbui.IsNotebook {
		fmt.Println(`[a figure: outside a notebook, call its Save("name.png"), or .svg or .pdf]`)
		return
	}
	display(gonbui.DisplayPNG, Must(f.render(".png", cellDPI)))
}

// Save writes the figure as PNG, SVG or PDF, by the path's extension. In a
// notebook a failure ends the cell. Text in a PDF is drawn as outlines.
func (f *Figure) Save(path string) error {
	data, err := f.render(strings.ToLower(filepath.Ext(path)), fileDPI)
	if err == nil {
		err = os.WriteFile(path, data, 0o666)
	}
	if gonbui.IsNotebook {
		check(err)
	}
	return err
}

func (f *Figure) render(extension string, dpi int) (data []byte, err error) {
	if err := f.problem(); err != nil {
		return nil, err
	}
	defer func() {
		if cause := recover(); cause != nil { // gonum/plot reports by panicking
			err = fmt.Errorf("the figure cannot be drawn: %v", cause)
		}
	}()
	width := vg.Length(f.width) * vg.Inch
	panelWidth, below := width/vg.Length(len(f.Plots)), vg.Length(0)
	for _, p := range f.parts {
		below = max(below, vg.Length(len(legendRows(p.legend, panelWidth*vg.Length(p.panels))))*legendLine)
	}
	height := vg.Length(f.height)*vg.Inch + below
	var file vg.CanvasWriterTo
	switch extension {
	case ".png":
		file = vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(dpi))}
	case ".svg":
		file = vgsvg.New(width, height)
	case ".pdf":
		file = vgpdf.New(width, height)
	default:
		return nil, fmt.Errorf("a figure is saved as .png, .svg or .pdf, not %q", extension)
	}
	page := draw.New(file)
	if extension != ".svg" {
		page.Canvas = outlined{file}
	}
	page.SetColor(color.White)
	page.Fill(page.Path())
	f.draw(page, panelWidth, below)
	var out bytes.Buffer
	if picture, ok := file.(vgimg.PngCanvas); ok && dpi == cellDPI {
		err = png.Encode(&out, paletted(picture.Image().(*image.RGBA)))
	} else {
		_, err = file.WriteTo(&out)
	}
	return out.Bytes(), err
}

func (f *Figure) draw(page draw.Canvas, panelWidth, below vg.Length) {
	const margin = 5
	area := func(first, n int, bottom, top vg.Length) draw.Canvas {
		left := panelWidth * vg.Length(first)
		return draw.Canvas{Canvas: page.Canvas, Rectangle: vg.Rectangle{
			Min: vg.Point{X: left + margin, Y: bottom}, Max: vg.Point{X: left + panelWidth*vg.Length(n) - margin, Y: top},
		}}
	}
	first := 0
	for _, p := range f.parts {
		drawLegend(area(first, p.panels, 0, below+margin/2), legendRows(p.legend, panelWidth*vg.Length(p.panels)))
		for range p.panels {
			panel, c := *f.Plots[first], area(first, 1, below+margin, page.Max.Y-margin)
			if ticks, ours := panel.X.Tick.Marker.(ticker); ours && panelWidth < 4.5*vg.Inch {
				ticks.most = min(ticks.most, 1.45*float64(panelWidth/vg.Inch))
				panel.X.Tick.Marker = ticks
			}
			if p.square {
				equalScales(&panel, c)
			}
			panel.Draw(c)
			first++
		}
	}
}

// equalScales widens one axis, so that a circle is drawn round.
func equalScales(p *plot.Plot, c draw.Canvas) {
	for range 2 { // the first pass may change the ticks, and so the room for the data
		size := p.DataCanvas(c).Size()
		unit := max((p.X.Max-p.X.Min)/float64(size.X), (p.Y.Max-p.Y.Min)/float64(size.Y))
		for axis, length := range map[*plot.Axis]vg.Length{&p.X: size.X, &p.Y: size.Y} {
			extra := (unit*float64(length) - (axis.Max - axis.Min)) / 2
			axis.Min, axis.Max = axis.Min-extra, axis.Max+extra
		}
	}
}
