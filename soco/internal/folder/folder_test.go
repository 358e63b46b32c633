package folder

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, path, text string) {
	t.Helper()
	must(t, errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)))
}

// run puts the text in each of the named files, and in the file "last".
func run(t *testing.T, dir, text string, names ...string) error {
	t.Helper()
	f, err := Open(dir, nil)
	must(t, err)
	for _, name := range append(names, "last") {
		write(t, f.Staged(name), text)
	}
	return errors.Join(f.Commit("last"), f.Close())
}

// holds takes "" for a file that is not there.
func holds(t *testing.T, dir string, texts map[string]string) {
	t.Helper()
	for name, want := range texts {
		if got, _ := os.ReadFile(filepath.Join(dir, name)); string(got) != want {
			t.Errorf("%s holds %q, and should hold %q", name, got, want)
		}
	}
}

func refused(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("the error %q does not say %q", err, want)
	}
}

func TestARunReplacesOnlyAnEarlierRunsFiles(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "my [book]")
	must(t, run(t, dir, "first", "deleted", "edited", "figures/old"))
	for _, name := range []string{"notes", "edited", "figures/photo"} {
		write(t, filepath.Join(dir, name), "mine")
	}
	must(t, os.Remove(filepath.Join(dir, "deleted")))
	refused(t, run(t, dir, "refused", "edited"), "has been edited")
	must(t, run(t, dir, "second", "figures/new"))
	refused(t, run(t, dir, "refused", "notes"), "not made by an earlier run")
	holds(t, dir, map[string]string{
		"last": "second", "figures/new": "second", "figures/old": "",
		"notes": "mine", "edited": "mine", "figures/photo": "mine",
	})
}

func TestAMoveThatStopsHalfwayLooksUnfinishedAndIsMended(t *testing.T) {
	dir := t.TempDir()
	must(t, run(t, dir, "first", "a"))
	must(t, os.Symlink("nowhere", filepath.Join(dir, "z"))) // under which nothing can be put
	refused(t, run(t, dir, "second", "b", "z/c"), "z")
	holds(t, dir, map[string]string{"b": "second", "last": ""})
	must(t, run(t, dir, "third", "a"))
	holds(t, dir, map[string]string{"a": "third", "b": "", "last": "third"})
}

func TestARecordReachesNothingOutsideItsFolder(t *testing.T) {
	above := t.TempDir()
	write(t, filepath.Join(above, "thesis"), "mine")
	hash, err := Hash(filepath.Join(above, "thesis"))
	must(t, err)
	_, err = Open(filepath.Join(above, "book"), Hashes{"../thesis": hash})
	refused(t, err, "outside")
}

func TestTheHashIsSHA256(t *testing.T) {
	file := filepath.Join(t.TempDir(), "abc")
	write(t, file, "abc")
	// The example of FIPS 180.
	if got, _ := Hash(file); got != "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad" {
		t.Errorf("the hash is %s", got)
	}
}
