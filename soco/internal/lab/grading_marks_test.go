//go:build linux && long

package lab_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// mark gives a student's written answer a mark, as Formgrader does.
func mark(t *testing.T, c course, student string, points int) {
	t.Helper()
	script := course{Lab: c.Lab, Dir: t.TempDir()} // its settings run in nbgrader's Python
	write(t, filepath.Join(script.Dir, "nbgrader_config.py"), fmt.Sprintf(`
from nbgrader.api import Gradebook
with Gradebook(%q) as book:
    grade = book.find_grade("why", "hw", "hw", %q)
    grade.manual_score, grade.needs_manual_grade = %d, False
    book.db.commit()
`, "sqlite:///"+filepath.Join(c.Dir, "gradebook.db"), student, points))
	script.nbgrader(t, "db", "student", "list")
}

func page(t *testing.T, c course, student string) string {
	return read(t, filepath.Join(c.Dir, "feedback", student, name, name+".html"))
}

func TestAScoreIsExportedOnlyWhileItIsFinal(t *testing.T) {
	t.Parallel()
	c := newCourse(t, "", oneTest()...)
	handout := readCells(t, c.path("release", name))
	solved := answer(answer(handout, "double", function("Double", "return n + n")), "why", "So.")
	write(t, c.path("submitted/ada", name), notebook(t, solved...))
	want := func(score, remark string) {
		t.Helper()
		if row := c.export(t, name)["ada"]; row["score"] != score || !strings.Contains(row["remarks"], remark) {
			t.Errorf("the row is %v, want the score %q and the remark %q", row, score, remark)
		}
	}
	c.nbgrader(t, "autograde", name)
	c.nbgrader(t, "generate_feedback", name)
	wantAll(t, "the first page", page(t, c, "ada"), "not final", "not marked yet")

	mark(t, c, "ada", 7)
	want("12.0", "")
	c.nbgrader(t, "generate_feedback", name)
	wantAll(t, "the second page", page(t, c, "ada"), "Score: 12.0 / 13.0")
	wantNone(t, "the second page", page(t, c, "ada"), "not final")

	fewer := oneTest()
	fewer[1], fewer[2] = graded("locked", "doubles", 2, fewer[1].text()), graded("markdown", "why", 4, "Because.")
	write(t, c.path("source", name), notebook(t, fewer...))
	must(t, c.UpdateHandouts(t.Context(), c.Dir))
	want("", "points have changed")
	c.nbgrader(t, "autograde", name)
	want("", "why: marked 7 out of 4")
	mark(t, c, "ada", 3)
	want("5.0", "")

	wrong := answer(solved, "double", function("Double", "return 0"))
	write(t, c.path("submitted/ada", name), notebook(t, wrong...))
	want("", "it has changed")
	c.nbgrader(t, "autograde", name)
	want("3.0", "why: marked before the last autograde")
}

func TestReleaseCollectAndFeedbackThroughAnExchange(t *testing.T) {
	t.Parallel()
	exchange := t.TempDir()
	settings := fmt.Sprintf("c.Exchange.root = %q\nc.Exchange.cache = %q\n", exchange, t.TempDir())
	c := newCourse(t, settings, oneTest()...)
	student := course{Lab: c.Lab, Dir: t.TempDir()}
	write(t, filepath.Join(student.Dir, "nbgrader_config.py"), settings+`c.CourseDirectory.course_id = "soco"`)

	c.nbgrader(t, "release_assignment", name)
	student.nbgrader(t, "fetch_assignment", name)
	fetched := student.path(".", name)
	blank := readCells(t, fetched)
	write(t, fetched, notebook(t, answer(blank, "double", function("Double", "return 4"))...))
	student.nbgrader(t, "submit", name)

	const experiment = `import "github.com/janpfeifer/gonb/gonbui"
%%
for i := range 3 {
	fmt.Print("row ", i)
	fmt.Fprint(os.Stderr, "warning ", i, ";")
	gonbui.DisplayHTML("<table><tr><th>k</th></tr></table><scr" + "ipt>fromOutput()</script>")
	time.Sleep(time.Second / 10)
	fmt.Println(" ends")
}
gonbui.Sync()`
	prose := markdown("## Mine\n$a<b$ <script>fromProse()</script> <img src=x onerror=fromImage()>")
	byHand := append(blank, code(experiment)[0], prose)
	write(t, c.path("submitted/by-hand", name), notebook(t, byHand...))

	link := filepath.Join(exchange, "soco/inbound", "eve+hw+2026-01-01 00:00:00.000000 UTC+x", name+".ipynb")
	must(t, os.Mkdir(filepath.Dir(link), 0o777))
	must(t, os.Symlink(c.path("source", name), link))
	c.nbgrader(t, "collect", name)
	must(t, os.Remove(filepath.Join(c.Dir, "submitted/eve", name))) // only an empty folder can be removed
	c.nbgrader(t, "autograde", name)
	c.nbgrader(t, "generate_feedback", name)
	log, err := c.try(t, "release_feedback", name)
	must(t, err)
	wantAll(t, "the log", log, "by-hand did not submit through the exchange")
	student.nbgrader(t, "fetch_feedback", name)
	pages, _ := filepath.Glob(filepath.Join(student.Dir, name, "feedback", "*", name+".html"))
	if len(pages) != 1 {
		t.Fatalf("the student fetched %q", pages)
	}
	wantAll(t, "the feedback", read(t, pages[0]), "Score: 5.0 / 13.0", ">doubles</a>", "5 / 5")

	other := page(t, c, "by-hand")
	wantAll(t, "the other page", other, "row 0 ends\nrow 1 ends\nrow 2 ends", "warning 0;warning 1;warning 2;",
		"<th>k</th>", "#notebook td { padding", "<h2", "$a&lt;b$", `<span class="kd">func</span>`)
	wantNone(t, "the other page", other, "<script>from", "onerror=")
	if boxes := strings.Count(other, "output_stderr output_text"); boxes != 2 {
		t.Errorf("the blank test and the experiment have %d boxes of errors", boxes)
	}
}
