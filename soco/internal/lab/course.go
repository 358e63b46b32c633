package lab

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"
)

// MakeCourse fills dir with nbgrader's configuration, the assignments' sources and
// the versions to hand out, using [Nbgrader]. It adds what is missing and changes nothing else.
func (l *Lab) MakeCourse(ctx context.Context, dir string, log io.Writer) error {
	assignments := filepath.Join(l.Source, "notebooks", "assignments")
	const config = "nbgrader_config.py"
	if err := copyIfAbsent(filepath.Join(assignments, config), filepath.Join(dir, config)); err != nil {
		return err
	}
	for _, path := range Notebooks(assignments) {
		file := filepath.Base(path)
		name := strings.TrimSuffix(file, ".ipynb")
		if source := filepath.Join(dir, "source", name); len(Notebooks(source)) == 0 { // an instructor may have renamed it
			if err := copyIfAbsent(path, filepath.Join(source, file)); err != nil {
				return err
			}
		}
		if exists(filepath.Join(dir, "release", name)) {
			continue
		}
		if err := l.Run(ctx, dir, log, log, "generate_assignment", "--quiet", name); err != nil {
			return fmt.Errorf("nbgrader generate_assignment %s: %w", name, err)
		}
	}
	return nil
}
