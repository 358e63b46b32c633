//go:build unix

package lab

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// fakeTools makes a home folder, and a PATH that holds only the given shell scripts. They can log to $LOG.
func fakeTools(t *testing.T, scripts map[string]string) (log func() string) {
	dir := t.TempDir()
	for name, script := range scripts {
		script = "#!/bin/sh\nPATH=/usr/bin:/bin\n" + script
		if err := replaceFile(filepath.Join(dir, name), []byte(script), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	for _, name := range []string{"HOME", "XDG_CACHE_HOME", "PATH"} {
		t.Setenv(name, dir)
	}
	t.Setenv("MAMBA_EXE", "")
	t.Setenv("CONDA_EXE", "")
	t.Setenv("LOG", filepath.Join(dir, "log"))
	return func() string {
		text, _ := os.ReadFile(filepath.Join(dir, "log"))
		return string(text)
	}
}

func findLab(t *testing.T) (string, error) { return find(t, JupyterLab) }

func find(t *testing.T, p Program) (string, error) {
	in, err := newInstaller(t.Context())
	if err != nil {
		return "", err
	}
	defer in.finish()
	return in.find(p)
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
	both.Wait()
	if log() != "install\n" {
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
	if _, err := findLab(t); !errors.Is(err, ErrUnavailable) || !strings.Contains(err.Error(), "install micromamba") {
		t.Errorf("with no installer: %v", err)
	}
}

func TestAProgramThatCannotRunIsPassedOver(t *testing.T) {
	log := fakeTools(t, map[string]string{"jupyter-lab": "exit 127", "conda": fakeConda})
	if path, err := findLab(t); err != nil || log() != "install\n" || !strings.Contains(path, "socolab") {
		t.Errorf("found %s, and the log is %q: %v", path, log(), err)
	}
}

func TestAnOldQuartoIsPassedOver(t *testing.T) {
	for version, want := range map[string]string{"1.4.550": "install\n", "1.9.38": ""} {
		log := fakeTools(t, map[string]string{"quarto": "echo " + version, "conda": fakeConda})
		if _, err := find(t, Quarto); err != nil || log() != want {
			t.Errorf("with %s the log is %q: %v", version, log(), err)
		}
	}
}

func TestMicromambaIsFoundBehindItsShellFunction(t *testing.T) {
	log := fakeTools(t, map[string]string{"elsewhere/micromamba": fakeConda})
	t.Setenv("MAMBA_EXE", filepath.Join(os.Getenv("HOME"), "elsewhere", "micromamba"))
	if _, err := findLab(t); err != nil || log() != "install\n" {
		t.Errorf("the log is %q: %v", log(), err)
	}
}

func TestFormgraderComesFromNbgradersEnvironment(t *testing.T) {
	fakeTools(t, map[string]string{"jupyter-lab": "", "env/jupyter-lab": "", "env/nbgrader": ""})
	if err := os.Symlink("env/nbgrader", filepath.Join(os.Getenv("PATH"), "nbgrader")); err != nil {
		t.Fatal(err)
	}
	path, err := find(t, Nbgrader)
	l := (&Lab{program: path}).beside("jupyter-lab")
	if err != nil || !strings.HasSuffix(l.program, "env/jupyter-lab") {
		t.Errorf("found %s: %v", l.program, err)
	}
}

func TestAnEnvironmentFollowsItsPackages(t *testing.T) {
	log := fakeTools(t, map[string]string{"conda": fakeConda})
	newer := JupyterLab
	newer.packages = []string{"jupyterlab>=5"}
	for _, p := range []Program{JupyterLab, newer, newer} {
		if _, err := find(t, p); err != nil {
			t.Fatal(err)
		}
	}
	if log() != "install\ninstall\n" {
		t.Errorf("the log is %q", log())
	}
}

func TestJupytersFolderOnEachSystem(t *testing.T) {
	t.Setenv("HOME", "/home/ada")
	for _, c := range []struct{ goos, xdg, jupyter, want string }{
		{"linux", "", "", "/home/ada/.local/share/jupyter"},
		{"linux", "/data", "", "/data/jupyter"},
		{"darwin", "/data", "", "/home/ada/Library/Jupyter"},
		{"darwin", "", "/mine", "/mine"},
	} {
		t.Setenv("XDG_DATA_HOME", c.xdg)
		t.Setenv("JUPYTER_DATA_DIR", c.jupyter)
		if got, err := dataDir("", c.goos); got != c.want || err != nil {
			t.Errorf("%+v gives %s: %v", c, got, err)
		}
	}
}

func TestAMendThatNoLongerFitsStopsTheBuild(t *testing.T) {
	const edits = "# Why.\n\n@ a.go\n-one\n+1\n+\n\n@ a.go\n-two\n-three\n+5\n"
	for text, want := range map[string]string{
		"one\ntwo\nthree\n": "1\n\n5\n", "one\ntwo\n": "", "one\none\ntwo\nthree\n": "",
	} {
		dir := t.TempDir()
		err := errors.Join(writeFiles(dir, map[string]string{"a.go": text}), applyEdits(dir, edits))
		got, _ := os.ReadFile(filepath.Join(dir, "a.go"))
		if (err != nil) != (want == "") || err == nil && string(got) != want {
			t.Errorf("%q became %q: %v", text, got, err)
		}
	}
}
