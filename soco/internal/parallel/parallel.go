// Package parallel spreads jobs over the cores, with a result that does not depend on their number.
package parallel

import (
	"cmp"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/socolab/socolab/soco/internal/fail"
)

// Do calls job(0)…job(n−1) on all cores. Jobs begin in order and none begins after one has refused
// or panicked, so the failure with which Do then refuses, the earliest job's, is always the same.
func Do(n int, job func(i int)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	errs := make([]error, n)
	for range min(n, runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
				errs[i] = fail.Attempt(func() { job(i) })
				if errs[i] != nil {
					next.Store(int64(n))
				}
			}
		})
	}
	workers.Wait()
	fail.Check(cmp.Or(errs...))
}
