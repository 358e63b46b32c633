//go:build unix

package lab

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"syscall"
	"time"
)

// command makes a process group of its own, so Ctrl-C reaches it only as the SIGTERM
// that ctx sends. On SIGINT Jupyter would stop to ask whether the user meant it.
func command(ctx context.Context, name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM) }
	cmd.WaitDelay = 10 * time.Second
	return cmd
}

// lock takes a lock that ends when the file is closed, or its holders die.
func lock(ctx context.Context, path string, waiting func()) (*os.File, error) {
	file, err := os.Create(path)
	for tries := 0; err == nil; tries++ {
		if err = syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); err == nil {
			return file, nil
		}
		if errors.Is(err, syscall.EWOULDBLOCK) {
			if tries == 0 {
				waiting()
			}
			time.Sleep(100 * time.Millisecond)
			err = ctx.Err()
		}
	}
	_ = file.Close() // nothing was written to it
	return nil, err
}
