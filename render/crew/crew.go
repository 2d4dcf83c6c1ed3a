// Package crew shares numbered jobs between the calling goroutine and a few helpers.
//
// It is made for work that takes well under a millisecond and comes several times a
// frame. Waking a sleeping thread would take a good part of that time, so a helper
// watches for more work for a moment after its last job, and only then exits. An idle
// crew therefore has no goroutines and needs no closing. A run allocates nothing.
package crew

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sys/cpu"
)

// These are what a queue has room for.
const (
	maxThreads = 256
	maxJobs    = 1<<jobBits - 1
)

// linger is how long a thread watches for more work before it sleeps. Waking one
// takes about as long, and the steps of a frame come closer together than this.
const linger = 150 * time.Microsecond

// Jobs is work that is cut into independent, numbered parts.
type Jobs interface {
	// Do does one job. No two calls that overlap in time have the same thread, so
	// thread can select scratch memory. The goroutine that called Run is thread 0.
	Do(job, thread int)
}

// Crew runs jobs on several threads. One goroutine at a time may call its methods,
// and a job may not call them. The zero Crew has one thread.
type Crew struct {
	helpers []*helper
	jobs    Jobs

	// Idle helpers watch these.
	queue   atomic.Uint64 // holds a queue
	wakes   atomic.Uint32 // counts the calls of Wake
	resting atomic.Bool

	_ cpu.CacheLinePad

	// The caller watches these.
	unfinished atomic.Int64
	finished   sync.WaitGroup // counts the same jobs as unfinished, for sleeping on
}

type helper struct {
	awake atomic.Bool
	serve func() // made once, since starting a new closure would allocate
}

// New returns a crew of so many threads, counting the caller's. Zero or less means GOMAXPROCS.
func New(threads int) *Crew {
	if threads <= 0 {
		threads = runtime.GOMAXPROCS(0)
	}
	c := &Crew{}
	for thread := 1; thread < min(threads, maxThreads); thread++ {
		h := &helper{}
		h.serve = func() { c.serve(h, thread) }
		c.helpers = append(c.helpers, h)
	}
	return c
}

// Threads returns the most threads that a run can use.
func (c *Crew) Threads() int { return len(c.helpers) + 1 }

// Run does the jobs from 0 to count-1 on the threads from 0 to threads-1, and returns
// when all are done. To avoid an allocation, jobs should be a pointer to lasting memory.
//
// Even threads take jobs from the start and odd ones from the end, so that a core tends to
// get the same data in every frame. On one thread, the jobs are done in order.
func (c *Crew) Run(jobs Jobs, count, threads int) {
	threads = min(threads, count, c.Threads())
	if threads <= 1 {
		for job := range count {
			jobs.Do(job, 0)
		}
		return
	}
	if count > maxJobs {
		panic("crew: too many jobs in one run")
	}
	c.jobs = jobs
	c.finished.Add(count)
	c.unfinished.Add(int64(count))
	c.queue.Store(uint64(newQueue(0, count, threads)))
	c.Wake(threads)
	c.work(0)

	// The last jobs are nearly done, and sleeping would add the time that it takes to wake.
	if c.unfinished.Load() > 0 {
		start := time.Now()
		for c.unfinished.Load() > 0 && time.Since(start) < linger {
		}
	}
	c.finished.Wait()
	c.jobs = nil
}

// Wake readies the helpers for a run on so many threads that is about to come.
// It is optional, and lets them start while the caller prepares the jobs.
func (c *Crew) Wake(threads int) {
	if threads <= 1 {
		return
	}
	c.resting.Store(false)
	c.wakes.Add(1)
	started := false
	for _, h := range c.helpers[:min(threads-1, len(c.helpers))] {
		if !h.awake.Load() && h.awake.CompareAndSwap(false, true) {
			go h.serve()
			started = true
		}
	}
	if started {
		// Go holds the newest goroutine back for this thread, and other threads sleep
		// before they steal it. This one takes that place, and lets the helpers go.
		go func() {}()
	}
}

// Rest makes the helpers exit at once. Call it after the last run if another crew
// is about to work, whose helpers would otherwise wait for the cores that these hold.
func (c *Crew) Rest() { c.resting.Store(true) }

// serve is a helper's goroutine.
func (c *Crew) serve(h *helper, thread int) {
	defer h.awake.Store(false)
	wakes, idleSince := c.wakes.Load(), time.Now()
	for !c.resting.Load() && time.Since(idleSince) < linger {
		worked := c.work(thread)
		latest := c.wakes.Load()
		if worked || latest != wakes {
			wakes, idleSince = latest, time.Now()
		}
	}
}

// work does jobs until none is left, and reports whether it found any.
func (c *Crew) work(thread int) bool {
	done := 0
	for {
		waiting := queue(c.queue.Load())
		job, rest, ok := waiting.take(thread)
		if !ok {
			break
		}
		if c.queue.CompareAndSwap(uint64(waiting), uint64(rest)) {
			c.jobs.Do(job, thread)
			done++
		}
	}
	if done == 0 {
		return false
	}
	c.finished.Add(-done)
	c.unfinished.Add(int64(-done))
	return true
}

// queue is the range of jobs that nobody has taken, and the number of threads that
// may take them. It is packed into one word so that it changes atomically.
type queue uint64

const jobBits = 27

func newQueue(first, end, threads int) queue {
	return queue(first) | queue(end)<<jobBits | queue(threads)<<(2*jobBits)
}

// take returns the next job for a thread and the queue without it, if there is one.
func (q queue) take(thread int) (job int, rest queue, ok bool) {
	first, end, threads := int(q&maxJobs), int(q>>jobBits&maxJobs), int(q>>(2*jobBits))
	switch {
	case first == end || thread >= threads:
		return 0, q, false
	case thread%2 == 0:
		return first, newQueue(first+1, end, threads), true
	}
	return end - 1, newQueue(first, end-1, threads), true
}
