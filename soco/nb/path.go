package nb

import (
	"slices"
	"strings"

	"github.com/socolab/socolab/soco"
	"github.com/socolab/socolab/soco/internal/fail"
	"github.com/socolab/socolab/soco/internal/vec"
)

// Path plays each learner on a two-dimensional problem. A panel shows the domain, the actions x_t in its colour,
// and the points y_t from which they were projected. The panels have the same axes.
func Path(p soco.Problem, learners ...soco.Learner) *Figure { return Style{}.Path(p, learners...) }

// Path is [Path] with this style's size, ranges and text.
func (s Style) Path(p soco.Problem, learners ...soco.Learner) *Figure {
	return s.finish(func() *Figure { return s.path(p, learners) })
}

func (s Style) path(p soco.Problem, learners []soco.Learner) *Figure {
	if p.Err == nil && p.Domain != nil && p.Domain.Dim() != 2 {
		fail.Refuse("nb.Path draws two dimensions, and the domain has %d: "+
			"plot the columns x1, x2, … of soco.Settings{Actions: true}", p.Domain.Dim())
	}
	var panels []*Figure
	for _, l := range learners {
		run := soco.Settings{Actions: true, Unprojected: true}.Run(p, l)
		fail.Check(run.Err)
		xs, ys := Vectors(run, "x"), Vectors(run, "y")
		ys = slices.DeleteFunc(ys, func(y []float64) bool { return !vec.AllFinite(y) })
		panel := s
		panel.Hidden, panel.Caption = true, ""
		panel.Title = strings.TrimPrefix(s.Title+": "+l.Name, ": ")
		panels = append(panels, panel.Plane(Region("domain", p.Domain), Trail(l.Name+": played", xs...),
			Points("before projection", ys...), Points("round 1", xs[0])))
	}
	f := join(panels)
	shareAxes(f.Plots)
	return f
}
