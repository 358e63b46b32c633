package lab

import (
	_ "embed" // the tools' versions and mends
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
)

var (
	// The kernel's tools are pinned apart from go.mod, where they would raise every importer's
	// dependencies, and under other names, since a module's zip leaves out a nested go.mod.
	//go:embed kernel.mod
	kernelMod string
	//go:embed kernel.sum
	kernelSum string
	//go:embed gonb.edits
	gonbEdits string
)

// buildTools builds goimports, gopls and a mended GoNB in dir.
func (in *installer) buildTools(k kernel, dir string) error {
	log.Print("building GoNB, goimports and gopls, which takes a few minutes the first time")
	const gonb = "github.com/janpfeifer/gonb"
	env := append(k.environ(), "GOBIN="+k.tools, "GOWORK=off")
	if err := writeFiles(dir, map[string]string{"go.mod": kernelMod, "go.sum": kernelSum}); err != nil {
		return err
	}
	stock, err := in.run(dir, env, k.goTool(), "list", "-f", "{{.Dir}}", gonb)
	if err != nil {
		return err
	}
	// A copy, since Go lets no overlay replace a file of its module cache.
	if err := copyTree(stock, filepath.Join(dir, "gonb"), "docs", "examples"); err != nil {
		return err
	}
	if err := applyEdits(filepath.Join(dir, "gonb"), gonbEdits); err != nil {
		return err
	}
	if err := writeFiles(dir, map[string]string{"go.mod": kernelMod + "replace " + gonb + " => ./gonb\n"}); err != nil {
		return err
	}
	_, err = in.run(dir, env, k.goTool(), "install", "tool")
	return err
}

// applyEdits changes the files in dir. gonb.edits describes the format.
func applyEdits(dir, edits string) error {
	for edit := range strings.SplitSeq(edits, "\n\n") {
		marked := map[byte]string{}
		for line := range strings.Lines(edit + "\n") {
			marked[line[0]] += line[1:]
		}
		name, old := strings.TrimSpace(marked['@']), marked['-']
		if name == "" {
			continue
		}
		text, err := os.ReadFile(filepath.Join(dir, name))
		if n := strings.Count(string(text), old); err != nil || n != 1 {
			return fmt.Errorf("a mend in gonb.edits no longer fits: %s has this %d times:\n%s", name, n, old)
		}
		mended := strings.Replace(string(text), old, marked['+'], 1)
		if err := writeFiles(dir, map[string]string{name: mended}); err != nil {
			return err
		}
	}
	return nil
}
