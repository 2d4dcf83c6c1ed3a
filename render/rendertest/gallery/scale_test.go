package gallery_test

import (
	"errors"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/render/rendertest/gallery"
	"github.com/multiplane2d/multiplane/software"
)

func scaleHolds(t *testing.T, r render.Renderer) {
	t.Helper()
	change := func(s *gallery.Stage, edit func(*drawable.Props)) {
		p, err := s.System.Props(s.Sprite)
		check(t, err)
		edit(&p)
		check(t, s.System.Set(s.Sprite, p))
	}
	for name, c := range map[string]struct {
		set  func(*gallery.Stage)
		want float64
	}{
		"as it is": {func(*gallery.Stage) {}, 1},
		"enlarged": {func(s *gallery.Stage) {
			change(s, func(p *drawable.Props) { p.ScaleX, p.ScaleY = drawable.Times(3), drawable.Times(3) })
		}, 3},
		"stretched and turned": {func(s *gallery.Stage) {
			change(s, func(p *drawable.Props) { p.X, p.ScaleX, p.Rotation = 8, drawable.Times(4), 30 })
		}, 2},
		"zoomed": {func(s *gallery.Stage) { s.Screen.Views = []drawable.View{{Zoom: drawable.Times(2.5)}} }, 2.5},
		"a group": {func(s *gallery.Stage) {
			group := s.System.AcquireGroup()
			check(t, errors.Join(s.System.SetParent(s.Sprite, group), s.System.SetMaterial(s.Sprite, drawable.Material{}), s.System.SetMaterial(group, s.Material),
				s.System.Set(group, drawable.Props{ScaleX: drawable.Times(3), ScaleY: drawable.Times(3)})))
			s.Screen.Views = []drawable.View{{Zoom: drawable.Times(2)}}
		}, 6},
		"a view": {func(s *gallery.Stage) {
			check(t, s.System.SetMaterial(s.Sprite, drawable.Material{}))
			s.Screen.Views = []drawable.View{{Zoom: drawable.Times(4), Material: s.Material}}
		}, 4},
		"a mesh": {func(s *gallery.Stage) {
			check(t, s.System.SetShape(s.Sprite, drawable.Mesh{Vertices: []drawable.Vertex{{}, {X: 20, U: 3}, {Y: 20, V: 5}}}))
			change(s, func(p *drawable.Props) { p.ScaleX, p.ScaleY = drawable.Times(2), drawable.Times(2) })
		}, 2},
	} {
		s := newStage(t, gallery.Effect{Source: "uniform float want; vec4 shade(Fragment f) { return vec4(f.scale == want); }"}, 16, 16)
		check(t, s.System.SetParam(s.Material, "want", c.want))
		c.set(s)
		f, err := s.Next()
		check(t, err)
		if shoot(t, r, f).RGBAAt(8, 8).R != 255 {
			t.Errorf("%s: the scale is not %v", name, c.want)
		}
	}
}

func TestScale(t *testing.T) { scaleHolds(t, software.New()) }
