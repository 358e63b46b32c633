package appendix

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/socolab/socolab/datasets"
	"github.com/socolab/socolab/soco"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("error %q does not say %q", err, part)
		}
	}
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	must(t, err)
	return string(data)
}

// tiny is a quick experiment with one figure.
func tiny(name string, eta float64, change func(*Result)) Experiment {
	return Experiment{Name: name, Run: func() Result {
		r := Compare(datasets.Alternating(2, 5), soco.OGD(soco.Constant(eta)))
		if r.Figures = r.Figures[2:]; change != nil {
			change(&r)
		}
		return r
	}}
}

func TestEveryPublishedTotalIsReproduced(t *testing.T) {
	totals := 0
	for _, e := range published() {
		o, err := e.run()
		must(t, err)
		for _, total := range o.Totals {
			if totals++; !(total.Ours > total.Published-0.01 && total.Ours < total.Published+0.01) {
				t.Errorf("%s: %+v", e.Name, total)
			}
		}
	}
	if totals != 48 {
		t.Errorf("%d totals were compared, and 48 are published", totals)
	}
}

func TestDataAreTheSameOnAnyNumberOfCores(t *testing.T) {
	experiments := Builtin()
	if testing.Short() {
		experiments = []Experiment{Lookup("omgd-queries"), Lookup("ogd-bound")}
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var hashes [2]map[string]string
	for i, cores := range []int{1, 4} {
		runtime.GOMAXPROCS(cores)
		dir := t.TempDir()
		must(t, Write(dir, experiments...))
		m, err := readManifest(filepath.Join(dir, manifestName))
		must(t, err)
		maps.DeleteFunc(m.Files, func(name, _ string) bool { return !strings.HasPrefix(name, "data/") })
		if hashes[i] = m.Files; strings.Count(read(t, dir, theoremsFile), expectedViolation) != 2 {
			t.Error("the two printed bounds are not listed as expected violations")
		}
	}
	if !maps.Equal(hashes[0], hashes[1]) || len(hashes[0]) < len(experiments)+2 {
		t.Errorf("the data differ: %v", hashes)
	}
}

func TestFailuresAreReturnedAndRecorded(t *testing.T) {
	for want, change := range map[string]func(*Result){
		"123 was published":       func(r *Result) { *r = r.Expect("OGD", 123, 0, 0.01) },
		"expected to be violated": func(r *Result) { r.Violations = []string{"klazy-upper"} },
		"violates ogd-squared-path-printed": func(r *Result) {
			r.Checks = soco.Check(datasets.Quadratics{Speed: 0.01}.Problem(50), soco.OGD(soco.Constant(0.25)))
		},
	} {
		dir := t.TempDir()
		wantError(t, Write(dir, tiny("a", 1, change)), want)
		for _, file := range []string{manifestName, htmlName} {
			if !strings.Contains(read(t, dir, file), want) {
				t.Errorf("%s does not say %q", file, want)
			}
		}
	}
	wantError(t, Write(t.TempDir(), Lookup("typo")), "choose from example-i")
	wantError(t, Write(t.TempDir(), tiny("../a", 1, nil)), "its name")
	wantError(t, Write(t.TempDir(), tiny("a", 1, nil), tiny("a", 1, nil)), "two experiments")
	wantError(t, Write(t.TempDir(), tiny("a", 1, func(r *Result) { *r = r.Expect("typo", 0, 0, 0) })), `"typo"`)
}

func TestOnlyItsOwnFilesAreReplaced(t *testing.T) {
	dir := t.TempDir()
	write := func(name string) { must(t, os.WriteFile(filepath.Join(dir, name), []byte("mine"), 0o600)) }
	write("notes.txt")
	must(t, Write(dir, tiny("a", 1, nil)))
	write("data/a-costs.csv")
	before := read(t, dir, manifestName)
	wantError(t, Write(dir, tiny("a", 2, nil)), "a-costs.csv", "nothing was written")
	if read(t, dir, manifestName) != before {
		t.Error("a refused run changed the manifest")
	}
	must(t, Write(dir, tiny("b", 1, nil)))
	if _, err := os.Stat(filepath.Join(dir, "figures/a-costs.png")); err == nil || read(t, dir, "notes.txt")+read(t, dir, "data/a-costs.csv") != "minemine" {
		t.Error("the earlier run's files must go, and the user's stay")
	}
	write(manifestName)
	wantError(t, Write(dir, tiny("b", 1, nil)), "not the manifest")
}

func TestAnInterruptedRunLooksUnfinishedAndIsMended(t *testing.T) {
	dir := t.TempDir()
	stopped := Experiment{Name: "b", Run: func() Result {
		if left, _ := fs.Glob(os.DirFS(dir), "[^.]*"); len(left) > 0 {
			t.Errorf("before the run ends the folder shows %q", left)
		}
		return Result{Err: errors.New("stop")}
	}}
	wantError(t, Write(dir, tiny("a", 1, nil), stopped), "stop")

	// The state of a run that was killed while it moved its files into place.
	must(t, Write(dir, tiny("a", 1, nil)))
	must(t, errors.Join(os.Rename(filepath.Join(dir, manifestName), filepath.Join(dir, journalName)), os.Remove(filepath.Join(dir, htmlName))))
	wantError(t, Settings{Against: dir}.Write(t.TempDir(), tiny("a", 1, nil)), "no complete appendix")
	must(t, Write(dir, tiny("a", 2, nil)))
	if left, _ := fs.Glob(os.DirFS(dir), ".*"); len(left) > 0 {
		t.Errorf("%q are left", left)
	}
}

func TestAgainstAnEarlierRun(t *testing.T) {
	against := Settings{Against: t.TempDir()}
	must(t, Write(against.Against, tiny("a", 0.1, nil), tiny("b", 1, nil)))
	must(t, against.Write(t.TempDir(), tiny("a", 0.1+1e-12, nil)))
	wantError(t, against.Write(t.TempDir(), tiny("a", 0.11, nil), tiny("c", 1, nil)), "data/a-costs.csv", "cum_move was", "line 3", "c is not in")
	err := against.Write(t.TempDir(), tiny("a", 0.11, func(r *Result) { r.Figures[0].Tolerance = 0.5 }))
	if wantError(t, err, "theorems.csv"); strings.Contains(err.Error(), "a-costs.csv") {
		t.Errorf("a figure's own tolerance was not used: %v", err)
	}
	against.Tolerance = 0.5
	must(t, against.Write(t.TempDir(), tiny("a", 0.11, nil)))
}

// testdata/format-1 is an appendix in format version 1, less its figures and reports. Every release must read it.
func TestFormatOneIsRead(t *testing.T) {
	must(t, Settings{Against: "testdata/format-1"}.Write(t.TempDir(), Lookup("ogd-bound")))
	future := t.TempDir()
	newer := strings.Replace(read(t, "testdata/format-1", manifestName), `"format_version": 1`, `"format_version": 99`, 1)
	must(t, os.WriteFile(filepath.Join(future, manifestName), []byte(newer), 0o600))
	wantError(t, Write(future, Lookup("ogd-bound")), "format version 99")
}

func TestNamesStayText(t *testing.T) {
	const name = `=<script>"a" 5% x_1 \input{b} η 漢`
	dir := t.TempDir()
	must(t, Write(dir, Experiment{Name: "a", Title: name, Run: func() Result {
		return Compare(datasets.Alternating(2, 5), soco.OGD(soco.Constant(1)).Named(name))
	}}))
	for file, want := range map[string]string{
		htmlName:     `=&lt;script&gt;&#34;a&#34;`,
		latexName:    `5\% x\_1 \textbackslash{}input\{b\} \ensuremath{\eta} {[}U+6F22]`,
		theoremsFile: `"'=<script>""a""`,
	} {
		if text := read(t, dir, file); !strings.Contains(text, want) || file != theoremsFile && strings.Contains(text, "<script") {
			t.Errorf("%s lacks %s", file, want)
		}
	}
}
