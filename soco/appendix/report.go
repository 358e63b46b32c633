package appendix

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/socolab/socolab/soco/internal/frame"
)

// report is what the two templates show. Its text is plain, unless a caption says otherwise.
type report struct {
	Manifest      manifest
	Word, Grounds string // the result
	Parts         []part
	Theorems      []statedTheorem
	Notation      []string
}

// part is the experiments that reproduce published ones, or the others.
type part struct {
	Title, Lead string
	Sources     []string // the first of each experiment
	Common      []string // paragraphs that all its descriptions have
	Sections    []section
}

type section struct {
	outcome
	Number     int
	Paragraphs []string // of its description, less those that are common to its part
}

// printedTable is one of an experiment's tables, or with no Name, its totals or its theorems.
type printedTable struct {
	Table
	frame.Printed
	File string
}

func newReport(m manifest, outcomes []outcome) report {
	r := report{Manifest: m, Notation: paragraphs(notation)}
	r.Word, r.Grounds = m.result()
	reproduced := func(o outcome) bool { return len(o.Totals) > 0 }
	published := slices.DeleteFunc(slices.Clone(outcomes), func(o outcome) bool { return !reproduced(o) })
	own := slices.DeleteFunc(slices.Clone(outcomes), reproduced)
	if n := len(published); n > 0 {
		lead := fmt.Sprintf("The run repeats %s, and compares the totals.", counted(n, "published experiment"))
		r.addPart("Published experiments", lead, 1, published)
	}
	if n := len(own); n > 0 {
		lead := fmt.Sprintf("The run has %s of our own, with no published numbers to match.", counted(n, "experiment"))
		r.addPart("Our own experiments", lead, 1+len(published), own)
	}
	if r.Theorems != nil {
		r.Notation = append(r.Notation, paragraphs(theoremNotation)...)
	}
	return r
}

// addPart adds a section for each experiment, numbered from first, and the theorems that they checked.
func (r *report) addPart(title, lead string, first int, outcomes []outcome) {
	p := part{Title: title, Lead: lead, Common: commonParagraphs(outcomes)}
	for i, o := range outcomes {
		o.Title = cmp.Or(o.Title, o.Name)
		p.Sections = append(p.Sections, section{o, first + i, frame.Without(paragraphs(o.Description), p.Common...)})
		if len(o.Sources) > 0 {
			p.Sources = appendOnce(p.Sources, o.Sources[0])
		}
		for _, v := range o.verdicts {
			r.Theorems = appendOnce(r.Theorems, o.stated(v.theorem))
		}
	}
	r.Parts = append(r.Parts, p)
}

func appendOnce[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

// commonParagraphs returns those that every one of several descriptions would repeat.
func commonParagraphs(outcomes []outcome) []string {
	if len(outcomes) < 2 {
		return nil
	}
	return slices.DeleteFunc(paragraphs(outcomes[0].Description), func(paragraph string) bool {
		lacks := func(o outcome) bool { return !slices.Contains(paragraphs(o.Description), paragraph) }
		return slices.ContainsFunc(outcomes, lacks)
	})
}

func (s section) Checked() string {
	return cmp.Or(judge(s.outcome).String(), "no published total or theorem applies")
}

func (s section) Notes() (notes []string) {
	if n := s.Checks.Nrow() - len(s.verdicts); n > 0 {
		notes = append(notes, fmt.Sprintf("Not counted: %s whose assumptions these runs do not meet.",
			counted(n, "check")))
	}
	for _, failure := range judge(s.outcome).failures {
		notes = append(notes, "Failed: "+failure+".")
	}
	return notes
}

// printTables prints the experiment's own tables, and then its totals and its theorems, if it has any.
func (o outcome) printTables() (tables []printedTable, err error) {
	for _, t := range o.Tables {
		printed, err := frame.Print(t.Data, cmp.Or(t.Digits, 4))
		if err != nil {
			return nil, fmt.Errorf("table %q: %w", t.Name, err)
		}
		tables = append(tables, printedTable{t, printed, o.DataFile(t.Name)})
	}
	if len(o.Totals) > 0 {
		tables = append(tables, o.totalsTable())
	}
	if len(o.verdicts) > 0 {
		t := printedTable{File: theoremsFile}
		t.Caption = "The theorems that apply, which are stated at the end."
		t.Printed, err = frame.Print(theoremsOf(o).Drop("experiment"), 6)
		tables = append(tables, t)
	}
	return tables, err
}

func (o outcome) totalsTable() printedTable {
	t := printedTable{File: totalsFile}
	t.Caption = "The published totals beside those of this run, with the tolerance."
	t.Header = []string{"learner", "quantity", "published", "this run", "difference", "status"}
	t.Numeric = []bool{false, false, true, true, true, false}
	for _, total := range o.Totals {
		// Four decimals, or as many as it takes to see a difference the size of the tolerance.
		decimals := 4
		if total.Tolerance > 0 && total.Tolerance < 0.01 {
			decimals = min(2-int(math.Floor(math.Log10(total.Tolerance))), 15)
		}
		t.Rows = append(t.Rows, []string{
			total.Learner, total.Quantity, frame.Fixed(total.Published, decimals), frame.Fixed(total.Ours, decimals),
			frame.Significant(total.Ours-total.Published, 2),
			fmt.Sprintf("%s (±%g)", total.status(), total.Tolerance),
		})
	}
	return t
}

var blankLine = regexp.MustCompile(`\n\s*\n`)

func paragraphs(text string) (all []string) {
	for _, paragraph := range blankLine.Split(text, -1) {
		if line := oneLine(paragraph); line != "" {
			all = append(all, line)
		}
	}
	return all
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// readable writes a parameter for people: to six digits, and with only the ends of a long list.
func readable(parameter any) string {
	var items []string
	switch v := reflect.Indirect(reflect.ValueOf(parameter)); v.Kind() {
	case reflect.Invalid:
		return ""
	case reflect.Float64:
		return frame.Number(v.Float(), 6)
	case reflect.Slice, reflect.Array:
		for _, item := range v.Seq2() {
			items = append(items, readable(item.Interface()))
		}
	case reflect.Map:
		for name, item := range v.Seq2() {
			items = append(items, fmt.Sprint(name, " = ", readable(item.Interface())))
		}
		slices.Sort(items)
	default:
		return fmt.Sprintf("%+v", v)
	}
	if len(items) > 20 {
		items = slices.Replace(items, 2, len(items)-1, "…")
	}
	return "(" + strings.Join(items, ", ") + ")"
}
