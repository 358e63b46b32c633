// Package lab sets up and runs GoNB, JupyterLab and nbgrader for the soco command.
package lab

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
)

// Module is the path of the module whose source the notebooks import.
const Module = "github.com/socolab/socolab"

// Source returns the folder that holds the module: a checkout, or Go's module cache.
func Source(ctx context.Context) (string, error) {
	_, file, _, _ := runtime.Caller(0)
	if root := filepath.Join(file, "../../../.."); filepath.IsAbs(root) && exists(filepath.Join(root, "go.mod")) {
		return root, nil
	}
	// The binary was built with -trimpath, or its source has moved since.
	wanted := Module
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Path == Module && info.Main.Sum != "" {
		wanted += "@" + info.Main.Version
		if _, err := goOutput(ctx, "", "mod", "download", wanted); err != nil {
			return "", err
		}
	}
	root, err := goOutput(ctx, "", "list", "-m", "-f", "{{.Dir}}", wanted)
	if err != nil || root == "" {
		return "", errors.Join(errors.New("cannot find socolab's source: run this in its checkout, or install the command again"), err)
	}
	return root, nil
}

func goOutput(ctx context.Context, dir string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	var stderr bytes.Buffer
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w\n%s", strings.Join(args, " "), err, &stderr)
	}
	return strings.TrimSuffix(string(out), "\n"), nil
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// Notebooks returns the notebooks that lie directly in dir.
func Notebooks(dir string) (paths []string) {
	names, _ := fs.Glob(os.DirFS(dir), "*.ipynb") // fails only for a bad pattern
	for _, name := range names {
		paths = append(paths, filepath.Join(dir, name))
	}
	return paths
}

// CopyLessons copies the lessons and their sample table into dir, without the
// assignments and their solutions, unless dir or a folder in it has notebooks.
func CopyLessons(source, dir string) (copied bool, err error) {
	if nested, _ := fs.Glob(os.DirFS(dir), "*/*.ipynb"); len(Notebooks(dir))+len(nested) > 0 {
		return false, nil
	}
	lessons := filepath.Join(source, "notebooks")
	entries, err := os.ReadDir(lessons)
	for _, entry := range entries {
		if err == nil && !entry.IsDir() {
			err = copyIfAbsent(filepath.Join(lessons, entry.Name()), filepath.Join(dir, entry.Name()))
		}
	}
	return err == nil, err
}

func copyIfAbsent(from, to string) error {
	if exists(to) {
		return nil
	}
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return replaceFile(to, data, 0o644)
}

// replaceFile writes a file whole or not at all.
func replaceFile(path string, data []byte, mode fs.FileMode) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	draft := fmt.Sprintf("%s.%d.tmp", path, os.Getpid())
	if err := os.WriteFile(draft, data, mode); err != nil {
		return errors.Join(err, os.RemoveAll(draft))
	}
	return os.Rename(draft, path)
}
