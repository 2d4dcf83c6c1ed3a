package rendertest

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
)

// Histories plays so many random histories that mix every feature, or a tenth as many with
// -short. Most run on a strained system, in which a small scene takes every shortcut.
//
// Now and then it copies the scene into a plain system that has no history. The renderer's
// picture must be the reference renderer's of that, and the hits and the draw list must be
// its own. If after is not nil, it gets each system when its history ends.
func Histories(t *testing.T, count int, newRenderer func(t *testing.T) render.Renderer, options Options, after func(*drawable.System)) {
	t.Helper()
	if testing.Short() {
		count = max(count/10, 1)
	}
	// One renderer draws them all, so its caches are full of other systems' leavings.
	s := newSubject(t, newRenderer(t), options)
	const firstSeed = 1000 // Run uses the seeds below it.
	for n := range count {
		r := Random{Seed: uint64(firstSeed + n), Shaders: n%3 == 0 && s.r.Caps()&render.CapShaders != 0}
		r.System = drawable.Options{Strained: n%5 != 0, Portable: n%4 == 0}
		scene := r.New()
		playHistory(s, scene, r.Seed)
		if after != nil {
			after(scene.System)
		}
	}
}

func playHistory(s *subject, scene *Scene, seed uint64) {
	const frames, checkEvery = 36, 9
	for i := 1; i <= frames; i++ {
		f := s.next(scene)
		// Hit tests change what is indexed, so they are part of the history.
		point := image.Pt(i*37%scene.Screen.Width, i*23%scene.Screen.Height)
		if i%checkEvery != 0 {
			s.paint(f)
			scene.System.Hit(scene.Screen, float64(point.X), float64(point.Y), drawable.ByBox)
			continue
		}
		fresh, screen, err := scene.rebuild(drawable.Options{Plain: true})
		s.must(err)
		want, err := fresh.Frame(screen)
		s.must(err)
		s.same(s.shoot(f), s.reference(want), s.allowed(want), "seed %d, frame %d against a fresh plain system", seed, i)
		if got, want := answers(scene.System, scene.Screen, point), answers(fresh, screen, point); got != want {
			s.Fatalf("seed %d, frame %d: the hits and the draw list are\n%s\nand a fresh plain system's are\n%s", seed, i, got, want)
		}
	}
}

// answers describes some hits and the draw list. It names each drawable by its place in the
// order of acquisition, which two systems with different histories agree on.
func answers(sys *drawable.System, screen drawable.Screen, point image.Point) string {
	var text strings.Builder
	ids := sys.IDs()
	for _, mode := range []drawable.HitMode{drawable.ByBox, drawable.ByPixel} {
		for _, at := range []image.Point{point, image.Pt(screen.Width/2, screen.Height/2), {}} {
			for _, h := range sys.AppendHits(nil, screen, float64(at.X), float64(at.Y), mode) {
				fmt.Fprintf(&text, "hit at %v: drawable %d in view %d at %v, %v\n", at, slices.Index(ids, h.ID), h.View, h.X, h.Y)
			}
		}
	}
	for _, d := range sys.AppendDrawList(nil, screen) {
		fmt.Fprintf(&text, "view %d: drawable %d at %v, parts %d\n", d.View, slices.Index(ids, d.ID), d.Bounds, d.Parts)
	}
	return text.String()
}
