package lab

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// share installs the kernel in dir for every user. The folder gets its own copy of Go, of the module
// and its dependencies, and of the lessons, and a warm build cache. So users need no network and no
// access to the checkout, which holds the solutions.
func (in *installer) share(k kernel, dir string) error {
	defer umask(umask(0o022))
	earlier, _ := fs.Glob(os.DirFS(dir), "snapshot-*")
	// A new folder, so that a failure leaves the installed kernel as it was.
	snapshot := filepath.Join(dir, "snapshot-"+rand.Text()[:8])
	if err := os.MkdirAll(snapshot, 0o755); err != nil {
		return err
	}
	copied, err := in.snapshot(k, snapshot)
	if err != nil {
		return errors.Join(err, os.RemoveAll(snapshot))
	}
	if err := copied.write(dir); err != nil {
		return err
	}
	if closed := closedAbove(filepath.Join(dir, "bin")); closed != "" {
		log.Printf("warning: other users cannot start this kernel, as %s is closed to them. "+
			"Open it with chmod o+rx, or choose another prefix", closed)
	}
	for _, name := range append(earlier, "lessons") {
		if err := os.RemoveAll(filepath.Join(dir, name)); err != nil {
			return err
		}
	}
	_, err = CopyLessons(k.source, filepath.Join(dir, "lessons"))
	return err
}

// closedAbove returns dir or a folder above it that other users cannot enter, or "" if there is none.
func closedAbove(dir string) string {
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		dir = resolved
	}
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		needed := os.FileMode(0o001)
		if filepath.Base(dir) == "kernels" || filepath.Base(dir) == kernelName { // Jupyter lists these
			needed = 0o005
		}
		if info, err := os.Stat(dir); err == nil && info.Mode()&needed != needed {
			return dir
		}
	}
	return ""
}

// snapshot copies all that the kernel uses into dir, and returns the kernel that uses those copies.
func (in *installer) snapshot(k kernel, dir string) (kernel, error) {
	log.Printf("copying Go, socolab from %s, and its dependencies into %s", k.source, dir)
	copied := kernel{
		source: filepath.Join(dir, "socolab"), tools: filepath.Join(dir, "tools"), goroot: filepath.Join(dir, "go"),
		goflags: k.goflags, warm: filepath.Join(dir, "cache"),
	}
	err := errors.Join(
		copyTree(k.tools, copied.tools),
		copyTree(k.goroot, copied.goroot, "test", "api", "doc"),
		copyTree(filepath.Join(k.source, "soco"), filepath.Join(copied.source, "soco")),
		copyTree(filepath.Join(k.source, "datasets"), filepath.Join(copied.source, "datasets")),
	)
	if err != nil {
		return copied, err
	}
	if err := in.copyDependencies(k, dir); err != nil {
		return copied, err
	}
	if err := in.warm(copied); err != nil {
		return copied, err
	}
	return copied, os.RemoveAll(filepath.Join(copied.warm, "trim.txt")) // go.sh writes each kernel's own
}

// copyDependencies copies the modules that socolab imports into dir/modules, and writes a dir/socolab/go.mod
// that points there. Unlike a shared module cache, this leaves each user free to download other modules.
func (in *installer) copyDependencies(k kernel, dir string) error {
	const format = "{{with .Module}}{{.Path}}\t{{.Version}}\t{{.GoVersion}}\t{{.Dir}}{{end}}"
	list, err := in.goAsACell(k, "list", "-deps", "-f", format, Module+"/soco/...")
	if err != nil {
		return err
	}
	files := map[string]string{}
	var requirements string
	for _, line := range slices.Compact(slices.Sorted(strings.SplitSeq(list, "\n"))) {
		fields := strings.Split(line, "\t")
		if len(fields) != 4 {
			continue
		}
		path, version, goVersion, from := fields[0], fields[1], fields[2], fields[3]
		folder := "socolab"
		if path != Module {
			folder = "modules/" + strings.ReplaceAll(path, "/", "_") // flat, as one path may lie inside another
			requirements += fmt.Sprintf("require %s %s\nreplace %[1]s => ../%[3]s\n", path, version, folder)
			err = errors.Join(err, copyTree(from, filepath.Join(dir, folder)))
		}
		// A dependency's own requirements are left out, or Go would download their go.mod files.
		files[folder+"/go.mod"] = fmt.Sprintf("module %s\ngo %s\n", path, cmp.Or(goVersion, "1.16"))
	}
	files["socolab/go.mod"] += requirements
	return errors.Join(err, writeFiles(dir, files))
}

// copyTree copies a folder, without tests and the named entries. It follows links, as packaged Go has them.
func copyTree(from, to string, omit ...string) error {
	info, err := os.Stat(from)
	switch {
	case errors.Is(err, os.ErrNotExist) && exists(from): // a dangling link
		return nil
	case err != nil:
		return err
	case !info.IsDir() && info.Mode()&0o100 != 0:
		return copyFile(from, to, 0o755)
	case !info.IsDir():
		return copyFile(from, to, 0o644)
	}
	entries, err := os.ReadDir(from)
	for _, entry := range entries {
		name := entry.Name()
		isTest := name == "testdata" || strings.HasSuffix(name, "_test.go")
		if err == nil && !isTest && !slices.Contains(omit, name) {
			err = copyTree(filepath.Join(from, name), filepath.Join(to, name))
		}
	}
	return err
}
