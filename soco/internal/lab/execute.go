package lab

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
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
	var executed, log bytes.Buffer
	pattern := "./" + regexp.MustCompile(`[*?[]`).ReplaceAllString(filepath.Base(path), "[$0]") // nbconvert globs its arguments
	if err := l.Run(ctx, filepath.Dir(path), &executed, &log, "--to=notebook", "--execute", "--allow-errors", "--stdout",
		"--ExecutePreprocessor.kernel_name="+kernelName, "--ExecutePreprocessor.timeout=300", "--ExecutePreprocessor.record_timing=False", pattern); err != nil {
		return fmt.Errorf("nbconvert: %w\n%s", err, log.Bytes()[max(0, log.Len()-1500):])
	}
	if err := inspect(executed.Bytes()); err != nil || !write {
		return err
	}
	if now, err := os.ReadFile(path); err != nil || !bytes.Equal(now, before) {
		return errors.New("it was edited while it ran, so its outputs were not saved")
	}
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	return replaceFile(path, append(bytes.TrimSpace(executed.Bytes()), '\n'), info.Mode())
}

// lines is notebook text, which is stored as a string or as a list of them.
type lines string

func (l *lines) UnmarshalJSON(data []byte) error {
	var parts []string
	if json.Unmarshal(data, &parts) == nil {
		*l = lines(strings.Join(parts, ""))
		return nil
	}
	return json.Unmarshal(data, (*string)(l))
}

// inspect also finds the failures that GoNB only prints: a shell command's, an unknown magic, and a frame's error.
func inspect(notebook []byte) (failures error) {
	var parsed struct {
		Cells []struct {
			Metadata struct{ Tags []string }
			Outputs  []struct {
				Type         string `json:"output_type"`
				Name, Evalue string
				Text         lines
			}
		}
	}
	if err := json.Unmarshal(notebook, &parsed); err != nil {
		return err
	}
	for i, cell := range parsed.Cells {
		var said string
		failed := false
		for _, out := range cell.Outputs {
			if out.Type == "error" || out.Name == "stderr" || printedFailure.MatchString(string(out.Text)) {
				said, failed = said+string(out.Text)+out.Evalue, true
			}
		}
		if failed && !slices.Contains(cell.Metadata.Tags, "skip-execution") {
			failures = errors.Join(failures, fmt.Errorf("cell %d: %.2000s", i+1, strings.TrimSpace(said)))
		}
	}
	return failures
}

var printedFailure = regexp.MustCompile(`DataFrame error:|unknown or not implemented`)
