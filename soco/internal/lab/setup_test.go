//go:build unix

package lab

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

// fakeTools makes a home folder, and a PATH that holds only the given shell scripts. They can log to $LOG.
func fakeTools(t *testing.T, scripts map[string]string) (log func() string) {
	dir := t.TempDir()
	for name, script := range scripts {
		if err := os.WriteFile(filepath.Join(dir, name), []byte("#!/bin/sh\nPATH=/usr/bin:/bin\n"+script), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	for _, name := range []string{"HOME", "XDG_CACHE_HOME", "PATH"} {
		t.Setenv(name, dir)
	}
	t.Setenv("LOG", filepath.Join(dir, "log"))
	return func() string {
		text, _ := os.ReadFile(filepath.Join(dir, "log"))
		return string(text)
	}
}

func findLab(t *testing.T) (string, error) {
	in, err := newInstaller(t.Context(), io.Discard)
	if err != nil {
		return "", err
	}
	path, err := in.find(JupyterLab)
	return path, errors.Join(err, in.lock.Close())
}

// $5 is the prefix. The script fails if an earlier attempt left anything there.
const fakeConda = `mkdir "$5" || exit 1; echo install >> "$LOG"; sleep 0.3; mkdir "$5/bin"; touch "$5/bin/jupyter-lab"`

func TestTwoSetUpsAtOnceInstallOnce(t *testing.T) {
	log := fakeTools(t, map[string]string{"micromamba": fakeConda})
	var both sync.WaitGroup
	for range 2 {
		both.Go(func() {
			if path, err := findLab(t); err != nil || !exists(path) {
				t.Errorf("%s: %v", path, err)
			}
		})
	}
	if both.Wait(); log() != "install\n" {
		t.Errorf("the log is %q", log())
	}
}

func TestAnInterruptedSetUpIsMended(t *testing.T) {
	log := fakeTools(t, map[string]string{"conda": fakeConda})
	path, err := findLab(t)
	if err := errors.Join(err, os.Remove(filepath.Join(path, "../../.ready"))); err != nil {
		t.Fatal(err)
	}
	if _, err := findLab(t); err != nil || log() != "install\ninstall\n" {
		t.Errorf("the log is %q: %v", log(), err)
	}
}

func TestInstallersAreTriedInOrder(t *testing.T) {
	log := fakeTools(t, map[string]string{
		"mamba":   `echo mamba >> "$LOG"; exit 1`,
		"python3": `echo "$2" >> "$LOG"; if [ "$2" = venv ]; then mkdir -p "$3/bin"; cp "$0" "$3/bin/python"; fi`,
	})
	if _, err := findLab(t); err != nil || log() != "mamba\nvenv\npip\n" {
		t.Errorf("the log is %q: %v", log(), err)
	}
	log = fakeTools(t, map[string]string{"jupyter-lab": "", "conda": fakeConda})
	if _, err := findLab(t); err != nil || log() != "" {
		t.Errorf("with JupyterLab on PATH the log is %q: %v", log(), err)
	}
	fakeTools(t, nil)
	if _, err := findLab(t); !errors.Is(err, ErrNoJupyter) || !strings.Contains(err.Error(), "install micromamba") {
		t.Errorf("with no installer: %v", err)
	}
}

func TestLessonsAreCopiedOnlyWhereThereAreNone(t *testing.T) {
	source, err := Source(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	dir := filepath.Join(t.TempDir(), "new [folder]")
	if copied, err := CopyLessons(source, dir); !copied || err != nil || exists(filepath.Join(dir, "assignments")) || !exists(filepath.Join(dir, "sample.csv")) {
		t.Fatalf("copied %v: %v", copied, err)
	}
	lessons := Notebooks(dir)
	if err := os.Remove(lessons[0]); err != nil {
		t.Fatal(err)
	}
	if copied, err := CopyLessons(source, dir); copied || err != nil || !slices.Equal(Notebooks(dir), lessons[1:]) {
		t.Errorf("a folder with notebooks was changed: %v", err)
	}
}
