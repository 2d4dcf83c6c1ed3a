package software

import (
	"bytes"
	"image"
	"image/color"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
)

// oneSprite returns a function that draws one sprite with the given props on r.
func oneSprite(t *testing.T, r *Renderer) func(drawable.Props) *render.Frame {
	img := image.NewNRGBA(image.Rect(0, 0, 60, 60))
	for i := range 60 * 60 {
		img.SetNRGBA(i%60, i/60, color.NRGBA{uint8(i), uint8(i / 16), 200, uint8(min(i, 255))})
	}
	sys := drawable.NewSystem()
	h, err := sys.AddImage(img)
	if err != nil {
		t.Fatal(err)
	}
	id := sys.Acquire()
	return func(p drawable.Props) *render.Frame {
		p.Image = h
		if err := sys.Set(id, p); err != nil {
			t.Fatal(err)
		}
		f, err := sys.Frame(drawable.Screen{Width: 64, Height: 64})
		if err != nil {
			t.Fatal(err)
		}
		if _, err := r.Draw(f); err != nil {
			t.Fatal(err)
		}
		return f
	}
}

// blitted reports whether the last frame drew its one sprite from a prepared bitmap.
func (r *Renderer) blitted() bool {
	p := r.repainter.planners[0]
	defer func() { p.counts[usedPreparedCopy] = 0 }()
	return p.counts[usedPreparedCopy] > 0
}

func TestARestingLookBecomesAPlainBlit(t *testing.T) {
	r := New()
	draw := oneSprite(t, r)
	for frame := range 10 {
		draw(drawable.Props{X: float64(frame), ScaleX: drawable.Times(0.7), Rotation: 5, Light: -40})
		if sampled, want := !r.blitted(), frame < int(r.tuning.framesToPrepare); sampled != want {
			t.Errorf("frame %d: sampled is %v, want %v", frame, sampled, want)
		}
	}
}

func TestALookThatKeepsChangingIsNotPrepared(t *testing.T) {
	r := New()
	draw := oneSprite(t, r)
	for frame := range 100 {
		draw(drawable.Props{Rotation: float64(1 + frame)})
	}
	if len(r.repainter.prepared.store.blocks) != 0 {
		t.Errorf("%d blocks were taken", len(r.repainter.prepared.store.blocks))
	}
}

func TestAColouredLookIsPreparedOnlyWhileItIsInConstantUse(t *testing.T) {
	for _, period := range []int{1, 4} {
		r := New()
		want := period == 1 || r.InstructionSet() == Portable
		draw := oneSprite(t, r)
		for frame := range 40 {
			draw(drawable.Props{X: float64(frame % 3), Color: drawable.RGB(9, 9, uint8(frame%period))})
		}
		if r.blitted() != want {
			t.Errorf("in use once in %d frames, prepared is not %v", period, want)
		}
	}
}

func TestPreparedMemoryIsBoundedAndReused(t *testing.T) {
	const blocks = 2
	r, plain := Options{PreparedBytes: blocks * 5 * defaultTuning().blockPixels}.New(), Options{Plain: true}.New()
	draw := oneSprite(t, r)
	got, hits, frame := image.NewRGBA(image.Rect(0, 0, 64, 64)), 0, 0
	step := func() *render.Frame { // each look is about a fifth of a block, and lasts eight frames
		frame++
		scale := drawable.Times(5 + float64(frame/8%40)/100)
		return draw(drawable.Props{X: float64(frame % 2), ScaleX: scale, ScaleY: scale})
	}
	for range 360 {
		want, err := render.Screenshot(plain, step())
		if err != nil {
			t.Fatal(err)
		}
		if err := r.Read(got); err != nil || !bytes.Equal(got.Pix, want.Pix) {
			t.Fatalf("frame %d differs from the plain path (error: %v)", frame, err)
		}
		if r.blitted() {
			hits++
		}
	}
	if len(r.repainter.prepared.store.blocks) > blocks || hits < 100 {
		t.Errorf("%d blocks served %d frames; want at most %d and at least 100", len(r.repainter.prepared.store.blocks), hits, blocks)
	}
	if n := testing.AllocsPerRun(1, func() {
		for range 200 {
			step()
		}
	}); n != 0 {
		t.Errorf("%v allocations as looks came and went", n)
	}
}

func TestIdleBlocksAreKeptWhileAQuarterAreInUse(t *testing.T) {
	tuning := defaultTuning()
	var cache preparedCache
	cache.init(&tuning, defaultPreparedBytes)
	busy := &block{}
	cache.store.blocks = []*block{busy, {}, {}, {}}
	cache.frame = tuning.tidyFrames
	busy.usedIn.note(cache.frame)
	if cache.tidy() || len(cache.store.blocks) != 4 {
		t.Errorf("with one busy and three idle blocks, %d were kept", len(cache.store.blocks))
	}
	cache.store.blocks = append(cache.store.blocks, &block{})
	if !cache.tidy() || len(cache.store.blocks) != 1 {
		t.Errorf("with one busy and four idle blocks, %d were kept", len(cache.store.blocks))
	}
}
