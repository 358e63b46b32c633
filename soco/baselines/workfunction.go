package baselines

import (
	"math"
	"slices"

	"github.com/tidwall/btree"
)

// workFunction holds the slope of LCP's work function, which follows
//
//	D_t(x) = clip(D_{t−1}(x), −λ, λ) + f_t′(x),  D_0(x) = λ·sign(x − x_0).
//
// D is a piecewise linear function plus some curves. The former is held as its knots, with
// one at each end of the domain, beyond which it is 0. Clipping only removes knots from the
// outside, so a knot is handled twice in its life, however long that is.
type workFunction struct {
	lo, hi, lambda float64
	knots          btree.Map[float64, line] // where D changes: the line on the right, less the line on the left
	curves         []curve                  // oldest first, and each one's interval is within the next one's
}

// curve is a term of D that is not piecewise linear. Outside its interval it has been clipped away.
type curve struct {
	slope  func(x float64) float64
	lo, hi float64
}

func newWorkFunction(lo, hi, start, lambda float64) *workFunction {
	start = min(max(start, lo), hi) // rounding may have put it outside, where no knot may be
	w := &workFunction{lo: lo, hi: hi, lambda: lambda}
	w.add(piece{lo, start, line{offset: -lambda}})
	w.add(piece{start, hi, line{offset: lambda}})
	return w
}

// advance adds a loss with the given slope, and returns L_t and U_t.
func (w *workFunction) advance(slope func(x float64) float64) (lower, upper float64) {
	const leastLimit = 1e-100 // keeps the signs of the slopes when λ is 0
	// Any slope beyond ±2λ has the same effect, so a limit costs nothing and keeps the sums accurate.
	limit := max(3*w.lambda, leastLimit)
	limited := func(x float64) float64 { return min(max(slope(x), -limit), limit) }
	pieces, ok := linearPieces(limited, w.lo, w.hi, limit)
	if !ok {
		w.curves = append(w.curves, curve{limited, w.lo, w.hi})
	}
	for _, p := range pieces {
		w.add(p)
	}
	lower = w.clip(w.lo, w.hi)
	w.narrowCurves(lower, w.hi)
	upper = w.clip(w.hi, lower)
	w.narrowCurves(lower, upper)
	return lower, upper
}

// clip walks in from one end, at most as far as stop, until D is within λ of zero.
// It makes D constant up to that point, and returns the point.
func (w *workFunction) clip(end, stop float64) float64 {
	inward, nearest := 1.0, w.knots.Min
	if end > stop {
		inward, nearest = -1, w.knots.Max
	}
	x, found, outer := end, false, line{} // outer holds from x to the nearest knot
	for !found && x != stop {
		change, _ := w.knots.Delete(x)
		outer = outer.plus(inward, change)
		next, _, _ := nearest()
		x, found = w.crossing(outer, inward, x, next)
	}
	w.addKnot(x, inward, outer)
	w.add(piece{min(end, x), max(end, x), line{offset: -inward * w.lambda}})
	return x
}

// tie is the relative difference within which D counts as ±λ, so that rounding does not break ties.
const tie = 1e-12

// crossing looks for the point at which clip stops, in the outermost piece.
// If there is none, it returns the piece's inner end.
func (w *workFunction) crossing(outer line, inward, from, to float64) (x float64, found bool) {
	within := func(x float64) bool {
		d := outer.at(x)
		for _, c := range slices.Backward(w.curves) {
			if x < c.lo || x > c.hi {
				break
			}
			d += c.slope(x)
		}
		return inward*d >= -w.lambda*(1+tie)
	}
	// D may jump at a knot, so it is read only between them.
	first, last := math.Nextafter(from, to), math.Nextafter(to, from)
	switch {
	case first == to || !within(last):
		return to, false
	case within(first):
		return from, true
	}
	return firstTrue(first, last, within), true
}

// narrowCurves confines the curves to an interval, and forgets those of which nothing is left.
func (w *workFunction) narrowCurves(lo, hi float64) {
	for i := len(w.curves) - 1; i >= 0; i-- {
		c := &w.curves[i]
		if lo <= c.lo && c.hi <= hi {
			return
		}
		c.lo, c.hi = max(c.lo, lo), min(c.hi, hi)
		if c.lo >= c.hi {
			w.curves = slices.Delete(w.curves, 0, i+1)
			return
		}
	}
}

// add adds a piece to D.
func (w *workFunction) add(p piece) {
	w.addKnot(p.from, 1, p.line)
	w.addKnot(p.to, -1, p.line)
}

func (w *workFunction) addKnot(at, sign float64, change line) {
	earlier, _ := w.knots.Get(at)
	w.knots.Set(at, earlier.plus(sign, change))
}
