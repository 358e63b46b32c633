package lab

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/gofrs/flock"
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
	return &Lab{Source: source, program: program, jupyter: jupyter}, nil
}

// installer is one turn at the cache folder, which no other process has meanwhile.
type installer struct {
	ctx   context.Context
	cache string
	turn  *flock.Flock
}

func newInstaller(ctx context.Context) (*installer, error) {
	if runtime.GOOS == "windows" {
		return nil, fmt.Errorf("this command is %w on native Windows, where GoNB does not run: use WSL", ErrUnavailable)
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, err
	}
	in := &installer{ctx: ctx, cache: filepath.Join(cache, "socolab")}
	if err := os.MkdirAll(in.cache, 0o777); err != nil {
		return nil, err
	}
	in.turn = flock.New(filepath.Join(in.cache, "lock"))
	if held, err := in.turn.TryLock(); held || err != nil {
		return in, err
	}
	log.Print("waiting for another set-up to finish")
	_, err = in.turn.TryLockContext(ctx, 100*time.Millisecond)
	return in, err
}

// finish ends the turn.
func (in *installer) finish() {
	_ = in.turn.Close() // nothing was written to it
}

// once fills dir unless an earlier call finished doing so. What an interrupted one left is discarded.
func once(dir string, fill func() error) error {
	const ready = ".ready"
	if exists(filepath.Join(dir, ready)) {
		return nil
	}
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	if err := fill(); err != nil {
		return err
	}
	return writeFiles(dir, map[string]string{ready: ""})
}

// run runs one step of the set-up, and returns what it prints.
func (in *installer) run(dir string, env []string, name string, args ...string) (string, error) {
	return capture(command(in.ctx, name, args...), dir, env...)
}
