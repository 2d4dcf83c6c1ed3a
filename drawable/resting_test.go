package drawable_test

import (
	"image"
	"runtime"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
)

// Each change brings something that rests off screen into view.
func TestRestingDrawablesWake(t *testing.T) {
	type cast struct {
		rig
		sheet, cell, mask drawable.Image
		outer, inner, d   id
	}
	reaching := filled(200, 8, red)
	s := looking(32, 32)
	for name, change := range map[string]func(c cast){
		"moved":        func(c cast) { c.edit(c.d, func(p *props) { p.X = 110 }) },
		"scaled":       func(c cast) { c.edit(c.d, func(p *props) { p.ScaleX = times(40) }) },
		"parent moved": func(c cast) { c.edit(c.inner, func(p *props) { p.X = 110 }) },
		"reparented":   func(c cast) { c.ok(c.SetParent(c.d, id{})) },
		"new sibling":  func(c cast) { c.sprite(c.inner, props{Image: c.cell, X: 110}) },
		"shaped":       func(c cast) { c.ok(c.SetShape(c.d, drawable.Rect{Width: 200, Height: 8})) },
		"image grown":  func(c cast) { c.ok(c.ReplaceImage(c.cell, reaching)) },
		"made a target": func(c cast) {
			c.ok(c.SetTarget(c.cell, screen{Width: 200, Height: 8, Background: red, Views: []view{{Layers: []id{}}}}))
		},
		"sub-image given pixels, then grown": func(c cast) {
			c.ok(c.ReplaceImage(c.cell, filled(4, 4, red)))
			c.rebuild(s, 2)
			c.ok(c.ReplaceImage(c.cell, reaching))
		},
		"mask grown": func(c cast) {
			c.edit(c.d, func(p *props) { p.X = 110 })
			c.ok(c.SetGroup(c.inner, drawable.Group{Mask: c.mask}))
			c.rebuild(s, 2*drawable.RestingAge+3)
			c.ok(c.ReplaceImage(c.mask, reaching))
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := cast{rig: newRig(t)}
			c.crowd(id{})
			c.sheet, c.mask = c.image(filled(8, 8, red)), c.image(filled(4, 4, red))
			c.cell = c.part(c.sheet, image.Rect(0, 0, 4, 4))
			c.outer = c.group(id{}, props{X: -100}, drawable.Group{})
			c.inner = c.group(c.outer, props{}, drawable.Group{})
			c.d = c.sprite(c.inner, props{Image: c.cell})
			c.rebuild(s, 3)
			if c.Movers(id{}) != 0 {
				t.Fatalf("%d drawables are not resting", c.Movers(id{}))
			}
			change(c)
			if inked(c.shot(s)).Empty() {
				t.Error("nothing is drawn")
			}
		})
	}
}

func TestCameraFindsWhatRestsFarAway(t *testing.T) {
	for _, x := range []float64{-1e3, 1 << 17, 1<<17 - 2, -1 << 18, 1e9, 1 << 43, 1 << 52, -1e17, 1e300} {
		for _, grouped := range []bool{false, true} {
			r := newRig(t)
			r.crowd(id{})
			var parent id
			if grouped {
				parent = r.group(id{}, props{}, drawable.Group{})
			}
			r.sprite(parent, props{Image: r.image(filled(4, 4, red)), X: x, Y: -x})
			r.rebuild(looking(32, 32), 3)
			if got := inked(r.shot(looking(32, 32, view{Center: drawable.At(x, -x)}))); got != image.Rect(16, 16, 20, 20) {
				t.Errorf("at %g, grouped %v: drawn at %v", x, grouped, got)
			}
		}
	}
}

func heapInUse() uint64 {
	var m runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&m)
	return m.HeapAlloc
}

func TestAMillionRestingSpritesAreSmall(t *testing.T) {
	if testing.Short() {
		t.Skip("takes 200 MB")
	}
	const count = 1_000_000
	before, r := heapInUse(), newRig(t)
	img := r.image(filled(32, 32, red))
	for i := range count {
		x, y := float64(2000+i%1000*40), float64(i/1000*40)
		r.ok(r.Set(r.Acquire(), props{Image: img, X: x, Y: y, Z: y}))
	}
	r.rebuild(looking(1280, 720), 3)
	each := (heapInUse() - before) / count
	t.Logf("%d bytes each", each)
	if each > 200 || r.Movers(id{}) != 0 {
		t.Errorf("each takes %d bytes and %d are still movers, want at most 200 and none", each, r.Movers(id{}))
	}
}

func TestIndexAllowsForSnapping(t *testing.T) {
	r := newRig(t)
	r.crowd(id{})
	var parent id
	for range 200 {
		parent = r.group(parent, props{X: 0.4}, drawable.Group{})
	}
	r.sprite(parent, props{Image: r.image(filled(2, 2, red))})
	r.rebuild(looking(8, 8, view{Center: drawable.At(-1000, 0)}), 3)
	if r.Movers(id{}) != 0 {
		t.Fatal("the group is not resting")
	}
	if got := inked(r.shot(looking(8, 8, view{Snap: true}))); got != image.Rect(0, 0, 2, 2) {
		t.Errorf("drawn at %v", got)
	}
}
