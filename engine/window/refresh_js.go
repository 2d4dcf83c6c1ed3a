package window

import (
	"syscall/js"
	"time"
)

// refreshes is the browser's clock of frames.
type refreshes struct {
	onFrame     js.Value
	performance js.Value
	began       chan float64 // in milliseconds of the page's time
	resumed     bool
}

func newRefreshes(c *callbacks) *refreshes {
	r := &refreshes{performance: js.Global().Get("performance"), began: make(chan float64, 1)}
	r.onFrame = c.wrap(func(stamp js.Value) { r.began <- stamp.Float() })
	c.listen(document(), "visibilitychange", func(js.Value) { r.resumed = true })
	return r
}

// await waits for a frame, and returns how long ago it began. Go runs every goroutine that it
// can before it returns to the browser, so the caller goes on inside that frame's callback.
func (r *refreshes) await() time.Duration {
	js.Global().Call("requestAnimationFrame", r.onFrame)
	began := <-r.began
	return time.Duration((r.performance.Call("now").Float() - began) * float64(time.Millisecond))
}

// takeResumed reports whether the page has been hidden since the last call.
func (r *refreshes) takeResumed() bool {
	resumed := r.resumed
	r.resumed = false
	return resumed
}
