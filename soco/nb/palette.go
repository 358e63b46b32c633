package nb

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/png"
	"maps"
	"math"
	"slices"
)

// The first entries of every palette.
const whiteIndex, clearIndex = 0, 1

// paletted gives pictures one palette, of their commonest colours. Only the edges of lines
// and letters lose any, and a notebook full of figures becomes a quarter of the size.
func paletted(pictures []*image.RGBA, shaded bool) []*image.Paletted {
	const white = 0xffffffff
	counts := map[uint32]int{}
	for _, picture := range pictures {
		for i := 0; i < len(picture.Pix); i += 4 {
			if c := binary.BigEndian.Uint32(picture.Pix[i:]); c != white {
				counts[c]++
			}
		}
	}
	commonestFirst := func(a, b uint32) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) }
	palette := color.Palette{whiteIndex: color.White, clearIndex: color.Transparent}
	index := map[uint32]uint8{}
	for _, c := range slices.SortedFunc(maps.Keys(counts), commonestFirst) {
		shade := color.RGBA{uint8(c >> 24), uint8(c >> 16), uint8(c >> 8), 255}
		// The colour of an area must be close. That of an edge need not be, and fewer of those compress better.
		tolerance := 20
		if counts[c] > 400*len(pictures) || shaded && counts[c] > 20 {
			tolerance = 3
		}
		nearest := palette.Index(shade)
		if apart(palette[nearest], shade) > tolerance && len(palette) < 256 {
			nearest, palette = len(palette), append(palette, shade)
		}
		index[c] = uint8(nearest)
	}
	var results []*image.Paletted
	for _, picture := range pictures {
		result := image.NewPaletted(picture.Rect, palette)
		for i := range result.Pix {
			if c := binary.BigEndian.Uint32(picture.Pix[4*i:]); c != white {
				result.Pix[i] = index[c]
			}
		}
		results = append(results, result)
	}
	return results
}

// apart returns the largest difference in a channel, out of 255.
func apart(a, b color.Color) int {
	r1, g1, b1, a1 := a.RGBA()
	r2, g2, b2, a2 := b.RGBA()
	gap := func(u, v uint32) int { return int(max(u, v)-min(u, v)) >> 8 }
	return max(gap(r1, r2), gap(g1, g2), gap(b1, b2), gap(a1, a2))
}

// overlay returns the picture, clear wherever it agrees with the one beneath it.
func overlay(picture, beneath *image.Paletted) *image.Paletted {
	result := image.NewPaletted(picture.Rect, picture.Palette)
	for i, c := range picture.Pix {
		result.Pix[i] = c
		if c == beneath.Pix[i] {
			result.Pix[i] = clearIndex
		}
	}
	return result
}

// encodePNG records the resolution, by which LaTeX and Typst size a picture, in the chunk that image/png lacks.
func encodePNG(picture image.Image, dpi float64) []byte {
	const headerEnd, inch, perMetre = 33, 0.0254, 1
	var out bytes.Buffer
	check((&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&out, picture))
	dots := binary.BigEndian.AppendUint32(nil, uint32(math.Round(dpi/inch)))
	chunk := slices.Concat([]byte("\x00\x00\x00\x09pHYs"), dots, dots, []byte{perMetre})
	chunk = binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
	return slices.Insert(out.Bytes(), headerEnd, chunk...)
}
