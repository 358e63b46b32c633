package nb

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/janpfeifer/gonb/gonbui"
	"github.com/janpfeifer/gonb/gonbui/protocol"
	"gonum.org/v1/plot"

	"github.com/socolab/socolab/soco/internal/fail"
)

// Style holds the options of a figure. Each method with the zero Style is the function of the same name.
type Style struct {
	Title          string
	Caption        string // plain text beneath the figure in a cell, and its alt text; a saved file has none
	XLabel, YLabel string // by default the columns' names
	LogX, LogY     bool   // points that a log axis cannot show are left out, and the axis says how many

	// XRange and YRange fix the ends of the axes, in every panel. An infinite end follows the data.
	XRange, YRange [2]float64

	By      string   // the column that tells lines apart: by default learner
	Overlay bool     // draw several y columns in one panel, not side by side
	Dashed  []string // columns to draw as dashed reference curves
	Dots    bool     // draw points and no lines

	Width, Height float64 // of the whole figure, legend included, in inches
	Hidden        bool    // make the figure without showing it, for [Panels], [Animate], Save or a change to its Plots
}

// Figure is a row of panels, with their legend beneath them.
type Figure struct {
	Plots []*plot.Plot // the panels, to change before Show or Save; of an animation, those of its opening frame
	Err   error

	parts         []part // one for each panel
	caption       string
	width, height float64    // in inches; a height of 0 suits the panels
	fixedHeight   bool       // the height includes the legend, which otherwise adds to it
	animation     *animation // nil for a still
}

// part is what a panel needs besides its plot.
type part struct {
	legend []entry
	square bool // the axes have one scale
	shaded bool // it is an image, in which every shade counts
}

func (f *Figure) add(p *plot.Plot, rest part) *Figure {
	f.Plots, f.parts = append(f.Plots, p), append(f.parts, rest)
	return f
}

// finish builds a figure, gives it the style's size and caption, and shows it. What build refuses is the figure's Err.
func (s Style) finish(build func() *Figure) *Figure {
	f := &Figure{}
	if err := fail.Attempt(func() { f = build() }); err != nil {
		f.Err = err
	}
	if min(s.Width, s.Height) < 0 || !(max(s.Width, s.Height) <= 50) {
		f.Err = fmt.Errorf("a figure's Width and Height are in inches, up to 50, and are %g and %g", s.Width, s.Height)
	}
	standard := 5.8
	if len(f.Plots) > 1 {
		standard = 8
	}
	f.width, f.height = cmp.Or(s.Width, f.width, standard), cmp.Or(s.Height, f.height)
	f.fixedHeight = f.fixedHeight || s.Height > 0
	f.caption = strings.TrimSpace(cmp.Or(s.Caption, f.caption))
	if !s.Hidden {
		f.Show()
	}
	return f
}

// Panels shows figures side by side. Make them with [Style].Hidden.
func Panels(figures ...*Figure) *Figure { return Style{}.Panels(figures...) }

// Panels is [Panels] with this style's size and caption. With no caption, it joins those of the figures.
func (s Style) Panels(figures ...*Figure) *Figure {
	return s.finish(func() *Figure { return join(figures) })
}

func join(figures []*Figure) *Figure {
	joined := &Figure{}
	for _, f := range figures {
		fail.Check(f.stillProblem())
		joined.Plots = append(joined.Plots, f.Plots...)
		joined.parts = append(joined.parts, f.parts...)
		joined.caption = strings.TrimSpace(joined.caption + " " + f.caption)
	}
	fail.Check(joined.problem())
	return joined
}

// problem returns what keeps the figure from being drawn.
func (f *Figure) problem() error {
	if f != nil && f.Err != nil {
		return f.Err
	}
	if f == nil || len(f.parts) == 0 || len(f.parts) != len(f.Plots) {
		return errors.New("a figure must come from a function of nb, such as Lines, and keep its number of Plots")
	}
	return nil
}

// stillProblem returns what keeps the figure from being a panel or a frame of another.
func (f *Figure) stillProblem() error {
	if f != nil && f.animation != nil {
		return errors.New("an animation cannot go inside another figure: call Panels inside Animate's function")
	}
	return f.problem()
}

// Show displays the figure in the cell as a PNG, which JupyterLab shows even in a notebook that it does not trust.
func (f *Figure) Show() {
	check(f.problem())
	if !gonbui.IsNotebook {
		fmt.Println(`[a figure: outside a notebook, call its Save("name.png"), or .svg or .pdf]`)
		if f.caption != "" {
			fmt.Println(f.caption)
		}
		return
	}
	for _, output := range Must(f.outputs()) {
		display(output)
	}
}

// outputs returns a plain PNG, which every viewer and exporter shows, and then its sliders and its caption.
func (f *Figure) outputs() (outputs []output, err error) {
	defer fail.Catch(&err, undrawn)
	frames, opening := []*Figure{f}, 0
	if f.animation != nil {
		frames, opening = f.animation.frames, f.animation.opening
	}
	pictures := f.pictures(frames...)
	outputs = []output{{
		Data:     map[protocol.MIMEType]any{protocol.MIMEImagePNG: encodePNG(pictures[opening], cellDPI)},
		Metadata: map[string]any{"alt": f.caption},
	}}
	if f.animation != nil {
		outputs = append(outputs, f.animation.controls(pictures, f.caption))
	}
	if f.caption != "" {
		outputs = append(outputs, captionOutput(f.caption, f.animation == nil))
	}
	return outputs, nil
}

// Save writes the figure as PNG, SVG, PDF or GIF, by the path's extension. A GIF has every frame of an animation,
// and the others its opening frame. In a notebook a failure ends the cell. Text in a PDF is drawn as outlines.
func (f *Figure) Save(path string) error {
	data, err := f.render(strings.ToLower(filepath.Ext(path)))
	if err == nil {
		err = os.WriteFile(path, data, 0o666)
	}
	if gonbui.IsNotebook {
		check(err)
	}
	return err
}
