package nb

import (
	"image"
	"math"

	"gonum.org/v1/plot/plotter"

	"github.com/socolab/socolab/soco/internal/fail"
)

// Picture is a square grey image, row by row from the top, with black at 0 and white at 1.
type Picture struct {
	Title  string
	Pixels []float64
}

// Pictures shows images side by side.
func Pictures(pictures ...Picture) *Figure { return Style{}.Pictures(pictures...) }

// Pictures is [Pictures] with this style's size and caption.
func (s Style) Pictures(pictures ...Picture) *Figure {
	return s.finish(func() *Figure { return sideBySide(pictures) })
}

func sideBySide(pictures []Picture) *Figure {
	if len(pictures) == 0 {
		fail.Refuse("no picture was given")
	}
	side := min(8/float64(len(pictures)), 2.5)
	f := &Figure{width: side * float64(len(pictures)), height: side + 0.25}
	for _, picture := range pictures {
		n := int(math.Sqrt(float64(len(picture.Pixels))))
		if n == 0 || n*n != len(picture.Pixels) || plotter.CheckFloats(picture.Pixels...) != nil {
			fail.Refuse("the picture %q must be a square of finite values, and has %d pixels",
				picture.Title, len(picture.Pixels))
		}
		zoom := 400/n + 1 // or the canvas would blur it further
		img := image.NewGray(image.Rect(0, 0, n*zoom, n*zoom))
		for i := range img.Pix {
			row, column := i/img.Stride/zoom, i%img.Stride/zoom
			img.Pix[i] = uint8(math.Round(255 * min(max(picture.Pixels[row*n+column], 0), 1)))
		}
		panel := newPlot(picture.Title, "", "")
		panel.Add(plotter.NewImage(img, 0, 0, 1, 1))
		panel.HideAxes()
		f.add(panel, part{square: true, shaded: true})
	}
	return f
}
