package contest

import (
	"maps"
	"slices"
	"strings"

	"github.com/socolab/socolab/soco"
	"github.com/socolab/socolab/soco/internal/fail"
)

// Entry is a family of learners, of which the contest chooses one.
type Entry struct {
	Name string    // by default that of the learner chosen; a name that repeats gets a number
	Grid soco.Grid // every combination of its values is a setting to try
	// Build makes the learner of one setting. It is called once for each, and never concurrently.
	Build func(a soco.Params) soco.Learner
}

// Fixed returns the entry of a learner that has nothing to tune.
func Fixed(l soco.Learner) Entry {
	return Entry{Name: l.Name, Build: func(soco.Params) soco.Learner { return l }}
}

// setting is one point of an entry's grid, and how it did.
type setting struct {
	soco.Params
	learner soco.Learner
	train   float64 // the mean of the measure, or NaN
	err     error   // why it is out of the contest
}

// contestant is an entry in the course of a contest.
type contestant struct {
	Entry
	tried  []*setting
	chosen *setting // the best in training, or the first if all failed
	test   score    // of the chosen setting
}

// enter builds the learner of each point of the grid. A failure of Build is that setting's alone.
func (e Entry) enter(canTune bool) *contestant {
	if e.Build == nil {
		fail.Refuse("its Build is nil")
	}
	for _, name := range []string{"learner", "train", "failure"} {
		if _, taken := e.Grid[name]; taken {
			fail.Refuse("the parameter %q has the name of a column of Tried: rename it", name)
		}
	}
	points := fail.Must(e.Grid.Points())
	if len(points) > 1 && !canTune {
		fail.Refuse("there is no problem to tune it on: set Rules.Train, or use Split")
	}
	e.Grid = maps.Clone(e.Grid) // the Result outlives the call, and the caller may change the grid
	c := &contestant{Entry: e}
	for _, a := range points {
		s := &setting{Params: a}
		s.err = fail.Attempt(func() { s.learner = e.Build(a) })
		c.tried = append(c.tried, s)
	}
	return c
}

// edge names the parameters, of three values or more, that the setting has at their least or their greatest.
func (e Entry) edge(s *setting) string {
	var names []string
	for _, name := range slices.Sorted(maps.Keys(e.Grid)) {
		values := slices.Compact(slices.Sorted(slices.Values(e.Grid[name])))
		if v := s.Float(name); len(values) >= 3 && (v == values[0] || v == values[len(values)-1]) {
			names = append(names, name)
		}
	}
	return strings.Join(names, ", ")
}
