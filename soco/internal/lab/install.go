package lab

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
)

// InstallUserKernel registers the kernel with this user's own Jupyter and VS Code, and
// returns its folder. The kernel goes on using the module's folder and the Go installation.
func InstallUserKernel(ctx context.Context) (string, error) {
	data, err := userDataDir(runtime.GOOS)
	if err != nil {
		return "", err
	}
	return installKernel(ctx, data, func(in *installer, k kernel, dir string) error {
		if err := in.warm(k); err != nil {
			return err
		}
		tools := filepath.Join(dir, "bin") // as those in the cache may be deleted
		if err := copyTree(k.tools, tools); err != nil {
			return err
		}
		k.tools = tools
		return k.write(dir)
	})
}

// userDataDir returns Jupyter's data folder for this user.
func userDataDir(goos string) (string, error) {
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

// installKernel builds the kernel, and has fill put it in its place in a Jupyter data folder.
func installKernel(ctx context.Context, data string,
	fill func(in *installer, k kernel, dir string) error) (string, error) {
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
	k, err := in.buildKernel()
	if err != nil {
		return "", err
	}
	in.prune()
	return dir, fill(in, k, dir)
}
