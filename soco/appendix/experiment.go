// Package appendix turns experiments into a reproducibility appendix: a report in HTML and in
// LaTeX, with its figures, their data, tables of published totals and of theorems, and a manifest.
//
// [Builtin] holds the experiments of the command "soco reproduce". [Write] gives
// any other [Experiment] the same treatment, and [Experiment.Show] shows one in a notebook.
package appendix

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strings"

	"github.com/go-gota/gota/dataframe"

	"github.com/socolab/socolab/soco"
	"github.com/socolab/socolab/soco/nb"
)

// Experiment is a computation that can be repeated. Its text is plain text, and prints as it is.
type Experiment struct {
	Name       string // of lower-case letters, digits, "-" and "_", since it names files
	Title      string
	Parameters map[string]any // and seeds, for the report and the manifest
	Run        func() Result

	// Description says what the experiment asks and how, in paragraphs with a blank line between them.
	Description string
	// Sources credit its papers and data, first the paper that it reproduces. A web address becomes a link.
	Sources []string
	// Gap is the relative accuracy of a solver on which its data rest, if any. A comparison allows that much.
	Gap float64

	unknown error // of a name that Lookup did not find
}

// Result is what an experiment found.
type Result struct {
	Figures []Figure
	Tables  []Table
	Totals  []Total             // an experiment that has any counts as the reproduction of a published one
	Checks  dataframe.DataFrame // from soco.Check, or the zero frame
	// Violations names the theorems of Checks that must be violated. No other may be.
	Violations []string
	Err        error

	theorems map[string]soco.Theorem // that Compare checked, by name
}

// Figure is a call of [nb.Style.Lines], which keeps the data behind the picture.
type Figure struct {
	Name    string // like an experiment's
	Caption string // by default the Style's
	LaTeX   bool   // the caption is LaTeX: appendix.tex runs it, and elsewhere its source shows
	Data    dataframe.DataFrame
	Style   nb.Style
	X       string
	Y       []string
}

// Table is a frame to print whole, as soco.WriteLaTeX does. Its other fields are like a [Figure]'s.
type Table struct {
	Name    string
	Caption string
	LaTeX   bool
	Data    dataframe.DataFrame
	Digits  int // significant digits: 4 by default
}

// Total is a published number beside the one computed.
type Total struct {
	Learner, Quantity          string
	Published, Ours, Tolerance float64
}

func (t Total) met() bool { return math.Abs(t.Ours-t.Published) <= t.Tolerance }

// Data returns the data of the named figure or table.
func (r Result) Data(name string) dataframe.DataFrame {
	for _, d := range r.datasets() {
		if d.Name == name {
			return d.Data
		}
	}
	return dataframe.DataFrame{Err: fmt.Errorf("the result has no figure or table %q", name)}
}

// datasets returns the frames that get a CSV file: that of each figure, as if it were a table, and of each table.
func (r Result) datasets() (all []Table) {
	for _, f := range r.Figures {
		all = append(all, Table{Name: f.Name, Data: f.Data})
	}
	return append(all, r.Tables...)
}

// Show runs the experiment in a notebook cell, and shows its figures, its tables and its
// published totals. It ends the cell if a total is missed or a check goes wrong.
func (e Experiment) Show() Result {
	o := nb.Must(e.run())
	for _, f := range o.Figures {
		f.Style.Caption = f.Caption
		f.Style.Lines(f.Data, f.X, f.Y...)
	}
	for _, t := range o.Tables {
		nb.Table(t.Data)
	}
	if len(o.Totals) > 0 {
		nb.Table(totalsOf(o), "learner", "quantity", "published", "ours", "difference", "status")
	}
	if failures := judge(o).failures; failures != nil {
		nb.Fail("%s", strings.Join(failures, "\n"))
	}
	return o.Result
}

// Builtin returns the published experiments of Mhaisen and Iosifidis, and then the main experiments of the lessons.
func Builtin() []Experiment {
	return append(published(), klazyBound(), threshold(), ogdBound(), omgdQueries(), unknownPath(), lookahead(),
		exactWorstCase(), realLoad(), noisyForecasts(), caching())
}

// Lookup returns the built-in experiment of that name. If there is none it fails, and lists those that exist.
func Lookup(name string) Experiment {
	var names []string
	for _, e := range Builtin() {
		if e.Name == name {
			return e
		}
		names = append(names, e.Name)
	}
	err := fmt.Errorf("there is no such experiment: choose from %s", strings.Join(names, ", "))
	return Experiment{Name: name, Run: func() Result { return Result{Err: err} }, unknown: err}
}

var fileName = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]*$`)

const fileNameRule = `lower-case letters, digits, "-" and "_"`

// check finds what is wrong with an experiment before it is run.
func (e Experiment) check() error {
	_, err := json.Marshal(e.Parameters)
	switch {
	case e.unknown != nil:
		return e.unknown
	case !fileName.MatchString(e.Name):
		return errors.New("its name may hold only " + fileNameRule)
	case e.Run == nil:
		return errors.New("its Run is nil")
	case !(e.Gap >= 0 && e.Gap < 1):
		return fmt.Errorf("its Gap must be at least 0 and below 1, and is %g", e.Gap)
	case err != nil:
		return fmt.Errorf("its parameters cannot go in the manifest: %w", err)
	}
	return nil
}
