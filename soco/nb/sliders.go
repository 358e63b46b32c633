package nb

import (
	"encoding/base64"
	"fmt"

	"github.com/janpfeifer/gonb/gonbui"
	"github.com/janpfeifer/gonb/gonbui/widgets"
)

// Slider chooses one of some values. It begins in the middle.
type Slider struct {
	Name   string
	Values []float64
}

// Explore shows sliders, and redraws the figure, made with [Style].Hidden, whenever
// one moves. The cell runs until its Stop button is pressed or it is interrupted,
// so tag it skip-execution. Outside a notebook Explore draws once and returns.
func Explore(figure func(values []float64) *Figure, sliders ...Slider) {
	values := make([]float64, len(sliders))
	for i, s := range sliders {
		if len(s.Values) == 0 {
			Fail("the slider %q has no values", s.Name)
		}
		values[i] = s.Values[len(s.Values)/2]
	}
	if !gonbui.IsNotebook {
		figure(values).Show()
		return
	}
	type move struct{ slider, position int }
	moves := make(chan move, 1024)
	for i, s := range sliders {
		gonbui.DisplayHTML(escape(s.Name))
		positions := widgets.Slider(0, len(s.Values)-1, len(s.Values)/2).Done().Listen()
		go func() {
			for position := range positions.C {
				moves <- move{i, position}
			}
		}()
	}
	stop, id := widgets.Button("Stop").Done().Listen(), "figure-"+gonbui.UniqueId()
	for {
		if len(moves) == 0 { // skip the positions that a drag has already left behind
			var state string
			for i, s := range sliders {
				state += escape(fmt.Sprintf("%s = %g", s.Name, values[i])) + "&emsp;"
			}
			png := base64.StdEncoding.EncodeToString(Must(figure(values).render(".png", cellDPI)))
			gonbui.UpdateHTML(id, `<p>`+state+`</p><img alt="the figure" src="data:image/png;base64,`+png+`">`)
		}
		select {
		case m := <-moves:
			values[m.slider] = sliders[m.slider].Values[m.position]
		case <-stop.C:
			return
		}
	}
}
