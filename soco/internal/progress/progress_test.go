package progress

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

func TestOnlyTheOutermostSlowTaskShows(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var shown []float64
		Show = func() func(float64) { return func(fraction float64) { shown = append(shown, fraction) } }
		defer func() { Show = nil }()
		Start(1).Done()
		outer := Start(4)
		inner := Start(1)
		inner.Add(1)
		inner.Done()
		outer.Add(1)
		time.Sleep(patience + interval/2)
		outer.Done()
		time.Sleep(patience)
		if !slices.Equal(shown, []float64{0.25, 1}) {
			t.Errorf("the bar showed %v", shown)
		}
	})
}
