package pep

import (
	"fmt"
	"slices"

	"github.com/go-gota/gota/dataframe"
	"gonum.org/v1/gonum/mat"

	"github.com/socolab/socolab/soco/internal/frame"
	"github.com/socolab/socolab/soco/internal/progress"
	"github.com/socolab/socolab/soco/internal/sdp"
)

// label names the points and the answers of a trace, as [Worst.Coefficients] describes them.
func label(trace []event) {
	var action event
	var others int
	for i := range trace {
		e := &trace[i]
		play := slices.IndexFunc(trace, func(p event) bool { return p.kind == plays && slices.Equal(p.at, e.answer) })
		switch {
		case e.kind == plays:
			e.point = fmt.Sprint("x_", e.round)
			action = *e
		case e.kind == asks && e.round == action.round && slices.Equal(e.at, action.at):
			e.point, e.result = action.point, fmt.Sprint("g_", e.round)
		case slices.Equal(e.at, e.answer): // a projection that does nothing needs no name
		case e.kind != asks && play >= 0:
			e.point, e.result = fmt.Sprint("y_", trace[play].round), fmt.Sprint("x_", trace[play].round)
		default:
			others++
			oracle := map[eventKind]string{projects: "Π", asks: fmt.Sprint("∇f_", e.round), minimises: "prox"}[e.kind]
			e.point, e.result = fmt.Sprint("z_", others), fmt.Sprintf("%s(z_%d)", oracle, others)
		}
	}
}

// coefficients returns the frame of [Worst.Coefficients].
func coefficients(trace []event) dataframe.DataFrame {
	queries := slices.DeleteFunc(slices.Clone(trace), func(e event) bool { return e.kind == plays })
	var rows []frame.Block
	defined := map[string]bool{"": true}
	for _, e := range trace {
		if !defined[e.point] {
			row := newRow(e.round, frame.Label{Name: "point", Value: e.point})
			if e.kind == minimises {
				add(&row, "weight", e.weight)
			}
			for i, query := range queries {
				if e.at[i] != 0 {
					add(&row, query.result, e.at[i])
				}
			}
			rows = append(rows, row)
		}
		defined[e.point], defined[e.result] = true, true
	}
	return frame.Stack(rows...)
}

func newRow(t int, labels ...frame.Label) frame.Block {
	return frame.Block{Labels: labels, Names: []string{"t"}, Whole: []string{"t"}, Values: []float64{float64(t)}}
}

// add adds to a row's column of that name, which is new unless a learner has asked for g_t twice.
func add(row *frame.Block, name string, value float64) {
	if !slices.Contains(row.Names, name) {
		row.Names, row.Values = append(row.Names, name), append(row.Values, 0)
	}
	row.Values[slices.Index(row.Names, name)] += value
}

// entry is something of a round that [Worst.Rounds] shows: a vector, or else a cost that is a sum of terms.
type entry struct {
	name  string
	at    vector
	terms []sdp.Term
}

func (p *programme) rounds() dataframe.DataFrame {
	unknowns := p.lowRank(func(unknowns *mat.Dense) float64 { return total(p.Objective, unknowns) })
	rows := make([]frame.Block, len(p.entries))
	for t, entries := range p.entries {
		rows[t] = newRow(t + 1)
		for _, e := range entries {
			if e.at == nil {
				add(&rows[t], e.name, total(e.terms, unknowns))
				continue
			}
			for i, coordinate := range e.at.in(unknowns) {
				add(&rows[t], fmt.Sprint(e.name, i+1), coordinate)
			}
		}
	}
	return frame.Stack(rows...)
}

func (p *programme) proof() dataframe.DataFrame {
	task := progress.Start(2 * sdp.Reweightings * sdp.UsualIterations)
	defer task.Done()
	var rows [][]any
	for i, multiplier := range p.SparseDual(p.solution, task.Add) {
		if multiplier > 0 {
			rows = append(rows, []any{p.names[i], p.Constraints[i].Bound, multiplier})
		}
	}
	return frame.FromRows([]string{"inequality", "bound", "multiplier"}, rows)
}
