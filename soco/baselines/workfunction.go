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
// D is a piecewise linear function plus some curves. The former is held as its
// outermost lines and the knots between them. Clipping only removes knots from the
// outside, so a knot is handled twice in its life, however long that is.
type workFunction struct {
	lambda       float64
	lower, upper side
	knots        btree.Map[float64, line] // where D changes: the line on the right, less the line on the left
	curves       []curve                  // oldest first, and each one's interval is within the next one's
}

// side is D as seen from one end of the domain.
type side struct {
	end    float64
	inward float64 // +1 or −1
	outer  line    // up to the nearest knot
}

// curve is a term of D that is not piecewise linear. Outside its interval it has been clipped away.
type curve struct {
	slope  func(x float64) float64
	lo, hi float64
}

func newWorkFunction(lo, hi, start, lambda float64) *workFunction {
	w := &workFunction{
		lambda: lambda,
		lower:  side{end: lo, inward: 1, outer: line{offset: -lambda}},
		upper:  side{end: hi, inward: -1, outer: line{offset: lambda}},
	}
	w.addKnot(start, line{offset: 2 * lambda})
	return w
}

// advance adds a loss with the given slope, and returns L_t and U_t.
func (w *workFunction) advance(slope func(x float64) float64) (lower, upper float64) {
	const leastLimit = 1e-100 // keeps the signs of the slopes when λ is 0
	// Any slope beyond ±2λ has the same effect, so a limit costs nothing and keeps the sums accurate.
	limit := max(3*w.lambda, leastLimit)
	limited := func(x float64) float64 { return min(max(slope(x), -limit), limit) }
	if pieces := linearPieces(limited, w.lower.end, w.upper.end, limit); pieces != nil {
		w.lower.outer = w.lower.outer.plus(1, pieces[0].line)
		w.upper.outer = w.upper.outer.plus(1, pieces[len(pieces)-1].line)
		for i, p := range pieces[1:] {
			w.addKnot(p.from, p.plus(-1, pieces[i].line))
		}
	} else {
		w.curves = append(w.curves, curve{limited, w.lower.end, w.upper.end})
	}
	lower = w.clip(&w.lower, w.upper.end)
	w.narrowCurves(lower, w.upper.end)
	upper = w.clip(&w.upper, lower)
	w.narrowCurves(lower, upper)
	return lower, upper
}

// clip walks in from one side, at most as far as stop, until D is within λ of zero.
// It makes D constant up to that point, and returns the point.
func (w *workFunction) clip(s *side, stop float64) float64 {
	x, found, nearest := s.end, false, w.knots.Min
	if s.inward < 0 {
		nearest = w.knots.Max
	}
	for !found && x != stop {
		next, change, isKnot := nearest()
		if !isKnot {
			next = stop
		}
		if x, found = w.crossing(s, x, next); !found {
			s.outer = s.outer.plus(s.inward, change)
			w.knots.Delete(next)
		}
	}
	clipped := line{offset: -s.inward * w.lambda}
	w.addKnot(x, line{}.plus(s.inward, s.outer.plus(-1, clipped)))
	s.outer = clipped
	return x
}

// tie is the relative difference within which D counts as ±λ, so that rounding does not break ties.
const tie = 1e-12

// crossing looks for the point at which clip stops, in the outermost piece of a side.
// If there is none, it returns the piece's inner end.
func (w *workFunction) crossing(s *side, from, to float64) (x float64, found bool) {
	within := func(x float64) bool {
		d := s.outer.at(x)
		for _, c := range slices.Backward(w.curves) {
			if x < c.lo || x > c.hi {
				break
			}
			d += c.slope(x)
		}
		return s.inward*d >= -w.lambda*(1+tie)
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

func (w *workFunction) addKnot(at float64, change line) {
	earlier, _ := w.knots.Get(at)
	w.knots.Set(at, earlier.plus(1, change))
}
