package lab_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/socolab/socolab/soco/internal/lab"
)

const checkout, lessons = "../../..", checkout + "/notebooks"

// prepare returns the program. It skips the test under -short, and where Jupyter cannot be had, unless CI=true.
func prepare(t *testing.T, p lab.Program) *lab.Lab {
	t.Helper()
	if testing.Short() {
		t.Skip("-short leaves out the tests that run Jupyter")
	}
	l, err := lab.Prepare(t.Context(), findSource(t), p)
	if errors.Is(err, lab.ErrUnavailable) && os.Getenv("CI") != "true" {
		t.Skip(err)
	}
	must(t, err)
	return l
}

func findSource(t *testing.T) string {
	t.Helper()
	source, err := lab.Source(t.Context())
	must(t, err)
	return source
}

// must ends the test if err is not nil.
func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// read returns a file's text.
func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

// write makes a file, and the folders above it, and returns its path.
func write(t *testing.T, path, text string) string {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o777))
	must(t, os.WriteFile(path, []byte(text), 0o666))
	return path
}

// run returns the output of a command that must succeed, run in dir with env added to the environment.
func run(t *testing.T, dir string, env []string, name string, args ...string) string {
	t.Helper()
	cmd := exec.Command(name, args...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), env...)
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s %q: %v\n%s", name, args, err, out)
	}
	return string(out)
}

// cell is a cell of a notebook, as Jupyter saves it.
type cell struct {
	Type     string `json:"cell_type"`
	Source   []string
	Metadata map[string]any
	Outputs  []any
}

// text returns the cell's source.
func (c cell) text() string { return strings.Join(c.Source, "") }

// code returns a code cell for each source.
func code(sources ...string) (cells []cell) {
	for _, source := range sources {
		cells = append(cells, cell{Type: "code", Source: slices.Collect(strings.Lines(source))})
	}
	return cells
}

// readCells reads a notebook.
func readCells(t *testing.T, path string) []cell {
	t.Helper()
	var saved struct{ Cells []cell }
	must(t, json.Unmarshal([]byte(read(t, path)), &saved))
	return saved.Cells
}

// notebook returns the text of a Go notebook that has these cells, without their outputs.
func notebook(t *testing.T, cells ...cell) string {
	t.Helper()
	type object = map[string]any
	var saved []object
	for i, c := range cells {
		cell := object{"cell_type": c.Type, "id": fmt.Sprint(i), "metadata": object{}, "source": c.Source}
		if c.Metadata != nil {
			cell["metadata"] = c.Metadata
		}
		if c.Type == "code" {
			cell["outputs"], cell["execution_count"] = []any{}, nil
		}
		saved = append(saved, cell)
	}
	metadata := object{"kernelspec": object{"name": "gonb", "display_name": "Go (gonb)", "language": "go"}}
	text, err := json.Marshal(object{"cells": saved, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5})
	must(t, err)
	return string(text)
}

// grading returns one of the cell's nbgrader settings, such as "grade_id", or nil.
func (c cell) grading(setting string) any {
	settings, _ := c.Metadata["nbgrader"].(map[string]any)
	return settings[setting]
}
