package nb

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"
	"unicode"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgpdf"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/socolab/socolab/soco/internal/fail"
)

// Screen and file resolutions of a picture, in dots an inch.
const cellDPI, fileDPI = 115, 200

// undrawn begins the error of a drawing, whose failures gonum/plot reports by a panic.
const undrawn = "the figure cannot be drawn: "

const margin vg.Length = 5 // around each panel

// render returns the figure as a file of the given kind.
func (f *Figure) render(extension string) (data []byte, err error) {
	if err := f.problem(); err != nil {
		return nil, err
	}
	defer fail.Catch(&err, undrawn)
	p := f.page(f)
	var out bytes.Buffer
	switch extension {
	case ".gif":
		return f.gif()
	case ".png":
		return encodePNG(p.raster(f, fileDPI), fileDPI), nil
	case ".svg":
		file := vgsvg.New(p.width, p.height)
		p.draw(file, f)
		_, err = file.WriteTo(&out)
		return portableSVG(out.Bytes()), err
	case ".pdf":
		file := vgpdf.New(p.width, p.height)
		p.draw(outlined{straightAlpha{file}}, f)
		_, err = file.WriteTo(&out)
		return out.Bytes(), err
	}
	return nil, fmt.Errorf("a figure is saved as .gif, .png, .svg or .pdf, not %q", extension)
}

// portableSVG names fonts that macOS and Windows have, and replaces the characters that XML forbids.
func portableSVG(svg []byte) []byte {
	const font = `"font-family:DejaVu Sans` // Verdana has nearly its widths
	return bytes.Map(func(c rune) rune {
		if c < ' ' && !strings.ContainsRune("\t\n\r", c) || c == 0xfffe || c == 0xffff {
			return unicode.ReplacementChar
		}
		return c
	}, bytes.ReplaceAll(svg, []byte(font), []byte(font+",Verdana,sans-serif")))
}

// page is the measures of a figure, which all the frames of an animation share.
type page struct {
	width, height vg.Length
	below         vg.Length // the height of the legends
	legendSize    vg.Length // the size of their text
}

// page makes room for the tallest legend of the frames. In a fixed height, a legend shrinks to leave room for the data.
func (f *Figure) page(frames ...*Figure) page {
	p := page{width: vg.Length(f.width) * vg.Inch, height: vg.Length(cmp.Or(f.height, f.naturalHeight())) * vg.Inch}
	for p.legendSize = labelSize; ; p.legendSize -= 0.5 {
		p.below = 0
		for _, frame := range frames {
			for _, l := range frame.legends(p.width, p.legendSize) {
				p.below = max(p.below, l.height)
			}
		}
		switch {
		case !f.fixedHeight:
			p.height += p.below
			return p
		case p.below <= 0.45*p.height:
			return p
		case p.legendSize <= labelSize/2.0:
			fail.Refuse("the legend leaves no room for the data in %g inches: "+
				"raise Style.Height, or leave it 0", f.height)
		}
	}
}

// naturalHeight is in inches. Panels with one scale get the height at which they fill their width, up to a limit.
func (f *Figure) naturalHeight() (height float64) {
	const usual, tallest, sideText, endText = 3, 4, 0.7, 0.8
	for i, p := range f.Plots {
		wanted := float64(usual)
		if f.parts[i].square {
			wanted = (f.width/float64(len(f.Plots))-sideText)*(p.Y.Max-p.Y.Min)/(p.X.Max-p.X.Min) + endText
		}
		height = max(height, wanted)
	}
	return min(max(height, 2*endText), tallest)
}

// pictures draws frames for the screen, at the figure's size and with one palette.
func (f *Figure) pictures(frames ...*Figure) []*image.Paletted {
	p := f.page(frames...)
	var drawn []*image.RGBA
	for _, frame := range frames {
		drawn = append(drawn, p.raster(frame, cellDPI))
	}
	return paletted(drawn, slices.ContainsFunc(f.parts, func(p part) bool { return p.shaded }))
}

func (p page) raster(f *Figure, dpi int) *image.RGBA {
	canvas := vgimg.NewWith(vgimg.UseWH(p.width, p.height), vgimg.UseDPI(dpi))
	p.draw(outlined{canvas}, f)
	return canvas.Image().(*image.RGBA)
}

func (p page) draw(canvas vg.Canvas, f *Figure) {
	c := draw.NewCanvas(canvas, p.width, p.height)
	c.SetColor(color.White)
	c.Fill(c.Path())
	for _, l := range f.legends(p.width, p.legendSize) {
		l.draw(within(c, 0, 0, p.width, p.below+margin/2))
	}
	f.drawPanels(within(c, 0, p.below+margin, p.width, p.height-margin))
}

func within(c draw.Canvas, left, bottom, right, top vg.Length) draw.Canvas {
	c.Rectangle = vg.Rectangle{Min: vg.Point{X: left, Y: bottom}, Max: vg.Point{X: right, Y: top}}
	return c
}

// drawPanels draws the plots in a row. A title that they all have stands once above them.
func (f *Figure) drawPanels(c draw.Canvas) {
	plots, title := f.Plots, f.Plots[0].Title
	oneTitle := len(plots) > 1 && title.Text != "" &&
		!slices.ContainsFunc(plots, func(p *plot.Plot) bool { return p.Title.Text != title.Text })
	if oneTitle {
		text := wrap(title.Text, title.TextStyle.Font.Size, c.Size().X-2*margin)
		c.FillText(title.TextStyle, vg.Point{X: c.Center().X, Y: c.Max.Y}, text)
		c.Max.Y -= title.TextStyle.Height(text) + 2*title.Padding
	}
	width := c.Size().X / vg.Length(len(plots))
	for i, p := range plots {
		panel, left := *p, c.Min.X+width*vg.Length(i)
		area := within(c, left+margin, c.Min.Y, left+width-margin, c.Max.Y)
		if oneTitle {
			panel.Title.Text = ""
		}
		fitText(&panel, area.Size())
		if f.parts[i].square {
			area = equalScales(&panel, area)
		}
		panel.Draw(area)
	}
}

// fitText wraps a panel's title and labels, and spaces its ticks, to suit its size.
func fitText(p *plot.Plot, size vg.Point) {
	const axisWidth = 40
	p.Title.Text = wrap(p.Title.Text, p.Title.TextStyle.Font.Size, size.X)
	p.X.Label.Text = wrap(p.X.Label.Text, p.X.Label.TextStyle.Font.Size, size.X-axisWidth)
	p.Y.Label.Text = wrap(p.Y.Label.Text, p.Y.Label.TextStyle.Font.Size, size.Y-axisWidth/2)
	switch ticks := p.X.Tick.Marker.(type) {
	case ticker:
		ticks.most = min(ticks.most, 1.5*float64(size.X/vg.Inch))
		p.X.Tick.Marker = ticks
	case spacedTicker:
		p.X.Tick.Marker = ticks(size.X - axisWidth)
	}
	if ticks, ok := p.Y.Tick.Marker.(spacedTicker); ok {
		p.Y.Tick.Marker = ticks(size.Y - axisWidth)
	}
}

// equalScales returns the largest part of the canvas in which both axes have one scale, so that a circle is round.
func equalScales(p *plot.Plot, c draw.Canvas) draw.Canvas {
	ranges := vg.Point{X: vg.Length(p.X.Max - p.X.Min), Y: vg.Length(p.Y.Max - p.Y.Min)}
	for range 2 { // the first pass may change the room that the ticks' labels need
		size := p.DataCanvas(c).Size()
		spare := size.Sub(ranges.Scale(min(size.X/ranges.X, size.Y/ranges.Y))).Scale(0.5)
		c = draw.Crop(c, spare.X, -spare.X, spare.Y, -spare.Y)
	}
	return c
}
