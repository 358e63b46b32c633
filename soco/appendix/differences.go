package appendix

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
)

// differences compares the data of the new run's experiments with an earlier folder's.
func differences(oldDir string, old manifest, newDir string, outcomes []outcome, tolerance float64) (found []string) {
	files, shared := []string{totalsFile, theoremsFile}, map[string]bool{"experiment": true}
	looser := map[string]float64{}
	for _, o := range outcomes {
		e := o.entry()
		for i, f := range o.Figures {
			looser[e.Data[i]] = f.Tolerance
		}
		i := slices.IndexFunc(old.Experiments, func(earlier manifestEntry) bool { return earlier.Name == e.Name })
		if i < 0 {
			found = append(found, fmt.Sprintf("%s is not in the earlier appendix", e.Name))
			continue
		}
		shared[e.Name], files = true, slices.Concat(files, e.Data, old.Experiments[i].Data)
	}
	slices.Sort(files)
	for _, name := range slices.Compact(files) {
		read := func(dir string) ([][]string, error) {
			text, err := os.ReadFile(filepath.Join(dir, name))
			if err != nil {
				return nil, errors.New("only one of the two runs has it")
			}
			rows, err := csv.NewReader(bytes.NewReader(text)).ReadAll()
			if name == totalsFile || name == theoremsFile {
				rows = slices.DeleteFunc(rows, func(row []string) bool { return !shared[row[0]] })
			}
			return rows, err
		}
		before, err := read(oldDir)
		after, newErr := read(newDir)
		if err = errors.Join(err, newErr); err == nil {
			err = compareTables(before, after, max(tolerance, looser[name]))
		}
		if err != nil {
			found = append(found, fmt.Sprintf("%s differs from the earlier appendix: %v", name, err))
		}
	}
	return found
}

// compareTables names the first cell that differs in each column.
func compareTables(before, after [][]string, tolerance float64) (err error) {
	if len(before) != len(after) || len(before) == 0 || !slices.Equal(before[0], after[0]) {
		return fmt.Errorf("it had %d lines and has %d, or its columns have changed", len(before), len(after))
	}
	number := func(cell string) float64 {
		v, err := strconv.ParseFloat(cell, 64)
		if err != nil || math.IsInf(v, 0) {
			return math.NaN()
		}
		return v
	}
	for j, column := range after[0] {
		var scale float64
		for _, row := range after[1:] {
			if v := math.Abs(number(row[j])); v > scale {
				scale = v
			}
		}
		for i := range after {
			if was, is := before[i][j], after[i][j]; was != is && !(math.Abs(number(was)-number(is)) <= tolerance*scale) {
				err = errors.Join(err, fmt.Errorf("%s was %s and is %s, first on line %d", column, was, is, i+1))
				break
			}
		}
	}
	return err
}
