package nb

import (
	"bytes"
	"encoding/xml"
	"errors"
	"image"
	"image/color"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gota/gota/dataframe"
	"gonum.org/v1/plot/vg"

	"github.com/socolab/socolab/datasets"
	"github.com/socolab/socolab/soco"
)

var hidden = Style{Hidden: true}

func named(name string, ys ...float64) dataframe.DataFrame {
	var rows Rows
	for i, y := range ys {
		rows.Add("learner", name, "t", i+1, "y", y)
	}
	return rows.Frame()
}

func rendered(t *testing.T, f *Figure, extension string) []byte {
	t.Helper()
	data, err := f.render(extension)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestEveryFigureSavesInEveryFormat(t *testing.T) {
	ogd := soco.OGD(soco.Constant(0.1))
	lines := hidden.Lines(soco.Compare(datasets.Stochastic(2, 3000, 1), ogd, soco.SAder()), "t", "hit", "regret")
	others := hidden.Panels(
		hidden.Path(datasets.Cycling(20), ogd), hidden.Pictures(Picture{"p", []float64{0, 1, 1, 0}}),
		hidden.Heat(named("a", 1, 2), "t"), hidden.Plane(Arrow("g", []float64{0, 0}, []float64{1, 1})))
	marks := map[string]string{".png": "\x89PNG", ".SVG": "<?xml", ".pdf": "%PDF", ".gif": "GIF89a"}
	for _, f := range []*Figure{lines, others} {
		for extension, mark := range marks {
			path := filepath.Join(t.TempDir(), "figure"+extension)
			err := f.Save(path)
			if data, _ := os.ReadFile(path); err != nil || !bytes.HasPrefix(data, []byte(mark)) {
				t.Errorf("%s: %v", extension, err)
			}
		}
	}
}

func drawn(t *testing.T, f *Figure) image.Image {
	t.Helper()
	if f.Err != nil {
		t.Fatal(f.Err)
	}
	return f.pictures(f)[0]
}

// pixels counts those of a colour, and returns the box that holds them.
func pixels(picture image.Image, shade color.Color) (n int, box image.Rectangle) {
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			if apart(picture.At(x, y), shade) <= 4 {
				n++
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return n, box
}

// table reads a frame whose rows are separated by spaces.
func table(rows string) dataframe.DataFrame {
	return dataframe.ReadCSV(strings.NewReader(strings.Join(strings.Fields(rows), "\n")))
}

func legendOf(t *testing.T, f *Figure) string {
	t.Helper()
	if f.Err != nil {
		t.Fatal(f.Err)
	}
	var labels []string
	for _, e := range f.parts[0].legend {
		labels = append(labels, e.label)
	}
	return strings.Join(labels, "; ")
}

func TestAwkwardDataIsDrawn(t *testing.T) {
	logs := Style{Hidden: true, LogX: true, LogY: true}
	clipped := Style{Hidden: true, YRange: [2]float64{0, 1}}
	for _, ys := range [][]float64{
		{3}, {2, 2, 2}, {1, 0, -1, 5}, {1, math.NaN(), math.Inf(1), 2},
		{1e-300, 1e300}, {1e9, 1e9 + 1e-6}, {1e-12, 3e-12},
	} {
		rendered(t, hidden.Heat(named("a", ys...), "t", "y"), ".png")
		for _, style := range []Style{hidden, logs, clipped} {
			rendered(t, style.Lines(named("a", ys...), "t", "y"), ".png")
		}
	}
	label := logs.Lines(named("a", 1, 0, -1, 5), "t", "y").Plots[0].X.Label.Text
	if !strings.Contains(label, "left out") || !strings.Contains(label, "2") {
		t.Errorf("the axis says %q", label)
	}
}

func TestTicksAreRound(t *testing.T) {
	for _, c := range []struct {
		lo, hi float64
		log    bool
		want   string
	}{
		{0, 200, false, "0 50 100 150 200"},
		{-0.25, 0.31, false, "−0.2 −0.1 0.0 0.1 0.2 0.3"},
		{0, 4e6, false, "0 10⁶ 2×10⁶ 3×10⁶ 4×10⁶"},
		{2, 5, true, "2.0 2.5 3.0 3.5 4.0 4.5 5.0"},
		{0.9, 30, true, "1 2 5 10 20"},
		{5e-7, 2e-3, true, "10⁻⁶ 10⁻⁵ 10⁻⁴ 10⁻³"},
	} {
		var labels []string
		for _, tick := range (ticker{6.5, c.log}).Ticks(c.lo, c.hi) {
			labels = append(labels, tick.Label)
		}
		if got := strings.Join(strings.Fields(strings.Join(labels, " ")), " "); got != c.want {
			t.Errorf("from %g to %g: %s, want %s", c.lo, c.hi, got, c.want)
		}
	}
}

func TestThinningKeepsSpikesAndEnds(t *testing.T) {
	points := make([]vg.Point, 100_000)
	for i := range points {
		points[i].X = vg.Length(i) / 250
	}
	points[31_415].Y, points[31_417].Y = 7, -3
	kept := thin(points)
	for _, i := range []int{0, 31_415, 31_417, 99_999} {
		if !slices.Contains(kept, points[i]) || len(kept) > 5000 {
			t.Errorf("of %d points kept, none is point %d", len(kept), i)
		}
	}
}

func TestNamesStayText(t *testing.T) {
	const name = `<script>"a" & $x_t$ 50% \(b\)`
	f := Style{Hidden: true, Caption: name}.Lines(named(name, 1, 2), "t", "y")
	decoder, found := xml.NewDecoder(bytes.NewReader(rendered(t, f, ".svg"))), false
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			t.Fatal(err)
		}
		text, _ := token.(xml.CharData)
		found = found || string(text) == name
	}
	if !found {
		t.Error("the SVG does not hold the name as text")
	}
	caption, cells := Must(f.outputs())[1].Data, [][]string{{name}, {name}}
	isText := func(int) bool { return true }
	html := tableHTML(cells, isText) + caption["text/html"].(string)
	if strings.Contains(html, "<script") || strings.Contains(html, "$x") || strings.Contains(html, `\(`) {
		t.Errorf("the table and the caption are %s", html)
	}
	const escaped = `&#60;script&#62;"a" &#38; &#36;x&#95;t&#36; 50% &#92;(b&#92;)`
	if got := caption["text/markdown"]; got != "*"+escaped+"*" {
		t.Errorf("in Markdown the caption is %s", got)
	}
	got := tableMarkdown([][]string{{"a|b", "n"}, {"x\ny", "10"}}, func(k int) bool { return k == 0 })
	if want := "| a&#124;b | n |\n|:-----|----:|\n| x y | 10 |\n"; got != want {
		t.Errorf("in Markdown the table is\n%s", got)
	}
	for _, letter := range "ₜ₊₋∇∈ℝ⋆ησκ‖ℓ" {
		style := textStyle(labelSize)
		face := style.Handler.Cache().Lookup(style.Font, labelSize)
		if glyph, _ := face.Face.GlyphIndex(nil, letter); glyph == 0 {
			t.Errorf("the font lacks %c", letter)
		}
	}
}

func TestHiddenFiguresReturnTheirErrors(t *testing.T) {
	run := soco.Run(datasets.Cycling(5), soco.SAder())
	for want, f := range map[string]*Figure{
		"WithBestFixed":        hidden.Lines(run, "t", "regret"),
		"the frame has learne": hidden.Lines(run, "t", "typo"),
		"holds text":           hidden.Lines(run, "t", "learner"),
		"several runs":         hidden.Lines(run.RBind(run), "t", "hit"),
		"a y column":           hidden.Lines(run, "t"),
		"no point to draw":     Style{Hidden: true, LogY: true}.Lines(named("a", -1), "t", "y"),
		"in inches":            Style{Hidden: true, Width: 800}.Lines(run, "t", "hit"),
		"two dimensions":       hidden.Path(datasets.Corrupted(1, 1), soco.SAder()),
		"square":               hidden.Pictures(Picture{"p", []float64{1, 2}}),
		"must come from":       hidden.Panels(nil),
		"must rise":            Style{Hidden: true, YRange: [2]float64{2, 1}}.Lines(run, "t", "hit"),
		"positive on a log":    Style{Hidden: true, LogX: true, XRange: [2]float64{0, 9}}.Lines(run, "t", "hit"),
		"point 2 of":           hidden.Plane(Trail("x", []float64{0, 0}, []float64{1})),
		"radius":               hidden.Plane(Region("x", soco.Ball(2, -1))),
		"has a point":          hidden.Plane(Points("x")),
		"in order":             hidden.Heat(run.RBind(run), "t", "hit"),
		"no values":            hidden.Animate(rise, Slider{Name: "k"}),
		"at most 400":          hidden.Animate(rise, Slider{"a", soco.Seeds(30)}, Slider{"b", soco.Seeds(30)}),
		"at a = 1: a figure":   hidden.Animate(func([]float64) *Figure { return nil }, Slider{"a", soco.Seeds(2)}),
		"inside another":       hidden.Panels(hidden.Animate(rise, Slider{"a", soco.Seeds(2)})),
		".png, .svg or .pdf":   hidden.Lines(run, "t", "hit"),
	} {
		err := f.Save(filepath.Join(t.TempDir(), "figure.jpg"))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v does not say %q", err, want)
		}
	}
}

func TestAPanicOfPlotBecomesAnError(t *testing.T) {
	f := Style{Hidden: true, LogY: true}.Lines(named("a", 1, 2), "t", "y")
	f.Plots[0].Y.Min = -1
	_, inFile := f.render(".svg")
	_, inCell := f.outputs()
	for _, err := range []error{inFile, inCell} {
		if err == nil || !strings.Contains(err.Error(), "cannot be drawn") {
			t.Errorf("a log axis from −1 gives %v", err)
		}
	}
}

func TestFailuresEndTheProgramInOneLine(t *testing.T) {
	var uneven Rows
	uneven.Add("a", 1)
	uneven.Add("a", "text")
	fails := func(left, right float64) func() {
		return func() {
			var q Inequality
			q.Add(1, 2)
			q.Add(left, right)
			q.Claim("a ≤ b")
		}
	}
	checks := table("learner,theorem,measured,bound,status,reason a,b,2,1,violated,why")
	for want, fail := range map[string]func(){
		"no losses":                func() { Table(soco.Run(soco.Problem{Domain: soco.Simplex(1)}, soco.SAder())) },
		"has no comparator":        func() { Lines(soco.Run(datasets.Cycling(5), soco.SAder()), "t", "regret") },
		"is false: 1 > 2":          func() { Claim(false, "%d > %d", 1, 2) },
		"nothing was added":        func() { Table(new(Rows).Frame()) },
		"k is 0":                   func() { Require(true, "never"); Require(false, "k is %d", 0) },
		"the same seed":            func() { Best(table("seed,eta,y 1,1,5 2,1,6 1,2,7 2,2,8"), "y") },
		`no row has learner = "b"`: func() { Where(named("a", 1), "learner", "b") },
		"not like the first":       func() { Last(uneven.Frame(), "a") },
		"1 of 2 cases, first in case 2, with 1.00000001": fails(1+1e-8, 1),
		"with NaN":                fails(math.NaN(), 1),
		"with +Inf":               fails(math.Inf(1), 1),
		"b is violated by a: why": func() { Holds(checks) },
		`theorem = "typo"`:        func() { Holds(checks, "typo") },
		"several runs of":         func() { Total(named("a", 1).RBind(named("a", 2)), "a", "y") },
		"has no number":           func() { Best(named("a", math.NaN()), "y") },
		"to be positive":          func() { Exponent(named("a", 1, -1), "t", "y") },
	} {
		if chosen := os.Getenv("NB_TEST_FAILURE"); chosen != "" {
			if chosen == want {
				fail()
			}
			continue
		}
		cmd := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		cmd.Env = append(os.Environ(), "NB_TEST_FAILURE="+want)
		out, _ := cmd.CombinedOutput()
		oneLine := bytes.Count(out, []byte("\n")) == 1
		if cmd.ProcessState.ExitCode() != 1 || !bytes.Contains(out, []byte(want)) || !oneLine {
			t.Errorf("wanted %q, and got status %d with %s", want, cmd.ProcessState.ExitCode(), out)
		}
	}
}
