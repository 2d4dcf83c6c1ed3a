package drawable_test

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"math/rand/v2"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
)

// stripes returns a white image in which one column in eight is black.
func stripes(width, height int) *image.NRGBA {
	img := filled(width, height, color.White)
	for p := range points(img.Rect) {
		if p.X%8 == 0 {
			img.Set(p.X, p.Y, color.Black)
		}
	}
	return img
}

func shrunk(img drawable.Image, scale float64) props {
	return props{Image: img, Scale: times(scale), Filter: drawable.Linear}
}

func TestShrunkImagesKeepTheirThinLines(t *testing.T) {
	for name, shape := range map[string]drawable.Shape{
		"sprite":     nil,
		"nine-slice": drawable.NineSlice{Width: 272, Height: 272, Left: 8, Top: 8, Right: 8, Bottom: 8},
		"particles":  drawable.Particles{List: []drawable.Particle{{}}},
	} {
		r := newRig(t)
		d := r.shape(id{}, shrunk(r.image(stripes(272, 272)), 0.125), shape)
		for step := range 16 {
			r.edit(d, func(p *props) { p.X, p.Rotation = float64(step)/16, float64(step%2) })
			if got := r.shot(looking(32, 32)).RGBAAt(16, 16).R; got != 223 && got != 224 {
				t.Errorf("%s, step %d: the grey is %d, want 223.125 rounded either way", name, step, got)
			}
		}
	}
}

func TestOnlyShrunkImagesHaveMipmaps(t *testing.T) {
	r := newRig(t)
	img := r.image(stripes(64, 64))
	d := r.sprite(id{}, props{})
	pixelsHeld := func(p props) int {
		r.ok(r.Set(d, p))
		return pixelsHeldBy(r.frame(looking(64, 64)))
	}
	for angle := range 90 {
		p := shrunk(img, 0.5)
		p.Rotation = float64(angle)
		if got := pixelsHeld(p); got != 64*64 {
			t.Fatalf("half size at %d degrees holds %d pixels", angle, got)
		}
	}
	if got := pixelsHeld(props{Image: img, Scale: times(0.1)}); got != 64*64 {
		t.Errorf("the nearest filter holds %d pixels", got)
	}
	if got, want := pixelsHeld(shrunk(img, 0.25)), 64*64+32*32+16*16; got != want {
		t.Errorf("a quarter of the size holds %d pixels, want %d", got, want)
	}
	r.ok(r.ReleaseImage(img))
	if got := pixelsHeld(props{}); got != 0 {
		t.Errorf("%d pixels outlive the image", got)
	}
}

func TestSquashedImageStaysSharpTheOtherWay(t *testing.T) {
	r := newRig(t)
	r.sprite(id{}, props{Image: r.image(stripes(64, 64)), ScaleY: times(0.1), Filter: drawable.Linear})
	shot := r.shot(looking(64, 6))
	if line, beside := shot.RGBAAt(8, 3).R, shot.RGBAAt(9, 3).R; line != 0 || beside != 255 {
		t.Errorf("a line is %d beside %d", line, beside)
	}
}

func TestMipmapsTakeInNoNeighbourAndNoClearColour(t *testing.T) {
	sheet, cell := filled(100, 100, blue), image.Rect(13, 7, 74, 58)
	draw.Draw(sheet, cell, punched(filled(cell.Dx(), cell.Dy(), red)), image.Point{}, draw.Src)
	for _, scale := range []float64{0.45, 0.25, 0.11, 0.03} {
		r := newRig(t)
		r.sprite(id{}, shrunk(r.part(r.image(sheet), cell), scale))
		shot := r.shot(looking(32, 32))
		for p := range points(inked(shot)) {
			if c := shot.RGBAAt(p.X, p.Y); c.R != c.A || c.B != 0 || c.A == 0 {
				t.Fatalf("at scale %v, %v is %v and not a pure red", scale, p, c)
			}
		}
	}
}

func TestMipmapsFollowEdits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	show := func(r rig, sheet drawable.Image) {
		cell := r.part(sheet, image.Rect(5, 3, 80, 70))
		for i, scale := range []float64{0.4, 0.2, 0.05} {
			r.sprite(id{}, props{Image: sheet, X: float64(40 * i), Scale: times(scale), Filter: drawable.Linear})
			r.sprite(id{}, props{Image: cell, X: float64(40 * i), Y: 40, ScaleX: times(scale), ScaleY: times(0.3), Filter: drawable.Linear})
		}
	}
	r := newRig(t)
	sheet := r.image(chart(91, 77, 0))
	show(r, sheet)
	for step := range 30 {
		patch := punched(chart(1+random.IntN(30), 1+random.IntN(30), uint8(random.Uint32())))
		r.ok(r.UpdateImage(sheet, image.Pt(random.IntN(91), random.IntN(77)), patch))
		pixels, err := r.Pixels(sheet)
		r.ok(err)
		fresh := newRig(t)
		show(fresh, fresh.image(pixels))
		if !bytes.Equal(r.shot(looking(120, 64)).Pix, fresh.shot(looking(120, 64)).Pix) {
			t.Fatalf("after %d edits the picture is not that of a new image", step+1)
		}
	}
}

func TestRenderTargetsAreFilteredAsImagesAre(t *testing.T) {
	for _, p := range []props{
		{Scale: times(0.125), Filter: drawable.Linear},
		{ScaleX: times(0.25), Rotation: 20, Filter: drawable.Linear, Antialias: true},
		{Scale: times(2.6), X: -30.3, Filter: drawable.Crisp},
		{ScaleX: times(3.3), ScaleY: times(0.25), Filter: drawable.Crisp},
	} {
		r, direct := newRig(t), newRig(t)
		inTarget, asImage := r.image(stripes(64, 64)), direct.image(stripes(64, 64))
		layer := r.group(id{}, props{}, drawable.Group{Offstage: true})
		r.sprite(layer, props{Image: inTarget})
		p.Image = r.target(looking(64, 64, view{Layers: []id{layer}}))
		r.sprite(id{}, p)
		p.Image = asImage
		direct.sprite(id{}, p)

		var w witness
		for step := range 3 {
			w.check(r, r.frame(looking(40, 40)))
			for i, want := range direct.shot(looking(40, 40)).Pix {
				// A pass rounds after mixing across and again after mixing down.
				if got := w.shot.Pix[i]; max(got, want)-min(got, want) > 2 {
					t.Fatalf("%+v, step %d: byte %d is %d, want %d", p, step, i, got, want)
				}
			}
			r.ok(r.UpdateImage(inTarget, image.Pt(9*step, 5), filled(9, 9, red)))
			direct.ok(direct.UpdateImage(asImage, image.Pt(9*step, 5), filled(9, 9, red)))
		}
	}
}
