package nb

import (
	"math"
	"slices"

	"gonum.org/v1/plot/plotter"
)

// thin keeps the ends and the extremes of each stretch that is narrower than a
// pixel, which draws the same picture in a fraction of the time. A stretch that is
// also flatter than a line is thick keeps one point, or a PDF would show its corners as spikes.
func (s Style) thin(points plotter.XYs) plotter.XYs {
	const columns, rows = 1200, 300
	if len(points) <= 2*columns {
		return points
	}
	apart := func(a, b float64, logarithmic bool) float64 {
		if logarithmic {
			return math.Abs(math.Log(a / b))
		}
		return math.Abs(a - b)
	}
	left, right, bottom, top := plotter.XYRange(points)
	narrow, flat := apart(left, right, s.LogX)/columns, apart(bottom, top, s.LogY)/rows
	var kept plotter.XYs
	for first, next := 0, 0; first < len(points); first = next {
		least, most := first, first
		for ; next < len(points) && apart(points[next].X, points[first].X, s.LogX) <= narrow; next++ {
			if points[next].Y < points[least].Y {
				least = next
			} else if points[next].Y > points[most].Y {
				most = next
			}
		}
		if apart(points[least].Y, points[most].Y, s.LogY) < flat && next < len(points) {
			kept = append(kept, points[first])
			continue
		}
		for _, i := range slices.Compact([]int{first, min(least, most), max(least, most), next - 1}) {
			kept = append(kept, points[i])
		}
	}
	return kept
}
