package remote

import (
	"context"
	"net"
	"sync"
	"sync/atomic"
	"time"
)

// A node counts as dead when it is silent, however long a frame takes. Both ends watch the
// bytes on the socket, because a whole message may take minutes on a slow link.
//
// While a client waits it sends a pulse, an empty message, at each interval. A node sends
// one at the end of each interval in which it received anything, unless its renderer has
// hung. So a slow upload is answered for its own bytes, a slow frame for the client's pulses,
// and a slow download needs no answer.

const (
	// pulsesPerTimeout leaves time for a pulse each way, and as much again for the network.
	pulsesPerTimeout = 4
	// shortestPulse bounds the work that a client can ask of a node. longestPulse keeps
	// a waiting client well within the node's own limit on silence.
	shortestPulse, longestPulse = 5 * time.Millisecond, time.Second
)

func pulseInterval(timeout time.Duration) time.Duration {
	return min(max(timeout/pulsesPerTimeout, shortestPulse), longestPulse)
}

// frameStream is a stream of chunks, among which another goroutine may send pulses.
type frameStream struct {
	stream
	sending sync.Mutex
}

func (s *frameStream) send(chunk []byte) error {
	s.sending.Lock()
	defer s.sending.Unlock()
	return s.stream.send(chunk)
}

// pulse sends nothing while a chunk is being sent, which says as much.
func (s *frameStream) pulse() {
	if s.sending.TryLock() {
		defer s.sending.Unlock()
		_ = s.stream.send(nil) // whoever waits on the stream gets the same error
	}
}

// receive skips pulses.
func (s *frameStream) receive() ([]byte, error) {
	for {
		chunk, err := s.stream.receive()
		if err != nil || len(chunk) > 0 {
			return chunk, err
		}
	}
}

// countingConn adds up the bytes that arrive.
type countingConn struct {
	net.Conn
	received *atomic.Int64
}

func (c countingConn) Read(into []byte) (int, error) {
	n, err := c.Conn.Read(into)
	c.received.Add(int64(n))
	return n, err
}

// answerPulses is a node's part. It goes on until stop is called.
func answerPulses(ctx context.Context, to *frameStream, received *atomic.Int64, work *supervisor) (stop func()) {
	interval := max(durationHeader(ctx, pulseKey), shortestPulse)
	drawTimeout := durationHeader(ctx, drawTimeoutKey)
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	running.Go(func() {
		ticker := time.NewTicker(interval)
		defer ticker.Stop()
		var answered int64
		for {
			select {
			case <-ctx.Done():
				return
			case <-ticker.C:
			}
			if now := received.Load(); now != answered && work.busyFor() <= drawTimeout {
				answered = now
				to.pulse()
			}
		}
	})
	return func() {
		cancel()
		running.Wait()
	}
}

// watchdog is a client's part. It counts intervals and reads no clock, so a client that
// was itself suspended does not blame the node.
type watchdog struct {
	timeout  time.Duration
	expire   func()
	received atomic.Int64

	mu      sync.Mutex
	timer   *time.Timer
	running bool
	pulseTo *frameStream
	seen    int64 // what received was at the last check
	silence time.Duration
}

// newWatchdog returns one that is stopped. It calls expire when the node has been silent for timeout.
func newWatchdog(timeout time.Duration, expire func()) *watchdog {
	w := &watchdog{timeout: timeout, expire: expire}
	w.timer = time.AfterFunc(longestPulse, w.check)
	w.timer.Stop()
	return w
}

// listenTo returns conn, changed so that whatever arrives on it is a sign of life.
func (w *watchdog) listenTo(conn net.Conn) net.Conn { return countingConn{conn, &w.received} }

// Start begins a wait, during which it sends pulses to a stream unless that is nil.
func (w *watchdog) Start(pulseTo *frameStream) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.running = true
	w.pulseTo = pulseTo
	w.seen = w.received.Load()
	w.silence = 0
	w.timer.Reset(pulseInterval(w.timeout))
}

// Stop ends the wait.
func (w *watchdog) Stop() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.running = false
	w.timer.Stop()
}

func (w *watchdog) check() {
	if pulseTo := w.endInterval(); pulseTo != nil {
		pulseTo.pulse() // outside the lock, as it may block
	}
}

// endInterval returns the stream that is due a pulse, or nil.
func (w *watchdog) endInterval() *frameStream {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.running {
		return nil
	}
	interval := pulseInterval(w.timeout)
	w.silence += interval
	if now := w.received.Load(); now != w.seen {
		w.seen = now
		w.silence = 0
	}
	if w.silence >= w.timeout {
		w.expire()
		return nil
	}
	w.timer.Reset(interval)
	return w.pulseTo
}
