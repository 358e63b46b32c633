package nb

import (
	"fmt"
	"image/color"
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"github.com/socolab/socolab/soco/internal/fail"
	"github.com/socolab/socolab/soco/internal/frame"
)

func newPlot(title, x, y string) *plot.Plot {
	p := plot.New()
	p.TextHandler = handler()
	p.Title.Text, p.X.Label.Text, p.Y.Label.Text = title, x, y
	p.Title.Padding = 4
	restyle := func(s *text.Style, size vg.Length) { s.Font, s.Handler = textStyle(size).Font, handler() }
	restyle(&p.Title.TextStyle, titleSize)
	restyle(&p.Legend.TextStyle, labelSize)
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		restyle(&axis.Label.TextStyle, labelSize)
		restyle(&axis.Tick.Label, tickSize)
		axis.Tick.Marker, axis.Tick.Length = ticker{most: 6.5}, 4
		axis.Padding, axis.Label.Padding = 0, 3
	}
	return p
}

func addGrid(p *plot.Plot) {
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = color.Gray{232}, color.Gray{232}
	p.Add(grid)
}

// fitAxes sets the scales and ranges of a panel that holds its data.
func (s Style) fitAxes(p *plot.Plot) {
	fit(&p.X, s.LogX)
	fit(&p.Y, s.LogY)
	limit(&p.X, "XRange", s.XRange, s.LogX)
	limit(&p.Y, "YRange", s.YRange, s.LogY)
}

// fit leaves a margin around the data, gives constant data a range, and sets the scale.
func fit(axis *plot.Axis, logarithmic bool) {
	if logarithmic {
		axis.Scale, axis.Tick.Marker = plot.LogScale{}, ticker{most: 6.5, logarithmic: true}
		margin := math.Exp(0.04 * (math.Log(axis.Max) - math.Log(axis.Min)))
		if margin < 1+1e-10 {
			margin = 2
		}
		axis.Min, axis.Max = max(axis.Min/margin, min(axis.Min, 1e-305)), min(axis.Max*margin, 1e305)
		return
	}
	margin, size := 0.04*(axis.Max-axis.Min), max(math.Abs(axis.Min), math.Abs(axis.Max))
	switch {
	case size == 0:
		margin = 1
	case margin <= 1e-12*size:
		margin = size / 10
	}
	axis.Min, axis.Max = axis.Min-margin, axis.Max+margin
}

// limit gives an axis the finite ends of a range that is set.
func limit(axis *plot.Axis, field string, ends [2]float64, logarithmic bool) {
	if ends == [2]float64{} {
		return
	}
	if !math.IsInf(ends[0], -1) {
		axis.Min = ends[0]
	}
	if !math.IsInf(ends[1], 1) {
		axis.Max = ends[1]
	}
	if !(axis.Min < axis.Max) {
		fail.Refuse("the style's %s must rise, and would go from %g to %g", field, axis.Min, axis.Max)
	}
	if logarithmic && axis.Min <= 0 {
		fail.Refuse("the style's %s must be positive on a log axis, and is %g", field, ends)
	}
}

// shareAxes gives each panel the ranges that hold them all. A log axis is shared only with log axes.
func shareAxes(panels []*plot.Plot) {
	widen := func(axis, other *plot.Axis) {
		_, logarithmic := axis.Scale.(plot.LogScale)
		_, otherLogarithmic := other.Scale.(plot.LogScale)
		if logarithmic == otherLogarithmic {
			axis.Min, axis.Max = min(axis.Min, other.Min), max(axis.Max, other.Max)
		}
	}
	for _, p := range panels {
		for _, other := range panels {
			widen(&p.X, &other.X)
			widen(&p.Y, &other.Y)
		}
	}
}

// ticker chooses round ticks, with no more than most steps between the labels.
type ticker struct {
	most        float64
	logarithmic bool
}

func (t ticker) Ticks(lo, hi float64) []plot.Tick {
	if t.logarithmic && hi/lo > 8 {
		return t.powers(lo, hi)
	}
	return t.multiples(lo, hi)
}

// multiples marks the multiples of 1, 2 or 5 times a power of ten.
func (t ticker) multiples(lo, hi float64) (ticks []plot.Tick) {
	power := math.Floor(math.Log10((hi - lo) / t.most))
	step := math.Pow(10, power)
	for _, factor := range []float64{2, 2.5, 2} {
		if (hi-lo)/step > t.most {
			step *= factor
		}
	}
	power = math.Floor(math.Log10(step) + 1e-9)
	size := max(math.Abs(lo), math.Abs(hi))
	for n := math.Ceil(lo / step); n*step <= hi && len(ticks) < 10; n++ {
		v := n*step + 0
		label := strconv.FormatFloat(v, 'f', max(0, -int(power)), 64)
		if size >= 1e6 || size < 1e-3 {
			label = scientific(v, int(math.Log10(size)-power)+1)
		}
		ticks = append(ticks, plot.Tick{Value: v, Label: strings.Replace(label, "-", "−", 1)})
	}
	return ticks
}

// powers labels the powers of ten, and their multiples by 2 and 5 where there are few.
func (t ticker) powers(lo, hi float64) (ticks []plot.Tick) {
	decades := math.Log10(hi) - math.Log10(lo)
	stride := int(decades/(t.most+1)) + 1
	for power := int(math.Floor(math.Log10(lo))); math.Pow10(power) <= hi; power++ {
		for digit := 1; digit < 10 && (digit == 1 || stride == 1); digit++ {
			tick := plot.Tick{Value: float64(digit) * math.Pow10(power)}
			labelled := digit == 1 && power%stride == 0 || decades < 2.2 && (digit == 2 || digit == 5)
			if labelled && lo >= 1e-3 && hi < 1e5 {
				tick.Label = strconv.FormatFloat(tick.Value, 'f', max(0, -power), 64)
			} else if labelled {
				tick.Label = scientific(tick.Value, 1)
			}
			if tick.Value >= lo && tick.Value <= hi {
				ticks = append(ticks, tick)
			}
		}
	}
	return ticks
}

// scientific writes 2.5×10⁶, with at most the given digits.
func scientific(v float64, digits int) string {
	if v == 0 {
		return "0"
	}
	mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(v, 'e', max(digits, 2), 64), "e")
	power, _ := strconv.Atoi(exponent)
	mantissa = strings.TrimSuffix(strings.TrimRight(mantissa, "0"), ".")
	return strings.TrimPrefix(fmt.Sprint(mantissa, "×10", frame.Superscript(power)), "1×")
}

// include widens a panel's axes to hold the points that are finite.
func include(p *plot.Plot, points ...plotter.XY) {
	for _, at := range points {
		if plotter.CheckFloats(at.X, at.Y) == nil {
			p.X.Min, p.X.Max = min(p.X.Min, at.X), max(p.X.Max, at.X)
			p.Y.Min, p.Y.Max = min(p.Y.Min, at.Y), max(p.Y.Max, at.Y)
		}
	}
}
