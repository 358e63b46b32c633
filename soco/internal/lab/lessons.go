package lab

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Notebooks returns the notebooks that lie directly in dir.
func Notebooks(dir string) (paths []string) {
	names, _ := fs.Glob(os.DirFS(dir), "*.ipynb") // fails only for a bad pattern
	for _, name := range names {
		paths = append(paths, filepath.Join(dir, name))
	}
	return paths
}

// LessonPattern matches the names of the lessons, and not of other notebooks that were saved beside them.
const LessonPattern = "[0-9][0-9]_*.ipynb"

// studentFiles are what a copy of the lessons holds. The assignments are left out, as they hold their solutions.
var studentFiles = []string{
	"notebooks/" + LessonPattern, "notebooks/*.md", "notebooks/*.csv", "docs/*.*", "datasets/data/README.md",
}

// CopyLessons copies the lessons and the manual into dir, unless it is a course, or it or a subfolder has notebooks.
// JupyterLab opens nothing above its folder, so the manual goes among the lessons, and links are changed to suit.
func CopyLessons(source, dir string) (copied bool, err error) {
	nested, _ := fs.Glob(os.DirFS(dir), "*/*.ipynb")
	if len(Notebooks(dir))+len(nested) > 0 || IsCourse(dir) {
		return false, nil
	}
	files := map[string]string{}
	for _, pattern := range studentFiles {
		names, _ := fs.Glob(os.DirFS(source), pattern)
		for _, name := range names {
			data, err := os.ReadFile(filepath.Join(source, name))
			if err != nil {
				return false, err
			}
			name, isLesson := strings.CutPrefix(name, "notebooks/")
			text := strings.ReplaceAll(string(data), "](../notebooks/", "](../")
			if isLesson {
				text = strings.ReplaceAll(text, "](../", "](")
			}
			if !exists(filepath.Join(dir, name)) {
				files[name] = text
			}
		}
	}
	return true, writeFiles(dir, files)
}

// Trust signs the notebooks in dir, so that JupyterLab shows their saved sliders.
func (l *Lab) Trust(ctx context.Context, dir string) error {
	return l.beside("jupyter-trust").Run(ctx, dir, nil, os.Stderr, Notebooks(dir)...)
}
