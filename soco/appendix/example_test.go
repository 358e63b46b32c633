package appendix_test

import (
	"fmt"
	"log"
	"os"

	"github.com/socolab/socolab/datasets"
	"github.com/socolab/socolab/soco"
	"github.com/socolab/socolab/soco/appendix"
)

func ExampleWrite() {
	dir, err := os.MkdirTemp("", "appendix")
	if err != nil {
		log.Fatal(err)
	}
	mine := appendix.Experiment{Name: "worst-case", Title: "Clean phases", Run: func() appendix.Result {
		ogd := soco.OGD(soco.InvSqrt(3.1622776602))
		return appendix.Compare(datasets.Alternating(5, 600), ogd).Expect("OGD", -1320.3129, 4.0249, 0.01)
	}}
	fmt.Println(appendix.Write(dir, mine), os.RemoveAll(dir))
	// Output: <nil> <nil>
}
