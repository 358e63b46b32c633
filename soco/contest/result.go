package contest

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/go-gota/gota/dataframe"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/socolab/socolab/soco"
	"github.com/socolab/socolab/soco/internal/frame"
)

// Result is a contest that has been played. If it could not be, its frames have the reason
// as their Err, and its learners fail with it.
type Result struct {
	Table dataframe.DataFrame // the frame of [Rules.Run]
	field []*contestant
}

// Tried returns a row for each setting of the named entries, or of all. As in a sweep, a column for each
// parameter comes first. Then come learner, train and failure. A parameter that an entry lacks is NaN,
// and so is the train of a setting that failed in training.
func (r Result) Tried(names ...string) dataframe.DataFrame {
	field, err := r.find(names...)
	if err != nil {
		return dataframe.DataFrame{Err: err}
	}
	union := soco.Grid{}
	for _, c := range field {
		maps.Copy(union, c.Grid)
	}
	parameters := slices.Sorted(maps.Keys(union))
	var rows [][]any
	for _, c := range field {
		for _, s := range c.tried {
			row, failure := []any{}, ""
			for _, name := range parameters {
				value := math.NaN()
				if _, has := c.Grid[name]; has {
					value = s.Float(name)
				}
				row = append(row, value)
			}
			if s.err != nil {
				failure = s.err.Error()
			}
			rows = append(rows, append(row, c.Name, s.train, failure))
		}
	}
	return frame.FromRows(append(parameters, "learner", "train", "failure"), rows)
}

// Learner returns the learner that was chosen for the named entry, under that name.
// If there is no such entry, or its setting failed, it is one that fails with the reason.
func (r Result) Learner(name string) soco.Learner {
	field, err := r.find(name)
	if err == nil {
		if err = field[0].chosen.err; err == nil {
			return field[0].chosen.learner.Named(name)
		}
	}
	return soco.Learner{Name: name, Start: func(s soco.Setup) soco.Step {
		s.Fail(err)
		return nil
	}}
}

// Learners returns [Result.Learner] of each entry, in order.
func (r Result) Learners() []soco.Learner {
	if r.Table.Err != nil {
		return []soco.Learner{r.Learner("")}
	}
	learners := make([]soco.Learner, len(r.field))
	for i, c := range r.field {
		learners[i] = r.Learner(c.Name)
	}
	return learners
}

// find returns the contestants of the given names, or all of them.
func (r Result) find(names ...string) ([]*contestant, error) {
	if r.Table.Err != nil || len(names) == 0 {
		return r.field, r.Table.Err
	}
	var known []string
	for _, c := range r.field {
		known = append(known, c.Name)
	}
	var found []*contestant
	for _, name := range names {
		i := slices.Index(known, name)
		if i < 0 {
			return nil, fmt.Errorf("contest: there is no entry %q, only %s", name, strings.Join(known, ", "))
		}
		found = append(found, r.field[i])
	}
	return found, nil
}

func table(field []*contestant) dataframe.DataFrame {
	rows := make([][]any, len(field))
	for i, c := range field {
		failed := slices.DeleteFunc(slices.Clone(c.tried), func(s *setting) bool { return s.err == nil })
		edge, reason := c.edge(c.chosen), ""
		if c.chosen.err != nil {
			edge, reason = "", c.chosen.err.Error()
		} else if len(failed) > 0 {
			reason = fmt.Sprintf("at %v: %v", failed[0].Params, failed[0].err)
		}
		paired := floats.SubTo(make([]float64, len(c.test.measure)), c.test.measure, field[0].test.measure)
		difference, margin := frame.Interval(paired)
		rows[i] = []any{
			c.Name, c.chosen.String(), c.chosen.train, stat.Mean(c.test.measure, nil),
			difference, difference - margin, difference + margin,
			edge, stat.Mean(c.test.hit, nil), stat.Mean(c.test.move, nil), len(failed), reason,
		}
	}
	return frame.FromRows([]string{
		"learner", "settings", "train", "test", "difference", "difference_lo", "difference_hi",
		"edge", "test_hit", "test_move", "failed", "failure",
	}, rows)
}
