package datasets

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"
)

// Reader holds the options of [Load]. The zero value works out each of them from
// the file, and where the file is ambiguous the error names the field to set.
type Reader struct {
	Missing Missing  // what to do with a missing value
	Markers []string // that mean missing, beside an empty cell, NA, N/A, #N/A, NaN, null and "."

	Delimiter rune // ' ' stands for any run of spaces
	Decimal   rune // '.' or ','; the other, a space or an apostrophe may separate thousands
	Header    int  // the line of the header, from 1, or [NoHeader]
	RowNames  bool // each row begins with a name that has no field in the header, as R writes

	Time       string // the column that orders the rows
	TimeLayout string // its spelling, as for time.Parse
	KeepOrder  bool   // take the rows as they stand, and look for no time column
}

// NoHeader, as [Reader].Header, says that the columns have no names but their positions.
const NoHeader = -1

// Missing is a treatment of missing values. The zero value makes them an error.
type Missing int

// Fill|Drop fills what it can, and drops the rows that have nothing earlier to fill from.
const (
	Drop Missing = 1 << iota // leave out the row
	Fill                     // repeat the column's last value in time, never a later one
)

const maxBytes = 256 << 20

// Load reads a table from a UTF-8 text file of at most 256 MiB. It returns the time
// column, if there is one, and then the named columns as floats, in time order.
// With no names it returns every numeric column. A name may differ from the file's
// in letter case, and the columns of a file with no header are "0", "1", ….
// The docs/data.md page lists the shapes of file that it reads.
func Load(path string, columns ...string) dataframe.DataFrame { return Reader{}.Load(path, columns...) }

// Load is [Load] with these options.
func (r Reader) Load(path string, columns ...string) dataframe.DataFrame {
	file, err := os.Open(path)
	if err != nil {
		return dataframe.DataFrame{Err: err}
	}
	defer file.Close() //nolint:errcheck // only read
	df := dataframe.DataFrame{Err: errTooLarge}
	if info, err := file.Stat(); err != nil || info.Size() <= maxBytes {
		df = r.Read(file, columns...)
	}
	if df.Err != nil {
		df.Err = fmt.Errorf("%s: %w", path, df.Err)
	}
	return df
}

var errTooLarge = fmt.Errorf("the file is larger than the limit of %d MiB: save only the rows and columns that you need", maxBytes>>20)

// Read is [Reader.Load] for a table that is not in a file.
func (r Reader) Read(from io.Reader, columns ...string) dataframe.DataFrame {
	df, err := r.read(from, columns)
	if err != nil {
		return dataframe.DataFrame{Err: err}
	}
	return df
}

func (r Reader) read(from io.Reader, names []string) (df dataframe.DataFrame, err error) {
	if !slices.Contains([]rune{0, '.', ','}, r.Decimal) || r.Header < NoHeader || r.Missing&^(Drop|Fill) != 0 {
		return df, errors.New("Reader.Decimal must be '.' or ',', Reader.Header a line or NoHeader, and Reader.Missing Drop, Fill or Fill|Drop")
	}
	text, err := readText(from)
	if err != nil {
		return df, err
	}
	t, err := r.table(text, names)
	if err != nil {
		return df, err
	}
	clock, err := t.putInTimeOrder()
	if err != nil {
		return df, err
	}
	columns, err := t.choose(names, &clock)
	if err != nil {
		return df, err
	}
	for i := range columns {
		if columns[i].values, err = t.numbers(columns[i]); err != nil {
			return df, err
		}
	}
	kept, err := t.treatMissing(columns)
	if err != nil {
		return df, err
	}
	var result []series.Series
	if clock.text != nil {
		result = append(result, series.New(pick(clock.text, kept), series.String, clock.name))
	}
	for _, c := range columns {
		result = append(result, series.New(pick(c.values, kept), series.Float, c.name))
	}
	return dataframe.New(result...), nil
}

func readText(from io.Reader) (string, error) {
	data, err := io.ReadAll(io.LimitReader(from, maxBytes+1))
	switch {
	case err != nil:
		return "", err
	case len(data) > maxBytes:
		return "", errTooLarge
	case bytes.HasPrefix(data, []byte("PK\x03\x04")), bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")):
		return "", errors.New(`this is a workbook or an archive, not a text table: open it and save the sheet as "CSV UTF-8"`)
	case !utf8.Valid(data) || bytes.IndexByte(data, 0) >= 0:
		return "", errors.New(`this is not UTF-8 text: open it in a spreadsheet or an editor and save it as "CSV UTF-8"`)
	}
	return strings.NewReplacer("\ufeff", "", "\r\n", "\n", "\r", "\n").Replace(string(data)), nil
}

// column is one numeric column of the result.
type column struct {
	name   string // as the caller spelt it
	index  int
	values []float64 // NaN where missing
}

// choose returns the numeric columns to read, and gives the time column the caller's spelling.
func (t *table) choose(names []string, clock *timeColumn) ([]column, error) {
	var columns []column
	for k, name := range names {
		j, err := t.find(name)
		switch {
		case err != nil:
			return nil, err
		case slices.Contains(names[:k], name):
			return nil, fmt.Errorf("the column %q is asked for twice", name)
		case j == clock.index && clock.text != nil:
			clock.name = name
		default:
			columns = append(columns, column{name: name, index: j})
		}
	}
	if len(names) == 0 {
		seen := map[string]bool{}
		for j, name := range t.names {
			if j == clock.index && clock.text != nil || j == 0 && t.RowNames || !t.mostly(j, isQuantity) {
				continue
			}
			if seen[name] || name == clock.name && clock.text != nil {
				return nil, errTwice(name)
			}
			seen[name], columns = true, append(columns, column{name: name, index: j})
		}
		if len(columns) == 0 {
			return nil, fmt.Errorf("no column holds numbers: line %d begins with %q", t.rows[0].line, t.rows[0].cells[0])
		}
	}
	if clock.index >= 0 && clock.text == nil && !slices.ContainsFunc(columns, func(c column) bool { return c.index == clock.index }) {
		columns = slices.Insert(columns, 0, column{name: clock.name, index: clock.index})
	}
	return columns, nil
}

// treatMissing fills in the columns, and returns the rows to keep.
func (t *table) treatMissing(columns []column) (kept []int, err error) {
	for i, row := range t.rows {
		whole := true
		for _, c := range columns {
			if math.IsNaN(c.values[i]) && t.Missing&Fill != 0 && i > 0 {
				c.values[i] = c.values[i-1]
			}
			if !math.IsNaN(c.values[i]) {
				continue
			}
			if whole = false; t.Missing&Drop == 0 {
				advice := "set Reader.Missing to datasets.Drop to leave out such rows, or to datasets.Fill to repeat the last value"
				if t.Missing == Fill {
					advice = "there is no earlier value to fill it with, so set Reader.Missing to datasets.Fill|datasets.Drop to leave out such rows"
				}
				return nil, t.errorAt(row, c.index, "is a missing value: %s", advice)
			}
		}
		if whole {
			kept = append(kept, i)
		}
	}
	if len(kept) == 0 {
		return nil, errors.New("every row has a missing value")
	}
	return kept, nil
}

func pick[T any](values []T, indexes []int) []T {
	picked := make([]T, len(indexes))
	for k, i := range indexes {
		picked[k] = values[i]
	}
	return picked
}
