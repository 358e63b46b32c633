//go:build unix

package lab

import (
	"context"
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

var umask = syscall.Umask
