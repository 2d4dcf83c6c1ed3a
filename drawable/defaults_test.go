package drawable_test

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"runtime"
	"slices"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
)

// Whatever state the culler has a drawable in, any edit that brings it into view must show.
func TestEditsReachTheCameraFromAfar(t *testing.T) {
	s, beam := looking(100, 100), drawable.Rect{Width: 400, Height: 50}
	for name, edit := range map[string]func(r rig, d id, img drawable.Image){
		"shape": func(r rig, d id, _ drawable.Image) { r.ok(r.SetShape(d, beam)) },
		"particles": func(r rig, d id, _ drawable.Image) {
			r.ok(r.SetShape(d, drawable.Particles{List: []drawable.Particle{{X: 250, Y: 25}}}))
		},
		"image": func(r rig, _ id, img drawable.Image) { r.ok(r.ReplaceImage(img, filled(400, 50, red))) },
		"scale": func(r rig, d id, _ drawable.Image) { r.edit(d, func(p *props) { p.Scale = times(50) }) },
	} {
		for _, moving := range []bool{false, true} {
			for _, grouped := range []bool{false, true} {
				r, parent := newRig(t), id{}
				r.crowd(id{})
				if grouped {
					parent = r.AddGroup(id{}, props{})
				}
				img := r.image(filled(8, 8, red))
				d := r.Add(parent, props{Image: img, X: -200})
				for frame := range 30 {
					if moving {
						r.ok(r.Move(d, -200, float64(frame%2), 0))
					}
					r.rebuild(s, 1)
				}
				edit(r, d, img)
				if hit, _ := r.Hit(s, 52, 28, drawable.ByPixel); hit.ID != d || r.shot(s).RGBAAt(52, 28).A != 255 {
					t.Errorf("%s, moving %v, grouped %v: it is not drawn and hit", name, moving, grouped)
				}
			}
		}
	}
}

func TestAnotherSystemsHandlesAreStale(t *testing.T) {
	type handles struct {
		rig
		d, group id
		img      drawable.Image
		geometry drawable.Geometry
		material drawable.Material
	}
	fill := func() handles {
		r := newRig(t)
		return handles{r, r.Acquire(), r.AcquireGroup(), r.image(filled(2, 2, red)), must(r.AddGeometry(drawable.Mesh{})), must(r.AddMaterial(r.dimmer()))}
	}
	own, foreign := fill(), fill()
	for call, err := range map[string]error{
		"Set": own.Set(foreign.d, props{X: 5}), "Move": own.Move(foreign.d, 1, 1, 1), "Release": own.Release(foreign.d),
		"SetParent": own.SetParent(own.d, foreign.group), "ReleaseImage": own.ReleaseImage(foreign.img),
		"SetShape": own.SetShape(own.d, foreign.geometry), "SetMaterial": own.SetMaterial(own.d, foreign.material),
	} {
		if !errors.Is(err, drawable.ErrStale) {
			t.Errorf("%s gave %v", call, err)
		}
	}
	own.frame(looking(4, 4))
	own.ok(own.Set(own.d, props{Image: foreign.img}))
	if f := own.frame(looking(4, 4)); f.Drawn != 0 || len(own.Faults()) != 1 {
		t.Errorf("another system's image is drawn %d times, with faults %v", f.Drawn, own.Faults())
	}
}

func TestSubImagesFollowTheirParent(t *testing.T) {
	r := newRig(t)
	sheet := r.image(filled(16, 16, red))
	row := r.part(sheet, image.Rect(0, 8, 16, 16))
	cell := r.part(row, image.Rect(8, 0, 16, 8))
	r.Add(id{}, props{Image: cell})
	r.frame(looking(16, 16))

	r.ok(r.ReplaceImage(row, filled(12, 3, blue)))
	if shot := r.shot(looking(16, 16)); inked(shot) != image.Rect(0, 0, 4, 3) || shot.RGBAAt(0, 0).B != 255 {
		t.Errorf("the cell shows %v in %v, want its part of the new row", shot.RGBAAt(0, 0), inked(shot))
	}
	r.ok(r.ReleaseImage(sheet))
	if info := must(r.ImageInfo(cell)); info.Whole != row {
		t.Errorf("the cell is part of %v", info.Whole)
	}
	r.ok(r.ReleaseImage(row))
	if images := r.Images(); len(images) != 0 {
		t.Errorf("%v outlive their parents", images)
	}
}

func TestSnappedPanMovesThePictureByWholePixels(t *testing.T) {
	for _, zoom := range []float64{1, 3, 1.5, 1.1, 0.5, 0.37} {
		r := newRig(t)
		img := r.image(chart(15, 9, 0))
		for _, x := range []float64{0, 15, 33} {
			r.Add(id{}, props{Image: img, X: x, Y: x / 3})
		}
		followed := r.AddGroup(id{}, props{})
		r.Add(followed, props{Image: img})
		var first []byte
		for step := range 12 {
			x, y := float64(step), float64(-step)
			v := view{Center: drawable.At(x, y), Zoom: times(zoom), Snap: true, Except: []id{followed}}
			shot := r.shot(looking(400, 200, v))
			var pixels []byte
			for p := range points(inked(shot)) {
				pixels = append(pixels, shot.Pix[shot.PixOffset(p.X, p.Y):][:4]...)
			}
			if step == 0 {
				first = pixels
			} else if !bytes.Equal(pixels, first) {
				t.Errorf("zoom %v, step %d: the sprites changed", zoom, step)
			}

			r.ok(r.Move(followed, x, y, 0))
			v.Except, v.Layers = nil, []id{followed}
			if corner := inked(r.shot(looking(400, 200, v))).Min; corner != image.Pt(200, 100) {
				t.Errorf("zoom %v, step %d: what the camera follows is at %v", zoom, step, corner)
			}
		}
	}
}

// A small screen must show the same as that part of a large one.
func TestShadersSeePastTheEdgeOfAnyClip(t *testing.T) {
	r := newRig(t)
	shadows := r.shader(`vec4 shade(Fragment f) {
		float shadow = max(texel(f.source, ivec2(f.uv) - 10).a, texel(f.source, ivec2(f.uv) + 10).a);
		return f.color + vec4(0, 0, 0, shadow) * (1.0 - f.color.a);
	}`)
	r.crowd(id{})
	outer := r.group(id{}, props{}, drawable.Group{Margin: 10})
	inner := r.group(outer, props{}, drawable.Group{Margin: 10})
	r.ok(errors.Join(r.SetMaterial(outer, shadows), r.SetMaterial(inner, shadows)))
	square := r.shape(inner, props{Color: drawable.RGB(255, 0, 0)}, drawable.Rect{Width: 20, Height: 20})

	window := image.Rect(100, 100, 160, 160)
	for _, at := range []image.Point{{-21, 10}, {10, -35}, {-15, -15}, {61, 30}, {75, 75}, {20, 20}} {
		r.ok(r.Move(square, float64(at.X), float64(at.Y), 0))
		r.rebuild(looking(60, 60), 3)
		small := r.shot(looking(60, 60))
		framed := r.shot(looking(260, 260, view{Viewport: window}))
		large := r.shot(looking(260, 260, view{Center: drawable.At(30, 30)}))
		if inked(small).Empty() {
			t.Errorf("at %v nothing shows", at)
		}
		for p := range points(window) {
			want := large.RGBAAt(p.X, p.Y)
			if small.RGBAAt(p.X-100, p.Y-100) != want || framed.RGBAAt(p.X, p.Y) != want {
				t.Fatalf("with the square at %v, pixel %v depends on where the screen or the viewport ends", at, p)
			}
		}
	}
}

func TestShadedGroupForgetsWhereTheCameraWas(t *testing.T) {
	build := func() rig {
		r := newRig(t)
		g := r.AddGroup(id{}, props{})
		r.ok(r.SetMaterial(g, r.shader("vec4 shade(Fragment f) { return f.color * (f.uv.x / float(f.source.size.x)); }")))
		r.crowd(g)
		r.shape(g, props{X: 45, Y: -10}, drawable.Rect{Width: 20, Height: 20})
		// The box of this one reaches the turned screen, and none of its pixels does.
		r.shape(g, props{X: 130, Y: -15}, drawable.Rect{Width: 30, Height: 30})
		return r
	}
	travelled := build()
	travelled.rebuild(looking(100, 100, view{Center: drawable.At(3000, 0), Rotation: 45}), 4)
	for x := 40.0; x < 70; x += 3 {
		s := looking(100, 100, view{Center: drawable.At(x, 0), Rotation: 45})
		if !bytes.Equal(travelled.shot(s).Pix, build().shot(s).Pix) {
			t.Errorf("the pictures differ with the camera at %v", x)
		}
	}
}

func TestComposeKeepsOneLookThroughAFade(t *testing.T) {
	grey := color.NRGBA{R: 100, G: 100, B: 100, A: 255}
	for _, c := range []struct {
		compose drawable.Compose
		blend   render.Blend
		opacity float64
		want    color.RGBA
		passes  int
	}{
		{drawable.ComposeAuto, render.Erase, 1, color.RGBA{}, 1},
		{drawable.ComposeAuto, render.Erase, 0.999, color.RGBA(grey), 2},
		{drawable.ComposeAlways, render.Erase, 1, color.RGBA(grey), 2},
		{drawable.ComposeAlways, render.Add, 1, color.RGBA{R: 100, A: 255}, 2},
		{drawable.ComposeAlways, render.Add, 0.5, color.RGBA{R: 100, G: 50, B: 50, A: 255}, 2},
		{drawable.ComposeNever, render.Add, 1, color.RGBA{R: 200, G: 100, B: 100, A: 255}, 1},
		{drawable.ComposeNever, render.Add, 0.99, color.RGBA{R: 199, G: 100, B: 100, A: 255}, 1},
		{drawable.ComposeNever, render.Add, 0.5, color.RGBA{R: 150, G: 100, B: 100, A: 255}, 1},
	} {
		r := newRig(t)
		g := r.group(id{}, props{Opacity: times(c.opacity)}, drawable.Group{Compose: c.compose})
		inner := r.group(g, props{}, drawable.Group{Compose: drawable.ComposeNever})
		r.shape(inner, props{Color: drawable.RGB(100, 0, 0), Blend: c.blend}, drawable.Rect{Width: 1, Height: 1})
		f := r.frame(screen{Width: 1, Height: 1, Background: grey})
		if got := r.draw(f).RGBAAt(0, 0); got != c.want || len(f.Passes) != c.passes {
			t.Errorf("%+v: got %v in %d passes", c, got, len(f.Passes))
		}
	}
}

func TestGridsOfMillionsOfCellsAreDrawn(t *testing.T) {
	if testing.Short() {
		t.Skip("draws millions of pixels")
	}
	t.Run("linear repeat", func(t *testing.T) {
		for _, rotation := range []float64{0, 0.01} {
			r := newRig(t)
			r.shape(id{}, props{Image: r.image(filled(1, 1, red)), Filter: drawable.Linear, Rotation: rotation, X: -9, Y: -9}, drawable.Repeat{Width: 4000, Height: 4000})
			f := r.frame(looking(2600, 1700))
			if shot := r.quick(f); !bytes.Equal(shot.Pix, filled(2600, 1700, red).Pix) || len(f.Quads) > 9 || len(r.Faults()) != 0 {
				t.Errorf("turned by %v: %d quads and the faults %v, or a pixel is not red", rotation, len(f.Quads), r.Faults())
			}
		}
	})
	t.Run("tiles", func(t *testing.T) {
		const side = 2100
		r := newRig(t)
		cells := slices.Repeat([]drawable.Tile{{Image: r.image(filled(4, 4, red))}}, side*side)
		lower := drawable.Tile{Image: r.image(filled(4, 4, blue))}
		for i := len(cells) / 2; i < len(cells); i++ {
			cells[i] = lower
		}
		d := r.shape(id{}, props{}, drawable.Tiles{Columns: side, CellWidth: 16, CellHeight: 16, Cells: cells})
		for _, rotation := range []float64{0, 10} {
			s := looking(300, 300, view{Center: drawable.At(8*side, 8*side), Zoom: times(200.0 / 16 / side), Rotation: rotation})
			shot := r.shot(s)
			hit, _ := r.Hit(s, 150, 90, drawable.ByPixel)
			if shot.RGBAAt(150, 90).R != 255 || shot.RGBAAt(150, 210).B != 255 || shot.RGBAAt(5, 5).A != 0 || hit.ID != d || len(r.Faults()) != 0 {
				t.Errorf("turned by %v: drawn over %v, with the hit %v and the faults %v", rotation, inked(shot), hit, r.Faults())
			}
		}
	})
}

func TestMemoryOfFramesReturnsAfterABurst(t *testing.T) {
	const count = 50_000
	r, s := newRig(t), looking(320, 200)
	img, burst := r.image(filled(2, 2, red)), r.AcquireGroup()
	for i := range count {
		r.Add(burst, props{Image: img, X: float64(i % 320), Y: float64(i % 199), Rotation: 30})
	}
	before := heapInUse()
	r.frame(s)
	during := heapInUse()
	r.ok(r.Release(burst))
	r.Add(id{}, props{Image: img})
	// Frames that only repeat the last must give it back too.
	for range 600 {
		r.frame(s)
	}
	if after := heapInUse(); during < before+200*count || after > before+10*count {
		t.Errorf("the heap went from %d to %d, and back only to %d", before, during, after)
	}
	if r.frame(s).Drawn != 1 {
		t.Error("the last sprite is not drawn")
	}
	runtime.KeepAlive(r)
}
