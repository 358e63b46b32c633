package lab

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var (
	globCharacter  = regexp.MustCompile(`[*?[]`)
	printedFailure = regexp.MustCompile(`DataFrame error:|unknown or not implemented`)
	htmlTag        = regexp.MustCompile(`<[^>]*>`)
)

// Execute runs a notebook headless with [Nbconvert], and returns an error for each
// cell that fails. With write, a notebook that passes gets its new outputs.
func (l *Lab) Execute(ctx context.Context, path string, write bool) error {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	before, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if err := checkFormat(before); err != nil {
		return fmt.Errorf("it is not a valid notebook: %w", err)
	}
	pattern := "./" + globCharacter.ReplaceAllString(filepath.Base(path), "[$0]") // nbconvert globs its arguments
	executed, err := l.output(ctx, filepath.Dir(path),
		"--to=notebook", "--execute", "--allow-errors", "--stdout", "--ExecutePreprocessor.kernel_name="+kernelName,
		"--ExecutePreprocessor.timeout=300", "--ExecutePreprocessor.record_timing=False", pattern)
	if err != nil {
		return fmt.Errorf("nbconvert cannot run it: %w", err)
	}
	if err := inspect(executed); err != nil || !write {
		return err
	}
	if now, err := os.ReadFile(path); err != nil || !bytes.Equal(now, before) {
		return errors.New("it was edited while it ran, so its outputs were not saved")
	}
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	return replaceFile(path, append(bytes.TrimSpace(executed), '\n'), info.Mode())
}

// checkFormat finds the faults that Jupyter would report in Python's terms, or without their place.
// It leaves the others to Jupyter, such as a break in the JSON.
func checkFormat(data []byte) error {
	var notebook struct {
		Metadata struct{}
		Cells    []struct {
			Source   any
			Metadata *struct{ Tags []string }
		}
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](json.Unmarshal(data, &notebook)); ok {
		return fmt.Errorf("a JSON %s is out of place at %q", mismatch.Value, "."+strings.ToLower(mismatch.Field))
	}
	for i, cell := range notebook.Cells {
		if cell.Source == nil || cell.Metadata == nil {
			return fmt.Errorf(`cell %d lacks "source" or "metadata"`, i+1)
		}
	}
	return nil
}

// output is one of a cell's, as nbconvert writes it: with each text as a list of lines.
type output struct {
	Type         string `json:"output_type"`
	Name, Evalue string
	Text         []string
	Data         struct {
		HTML []string `json:"text/html"`
	}
}

// inspect returns the failures of a notebook that has run.
func inspect(data []byte) (failures error) {
	var notebook struct {
		Cells []struct {
			Metadata struct{ Tags []string }
			Outputs  []output
		}
	}
	if err := json.Unmarshal(data, &notebook); err != nil {
		return err
	}
	for i, cell := range notebook.Cells {
		var said []string
		for _, out := range cell.Outputs {
			if text, failed := out.failure(); failed {
				said = append(said, text)
			}
		}
		if said != nil && !slices.Contains(cell.Metadata.Tags, "skip-execution") {
			text := strings.TrimSpace(strings.Join(said, ""))
			failures = errors.Join(failures, fmt.Errorf("cell %d: %.2000s", i+1, text))
		}
	}
	return failures
}

// failure also finds what GoNB only prints: a failing shell command, an unknown
// magic, a frame's error, and a false observation.
func (o output) failure() (text string, failed bool) {
	if page := strings.Join(o.Data.HTML, ""); strings.Contains(page, `class="soco-unobserved"`) {
		return html.UnescapeString(htmlTag.ReplaceAllString(page, "")) + "\n", true
	}
	text = strings.Join(o.Text, "")
	failed = o.Type == "error" || o.Name == "stderr" || printedFailure.MatchString(text)
	return text + o.Evalue, failed
}
