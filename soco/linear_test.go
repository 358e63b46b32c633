package soco_test

import (
	"math/rand/v2"
	"testing"

	"github.com/socolab/socolab/soco"
)

// The short cuts for linear losses, some of which end at 16 dimensions,
// must charge what the same losses charge through their interface.
func TestLinearShortCutsChangeNoCost(t *testing.T) {
	random := rand.New(rand.NewPCG(30, 0))
	for _, dim := range []int{1, 15, 16, 100} {
		fast := soco.Problem{Domain: soco.Ball(dim, 1), Movement: soco.L2(2.5), G: 20}
		plain := fast
		for range 20 {
			f := soco.Linear(normals(random, dim, 1))
			fast.Losses, plain.Losses = append(fast.Losses, f), append(plain.Losses, plainLoss{f})
		}
		got, want := soco.Compare(fast, builtins()...), soco.Compare(plain, builtins()...)
		for _, name := range []string{"hit", "move", "queries"} {
			allNear(t, name, column(t, got, name), column(t, want, name), 1e-12)
		}
	}
}
