//go:build !unix

package lab

import (
	"fmt"
	"os"
	"os/exec"
)

// There is no kernel here, but the command must still build, for "soco reproduce".

var command = exec.CommandContext

func tryLock(*os.File) (bool, error) {
	return false, fmt.Errorf("this command is %w on native Windows, where GoNB does not run: use WSL", ErrUnavailable)
}

func umask(int) int { return 0 }
