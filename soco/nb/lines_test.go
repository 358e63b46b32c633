package nb

import (
	"bytes"
	"cmp"
	"compress/zlib"
	"fmt"
	"io"
	"math"
	"strings"
	"testing"

	"github.com/go-gota/gota/dataframe"
	"gonum.org/v1/plot/vg/recorder"

	"github.com/socolab/socolab/datasets"
	"github.com/socolab/socolab/soco"
)

func TestLinesThatCoincideAllShow(t *testing.T) {
	var rows Rows
	for _, name := range []string{"a", "b", "c"} {
		for x := range 100 {
			rows.Add("learner", name, "x", x, "y", x*x)
		}
	}
	for _, style := range []Style{hidden, {Hidden: true, Dots: true}} {
		f := style.Lines(rows.Frame(), "x", "y")
		f.parts[0].legend = nil
		picture := drawn(t, f)
		for i := range 3 {
			if n, _ := pixels(picture, okabeIto[i]); n < 300 {
				t.Errorf("line %d shows in %d pixels", i, n)
			}
		}
	}
}

func TestABandCoversItsInterval(t *testing.T) {
	shade := tint(okabeIto[0], 50.0/255)
	flat := func(style Style, lo float64) (line, top, bottom int) {
		style.Hidden = true
		picture := drawn(t, style.Lines(table(fmt.Sprintf("x,y,y_lo,y_hi 1,4,%g,8 2,4,%[1]g,8", lo)), "x", "y"))
		column := picture.Bounds().Dx() / 2
		for y := range picture.Bounds().Dy() {
			if apart(picture.At(column, y), okabeIto[0]) <= 20 {
				line = y
			} else if apart(picture.At(column, y), shade) <= 2 && apart(picture.At(column+9, y), shade) <= 2 {
				top, bottom = cmp.Or(top, y), y
			}
		}
		return line, top, bottom
	}
	if line, top, bottom := flat(Style{}, 2); bottom-line < 50 || math.Abs(float64(line-top-2*(bottom-line))) > 5 {
		t.Errorf("the band from 2 to 8 is at the rows %d to %d, with 4 at %d", bottom, top, line)
	}
	// From 1 to 16 the line is in the middle, 8 is a quarter of the way down, and −20 is off the bottom.
	line, top, bottom := flat(Style{LogY: true, YRange: [2]float64{1, 16}}, -20)
	if line-top < 50 || math.Abs(float64(bottom-line-2*(line-top))) > 8 {
		t.Errorf("the band from −20 to 8 is at the rows %d to %d, with 4 at %d", bottom, top, line)
	}
}

func TestABandKeepsItsColourInAPDF(t *testing.T) {
	pdf := rendered(t, hidden.Lines(table("x,y,y_lo,y_hi 1,4,2,8 2,4,2,8"), "x", "y"), ".pdf")
	_, stream, _ := bytes.Cut(pdf, []byte("stream\n"))
	page := string(Must(io.ReadAll(Must(zlib.NewReader(bytes.NewReader(stream))))))
	const blue, premultiplied = "0.000 0.447 0.698 rg", "0.000 0.086 0.1" // (0, 114, 178), and a fifth of it
	if !strings.Contains(page, blue) || strings.Contains(page, premultiplied) {
		t.Error("the band is filled with its premultiplied colour")
	}
}

func TestASweepOverTwoParametersIsNotJoined(t *testing.T) {
	sweep := func(name string, grid soco.Grid) dataframe.DataFrame {
		grid["k"], grid["eta"] = []float64{2, 5, 9}, []float64{0.3, 0.5}
		return soco.Sweep(grid, func(a soco.Params) (soco.Problem, soco.Learner) {
			l := soco.KLazyGD(a.Int("k"), soco.Constant(a.Float("eta")))
			return datasets.Stochastic(2, 20, 1), l.Named(cmp.Or(name, l.Name))
		})
	}
	seeded := sweep("", soco.Grid{"seed": soco.Seeds(2)})
	for _, c := range []struct {
		df      dataframe.DataFrame
		x, want string
	}{
		{sweep("", soco.Grid{}), "k", "k-lazyGD, eta = 0.3; k-lazyGD, eta = 0.5"},
		{sweep("", soco.Grid{}), "eta", "k-lazyGD(k=2); k-lazyGD(k=5); k-lazyGD(k=9)"},
		{sweep("", soco.Grid{}), "cum_move", "k-lazyGD(k=2); k-lazyGD(k=5); k-lazyGD(k=9)"},
		{sweep("mine", soco.Grid{}), "eta", "mine, k = 2; mine, k = 5; mine, k = 9"},
		{sweep("mine", soco.Grid{}), "cum_move", "mine, eta = 0.3; mine, eta = 0.5"},
		{soco.Mean(seeded, "regret", "k"), "k", "k-lazyGD, eta = 0.3; k-lazyGD, eta = 0.5"},
		{table("k,learner,t,x,regret 1,a(1),9,5,1 2,a(2),9,4,2 3,a(3),9,4,3"), "x", "a"}, // a trade-off, with a tie
		{table("k,learner,t,regret 1,a(1),9,1 1,b,9,2 2,a(2),9,3 2,b,9,4"), "k", "a; b"},
		{table("learner,t,regret a(1),9,1 a(2),9,2"), "t", "a(1); a(2)"},
		{table("k,learner,t,x,regret 1,a,1,5,1 1,a,2,4,2 2,a,1,3,3 2,a,2,2,4"), "x", "a, k = 1; a, k = 2"},
		{table("T,learner,t,regret 9,a,9,1 5,a,5,2 7,a,7,3"), "T", "a"},
		{table("t,x1,side,regret 1,0,0,5 2,1,0,6 3,0,1,7 4,1,1,8"), "x1", ""}, // one run may go back and forth
	} {
		if got := legendOf(t, hidden.Lines(c.df, c.x, "regret")); got != c.want {
			t.Errorf("against %s the lines are %q, want %q", c.x, got, c.want)
		}
	}
	byEta := Style{Hidden: true, By: "eta"}.Lines(sweep("", soco.Grid{}), "k", "regret")
	if got := legendOf(t, byEta); got != "eta = 0.3; eta = 0.5" {
		t.Errorf("by eta the lines are %q", got)
	}
	// These have no parameters: two passes over x in either order, then a step function, and a trade-off with a tie.
	for rows, refused := range map[string]bool{
		"b,x,y 1,1,5 1,2,6 2,1,7 2,2,8": true, "b,x,y 1,1,5 2,1,6 1,2,7 2,2,8": true,
		"x,y 1,5 2,5 2,7 3,7": false, "k,x,y 1,9,1 2,4,3 3,4,3": false,
	} {
		err := hidden.Lines(table(rows), "x", "y").Err
		if (err != nil) != refused || refused && !strings.Contains(err.Error(), "Style.By") {
			t.Errorf("%s gave %v", rows, err)
		}
	}
}

func TestLongNamesAreWholeAndHeightIsKept(t *testing.T) {
	var rows Rows
	long := strings.Repeat("a learner with a long name ", 5)
	for i := range 12 {
		rows.Add("learner", fmt.Sprint(long, "№", i), "x", 1, "y", i)
		rows.Add("learner", fmt.Sprint(long, "№", i), "x", 2, "y", i)
	}
	f := Style{Hidden: true, Height: 4}.Lines(rows.Frame(), "x", "y")
	if height := drawn(t, f).Bounds().Dy(); height != 4*cellDPI {
		t.Errorf("4 inches became %d pixels", height)
	}
	page, canvas, endings := f.page(f), &recorder.Canvas{}, 0
	page.draw(canvas, f)
	for _, action := range canvas.Actions {
		if text, ok := action.(*recorder.FillString); ok && strings.Contains(text.String, "№") {
			endings++
			end := text.Point.X + textStyle(text.Font.Size).Width(text.String)
			if end > page.width || text.Point.Y < 0 {
				t.Errorf("%q is off the page", text.String)
			}
		}
	}
	if endings != 12 {
		t.Errorf("%d of 12 names end", endings)
	}
}

// The rasteriser's time grows as the square of a stroke's length.
func TestAJaggedDashedLineIsDrawnInShortStrokes(t *testing.T) {
	ys := make([]float64, 6000)
	for i := range ys {
		ys[i] = math.Sin(float64(i * i))
	}
	f, canvas := Style{Hidden: true, Dashed: []string{"y"}}.Lines(named("a", ys...), "t", "y"), &recorder.Canvas{}
	f.page(f).draw(canvas, f)
	longest, total := 0, 0
	for _, action := range canvas.Actions {
		if stroke, ok := action.(*recorder.Stroke); ok {
			longest, total = max(longest, len(stroke.Path)), total+len(stroke.Path)
		}
	}
	if longest > 50 || total < len(ys) {
		t.Errorf("the longest stroke has %d of %d points", longest, total)
	}
}

func TestPanelsShowALegendThatTheyShareOnce(t *testing.T) {
	of := func(rows string) *Figure { return hidden.Lines(table("learner,t,y "+rows), "t", "y") }
	first := of("mine,1,1 mine,2,2 yours,1,3 yours,2,4")
	for second, want := range map[*Figure]int{
		of("mine,1,5 mine,2,9 yours,1,1 yours,2,0"):                    1,
		of("yours,1,1 yours,2,0 mine,1,5 mine,2,9"):                    2, // the colours have changed places
		hidden.Plane(Points("mine", []float64{0, 0}), Points("yours")): 2,
	} {
		svg := rendered(t, hidden.Panels(first, second), ".svg")
		if got := bytes.Count(svg, []byte(">mine<")); got != want {
			t.Errorf("the name shows %d times, want %d", got, want)
		}
	}
}

func TestRangesFixTheAxes(t *testing.T) {
	style := Style{Hidden: true, XRange: [2]float64{1, 2}, YRange: [2]float64{0, math.Inf(1)}}
	p := style.Lines(named("a", 10, 35, 1000), "t", "y").Plots[0]
	if got := fmt.Sprint(p.X.Min, p.X.Max, p.Y.Min, p.Y.Max); got != "1 2 0 36" {
		t.Errorf("the axes have the ends %s", got)
	}
}

func TestTextOnTheXAxis(t *testing.T) {
	for rows, want := range map[string]string{
		"2013-01-01T05:00Z,1 2013-01-01T06:00Z,2 2013-01-04T12:00Z,3": "2 Jan 2013|3 Jan|4 Jan",
		"2019-11-20,1 2020-03-10,2":                                   "Dec 2019|Jan 2020|Feb|Mar",
		"31.12.2020,1 01.01.2021,2":                                   "31.12.2020|01.01.2021",
	} {
		f := hidden.Lines(table("time,y "+rows), "time", "y")
		rendered(t, f, ".png")
		var labels []string
		for _, tick := range f.Plots[0].X.Tick.Marker.Ticks(f.Plots[0].X.Min, f.Plots[0].X.Max) {
			labels = append(labels, strings.ReplaceAll(tick.Label, "\n", " "))
		}
		if got := strings.Join(labels, "|"); got != want {
			t.Errorf("the ticks are %s, want %s", got, want)
		}
	}
	places, _ := hidden.readX(table("time 2013-01-01T05:00+01:00 2013-01-01T05:00Z"), "time")
	if places[1]-places[0] != 3600 {
		t.Errorf("an hour is %g seconds", places[1]-places[0])
	}
}

func TestWhereFindsANumberOfAnyType(t *testing.T) {
	df := table("t,eta,name 1000000,0.5,1e+06 2,1000000,7")
	for _, value := range []any{1e6, 1_000_000, int64(1e6), float32(1e6)} {
		if Last(Where(df, "t", value), "eta") != 0.5 || Last(Where(df, "eta", value), "t") != 2 {
			t.Errorf("%T found the wrong row", value)
		}
	}
}

func BenchmarkLines(b *testing.B) {
	for _, c := range []struct {
		name   string
		points int
		dashed []string
	}{{"Jagged", 100_000, nil}, {"JaggedDashed", 6000, []string{"y"}}} {
		ys := make([]float64, c.points)
		for i := range ys {
			ys[i] = math.Sin(float64(i * i))
		}
		df := named("a", ys...)
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				Must(Style{Hidden: true, Dashed: c.dashed}.Lines(df, "t", "y").outputs())
			}
		})
	}
}

func TestALineThatShowsIsNotWidened(t *testing.T) {
	for rows, want := range map[string]bool{"b,1,1 b,2,2 b,3,3": true, "b,1,1 b,2,2 b,3,9": false} {
		f := hidden.Lines(table("learner,t,y a,1,1 a,2,2 a,3,3 "+rows), "t", "y")
		width := func(i int) float64 { return float64(f.parts[0].legend[i].sample.(*curve).line.Width) }
		if widened := width(0) > width(1); widened != want {
			t.Errorf("beneath %s, the line has width %g against %g", rows, width(0), width(1))
		}
	}
}

func TestCrowdedNamesAreThinned(t *testing.T) {
	ticks := nameTicks(strings.Split("abcdefghi", ""), 30)(90).Ticks(0, 8) // room for three
	if got := fmt.Sprint(ticks); got != "[{0 a} {3 d} {6 g}]" {
		t.Errorf("the ticks are %s", got)
	}
}

func TestBestComparesMeansOverSeeds(t *testing.T) {
	// The luckiest run has eta = 1, and the least mean has eta = 2.
	best := Best(table("eta,k,seed,learner,t,move,y 1,7,1,a,9,5,0 1,7,2,a,9,5,10 2,7,1,a,9,6,3 2,7,2,a,9,8,5"), "y")
	for column, want := range map[string]float64{"eta": 2, "k": 7, "y": 4, "move": 7, "n": 2} {
		if got := Last(best, column); got != want || best.Nrow() != 1 {
			t.Errorf("%s is %g, want %g", column, got, want)
		}
	}
}

func TestVectorsGatherARunsCoordinates(t *testing.T) {
	if got := fmt.Sprint(Vectors(table("t,x1,x2,u1,u2 1,2,3,4,5 2,6,7,8,9"), "u")); got != "[[4 5] [8 9]]" {
		t.Errorf("got %s", got)
	}
}
