package frame

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/go-gota/gota/dataframe"
)

// Cells returns the names of some columns, and beneath them some rows, with numbers to so many digits.
func Cells(df dataframe.DataFrame, rows, columns []int, digits int) [][]string {
	cells, names := make([][]string, 1+len(rows)), df.Names()
	for _, j := range columns {
		cells[0] = append(cells[0], names[j])
		for k, i := range rows {
			cells[k+1] = append(cells[k+1], Short(df.Elem(i, j), digits))
		}
	}
	return cells
}

// Aligned sets cells as plain text, in columns.
func Aligned(cells [][]string) string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, row := range cells {
		_, _ = fmt.Fprintln(table, strings.Join(row, "\t")) // a strings.Builder cannot fail
	}
	_ = table.Flush()
	return strings.TrimSuffix(text.String(), "\n")
}

// Plain returns the whole of a frame as aligned text, or its error.
func Plain(df dataframe.DataFrame) string {
	columns, err := Indexes(df, df.Names()...)
	if err != nil {
		return err.Error()
	}
	return Aligned(Cells(df, AllRows(df), columns, 4))
}
