package drawable_test

import (
	"image"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
)

func TestSteadyFramesAllocateNothing(t *testing.T) {
	r, s := newRig(t), looking(128, 96, view{}, view{Viewport: image.Rect(60, 0, 128, 50), Zoom: times(1.5), Rotation: 9})
	patch, whole := chart(4, 4, 1), image.NewRGBA(image.Rect(0, 0, 12, 12))
	img := r.image(whole)
	for i := range 2000 {
		r.sprite(id{}, props{Image: img, X: float64(i % 50 * 30), Y: float64(i / 50 * 30)})
	}
	movers := make([]id, 300)
	for i := range movers {
		movers[i] = r.Acquire()
	}
	clipped := r.group(id{}, props{}, drawable.Group{})
	masked := r.group(clipped, props{Blend: render.Copy}, drawable.Group{Mask: img})
	stage := r.group(id{}, props{}, drawable.Group{Offstage: true})
	r.sprite(masked, props{Image: img})
	r.sprite(stage, props{Image: img})
	monitor := looking(20, 20, view{Layers: []id{stage}})
	target := r.target(monitor)
	r.sprite(id{}, props{Image: target})
	var shaped [7]id
	for i := range shaped {
		shaped[i] = r.sprite(id{}, props{Image: img})
	}
	floor, sparks, corners := tiles(40, 40, 8, img), make([]drawable.Particle, 50), []drawable.Vertex{{}, {X: 50}, {Y: 50, Color: drawable.RGB(1, 2, 3)}}
	spare, hits := r.Acquire(), make([]drawable.Hit, 0, 1000)

	for name, change := range map[string]func(x float64){
		"nothing": func(float64) {},
		"sprites": func(x float64) {
			for i, d := range movers {
				r.ok(r.Set(d, props{Image: img, X: x + float64(i%99), Z: float64(i*int(x)%31) / 3, Rotation: float64(i % 2), Light: int8(i % 3)}))
			}
		},
		"cameras": func(x float64) { s.Views[0].Center = drawable.At(64+x, 48) },
		"groups": func(x float64) {
			r.ok(r.Set(clipped, props{Rotation: 5 + x, Opacity: times(0.5)}))
			r.ok(r.SetGroup(clipped, drawable.Group{Clip: drawable.ClipTo(0, 0, 30+x, 30)}))
		},
		"turnover": func(x float64) {
			r.ok(r.Release(spare))
			spare = r.sprite(clipped, props{Image: img, X: x})
		},
		"shapes": func(x float64) {
			sparks[3].X, corners[0].X, floor.CellWidth = x, x, 8+x
			r.ok(r.SetShape(shaped[0], drawable.Rect{Width: x, Height: 9}))
			r.ok(r.SetShape(shaped[1], drawable.Line{X1: x, Y1: 9}))
			r.ok(r.SetShape(shaped[2], drawable.NineSlice{Width: 20 + x, Height: 20, Left: 2, Top: 2}))
			r.ok(r.SetShape(shaped[3], drawable.Repeat{Width: 99, Height: 99, OffsetX: x}))
			r.ok(r.SetShape(shaped[4], floor))
			r.ok(r.SetTile(shaped[4], int(x), 1, drawable.Tile{}))
			r.ok(r.SetShape(shaped[5], drawable.Particles{List: sparks}))
			r.ok(r.SetShape(shaped[6], drawable.Mesh{Vertices: corners}))
		},
		"pixels": func(x float64) {
			r.ok(r.SetShape(shaped[3], drawable.Repeat{Width: 99, Height: 99}))
			r.ok(r.ReplaceImage(img, whole))
			r.ok(r.UpdateImage(img, image.Pt(int(x), 0), patch))
		},
		"targets": func(x float64) {
			monitor.Views[0].Rotation = x
			r.ok(r.SetTarget(target, monitor))
		},
	} {
		cycle := func() {
			for x := range 4 {
				change(float64(x))
				r.frame(screen{Width: s.Width, Height: s.Height, Views: []view{s.Views[0], s.Views[1]}})
				r.Hit(s, 3, 3, drawable.ByPixel)
				hits = r.AppendHits(hits[:0], s, 70, 9, drawable.ByBox)
			}
		}
		for range drawable.RestingAge {
			cycle()
		}
		if n := testing.AllocsPerRun(5, cycle); n != 0 || len(r.Faults()) != 0 {
			t.Errorf("changing %s: %v allocations in four frames, faults %v", name, n, r.Faults())
		}
	}
}
