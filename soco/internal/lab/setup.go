package lab

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"time"
)

// Lab is a program that is ready to run with the Go kernel. Everything that it
// installs is in the user's cache folder, and is made again if it is deleted.
type Lab struct {
	Source  string // the module's folder
	program string
	jupyter string // a Jupyter data folder that holds only the kernel
}

// Prepare installs whatever the program and the kernel for the module in source still lack, and logs each step.
func Prepare(ctx context.Context, source string, p Program) (*Lab, error) {
	in, err := newInstaller(ctx)
	if err != nil {
		return nil, err
	}
	defer in.finish()
	program, err := in.find(p)
	if err != nil {
		return nil, err
	}
	k, err := in.buildKernel(source)
	if err != nil {
		return nil, err
	}
	if err := in.warm(k); err != nil {
		return nil, err
	}
	jupyter := filepath.Join(in.cache, "jupyter-"+digest(fmt.Sprint(k)))
	if err := k.write(filepath.Join(jupyter, "kernels", kernelName)); err != nil {
		return nil, err
	}
	if err := markReady(jupyter); err != nil {
		return nil, err
	}
	in.prune()
	return &Lab{Source: source, program: program, jupyter: jupyter}, nil
}

// installer is one turn at the cache folder, which no other process has meanwhile.
type installer struct {
	ctx   context.Context
	cache string
	turn  *os.File
}

func newInstaller(ctx context.Context) (*installer, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, err
	}
	in := &installer{ctx: ctx, cache: filepath.Join(cache, "socolab")}
	if err := os.MkdirAll(in.cache, 0o777); err != nil {
		return nil, err
	}
	if in.turn, err = os.Create(filepath.Join(in.cache, "lock")); err != nil {
		return nil, err
	}
	for tries := 0; ; tries++ {
		locked, err := tryLock(in.turn)
		if locked {
			return in, nil
		}
		if err := errors.Join(err, ctx.Err()); err != nil {
			in.finish()
			return nil, err
		}
		if tries == 0 {
			log.Print("waiting for another set-up to finish")
		}
		time.Sleep(100 * time.Millisecond)
	}
}

// finish ends the turn.
func (in *installer) finish() {
	_ = in.turn.Close() // nothing was written to it
}

// once fills dir unless an earlier call finished doing so. What an interrupted one left is discarded.
func once(dir string, fill func() error) error {
	if !exists(filepath.Join(dir, readyFile)) {
		if err := os.RemoveAll(dir); err != nil {
			return err
		}
		if err := fill(); err != nil {
			return err
		}
	}
	return markReady(dir)
}

// readyFile marks a folder of the cache as complete.
const readyFile = ".ready"

// markReady also makes the folder's time that of its last use, since the file is made anew.
func markReady(dir string) error { return writeFiles(dir, map[string]string{readyFile: ""}) }

// keepUnused lets a user go back and forth between versions without installing again.
const keepUnused = 30 * 24 * time.Hour

// prune deletes what other versions installed, once it has long been unused.
func (in *installer) prune() {
	entries, _ := os.ReadDir(in.cache)
	current := map[string]bool{JupyterLab.folder(): true, Nbgrader.folder(): true, Quarto.folder(): true}
	for _, entry := range entries {
		dir := filepath.Join(in.cache, entry.Name())
		info, err := entry.Info()
		if err == nil && info.IsDir() && time.Since(info.ModTime()) > keepUnused && !current[entry.Name()] {
			_ = os.Remove(filepath.Join(dir, readyFile)) // first, so that a remnant is never taken as complete
			_ = os.RemoveAll(dir)                        // a failure costs only space
		}
	}
}

// run runs one step of the set-up, and returns what it prints.
func (in *installer) run(dir string, env []string, name string, args ...string) (string, error) {
	cmd := command(in.ctx, name, args...)
	cmd.ExtraFiles = []*os.File{in.turn} // so the turn lasts as long as a step that outlives this process
	return capture(cmd, dir, env...)
}
