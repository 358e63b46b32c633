package lab_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/socolab/socolab/soco/internal/lab"
	"github.com/socolab/socolab/soco/internal/lab/labtest"
)

const lessons = "../../../notebooks"

type notebook struct {
	Cells []struct {
		Type     string `json:"cell_type"`
		Source   []string
		Outputs  []any
		Metadata struct{ Tags []string }
	}
}

func parse(t *testing.T, path string) (n notebook) {
	labtest.Must(t, json.Unmarshal([]byte(labtest.Read(t, path)), &n))
	return n
}

func TestLessonsAreSmallAndSavedWithOutputs(t *testing.T) {
	paths := lab.Notebooks(lessons)
	for _, path := range paths {
		if size := len(labtest.Read(t, path)); size > 1_000_000 {
			t.Errorf("%s has %d bytes", path, size)
		}
		for i, cell := range parse(t, path).Cells {
			if slices.Contains(cell.Source, "%%\n") && len(cell.Outputs) == 0 && cell.Metadata.Tags == nil {
				t.Errorf("%s: cell %d has no output", path, i+1)
			}
		}
	}
	if len(paths) == 0 {
		t.Error("no lesson was found")
	}
}

func TestLessonsRun(t *testing.T) {
	l := labtest.Prepare(t, lab.Nbconvert)
	for _, path := range lab.Notebooks(lessons) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			labtest.Must(t, l.Execute(t.Context(), path, false))
		})
	}
}

// scratch writes a notebook with the lessons' first cell and then the given ones.
func scratch(t *testing.T, sources ...string) string {
	var cells []map[string]any
	for i, source := range slices.Insert(sources, 0, strings.Join(parse(t, lessons+"/00_tour.ipynb").Cells[1].Source, "")) {
		cells = append(cells, map[string]any{"cell_type": "code", "id": fmt.Sprint(i), "metadata": struct{}{}, "source": source, "outputs": []any{}, "execution_count": nil})
	}
	text, err := json.Marshal(map[string]any{"cells": cells, "metadata": struct{}{}, "nbformat": 4, "nbformat_minor": 5})
	labtest.Must(t, err)
	path := filepath.Join(t.TempDir(), "my [first] notebook.ipynb")
	labtest.Must(t, os.WriteFile(path, text, 0o600))
	return path
}

func TestEveryKindOfFailureIsFound(t *testing.T) {
	l := labtest.Prepare(t, lab.Nbconvert)
	path := scratch(t, "!false", "%nosuchmagic", "%%\npanic(1)", "%%\nundefined()", "%%\nos.Exit(3)",
		"import \""+lab.Module+"/soco\"\n%%\nfmt.Println(soco.Compare(soco.Problem{}))", "%%\nfmt.Println(\"fine\")")
	before, err := labtest.Read(t, path), l.Execute(t.Context(), path, true)
	for cell := 1; cell <= 8; cell++ {
		if found := strings.Contains(fmt.Sprint(err), fmt.Sprintf("cell %d:", cell)); found != (cell > 1 && cell < 8) {
			t.Errorf("cell %d: %v", cell, err)
		}
	}
	if labtest.Read(t, path) != before {
		t.Error("a notebook that failed was rewritten")
	}
}

func TestOutputsAreSavedOnlyOnRequestAndNeverOverAnEdit(t *testing.T) {
	l := labtest.Prepare(t, lab.Nbconvert)
	path := scratch(t, "%%\nfmt.Println(6 * 7000)")
	for _, write := range []bool{false, true} {
		labtest.Must(t, l.Execute(t.Context(), path, write))
		if strings.Contains(labtest.Read(t, path), "42000") != write {
			t.Errorf("with write = %v the notebook is %s", write, labtest.Read(t, path))
		}
	}
	path = scratch(t, "!echo edited | tee *.ipynb")
	if err := l.Execute(t.Context(), path, true); err == nil || labtest.Read(t, path) != "edited\n" {
		t.Errorf("an edit made during the run was lost: %v", err)
	}
}
