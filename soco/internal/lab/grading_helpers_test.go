//go:build linux && long

package lab_test

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/socolab/socolab/soco/internal/lab"
)

// name is that of the assignment in each test's course.
const name = "hw"

// The marks around a solution.
const begin, end = "// BEGIN SOLUTION\n", "\n// END SOLUTION"

func graded(kind, id string, points int, source string) cell {
	isAnswer := kind == "answer" || kind == "markdown"
	settings := map[string]any{
		"grade_id": id, "grade": points > 0, "solution": isAnswer, "locked": !isAnswer, "schema_version": 3,
	}
	if points > 0 {
		settings["points"] = points
	}
	c := code(source)[0]
	c.Metadata = map[string]any{"nbgrader": settings}
	if kind == "markdown" {
		c.Type = kind
	}
	return c
}

// function returns the source of a function from int to int.
func function(name, body string) string {
	return fmt.Sprintf("func %s(n int) int {\n%s\n}", name, body)
}

// newCourse makes a course of one assignment, with more lines of configuration.
func newCourse(t *testing.T, settings string, assignment ...cell) course {
	c := emptyCourse(t)
	config := read(t, lessons+"/assignments/nbgrader_config.py")
	write(t, filepath.Join(c.Dir, "nbgrader_config.py"), config+settings)
	write(t, c.path("source", name), notebook(t, assignment...))
	must(t, c.UpdateHandouts(t.Context(), c.Dir))
	return c
}

// oneTest is the smallest assignment: a function, a test of 5 marks, and a written answer of 8.
func oneTest() []cell {
	return []cell{
		graded("answer", "double", 0, function("Double", begin+"return 2 * n"+end)),
		graded("locked", "doubles", 5, "%%\nif Double(2) != 4 {\npanic(Double(2))\n}"),
		graded("markdown", "why", 8, "Because."),
	}
}

func markdown(text string) cell {
	return cell{Type: "markdown", Source: []string{text}}
}

// answer returns a notebook's cells with one of them rewritten.
func answer(cells []cell, id, source string) []cell {
	cells = slices.Clone(cells)
	i := slices.IndexFunc(cells, func(c cell) bool { return c.grading("grade_id") == id })
	cells[i].Source = code(source)[0].Source
	return cells
}

// wantAll reports each of the parts that a text lacks.
func wantAll(t *testing.T, what, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%s lacks %q:\n%s", what, part, text[max(0, len(text)-4000):])
		}
	}
}

// wantNone reports each of the parts that a text has.
func wantNone(t *testing.T, what, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if at := strings.Index(text, part); at >= 0 {
			t.Errorf("%s has %q:\n%.1000s", what, part, text[max(0, at-500):])
		}
	}
}

// course is a course folder, with the nbgrader that runs in it.
type course struct {
	*lab.Lab
	Dir string
}

// emptyCourse returns a course whose folder is not yet made.
func emptyCourse(t *testing.T) course {
	t.Helper()
	return course{prepare(t, lab.Nbgrader), filepath.Join(t.TempDir(), "my course")}
}

// path returns where a step, such as "source" or "submitted/ada", has an assignment's notebook.
func (c course) path(step, name string) string {
	return filepath.Join(c.Dir, step, name, name+".ipynb")
}

// try runs nbgrader, and returns its log.
func (c course) try(t *testing.T, args ...string) (string, error) {
	var log bytes.Buffer
	err := c.Run(t.Context(), c.Dir, &log, &log, args...)
	return log.String(), err
}

// nbgrader runs an nbgrader command that must succeed.
func (c course) nbgrader(t *testing.T, args ...string) {
	t.Helper()
	if log, err := c.try(t, args...); err != nil {
		t.Fatalf("nbgrader %q: %v\n%s", args, err, log)
	}
}

// export returns each student's row of the exported marks for an assignment, by the names of the columns.
func (c course) export(t *testing.T, name string) map[string]map[string]string {
	t.Helper()
	c.nbgrader(t, "export")
	table, err := csv.NewReader(strings.NewReader(read(t, filepath.Join(c.Dir, "grades.csv")))).ReadAll()
	must(t, err)
	rows := map[string]map[string]string{}
	for _, fields := range table[1:] {
		row := map[string]string{}
		for i, column := range table[0] {
			row[column] = fields[i]
		}
		if row["assignment"] == name {
			rows[row["student_id"]] = row
		}
	}
	return rows
}

// marks returns the marks that each graded student has so far for an assignment.
func (c course) marks(t *testing.T, name string) map[string]float64 {
	t.Helper()
	marks := map[string]float64{}
	for student, row := range c.export(t, name) {
		if mark, err := strconv.ParseFloat(row["marks_so_far"], 64); err == nil {
			marks[student] = mark
		}
	}
	return marks
}
