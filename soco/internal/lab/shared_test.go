//go:build unix && long

package lab_test

import (
	"bytes"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/socolab/socolab/soco/internal/lab"
)

// plainJupyter runs a notebook with no help from soco, and returns it with its outputs.
func plainJupyter(t *testing.T, notebook string, env ...string) string {
	dir := t.TempDir()
	write(t, filepath.Join(dir, "copy.ipynb"), read(t, notebook))
	nbconvert := prepare(t, lab.Nbconvert).Program()
	return run(t, dir, env, nbconvert, "--to=notebook", "--execute", "--allow-errors", "--stdout", "copy.ipynb")
}

func TestASharedKernelServesANewUserWithNoGoAndNoNetwork(t *testing.T) {
	prepare(t, lab.Nbconvert)
	prefix := t.TempDir()
	must(t, os.Chmod(prefix, 0o700))
	stale := write(t, filepath.Join(prefix, "share/jupyter/kernels/gonb/snapshot-OLD/file"), "")
	var logged bytes.Buffer
	log.SetOutput(&logged)
	defer log.SetOutput(os.Stderr)
	usual := syscall.Umask(0o077)
	dir, err := lab.InstallKernel(t.Context(), findSource(t), prefix)
	syscall.Umask(usual)
	must(t, err)

	if !strings.Contains(logged.String(), "other users cannot start this kernel") {
		t.Errorf("there is no warning of the closed prefix: %s", &logged)
	}
	if _, err := os.Stat(stale); err == nil {
		t.Error("the earlier installation is still there")
	}
	must(t, filepath.Walk(dir, func(path string, info fs.FileInfo, err error) error {
		isAssignment, _ := filepath.Match("hw*.ipynb", filepath.Base(path))
		if err == nil && path != dir && (info.Mode()&0o004 == 0 || isAssignment) {
			t.Fatalf("%s is unreadable, or is an assignment", path)
		}
		return err
	}))
	if len(lab.Notebooks(filepath.Join(dir, "lessons"))) == 0 {
		t.Error("the lessons are missing")
	}

	home := t.TempDir()
	const compilations = "!*echo compiles $(go build -n " + lab.Module + "/soco/appendix 2>&1 | grep -c /compile)."
	out := plainJupyter(t, scratch(t, compilations, figureCell, setUpCell(t), figureCell),
		"JUPYTER_PATH="+filepath.Join(prefix, "share", "jupyter"), "PATH=/usr/bin:/bin", "GOPROXY=off",
		"XDG_CACHE_HOME="+home, "GOCACHE="+home, "GOMODCACHE="+home, "GOROOT="+home)
	if !strings.Contains(out, "compiles 0.") || strings.Count(out, `"image/png":`) != 2 {
		t.Errorf("the notebook is %.5000s", out)
	}
}

func TestAnotherKernelIsNotReplaced(t *testing.T) {
	prefix := t.TempDir()
	spec := write(t, filepath.Join(prefix, "share/jupyter/kernels/gonb/kernel.json"), "{}")
	if _, err := lab.InstallKernel(t.Context(), checkout, prefix); err == nil || read(t, spec) != "{}" {
		t.Errorf("stock GoNB's kernel was replaced: %v", err)
	}
}

func TestAKernelEndsWithItsJupyter(t *testing.T) {
	l := prepare(t, lab.Nbconvert)
	notebook := scratch(t, "!echo $GONB_TMP_DIR >where; kill -9 $JPY_PARENT_PID")
	cmd := exec.Command(l.Program(), "--to=notebook", "--execute", "--stdout", "*.ipynb")
	cmd.Dir = filepath.Dir(notebook)
	cmd.Env = append(cmd.Environ(), "JUPYTER_PATH="+l.JupyterPath())
	if cmd.Run() == nil {
		t.Fatal("nbconvert was not killed")
	}
	workspace := strings.TrimSpace(read(t, filepath.Join(cmd.Dir, "where")))
	for range 600 { // the kernel deletes it as it ends
		if _, err := os.Stat(workspace); err != nil && workspace != "" {
			return
		}
		time.Sleep(100 * time.Millisecond)
	}
	t.Errorf("the kernel still has %q", workspace)
}
