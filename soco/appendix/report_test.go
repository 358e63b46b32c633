package appendix

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/go-gota/gota/dataframe"

	"github.com/socolab/socolab/datasets"
	"github.com/socolab/socolab/soco"
	"github.com/socolab/socolab/soco/internal/latex"
	"github.com/socolab/socolab/soco/nb"
)

func TestNamesStayText(t *testing.T) {
	const name = `=<script>"a" 5% x_1 \input{b} η 漢`
	dir := t.TempDir()
	run := func() Result {
		r := Compare(datasets.Alternating(2, 5), soco.OGD(soco.Constant(1)).Named(name))
		r.Figures = r.Figures[:1]
		r.Figures[0].Caption = name
		r.Tables = []Table{{Name: "t", Caption: name, Data: r.Checks.Rename(name, "ratio")}}
		return r
	}
	must(t, Settings{Command: name}.Write(dir, Experiment{
		Name: "a", Title: name, Description: "https://example.org/" + name, Sources: []string{name},
		Parameters: map[string]any{name: name}, Run: run,
	}))
	for file, want := range map[string]string{
		htmlName:     `=&lt;script&gt;&#34;a&#34;`,
		latexName:    `5\% x\_1 \textbackslash{}input\{b\} \ensuremath{\eta} {[}U+6F22]`,
		theoremsFile: `"'=<script>""a""`,
	} {
		text := read(t, dir, file)
		contains(t, text, want)
		runs := map[string]string{htmlName: "<script", latexName: `\input{b}`, theoremsFile: `"=<`}
		if strings.Contains(text, runs[file]) {
			t.Errorf("%s runs the name", file)
		}
	}
}

func TestWhatAnAuthorLeavesOutIsFilledIn(t *testing.T) {
	dir := t.TempDir()
	e := tiny("a", 1, func(r *Result) { r.Figures[0].Caption, r.Figures[0].Style.Caption = "", "From the style." })
	e.Parameters = map[string]any{"k": 2, "nothing": nil}
	must(t, Write(dir, e))
	contains(t, read(t, dir, htmlName), "1. a</h3>", "From the style. Data:", "<i>k</i>: 2; <i>nothing</i>: .")
	contains(t, read(t, dir, latexName), "From the style. Data:", `\emph{k}: 2; \emph{nothing}: .`)
}

func TestATableThatCannotBePrintedIsNamed(t *testing.T) {
	e := tiny("a", 1, func(r *Result) { r.Tables = []Table{{Name: "t", Data: r.Checks, Digits: 99}} })
	wantError(t, Write(t.TempDir(), e), `experiment "a": table "t": a table needs`)
}

func TestTheResultCountsWhatWasChecked(t *testing.T) {
	for want, change := range map[string]func(*Result){
		"Passed. 1 of 1 bound held.": nil,
		"Nothing was checked.":       func(r *Result) { r.Checks = dataframe.DataFrame{} },
		"Nothing was checked. 0 of 1 bound held; rounding left 1 undecided.": func(r *Result) {
			r.Checks.Elem(0, slices.Index(r.Checks.Names(), "status")).Set(soco.Undecided)
		},
		"Failed. 1 of 2 published totals met (the largest difference is 3.0); 1 of 1 bound held.": func(r *Result) {
			r.Totals = []Total{{"l", "q", 1, 4, 1}, {"l", "r", 1, 1.5, 1}}
		},
	} {
		var progress strings.Builder
		dir := t.TempDir()
		err := Settings{Progress: &progress}.Write(dir, tiny("a", 1, change))
		if (err != nil) != strings.HasPrefix(want, "Failed") {
			t.Errorf("%s came with the error %v", want, err)
		}
		contains(t, progress.String(), want)
		contains(t, strings.ReplaceAll(read(t, dir, htmlName), "</b>", ""), want)
	}
}

// authors is an experiment with tables, one of them long, and with captions in LaTeX and in plain text.
func authors() Experiment {
	return Experiment{
		Name: "mine_1", Title: "Mine, on [0, 1]",
		Description: "First.\n\nSecond, at https://example.org/a_b?c=1&d=%20#e.",
		Sources:     []string{"[1] A paper, https://example.org/~a/(b)$^<ü>"},
		Parameters:  map[string]any{"grid": soco.Grid{"k": {1, 2}, "seed": soco.Seeds(30)}, "big": 1<<60 + 1},
		Run: func() Result {
			var rows nb.Rows
			for i := range 100 {
				rows.Add("k", i%2, "y", float64(i), "note", strings.Repeat("wide ", 40))
			}
			means := soco.Mean(rows.Frame(), "y", "k")
			return Result{
				Figures: []Figure{{
					Name: "f", Caption: `At $\eta_t$. % a remark`, LaTeX: true, Data: means, X: "k", Y: []string{"y"},
				}},
				Tables: []Table{
					{Name: "means", Caption: "Costs $5", Data: means, Digits: 3},
					{Name: "all", Caption: `\emph{All}`, LaTeX: true, Data: rows.Frame()},
				},
			}
		},
	}
}

func TestAnAuthorsReport(t *testing.T) {
	dir := t.TempDir()
	must(t, Settings{Command: "make it"}.Write(dir, authors(), Lookup("example-ii"), Lookup("ogd-bound")))
	page := read(t, dir, htmlName)
	// The even numbers below 100 have the mean 49 and the deviation √850, and t is 2.0096 for 49 degrees of freedom.
	contains(t, page, "49.0 ± 8.3", "<p>First.</p>", "k = (1, 2), seed = (1, 2, …, 30)",
		"1152921504606846977", "<code>make it</code>",
		`<a href="https://example.org/a_b?c=1&amp;d=%20#e">`, "saved with their code", "met (±0.01)",
		"1. Example (ii)", "2. Mine", "Figures 1, 4 and 5", `href="https://github.com/Naram-m/k-lazy"`,
		"Two violations are expected", "Source: Zhao et al., Theorem 1.")
	contains(t, read(t, dir, latexName), `$49.0 \pm 8.3$`, `At $\eta_t$.`, `Costs \$5`, "$1$ & $99$",
		`\caption[{Mine, on {[}0, 1]}{}]`)
	for _, link := range regexp.MustCompile(`(?:href|src)="([^"]*)"`).FindAllStringSubmatch(page, -1) {
		anchor, inPage := strings.CutPrefix(link[1], "#")
		switch {
		case inPage:
			contains(t, page, `id="`+anchor+`"`)
		case strings.HasPrefix(link[0], `src="data:image/`), strings.HasPrefix(link[0], `href="https://`):
		default:
			read(t, dir, link[1])
		}
	}

	paper := `\documentclass{article}\usepackage{graphicx}\begin{document}\input{appendix}After.\end{document}`
	must(t, os.WriteFile(filepath.Join(dir, "paper.tex"), []byte(paper), 0o600))
	compile(t, dir, latexName)
	compile(t, dir, "paper.tex")
}

// compile runs pdflatex, where it is installed. A line that runs into the margin is a failure.
func compile(t *testing.T, dir, file string) {
	t.Helper()
	if _, err := exec.LookPath("pdflatex"); err != nil {
		t.Logf("pdflatex is not installed, so %s was not compiled", file)
		return
	}
	command := exec.Command("pdflatex", "-interaction=nonstopmode", file)
	command.Dir = dir
	if log, err := command.CombinedOutput(); err != nil || bytes.Contains(log, []byte(`Overfull \hbox`)) {
		t.Errorf("%s: %v\n%s", file, err, log)
	}
}

func TestEveryBuiltinTheoremIsStatedAndCredited(t *testing.T) {
	for name, theorem := range builtinTheorems() {
		if tex := latex.Text(theorem.Statement); tex == "" || strings.Contains(tex, "U+") || theorem.Source == "" {
			t.Errorf("%s is stated as %q, from %q", name, tex, theorem.Source)
		}
	}
	mine := soco.Theorem{Name: "klazy-upper", Statement: "All is well.", Source: "me"}
	changed := outcome{Result: Result{theorems: claimedBy(soco.Learner{}.Claiming(mine))}}
	if got := changed.stated("klazy-upper"); got.Source != "me" || got.Statement != mine.Statement {
		t.Errorf("an author's theorem is given as %+v", got)
	}
}

func TestALinkEndsWhereItsAddressDoes(t *testing.T) {
	const sici = "https://doi.org/10.1002/(SICI)1099-1425(199806)1:1<55::AID-JOS2>3.0.CO;2-J"
	for _, address := range []string{
		"https://web.stanford.edu/~boyd/cvxbook/", "https://doi.org/10.1016/0167-6377(95)00032-1", sici,
		"https://example.org/Set_(mathematics)", "https://example.org/Hölder's?a[1]=2", "http://example.org",
	} {
		for _, sentence := range []string{"%s", "See %s.", "(%s)", "(see [%s], p. 3).", `"%s"`, "<%s>;", "“%s”—so"} {
			text := fmt.Sprintf(sentence, address)
			got := spans(text)
			if len(got) != 2 || got[0].Address != address || got[0].Text+address+got[1].Text != text {
				t.Errorf("%s is cut into %q", text, got)
			}
		}
	}
	contains(t, hrefTarget(`https://a.org/~b(c)\d{e}#f`), `https://a.org/~b(c)\%5Cd\%7Be\%7D\#f`)
}

func TestEveryBuiltinExperimentDescribesItself(t *testing.T) {
	for _, e := range Builtin() {
		text := paragraphs(e.Description)
		if len(text) < 2 || !strings.HasSuffix(text[0], "?") || len(e.Sources) == 0 || len(e.Parameters) == 0 {
			t.Errorf("%s lacks a question, a method, sources or parameters", e.Name)
		}
		if tex := latex.Text(e.Description + strings.Join(e.Sources, "")); strings.Contains(tex, "U+") {
			t.Errorf("%s has a character that LaTeX cannot set: %s", e.Name, tex)
		}
	}
}

func TestTheManifestNamesBothModules(t *testing.T) {
	m := newManifest("", &debug.BuildInfo{
		Path: "example.org/paper/cmd/run", Main: debug.Module{Path: "example.org/paper", Version: "v0.2.0"},
		Deps: []*debug.Module{{Path: module, Version: "v1.1.0"}},
	})
	got := fmt.Sprintln(m.ModuleVersion, m.AuthorModule, m.AuthorVersion, m.Command)
	contains(t, got, "v1.1.0 example.org/paper v0.2.0 go run example.org/paper/cmd/run")
}
