//go:build long

package appendix

import (
	"math"
	"strings"
	"testing"

	"github.com/go-gota/gota/dataframe"

	"github.com/socolab/socolab/soco/nb"
)

func TestTheWholeAppendix(t *testing.T) {
	dir := sameOnOneCore(t, Builtin()...)
	contains(t, read(t, dir, htmlName), "48 of 48 published totals met", "2 expected violations")
	value := func(file, column string, where ...any) float64 {
		df := dataframe.ReadCSV(strings.NewReader(read(t, dir, "data", file+".csv")))
		for i := 0; i < len(where); i += 2 {
			df = nb.Where(df, where[i].(string), where[i+1])
		}
		return nb.Last(df, column)
	}

	// These come from a conic solver, and from separate programs for LCP and the cache.
	for want, got := range map[float64]float64{
		9.605358:               value("exact-worst-case-main", "worst case", "k", 5),
		13.044010:              value("exact-worst-case-main", "worst case", "k", 12),
		14:                     value("exact-worst-case-main", "klazy-upper", "k", 1),
		8:                      value("exact-worst-case-main", "klazy-sharp", "k", 1),
		2149323.8 / 1363936.95: value("real-load-main", "ratio", "learner", "LCP", "lambda", 6.15),
		25_086:                 value("caching-costs", "cost", "log", "shifting", "learner", "k-lazyGD(k=1)"),
		23_228:                 value("caching-costs", "cost", "log", "shifting", "learner", "k-lazyGD(k=100)"),
		22_273.28:              value("caching-costs", "cost", "log", "shifting", "learner", "blocking"),
		21_870:                 value("caching-costs", "cost", "log", "shifting", "learner", "LFU"),
	} {
		if !(math.Abs(got/want-1) < 3e-5) { // the cache's are known to the nearest 1
			t.Errorf("got %g, want %g", got, want)
		}
	}
	lead := func(errors string) float64 {
		file := "noisy-forecasts-" + errors
		return value(file, "ratio", "learner", "RHC", "size", 40) - value(file, "ratio", "learner", "AFHC", "size", 40)
	}
	if lead("fresh") < 0.3 || math.Abs(lead("lasting")) > 0.1 {
		t.Errorf("against the captions, AFHC leads by %g on fresh errors and %g on lasting ones",
			lead("fresh"), lead("lasting"))
	}
	compile(t, dir, latexName)
}
