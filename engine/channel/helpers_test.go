package channel_test

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"testing"
	"time"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/engine/channel"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software"
)

var errDown = errors.New("down")

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// fake is a software renderer with faults, and a clock of its own that its work advances.
type fake struct {
	render.Renderer
	lacks              render.Caps
	failDraw, failRead bool
	failsAbove         int                                        // if not 0, Draw fails for a region of more pixels
	cost               func(region image.Rectangle) time.Duration // of a Draw
	readCost           time.Duration                              // of a pixel
	onDraw             func(f *render.Frame)

	clock                        time.Time
	draws, readPixels, repainted int
}

func newFake() *fake { return &fake{Renderer: software.Options{Threads: 1}.New()} }

func (r *fake) Caps() render.Caps { return r.Renderer.Caps() &^ r.lacks }
func (r *fake) now() time.Time    { return r.clock }

func (r *fake) Draw(f *render.Frame) (render.Stats, error) {
	r.draws++
	if r.onDraw != nil {
		r.onDraw(f)
	}
	if r.cost != nil {
		r.clock = r.clock.Add(r.cost(f.Region))
	}
	if r.failDraw || r.failsAbove > 0 && area(f.Region) > r.failsAbove {
		return render.Stats{}, errDown
	}
	if err := f.Check(r.Caps()); err != nil {
		return render.Stats{}, err
	}
	stats, err := r.Renderer.Draw(f)
	r.repainted += stats.RepaintedPixels
	return stats, err
}

func (r *fake) Read(dst *image.RGBA) error {
	r.readPixels += area(dst.Rect)
	r.clock = r.clock.Add(r.readCost * time.Duration(area(dst.Rect)))
	if r.failRead {
		dst.SetRGBA(dst.Rect.Min.X, dst.Rect.Min.Y, color.RGBA{1, 2, 3, 4})
		return errDown
	}
	return r.Renderer.Read(dst)
}

// node is a fake that can say that it is away.
type node struct {
	*fake
	away error
}

func (n *node) Available() error { return n.away }

func area(r image.Rectangle) int { return r.Dx() * r.Dy() }

func perPixel(d time.Duration) func(image.Rectangle) time.Duration {
	return func(r image.Rectangle) time.Duration { return d * time.Duration(area(r)) }
}

// rig is a compositor of fakes.
type rig struct {
	*channel.Compositor
	t     testing.TB
	fakes []*fake
	// shown is what a window would hold that is told only of the changed rectangles.
	shown *image.RGBA
}

func fakeChannels(n int) (fakes []*fake, channels []*channel.Channel) {
	for range n {
		r := newFake()
		fakes, channels = append(fakes, r), append(channels, &channel.Channel{Renderer: r, Now: r.now})
	}
	return fakes, channels
}

func newRig(t testing.TB, n int, views ...*channel.View) *rig {
	fakes, channels := fakeChannels(n)
	return rigOf(t, fakes, channel.Options{Channels: channels, Views: views})
}

func rigOf(t testing.TB, fakes []*fake, o channel.Options) *rig {
	c, err := o.New()
	must(t, err)
	t.Cleanup(func() { must(t, c.Close()) })
	return &rig{Compositor: c, t: t, fakes: fakes, shown: &image.RGBA{}}
}

// draw draws f and brings shown up to date.
func (r *rig) draw(f *render.Frame) (render.Stats, error) {
	r.t.Helper()
	stats, drawErr := r.Draw(f)
	picture, changed, err := r.Picture()
	must(r.t, err)
	if r.shown.Rect != picture.Rect {
		r.shown = image.NewRGBA(picture.Rect)
	}
	for _, part := range changed {
		paste(r.shown, picture, part)
	}
	same(r.t, r.shown, picture, "the changed rectangles")
	return stats, drawErr
}

// drawsRight draws f, which must come out as one renderer draws it.
func (r *rig) drawsRight(f *render.Frame) render.Stats {
	r.t.Helper()
	stats, err := r.draw(f)
	must(r.t, err)
	same(r.t, r.shown, alone(r.t, f), "the shared picture")
	return stats
}

func (r *rig) status() []channel.Status { return r.AppendStatus(nil) }

func (r *rig) expect(states ...channel.State) {
	r.t.Helper()
	for i, s := range r.status() {
		if s.State != states[i] {
			r.t.Fatalf("%s is %v in %s, want %v", s.Channel.Name, s.State, s.View.Name, states[i])
		}
	}
}

func alone(t testing.TB, f *render.Frame) *image.RGBA {
	t.Helper()
	shot, err := render.Screenshot(software.Options{Threads: 1}.New(), f)
	must(t, err)
	return shot
}

func paste(dst, src *image.RGBA, r image.Rectangle) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		copy(dst.Pix[dst.PixOffset(r.Min.X, y):], src.Pix[src.PixOffset(r.Min.X, y):][:4*r.Dx()])
	}
}

func same(t testing.TB, got, want *image.RGBA, what string) {
	t.Helper()
	if got.Rect != want.Rect || !bytes.Equal(got.Pix, want.Pix) {
		t.Fatalf("%s: the picture of %v is not the one of %v that was wanted", what, got.Rect, want.Rect)
	}
}

// stage is a small scene with one sprite.
type stage struct {
	t      testing.TB
	sys    *drawable.System
	screen drawable.Screen
	image  drawable.Image
	sprite drawable.ID
}

func newStage(t testing.TB, width, height int) *stage {
	s := &stage{t: t, sys: drawable.NewSystem(), screen: drawable.Screen{Width: width, Height: height, Background: color.NRGBA{A: 255}}}
	img := image.NewRGBA(image.Rect(0, 0, 8, 8))
	for i := range 64 {
		img.SetRGBA(i%8, i/8, color.RGBA{uint8(i * 37), uint8(i * 91), uint8(i * 4), 255})
	}
	var err error
	s.image, err = s.sys.AddImage(img)
	must(t, err)
	s.sprite = s.sys.Acquire()
	s.set(drawable.Props{})
	return s
}

func (s *stage) set(p drawable.Props) {
	p.Image = s.image
	must(s.t, s.sys.Set(s.sprite, p))
}

func (s *stage) frame() *render.Frame {
	f, err := s.sys.Frame(s.screen)
	must(s.t, err)
	return f
}

// busy returns a frame in which every pixel is damaged.
func (s *stage) busy() *render.Frame {
	s.screen.Background.R += 7
	return s.frame()
}
