package rendertest

import (
	"bytes"
	"reflect"
	"slices"
	"testing"

	"github.com/multiplane2d/multiplane/render"
)

func TestSeedDecidesTheScene(t *testing.T) {
	s := newSubject(t, newReference(), Options{})
	last := func(seed uint64) []byte {
		scene := Random{Seed: seed, Width: 64, Height: 48}.New()
		for range 50 {
			s.next(scene)
		}
		return s.shoot(s.next(scene)).Pix
	}
	if first := last(1); !bytes.Equal(first, last(1)) || bytes.Equal(first, last(2)) {
		t.Error("a seed should give one picture, and another seed another")
	}
}

func TestScenesReachEverything(t *testing.T) {
	s := newSubject(t, newReference(), Options{})
	var caps render.Caps
	modes, shapes, seen := map[render.Blend]bool{}, map[reflect.Type]bool{}, map[string]bool{}
	note := func(what string, happened bool) { seen[what] = seen[what] || happened }
	for seed := range uint64(30) {
		scene, seq := Random{Seed: seed, Shaders: seed%2 == 0}.New(), uint64(0)
		for range 100 {
			f := s.next(scene)
			caps |= f.Requires
			note("a still frame", f.Screen().Since == f.Screen().Version)
			note("a partly damaged frame", len(f.Screen().Damage) > 1)
			note("a missed frame", f.Seq > seq+1)
			note("a crowd out of sight", f.Culled > 128)
			note("several views", len(scene.Screen.Views) > 1)
			note("a fault", len(scene.System.Faults()) > 0)
			seq = f.Seq
			for _, b := range f.Screen().Batches {
				for _, i := range b.Quads {
					modes[f.Quads[i].Blend] = true
				}
			}
		}
		for _, id := range scene.System.IDs() {
			shapes[reflect.TypeOf(scene.System.Shape(id))] = true
		}
	}
	if caps != render.CapsDrawing || len(modes) != render.BlendCount || len(shapes) != 10 {
		t.Errorf("the scenes need %v, and use the modes %v and the shapes %v; want all of each", caps, modes, shapes)
	}
	for what, happened := range seen {
		if !happened {
			t.Errorf("no scene has %s", what)
		}
	}
}

func TestCutOutScenesAllowNoDifference(t *testing.T) {
	s := newSubject(t, newReference(), Options{})
	for seed := range uint64(scaled(10)) {
		scene := Random{Seed: seed, CutOut: true}.New()
		for i := range 30 {
			f := s.next(scene)
			targets, err := referenceTargets(f)
			s.must(err)
			if most := slices.Max(allowance(f, targets).Pix); most != 0 {
				t.Fatalf("seed %d, frame %d allows %d", seed, i, most)
			}
		}
	}
}
