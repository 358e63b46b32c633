package nb_test

import (
	"github.com/socolab/socolab/datasets"
	"github.com/socolab/socolab/soco"
	"github.com/socolab/socolab/soco/nb"
)

func ExampleLines() {
	eta := soco.InvSqrt(4)
	nb.Lines(soco.Compare(datasets.Corrupted(4, 500), soco.OGD(eta), soco.KLazyGD(50, eta)), "t", "cum_move", "net_regret")
	// Output: [a figure: outside a notebook, call its Save("name.png"), or .svg or .pdf]
}

func ExampleTable() {
	eta := soco.InvSqrt(1)
	nb.Table(soco.Settings{Every: 101}.Compare(datasets.Cycling(101), soco.OGD(eta), soco.LazyGD(eta)), "learner", "cum_hit")
	// Output:
	// learner  cum_hit
	// OGD      -3.55013
	// lazy GD  -9.70711
}

func ExampleRows() {
	var rows nb.Rows
	for _, n := range []int{1, 10, 100} {
		rows.Add("n", n, "cube", n*n*n)
	}
	power := nb.Exponent(rows.Frame(), "n", "cube")
	nb.Claim(power > 2.9, "The exponent is %.1f.", power)
	// Output: ✓ The exponent is 3.0.
}
