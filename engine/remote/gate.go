package remote

import (
	"context"
	"net"
	"slices"
	"sync"
	"sync/atomic"

	"google.golang.org/grpc/peer"
)

// gate is a listener that bounds its connections. When it is full, a newcomer takes the
// place of the oldest one that is not being served. So connections that send nothing, or
// lack the token, keep no client out.
type gate struct {
	net.Listener
	most int

	mu       sync.Mutex
	visitors []*visitor // oldest first
	closed   bool
}

// visitor is a connection that a gate has let in.
type visitor struct {
	countingConn
	gate    *gate
	streams int // being served; guarded by the gate's lock
}

func newGate(l net.Listener, most int) *gate { return &gate{Listener: l, most: most} }

func (g *gate) Accept() (net.Conn, error) {
	conn, err := g.Listener.Accept()
	if err != nil {
		return nil, err
	}
	v := &visitor{countingConn: countingConn{conn, new(atomic.Int64)}, gate: g}
	if surplus := g.add(v); surplus != nil {
		surplus.Close()
	}
	return v, nil
}

// add returns the visitor that has to go, which may be v itself, or nil.
func (g *gate) add(v *visitor) *visitor {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.closed {
		return v
	}
	g.visitors = append(g.visitors, v)
	if len(g.visitors) <= g.most {
		return nil
	}
	oldestIdle := slices.IndexFunc(g.visitors, func(v *visitor) bool { return v.streams == 0 })
	surplus := g.visitors[oldestIdle]
	g.visitors = slices.Delete(g.visitors, oldestIdle, oldestIdle+1)
	return surplus
}

func (g *gate) remove(v *visitor) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.visitors = slices.DeleteFunc(g.visitors, func(other *visitor) bool { return other == v })
}

func (v *visitor) Close() error {
	v.gate.remove(v)
	return v.Conn.Close()
}

// protect returns the connection of a stream, which keeps its place until unprotect. It
// returns nil if that has been closed.
func (g *gate) protect(stream context.Context) *visitor {
	from, ok := peer.FromContext(stream)
	if !ok {
		return nil
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, v := range slices.Backward(g.visitors) {
		if v.RemoteAddr().String() == from.Addr.String() && v.LocalAddr().String() == from.LocalAddr.String() {
			v.streams++
			return v
		}
	}
	return nil
}

func (g *gate) unprotect(v *visitor) {
	g.mu.Lock()
	defer g.mu.Unlock()
	v.streams--
}

// Close also closes every connection. gRPC would wait for those that have not yet greeted it.
func (g *gate) Close() error {
	err := g.Listener.Close()
	g.mu.Lock()
	defer g.mu.Unlock()
	g.closed = true
	for _, v := range g.visitors {
		v.Conn.Close()
	}
	g.visitors = nil
	return err
}
