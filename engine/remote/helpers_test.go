package remote

import (
	"bytes"
	"image"
	"image/color"
	"io"
	"slices"
	"testing"
	"time"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software"
)

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

const anyPort = "127.0.0.1:0"

func listen(tb testing.TB, o NodeOptions, address string) *Node {
	tb.Helper()
	n, err := o.Listen(address)
	must(tb, err)
	tb.Cleanup(func() { must(tb, n.Close()) })
	return n
}

// dial is patient unless told otherwise, so that a busy machine is not taken for a stalled node.
func dial(tb testing.TB, o Options, address string) *Client {
	tb.Helper()
	if o.Timeout == 0 {
		o.Timeout = time.Minute
	}
	c, err := o.Dial(address)
	must(tb, err)
	tb.Cleanup(func() { must(tb, c.Close()) })
	return c
}

func connected(tb testing.TB, o NodeOptions) *Client {
	tb.Helper()
	c := dial(tb, Options{}, listen(tb, o, anyPort).Addr())
	must(tb, c.Available())
	return c
}

func await(tb testing.TB, what string, done func() bool) {
	tb.Helper()
	for start := time.Now(); !done(); time.Sleep(time.Millisecond) {
		if time.Since(start) > time.Minute {
			tb.Fatalf("gave up waiting for %s", what)
		}
	}
}

// drawsRight compares r with a software renderer that has seen no earlier frame.
func drawsRight(tb testing.TB, r render.Renderer, f *render.Frame) render.Stats {
	tb.Helper()
	stats, err := r.Draw(f)
	must(tb, err)
	got := image.NewRGBA(f.Region)
	must(tb, r.Read(got))
	want, err := render.Screenshot(software.Options{Threads: 1}.New(), f)
	must(tb, err)
	if !bytes.Equal(got.Pix, want.Pix) {
		tb.Fatalf("frame %d is wrong in %v", f.Seq, f.Region)
	}
	return stats
}

// queue is a conduit that gives back what it was sent. When it is empty it calls refill.
type queue struct {
	chunks [][]byte
	next   int
	refill func() error
}

func (q *queue) send(chunk []byte) error {
	if q.next == len(q.chunks) {
		q.chunks, q.next = q.chunks[:0], 0
	}
	n := len(q.chunks)
	q.chunks = slices.Grow(q.chunks, 1)[:n+1]
	q.chunks[n] = append(slices.Grow(q.chunks[n][:0], 4096), chunk...)
	return nil
}

func (q *queue) receive() ([]byte, error) {
	if q.next == len(q.chunks) {
		if q.refill == nil {
			return nil, io.EOF
		}
		if err := q.refill(); err != nil {
			return nil, err
		}
	}
	q.next++
	return q.chunks[q.next-1], nil
}

type duplex struct{ out, in *queue }

func (d duplex) send(chunk []byte) error  { return d.out.send(chunk) }
func (d duplex) receive() ([]byte, error) { return d.in.receive() }

// direct is a client and a node with no gRPC between them.
type direct struct {
	*Client
	requests, replies queue
	session           *session
	caller            *caller
	renderers         int // made so far
}

func newDirect(tb testing.TB, limits Limits, newRenderer func() render.Renderer) *direct {
	limits, err := limits.withDefaults()
	must(tb, err)
	d, caps := &direct{}, crossing(newRenderer().Caps())
	d.session = newSession(duplex{&d.replies, &d.requests}, func() (render.Renderer, error) {
		d.renderers++
		return newRenderer(), nil
	}, func() render.Caps { return caps }, limits)
	d.replies.refill, d.caller = d.session.serve, newCaller(duplex{&d.requests, &d.replies})

	d.Client = &Client{stop: func() {}, stopped: make(chan struct{})}
	close(d.stopped)
	l := newLink(tb.Context(), "direct", time.Hour)
	l.caller = d.caller
	d.link.Store(l)
	d.caps.Store(uint64(caps))
	return d
}

func newSoftware() render.Renderer { return software.New() }

// pretender says that it runs shaders, and draws nothing.
type pretender struct{ drawn func(*render.Frame) }

func (pretender) Caps() render.Caps      { return render.CapsDrawing | render.CapGLSL | render.CapCommands }
func (pretender) Read(*image.RGBA) error { return nil }
func (pretender) Close() error           { return nil }

func (p pretender) Draw(f *render.Frame) (render.Stats, error) {
	if p.drawn != nil {
		p.drawn(f)
	}
	return render.Stats{}, nil
}

// world is sprites over a backdrop.
type world struct {
	testing.TB
	*drawable.System
	screen  drawable.Screen
	sprite  drawable.Image
	sprites []drawable.ID
	tick    int
}

func noise(width, height int) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		n := uint32(i+width) * 2654435761
		img.SetRGBA(i%width, i/width, color.RGBA{uint8(n >> 24), uint8(n >> 16), uint8(n >> 8), 255})
	}
	return img
}

func newWorld(tb testing.TB, width, height, sprites int) *world {
	w := &world{TB: tb, System: drawable.NewSystem(), screen: drawable.Screen{Width: width, Height: height}}
	w.show(drawable.Props{Image: w.add(noise(width, height)), Z: -1})
	w.sprite = w.add(noise(16, 16))
	for range sprites {
		w.sprites = append(w.sprites, w.Acquire())
	}
	w.move(sprites)
	return w
}

func (w *world) add(img image.Image) drawable.Image {
	h, err := w.AddImage(img)
	must(w, err)
	return h
}

func (w *world) show(p drawable.Props) drawable.ID {
	id := w.Acquire()
	must(w, w.Set(id, p))
	return id
}

// move moves the first so many sprites.
func (w *world) move(count int) *world {
	w.tick++
	for i, id := range w.sprites[:count] {
		x, y := (i*53+w.tick)%(w.screen.Width-16), i*29%(w.screen.Height-16)
		if err := w.Set(id, drawable.Props{Image: w.sprite, X: float64(x), Y: float64(y)}); err != nil {
			w.Fatal(err)
		}
	}
	return w
}

func (w *world) frame() *render.Frame {
	f, err := w.Frame(w.screen)
	must(w, err)
	return f
}
