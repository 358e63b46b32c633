package appendix

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/socolab/socolab/datasets"
	"github.com/socolab/socolab/soco"
)

func TestAgainstAnEarlierRun(t *testing.T) {
	against := Settings{Against: t.TempDir()}
	must(t, Write(against.Against, tiny("a", 0.1, nil), tiny("b", 1, nil)))
	must(t, against.Write(t.TempDir(), tiny("a", 0.1+1e-12, nil)))
	wantError(t, against.Write(t.TempDir(), tiny("a", 0.11, nil)), "data/a-costs.csv", "cum_move was", "line 3")
	rough, dir := tiny("a", 0.11, nil), t.TempDir()
	rough.Gap = 0.5
	must(t, against.Write(dir, rough))
	contains(t, read(t, dir, htmlName), "allowed its solver&#39;s gap, 0.5")
	against.Tolerance = 0.5
	must(t, against.Write(t.TempDir(), tiny("a", 0.11, nil)))
}

// testdata/format-1 is an appendix in format version 1, less its figures and reports. Every release must read it.
func TestFormatOneIsRead(t *testing.T) {
	must(t, Settings{Against: "testdata/format-1"}.Write(t.TempDir(), Lookup("ogd-bound")))
	stored := t.TempDir()
	must(t, os.CopyFS(stored, os.DirFS("testdata/format-1")))
	must(t, Settings{Against: stored}.Write(stored, Lookup("ogd-bound")))
	contains(t, read(t, stored, htmlName), "agree for 1 of 1 experiment")

	future := t.TempDir()
	old := read(t, "testdata/format-1", manifestName)
	newer := strings.Replace(old, `"format_version": 1`, `"format_version": 99`, 1)
	must(t, os.WriteFile(filepath.Join(future, manifestName), []byte(newer), 0o600))
	wantError(t, Write(future, Lookup("ogd-bound")), "format version 99")
}

// testdata/iterative-solver has an experiment in which plans tie, from a solver that broke the ties otherwise.
func TestARealDifferenceFromAnEarlierSolverIsReported(t *testing.T) {
	err := Settings{Against: "testdata/iterative-solver"}.Write(t.TempDir(), Lookup("lookahead"))
	wantError(t, err, "lookahead-main.csv", "ratio was")
}

func TestTheoremsAreMatchedByName(t *testing.T) {
	checks := soco.Check(datasets.Alternating(2, 5), soco.KLazyGD(2, soco.Constant(1)).Named("OGD"))
	keep := func(rows ...int) Experiment {
		return Experiment{Name: "a", Run: func() Result { return Result{Checks: checks.Subset(rows)} }}
	}
	against := Settings{Against: t.TempDir()}
	must(t, Write(against.Against, keep(2, 0)))
	must(t, against.Write(t.TempDir(), keep(0, 1, 2)))
	wantError(t, against.Write(t.TempDir(), keep(0, 1)), "no row for klazy-halved of OGD")
}

func TestTheComparisonIsRecordedAndWhatIsNewIsNoFailure(t *testing.T) {
	against, dir := Settings{Against: t.TempDir()}, t.TempDir()
	must(t, Write(against.Against, tiny("a", 1, nil)))
	addTable := func(r *Result) { r.Tables = []Table{{Name: "more", Data: r.Checks}} }
	must(t, against.Write(dir, tiny("a", 1, addTable), tiny("b", 1, nil)))
	m, err := readManifest(dir)
	must(t, err)
	if got := fmt.Sprint(m.Against.Agree, m.Against.New, m.Against.Tolerance); got != "[a] [data/a-more.csv b] 1e-06" {
		t.Errorf("the manifest records %s", got)
	}
	sum := sha256.Sum256([]byte(read(t, against.Against, manifestName)))
	if m.Against.ManifestHash != fmt.Sprintf("%x", sum) {
		t.Errorf("the earlier manifest's hash is recorded as %q", m.Against.ManifestHash)
	}
	contains(t, read(t, dir, htmlName), "agree for 1 of 1 experiment", "not compared: data/a-more.csv, b")
	contains(t, read(t, dir, latexName), "agree for 1 of 1 experiment")
	wantError(t, Settings{Against: dir}.Write(t.TempDir(), tiny("a", 1, nil)), "a-more.csv", "only one of the two")
}

func TestOneExperimentsLargeTotalsDoNotExcuseAnothers(t *testing.T) {
	total := func(name string, ours float64) Experiment {
		return Experiment{Name: name, Run: func() Result { return Result{Totals: []Total{{"l", "q", ours, ours, 0}}} }}
	}
	against := Settings{Against: t.TempDir()}
	must(t, Write(against.Against, total("large", 1e9), total("small", 1)))
	wantError(t, against.Write(t.TempDir(), total("large", 1e9), total("small", 2)), "small: data/totals.csv", "line 3")
}
