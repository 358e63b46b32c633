package nb

import (
	"bytes"
	"cmp"
	_ "embed"
	"encoding/json"
	"fmt"
	"html"
	"image"
	"image/gif"
	"slices"
	"strings"

	"gonum.org/v1/plot"

	"github.com/socolab/socolab/soco/internal/fail"
	"github.com/socolab/socolab/soco/internal/frame"
	"github.com/socolab/socolab/soco/internal/progress"
)

// Slider chooses one of some values. It begins in the middle.
type Slider struct {
	Name   string
	Values []float64
}

func (s Slider) opening() int { return len(s.Values) / 2 }

func (s Slider) label(value float64) string {
	return s.Name + " = " + frame.Number(value, 4)
}

// Animate shows a figure with sliders. It calls frame beforehand for each combination of their values, up
// to 400, so the sliders need no kernel, and work after a reload and in an exported page. Where scripts
// are off, the frame at the middle of each slider shows as a still. [Figure.Save] writes a GIF of them all.
//
// Make each frame with [Style].Hidden. It may have a title and a caption of its own. The frames share
// their axes, so that only the data move: to keep an outlier from flattening the rest, set their YRange.
func Animate(frame func(values []float64) *Figure, sliders ...Slider) *Figure {
	return Style{}.Animate(frame, sliders...)
}

// Animate is [Animate] with this style's size, and a caption for the whole.
func (s Style) Animate(frame func(values []float64) *Figure, sliders ...Slider) *Figure {
	return s.finish(func() *Figure { return animate(frame, sliders) })
}

// animation has a frame for each position of its sliders, of which the last varies fastest.
type animation struct {
	sliders []Slider
	frames  []*Figure
	opening int
}

func animate(frame func(values []float64) *Figure, sliders []Slider) *Figure {
	const most = 400
	if frame == nil || len(sliders) == 0 {
		fail.Refuse("an animation needs a function that makes a frame, and a slider")
	}
	a, count := &animation{}, 1
	for _, s := range sliders {
		count *= len(s.Values)
		switch {
		case count == 0:
			fail.Refuse("the slider %q has no values", s.Name)
		case count > most:
			fail.Refuse("an animation has at most %d frames: give its sliders fewer values", most)
		}
		a.sliders = append(a.sliders, Slider{s.Name, slices.Clone(s.Values)})
		a.opening = a.opening*len(s.Values) + s.opening()
	}
	task := progress.Start(count)
	defer task.Done()
	panels := map[int][]*plot.Plot{} // by their place in a frame
	for i := range count {
		f := frame(a.values(i))
		if err := f.stillProblem(); err != nil {
			fail.Refuse("at %s: %w", a.position(i), err)
		}
		a.frames = append(a.frames, f)
		for place, p := range f.Plots {
			panels[place] = append(panels[place], p)
		}
		task.Add(1)
	}
	for _, alike := range panels {
		shareAxes(alike)
	}
	whole := *a.frames[a.opening]
	whole.animation, whole.caption = a, ""
	return &whole
}

// values returns the sliders' values at a frame.
func (a *animation) values(frame int) []float64 {
	values := make([]float64, len(a.sliders))
	for i, s := range slices.Backward(a.sliders) {
		values[i] = s.Values[frame%len(s.Values)]
		frame /= len(s.Values)
	}
	return values
}

func (a *animation) position(frame int) string { return position(a.sliders, a.values(frame)) }

// position returns the sliders' values as text.
func position(sliders []Slider, values []float64) string {
	var labels []string
	for i, s := range sliders {
		labels = append(labels, s.label(values[i]))
	}
	return strings.Join(labels, ", ")
}

//go:embed sliders.js
var slidersScript string

// controls returns the output that sets the still in motion. A frame is stored as its difference from the still.
func (a *animation) controls(pictures []*image.Paletted, caption string) output {
	backdrop := pictures[a.opening]
	var overlays [][]byte
	var captions []string
	for i, picture := range pictures {
		overlays = append(overlays, encodePNG(overlay(picture, backdrop), cellDPI))
		captions = append(captions, a.frames[i].caption)
	}
	var sliders []map[string]any
	for _, s := range a.sliders {
		var labels []string
		for _, value := range s.Values {
			labels = append(labels, s.label(value))
		}
		sliders = append(sliders, map[string]any{"name": s.Name, "labels": labels, "opening": s.opening()})
	}
	frames := Must(json.Marshal(map[string]any{
		"sliders": sliders, "backdrop": encodePNG(backdrop, cellDPI), "overlays": overlays,
		"captions": captions, "caption": caption,
	}))
	still := strings.TrimSpace(captions[a.opening] + " (A still, at " + a.position(a.opening) + ".")
	page := fmt.Sprintf(`<div class="soco-animation" data-frames="%s">%s %s)%s</div>`,
		html.EscapeString(string(frames)), escape(still), "Run the cell, or trust the notebook, for sliders.",
		withPicture(slidersScript))
	return richText(page, escapeMarkdown(still+" The notebook has sliders.)"))
}

// gif plays the frames in about eight seconds, and rests on the last. A panel with no title shows the sliders' values.
func (f *Figure) gif() ([]byte, error) {
	frames := []*Figure{f}
	if a := f.animation; a != nil {
		frames = nil
		for i, frame := range a.frames {
			frames = append(frames, frame.titled(a.position(i)))
		}
	}
	pictures := f.pictures(frames...)
	delay := min(max(800/len(frames), 10), 60) // in hundredths of a second
	file := gif.GIF{Image: pictures[:1:1], Delay: slices.Repeat([]int{delay}, len(frames))}
	file.Delay[len(frames)-1] = 200
	file.Disposal = bytes.Repeat([]byte{gif.DisposalNone}, len(frames))
	for i := 1; i < len(pictures); i++ {
		file.Image = append(file.Image, overlay(pictures[i], pictures[i-1]))
	}
	var out bytes.Buffer
	err := gif.EncodeAll(&out, &file)
	return out.Bytes(), err
}

// titled returns the figure with the title on each panel that has none.
func (f *Figure) titled(title string) *Figure {
	result := *f
	result.Plots = nil
	for _, p := range f.Plots {
		panel := *p
		panel.Title.Text = cmp.Or(p.Title.Text, title)
		result.Plots = append(result.Plots, &panel)
	}
	return &result
}
