package appendix

import (
	"runtime"
	"strings"
	"testing"

	"github.com/go-gota/gota/dataframe"

	"github.com/socolab/socolab/soco"
)

// sameOnOneCore writes an appendix on four cores, and checks that one core gives the same data.
func sameOnOneCore(t *testing.T, experiments ...Experiment) (dir string) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	dir = t.TempDir()
	must(t, Write(dir, experiments...))
	runtime.GOMAXPROCS(1)
	compare := func(file string, df dataframe.DataFrame) {
		var text strings.Builder
		must(t, soco.WriteCSV(&text, df))
		if text.String() != read(t, dir, file) {
			t.Errorf("%s differs on one core", file)
		}
	}
	var outcomes []outcome
	for _, e := range experiments {
		o, err := e.run()
		must(t, err)
		for _, d := range o.datasets() {
			compare(o.DataFile(d.Name), d.Data)
		}
		outcomes = append(outcomes, o)
	}
	compare(totalsFile, totalsOf(outcomes...))
	compare(theoremsFile, theoremsOf(outcomes...))
	return dir
}

func TestTheCoresChangeNoNumber(t *testing.T) { sameOnOneCore(t, Lookup("omgd-queries")) }
