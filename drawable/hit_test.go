package drawable_test

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
)

// hitScene draws each drawable in its own shade of blue, with red and green
// saying which texel. With holes, images and masks have clear texels.
func hitScene(r rig, random *rand.Rand, holes bool) (screen, []id) {
	picture := func(size int, blue uint8) drawable.Image {
		if holes {
			return r.image(punched(chart(size, size, blue)))
		}
		return r.image(chart(size, size, blue))
	}
	posed := func(reach float64) props {
		return props{
			X: random.Float64() * reach, Y: random.Float64() * reach, Z: float64(random.IntN(3)), Flip: drawable.Flip(random.IntN(4)),
			Rotation: pick(random, 0, 0, 90, 360*random.Float64()), ScaleX: times(pick(random, 1, 1, 1.7, -0.8)),
			OriginX: pick(random, 0, 0.5), PivotY: pick(random, 0, 3.0), Hidden: random.IntN(20) == 0,
		}
	}
	groups := []id{
		{}, r.group(id{}, props{}, drawable.Group{Fixed: true}), r.group(id{}, posed(9), drawable.Group{ParallaxX: times(0.5)}),
	}
	for range 5 {
		g := pick(random, drawable.Group{}, drawable.Group{Clip: drawable.ClipTo(-9.5, -9, 30, 25)}, drawable.Group{Mask: picture(30, 0), MaskX: -9.2})
		groups = append(groups, r.group(pick(random, groups...), posed(20), g))
	}
	leaves := make([]id, 24)
	for i := range leaves {
		p := posed(25)
		p.Image = picture(10, uint8(i))
		shape := pick[drawable.Shape](random, nil, nil, nil, nil,
			drawable.Rect{Width: 7.5, Height: 4}, drawable.Line{X1: 20, Y1: 9, Thickness: times(2)}, tiles(2, 2, 7, p.Image),
			drawable.NineSlice{Width: 17, Height: 5, Left: 3, Top: 3, Right: 3, Bottom: 3}, drawable.Repeat{Width: 25, Height: 6, OffsetX: 2.5},
			drawable.Particles{List: []drawable.Particle{{}, {X: 12, Rotation: 30}}},
			drawable.Mesh{Vertices: []drawable.Vertex{{}, {X: 15, U: 10}, {Y: 12, V: 10}}},
		)
		switch shape.(type) {
		case drawable.Rect, drawable.Line:
			p.Color = drawable.RGB(0, 0, uint8(i))
		}
		leaves[i] = r.shape(pick(random, groups...), p, shape)
	}
	return looking(48, 40,
		view{Center: drawable.At(15.3, 14), Rotation: pick(random, 0, 25.0), Snap: random.IntN(2) == 0},
		view{Viewport: image.Rect(24, 18, 55, 38), Zoom: times(1.5), Layers: pick(random, nil, groups[1:3])},
	), leaves
}

func TestHitAgreesWithThePicture(t *testing.T) {
	for seed := range uint64(30) {
		r, mode := newRig(t), drawable.HitMode(seed%2)
		s, leaves := hitScene(r, rand.New(rand.NewPCG(seed, 3)), mode == drawable.ByPixel)
		shot, struck := r.shot(s), 0
		for p := range points(shot.Rect) {
			x, y, pixel := float64(p.X)+0.5, float64(p.Y)+0.5, shot.RGBAAt(p.X, p.Y)
			hit, ok := r.Hit(s, x, y, mode)
			if ok != (pixel.A != 0) || ok && hit.ID != leaves[pixel.B] {
				t.Fatalf("seed %d: %v shows %v, and the hit is %+v", seed, p, pixel, hit)
			}
			if !ok {
				continue
			}
			struck++
			localX, localY, err := r.ToLocal(s, s.Views[hit.View], hit.ID, x, y)
			r.ok(err)
			if localX != hit.X || localY != hit.Y {
				t.Fatalf("seed %d: ToLocal gives %v, %v for %+v", seed, localX, localY, hit)
			}
			// Corners are snapped to 1/256 pixel, and the local point is not.
			if r.Shape(hit.ID) == nil && max(math.Abs(hit.X-float64(pixel.R)-0.5), math.Abs(hit.Y-float64(pixel.G)-0.5)) > 0.52 {
				t.Fatalf("seed %d: %v shows texel %d, %d, and the hit is %+v", seed, p, pixel.R, pixel.G, hit)
			}
		}
		if struck < 100 {
			t.Errorf("seed %d: only %d pixels are drawn", seed, struck)
		}
	}
}

func TestWhatHitsSkip(t *testing.T) {
	r, s := newRig(t), looking(8, 8)
	solid, faint := r.image(filled(8, 8, red)), r.image(filled(8, 8, color.NRGBA{A: 9}))
	triangle := func(a, b, c uint8) drawable.Mesh {
		return drawable.Mesh{Vertices: []drawable.Vertex{
			{Color: drawable.RGBA(0, 0, 0, a)}, {X: 9, Color: drawable.RGBA(0, 0, 0, b)}, {Y: 9, Color: drawable.RGBA(0, 0, 0, c)},
		}}
	}
	bottom := r.sprite(id{}, props{Image: solid})
	fading := r.sprite(id{}, props{Image: faint, Opacity: times(0.01)})
	shaded := r.shape(id{}, props{Image: faint}, triangle(1, 2, 3))
	glass := r.sprite(id{}, props{Image: r.image(filled(8, 8, color.NRGBA{}))})
	r.shape(id{}, props{}, triangle(0, 0, 0))
	for _, p := range []props{{Hidden: true}, {Passthrough: true}, {Opacity: times(0)}} {
		p.Image = solid
		r.sprite(id{}, p)
		r.sprite(r.group(id{}, p, drawable.Group{}), props{Image: solid})
	}
	r.sprite(r.group(id{}, props{}, drawable.Group{Offstage: true}), props{Image: solid})
	for mode, want := range map[drawable.HitMode][]id{drawable.ByBox: {glass, shaded, fading, bottom}, drawable.ByPixel: {shaded, fading, bottom}} {
		var got []id
		for _, hit := range r.AppendHits(nil, s, 1, 1, mode) {
			got = append(got, hit.ID)
		}
		if !slices.Equal(got, want) {
			t.Errorf("mode %d hits %v, want %v", mode, got, want)
		}
	}
	for _, x := range []float64{-0.01, 8, math.NaN(), math.Inf(1)} {
		if hit, ok := r.Hit(s, x, 1, drawable.ByBox); ok {
			t.Errorf("%v is off the screen, and hits %v", x, hit)
		}
	}
	_, _, err := r.ToLocal(s, view{Zoom: times(0)}, bottom, 1, 1)
	r.refuses(err, drawable.ErrInvalid, "no local point")
}
