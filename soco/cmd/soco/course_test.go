//go:build unix

package main

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/socolab/socolab/soco/internal/lab"
	"github.com/socolab/socolab/soco/internal/lab/labtest"
)

var automaticMarks = map[string]float64{"hw1_klazy": 14, "hw2_adversary": 11, "hw3_ogd_bound": 10, "hw4_queries": 10}

// mistake is an edit to the solution of assignment 1, with the marks that it should lose.
type mistake struct {
	old, new string
	lost     float64
}

// Each student errs in two parts that are marked apart, which halves the grading to be done.
var mistakes = map[string][]mistake{
	"every-k-and-no-compile": {
		{"copy(x, y)", "if r.Index()%k == 0 { copy(x, y) }", 2 + 2 + 3},
		{"slices.Sort(sizes)", "slices.Sort(sizes", 1 + 2 + 1},
	},
	"no-reset-and-memorised": {
		{"(r.Index()-1)%k == 0", "r.Index() == 1", 3},
		{"var sum, theta float64", "if copy(x, map[float64][]float64{2: {0.75, 0.25}, 3: {1.5, -0.5, 0}, 5: {0.5, -0.5, 0}}[x[0]]); true { return }; var sum, theta float64", 2 + 1},
	},
	"no-project-and-endless": {
		{"s.Domain.Project(x)", "", 1 + 2 + 3},
		{"var costs []float64", "var costs []float64; signal.Ignore(os.Interrupt); for len(costs) == 0 {}", 2},
	},
}

var compilerMessage = regexp.MustCompile(`main\.go:\d+:\d+: `)

// code returns the text of a notebook's cells, and fails if any has an output.
func code(t *testing.T, path string) (text string) {
	var notebook struct {
		Cells []struct {
			Source  []string
			Outputs []any
		}
	}
	labtest.Must(t, json.Unmarshal([]byte(labtest.Read(t, path)), &notebook))
	for _, cell := range notebook.Cells {
		if text += strings.Join(cell.Source, "") + "\n"; len(cell.Outputs) > 0 {
			t.Errorf("%s has outputs", path)
		}
	}
	return text
}

func TestCourseFromMakingToExporting(t *testing.T) {
	l := labtest.Prepare(t, lab.Nbgrader)
	dir := filepath.Join(t.TempDir(), "my course")
	labtest.Must(t, run([]string{"course", dir}))
	notebook := func(step, name string) string { return filepath.Join(dir, step, name, name+".ipynb") }
	submit := func(student, name, text string) {
		path := notebook("submitted/"+student, name)
		labtest.Must(t, errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)))
	}
	want := map[string]float64{}
	for name, marks := range automaticMarks {
		checkNothingLeaks(t, code(t, notebook("source", name)), code(t, notebook("release", name)))
		submit("solved", name, labtest.Read(t, notebook("source", name)))
		submit("untouched", name, labtest.Read(t, notebook("release", name)))
		want[name+" solved"], want[name+" untouched"] = marks, 0
	}
	for student, edits := range mistakes {
		text, marks := labtest.Read(t, notebook("source", "hw1_klazy")), automaticMarks["hw1_klazy"]
		for _, m := range edits {
			if strings.Count(text, m.old) != 1 {
				t.Fatalf("the solution must hold %q once", m.old)
			}
			text, marks = strings.Replace(text, m.old, m.new, 1), marks-m.lost
		}
		submit(student, "hw1_klazy", text)
		want["hw1_klazy "+student] = marks
	}

	t.Setenv("SOCO_TEST_COURSE", dir) // marks every process of the grading
	nbgrader := func(args ...string) {
		var log bytes.Buffer
		if err := l.Run(t.Context(), dir, &log, &log, args...); err != nil {
			t.Fatalf("%v\n%s", err, &log)
		}
	}
	for name := range automaticMarks {
		nbgrader("autograde", name)
		if compilerMessage.MatchString(labtest.Read(t, notebook("autograded/untouched", name))) {
			t.Errorf("%s does not compile as it is handed out", name)
		}
		if strings.Contains(labtest.Read(t, notebook("autograded/solved", name)), `"stderr"`) {
			t.Errorf("a cell of the solution of %s fails", name)
		}
	}
	if !compilerMessage.MatchString(labtest.Read(t, notebook("autograded/every-k-and-no-compile", "hw1_klazy"))) {
		t.Error("the compiler's message is not in the graded notebook")
	}
	labtest.Must(t, run([]string{"nbgrader", "-C", dir, "export"}))
	if got := exported(t, filepath.Join(dir, "grades.csv")); !maps.Equal(got, want) {
		t.Errorf("the marks are\n%v, want\n%v", got, want)
	}
	environs, _ := filepath.Glob("/proc/[0-9]*/environ")
	for _, path := range environs {
		if environ, _ := os.ReadFile(path); bytes.Contains(environ, []byte("SOCO_TEST_COURSE="+dir)) {
			t.Errorf("%s is still running", filepath.Dir(path))
		}
	}

	edited := []string{filepath.Join(dir, "nbgrader_config.py"), notebook("source", "hw1_klazy"), notebook("release", "hw2_adversary")}
	for _, path := range edited {
		labtest.Must(t, os.WriteFile(path, []byte("# edited"), 0o666))
	}
	labtest.Must(t, run([]string{"course", dir}))
	for _, path := range edited {
		if labtest.Read(t, path) != "# edited" {
			t.Errorf("%s was overwritten", path)
		}
	}
}

// checkNothingLeaks requires each longer line that only solutions and hidden tests have to be absent from the handout.
func checkNothingLeaks(t *testing.T, source, handout string) {
	secret := regexp.MustCompile(`(?s)// BEGIN (SOLUTION|HIDDEN TESTS).*?// END (SOLUTION|HIDDEN TESTS)|\*\*Marking guide[^\n]*`)
	public := secret.ReplaceAllString(source, "")
	for line := range strings.Lines(strings.Join(secret.FindAllString(source, -1), "\n")) {
		if line = strings.TrimSpace(line); len(line) > 10 && !strings.Contains(public, line) && strings.Contains(handout, line) {
			t.Errorf("the handout holds %q", line)
		}
	}
	if public == source || !strings.Contains(handout, "YOUR ANSWER HERE") {
		t.Error("the assignment has no solution or no written answer")
	}
}

// exported returns the score of each submission, by "assignment student".
func exported(t *testing.T, path string) map[string]float64 {
	rows, err := csv.NewReader(strings.NewReader(labtest.Read(t, path))).ReadAll()
	labtest.Must(t, err)
	scores := map[string]float64{}
	for _, row := range rows[1:] {
		cell := map[string]string{}
		for j, name := range rows[0] {
			cell[name] = row[j]
		}
		if _, isMistake := mistakes[cell["student_id"]]; !isMistake || cell["assignment"] == "hw1_klazy" {
			scores[cell["assignment"]+" "+cell["student_id"]], err = strconv.ParseFloat(cell["score"], 64)
			labtest.Must(t, err)
		}
	}
	return scores
}
