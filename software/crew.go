package software

import (
	"sync"
	"sync/atomic"
	"time"
)

const maxThreads = 256

// linger is how long a thread watches for more work before it sleeps. Waking one
// takes about as long, and the passes of a frame come closer together than this.
const linger = 150 * time.Microsecond

// work is something that can be done in independent pieces.
type work interface{ do(piece int, p *painter) }

// crew shares pieces of work between the caller and helper goroutines. A helper
// exits when it has been idle for a moment, so an idle renderer has none.
type crew struct {
	caller  *painter
	helpers []*helper
	work    work
	// left is the pieces that nobody has taken: first<<32 | end. Half the threads
	// take from each end, which tends to give a core the same pixels every frame.
	left       atomic.Uint64
	unfinished atomic.Int32
	done       sync.WaitGroup
	calls      atomic.Uint32
}

type helper struct {
	awake atomic.Bool
	serve func() // made once, since starting a closure would allocate
}

func (c *crew) init(painters []*painter) {
	c.caller = painters[0]
	for i, p := range painters[1:] {
		h := &helper{}
		h.serve = func() { c.serve(h, p, i%2 == 0) }
		c.helpers = append(c.helpers, h)
	}
}

// call gets up to n helpers ready for work that is about to come.
func (c *crew) call(n int) {
	c.calls.Add(1)
	started := false
	for _, h := range c.helpers[:min(max(n, 0), len(c.helpers))] {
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

func (c *crew) serve(h *helper, p *painter, fromEnd bool) {
	defer h.awake.Store(false)
	for calls, since := c.calls.Load(), time.Now(); time.Since(since) < linger; {
		if worked, now := c.drain(p, fromEnd), c.calls.Load(); worked || now != calls {
			calls, since = now, time.Now()
		}
	}
}

func (c *crew) drain(p *painter, fromEnd bool) (worked bool) {
	for {
		left := c.left.Load()
		first, end := uint32(left>>32), uint32(left)
		if first == end {
			return worked
		}
		piece, rest := first, left+1<<32
		if fromEnd {
			piece, rest = end-1, left-1
		}
		if c.left.CompareAndSwap(left, rest) {
			c.work.do(int(piece), p)
			c.done.Done()
			c.unfinished.Add(-1)
			worked = true
		}
	}
}

// share does all the pieces of w, with up to the given number of helpers.
func (c *crew) share(w work, pieces, helpers int) {
	if helpers = min(helpers, pieces-1, len(c.helpers)); helpers <= 0 {
		for piece := range pieces {
			w.do(piece, c.caller)
		}
		return
	}
	c.work = w
	c.done.Add(pieces)
	c.unfinished.Add(int32(pieces))
	c.left.Store(uint64(pieces))
	c.call(helpers)
	c.drain(c.caller, false)
	// The last pieces are nearly done, and sleeping would add the time it takes to wake.
	for since := time.Now(); c.unfinished.Load() > 0 && time.Since(since) < linger; {
	}
	c.done.Wait()
}
