package remote

import (
	"encoding/binary"
	"math"
	"sync"
	"time"

	"google.golang.org/grpc"

	"github.com/multiplane2d/multiplane/render"
)

const capsBuiltIn render.Caps = math.MaxUint32

// patience is how long a change of capabilities waits for clients to acknowledge it.
const patience = time.Second

// broadcast is a node's capabilities, and the clients that follow them.
type broadcast struct {
	renderer render.Caps
	changing sync.Mutex    // held by the change that is waiting
	progress chan struct{} // wakes it

	mu        sync.Mutex
	caps      render.Caps
	followers map[*follower]struct{}
}

type follower struct {
	wake    chan struct{}
	knows   render.Caps
	telling bool // so it may know either that or something newer
}

func (b *broadcast) init(renderer render.Caps) {
	b.renderer = renderer
	b.caps = crossing(renderer & capsBuiltIn)
	b.progress = make(chan struct{}, 1)
	b.followers = map[*follower]struct{}{}
}

func (b *broadcast) locked(do func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	do()
}

func (b *broadcast) get() (caps render.Caps) {
	b.locked(func() { caps = b.caps })
	return caps
}

func poke(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

func (b *broadcast) setMask(mask render.Caps) {
	b.changing.Lock()
	defer b.changing.Unlock()
	b.locked(func() {
		b.caps = crossing(mask & (b.renderer | ^capsBuiltIn))
		for f := range b.followers {
			poke(f.wake)
		}
	})
	for late := time.After(patience); !b.allKnow(); {
		select {
		case <-b.progress:
		case <-late:
			return
		}
	}
}

func (b *broadcast) allKnow() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	for f := range b.followers {
		if f.telling || f.knows != b.caps {
			return false
		}
	}
	return true
}

// serve keeps one client up to date.
func (b *broadcast) serve(over grpc.ServerStream) error {
	f, s := &follower{wake: make(chan struct{}, 1)}, stream{grpc: over}
	b.locked(func() { b.followers[f] = struct{}{} })
	defer poke(b.progress)
	defer b.locked(func() { delete(b.followers, f) })
	for {
		var caps render.Caps
		b.locked(func() { caps, f.telling = b.caps, true })
		if err := s.send(binary.LittleEndian.AppendUint64(nil, uint64(caps))); err != nil {
			return err
		}
		if _, err := s.receive(); err != nil {
			return err
		}
		b.locked(func() { f.knows, f.telling = caps, false })
		poke(b.progress)
		select {
		case <-f.wake:
		case <-over.Context().Done():
			return nil
		}
	}
}
