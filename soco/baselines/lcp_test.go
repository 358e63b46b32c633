package baselines_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/socolab/socolab/datasets"
	"github.com/socolab/socolab/soco"
	"github.com/socolab/socolab/soco/baselines"
)

// plainLCP follows the definition, and runs through the whole past for every point that it tries.
func plainLCP(losses []soco.Loss, lo, hi, start, lambda float64) []float64 {
	var path []float64
	x, grad := start, []float64{0}
	for t := range losses {
		bisect := func(beyond func(slope float64) bool) float64 {
			a, b := lo, hi
			for range 45 {
				y := a + 0.4999*(b-a) // off centre, so as to miss the kinks
				slope := math.Copysign(lambda, y-start)
				for _, f := range losses[:t+1] {
					f.Grad(grad, []float64{y})
					slope = min(max(slope, -lambda), lambda) + grad[0]
				}
				if beyond(slope) {
					b = y
				} else {
					a = y
				}
			}
			return a
		}
		lower := bisect(func(slope float64) bool { return slope >= -lambda })
		upper := bisect(func(slope float64) bool { return slope > lambda })
		x = min(max(x, lower), upper)
		path = append(path, x)
	}
	return path
}

// shapes make a loss from a price and a center.
var shapes = map[string]func(price, center float64) soco.Loss{
	"vee":       vee,
	"quadratic": func(h, c float64) soco.Loss { return soco.Quadratic([]float64{h}, []float64{c}) },
	"lopsided": func(h, c float64) soco.Loss {
		slope := func(x float64) float64 { return h * min(x-c, 4*(x-c)) }
		return onLine(func(x float64) float64 { return slope(x) * (x - c) / 2 }, slope)
	},
	"cosh": func(h, c float64) soco.Loss {
		return onLine(
			func(x float64) float64 { return h * math.Cosh(x-c) },
			func(x float64) float64 { return h * math.Sinh(x-c) },
		)
	},
}

func TestLCPFollowsItsDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 0))
	names := []string{"vee", "quadratic", "lopsided", "cosh"}
	for trial := range 400 {
		// Every third trial uses whole numbers, which brings ties, flat losses and shared kinks.
		draw := func(size float64) float64 {
			if trial%3 == 0 {
				return math.Round(size * random.NormFloat64())
			}
			return size * random.NormFloat64()
		}
		lambda, start := math.Abs(draw(3)), min(max(draw(2), -3), 4)
		p := soco.Problem{Domain: soco.Box([]float64{-3}, []float64{4}), Start: []float64{start}}
		p.Movement = soco.L2(lambda)
		kinds := names[:1+trial%4]
		for range 25 {
			price := math.Abs(draw(1.5))
			if random.IntN(25) == 0 {
				price *= 1e12
			}
			p.Losses = append(p.Losses, shapes[kinds[random.IntN(len(kinds))]](price, draw(2)))
		}
		got, want := actions(t, p, baselines.LCP()), plainLCP(p.Losses, -3, 4, start, lambda)
		if !floats.EqualApprox(got, want, 1e-8) {
			t.Errorf("trial %d: LCP played %v, want %v", trial, got, want)
		}
	}
}

func TestOneDimensionalLearnersOnAPoint(t *testing.T) {
	p := soco.Problem{Losses: []soco.Loss{vee(9, 0), vee(9, 5)}}
	for _, l := range []soco.Learner{baselines.LCP(), baselines.OBD(0.5)} {
		p.Domain = soco.Box([]float64{2}, []float64{2})
		if got := paid(t, p, l); got != 18+27 {
			t.Errorf("%s pays %g", l.Name, got)
		}
		p.Domain = soco.Box([]float64{2}, []float64{math.Nextafter(2, 3)}) // has no float inside it
		within(t, l.Name+"'s cost", paid(t, p, l), 18+27, 1e-13)
	}
}

// The runner admits a start that rounding has put just outside the domain.
func TestLCPFromJustOutsideTheDomain(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 0))
	for trial := range 40 {
		edge := []float64{-3, 4}[trial%2]
		p := soco.Problem{Domain: soco.Box([]float64{-3}, []float64{4}), Start: []float64{edge * (1 + 1e-15)}}
		for range 25 {
			p.Losses = append(p.Losses, vee(random.ExpFloat64(), 4*random.NormFloat64()))
		}
		got, want := actions(t, p, baselines.LCP()), plainLCP(p.Losses, -3, 4, edge, 1)
		if !floats.EqualApprox(got, want, 1e-8) {
			t.Errorf("trial %d: LCP played %v, want %v", trial, got, want)
		}
	}
}

// awkward returns problems on which the work function forgets little or nothing.
func awkward(shape string, rounds int) map[string]soco.Problem {
	random := rand.New(rand.NewPCG(3, 0))
	build := func(lambda float64, center func(t int) float64) soco.Problem {
		p := soco.Problem{Domain: soco.Ball(1, 4), Movement: soco.L2(lambda)}
		for t := range rounds {
			p.Losses = append(p.Losses, shapes[shape](1, center(t)))
		}
		return p
	}
	dear := float64(rounds) / 10
	return map[string]soco.Problem{
		"constant": build(1, func(int) float64 { return 1 }),
		"ramp":     build(dear, func(t int) float64 { return 3 * float64(t) / float64(rounds) }),
		"noise":    build(dear, func(int) float64 { return 1 + random.NormFloat64() }),
	}
}

type countedLoss struct {
	soco.Loss
	calls *int
}

func (f countedLoss) Grad(dst, x []float64) {
	*f.calls++
	f.Loss.Grad(dst, x)
}

func TestLCPReadsEachLossABoundedNumberOfTimes(t *testing.T) {
	for _, shape := range []string{"vee", "quadratic", "lopsided"} {
		for name, p := range awkward(shape, 1000) {
			calls := make([]int, len(p.Losses))
			for i, f := range p.Losses {
				p.Losses[i] = countedLoss{f, &calls[i]}
			}
			paid(t, p, baselines.LCP())
			for i, n := range calls {
				if n > 1500 {
					t.Fatalf("%s, %s: the loss of round %d was read %d times", shape, name, i+1, n)
				}
			}
		}
	}
}

func BenchmarkLCP(b *testing.B) {
	run := func(name string, p soco.Problem) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				paid(b, p, baselines.LCP())
			}
		})
	}
	run("departures", datasets.Departures())
	for _, shape := range []string{"vee", "lopsided", "cosh"} {
		rounds := 8760
		if shape == "cosh" { // takes quadratic time
			rounds = 1000
		}
		problems := awkward(shape, rounds)
		for _, name := range []string{"constant", "ramp", "noise"} {
			run(shape+"/"+name, problems[name])
		}
	}
}

// At a rent of 0.1, twenty rounds cost just the 2λ of a move there and back. That is a tie, so LCP moves
// in the 21st, and rounding must not pile up to change that.
func TestLCPBreaksATieAlikeThroughALongRun(t *testing.T) {
	towards, last := datasets.Capacity{Over: 0.1, Under: 0.1}.Loss, 0
	chase := func(round int, x []float64) soco.Loss {
		if want := float64(last / 21 % 2); x[0] != want {
			t.Fatalf("after round %d LCP is at %g, and should be at %g", last, x[0], want)
		}
		last = round
		return towards(1 - x[0])
	}
	season := soco.Problem{Domain: soco.Box([]float64{0}, []float64{1})}
	if err := season.Against(baselines.LCP(), 20_000, chase).Err; err != nil {
		t.Fatal(err)
	}
}
