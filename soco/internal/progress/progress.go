// Package progress carries the progress of a long call to whatever can show it,
// so that soco need not know about notebooks.
package progress

import (
	"sync"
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
	done  atomic.Int64
	mu    sync.Mutex
	timer *time.Timer
	bar   func(float64)
	ended bool
}

// Start begins a task of the given size.
func Start(size int) *Task {
	if Show == nil || !busy.CompareAndSwap(false, true) {
		return nil
	}
	t := &Task{}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.timer = time.AfterFunc(patience, func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		if t.ended {
			return
		}
		if t.bar == nil {
			t.bar = Show()
		}
		t.bar(min(float64(t.done.Load())/float64(size), 0.99))
		t.timer.Reset(interval)
	})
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
	t.mu.Lock()
	defer t.mu.Unlock()
	t.ended = true
	t.timer.Stop()
	if t.bar != nil {
		t.bar(1)
	}
	busy.Store(false)
}
