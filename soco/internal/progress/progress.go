// Package progress carries the progress of a long call to whatever can show it,
// so that soco need not know about notebooks.
package progress

import (
	"sync/atomic"
	"time"
)

// Show, if it was set at start-up, makes a bar for one task. The bar is called
// with the fraction done while the task runs, and with 1 when it has ended.
var Show func() (bar func(fraction float64))

// Quick calls show nothing.
const patience, interval = time.Second, 200 * time.Millisecond

// busy lets only the outermost call report: a sweep, not each of its runs.
var busy atomic.Bool

// Task is a call in progress. A nil task reports nothing.
type Task struct {
	done atomic.Int64
	end  chan func(float64) // hands over the bar, or nil if none was shown
}

// Start begins a task of the given size.
func Start(size int) *Task {
	if Show == nil || !busy.CompareAndSwap(false, true) {
		return nil
	}
	t := &Task{end: make(chan func(float64))}
	go func() {
		var bar func(float64)
		for wait := patience; ; wait = interval {
			select {
			case t.end <- bar:
				return
			case <-time.After(wait):
			}
			if bar == nil {
				bar = Show()
			}
			bar(min(float64(t.done.Load())/float64(size), 0.99))
		}
	}()
	return t
}

// Add records that n more units are done.
func (t *Task) Add(n int) {
	if t != nil {
		t.done.Add(int64(n))
	}
}

// Done ends the task.
func (t *Task) Done() {
	if t == nil {
		return
	}
	if bar := <-t.end; bar != nil {
		bar(1)
	}
	busy.Store(false)
}
