package baselines_test

import (
	"fmt"

	"github.com/socolab/socolab/datasets"
	"github.com/socolab/socolab/soco"
	"github.com/socolab/socolab/soco/baselines"
)

func Example() {
	p := datasets.Departures()
	p.Losses = p.Losses[:48]
	df := soco.CompetitiveRatio(p, baselines.RHC(48))
	fmt.Printf("%.3f\n", df.Col("ratio").Float())
	// Output: [1.000]
}
