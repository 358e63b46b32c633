package datasets

import (
	"bytes"
	"cmp"
	_ "embed" // the photograph
	"fmt"
	"image"
	"image/png"
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"

	"github.com/socolab/socolab/soco"
)

//go:embed data/camera.png
var cameraPNG []byte

const sceneSide = 128 // the photograph, at a quarter of its size

var scene = sync.OnceValues(func() ([]float64, error) {
	photo, err := png.Decode(bytes.NewReader(cameraPNG))
	if err != nil {
		return nil, err
	}
	pixels := make([]float64, sceneSide*sceneSide)
	for i, grey := range photo.(*image.Gray).Pix {
		row, column := i/(4*sceneSide)/4, i%(4*sceneSide)/4
		pixels[row*sceneSide+column] += float64(grey) / 255 / 16
	}
	return pixels, nil
})

// Deblurring describes the recovery of a square view v_t that pans to and fro across
// Lav Varshney's photograph of a cameraman. A point is a picture, row by row, with
// grey levels in [0, 1]. The loss is ½‖Bx − Bv_t‖², where Bv_t is what the camera sees.
//
// B mixes a 5 × 5 binomial blur with the fraction 1/√κ of the sharp picture, so
// β = 1 and α = 1/κ. It is applied as a filter, in time linear in the pixels.
type Deblurring struct {
	Kappa float64 // at least 1, and 100 by default
	Side  int     // in pixels, from 2 to 112, and 48 by default
	Speed float64 // in pixels a round
}

func (d Deblurring) settled() (Deblurring, error) {
	d.Kappa, d.Side = cmp.Or(d.Kappa, 100), cmp.Or(d.Side, 48)
	inRange := d.Kappa >= 1 && d.Speed >= 0 && !math.IsInf(d.Kappa+d.Speed, 0)
	if !inRange || d.Side < 2 || d.Side > 112 {
		return d, fmt.Errorf("datasets.Deblurring needs a finite Kappa ≥ 1 and Speed ≥ 0, and a Side from 2 to 112, "+
			"and has %+v", d)
	}
	return d, nil
}

// Problem returns the given number of rounds. The learner starts from the first
// blurred view, and the comparator is the sharp views, which are the minimisers.
func (d Deblurring) Problem(rounds int) soco.Problem {
	d, err := d.settled()
	n := d.Side * d.Side
	_, sizeErr := countRounds("Deblurring", 2*n, 1, rounds)
	pixels, decodeErr := scene()
	if err = cmp.Or(err, sizeErr, decodeErr); err != nil {
		return soco.Problem{Err: err}
	}
	p := soco.Problem{Domain: soco.Box(make([]float64, n), slices.Repeat([]float64{1}, n))}
	p.G = float64(d.Side) // β times the diameter
	for t := range rounds {
		view := d.view(pixels, d.Speed*float64(t))
		p.Domain.Project(view)
		p.Losses, p.Comparator = append(p.Losses, &blurLoss{d, view}), append(p.Comparator, slices.Clone(view))
	}
	p.Start = slices.Clone(p.Comparator[0])
	d.blur(p.Start)
	p.Domain.Project(p.Start)
	return p
}

// Blur returns Bx: what the camera sees of the picture x.
func (d Deblurring) Blur(x []float64) ([]float64, error) {
	d, err := d.settled()
	if err != nil {
		return nil, err
	}
	if len(x) != d.Side*d.Side {
		return nil, fmt.Errorf("datasets.Deblurring needs a picture of %d × %d pixels, and has %d",
			d.Side, d.Side, len(x))
	}
	x = slices.Clone(x)
	d.blur(x)
	return x, nil
}

// view cuts out the picture after the given travel, between pixels if need be.
func (d Deblurring) view(pixels []float64, travel float64) []float64 {
	const top, left = 12, 24 // where the view has the man's head and his camera
	span := float64(sceneSide - d.Side - 1)
	whole, part := math.Modf(math.Abs(math.Remainder(left+travel, 2*span)))
	view := make([]float64, d.Side*d.Side)
	for i := range view {
		at := (top+i/d.Side)*sceneSide + int(whole) + i%d.Side
		view[i] = (1-part)*pixels[at] + part*pixels[at+1]
	}
	return view
}

// blur replaces x by Bx. Mirrored edges make B symmetric.
func (d Deblurring) blur(x []float64) {
	n := d.Side
	padded, turned, blurred := make([]float64, n+4), make([]float64, n*n), make([]float64, n*n)
	blurRowsAndTranspose := func(dst, src []float64) {
		for row := range n {
			copy(padded[2:], src[row*n:(row+1)*n])
			padded[0], padded[1], padded[n+2], padded[n+3] = padded[3], padded[2], padded[n+1], padded[n]
			for i := range n {
				w := padded[i : i+5]
				dst[i*n+row] = (w[0] + w[4] + 4*(w[1]+w[3]) + 6*w[2]) / 16
			}
		}
	}
	blurRowsAndTranspose(turned, x)
	blurRowsAndTranspose(blurred, turned)
	sharp := 1 / math.Sqrt(d.Kappa)
	floats.Scale(sharp, x)
	floats.AddScaled(x, 1-sharp, blurred)
}

type blurLoss struct {
	camera Deblurring
	view   []float64
}

func (l *blurLoss) Dim() int                      { return len(l.view) }
func (l *blurLoss) Curvature() (float64, float64) { return 1 / l.camera.Kappa, 1 }

func (l *blurLoss) Value(x []float64) float64 {
	residual := floats.SubTo(make([]float64, len(x)), x, l.view)
	l.camera.blur(residual)
	return floats.Dot(residual, residual) / 2
}

func (l *blurLoss) Grad(dst, x []float64) {
	l.camera.blur(floats.SubTo(dst, x, l.view))
	l.camera.blur(dst)
}

func (l *blurLoss) Minimize(dst []float64, d soco.Domain, tilt []float64, ridge float64) bool {
	copy(dst, l.view)
	d.Project(dst)
	return ridge == 0 && floats.Norm(tilt, 1) == 0 && slices.Equal(dst, l.view)
}
