package lab

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"strings"
	"time"
)

const courseConfig = "nbgrader_config.py"

// IsCourse reports whether dir is a folder of nbgrader's.
func IsCourse(dir string) bool { return exists(filepath.Join(dir, courseConfig)) }

// MakeCourse adds to dir what it lacks of nbgrader's configuration and the assignments' sources.
// Then it uses [Nbgrader] to make each handout that is missing, or whose source has changed.
func (l *Lab) MakeCourse(ctx context.Context, dir string) error {
	assignments := filepath.Join(l.Source, "notebooks", "assignments")
	if err := copyIfAbsent(filepath.Join(assignments, courseConfig), filepath.Join(dir, courseConfig)); err != nil {
		return err
	}
	for _, path := range Notebooks(assignments) {
		file := filepath.Base(path)
		source := filepath.Join(dir, "source", strings.TrimSuffix(file, ".ipynb"))
		if len(Notebooks(source)) > 0 { // an instructor may have renamed the notebook
			continue
		}
		if err := copyIfAbsent(path, filepath.Join(source, file)); err != nil {
			return err
		}
	}
	return l.UpdateHandouts(ctx, dir)
}

// UpdateHandouts makes each handout of a course that is missing, or whose source has changed.
// It refuses one that does not compile, or that has a test which passes with no answer written.
func (l *Lab) UpdateHandouts(ctx context.Context, dir string) error {
	entries, failures := os.ReadDir(filepath.Join(dir, "source"))
	for _, entry := range entries {
		name := entry.Name()
		if strings.HasPrefix(name, ".") || len(Notebooks(filepath.Join(dir, "source", name))) == 0 {
			continue
		}
		if err := l.updateHandout(ctx, dir, name); err != nil {
			failures = errors.Join(failures, fmt.Errorf("the handout of %s is not ready:\n    %w", name, err))
		}
	}
	return failures
}

func (l *Lab) updateHandout(ctx context.Context, dir, name string) error {
	handout := filepath.Join(dir, "release", name)
	record := filepath.Join(dir, ".soco", name) // the digest of the source that the handout was made from
	now, err := folderDigest(filepath.Join(dir, "source", name))
	if err != nil {
		return err
	}
	if recorded, _ := os.ReadFile(record); string(recorded) == now && exists(handout) {
		return nil
	}
	log.Printf("making the handout of %s, and running it blank", name)
	kept, isOld := filepath.Join(dir, "replaced", name+time.Now().Format("-20060102-150405.000")), exists(handout)
	if isOld { // the instructor may have edited it, so it is kept
		if err := errors.Join(os.MkdirAll(filepath.Dir(kept), 0o777), os.Rename(handout, kept)); err != nil {
			return err
		}
	}
	if _, err := l.output(ctx, dir, "generate_assignment", "--log-level=ERROR", name); err != nil {
		if err = errors.Join(err, os.RemoveAll(handout)); isOld {
			err = errors.Join(err, os.Rename(kept, handout))
		}
		return err
	}
	if isOld {
		log.Printf("moved the old handout to %s", kept)
	}
	return replaceFile(record, []byte(now), 0o644)
}

// folderDigest returns a text that changes when any file in dir does.
func folderDigest(dir string) (sum string, err error) {
	files := os.DirFS(dir)
	err = fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.Name() == ".ipynb_checkpoints" {
			return fs.SkipDir
		}
		if info, err := fs.Stat(files, name); err != nil || info.IsDir() {
			return err
		}
		data, err := fs.ReadFile(files, name)
		sum = digest(sum, name, string(data))
		return err
	})
	return sum, err
}
