package lab

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
)

// InstallKernel installs the kernel for every user of the Jupyter under prefix, and returns its folder. With no prefix
// it is for this user's own Jupyter and VS Code, and goes on using the module's folder and the Go installation.
func InstallKernel(ctx context.Context, source, prefix string) (string, error) {
	data, err := dataDir(prefix, runtime.GOOS)
	if err != nil {
		return "", err
	}
	dir, err := filepath.Abs(filepath.Join(data, "kernels", kernelName))
	if err != nil {
		return "", err
	}
	old, err := os.ReadFile(filepath.Join(dir, "kernel.json"))
	if err == nil && !bytes.Contains(old, []byte(kernelMarker)) {
		return "", fmt.Errorf("%s holds a kernel that soco did not install: move it away first", dir)
	}
	in, err := newInstaller(ctx)
	if err != nil {
		return "", err
	}
	defer in.finish()
	k, err := in.buildKernel(source)
	if err != nil {
		return "", err
	}
	if prefix != "" {
		return dir, in.share(k, dir)
	}
	if err := in.warm(k); err != nil {
		return "", err
	}
	tools := filepath.Join(dir, "bin") // as those in the cache may be deleted
	if err := copyTree(k.tools, tools); err != nil {
		return "", err
	}
	k.tools = tools
	return dir, k.write(dir)
}

// dataDir returns Jupyter's data folder under prefix, or with none, this user's.
func dataDir(prefix, goos string) (string, error) {
	if prefix != "" {
		return filepath.Join(prefix, "share", "jupyter"), nil
	}
	if dir := os.Getenv("JUPYTER_DATA_DIR"); dir != "" {
		return dir, nil
	}
	home, err := os.UserHomeDir()
	if goos == "darwin" {
		return filepath.Join(home, "Library", "Jupyter"), err
	}
	if dir := os.Getenv("XDG_DATA_HOME"); dir != "" {
		return filepath.Join(dir, "jupyter"), nil
	}
	return filepath.Join(home, ".local", "share", "jupyter"), err
}
