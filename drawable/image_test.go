package drawable_test

import (
	"bytes"
	"image"
	"image/color"
	"image/color/palette"
	"image/draw"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software"
)

// foreign hides an image's type and every method that image.Image lacks.
type foreign struct{ image.Image }

func everyKindOfImage(r *rand.Rand, bounds image.Rectangle) (all []image.Image) {
	noise := func(channels ...[]uint8) {
		for _, c := range channels {
			for i := range c {
				c[i] = uint8(r.Uint32())
			}
		}
	}
	for _, img := range []draw.Image{
		image.NewRGBA(bounds), image.NewNRGBA(bounds), image.NewRGBA64(bounds), image.NewNRGBA64(bounds), image.NewAlpha(bounds),
		image.NewAlpha16(bounds), image.NewGray(bounds), image.NewGray16(bounds), image.NewCMYK(bounds),
		image.NewPaletted(bounds, append(color.Palette{color.NRGBA{R: 200, A: 99}}, palette.WebSafe...)),
	} {
		for p := range points(bounds) {
			channel := func() uint16 { return uint16(r.Uint32()) }
			img.Set(p.X, p.Y, color.NRGBA64{R: channel(), G: channel(), B: channel(), A: pick(r, 0, 0xffff, channel())})
		}
		all = append(all, img, foreign{img})
	}
	for ratio := range image.YCbCrSubsampleRatio410 + 1 {
		img := image.NewNYCbCrA(bounds, ratio)
		noise(img.Y, img.Cb, img.Cr, img.A)
		all = append(all, img, &img.YCbCr)
	}
	return all
}

func TestAnyImageIsConverted(t *testing.T) {
	r, random := newRig(t), rand.New(rand.NewPCG(1, 1))
	for _, corner := range []image.Point{{}, {X: 5, Y: 3}, {X: -40, Y: -24}, {X: math.MaxInt32 - 99, Y: 1 << 20}} {
		for _, img := range everyKindOfImage(random, image.Rect(0, 0, 13, 9).Add(corner)) {
			if sheet, ok := img.(interface {
				SubImage(image.Rectangle) image.Image
			}); ok && corner.X != 0 {
				img = sheet.SubImage(img.Bounds().Inset(1))
			}
			got, err := r.Pixels(r.image(img))
			r.ok(err)
			if got.Rect != img.Bounds().Sub(img.Bounds().Min) {
				t.Fatalf("%T of %v became %v", img, img.Bounds(), got.Rect)
			}
			for p := range points(got.Rect) {
				from := p.Add(img.Bounds().Min)
				want, have := color.RGBAModel.Convert(img.At(from.X, from.Y)).(color.RGBA), got.RGBAAt(p.X, p.Y)
				near := func(a, b uint8) bool { return max(a, b)-min(a, b) <= 1 }
				if !near(have.R, want.R) || !near(have.G, want.G) || !near(have.B, want.B) || !near(have.A, want.A) {
					t.Fatalf("%T at %v is %v, want %v", img, from, have, want)
				}
			}
		}
	}
}

func TestMalformedColoursAreMadeSafe(t *testing.T) {
	r, one := newRig(t), image.Rect(0, 0, 1, 1)
	for img, want := range map[image.Image]color.RGBA{
		&image.RGBA{Pix: []byte{200, 10, 0, 50}, Stride: 4, Rect: one}:                             {R: 50, G: 10, A: 50},
		&image.Paletted{Pix: []byte{7}, Stride: 1, Rect: one, Palette: color.Palette{color.White}}: {},
	} {
		got, err := r.Pixels(r.image(img))
		r.ok(err)
		if got.RGBAAt(0, 0) != want {
			t.Errorf("%T gives %v, want %v", img, got.RGBAAt(0, 0), want)
		}
	}
}

func TestEmptyImagesDrawNothing(t *testing.T) {
	r := newRig(t)
	for _, img := range []drawable.Image{
		r.image(image.NewRGBA(image.Rect(3, 3, 9, 3))), r.target(looking(5, 0)), r.part(r.image(filled(2, 2, red)), image.Rect(1, 1, 1, 2)),
	} {
		for _, shape := range []drawable.Shape{nil, drawable.Repeat{Width: 4, Height: 4}, drawable.NineSlice{Width: 4, Height: 4}, tiles(1, 1, 4, img)} {
			r.shape(id{}, props{Image: img}, shape)
		}
		r.shape(r.group(id{}, props{}, drawable.Group{Mask: img}), props{}, drawable.Rect{Width: 4, Height: 4})
	}
	if f := r.frame(looking(8, 8)); f.Drawn != 0 || len(r.Faults()) != 0 {
		t.Errorf("%d drawn, faults %v", f.Drawn, r.Faults())
	}
}

// The edits are mirrored in an image of the test's own. A repeat shows the pixels
// through a copy, and a frame through one of two buffers.
func TestEditsReachEveryUserAndSpareTheLastFrame(t *testing.T) {
	r, random, s := newRig(t), rand.New(rand.NewPCG(2, 2)), looking(100, 40)
	mirror := chart(10, 10, 0)
	sheet := r.image(mirror)
	cell := r.part(sheet, image.Rect(3, 2, 8, 9))
	r.shape(id{}, props{Image: sheet}, drawable.Repeat{Width: 100, Height: 20})
	r.shape(id{}, props{Image: cell, Y: 20}, drawable.Repeat{Width: 100, Height: 20})
	r.sprite(id{}, props{Image: sheet})
	var w witness
	f := r.frame(s)
	for range 60 {
		w.check(r, f)
		for p := range points(f.Region) {
			want := mirror.At(p.X%10, p.Y%10)
			if p.Y >= 20 {
				want = mirror.At(3+p.X%5, 2+(p.Y-20)%7)
			}
			if got := w.shot.At(p.X, p.Y); color.RGBAModel.Convert(want) != got {
				t.Fatalf("frame %d: %v is %v, want %v", f.Seq, p, got, want)
			}
		}
		for range random.IntN(3) {
			patch, at := chart(10, 10, uint8(random.Uint32())), image.Pt(random.IntN(20)-10, random.IntN(20)-10)
			switch random.IntN(5) {
			case 0:
				r.ok(r.ReplaceImage(sheet, patch))
				copy(mirror.Pix, patch.Pix)
			case 1:
				r.ok(r.UpdateImage(cell, at, patch))
				draw.Draw(mirror, image.Rect(3, 2, 8, 9), patch, image.Point{}.Sub(at), draw.Src)
			default:
				r.ok(r.UpdateImage(sheet, at, patch))
				draw.Draw(mirror, patch.Rect.Add(at), patch, image.Point{}, draw.Src)
			}
		}
		if !bytes.Equal(r.draw(f).Pix, w.shot.Pix) {
			t.Fatalf("frame %d changed after it was built", f.Seq)
		}
		f = r.frame(s)
	}
	if got := r.Images(); !slices.Equal(got, []drawable.Image{sheet, cell}) {
		t.Errorf("the images are %v", got)
	}
	r.ok(r.ReleaseImage(sheet))
	for i, img := range r.frame(s).Images[1:] {
		if img.Version != 0 || len(r.Images()) != 0 {
			t.Errorf("image %d outlives the release", i+1)
		}
	}
}

func TestOpaqueIsNeverClaimedWrongly(t *testing.T) {
	r := newRig(t)
	img := r.image(filled(4, 4, red))
	r.sprite(id{}, props{Image: img})
	opaque := func() bool { return r.frame(looking(4, 4)).Images[1].Opaque }
	got := []bool{opaque()}
	r.ok(r.UpdateImage(img, image.Pt(3, 3), filled(1, 1, color.NRGBA{A: 254})))
	r.ok(r.UpdateImage(img, image.Pt(0, 0), filled(1, 1, blue)))
	got = append(got, opaque())
	r.ok(r.ReplaceImage(img, filled(4, 4, blue)))
	got = append(got, opaque())
	if !slices.Equal(got, []bool{true, false, true}) {
		t.Errorf("opaque at first, with a hole and replaced: %v", got)
	}
}

func TestSnapshotFreezesATarget(t *testing.T) {
	r, s := newRig(t), looking(16, 16)
	stage := r.group(id{}, props{}, drawable.Group{Offstage: true})
	r.sprite(stage, props{Image: r.image(chart(6, 6, 0)), X: 1})
	inner := r.target(looking(8, 8, view{Layers: []id{stage}}))
	relay := r.group(id{}, props{}, drawable.Group{Offstage: true})
	r.sprite(relay, props{Image: inner, Y: 2})
	outer := r.target(looking(9, 10, view{Layers: []id{relay}}))
	r.sprite(id{}, props{Image: outer, X: 4})
	want := r.shot(s)
	r.ok(r.Snapshot(outer, checking{software.Options{Plain: true}.New(), r}))
	r.ok(r.Release(stage))
	f := r.frame(s)
	if got := r.draw(f); inked(got) != image.Rect(5, 2, 11, 8) || !bytes.Equal(got.Pix, want.Pix) || len(f.Passes) != 1 {
		t.Errorf("%v is drawn in %d passes", inked(got), len(f.Passes))
	}
}

// checking is a renderer that inspects the frames it is given.
type checking struct {
	*software.Renderer
	rig rig
}

func (c checking) Draw(f *render.Frame) (render.Stats, error) {
	c.rig.wellFormed(f)
	return c.Renderer.Draw(f)
}
