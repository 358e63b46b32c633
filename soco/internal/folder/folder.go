// Package folder puts what a command has made, such as an appendix or the book, into a user's folder.
// It replaces the files of an earlier run, and never one that the user has added or edited.
package folder

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"
)

const (
	lockName    = ".soco-lock" // it stays, since a run could be about to lock a file that another removes
	stagingName = ".soco-staging"
	recordName  = ".soco-files.json" // the Hashes of the last run's files, and of those that it replaced
)

var errLocked = errors.New("another run is writing there: wait for it, or choose another folder")

// Hashes has the SHA-256 of some files, by their paths within a folder.
type Hashes map[string]string

// Folder is held by one run at a time, which first writes its files to a staging folder inside it.
type Folder struct {
	dir     string
	lock    *flock.Flock
	written []Hashes // by earlier runs
}

// Open takes dir, unless one of the needed files cannot be replaced. The earlier files count as an earlier run's.
func Open(dir string, earlier Hashes, needed ...string) (*Folder, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	f := &Folder{dir: dir, lock: flock.New(filepath.Join(dir, lockName), flock.SetPermissions(0o666))}
	if held, err := f.lock.TryLock(); !held {
		return nil, fmt.Errorf("nothing was written to %s: %w", dir, cmp.Or(err, errLocked))
	}
	record, _ := os.ReadFile(filepath.Join(dir, recordName))
	_ = json.Unmarshal(record, &f.written) // with no record, every file is the user's
	f.written = append(f.written, earlier)
	_, err := f.claim(needed)
	if err = errors.Join(err, os.RemoveAll(f.Staged("")), os.Mkdir(f.Staged(""), 0o777)); err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return f, nil
}

// claim returns the files that an earlier run wrote, and that are unchanged. It refuses if another has a needed name.
func (f *Folder) claim(needed []string) (Hashes, error) {
	ours := Hashes{}
	for _, files := range f.written {
		for name, hash := range files {
			if !filepath.IsLocal(name) {
				return nil, fmt.Errorf("an earlier run in %s lists %s, which is outside it", f.dir, name)
			}
			if now, err := Hash(filepath.Join(f.dir, name)); err == nil && now == hash {
				ours[name] = hash
			}
		}
	}
	for _, name := range needed {
		file := filepath.Join(f.dir, name)
		if _, err := os.Lstat(file); !errors.Is(err, fs.ErrNotExist) && ours[name] == "" {
			return nil, fmt.Errorf("nothing was written: %s was not made by an earlier run, or has been edited, "+
				"so move it or choose another folder", file)
		}
	}
	return ours, nil
}

// Staged returns where to write the file of this name.
func (f *Folder) Staged(name string) string { return filepath.Join(f.dir, stagingName, name) }

// Close gives up the folder, and discards what was staged and not committed.
func (f *Folder) Close() error { return errors.Join(os.RemoveAll(f.Staged("")), f.lock.Unlock()) }

// Hash returns the SHA-256 of a file.
func Hash(file string) (string, error) {
	data, err := os.ReadFile(file)
	return fmt.Sprintf("%x", sha256.Sum256(data)), err
}

// Hashes returns those of the files that are staged.
func (f *Folder) Hashes() (Hashes, error) {
	staged := Hashes{}
	return staged, fs.WalkDir(os.DirFS(f.Staged("")), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			staged[name], err = Hash(f.Staged(name))
		}
		return err
	})
}

// Commit puts the staged files in place of the earlier run's. The last one is the
// first to go and the last to come, so the folder has it only when it is complete.
func (f *Folder) Commit(last string) error {
	staged, err := f.Hashes()
	names := slices.Sorted(maps.Keys(staged))
	replaced, taken := f.claim(names) // again, as a file may be new, or have been edited during the run
	record, _ := json.Marshal([]Hashes{staged, replaced})
	// The record comes first, so that whatever an interruption leaves is known to be a run's.
	if err := cmp.Or(err, taken, os.WriteFile(f.Staged(recordName), record, 0o666)); err != nil {
		return err
	}
	if err := f.place(recordName); err != nil {
		return err
	}
	for _, name := range slices.AppendSeq([]string{last}, maps.Keys(replaced)) {
		if err := os.Remove(filepath.Join(f.dir, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return f.place(append(slices.DeleteFunc(names, func(name string) bool { return name == last }), last)...)
}

func (f *Folder) place(names ...string) error {
	for _, name := range names {
		file := filepath.Join(f.dir, name)
		if err := cmp.Or(os.MkdirAll(filepath.Dir(file), 0o777), os.Rename(f.Staged(name), file)); err != nil {
			return err
		}
	}
	return nil
}
