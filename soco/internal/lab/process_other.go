//go:build !unix

package lab

import (
	"context"
	"errors"
	"os"
	"os/exec"
)

// There is no kernel here, but the command must still build, for "soco reproduce".

var command = exec.CommandContext

func lock(context.Context, string, func()) (*os.File, error) { return nil, errors.ErrUnsupported }
