package appendix

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/socolab/socolab/soco/internal/folder"
)

const (
	module        = "github.com/socolab/socolab"
	manifestName  = "manifest.json"
	formatName    = "socolab-appendix"
	formatVersion = 1
)

// manifest is described in docs/reproducing.md. A key may be added within a format version.
type manifest struct {
	Format        string `json:"format"`
	FormatVersion int    `json:"format_version"`

	Module        string `json:"module"`
	ModuleVersion string `json:"module_version"`
	Commit        string `json:"module_commit,omitempty"`
	AuthorModule  string `json:"author_module,omitempty"`
	AuthorVersion string `json:"author_module_version,omitempty"`
	Command       string `json:"command,omitempty"`
	Go            string `json:"go_version"`
	Platform      string `json:"platform"`

	Experiments []manifestEntry `json:"experiments"`
	Checked     tally           `json:"checked"`
	Against     *comparison     `json:"against,omitempty"`
	Failures    []string        `json:"failures"`
	Files       folder.Hashes   `json:"sha256"`
}

type manifestEntry struct {
	Name        string         `json:"name"`
	Title       string         `json:"title"`
	Description string         `json:"description,omitempty"`
	Sources     []string       `json:"sources,omitempty"`
	Parameters  map[string]any `json:"parameters"`
	Data        []string       `json:"data"`
}

func (m manifest) entry(name string) (manifestEntry, bool) {
	for _, e := range m.Experiments {
		if e.Name == name {
			return e, true
		}
	}
	return manifestEntry{}, false
}

func (o outcome) entry() manifestEntry {
	e := manifestEntry{o.Name, o.Title, o.Description, o.Sources, o.Parameters, nil}
	for _, d := range o.datasets() {
		e.Data = append(e.Data, o.DataFile(d.Name))
	}
	return e
}

const noVersion = "(devel)"

// newManifest describes the program that runs. With no command given, an author's is named by its package.
func newManifest(command string, build *debug.BuildInfo) manifest {
	m := manifest{
		Format: formatName, FormatVersion: formatVersion, Module: module, ModuleVersion: noVersion, Command: command,
		Go: runtime.Version(), Platform: runtime.GOOS + "/" + runtime.GOARCH, Failures: []string{},
	}
	if build == nil {
		return m
	}
	for _, dep := range append(slices.Clone(build.Deps), &build.Main) {
		if dep.Path == module && dep.Version != "" && dep.Replace == nil {
			m.ModuleVersion = dep.Version
		}
	}
	if build.Main.Path != module && build.Main.Path != "" {
		m.AuthorModule, m.AuthorVersion = build.Main.Path, cmp.Or(build.Main.Version, noVersion)
		m.Command = cmp.Or(command, "go run "+build.Path)
	}
	return m
}

// checkoutCommit returns the git commit of socolab's source, which "go tool" and "go run" do not
// record. Only a program that they have just built is sure to match that source, so any other gets "".
func checkoutCommit() string {
	program, _ := os.Executable()
	_, file, _, _ := runtime.Caller(0)
	root := filepath.Join(file, "..", "..", "..")
	if _, err := os.Stat(filepath.Join(root, ".git")); err != nil || !strings.Contains(program, "go-build") {
		return ""
	}
	commit, _ := exec.Command("git", "-C", root, "describe", "--always", "--dirty", "--abbrev=12").Output()
	return strings.TrimSpace(string(commit))
}

// readManifest reads that of the appendix in dir, and adds to its Files the one that it does not list: itself.
func readManifest(dir string) (m manifest, err error) {
	path := filepath.Join(dir, manifestName)
	text, err := os.ReadFile(path)
	if err != nil {
		return m, err
	}
	err = json.Unmarshal(text, &m)
	if m.Format == formatName && m.FormatVersion > formatVersion {
		return m, fmt.Errorf("%s has format version %d, and this release reads up to %d: use a newer one",
			path, m.FormatVersion, formatVersion)
	}
	if err != nil || m.Format != formatName || m.Files == nil {
		return m, fmt.Errorf("%s is not the manifest of an appendix", path)
	}
	m.Files[manifestName], err = folder.Hash(path)
	return m, err
}
