// Package appendix turns experiments into a reproducibility appendix: figures,
// their data, tables of published totals and of theorems, a report and a manifest.
//
// [Builtin] holds the experiments of the command "soco reproduce". [Write] gives
// any other [Experiment] the same treatment, and [Experiment.Show] shows one in a notebook.
package appendix

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-gota/gota/dataframe"

	"github.com/socolab/socolab/soco"
	"github.com/socolab/socolab/soco/internal/frame"
	"github.com/socolab/socolab/soco/nb"
)

// Experiment is a computation that can be repeated.
type Experiment struct {
	Name       string // of lower-case letters, digits, "-" and "_", since it names files
	Title      string
	Parameters map[string]any // and seeds, for the manifest
	Run        func() Result
}

// Result is what an experiment found.
type Result struct {
	Figures []Figure
	Totals  []Total
	Checks  dataframe.DataFrame // from soco.Check, or the zero frame
	// Violations names the theorems of Checks that must be violated. No other may be.
	Violations []string
	Err        error
}

// Figure is a call of [nb.Style.Lines], which keeps the data behind the picture.
type Figure struct {
	Name    string // like an experiment's
	Caption string
	Data    dataframe.DataFrame
	Style   nb.Style
	// Tolerance raises that of [Settings] for these data, if they are less exact than rounding: a solver's, say.
	Tolerance float64
	X         string
	Y         []string
}

// Total is a published number beside the one computed.
type Total struct {
	Learner, Quantity          string
	Published, Ours, Tolerance float64
}

func (t Total) met() bool { return math.Abs(t.Ours-t.Published) <= t.Tolerance }

// Compare runs the learners on a problem that has a comparator, and checks their
// theorems. Two figures show the first two coordinates of the sequence, with gradients
// taken at the start point: "opening" its first 250 rounds, and "sequence" the whole.
// The figure "costs" shows the movement cost, the hitting regret and the total regret.
// The whole run is drawn at about 1,000 rounds.
func Compare(p soco.Problem, learners ...soco.Learner) Result {
	every := max(len(p.Losses)/1000, 1)
	costs := soco.Settings{Every: every}.Compare(p, learners...)
	if _, err := frame.Index(costs, "regret"); err != nil {
		return Result{Err: err}
	}
	still, err := soco.Measure(p, soco.Learner{Start: func(soco.Setup) soco.Step { return func([]float64, *soco.Round) {} }})
	if err != nil {
		return Result{Err: err}
	}
	var opening, whole nb.Rows
	for i := range min(len(still.Start), 2) {
		var sum float64
		for t, g := range still.Grads {
			if sum += g[i]; t < 250 {
				opening.Add("coordinate", i+1, "t", t+1, "gradient", g[i])
			}
			if (t+1)%every == 0 {
				whole.Add("coordinate", i+1, "t", t+1, "sum of gradients", sum, "comparator", p.Comparator[t][i])
			}
		}
	}
	return Result{Checks: soco.Check(p, learners...), Figures: []Figure{
		{
			Name: "opening", Caption: "The first gradients. Where one line shows, the coordinates are equal.",
			Data: opening.Frame(), X: "t", Y: []string{"gradient"}, Style: nb.Style{By: "coordinate", Width: 8, Height: 1.4},
		},
		{
			Name: "sequence", Caption: "The running sum of the gradients, and the comparator.",
			Data: whole.Frame(), X: "t", Y: []string{"sum of gradients", "comparator"}, Style: nb.Style{By: "coordinate", Height: 1.7},
		},
		{
			Name: "costs", Caption: "Movement cost, hitting regret, and total (net) regret, which charges the comparator for its moves too.",
			Data: costs, X: "t", Y: []string{"cum_move", "regret", "net_regret"}, Style: nb.Style{Height: 2.4},
		},
	}}
}

// Expect adds to a result of [Compare] the named learner's published hitting and movement costs.
func (r Result) Expect(learner string, hit, move, tolerance float64) Result {
	if r.Err != nil {
		return r
	}
	costs := r.Data("costs")
	if r.Err = costs.Err; r.Err != nil {
		return r
	}
	for i, name := range slices.Backward(costs.Col("learner").Records()) {
		if name == learner {
			r.Totals = append(slices.Clip(r.Totals),
				Total{learner, "hitting cost", hit, costs.Col("cum_hit").Elem(i).Float(), tolerance},
				Total{learner, "movement cost", move, costs.Col("cum_move").Elem(i).Float(), tolerance})
			return r
		}
	}
	r.Err = fmt.Errorf("a total is expected of %q, and no learner has that name", learner)
	return r
}

// Data returns the data of the named figure.
func (r Result) Data(figure string) dataframe.DataFrame {
	for _, f := range r.Figures {
		if f.Name == figure {
			return f.Data
		}
	}
	return dataframe.DataFrame{Err: fmt.Errorf("the result has no figure %q", figure)}
}

// Show runs the experiment in a notebook cell, and shows its figures and its
// published totals. It ends the cell if a total is missed or a check goes wrong.
func (e Experiment) Show() Result {
	o := nb.Must(e.run())
	for _, f := range o.Figures {
		f.Style.Lines(f.Data, f.X, f.Y...)
	}
	if totals := totalsOf([]outcome{o}); totals.Nrow() > 0 {
		nb.Table(totals, "learner", "quantity", "published", "ours", "difference", "status")
	}
	if failures := o.failures(); failures != nil {
		nb.Fail("%s", strings.Join(failures, "\n"))
	}
	return o.Result
}

// Builtin returns the published experiments of Mhaisen and Iosifidis, and then the main experiment of each lesson.
func Builtin() []Experiment { return append(published(), lessons()...) }

// Lookup returns the built-in experiment of that name. If there is none, it fails when run, and lists those that exist.
func Lookup(name string) Experiment {
	var names []string
	for _, e := range Builtin() {
		if e.Name == name {
			return e
		}
		names = append(names, e.Name)
	}
	return Experiment{Name: name, Run: func() Result {
		return Result{Err: fmt.Errorf("there is no such experiment: choose from %s", strings.Join(names, ", "))}
	}}
}
