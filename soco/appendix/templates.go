package appendix

import (
	"bytes"
	"embed"
	"encoding/base64"
	"errors"
	htmltemplate "html/template"
	"net/url"
	"os"
	"regexp"
	"strings"
	"text/template"

	"github.com/socolab/socolab/soco/internal/folder"
	"github.com/socolab/socolab/soco/internal/frame"
	"github.com/socolab/socolab/soco/internal/latex"
)

const htmlName, latexName = "report.html", "appendix.tex"

//go:embed report.html.tmpl appendix.tex.tmpl
var templates embed.FS

func stageReports(out *folder.Folder, m manifest, outcomes []outcome) error {
	r := newReport(m, outcomes)
	embedded := func(png string) (htmltemplate.URL, error) {
		data, err := os.ReadFile(out.Staged(png))
		return htmltemplate.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(data)), err
	}
	html := htmltemplate.New(htmlName + ".tmpl").Funcs(htmltemplate.FuncMap{
		"spans": spans, "readable": readable, "embedded": embedded,
	})
	tex := template.New(latexName+".tmpl").Delims("<<", ">>").Funcs(template.FuncMap{
		"spans": spans, "readable": readable, "tex": latex.Text, "tabulars": tabulars,
		"breakable": strings.NewReplacer("/", `/\allowbreak{}`).Replace,
		"target":    hrefTarget,
	})
	var page, document bytes.Buffer
	return errors.Join(
		htmltemplate.Must(html.ParseFS(templates, html.Name())).Execute(&page, r),
		template.Must(tex.ParseFS(templates, tex.Name())).Execute(&document, r),
		os.WriteFile(out.Staged(htmlName), page.Bytes(), 0o666),
		os.WriteFile(out.Staged(latexName), document.Bytes(), 0o666),
	)
}

// tabulars sets a table in pieces that each fit on a page. Unlike a longtable, they can shrink to its width.
func tabulars(t frame.Printed) (pieces []string) {
	const rowsToAPage = 35
	for rest := t.Rows; len(rest) > 0 || pieces == nil; rest = rest[len(t.Rows):] {
		t.Rows = rest[:min(len(rest), rowsToAPage)]
		pieces = append(pieces, latex.Tabular(t))
	}
	return pieces
}

// span is plain text, and the web address that follows it, if any.
type span struct{ Text, Address string }

// printable is the start of a web address, and all that follows it as far as a space or a quote.
var printable = regexp.MustCompile(`https?://\w[!#-~\pL\pN]*`)

func spans(text string) (all []span) {
	done := 0
	for _, at := range printable.FindAllStringIndex(text, -1) {
		address := withoutPunctuation(text[at[0]:at[1]])
		all = append(all, span{text[done:at[0]], address})
		done = at[0] + len(address)
	}
	return append(all, span{Text: text[done:]})
}

// withoutPunctuation drops from the end of an address what belongs to the
// sentence: a stop, or a bracket that the address did not open.
func withoutPunctuation(address string) string {
	address = strings.TrimRight(address, ".,;:!?'")
	for _, pair := range []string{"()", "[]", "{}", "<>"} {
		if strings.HasSuffix(address, pair[1:]) && strings.Count(address, pair[1:]) > strings.Count(address, pair[:1]) {
			return withoutPunctuation(address[:len(address)-1])
		}
	}
	return address
}

// unsafeInHref is what LaTeX could run or change in the first argument of \href, but for #, % and &.
var unsafeInHref = regexp.MustCompile(`[^\w./:?=&%#+@,;~()*!'-]`)

func hrefTarget(address string) string {
	address = unsafeInHref.ReplaceAllStringFunc(address, url.QueryEscape)
	return strings.NewReplacer("#", `\#`, "%", `\%`, "&", `\&`).Replace(address)
}
