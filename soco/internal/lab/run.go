package lab

import (
	"bytes"
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/prometheus/procfs"
)

// A run sets runMarker, and the kernel's spec copies it to kernelMarker. That picks out
// the run's kernels and their cells, and not a browser that JupyterLab opened.
const runMarker, kernelMarker = "SOCO_RUN", "SOCO_KERNEL_OF"

// Run runs the program in dir. When it ends, or ctx does, so does every cell that it began.
func (l *Lab) Run(ctx context.Context, dir string, stdout, stderr io.Writer, args ...string) error {
	id := rand.Text()
	defer stopKernels(id)
	cmd := command(ctx, l.program, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, stdout, stderr
	cmd.Env = environ(
		runMarker+"="+id,
		"JUPYTERLAB_WORKSPACES_DIR="+filepath.Join(l.jupyter, "workspaces", digest(dir)),
		prepend("JUPYTER_PATH", l.jupyter),
		prepend("JUPYTER_CONFIG_PATH", filepath.Join(l.jupyter, "kernels", kernelName)), // for the settings there
		prepend("PATH", filepath.Dir(l.program)),
	)
	return cmd.Run()
}

// exception matches the message in a Python traceback, which ends at a blank line.
var exception = regexp.MustCompile(`(?ms)^ *[\w.]+(?:Error|Exception): (.+?)\s*(?:^\s*$|\z)`)

// output runs the program, and returns what it prints. Its error is the first exception, as later ones are vaguer.
func (l *Lab) output(ctx context.Context, dir string, args ...string) ([]byte, error) {
	var out, log bytes.Buffer
	err := l.Run(ctx, dir, &out, &log, args...)
	if err == nil {
		return out.Bytes(), nil
	}
	if found := exception.FindSubmatch(log.Bytes()); found != nil {
		return nil, fmt.Errorf("%s", found[1])
	}
	return nil, fmt.Errorf("%w\n%s", err, tail(log.Bytes()))
}

// beside returns the lab that runs another command of the same environment, or failing that, the one on PATH.
func (l *Lab) beside(name string) *Lab {
	if program, err := filepath.EvalSymlinks(l.program); err == nil && exists(filepath.Join(program, "..", name)) {
		name = filepath.Join(program, "..", name)
	}
	return &Lab{l.Source, name, l.jupyter}
}

func prepend(variable, dir string) string {
	if old := os.Getenv(variable); old != "" {
		dir += string(os.PathListSeparator) + old
	}
	return variable + "=" + dir
}

// stopKernels kills what Jupyter's shutdown missed, such as a cell that ignores interrupts.
// It needs Linux's /proc.
func stopKernels(id string) {
	running, _ := procfs.AllProcs()
	for _, p := range running {
		if variables, _ := p.Environ(); !slices.Contains(variables, kernelMarker+"="+id) {
			continue
		}
		if process, err := os.FindProcess(p.PID); err == nil {
			_ = process.Kill() // it may have ended by itself
		}
	}
}

// Serve runs JupyterLab on dir, with extra arguments for it. That of [Nbgrader] has Formgrader.
func (l *Lab) Serve(ctx context.Context, dir string, stdout, stderr io.Writer, extra ...string) error {
	var args []string
	if os.Geteuid() == 0 {
		args = append(args, "--allow-root")
	}
	tour := "00_tour.ipynb"
	if dir == filepath.Join(l.Source, "notebooks") {
		// The whole checkout is served, for the lessons' links to the manual. The assignments hold their solutions.
		dir, tour = l.Source, "notebooks/"+tour
		args = append(args, "--ContentsManager.hide_globs=assignments", "--ContentsManager.preferred_dir=notebooks")
	}
	if exists(filepath.Join(dir, tour)) {
		args = append(args, "--LabApp.default_url=/lab/tree/"+tour)
	}
	return l.beside(JupyterLab.command).Run(ctx, dir, stdout, stderr, append(args, extra...)...)
}
