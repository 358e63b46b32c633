// Package book renders the saved lessons into a site and a PDF, by Quarto.
package book

import (
	"bytes"
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

	"codeberg.org/go-fonts/latin-modern/lmmath"

	"github.com/socolab/socolab/soco/internal/folder"
	"github.com/socolab/socolab/soco/internal/lab"
)

//go:embed all:project
var project embed.FS

// widgetScripts load jQuery and RequireJS from the network. Quarto adds them for any HTML output, and ours use neither.
var widgetScripts = regexp.MustCompile(`<script (src="https://cdn\.jsdelivr\.net/|[^>]*>define\('jquery').*?</script>`)

// Write renders the lessons and the bibliography that lie in the folder lessons, and puts the book in dir.
// It runs no cell, and replaces nothing in dir but the files of an earlier book.
func Write(ctx context.Context, lessons, dir string) (err error) {
	out, err := folder.Open(dir, nil, "index.html", "socolab.pdf")
	if err != nil {
		return err
	}
	work, err := os.MkdirTemp("", "socolab-book-")
	defer func() { err = errors.Join(err, os.RemoveAll(work), out.Close()) }()
	if err != nil {
		return err
	}
	site, err := render(ctx, lessons, work)
	if err != nil {
		return err
	}
	if err := os.CopyFS(out.Staged(""), os.DirFS(site)); err != nil {
		return err
	}
	return out.Commit("index.html")
}

// render makes the book in the empty folder work, and returns the folder there that holds it.
func render(ctx context.Context, lessons, work string) (site string, err error) {
	if err := layOut(lessons, work); err != nil {
		return "", err
	}
	if err := lab.RenderWithQuarto(ctx, work); err != nil {
		return "", err
	}
	site = filepath.Join(work, "_book")
	pages, _ := fs.Glob(os.DirFS(site), "*.html")
	for _, page := range pages {
		path := filepath.Join(site, page)
		text, readErr := os.ReadFile(path)
		text = bytes.ReplaceAll(text, []byte(`href="./"`), []byte(`href="index.html"`)) // a disk would list the folder
		err = errors.Join(err, readErr, os.WriteFile(path, widgetScripts.ReplaceAll(text, nil), 0o666))
	}
	// A page that is opened from a disk may load a script, and may not fetch the index.
	index, readErr := os.ReadFile(filepath.Join(site, "search.json"))
	script := fmt.Appendf(nil, "window.searchIndex = %s;\n", index)
	return site, errors.Join(err, readErr, os.WriteFile(filepath.Join(site, "search.js"), script, 0o666))
}

// layOut makes Quarto's project in work.
func layOut(lessons, work string) error {
	files, err := fs.Sub(project, "project")
	font := filepath.Join(work, "latinmodern-math.otf") // see site.css
	if err := errors.Join(err, os.CopyFS(work, files), os.WriteFile(font, lmmath.TTF, 0o666)); err != nil {
		return err
	}
	chapters, _ := fs.Glob(os.DirFS(lessons), lab.LessonPattern) // fails only for a bad pattern
	list := "book:\n  chapters:\n    - index.md\n"
	for _, name := range append(chapters, "bibliography.md") {
		data, err := os.ReadFile(filepath.Join(lessons, name))
		if err := errors.Join(err, os.WriteFile(filepath.Join(work, name), data, 0o666)); err != nil {
			return err
		}
		list += fmt.Sprintf("    - %q\n", name)
	}
	return os.WriteFile(filepath.Join(work, "_chapters.yml"), []byte(list), 0o666)
}
