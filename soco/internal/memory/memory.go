// Package memory holds the one rule by which a request is refused as too large.
package memory

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/prometheus/procfs"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

const (
	// A request below this is let through, as looking would cost more than the work.
	small = 32e6
	// The share of what is left that one request may take. The rest is for the garbage collector, and other programs.
	share = 0.5
)

// Check returns an error if the given number of further bytes cannot be had.
func Check(bytes float64) error {
	if bytes <= small || bytes <= room() {
		return nil
	}
	runtime.GC() // garbage may be in the way
	if limit := room(); !(bytes <= limit) {
		return fmt.Errorf("it needs about %.3g GB of memory, and the limit is %.3g GB", bytes/1e9, limit/1e9)
	}
	return nil
}

// room returns the most bytes that one request may take now.
func room() float64 {
	least := uint64(debug.SetMemoryLimit(-1)) // GOMEMLIMIT, or the largest int64
	for _, source := range []memlimit.Provider{memlimit.FromSystem, memlimit.FromCgroup, ulimit} {
		if limit, err := source(); err == nil { // an error means that it sets no limit
			least = min(least, limit)
		}
	}
	var heap runtime.MemStats
	runtime.ReadMemStats(&heap)
	return share * max(float64(least)-float64(heap.HeapAlloc), 0)
}

// ulimit returns the lesser of Linux's ulimit -v and ulimit -d.
func ulimit() (uint64, error) {
	self, err := procfs.Self()
	if err != nil {
		return 0, err
	}
	limits, err := self.Limits()
	return min(limits.AddressSpace, limits.DataSize), err
}
