package baselines

import "math"

// line is the function offset + rise·x.
type line struct{ offset, rise float64 }

func (l line) at(x float64) float64 { return l.offset + l.rise*x }

func (l line) plus(factor float64, other line) line {
	return line{l.offset + factor*other.offset, l.rise + factor*other.rise}
}

// piece is a line that holds between two points.
type piece struct {
	from, to float64
	line
}

// linearPieces writes a function that never falls, and lies within ±limit on [lo, hi],
// as a few lines. It reports whether that can be done to within rounding.
func linearPieces(f func(x float64) float64, lo, hi, limit float64) (pieces []piece, ok bool) {
	const maxPieces, maxRising = 32, 3
	const maxOffset = 1e7 // times the limit: a larger one would swamp the lines that it is added to
	rising, last := 0, math.Nextafter(hi, lo)
	for from := lo; from < last; {
		// f may take any value of a jump at the jump itself, so it is read only between them.
		a, b := math.Nextafter(from, hi), last
		fa, next := f(a), hi
		if !isStraight(f, a, fa, b) {
			next = firstTrue(a, b, func(x float64) bool { return !isStraight(f, a, fa, x) })
			b = math.Nextafter(next, a)
		}
		chord := line{offset: fa}
		if fb := f(b); math.Abs(fb-fa) > 4*straightness*math.Abs(fa) {
			chord.rise = (fb - fa) / (b - a)
			chord.offset -= chord.rise * a
			rising++
		}
		tooSteepToAdd := !(math.Abs(chord.rise)*max(-lo, hi) <= maxOffset*limit)
		if len(pieces) == maxPieces || rising > maxRising || tooSteepToAdd {
			return nil, false
		}
		pieces = append(pieces, piece{from, next, chord})
		from = next
	}
	return pieces, true
}

// straightness is the relative departure from a line that is put down to rounding.
const straightness = 1e-14

// probes are the fractions of an interval at which isStraight looks. They are
// uneven, so that neither symmetry nor evenly spaced kinks can hide a bend.
var probes = [...]float64{0.618034, 0.236068, 0.854102, 0.472136, 0.090170, 0.708204, 0.326238, 0.944272}

// isStraight reports whether f, which never falls and is fa at a, follows its chord from a to b.
func isStraight(f func(x float64) float64, a, fa, b float64) bool {
	fb := f(b)
	if fa == fb {
		return true
	}
	rise := (fb - fa) / (b - a)
	rounding := straightness * (math.Abs(fa) + math.Abs(fb) + math.Abs(rise)*max(math.Abs(a), math.Abs(b)))
	for _, fraction := range probes {
		x := a + fraction*(b-a)
		if !(math.Abs(f(x)-fa-rise*(x-a)) <= rounding) {
			return false
		}
	}
	return true
}
