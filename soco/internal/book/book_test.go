//go:build long

package book

import (
	"encoding/json"
	"errors"
	"html"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/socolab/socolab/soco/internal/lab"
)

const lessons = "../../../notebooks"

func TestTheBookIsWhole(t *testing.T) {
	work := t.TempDir()
	site, err := render(t.Context(), lessons, work)
	if errors.Is(err, lab.ErrUnavailable) && os.Getenv("CI") != "true" {
		t.Skip(err)
	}
	must(t, err)
	typst := read(t, filepath.Join(work, "index.typ"))
	t.Run("the site's links", func(t *testing.T) { checkLinks(t, site) })
	t.Run("the PDF's links", func(t *testing.T) {
		// Typst itself stops at a link to a place that the PDF lacks.
		for _, link := range regexp.MustCompile(`#link\("([^"]*)"`).FindAllStringSubmatch(typst, -1) {
			if !strings.HasPrefix(link[1], "http") {
				t.Errorf("%s is outside the PDF", link[1])
			}
		}
	})
	t.Run("outputs", func(t *testing.T) { checkOutputs(t, site, typst) })
	t.Run("formulas", func(t *testing.T) {
		// Pandoc prints a formula that it cannot convert as its TeX.
		for _, tex := range regexp.MustCompile(`\\\$[^\n$]*\\\\[a-z]+[^\n]*`).FindAllString(typst, -1) {
			t.Errorf("a formula is not set: %s", tex)
		}
	})
}

var (
	reference = regexp.MustCompile(`<(\w+)\b[^<>]*?\s(?:href|src)="([^"]*)"`)
	styleURL  = regexp.MustCompile(`(?:@import|url\()\s*["']?(?:https?:)?//[^"')]*`)
)

// checkLinks requires all that a page loads or links to in the site to be there, and nothing to load from elsewhere.
func checkLinks(t *testing.T, site string) {
	file := func(name string) string { return read(t, filepath.Join(site, name)) }
	must(t, fs.WalkDir(os.DirFS(site), ".", func(name string, _ fs.DirEntry, err error) error {
		if path.Ext(name) == ".css" && styleURL.MatchString(file(name)) {
			t.Errorf("%s needs %s", name, styleURL.FindString(file(name)))
		}
		if path.Ext(name) != ".html" {
			return err
		}
		for _, found := range reference.FindAllStringSubmatch(file(name), -1) {
			to, err := url.Parse(html.UnescapeString(found[2]))
			must(t, err)
			if to.Scheme == "data" || to.Host != "" && found[1] == "a" {
				continue
			}
			target := name
			if to.Path != "" {
				target = to.Path
			}
			text, err := os.ReadFile(filepath.Join(site, target))
			lacksAnchor := to.Fragment != "" && !strings.Contains(string(text), `id="`+to.Fragment+`"`)
			if err != nil || to.Host != "" || path.Ext(target) == ".ipynb" || lacksAnchor {
				t.Errorf("%s refers to %s", name, to)
			}
		}
		return err
	}))
}

// text is a string, which a notebook may save as a list of lines.
type text string

func (s *text) UnmarshalJSON(data []byte) error {
	var lines []string
	if json.Unmarshal(data, &lines) != nil {
		return json.Unmarshal(data, (*string)(s))
	}
	*s = text(strings.Join(lines, ""))
	return nil
}

var (
	equationNumber = regexp.MustCompile(`\\tag\{(\w+)\}`)
	notLetter      = regexp.MustCompile(`[^\pL\pN]+`)
	listing        = regexp.MustCompile(`(?s)#Skylighting\(\(.*?\],\)\);`)
)

// withoutCode keeps of the listings only what cells printed. A cell's code holds its captions too, and must not count.
func withoutCode(listing string) string {
	if strings.Contains(listing, "#OperatorTok") {
		return ""
	}
	return strings.ReplaceAll(listing, "#NormalTok", "")
}

func letters(s string) string { return notLetter.ReplaceAllString(s, "") }

// checkOutputs looks for every saved output in the PDF's source, and for every figure and animation in the site.
func checkOutputs(t *testing.T, site, typst string) {
	printed := letters(listing.ReplaceAllStringFunc(typst, withoutCode))
	names, _ := fs.Glob(os.DirFS(lessons), lab.LessonPattern)
	all := 0
	for _, name := range names {
		var notebook struct {
			Cells []struct {
				Source  text
				Outputs []struct {
					Text text
					Data map[string]text
				}
			}
		}
		must(t, json.Unmarshal([]byte(read(t, filepath.Join(lessons, name))), &notebook))
		stem := strings.TrimSuffix(name, ".ipynb")
		page := read(t, filepath.Join(site, stem+".html"))
		figures, animations := 0, 0
		for i, cell := range notebook.Cells {
			for _, tag := range equationNumber.FindAllStringSubmatch(string(cell.Source), -1) {
				number := "(" + tag[1] + ")"
				if !strings.Contains(typst, `#h(2em) upright("`+number) || !strings.Contains(page, number+"</mtext>") {
					t.Errorf("%s, cell %d: the number of equation %s is lost", name, i+1, tag[1])
				}
			}
			for _, out := range cell.Outputs {
				animations += strings.Count(string(out.Data["text/html"]), `class="soco-animation"`)
				markdown, hasMarkdown := out.Data["text/markdown"]
				if out.Data["image/png"] != "" {
					figures++
				} else if out.Data != nil && !hasMarkdown {
					t.Errorf("%s, cell %d: an output has no form for the PDF", name, i+1)
				}
				for line := range strings.Lines(string(out.Text) + html.UnescapeString(string(markdown))) {
					if !strings.Contains(printed, letters(line)) {
						t.Errorf("%s, cell %d: the PDF lacks %q", name, i+1, line)
					}
				}
			}
		}
		inPDF := strings.Count(typst, `image("`+stem+"_files/")
		inSite := strings.Count(page, `<img src="`+stem+"_files/")
		if inPDF != figures || inSite != figures || strings.Count(page, `class="soco-animation"`) != animations {
			t.Errorf("%s has %d figures, the PDF %d and the site %d; or an animation is lost",
				name, figures, inPDF, inSite)
		}
		all += figures
	}
	if all == 0 {
		t.Error("the lessons have no figure")
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}
