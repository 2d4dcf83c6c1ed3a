package remote

import (
	"context"
	"io"
	"net"
	"sync/atomic"
	"testing"
	"time"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
)

// brief is a timeout that each slow thing below lasts several times over.
const brief = 400 * time.Millisecond

// slowLink forwards connections to a node. It passes a few bytes at a time, so that one
// chunk takes over twice the timeout, and none while it is cut.
type slowLink struct {
	net.Listener
	cut atomic.Bool
}

func newSlowLink(t *testing.T, node *Node) *slowLink {
	listener, err := net.Listen("tcp", anyPort)
	must(t, err)
	t.Cleanup(func() { listener.Close() })
	l := &slowLink{Listener: listener}
	go func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			far, err := net.Dial("tcp", node.Addr())
			if err != nil {
				near.Close()
				return
			}
			go l.forward(near, far)
			go l.forward(far, near)
		}
	}()
	return l
}

func (l *slowLink) forward(to, from net.Conn) {
	defer to.Close()
	const piecesPerChunk = 32
	piece := make([]byte, chunkBytes/piecesPerChunk)
	for {
		n, err := from.Read(piece)
		if err != nil {
			return
		}
		if !l.cut.Load() {
			_, _ = to.Write(piece[:n]) // the other direction notices a failure
		}
		time.Sleep(2 * brief / piecesPerChunk)
	}
}

func TestASlowLinkIsNotADeadNodeButACutOneIs(t *testing.T) {
	link := newSlowLink(t, listen(t, NodeOptions{}, anyPort))
	c, w := dial(t, Options{Timeout: brief}, link.Addr().String()), newWorld(t, 200, 200, 1)
	awaitNode(t, c)
	drawsRight(t, c, w.frame())
	if sent, received := c.Traffic(); min(sent, received) < chunkBytes {
		t.Errorf("only %d bytes went and %d came back", sent, received)
	}
	link.cut.Store(true)
	fails(t, drawing(c, w.move(1).frame()), context.DeadlineExceeded)
}

func TestASlowRendererIsNotADeadNode(t *testing.T) {
	var started atomic.Int32
	dawdle := func() error {
		time.Sleep(3 * brief)
		return nil
	}
	node := listen(t, NodeOptions{NewRenderer: func() (render.Renderer, error) {
		if started.Add(1) == 1 { // the node's own probe
			return newSoftware(), nil
		}
		return hooked{newSoftware(), dawdle}, dawdle()
	}}, anyPort)
	c := dial(t, Options{Timeout: brief}, node.Addr())
	drawsRight(t, c, newWorld(t, 50, 50, 1).frame())
	if started.Load() != 2 {
		t.Errorf("the node started %d renderers", started.Load())
	}
}

// heavyWorld is reckoned at four parts of work. Its sprites hide each other, so it is quick to draw.
func heavyWorld(t *testing.T) *world {
	const side = 512
	w := newWorld(t, side, side, 3)
	cover := w.add(noise(side, side))
	for range 3*partWork/(side*side) + 1 {
		w.show(drawable.Props{Image: cover, Z: -1})
	}
	return w
}

func TestAHeavyFrameIsDrawnInParts(t *testing.T) {
	draws := 0
	d := newDirect(t, Limits{}, func() render.Renderer {
		return hooked{newSoftware(), func() error { draws++; return nil }}
	})
	w := heavyWorld(t)
	drawsRight(t, d, w.frame())
	if draws != 4 {
		t.Errorf("the whole frame took %d draws", draws)
	}
	drawsRight(t, d, w.move(3).frame())
	if draws != 5 {
		t.Errorf("a small change took %d draws", draws-4)
	}
}

// counted is a pretender that counts how often it is closed.
type counted struct {
	pretender
	closed *atomic.Int32
}

func (r counted) Close() error { r.closed.Add(1); return nil }

func TestAnAbandonedFrameIsGivenUp(t *testing.T) {
	var draws, closed atomic.Int32
	left := make(chan struct{})
	node := listen(t, NodeOptions{NewRenderer: func() (render.Renderer, error) {
		return counted{pretender{func(*render.Frame) { draws.Add(1); <-left }}, &closed}, nil
	}}, anyPort)
	c := dial(t, Options{Timeout: brief, DrawTimeout: time.Millisecond}, node.Addr())
	awaitNode(t, c)
	fails(t, drawing(c, heavyWorld(t).frame()), context.DeadlineExceeded)
	must(t, c.Close())
	await(t, "the node to see the client leave", func() bool { return node.listener.count() == 0 })
	time.Sleep(brief / 4) // for gRPC to pass that on to the stream
	close(left)
	must(t, node.Close())
	if draws.Load() != 1 || closed.Load() < 2 {
		t.Errorf("the node drew %d parts and closed %d renderers", draws.Load(), closed.Load())
	}
}

func (g *gate) count() int {
	g.mu.Lock()
	defer g.mu.Unlock()
	return len(g.visitors)
}

func TestSilentConnectionsKeepNobodyOut(t *testing.T) {
	node := listen(t, NodeOptions{Limits: Limits{Clients: 2}}, anyPort)
	early, w := dial(t, Options{}, node.Addr()), newWorld(t, 50, 50, 1)
	served := early.link.Load()
	var silent []net.Conn
	for range 2 * spareConnections {
		conn, err := net.Dial("tcp", node.Addr())
		must(t, err)
		defer conn.Close()
		silent = append(silent, conn)
	}
	// All this must be over before gRPC would time the silent ones out by itself.
	start := time.Now()
	drawsRight(t, dial(t, Options{}, node.Addr()), w.frame())
	drawsRight(t, early, w.frame())
	if n := node.listener.count(); early.link.Load() != served || n > 2+spareConnections {
		t.Errorf("the first client was dropped, or %d connections are too many", n)
	}
	must(t, node.Close())
	for _, conn := range silent {
		_, _ = io.Copy(io.Discard, conn) // returns once the node has closed it
	}
	if took := time.Since(start); took >= silence-time.Second {
		t.Errorf("the node waited %v for the silent connections", took)
	}
}
