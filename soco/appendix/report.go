package appendix

import (
	"bytes"
	"cmp"
	"embed"
	"encoding/base64"
	"errors"
	"fmt"
	htmltemplate "html/template"
	"os"
	"strings"
	"text/template"
	"unicode"

	"github.com/go-gota/gota/dataframe"

	"github.com/socolab/socolab/soco/internal/frame"
)

const htmlName, latexName = "report.html", "appendix.tex"

//go:embed report.html.tmpl appendix.tex.tmpl
var templates embed.FS

// report is what the two templates show.
type report struct {
	Manifest manifest
	Sections []section
	Tables   []table
}

type section struct {
	Name, Title string
	Figures     []shownFigure
}

type shownFigure struct {
	Stem, Caption string
	PNG           htmltemplate.URL
}

type table struct {
	Title   string
	Header  []string
	Rows    [][]string
	Numeric []bool
}

func newTable(title string, df dataframe.DataFrame) table {
	t := table{Title: title, Header: df.Names()}
	for _, kind := range df.Types() {
		t.Numeric = append(t.Numeric, kind == "float")
	}
	for i := range df.Nrow() {
		row := make([]string, df.Ncol())
		for j, name := range t.Header {
			row[j] = frame.Short(df.Elem(i, j), cmp.Or(map[string]int{"published": 9, "ours": 9, "difference": 2}[name], 6))
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}

func stageReports(out *folder, m manifest, outcomes []outcome) error {
	r := report{Manifest: m, Tables: []table{newTable("Published totals", totalsOf(outcomes)), newTable("Theorems", theoremsOf(outcomes))}}
	for _, o := range outcomes {
		s := section{Name: o.Name, Title: cmp.Or(o.Title, o.Name)}
		for _, f := range o.Figures {
			png, err := os.ReadFile(out.staged("figures/" + o.stem(f) + ".png"))
			if err != nil {
				return err
			}
			s.Figures = append(s.Figures, shownFigure{o.stem(f), f.Caption, htmltemplate.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(png))})
		}
		r.Sections = append(r.Sections, s)
	}
	var page, fragment bytes.Buffer
	return errors.Join(
		htmltemplate.Must(htmltemplate.ParseFS(templates, htmlName+".tmpl")).Execute(&page, r),
		template.Must(template.New(latexName+".tmpl").Delims("<<", ">>").Funcs(template.FuncMap{"tex": latexText}).ParseFS(templates, latexName+".tmpl")).Execute(&fragment, r),
		os.WriteFile(out.staged(htmlName), page.Bytes(), 0o666),
		os.WriteFile(out.staged(latexName), fragment.Bytes(), 0o666),
	)
}

// latexSymbols spells what pdfLaTeX would run as a command, or does not know.
var latexSymbols = func() map[rune]string {
	symbols := map[rune]string{
		'\\': `\textbackslash{}`, '~': `\textasciitilde{}`, '^': `\textasciicircum{}`, '"': `\texttt{"}`, '`': `\textasciigrave{}`,
		'-': `-{}`, '[': `{[}`, '*': `{*}`, '–': `--`, '—': `---`, '’': `'`, '…': `\dots{}`,
	}
	for _, c := range `#$%&_{}` {
		symbols[c] = `\` + string(c)
	}
	for _, pair := range strings.Fields(`<< >> || −- ×\times ·\cdot ≤\le ≥\ge ≈\approx √\surd ′' ∞\infty ‖\| ∇\nabla ∈\in ℓ\ell ²^2 ₀_0 ₁_1 ₂_2 ₜ_t
		α\alpha β\beta γ\gamma δ\delta ε\varepsilon η\eta θ\theta κ\kappa λ\lambda μ\mu π\pi ρ\rho σ\sigma τ\tau Γ\Gamma Δ\Delta Π\Pi Σ\Sigma`) {
		letters := []rune(pair)
		symbols[letters[0]] = `\ensuremath{` + string(letters[1:]) + `}`
	}
	return symbols
}()

// latexText makes any text safe for pdfLaTeX. A character that it cannot set appears as its code point.
func latexText(text string) string {
	var out strings.Builder
	for _, c := range text {
		switch symbol, special := latexSymbols[c]; {
		case special:
			out.WriteString(symbol)
		case unicode.IsSpace(c):
			out.WriteByte(' ')
		case c > ' ' && c < 127 || c >= 'À' && c <= 'ÿ' && !strings.ContainsRune("ÐÞðþ", c):
			out.WriteRune(c)
		default:
			fmt.Fprintf(&out, "{[}%U]", c)
		}
	}
	return out.String()
}
