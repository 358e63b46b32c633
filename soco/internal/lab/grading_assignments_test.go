//go:build linux && long

package lab_test

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/socolab/socolab/soco/internal/lab"
)

var (
	compilerMessage = regexp.MustCompile(`main\.go:\d+:\d+: `)
	failure         = regexp.MustCompile(`"name": "stderr"|"output_type": "error"|soco-unobserved`)
	secret          = regexp.MustCompile(
		`(?s)// BEGIN (SOLUTION|HIDDEN TESTS).*?// END (SOLUTION|HIDDEN TESTS)|\*\*Marking guide[^\n]*`)
)

func TestEachAssignment(t *testing.T) {
	made := emptyCourse(t)
	must(t, made.MakeCourse(t.Context(), made.Dir))
	paths := lab.Notebooks(lessons + "/assignments")
	if len(paths) == 0 {
		t.Fatal("no assignment was found")
	}
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), ".ipynb")
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			course := course{Lab: made.Lab, Dir: t.TempDir()} // with a grade book of its own
			must(t, os.CopyFS(course.Dir, os.DirFS(made.Dir)))
			handout := course.path("release", name)
			checkNothingLeaks(t, text(t, path), text(t, handout))

			write(t, course.path("submitted/solved", name), read(t, path))
			write(t, course.path("submitted/untouched", name), read(t, handout))
			course.nbgrader(t, "autograde", name)
			want := map[string]float64{"solved": automaticMarks(t, path), "untouched": 0}
			if got := course.marks(t, name); !maps.Equal(got, want) || want["solved"] == 0 {
				t.Errorf("the marks are %v, want %v", got, want)
			}
			if compilerMessage.MatchString(read(t, course.path("autograded/untouched", name))) {
				t.Error("it does not compile as it is handed out")
			}
			if failure.MatchString(read(t, course.path("autograded/solved", name))) {
				t.Error("a cell of the solution fails: soco notebooks shows which")
			}
		})
	}
}

func automaticMarks(t *testing.T, path string) (marks float64) {
	for _, cell := range readCells(t, path) {
		if cell.grading("grade") == true && cell.grading("solution") == false {
			marks += cell.grading("points").(float64)
		}
	}
	return marks
}

// text returns the text of a notebook's cells, and fails if any has an output.
func text(t *testing.T, path string) (all string) {
	for _, cell := range readCells(t, path) {
		all += cell.text() + "\n"
		if len(cell.Outputs) > 0 {
			t.Errorf("%s has outputs", path)
		}
	}
	return all
}

// checkNothingLeaks requires the handout to lack each longer line that only solutions and hidden tests have.
func checkNothingLeaks(t *testing.T, source, handout string) {
	public := secret.ReplaceAllString(source, "")
	for line := range strings.Lines(strings.Join(secret.FindAllString(source, -1), "\n")) {
		line = strings.TrimSpace(line)
		isSecret := len(line) > 10 && !strings.Contains(public, line)
		if isSecret && strings.Contains(handout, line) {
			t.Errorf("the handout holds %q", line)
		}
	}
	if public == source || !strings.Contains(handout, "YOUR ANSWER HERE") {
		t.Error("the assignment has no solution or no written answer")
	}
}
