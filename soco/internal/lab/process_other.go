//go:build !unix

package lab

import "os/exec"

// There is no kernel here, but the command must still build, for "soco reproduce".

var command = exec.CommandContext

func umask(int) int { return 0 }
