package lab

import (
	"encoding/json"
	"errors"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// kernelName is stock GoNB's too, so a notebook opens with either.
const kernelName = "gonb"

// kernel says where the parts of a Go kernel are.
type kernel struct {
	source  string // the module
	tools   string // GoNB, goimports and gopls
	goroot  string
	goflags string
	warm    string // a build cache that all users start from, or "" if each keeps their own
}

// buildKernel builds GoNB and its helpers.
func (in *installer) buildKernel(source string) (kernel, error) {
	settings, err := in.run(source, nil, "go", "env", "GOROOT", "GOVERSION", "GOFLAGS")
	if err != nil {
		return kernel{}, err
	}
	values := strings.Split(settings, "\n")
	goroot, version, flags := values[0], values[1], strings.Fields(values[2])
	// -mod would break the workspace in which cells build, and -buildvcs fails in another user's checkout.
	flags = slices.DeleteFunc(flags, func(flag string) bool { return strings.Contains(flag, "-mod") })
	flags = append(flags, "-buildvcs=false")

	dir := filepath.Join(in.cache, "tools-"+digest(kernelMod, gonbEdits, version))
	k := kernel{source: source, tools: filepath.Join(dir, "bin"), goroot: goroot, goflags: strings.Join(flags, " ")}
	return k, once(dir, func() error { return in.buildTools(k, dir) })
}

func (k kernel) goTool() string { return filepath.Join(k.goroot, "bin", "go") }

// environ returns the settings with which cells are built.
func (k kernel) environ() []string {
	env := []string{
		"SOCO_DIR=" + k.source, "SOCO_WARM=" + k.warm,
		"GOROOT=" + k.goroot, "GOTOOLCHAIN=local", "GOFLAGS=" + k.goflags,
		"GOWORK=", // not "auto", which gopls takes for a file's name
	}
	if k.warm != "" { // the cache must fit users with and without a C compiler
		env = append(env, "CGO_ENABLED=0")
	}
	return env
}

// goAsACell runs go in a workspace like the one in which the kernel builds its cells.
func (in *installer) goAsACell(k kernel, args ...string) (string, error) {
	dir, env := filepath.Join(in.cache, "warm"), k.environ()
	if k.warm != "" {
		env = append(env, "GOCACHE="+k.warm, "GOCACHEPROG=")
	}
	files := map[string]string{"go.mod": "module cell\n"}
	if err := errors.Join(os.RemoveAll(dir), writeFiles(dir, files)); err != nil {
		return "", err
	}
	if _, err := in.run(dir, env, k.goTool(), "work", "init", ".", k.source); err != nil {
		return "", err
	}
	return in.run(dir, env, k.goTool(), args...)
}

// warm compiles two packages that import everything that the lessons do.
func (in *installer) warm(k kernel) error {
	log.Printf("compiling socolab from %s, so that the first cell is quick", k.source)
	_, err := in.goAsACell(k, "build", Module+"/soco/appendix", Module+"/soco/pep...")
	return err
}

// write puts kernel.json in dir, with the folder kernel: the stand-in for go, the grading package and the settings.
func (k kernel) write(dir string) error {
	literal := strings.NewReplacer("$", "$$").Replace // Jupyter expands variables in env
	path := strings.Join([]string{filepath.Join(dir, "bin"), k.tools, filepath.Dir(k.goTool())}, ":")
	env := map[string]string{"PATH": literal(path) + ":${PATH}", kernelMarker: "${" + runMarker + "}"}
	for _, setting := range k.environ() {
		name, value, _ := strings.Cut(setting, "=")
		env[name] = literal(value)
	}
	argv := []string{
		filepath.Join(k.tools, "gonb"), "--kernel", "{connection_file}",
		// Without this, a log lacks the compiler's message.
		"-raw_error",
		"-logtostderr=false", "-log_file=" + os.DevNull, "-stderrthreshold=FATAL", // no chatter
	}
	spec, err := json.MarshalIndent(map[string]any{
		"argv": argv, "env": env, "display_name": "Go (gonb)", "language": "go", "interrupt_mode": "message",
	}, "", " ")
	files := filepath.Join(k.source, "soco", "internal", "lab", "kernel")
	return errors.Join(err,
		copyTree(files, dir, "go.sh"),
		copyFile(filepath.Join(files, "go.sh"), filepath.Join(dir, "bin", "go"), 0o755),
		replaceFile(filepath.Join(dir, "kernel.json"), spec, 0o644),
	)
}
