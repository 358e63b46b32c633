package appendix

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

const defaultTolerance = 1e-6

// comparison records how a run's data compare with an earlier folder's.
type comparison struct {
	Folder        string   `json:"folder"`
	ModuleVersion string   `json:"module_version"`
	ManifestHash  string   `json:"manifest_sha256"`
	Tolerance     float64  `json:"tolerance"`
	Agree         []string `json:"agree"` // the names of experiments
	Differ        []string `json:"differ"`
	New           []string `json:"new"` // experiments, or the files of one, that the earlier folder lacks
	// Looser has the experiments whose solver's gap is more than Tolerance.
	Looser map[string]float64 `json:"looser"`

	differences []string
}

func (c *comparison) String() string {
	text := fmt.Sprintf("Against the earlier appendix in %s, the data agree for %d of %s, at a tolerance of %g.",
		c.Folder, len(c.Agree), counted(len(c.Agree)+len(c.Differ), "experiment"), c.Tolerance)
	if len(c.Agree)+len(c.Differ) == 0 {
		text = fmt.Sprintf("The earlier appendix in %s has none of these experiments.", c.Folder)
	}
	for _, name := range slices.Sorted(maps.Keys(c.Looser)) {
		text += fmt.Sprintf(" The experiment %s is allowed its solver's gap, %g.", name, c.Looser[name])
	}
	if len(c.New) > 0 {
		text += " New, and so not compared: " + strings.Join(c.New, ", ") + "."
	}
	return text
}

// compare sets the data that are staged in dir against those of the earlier appendix.
func (s Settings) compare(earlier manifest, dir string, outcomes []outcome) *comparison {
	c := &comparison{
		Folder: s.Against, ModuleVersion: earlier.ModuleVersion, ManifestHash: earlier.Files[manifestName],
		Tolerance: min(cmp.Or(s.Tolerance, defaultTolerance), math.MaxFloat64), // JSON has no infinity
		Agree:     []string{}, Differ: []string{}, New: []string{}, Looser: map[string]float64{},
	}
	for _, o := range outcomes {
		switch entry, found := earlier.entry(o.Name); {
		case !found:
			c.New = append(c.New, o.Name)
		case c.compareFiles(o, entry.Data, dir):
			c.Agree = append(c.Agree, o.Name)
		default:
			c.Differ = append(c.Differ, o.Name)
		}
	}
	return c
}

// compareFiles reports whether an experiment agrees with the earlier one, which had the given files.
func (c *comparison) compareFiles(o outcome, files []string, dir string) bool {
	if o.Gap > c.Tolerance {
		c.Looser[o.Name] = o.Gap
	}
	for _, name := range o.entry().Data {
		if !slices.Contains(files, name) {
			c.New = append(c.New, name)
		}
	}
	agrees := true
	for _, name := range slices.Concat(files, []string{totalsFile, theoremsFile}) {
		before, oldErr := readRows(c.Folder, name, o.Name)
		after, newErr := readRows(dir, name, o.Name)
		err := cmp.Or(oldErr, newErr)
		if err == nil && isShared(name) {
			after, err = matchByName(before, after)
		}
		if err == nil {
			err = compareRows(before, after, max(c.Tolerance, o.Gap))
		}
		if err != nil {
			agrees = false
			c.differences = append(c.differences,
				fmt.Sprintf("%s: %s differs from the earlier appendix: %v", o.Name, name, err))
		}
	}
	return agrees
}

// row is a record of a CSV file.
type row struct {
	line  int
	cells []string
}

// isShared reports whether a file has rows of every experiment. Three columns then name a row:
// the experiment, the learner, and the quantity or the theorem.
func isShared(name string) bool { return name == totalsFile || name == theoremsFile }

// readRows returns a file's header, and those of its rows that belong to the experiment.
func readRows(dir, name, experiment string) (rows []row, err error) {
	text, err := os.ReadFile(filepath.Join(dir, name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, errors.New("only one of the two runs has it")
	} else if err != nil {
		return nil, err
	}
	records, err := csv.NewReader(bytes.NewReader(text)).ReadAll()
	if err == nil && (len(records) == 0 || isShared(name) && len(records[0]) < 3) {
		err = errors.New("it lacks its header")
	}
	for i, cells := range records {
		if j := slices.Index(records[0], "difference"); name == totalsFile && j >= 0 {
			// It repeats two other columns, and magnifies their rounding.
			cells = slices.Delete(slices.Clone(cells), j, j+1)
		}
		if i == 0 || !isShared(name) || cells[0] == experiment {
			rows = append(rows, row{i + 1, cells})
		}
	}
	return rows, err
}

// matchByName returns, for each earlier row of a shared file, this run's row of the same name.
// So a theorem that was not checked before makes no difference.
func matchByName(before, after []row) (matched []row, err error) {
	byName := map[[3]string][]row{}
	for _, r := range after {
		byName[[3]string(r.cells)] = append(byName[[3]string(r.cells)], r)
	}
	for _, r := range before {
		name := [3]string(r.cells)
		if len(byName[name]) == 0 {
			return nil, fmt.Errorf("this run has no row for %s of %s", name[2], name[1])
		}
		matched, byName[name] = append(matched, byName[name][0]), byName[name][1:]
	}
	return matched, nil
}

// compareRows names the first cell that differs in each column.
func compareRows(before, after []row, tolerance float64) (err error) {
	if len(before) != len(after) || !slices.Equal(before[0].cells, after[0].cells) {
		return fmt.Errorf("it had %d lines and has %d, or its columns have changed", len(before), len(after))
	}
	number := func(cell string) float64 {
		v, err := strconv.ParseFloat(cell, 64)
		if err != nil || math.IsInf(v, 0) {
			return math.NaN()
		}
		return v
	}
	for j, column := range after[0].cells {
		var scale float64
		for _, r := range after[1:] {
			if v := math.Abs(number(r.cells[j])); v > scale {
				scale = v
			}
		}
		for i, r := range after {
			was, is := before[i].cells[j], r.cells[j]
			if was != is && !(math.Abs(number(was)-number(is)) <= tolerance*scale) {
				err = errors.Join(err, fmt.Errorf("%s was %s and is %s, first on line %d", column, was, is, r.line))
				break
			}
		}
	}
	return err
}
