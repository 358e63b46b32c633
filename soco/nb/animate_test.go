package nb

import (
	"bytes"
	"encoding/json"
	"fmt"
	"html"
	"image"
	"image/draw"
	"image/gif"
	"image/png"
	"strings"
	"testing"

	"github.com/janpfeifer/gonb/gonbui/protocol"

	"github.com/socolab/socolab/datasets"
	"github.com/socolab/socolab/soco"
)

// rise is a frame with a line through its values.
func rise(values []float64) *Figure {
	style := Style{Hidden: true, Title: "t", Caption: fmt.Sprint(values)}
	return style.Lines(named("a", append([]float64{0}, values...)...), "t", "y")
}

func twoSliders() *Figure {
	return hidden.Animate(rise, Slider{"a", []float64{1, 2}}, Slider{"b", []float64{10, 20, 30}})
}

func layered(layers ...image.Image) []byte {
	result := image.NewRGBA(layers[0].Bounds())
	for _, layer := range layers {
		draw.Draw(result, result.Rect, layer, image.Point{}, draw.Over)
	}
	return result.Pix
}

func TestTheCellsLayersAddUpToEachFrame(t *testing.T) {
	f := twoSliders()
	outputs := Must(f.outputs())
	_, argument, _ := strings.Cut(outputs[1].Data["text/html"].(string), `data-frames="`)
	argument = html.UnescapeString(argument[:strings.Index(argument, `"`)])
	var sent struct {
		Backdrop []byte
		Overlays [][]byte
		Captions []string
	}
	check(json.NewDecoder(strings.NewReader(argument)).Decode(&sent))
	if got := strings.Join(sent.Captions, ""); got != "[1 10][1 20][1 30][2 10][2 20][2 30]" {
		t.Errorf("the frames are %s", got)
	}
	decode := func(data []byte) image.Image { return Must(png.Decode(bytes.NewReader(data))) }
	frames := f.pictures(f.animation.frames...)
	for i, frame := range frames {
		if !bytes.Equal(layered(decode(sent.Backdrop), decode(sent.Overlays[i])), layered(frame)) {
			t.Errorf("frame %d is not its overlay on the backdrop", i)
		}
		if top := f.animation.frames[i].Plots[0].Y.Max; top < 30 {
			t.Errorf("frame %d has an axis of its own, up to %g", i, top)
		}
	}
	if !bytes.Equal(layered(decode(outputs[0].Data["image/png"].([]byte))), layered(frames[4])) {
		t.Error("the still is not the frame at the middle of each slider")
	}
	for _, form := range []protocol.MIMEType{"text/html", "text/markdown"} {
		note := html.UnescapeString(outputs[1].Data[form].(string))
		if !strings.Contains(note, "[2 20] (A still, at a = 2") {
			t.Errorf("with no scripts the cell says %s", note)
		}
	}
}

func TestAGIFPlaysEveryFrame(t *testing.T) {
	f := twoSliders()
	file := Must(gif.DecodeAll(bytes.NewReader(rendered(t, f, ".gif"))))
	var shown []image.Image
	for i, frame := range f.pictures(f.animation.frames...) {
		shown = append(shown, file.Image[i])
		if !bytes.Equal(layered(shown...), layered(frame)) {
			t.Errorf("frame %d differs", i)
		}
	}
}

// BenchmarkAnimate draws two sliders of 9 and 7 values over two panels of 2,000 rounds, and reports the cell's size.
func BenchmarkAnimate(b *testing.B) {
	p := datasets.Stochastic(4, 500, 1)
	frame := func(values []float64) *Figure {
		rate := soco.Constant(values[1])
		runs := soco.Compare(p, soco.OGD(rate), soco.KLazyGD(int(values[0]), rate).Named("k-lazyGD"))
		return hidden.Lines(runs, "t", "cum_move", "net_regret")
	}
	ks := Slider{"k", []float64{1, 3, 7, 15, 30, 70, 150, 300, 700}}
	etas := Slider{"η", []float64{0.01, 0.02, 0.03, 0.05, 0.1, 0.2, 0.3}}
	for b.Loop() {
		outputs := Must(hidden.Animate(frame, ks, etas).outputs())
		b.ReportMetric(float64(len(Must(json.Marshal(outputs))))/1000, "kB")
	}
}
