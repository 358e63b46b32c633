package nb

import (
	"image/color"
	"sync"

	"codeberg.org/go-fonts/dejavu/dejavusans"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

// DejaVu Sans has the subscripts and operators that plot's default font drops.
var (
	typeface = font.Font{Typeface: "DejaVu", Variant: "Sans"}
	handler  = sync.OnceValue(func() text.Handler {
		return text.Plain{Fonts: font.NewCache(font.Collection{{Font: typeface, Face: Must(sfnt.Parse(dejavusans.TTF))}})}
	})
)

const titleSize, labelSize, tickSize = 10, 9, 8

func textStyle(size vg.Length) text.Style {
	return text.Style{Color: color.Black, Font: font.From(typeface, size), Handler: handler()}
}

// outlined is a canvas that draws text as shapes. plot's PDF canvas knows only
// Windows-1252, and its PNG canvas skips a letter that the font lacks, where this draws a box.
type outlined struct{ vg.Canvas }

func (c outlined) FillString(face font.Face, at vg.Point, s string) {
	var buffer sfnt.Buffer
	var path vg.Path
	em := fixed.I(int(face.Face.UnitsPerEm()))
	scale := face.Font.Size / vg.Length(em)
	point := func(p fixed.Point26_6) vg.Point {
		return vg.Point{X: at.X + scale*vg.Length(p.X), Y: at.Y - scale*vg.Length(p.Y)}
	}
	for _, letter := range s {
		glyph, _ := face.Face.GlyphIndex(&buffer, letter) // 0, the box, if there is none
		segments, _ := face.Face.LoadGlyph(&buffer, glyph, em, nil)
		var pen vg.Point
		for _, segment := range segments {
			a, b := point(segment.Args[0]), point(segment.Args[1])
			switch segment.Op {
			case sfnt.SegmentOpMoveTo:
				path.Move(a)
				pen = a
			case sfnt.SegmentOpLineTo:
				path.Line(a)
				pen = a
			case sfnt.SegmentOpQuadTo: // as a cubic, which is all that PDF has
				path.CubeTo(pen.Add(a.Sub(pen).Scale(2.0/3)), b.Add(a.Sub(b).Scale(2.0/3)), b)
				pen = b
			case sfnt.SegmentOpCubeTo:
				pen = point(segment.Args[2])
				path.CubeTo(a, b, pen)
			}
		}
		advance, _ := face.Face.GlyphAdvance(&buffer, glyph, em, 0)
		at.X += scale * vg.Length(advance)
	}
	if len(path) > 0 {
		c.Fill(path)
	}
}
