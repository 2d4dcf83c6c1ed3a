package drawable_test

import (
	"fmt"
	"image"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
)

func damaged(p *render.Pass) (pixels int) {
	if p.Since == 0 {
		return p.Bounds.Dx() * p.Bounds.Dy()
	}
	for _, d := range p.Damage {
		pixels += d.Dx() * d.Dy()
	}
	return pixels
}

func TestDamageIsTight(t *testing.T) {
	r, s := newRig(t), looking(640, 480)
	img, backdrop := r.image(chart(16, 16, 0)), r.image(filled(640, 480, blue))
	r.sprite(id{}, props{Image: backdrop, Z: -2})
	floor := r.shape(id{}, props{Z: -1}, tiles(40, 20, 16, img))
	faded := r.group(id{}, props{Opacity: times(0.5)}, drawable.Group{})
	var inside, outside []id
	for i := range 100 {
		p := props{Image: img, X: float64(i%10*60 + 3), Y: float64(i/10*45 + 3)}
		inside, outside = append(inside, r.sprite(faded, p)), append(outside, r.sprite(id{}, p))
	}
	sparks := drawable.Particles{List: []drawable.Particle{{X: 9, Y: 9}, {X: 300, Y: 200}, {X: 600, Y: 400}}}
	emitter := r.shape(id{}, props{Image: img}, sparks)
	stage := r.group(id{}, props{}, drawable.Group{Offstage: true})
	actor := r.sprite(stage, props{Image: img, X: 50})
	r.sprite(id{}, props{Image: r.target(looking(400, 400, view{Layers: []id{stage}}))})
	nudge := func(p *props) { p.X += 3 }

	const little = 48 * 48
	var w witness
	w.check(r, r.frame(s))
	for _, c := range []struct {
		name   string
		change func()
		most   int
	}{
		{"nothing", func() {}, 0},
		{"the same push", func() { r.edit(outside[5], func(*props) {}) }, 0},
		{"the same shape", func() { r.ok(r.SetShape(emitter, sparks)) }, 0},
		{"a sprite off screen", func() { r.sprite(id{}, props{Image: img, X: -99}) }, 0},
		{"an unused image", func() { r.ok(r.ReleaseImage(r.image(chart(2, 2, 0)))) }, 0},
		{"a move", func() { r.edit(outside[11], nudge) }, little},
		{"a new depth", func() { r.edit(outside[12], func(p *props) { p.Z = 5 }) }, little},
		{"a release", func() { r.ok(r.Release(outside[13])) }, little},
		{"a move in a composed group", func() { r.edit(inside[55], nudge) }, little},
		{"a move in a target", func() { r.edit(actor, nudge) }, little},
		{"a tile", func() { r.ok(r.SetTile(floor, 7, 7, drawable.Tile{})) }, little},
		{"a particle", func() { sparks.List[1].X++; r.ok(r.SetShape(emitter, sparks)) }, little},
		{"a patch", func() { r.ok(r.UpdateImage(backdrop, image.Pt(99, 440), filled(9, 9, red))) }, little},
	} {
		c.change()
		f := r.frame(s)
		r.wellFormed(f)
		w.check(r, f)
		for i := range f.Passes {
			if got := damaged(&f.Passes[i]); got > c.most {
				t.Errorf("%s damages %d pixels of pass %d, want at most %d", c.name, got, i, c.most)
			}
		}
		if p := f.Screen(); (c.most == 0) != (p.Version == p.Since) {
			t.Errorf("%s takes the screen from version %d to %d", c.name, p.Since, p.Version)
		}
	}
}

func TestScatteredDamageIsAShortList(t *testing.T) {
	r, s := newRig(t), looking(4096, 1024)
	img := r.image(filled(2, 2, red))
	r.frame(s)
	for i := range 1000 {
		r.sprite(id{}, props{Image: img, X: float64(i * 613 % 4090), Y: float64(i * 331 % 1020)})
	}
	f := r.frame(s)
	r.wellFormed(f)
	if n := len(f.Screen().Damage); n < 2 || n > 256 {
		t.Errorf("%d rectangles, want 2 to 256", n)
	}
	for _, q := range listing(f) {
		covered := 0
		for _, d := range f.Screen().Damage {
			both := d.Intersect(q.box.Rect())
			covered += both.Dx() * both.Dy()
		}
		if covered != 4 {
			t.Fatalf("%v is not all damaged", q.box)
		}
	}
}

func TestComposedGroupsAreKept(t *testing.T) {
	r := newRig(t)
	img := r.image(punched(chart(30, 30, 0)))
	r.sprite(id{}, props{Image: img, X: 50})
	hud := r.group(id{}, props{Opacity: times(0.9), X: 20, Rotation: 10}, drawable.Group{Fixed: true, Mask: img})
	r.sprite(hud, props{Image: img})
	r.shape(r.group(hud, props{Blend: render.Add}, drawable.Group{}), props{}, drawable.Rect{Width: 9, Height: 9})
	r.frame(looking(99, 99))
	for i := range 10 {
		r.edit(hud, func(p *props) { p.Opacity, p.Light, p.Z = times(0.8-float64(i)/20), int8(i), float64(-i) })
		f := r.frame(looking(99, 99, view{Center: drawable.At(50+1.3*float64(i), 40), Zoom: times(1 + float64(i)/9), Rotation: float64(i)}))
		if len(f.Passes) != 3 || damaged(f.Screen()) == 0 {
			t.Fatalf("%d passes and no change on screen", len(f.Passes))
		}
		for _, p := range f.Passes[:2] {
			if p.Version != p.Since || p.Bounds.Dx() > 36 {
				t.Fatalf("frame %d composes %v again, or it is larger than the group", i, p.Bounds)
			}
		}
	}
	releases := r.frame(looking(99, 99)).Releases
	r.ok(r.Release(hud))
	if f := r.frame(looking(99, 99)); f.Releases != releases+2 {
		t.Errorf("%d targets were freed with the groups, want 2", f.Releases-releases)
	}
}

func TestPanningChangesNoQuad(t *testing.T) {
	for _, zoom := range []float64{1, 2, 3} {
		for _, width := range []int{96, 100, 112, 128, 150} {
			t.Run(fmt.Sprintf("zoom %v width %d", zoom, width), func(t *testing.T) {
				r := newRig(t)
				img := r.image(chart(8, 8, 0))
				r.shape(id{}, props{}, tiles(30, 30, 8, img))
				r.shape(id{}, props{Image: img, Y: 3.5}, drawable.Repeat{Width: 900, Height: 700})
				window := r.group(id{}, props{X: 60, Y: 20}, drawable.Group{Clip: drawable.ClipTo(0, 0, 70, 70)})
				r.shape(window, props{Light: 5}, tiles(20, 20, 5, img))
				r.shape(id{}, props{Image: img, X: 90}, drawable.NineSlice{Width: 50, Height: 40, Left: 2, Top: 2, Right: 2, Bottom: 2})
				r.shape(id{}, props{}, drawable.Mesh{Vertices: []drawable.Vertex{{X: 9}, {X: 200, Y: 9}, {Y: 99.5}}})
				for i := range 200 {
					r.sprite(id{}, props{Image: img, X: float64(i) * 1.25, Y: float64(i % 50), Rotation: float64(i % 3 * 25), Opacity: times(0.5)})
				}
				type held struct{ index, version uint32 }
				var before map[placed]held
				kept := 0
				for step := range 100 {
					f := r.frame(looking(width, 80, view{Center: drawable.At(float64(3*step-40), float64(step)), Zoom: times(zoom)}))
					now := map[placed]held{}
					for _, b := range f.Screen().Batches {
						for _, i := range b.Quads {
							q := stored(f, i)
							now[q] = held{i, f.Versions[i]}
							if old, ok := before[q]; ok && old != now[q] {
								t.Fatalf("step %d: %+v went from %v to %v", step, q.quad, old, now[q])
							} else if ok {
								kept++
							} else if step > 0 && wasVisible(b.Anchor(&q.quad), &q.quad, zoom, f.Region) {
								t.Fatalf("step %d: %+v changed", step, q.quad)
							}
						}
					}
					before = now
				}
				if kept < 1000 {
					t.Errorf("only %d quads were compared", kept)
				}
			})
		}
	}
}

// wasVisible reports whether q was on screen before the last step of the pan.
func wasVisible(anchor image.Point, q *render.Quad, zoom float64, screen image.Rectangle) bool {
	return image.Rect(0, 0, int(q.W), int(q.H)).Add(anchor).Add(image.Pt(3, 1).Mul(int(zoom))).Overlaps(screen)
}

// Neither change touches a quad, a box or a group that holds a quad directly.
func TestDamageSeesChangesFurtherUp(t *testing.T) {
	r, s := newRig(t), looking(64, 64)
	var outer [2]id
	for i := range outer {
		outer[i] = r.group(id{}, props{X: 32, Rotation: 45}, drawable.Group{Clip: drawable.ClipTo(0, 0, 20, 20)})
		inner := r.group(outer[i], props{}, drawable.Group{})
		r.shape(inner, props{Color: drawable.RGB(uint8(255*i), 0, 0)}, drawable.Rect{Width: 40, Height: 40})
	}
	var w witness
	w.check(r, r.frame(s))
	r.edit(outer[0], func(p *props) { p.Z = 1 })
	w.check(r, r.frame(s))
	for width := 20.0; width > 17; width -= 0.05 {
		r.ok(r.SetGroup(outer[0], drawable.Group{Clip: drawable.ClipTo(20-width, 0, width, 20)}))
		w.check(r, r.frame(s))
	}
}
