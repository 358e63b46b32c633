package datasets

import (
	"fmt"
	"math"

	"github.com/go-gota/gota/dataframe"

	"github.com/socolab/socolab/soco"
)

// Capacity describes the choice of a capacity x ≥ 0 before the demand d is
// known. The loss is Over·(x − d) above the demand and Under·(d − x) below it.
type Capacity struct {
	Over, Under float64 // the price of a unit too much and too little; if neither is set, both are 1
	// Squared makes the loss ½·price·(x − d)², which is strongly convex and
	// smooth, with the smaller price as α and the larger as β.
	Squared bool
	// Whole makes each loss straight between whole numbers. From a whole start, and with an L1 or L2
	// movement cost, the optimum's cost is then that of the best path in whole numbers.
	Whole bool
	// Max is the largest capacity. Left at 0 there is none: see [soco.Unbounded].
	Max      float64
	Movement soco.Movement
}

// Problem returns the problem for a frame's demand column. It states G, unless the loss is Squared.
func (c Capacity) Problem(df dataframe.DataFrame, demand string) soco.Problem {
	rows, err := numericRows(df, demand)
	if err != nil {
		return soco.Problem{Err: err}
	}
	switch {
	case !(min(c.Over, c.Under, c.Max) >= 0) || math.IsInf(c.Over+c.Under+c.Max, 0):
		return failedf("datasets.Capacity needs Over, Under and Max finite and not negative, and has %g, %g and %g",
			c.Over, c.Under, c.Max)
	case c.Whole && c.Max != math.Floor(c.Max):
		return failedf("datasets.Capacity with Whole needs a whole Max, and has %g", c.Max)
	}
	p := soco.Problem{Movement: c.Movement, Domain: interval(c.Max)}
	if !c.Squared {
		p.G = max(c.prices())
	}
	var peak float64
	for t, row := range rows {
		if row[0] < 0 {
			return failedf("datasets.Capacity needs a demand that is not negative, and row %d of %q is %g: "+
				"if that marks a missing value, name it in Reader.Markers", t+1, demand, row[0])
		}
		p.Losses, peak = append(p.Losses, c.Loss(row[0])), max(peak, row[0])
	}
	if c.Whole {
		peak = math.Ceil(peak)
	}
	if c.Max == 0 { // no path gains by going above both its start and every demand
		p.Domain = &unbounded{1, 0, func(start []float64) soco.Domain { return interval(max(peak, start[0])) }}
	}
	return p
}

// Loss returns the loss of one demand, for a [soco.Player] or a forecast. A forecast may be negative.
func (c Capacity) Loss(demand float64) soco.Loss {
	over, under := c.prices()
	if !(min(over, under) >= 0) || math.IsNaN(demand) {
		refuse := func([]float64) float64 { // whatever plays the loss reports the panic as an error
			panic(fmt.Errorf("datasets.Capacity needs a demand, and prices that are not negative, "+
				"and has %g, %g and %g", demand, over, under))
		}
		return soco.LossFunc(refuse, func(_, x []float64) { refuse(x) })
	}
	f := &capacityLoss{demand, over, under, c.Squared}
	if c.Whole {
		return wholeLoss{f}
	}
	return f
}

func (c Capacity) prices() (over, under float64) {
	if c.Over == 0 && c.Under == 0 {
		return 1, 1
	}
	return c.Over, c.Under
}

func interval(top float64) soco.Domain { return soco.Box([]float64{0}, []float64{top}) }

type capacityLoss struct {
	demand, over, under float64
	squared             bool
}

func (l *capacityLoss) Dim() int                  { return 1 }
func (l *capacityLoss) Value(x []float64) float64 { return l.at(x[0]) }
func (l *capacityLoss) Grad(dst, x []float64)     { dst[0] = l.slope(x[0]) }

func (l *capacityLoss) slope(x float64) float64 {
	gap, price := x-l.demand, l.over
	if gap < 0 {
		price = l.under
	}
	if l.squared || gap == 0 {
		return price * gap
	}
	return math.Copysign(price, gap)
}

func (l *capacityLoss) at(x float64) float64 {
	cost := l.slope(x) * (x - l.demand)
	if l.squared {
		return cost / 2
	}
	return cost
}

func (l *capacityLoss) Curvature() (alpha, beta float64) {
	if l.squared {
		return min(l.over, l.under), max(l.over, l.under)
	}
	return 0, math.Inf(1)
}

// Minimize finds the minimiser on the whole line, and then the nearest point of the interval. With no ridge
// there may be none, and that case is left to the solver.
func (l *capacityLoss) Minimize(dst []float64, d soco.Domain, tilt []float64, ridge float64) bool {
	push, price := -tilt[0]-ridge*l.demand, l.over // of the other terms, at the demand
	if push < 0 {
		price = l.under
	}
	switch dst[0] = l.demand; {
	case l.squared && push != 0:
		dst[0] += push / (price + ridge)
	case math.Abs(push) > price:
		dst[0] += math.Copysign((math.Abs(push)-price)/ridge, push)
	}
	if math.IsInf(dst[0], 0) {
		return false
	}
	d.Project(dst)
	return true
}

// wholeLoss joins a loss's values at the whole numbers by straight lines.
type wholeLoss struct{ f *capacityLoss }

func (l wholeLoss) Dim() int                         { return 1 }
func (l wholeLoss) Curvature() (alpha, beta float64) { return 0, math.Inf(1) }

// rise is the slope between n and n + 1.
func (l wholeLoss) rise(n float64) float64 {
	if !l.f.squared && (n >= l.f.demand || n+1 <= l.f.demand) {
		return l.f.slope(n + 0.5) // which a difference would give only to rounding
	}
	return l.f.at(n+1) - l.f.at(n)
}

func (l wholeLoss) Value(x []float64) float64 {
	n := math.Floor(x[0])
	return (n+1-x[0])*l.f.at(n) + (x[0]-n)*l.f.at(n+1)
}

// Grad gives, at a kink, the subgradient that is nearest to 0.
func (l wholeLoss) Grad(dst, x []float64) {
	dst[0] = min(max(0, l.rise(math.Ceil(x[0])-1)), l.rise(math.Floor(x[0])))
}
