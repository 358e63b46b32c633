// Package frame builds, reads, averages and prints gota frames, around gota's slow and lossy paths.
package frame

import (
	"slices"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"
)

// Label is a column that has one value, a string or a float64, throughout a block.
type Label struct {
	Name  string
	Value any
}

// Block is a run of rows: its labels, then its numbers.
type Block struct {
	Labels []Label
	Names  []string  // of the numeric columns
	Whole  []string  // those of them that hold integers
	Values []float64 // row by row
}

func (b Block) rows() int { return len(b.Values) / len(b.Names) }

// Stack joins blocks that have the same labels. A numeric column that a block lacks is 0 there.
//
// series.New allocates for every cell that is not zero, so Stack makes a frame
// of zeros and fills it through one reused element.
func Stack(blocks ...Block) dataframe.DataFrame {
	rows, position := 0, map[string]int{}
	var names []string
	for _, b := range blocks {
		rows += b.rows()
		for _, name := range b.Names {
			if _, seen := position[name]; !seen {
				position[name] = len(b.Labels) + len(names)
				names = append(names, name)
			}
		}
	}
	zeros := map[series.Type]series.Series{
		series.String: series.Strings(make([]string, rows)),
		series.Int:    series.Ints(make([]bool, rows)),
		series.Float:  series.Floats(make([]bool, rows)),
	}
	var columns []series.Series
	add := func(name string, kind series.Type) {
		column := zeros[kind] // which dataframe.New copies
		column.Name = name
		columns = append(columns, column)
	}
	for _, label := range blocks[0].Labels {
		add(label.Name, typeOf(label.Value))
	}
	for _, name := range names {
		if slices.Contains(blocks[0].Whole, name) {
			add(name, series.Int)
		} else {
			add(name, series.Float)
		}
	}
	df, first, cell := dataframe.New(columns...), 0, &number{}
	for _, b := range blocks {
		n, width := b.rows(), len(b.Names)
		for j, label := range b.Labels {
			for i := range n {
				df.Elem(first+i, j).Set(label.Value)
			}
		}
		for k, name := range b.Names {
			j := position[name]
			for i := range n {
				cell.value = b.Values[i*width+k]
				df.Elem(first+i, j).Set(cell)
			}
		}
		first += n
	}
	return df
}

// number is as much of an element as Set reads.
type number struct {
	series.Element
	value float64
}

func (n *number) Float() float64    { return n.value }
func (n *number) Int() (int, error) { return int(n.value), nil }

func typeOf(v any) series.Type {
	switch v.(type) {
	case string:
		return series.String
	case int:
		return series.Int
	case bool:
		return series.Bool
	}
	return series.Float
}

// FromRows makes a small frame from rows of strings, ints, bools and float64s.
// The first row sets each column's type.
func FromRows(names []string, rows [][]any) dataframe.DataFrame {
	columns := make([]series.Series, len(names))
	for j, name := range names {
		values := make([]any, len(rows))
		for i, row := range rows {
			values[i] = row[j]
		}
		kind := series.Float
		if len(rows) > 0 {
			kind = typeOf(values[0])
		}
		columns[j] = series.New(values, kind, name)
	}
	return dataframe.New(columns...)
}
