package lab_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/socolab/socolab/soco/internal/lab"
)

// figureCell needs most of what the lessons import.
const figureCell = `%%
df := soco.Compare(datasets.Stochastic(2, 10, 1), soco.OGD(soco.Constant(0.1)))
nb.Lines(df, "t", "cum_move")`

// scratch writes a notebook of code cells.
func scratch(t *testing.T, sources ...string) string {
	path := filepath.Join(t.TempDir(), "my [first] notebook.ipynb")
	return write(t, path, notebook(t, code(sources...)...))
}

// setUpCell returns the lessons' first code cell.
func setUpCell(t *testing.T) string {
	for _, cell := range readCells(t, lessons+"/00_tour.ipynb") {
		if cell.Type == "code" {
			return cell.text()
		}
	}
	t.Fatal("the tour has no code")
	return ""
}

func TestEveryKindOfFailureIsFound(t *testing.T) {
	l := prepare(t, lab.Nbconvert)
	failing := []string{
		"!false", "%nosuchmagic", "%%\npanic(1)", "%%\nundefined()", "%%\nos.Exit(3)",
		"%%\nfmt.Println(soco.Compare(soco.Problem{}))",
		"%%\ngonbui.DisplayHTML(`<div class=\"soco-unobserved\">1 &lt; 0</div>`)\ngonbui.Sync()",
	}
	path := scratch(t, append(failing, "%%\nfmt.Println(\"fine\")")...)
	before := read(t, path)
	report := fmt.Sprint(l.Execute(t.Context(), path, true))
	for i := range len(failing) + 1 {
		if strings.Contains(report, fmt.Sprintf("cell %d:", i+1)) != (i < len(failing)) {
			t.Errorf("cell %d: %s", i+1, report)
		}
	}
	if !strings.Contains(report, ": 1 < 0") {
		t.Errorf("the false observation is not quoted: %s", report)
	}
	if read(t, path) != before {
		t.Error("a notebook that failed was rewritten")
	}
}

func TestAnyCellCanRunFirst(t *testing.T) {
	l := prepare(t, lab.Nbconvert)
	t.Setenv("GOPROXY", "off")
	t.Setenv("GOROOT", t.TempDir()) // as if another version's had been exported
	const cell = `%%
df := soco.Compare(datasets.Stochastic(2, 10, 1), soco.OGD(soco.Constant(0.1)), baselines.FollowTheMinimizer())
nb.Claim(floats.Max(nb.Column(df, "t")) == 20, "It ran.")`
	path := scratch(t, "%%\nfmt.Println(helper())", cell, setUpCell(t), setUpCell(t), cell)
	report := fmt.Sprint(l.Execute(t.Context(), path, false))
	if !strings.HasPrefix(report, "cell 1:") || !strings.Contains(report, "run the cells above") {
		t.Errorf("a cell that lacks a helper gives: %s", report)
	}
	if strings.Contains(report, "\ncell ") {
		t.Errorf("a cell that stands alone fails: %s", report)
	}
}

func TestASlipInALearnerNamesItsCellAndLine(t *testing.T) {
	l := prepare(t, lab.Nbconvert)
	path := scratch(t, `%%
slip := soco.Learner{Name: "slip", Start: func(soco.Setup) soco.Step {
	return func(x []float64, _ *soco.Round) { x[7] = 0 }
}}
nb.Table(soco.Run(datasets.Stochastic(1, 5, 1), slip))`)
	report := fmt.Sprint(l.Execute(t.Context(), path, false))
	if !strings.Contains(report, "index out of range") || !strings.Contains(report, "Cell [1] Line 3") {
		t.Errorf("the slip gives: %s", report)
	}
}

func TestAnInvalidNotebookGetsAPlainMessage(t *testing.T) {
	l := prepare(t, lab.Nbconvert)
	for text, want := range map[string]string{
		"":                              "line 1",
		"{\n\"cells\": [\n<<<<<<< HEAD": "line 3",
		"[]":                            "array is out of place",
		"{}":                            "missing a key: cells",
		`{"nbformat": 4, "cells": 3}`:   `number is out of place at ".cells"`,
		"\uFEFF{}":                      "UTF-8 BOM",
		`{"metadata": []}`:              `array is out of place at ".metadata"`,
		`{"nbformat": 4, "metadata": {}, "cells": [{}]}`:      "cell 1 lacks",
		`{"nbformat": 9, "metadata": {}, "cells": []}`:        "version 9",
		notebook(t, cell{Type: "Code", Source: []string{""}}): "'cell_type': 'Code'",
	} {
		path := write(t, filepath.Join(t.TempDir(), "bad.ipynb"), text)
		report := fmt.Sprint(l.Execute(t.Context(), path, false))
		if !strings.Contains(report, want) || strings.Contains(report, "\n") {
			t.Errorf("%q gives: %s", text, report)
		}
	}
}

func TestTextThatWasSavedAsOneStringIsRead(t *testing.T) {
	const text = `{"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": [{"cell_type": "code",
		"source": "", "execution_count": 1, "metadata": {"tags": ["skip-execution"]}, "outputs": [
		{"output_type": "stream", "name": "stdout", "text": "one\ntwo"},
		{"output_type": "display_data", "metadata": {}, "data": {"text/html": "<p>three</p>"}}]}]}`
	path := write(t, filepath.Join(t.TempDir(), "strings.ipynb"), text)
	must(t, prepare(t, lab.Nbconvert).Execute(t.Context(), path, false))
}

func TestOutputsAreSavedOnlyOnRequestAndNeverOverAnEdit(t *testing.T) {
	l := prepare(t, lab.Nbconvert)
	path := scratch(t, "%%\nfmt.Println(6 * 7000)")
	for _, write := range []bool{false, true} {
		must(t, l.Execute(t.Context(), path, write))
		if strings.Contains(read(t, path), "42000") != write {
			t.Errorf("with write = %v the notebook is %s", write, read(t, path))
		}
	}
	if !strings.Contains(read(t, path), `"pygments_lexer": "go"`) {
		t.Error("the notebook does not name its lexer")
	}
	path = scratch(t, "!echo edited | tee *.ipynb")
	if err := l.Execute(t.Context(), path, true); err == nil || read(t, path) != "edited\n" {
		t.Errorf("an edit made during the run was lost: %v", err)
	}
}
