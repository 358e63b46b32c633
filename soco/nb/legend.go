package nb

import (
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/palette/moreland"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// okabeIto is Okabe and Ito's palette for colour-blind readers, less its yellow, which is faint on white.
var okabeIto = []color.NRGBA{
	{0, 114, 178, 255}, {213, 94, 0, 255}, {0, 158, 115, 255}, {204, 121, 167, 255},
	{230, 159, 0, 255}, {86, 180, 233, 255}, {0, 0, 0, 255},
}

var (
	ink    = color.NRGBA{60, 60, 60, 255}
	shapes = []draw.GlyphDrawer{draw.CircleGlyph{}, draw.BoxGlyph{}, draw.PyramidGlyph{}, draw.RingGlyph{}, draw.SquareGlyph{}, draw.TriangleGlyph{}, draw.CrossGlyph{}}
	dashes = [][]vg.Length{{5, 3}, {1.5, 2}, {7, 2, 1.5, 2}}
)

// colour returns the i-th of n. Too many for the palette go from dark to light, which any reader can order.
func colour(i, n int) color.NRGBA {
	if n <= len(okabeIto) {
		return okabeIto[i]
	}
	ramp := moreland.Kindlmann()
	ramp.SetMax(1)
	c, _ := ramp.At(0.05 + 0.77*float64(i)/float64(n-1)) // inside the ramp, so no error
	return color.NRGBAModel.Convert(c).(color.NRGBA)
}

// entry is a line of a legend. Legends go beneath the panels, where they can cover no data.
type entry struct {
	label   string
	samples []plot.Thumbnailer
}

const legendLine, sampleWidth, sampleGap, entryGap vg.Length = 14, 20, 4, 12

func (e entry) width() vg.Length {
	return sampleWidth + sampleGap + textStyle(labelSize).Width(e.label) + entryGap
}

func legendRows(entries []entry, width vg.Length) (rows [][]entry) {
	var used vg.Length
	for _, e := range entries {
		if used += e.width(); rows == nil || used > width {
			rows, used = append(rows, nil), e.width()
		}
		rows[len(rows)-1] = append(rows[len(rows)-1], e)
	}
	return rows
}

func drawLegend(c draw.Canvas, rows [][]entry) {
	style := textStyle(labelSize)
	style.YAlign = draw.YCenter
	for i, row := range rows {
		at := vg.Point{X: c.Center().X + entryGap/2, Y: c.Max.Y - (vg.Length(i)+0.5)*legendLine}
		for _, e := range row {
			at.X -= e.width() / 2
		}
		at.X = max(at.X, c.Min.X)
		for _, e := range row {
			box := draw.Canvas{Canvas: c.Canvas, Rectangle: vg.Rectangle{Min: at.Add(vg.Point{Y: -4}), Max: at.Add(vg.Point{X: sampleWidth, Y: 4})}}
			for _, sample := range e.samples {
				sample.Thumbnail(&box)
			}
			c.FillText(style, at.Add(vg.Point{X: sampleWidth + sampleGap, Y: 1}), e.label)
			at.X += e.width()
		}
	}
}
