package remote

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"testing"

	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/render/rendertest"
	"github.com/multiplane2d/multiplane/software"
)

// tap notes the messages that pass through a conduit.
type tap struct {
	conduit
	messages [][]byte
	partial  []byte
}

func (t *tap) send(chunk []byte) error {
	t.partial = append(t.partial, chunk[1:]...)
	if chunk[0] == lastChunk {
		t.messages, t.partial = append(t.messages, t.partial), nil
	}
	return t.conduit.send(chunk)
}

// conversation returns three requests about a random scene, and their replies.
func conversation(tb testing.TB, seed uint64, newRenderer func() render.Renderer) (requests, replies [][]byte) {
	d := newDirect(tb, Limits{}, newRenderer)
	out, back := &tap{conduit: d.caller.out.to}, &tap{conduit: d.session.out.to}
	d.caller.out.to, d.session.out.to = out, back
	scene := rendertest.Random{Seed: seed, Width: 48, Height: 32, Shaders: d.Caps()&render.CapShaders != 0}.New()
	for len(out.messages) < 3 {
		f, err := scene.Next()
		must(tb, err)
		must(tb, drawing(d, f))
	}
	return out.messages, back.messages
}

func newPretender() render.Renderer { return pretender{} }

// FuzzRequests gives three requests in a row to nodes with the real software renderer.
// One has portable Go kernels, which panic at a bad address where assembly would
// carry on. One has a renderer that takes shaders. Each edit overwrites two bytes, which
// gets further into a message than inserting and deleting do.
func FuzzRequests(f *testing.F) {
	for seed := range uint64(24) {
		newRenderer := newSoftware
		if seed%6 == 0 {
			newRenderer = newPretender
		}
		r, _ := conversation(f, seed, newRenderer)
		f.Add(r[0], r[1], r[2], []byte{0, 0, 40, 0, 0, 0})
	}
	f.Fuzz(func(t *testing.T, first, second, third, edits []byte) {
		requests := [][]byte{bytes.Clone(first), bytes.Clone(second), bytes.Clone(third)}
		for ; len(edits) >= 5; edits = edits[5:] {
			// They count from the end, where the quads and passes are.
			if r := requests[edits[0]%3]; len(r) >= 2 {
				copy(r[len(r)-2-int(binary.LittleEndian.Uint16(edits[1:]))%(len(r)-1):], edits[3:5])
			}
		}
		for _, newRenderer := range []func() render.Renderer{
			func() render.Renderer { return software.Options{Threads: 1, InstructionSet: software.Portable}.New() },
			newSoftware, newPretender,
		} {
			d := newDirect(t, Limits{Memory: rendererBytes + 32<<20, Work: 1 << 23}, newRenderer)
			for _, request := range requests {
				d.caller.out.write(request)
				must(t, d.caller.out.end())
				must(t, d.session.serve())
				if b := &d.session.budget; b.held < 0 || b.used() > b.limit {
					t.Fatalf("the account is %+v", b)
				}
			}
		}
	})
}

// FuzzReplies answers a client's frames with any bytes. It may fail, but may touch
// no pixel outside the region.
func FuzzReplies(f *testing.F) {
	for seed := range uint64(4) {
		_, r := conversation(f, seed, newSoftware)
		f.Add(append([]byte{1}, r[0]...), append([]byte{1}, r[1]...), uint8(seed/2))
	}
	f.Add([]byte("\x01"+string(make([]byte, 20))+"\x02\x00\x00\x00\x02\x00\x00\x00no"), []byte{0}, uint8(0))
	w := newWorld(f, 48, 32, 1)
	f.Fuzz(func(t *testing.T, first, second []byte, inset uint8) {
		w.TB = t
		c := newCaller(duplex{&queue{}, &queue{chunks: [][]byte{first, second}}})
		for range 2 {
			frame := w.move(1).frame()
			region := frame.Region.Inset(int(inset % 16))
			stats, err := c.draw(frame, region)
			if _, refused := errors.AsType[*refusal](err); refused {
				continue
			} else if err != nil {
				return
			}
			if stats.DrawCalls < 0 || stats.RepaintedPixels < 0 {
				t.Errorf("the stats are %+v", stats)
			}
			c.picture.read(image.NewRGBA(region))
			for i, p := range c.picture.pix {
				if p != 0 && !image.Pt(i%48, i/48).In(region) {
					t.Fatalf("pixel %d is outside %v", i, region)
				}
			}
		}
	})
}
