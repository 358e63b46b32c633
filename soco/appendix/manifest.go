package appendix

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
)

const (
	module        = "github.com/socolab/socolab"
	manifestName  = "manifest.json"
	formatName    = "socolab-appendix"
	formatVersion = 1
)

type manifest struct {
	Format        string            `json:"format"`
	FormatVersion int               `json:"format_version"`
	Module        string            `json:"module"`
	ModuleVersion string            `json:"module_version"`
	Go            string            `json:"go_version"`
	Platform      string            `json:"platform"`
	Experiments   []manifestEntry   `json:"experiments"`
	Failures      []string          `json:"failures"`
	Files         map[string]string `json:"sha256"`
	// Replaced appears only in the journal: the files of the appendix that is being replaced.
	Replaced map[string]string `json:"replaced,omitempty"`
}

type manifestEntry struct {
	Name       string         `json:"name"`
	Title      string         `json:"title"`
	Parameters map[string]any `json:"parameters"`
	Data       []string       `json:"data"`
}

func (o outcome) entry() manifestEntry {
	e := manifestEntry{Name: o.Name, Title: o.Title, Parameters: o.Parameters}
	for _, f := range o.Figures {
		e.Data = append(e.Data, "data/"+o.stem(f)+".csv")
	}
	return e
}

func newManifest() manifest {
	m := manifest{
		Format: formatName, FormatVersion: formatVersion, Module: module, ModuleVersion: "(devel)",
		Go: runtime.Version(), Platform: runtime.GOOS + "/" + runtime.GOARCH, Failures: []string{},
	}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, dep := range append(slices.Clone(info.Deps), &info.Main) {
			if dep.Path == module && dep.Version != "" && dep.Replace == nil {
				m.ModuleVersion = dep.Version
			}
		}
	}
	return m
}

func readManifest(path string) (m manifest, err error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return m, err
	}
	if json.Unmarshal(text, &m) != nil || m.Format != formatName {
		return m, fmt.Errorf("%s is not the manifest of an appendix", path)
	}
	if m.FormatVersion > formatVersion {
		return m, fmt.Errorf("%s has format version %d, and this release reads up to %d: use a newer one", path, m.FormatVersion, formatVersion)
	}
	for _, files := range []map[string]string{m.Files, m.Replaced} {
		for name := range files {
			if !filepath.IsLocal(name) {
				return m, fmt.Errorf("%s lists %s, which is outside its folder", path, name)
			}
		}
	}
	return m, nil
}
