package software_test

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"math/rand/v2"
	"runtime"
	"testing"
	"time"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/render/rendertest"
	"github.com/multiplane2d/multiplane/software"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// instructionSets returns those that this build and processor have.
func instructionSets() (sets []software.InstructionSet) {
	for _, set := range []software.InstructionSet{software.AVX512, software.AVX2, software.NEON, software.Portable} {
		if (software.Options{InstructionSet: set}).New().InstructionSet() == set {
			sets = append(sets, set)
		}
	}
	return sets
}

func everyRenderer() map[string]*software.Renderer {
	all := map[string]*software.Renderer{}
	for _, set := range instructionSets() {
		for _, threads := range []int{1, 2, 8} {
			all[fmt.Sprintf("%s with %d threads", set, threads)] = software.Options{InstructionSet: set, Threads: threads}.New()
		}
	}
	return all
}

// piles is a scene made to reach what small random scenes seldom do: several
// bands and threads, occlusion, and prepared bitmaps that come and go.
type piles struct {
	rng    *rand.Rand
	sys    *drawable.System
	screen drawable.Screen
	images []drawable.Image
	ids    []drawable.ID
	props  []drawable.Props
}

// blob is an opaque diamond with a soft edge and clear corners.
func blob(rng *rand.Rand, w, h int, opaque bool) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, w, h))
	for y := range h {
		for x := range w {
			away := max(2*x-w, w-2*x)*256/w + max(2*y-h, h-2*y)*256/h
			alpha := uint8(min(max(6*(360-away), 0), 255))
			if opaque {
				alpha = 255
			}
			img.SetNRGBA(x, y, color.NRGBA{uint8(rng.Uint32()), uint8(5 * x), uint8(5 * y), alpha})
		}
	}
	return img
}

func newPiles(seed uint64, width, height, count int) *piles {
	rng := rand.New(rand.NewPCG(seed, 7))
	p := &piles{rng: rng, sys: drawable.NewSystem(), screen: drawable.Screen{Width: width, Height: height}}
	for i := range 6 {
		h := must(p.sys.AddImage(blob(rng, 9+rng.IntN(20*i+8), 9+rng.IntN(50), i == 2)))
		p.images = append(p.images, h, must(p.sys.SubImage(h, image.Rect(3, 2, 9, 8))))
	}
	clipped := p.sys.AddGroup(drawable.ID{}, drawable.Props{X: 60, Z: 1, Rotation: float64(seed%3) * 10})
	must(0, p.sys.SetGroup(clipped, drawable.Group{Clip: drawable.ClipTo(0, 0, 150, 120)}))
	for i := range count {
		p.ids, p.props = append(p.ids, p.sys.Acquire()), append(p.props, p.look(int(seed%4)))
		if i%10 == 0 {
			must(0, p.sys.SetParent(p.ids[i], clipped))
		}
	}
	return p
}

// look returns random props, of which more are unusual the higher variety is.
func (p *piles) look(variety int) drawable.Props {
	rng := p.rng
	look := drawable.Props{
		Image: p.images[rng.IntN(len(p.images))], OriginX: 0.5, OriginY: 0.5,
		X: float64(rng.IntN(p.screen.Width)), Y: float64(rng.IntN(p.screen.Height)), Z: float64(rng.IntN(3)),
	}
	rare := func() bool { return rng.IntN(12) < variety }
	if rare() {
		look.Rotation = float64(rng.IntN(8) * 25)
	}
	if rare() {
		look.ScaleX, look.Flip = drawable.Times(float64(1+rng.IntN(4))/2), drawable.Flip(rng.IntN(4))
		look.Filter = drawable.Filter(rng.IntN(2))
	}
	if rare() {
		look.Color = drawable.RGBA(255, 128, 0, uint8(255-100*rng.IntN(2)))
	}
	if rare() {
		look.Light = 30
	}
	if rare() {
		look.Blend = []render.Blend{render.Add, render.Blend(rng.IntN(render.BlendCount))}[rng.IntN(2)]
	}
	return look
}

func (p *piles) next(frame int) *render.Frame {
	moving := []int{len(p.ids), 3, len(p.ids)}[frame%3]
	for i := range moving {
		p.props[i].X += float64(p.rng.IntN(7) - 3)
		must(0, p.sys.Set(p.ids[i], p.props[i]))
	}
	if frame%4 == 3 { // what was opaque no longer is
		must(0, p.sys.UpdateImage(p.images[2*p.rng.IntN(6)], image.Pt(4, 4), image.NewRGBA(image.Rect(0, 0, 4, 3))))
	}
	return must(p.sys.Frame(p.screen))
}

// pictureHash draws the frames of some scenes and returns a hash of them all. It
// fails unless every renderer gives the plain one's bytes.
func pictureHash(t *testing.T, frames int, scenes ...func(frame int) *render.Frame) uint32 {
	sum := crc32.NewIEEE()
	plain, renderers := software.Options{Plain: true}.New(), everyRenderer()
	for scene, next := range scenes {
		for frame := range frames {
			f := next(frame)
			want := must(render.Screenshot(plain, f))
			sum.Write(want.Pix)
			for name, r := range renderers {
				if got := must(render.Screenshot(r, f)); !bytes.Equal(got.Pix, want.Pix) {
					t.Fatalf("scene %d, frame %d: %s differs from the plain path", scene, frame, name)
				}
			}
		}
	}
	return sum.Sum32()
}

// The hashes are the same on every architecture and in every build. They change
// only when the picture rules or the scenes do.
func TestSameBytesEverywhere(t *testing.T) {
	var random, piled []func(int) *render.Frame
	for seed := range uint64(6) {
		scene := rendertest.Random{Seed: seed, Shaders: seed%2 == 0}.New()
		random = append(random, func(int) *render.Frame { return must(scene.Next()) })
	}
	for seed := range uint64(4) {
		piled = append(piled, newPiles(seed, 331, 150, 700).next)
	}
	if got, want := pictureHash(t, 12, random...), uint32(0x68a06763); got != want {
		t.Errorf("random scenes hash to %#08x, want %#08x", got, want)
	}
	if got, want := pictureHash(t, 6, piled...), uint32(0x16c276b4); got != want {
		t.Errorf("piles hash to %#08x, want %#08x", got, want)
	}
}

// scrolling returns frames of 200x160 in which a camera pans by whole pixels under a fixed panel.
func (p *piles) scrolling() func(frame int) *render.Frame {
	p.screen.Width, p.screen.Height = 200, 160
	panel := p.sys.AddGroup(drawable.ID{}, drawable.Props{Z: 9})
	must(0, p.sys.SetGroup(panel, drawable.Group{Fixed: true}))
	p.sys.Add(panel, drawable.Props{Image: p.images[0], X: 90, Y: 70})
	for i, id := range p.ids {
		p.props[i].Z = min(p.props[i].Z, 0)
		must(0, p.sys.SetParent(id, drawable.ID{}))
		must(0, p.sys.Set(id, p.props[i]))
	}
	return func(frame int) *render.Frame {
		p.screen.Views = []drawable.View{{Center: drawable.At(float64(100+frame*3%130), float64(80+2*min(frame, 100-frame)))}}
		p.props[0].X++
		must(0, p.sys.Set(p.ids[0], p.props[0]))
		return must(p.sys.Frame(p.screen))
	}
}

// The picture is moved and not repainted, far enough to run out of room to move it in.
func TestScrollingRepaintsOnlyTheEdges(t *testing.T) {
	r, repainted, frames, next := software.New(), 0, 70, newPiles(1, 400, 300, 200).scrolling()
	pictureHash(t, frames, func(frame int) *render.Frame {
		f := next(frame)
		repainted += must(r.Draw(f)).RepaintedPixels
		return f
	})
	if whole := frames * 200 * 160; repainted > whole/2 {
		t.Errorf("%d of %d pixels were repainted", repainted, whole)
	}
}

// overBackdrop returns frames in which so many sprites move all over a backdrop, which
// now and then moves or changes itself.
func (p *piles) overBackdrop(sprites int) func(frame int) *render.Frame {
	width, height := p.screen.Width, p.screen.Height
	picture, backdrop := must(p.sys.AddImage(blob(p.rng, width+10, height, true))), p.sys.Acquire()
	for range sprites {
		p.ids = append(p.ids, p.sys.Acquire())
	}
	return func(frame int) *render.Frame {
		must(0, p.sys.Set(backdrop, drawable.Props{Image: picture, X: float64(-frame / 6)}))
		if frame == 9 {
			must(0, p.sys.UpdateImage(picture, image.Pt(20, 20), blob(p.rng, 90, 90, true)))
		}
		moving := p.ids
		if frame%5 == 4 {
			moving = moving[:1]
		}
		for _, id := range moving {
			must(0, p.sys.Set(id, drawable.Props{Image: p.images[1], X: float64(p.rng.IntN(width)), Y: float64(p.rng.IntN(height))}))
		}
		return must(p.sys.Frame(p.screen))
	}
}

// The backdrop is put back only where the sprites were, unless it has changed or moved itself.
func TestSpritesOverABackdrop(t *testing.T) {
	pictureHash(t, 16, newPiles(2, 700, 300, 0).overBackdrop(250))
}

// The row kernels of the Linear filter take the same columns from every row, so they must not be given this quad.
func TestLinearQuadWhoseColumnsLean(t *testing.T) {
	p := newPiles(0, 120, 90, 0)
	must(0, p.sys.Set(p.sys.Acquire(), drawable.Props{Image: p.images[4], ScaleX: drawable.Times(1.5), Filter: drawable.Linear}))
	pictureHash(t, 1, func(int) *render.Frame {
		f := must(p.sys.Frame(p.screen))
		u := &f.Details[f.Passes[0].Batches[0].Quads[0]].Mapping.U
		u.StepY = u.StepX / 3
		return f
	})
}

func TestWiderThanOneWindow(t *testing.T) {
	pictureHash(t, 2, newPiles(3, 4200, 20, 1500).next)
}

func TestTallerThanOneWindow(t *testing.T) {
	pictureHash(t, 2, newPiles(2, 40, 1100, 500).next)
}

func TestSuite(t *testing.T) {
	if testing.Short() {
		t.Skip("TestSameBytesEverywhere covers the other instruction sets in short runs")
	}
	// The suite's own tests run it on the default set.
	for _, set := range instructionSets()[1:] {
		t.Run(string(set), func(t *testing.T) {
			rendertest.Run(t, func(*testing.T) render.Renderer {
				return software.Options{InstructionSet: set}.New()
			}, rendertest.Options{Seeds: 2})
		})
	}
}

func TestNoGoroutineOutlivesAFrame(t *testing.T) {
	time.Sleep(time.Millisecond) // in a browser, the first sleep starts a goroutine of the runtime's
	before := runtime.NumGoroutine()
	r := software.Options{Threads: 4}.New()
	must(r.Draw(newPiles(0, 640, 480, 100).next(0)))
	for deadline := time.Now().Add(10 * time.Second); runtime.NumGoroutine() > before; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("%d goroutines are left, and there were %d", runtime.NumGoroutine(), before)
		}
	}
}

func TestPresent(t *testing.T) {
	const width, height = 53, 31
	f := newPiles(1, width, height, 30).next(0)
	for name, r := range everyRenderer() {
		picture := must(render.Screenshot(r, f))
		for i, size := range []image.Point{{width, height}, {3 * width, 3 * height}, {70, 45}, {20, 9}, {1, 1}, {800, 500}} {
			out := software.Output{Stride: 4 * (size.X + 5), Rect: image.Rectangle{Max: size}.Add(image.Pt(2, 1)), BGRA: i%2 == 1}
			out.Pix = bytes.Repeat([]byte{7}, out.Stride*(size.Y+2))
			want := bytes.Clone(out.Pix)
			for y := range size.Y {
				for x := range size.X {
					c := picture.RGBAAt((2*x+1)*width/(2*size.X), (2*y+1)*height/(2*size.Y))
					if out.BGRA {
						c.R, c.B = c.B, c.R
					}
					copy(want[(y+1)*out.Stride+4*(x+2):], []byte{c.R, c.G, c.B, c.A})
				}
			}
			written := 0
			for _, part := range []image.Rectangle{image.Rect(0, 0, 17, height), image.Rect(17, 0, width, 10), image.Rect(17, 10, width, height)} {
				to := must(r.Present(out, part))
				written += to.Dx() * to.Dy()
			}
			if !bytes.Equal(out.Pix, want) || written != size.X*size.Y {
				t.Errorf("%s: presenting at %v wrote %d pixels, or the wrong ones", name, size, written)
			}
		}
	}
}

func TestPresentRefusesASmallOutput(t *testing.T) {
	r := software.New()
	f := newPiles(1, 8, 8, 3).next(0)
	must(r.Draw(f))
	for _, out := range []software.Output{
		{Pix: make([]byte, 255), Stride: 32, Rect: f.Region},
		{Pix: make([]byte, 256), Stride: 28, Rect: f.Region},
		{Pix: make([]byte, 256), Stride: 32, Rect: f.Region.Sub(image.Pt(1, 0))},
		{Pix: make([]byte, 512), Stride: 34, Rect: f.Region},
		{Rect: f.Region},
	} {
		if _, err := r.Present(out, f.Region); err == nil {
			t.Errorf("%d bytes in rows of %d were accepted for %v", len(out.Pix), out.Stride, out.Rect)
		}
	}
}
