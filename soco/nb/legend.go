package nb

import (
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// entry is a line of a legend. Legends go beneath the panels, where they can cover no data.
type entry struct {
	label  string
	sample plot.Thumbnailer
	look   string // what a reader tells the sample by
}

// legends sets one legend beneath each run of panels whose entries are alike.
func (f *Figure) legends(width, size vg.Length) (legends []legend) {
	alike := func(a, b entry) bool { return a.label == b.label && a.look == b.look }
	var left vg.Length
	for i, p := range f.parts {
		if i+1 == len(f.parts) || !slices.EqualFunc(p.legend, f.parts[i+1].legend, alike) {
			right := width * vg.Length(i+1) / vg.Length(len(f.parts))
			legends, left = append(legends, newLegend(p.legend, left, right, size)), right
		}
	}
	return legends
}

// A legend's measures, in multiples of the size of its text.
const legendLine, sampleWidth, sampleGap, entryGap = 1.55, 2.2, 0.45, 1.3

// legend is entries set in rows, which all start at one margin.
type legend struct {
	entries       []entry    // one with no sample is the rest of a long label
	places        []vg.Point // of the middle of each entry's left side, from the legend's upper left
	width, height vg.Length
	centre, size  vg.Length // across the page, and of the text
}

// newLegend fills rows between two margins. A label that is too long for one runs on over rows of its own.
func newLegend(entries []entry, left, right, size vg.Length) legend {
	l := legend{centre: (left + right) / 2, size: size}
	room, indent := right-left-2*margin, (sampleWidth+sampleGap)*size
	x, rows := room, vg.Length(0) // x is where the next entry would start
	for _, e := range entries {
		lines := strings.Split(wrap(e.label, size, room-indent), "\n")
		for _, line := range lines {
			width := indent + textStyle(size).Width(line)
			if len(lines) > 1 || x+width > room {
				x, rows = 0, rows+1
			}
			l.entries = append(l.entries, entry{label: line, sample: e.sample})
			l.places = append(l.places, vg.Point{X: x, Y: -(rows - 0.5) * legendLine * size})
			l.width = max(l.width, x+width)
			x += width + entryGap*size
			e.sample = nil
		}
		if len(lines) > 1 {
			x = room
		}
	}
	l.height = rows * legendLine * size
	return l
}

func (l legend) draw(c draw.Canvas) {
	style := textStyle(l.size)
	style.YAlign = draw.YCenter
	for i, e := range l.entries {
		at := l.places[i].Add(vg.Point{X: l.centre - l.width/2, Y: c.Max.Y})
		if e.sample != nil {
			e.sample.Thumbnail(new(within(c, at.X, at.Y-4, at.X+sampleWidth*l.size, at.Y+4)))
		}
		c.FillText(style, at.Add(vg.Point{X: (sampleWidth + sampleGap) * l.size, Y: 1}), e.label)
	}
}
