package drawable_test

import (
	"errors"
	"image"
	"math"
	"strings"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
)

func (r rig) material(declarations string) drawable.Material {
	return r.shader(declarations + "vec4 shade(Fragment f) { return f.color; }")
}

func TestParamsAreTypeChecked(t *testing.T) {
	r := newRig(t)
	m, img := r.material("uniform vec2 at; uniform Image ramp; in float heat;"), r.image(filled(2, 2, red))
	r.refuses(r.SetParam(m, "at", 1), drawable.ErrInvalid, "vec2 at cannot take 1 numbers")
	r.refuses(r.SetParam(m, "at", 1, 2, 3, 4, 5), drawable.ErrInvalid, "cannot take 5 numbers")
	r.refuses(r.SetParam(m, "at", 1, math.NaN()), drawable.ErrInvalid, "not finite")
	r.refuses(r.SetParam(m, "ramp"), drawable.ErrInvalid, "Image ramp cannot take 0 numbers")
	r.refuses(r.SetImageParam(m, "at", img), drawable.ErrInvalid, "cannot take an image")
	r.refuses(r.SetParam(m, "heat", 1), drawable.ErrInvalid, `no uniform "heat"`)
	r.ok(r.ReleaseMaterial(m))
	r.refuses(r.SetParam(m, "at", 1, 2), drawable.ErrStale, "material")
	r.refuses(r.SetMaterial(r.Acquire(), m), drawable.ErrStale, "material")
}

func TestUnusableMaterialsAreFaults(t *testing.T) {
	for says, build := range map[string]func(r rig, d id, screen *drawable.Screen){
		"needs a mesh with the attribute vec2 wind": func(r rig, d id, _ *drawable.Screen) { r.ok(r.SetMaterial(d, r.material("in vec2 wind;"))) },
		"a parameter of material": func(r rig, d id, _ *drawable.Screen) {
			m, img := r.material("uniform Image ramp;"), r.image(filled(2, 2, red))
			r.ok(errors.Join(r.SetImageParam(m, "ramp", img), r.SetMaterial(d, m), r.ReleaseImage(img)))
		},
		"a command needs a sprite or a Rect": func(r rig, d id, _ *drawable.Screen) {
			m, err := r.AddCommand(func(image.Rectangle) {})
			r.ok(errors.Join(err, r.SetMaterial(d, m), r.SetShape(d, drawable.Repeat{Width: 4, Height: 4})))
		},
		"a screen was drawn without its material": func(r rig, _ id, screen *drawable.Screen) {
			screen.Material = r.material("")
			r.ok(r.ReleaseMaterial(screen.Material))
		},
		"limit of 524288 pixels": func(r rig, d id, _ *drawable.Screen) {
			r.ok(r.SetShape(d, drawable.Mesh{Vertices: []drawable.Vertex{{}, {X: drawable.MaxMeshSpan + 1}, {Y: 4}}}))
		},
	} {
		r, screen := newRig(t), looking(8, 8)
		build(r, r.shape(id{}, props{Image: r.image(filled(4, 4, red))}, nil), &screen)
		f, err := r.Frame(screen)
		if faults := r.Faults(); err != nil || len(faults) != 1 || !strings.Contains(faults[0].Error(), says) || f.Requires&render.CapShaders != 0 {
			t.Errorf("the faults are %v (%v), want one that says %q", faults, err, says)
		}
	}
}

func TestWhatIsNotDrawnIsNotHit(t *testing.T) {
	r := newRig(t)
	group, m := r.group(id{}, props{}, drawable.Group{}), r.material("")
	r.shape(group, props{}, drawable.Rect{Width: 8, Height: 8})
	r.ok(r.SetMaterial(group, m))
	_, before := r.Hit(looking(8, 8), 1, 1, drawable.ByBox)
	r.ok(r.ReleaseMaterial(m))
	if _, after := r.Hit(looking(8, 8), 1, 1, drawable.ByBox); !before || after {
		t.Errorf("hit with a material: %v; with a released one: %v", before, after)
	}
}

func TestSharedGeometryWakesRestingUsers(t *testing.T) {
	r := newRig(t)
	r.crowd(id{})
	mesh := drawable.Mesh{Vertices: []drawable.Vertex{{X: 900}, {X: 909}, {X: 900, Y: 9}}}
	g, err := r.AddGeometry(mesh)
	r.ok(err)
	r.shape(id{}, props{}, g)
	screen := looking(8, 8)
	for range 80 {
		screen.Background.R ^= 1
		r.frame(screen)
	}
	before := r.frame(screen).Drawn
	mesh.Vertices[0].X, mesh.Vertices[2].X = 0, 0
	r.ok(r.ReplaceGeometry(g, mesh))
	if got := r.frame(screen).Drawn; got != before+1 {
		t.Errorf("%d drawables are drawn, want %d", got, before+1)
	}
}

// The quads of still drawables are kept, and must not outlast what they use.
func TestStillDrawablesFollowTheirMaterialAndGeometry(t *testing.T) {
	triangle := func(side float64) drawable.Mesh {
		return drawable.Mesh{Vertices: []drawable.Vertex{{}, {X: side}, {Y: side}}}
	}
	for name, c := range map[string]struct {
		change func(r rig, m drawable.Material, g drawable.Geometry) error
		want   image.Rectangle
	}{
		"nothing":           {func(rig, drawable.Material, drawable.Geometry) error { return nil }, image.Rect(0, 0, 12, 4)},
		"a parameter":       {func(r rig, m drawable.Material, _ drawable.Geometry) error { return r.SetParam(m, "level", 0) }, image.Rect(0, 0, 4, 4)},
		"released material": {func(r rig, m drawable.Material, _ drawable.Geometry) error { return r.ReleaseMaterial(m) }, image.Rect(0, 0, 4, 4)},
		"released geometry": {func(r rig, _ drawable.Material, g drawable.Geometry) error { return r.ReleaseGeometry(g) }, image.Rect(10, 0, 12, 2)},
		"larger geometry": {func(r rig, _ drawable.Material, g drawable.Geometry) error {
			return r.ReplaceGeometry(g, triangle(8.5))
		}, image.Rect(0, 0, 12, 8)},
	} {
		r, s := newRig(t), looking(16, 16)
		m, g := must(r.AddMaterial(r.dimmer())), must(r.AddGeometry(triangle(4.5)))
		r.shape(id{}, props{}, g)
		r.ok(errors.Join(r.SetParam(m, "level", 1), r.SetMaterial(r.shape(id{}, props{X: 10}, drawable.Rect{Width: 2, Height: 2}), m)))
		r.rebuild(s, 2)
		r.ok(c.change(r, m, g))
		if got, kept := inked(r.shot(s)), r.Shortcuts()["sharingQuadsKept"]; got != c.want || kept < 2 {
			t.Errorf("after %s, %v is drawn, and %d quads were kept", name, got, kept)
		}
	}
}
