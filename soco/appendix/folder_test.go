package appendix

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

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
	_, err := os.Stat(filepath.Join(dir, "figures/a-costs.png"))
	if err == nil || read(t, dir, "notes.txt") != "mine" || read(t, dir, "data/a-costs.csv") != "mine" {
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
	must(t, os.Remove(filepath.Join(dir, manifestName)))
	must(t, os.Remove(filepath.Join(dir, htmlName)))
	wantError(t, Settings{Against: dir}.Write(t.TempDir(), tiny("a", 1, nil)), "no complete appendix")
	must(t, Write(dir, tiny("a", 2, nil)))
	if _, err := os.Stat(filepath.Join(dir, ".soco-staging")); err == nil {
		t.Error("the staging folder is left")
	}
}

func TestASecondRunIntoAFolderIsRefused(t *testing.T) {
	dir := t.TempDir()
	must(t, Write(dir, tiny("first", 1, nil), tiny("during", 1, func(*Result) {
		wantError(t, Write(dir, tiny("first", 2, nil)), "another run")
	})))
	alone := t.TempDir()
	must(t, Write(alone, tiny("first", 1, nil)))
	if read(t, dir, "data/first-costs.csv") != read(t, alone, "data/first-costs.csv") {
		t.Error("the folder holds the refused run's data")
	}
	must(t, Write(dir, tiny("after", 1, nil)))
}

func TestAFileEditedDuringTheRunIsKept(t *testing.T) {
	dir := t.TempDir()
	must(t, Write(dir, tiny("a", 1, nil)))
	edit := func(*Result) { must(t, os.WriteFile(filepath.Join(dir, "data/a-costs.csv"), []byte("mine"), 0o600)) }
	must(t, Write(dir, tiny("b", 1, edit)))
	contains(t, read(t, dir, "data/a-costs.csv"), "mine")
}

func TestAFolderThatWasCopiedWithoutItsHiddenFilesIsReplaced(t *testing.T) {
	dir := t.TempDir()
	must(t, Write(dir, tiny("a", 1, nil)))
	hidden, _ := fs.Glob(os.DirFS(dir), ".*")
	for _, name := range hidden {
		must(t, os.Remove(filepath.Join(dir, name)))
	}
	must(t, Write(dir, tiny("a", 2, nil)))
}
