//go:build linux && long

package lab_test

import (
	"archive/zip"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAHandoutFollowsItsSourceAndNoEditIsLost(t *testing.T) {
	t.Parallel()
	c := newCourse(t, "", oneTest()...)
	source, handout := c.path("source", name), c.path("release", name)
	update := func() error { return c.UpdateHandouts(t.Context(), c.Dir) }

	write(t, handout, "edited")
	must(t, update())
	if read(t, handout) != "edited" {
		t.Error("a handout was made again, though its source had not changed")
	}

	write(t, source, "not a notebook")
	err := update()
	if err == nil || strings.Contains(err.Error(), "Traceback") || read(t, handout) != "edited" {
		t.Errorf("a broken source gives %v, and the handout %q", err, read(t, handout))
	}

	write(t, source, notebook(t, append(oneTest(), code("// Good luck.")...)...))
	must(t, update())
	kept, _ := filepath.Glob(filepath.Join(c.Dir, "replaced", "*", name+".ipynb"))
	if !strings.Contains(read(t, handout), "Good luck") {
		t.Error("the handout is the old one")
	}
	if len(kept) != 1 || read(t, kept[0]) != "edited" {
		t.Errorf("the edited handout is not in %q", kept)
	}
}

func TestAFaultyHandoutIsRefusedWithItsReason(t *testing.T) {
	t.Parallel()
	c := newCourse(t, "", oneTest()...)
	const hide, show = "// BEGIN HIDDEN TESTS\n", "\n// END HIDDEN TESTS"
	for _, fault := range []struct {
		cells   []cell
		reasons []string
	}{
		{[]cell{
			graded("locked", "unused", 1, "%%\nn := 3\n"+hide+"Double(n)"+show),
			graded("locked", "prints", 1, "%%\nfmt.Println(\"FAIL\")"),
			graded("locked", "typo", 1, "%%\n"+hide+"Duoble(1)"+show),
		}, []string{
			"cell 4 (unused), without its hidden tests, does not compile: declared and not used: n",
			"cell 5 (prints) passes with no answer written",
			"cell 6 (typo) does not compile: undefined: Duoble",
		}},
		{[]cell{graded("locked", "open", 1, "%%\n"+hide+"Double(1)")}, []string{"(open): No end hidden tests"}},
		{oneTest()[1:2], []string{"Duplicate grade id: doubles"}},
	} {
		write(t, c.path("source", name), notebook(t, append(oneTest(), fault.cells...)...))
		err := c.UpdateHandouts(t.Context(), c.Dir)
		if err == nil {
			t.Fatalf("the handout is ready, though %q", fault.reasons)
		}
		wantAll(t, "the refusal", err.Error(), fault.reasons...)
		wantNone(t, "the refusal", err.Error(), "Traceback")
	}
	c.nbgrader(t, "db", "student", "add", "ada")
	if row := c.export(t, name)["ada"]; row["max_score"] != "13.0" || len(readCells(t, c.path("release", name))) != 3 {
		t.Errorf("a refused source has changed the handout, or the grade book: %v", row)
	}
}

// Each archive holds a folder from a release's "soco course", with one submission. That solves
// the projection and the learner, of 4 and 8 marks. In the second it has been graded already.
// They lie with the assignments since they hold solutions, and a submission can read the packages.
func TestCoursesOfEarlierReleasesStillGrade(t *testing.T) {
	t.Parallel()
	const name = "hw1_klazy"
	for _, release := range []string{"first", "second"} {
		c := emptyCourse(t)
		archive, err := zip.OpenReader(lessons + "/assignments/testdata/" + release + "-release.zip")
		must(t, err)
		must(t, os.CopyFS(c.Dir, archive))
		must(t, archive.Close())
		if release == "second" {
			must(t, c.UpdateHandouts(t.Context(), c.Dir))
			_, err := os.Stat(filepath.Join(c.Dir, "replaced"))
			if marks := c.marks(t, name); marks["ada"] != 4+8 || err == nil {
				t.Errorf("its handout was replaced, or its stored marks are %v", marks)
			}
		}
		c.nbgrader(t, "autograde", "--force", name)
		if marks := c.marks(t, name); marks["ada"] != 4+8 {
			t.Errorf("in the %s release's course the marks are %v", release, marks)
		}
	}
}
