package nb

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"
	"github.com/janpfeifer/gonb/gonbui"

	"github.com/socolab/socolab/soco/internal/frame"
)

// Table shows the named columns of a frame, or all of them, to six digits. Of more
// than 60 rows it shows the first and last five. [soco.WriteCSV] writes everything.
func Table(df dataframe.DataFrame, columns ...string) {
	const most, ends = 60, 5
	if len(columns) == 0 {
		columns = df.Names()
	}
	shown, note := frame.AllRows(df), ""
	if len(shown) > most {
		shown, note = slices.Delete(shown, ends, len(shown)-ends), fmt.Sprint(df.Nrow(), " rows")
	}
	indexes, types := Must(frame.Indexes(df, columns...)), df.Types()
	cells := frame.Cells(df, shown, indexes, 6)
	if len(shown) < df.Nrow() {
		cells = slices.Insert(cells, 1+ends, slices.Repeat([]string{"…"}, len(columns)))
	}
	if !gonbui.IsNotebook {
		fmt.Println(strings.TrimSuffix(frame.Aligned(cells)+"\n"+note, "\n"))
		return
	}
	isText := func(k int) bool { return types[indexes[k]] == series.String }
	display(richText(tableHTML(cells, isText)+note, tableMarkdown(cells, isText)+"\n"+note))
}

func tableHTML(cells [][]string, isText func(column int) bool) string {
	rows := make([]string, len(cells))
	for i, row := range cells {
		var out strings.Builder
		for k, cell := range row {
			tag, align := "td", "right"
			if i == 0 {
				tag = "th"
			}
			if isText(k) {
				align = "left"
			}
			if cell = escape(cell); cell == "violated" {
				cell = "<b>violated</b>"
			}
			fmt.Fprintf(&out, `<%s style="text-align:%s">%s</%[1]s>`, tag, align, cell)
		}
		rows[i] = "<tr>" + out.String() + "</tr>"
	}
	return "<table><thead>" + rows[0] + "</thead><tbody>" + strings.Join(rows[1:], "") + "</tbody></table>"
}

// tableMarkdown makes each column's rule as long as its text, since pandoc shares out the page by those lengths.
func tableMarkdown(cells [][]string, isText func(column int) bool) string {
	const widest = 30 // letters, beyond which text wraps
	rows, rules := make([]string, len(cells)), ""
	for k := range cells[0] {
		width := 1
		for i, row := range cells {
			rows[i] += "| " + escapeMarkdown(row[k]) + " "
			width = min(max(width, utf8.RuneCountInString(row[k])), widest)
		}
		if rule := strings.Repeat("-", width+2); isText(k) {
			rules += "|:" + rule
		} else {
			rules += "|" + rule + ":"
		}
	}
	rows[0] += "|\n" + rules
	return strings.Join(rows, "|\n") + "|\n"
}
