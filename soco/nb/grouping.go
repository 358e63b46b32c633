package nb

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"github.com/socolab/socolab/soco/internal/fail"
	"github.com/socolab/socolab/soco/internal/frame"
)

// group is the rows of a frame that make one line, or one panel of a heat map.
type group struct {
	name string
	rows []int
}

// groupsBy returns a group for each value of the style's By column, or one of all the rows if the frame has none.
func (s Style) groupsBy(df dataframe.DataFrame) []group {
	all, by := group{rows: frame.AllRows(df)}, cmp.Or(s.By, "learner")
	if s.By == "" && !slices.Contains(df.Names(), by) {
		return []group{all}
	}
	return all.split(df, by)
}

// split returns a group for each value of the columns, named after this group and that value.
func (g group) split(df dataframe.DataFrame, by ...string) (groups []group) {
	for _, rows := range frame.Split(df, g.rows, by...) {
		names := []string{g.name}
		for _, column := range by {
			cell := df.Elem(rows[0], fail.Must(frame.Index(df, column)))
			name := frame.Short(cell, 6)
			if cell.Type() != series.String {
				name = column + " = " + name
			}
			names = append(names, name)
		}
		groups = append(groups, group{strings.TrimPrefix(strings.Join(names, ", "), ", "), rows})
	}
	return groups
}

// findLines sorts the rows into lines, by the rule that [Lines] states.
func (c *chart) findLines() {
	const most = 40
	groups := c.groupsBy(c.df)
	if c.By == "" {
		groups = c.joinFamilies(groups)
	}
	keys := frame.Keys(c.df)
	for _, g := range groups {
		c.lines = append(c.lines, c.linesOf(g, keys)...)
	}
	if len(c.lines) > most {
		fail.Refuse("the figure would have %d lines: choose fewer rows, or another Style.By, "+
			"or average over the seeds with soco.Mean", len(c.lines))
	}
}

// joinFamilies makes one learner of those whose names differ only in their brackets, if each stands at one x.
func (c *chart) joinFamilies(learners []group) (joined []group) {
	stem := func(g group) string { return strings.TrimSpace(strings.Split(g.name, "(")[0]) }
	moves := func(rows []int) bool { return len(frame.Split(c.df, rows, c.x)) > 1 }
	rows, apart := map[string][]int{}, map[string]bool{} // by family
	for _, g := range learners {
		rows[stem(g)] = append(rows[stem(g)], g.rows...)
		apart[stem(g)] = apart[stem(g)] || moves(g.rows)
	}
	for family := range rows {
		apart[family] = apart[family] || !moves(rows[family])
	}
	for _, g := range learners {
		if family := rows[stem(g)]; apart[stem(g)] {
			joined = append(joined, g)
		} else if family[0] == g.rows[0] {
			joined = append(joined, group{stem(g), slices.Sorted(slices.Values(family))})
		}
	}
	return joined
}

// linesOf splits one learner's rows, so that along each line only one of the keys varies.
func (c *chart) linesOf(g group, keys []string) []group {
	if c.Dots || rising(frame.Pick(c.columns[c.x], g.rows)) {
		return []group{g}
	}
	drawn := slices.Collect(maps.Keys(c.columns))
	others := frame.Without(keys, drawn...)
	if c.By == "" {
		others = frame.Without(others, "learner")
	}
	others = frame.Varying(c.df, g.rows, nil, others)
	along := c.x
	if parameters := frame.Without(others, "learner"); len(parameters) > 0 && !slices.Contains(keys, c.x) {
		along = parameters[len(parameters)-1]
	}
	lines := g.split(c.df, frame.Varying(c.df, g.rows, []string{along}, others)...)
	for _, line := range lines {
		if len(frame.Split(c.df, line.rows, along)) == len(line.rows) {
			continue
		}
		// A line may repeat a point, or jump as a step function does.
		differ := frame.Varying(c.df, line.rows, []string{along}, c.df.Names())
		unseen := frame.Without(differ, drawn...)
		repeats := len(unseen) == len(differ) && along != "t"
		jumps := len(unseen) == 0 && slices.IsSorted(frame.Pick(c.columns[c.x], line.rows))
		if !repeats && !jumps {
			fail.Refuse("a line would join several runs, and come back to the same %s: "+
				"tell them apart with Style.By, or average them with soco.Mean", along)
		}
	}
	return lines
}
