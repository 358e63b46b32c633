package nb

import (
	"cmp"
	"encoding/binary"
	"image"
	"image/color"
	"maps"
	"slices"
)

// paletted keeps a picture's 256 commonest colours. Only the edges of lines and
// letters lose any, and a notebook full of figures becomes a third of the size.
func paletted(src *image.RGBA) *image.Paletted {
	const white = 0xffffffff
	pixel := func(i int) uint32 { return binary.BigEndian.Uint32(src.Pix[4*i:]) }
	rgba := func(c uint32) color.RGBA { return color.RGBA{uint8(c >> 24), uint8(c >> 16), uint8(c >> 8), uint8(c)} }
	dst := image.NewPaletted(src.Rect, color.Palette{color.White})
	counts := map[uint32]int{}
	for i := range dst.Pix {
		if c := pixel(i); c != white {
			counts[c]++
		}
	}
	colours := slices.SortedFunc(maps.Keys(counts), func(a, b uint32) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	// A colour that is all but one already kept would only take the place of a rarer, distinct one.
	kept, index := map[uint32]bool{}, map[uint32]uint8{}
	for _, c := range colours {
		if cell := c & 0xf8f8f800; len(dst.Palette) < 256 && !kept[cell] {
			kept[cell], dst.Palette = true, append(dst.Palette, rgba(c))
		}
	}
	for _, c := range colours {
		index[c] = uint8(dst.Palette.Index(rgba(c)))
	}
	for i := range dst.Pix {
		if c := pixel(i); c != white {
			dst.Pix[i] = index[c]
		}
	}
	return dst
}
