package parallel

import (
	"runtime"
	"slices"
	"testing"

	"github.com/socolab/socolab/soco/internal/fail"
)

func TestEachJobRunsOnceAndTheEarliestFailureIsReported(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, cores := range []int{1, 2, 16} {
		runtime.GOMAXPROCS(cores)
		calls := make([]int, 500)
		Do(len(calls), func(i int) { calls[i]++ })
		if slices.Min(calls) != 1 || slices.Max(calls) != 1 {
			t.Errorf("on %d cores the jobs ran %v times", cores, calls)
		}
		err := fail.Attempt(func() {
			Do(500, func(i int) {
				if i >= 200 {
					runtime.Gosched()
					fail.Refuse("job %d", i)
				}
			})
		})
		if err == nil || err.Error() != "job 200" {
			t.Errorf("on %d cores the error is %v", cores, err)
		}
	}
}
