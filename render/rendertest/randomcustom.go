package rendertest

import (
	"slices"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
)

// sharedMesh is a geometry, as the scene last set it.
type sharedMesh struct {
	handle drawable.Geometry
	mesh   drawable.Mesh
}

func (s *Scene) someGeometry() drawable.Geometry {
	if len(s.geometries) == 0 || s.oneIn(4) {
		g := &sharedMesh{mesh: s.mesh()}
		var err error
		g.handle, err = s.System.AddGeometry(g.mesh)
		s.check(err)
		s.geometries = append(s.geometries, g)
	}
	return pick(s.dice, s.geometries...).handle
}

func (s *Scene) editGeometry() {
	if len(s.geometries) == 0 {
		return
	}
	g := pick(s.dice, s.geometries...)
	switch v := &g.mesh.Vertices[s.IntN(len(g.mesh.Vertices))]; s.IntN(8) {
	case 0:
		s.check(s.System.ReleaseGeometry(g.handle))
		s.geometries = slices.DeleteFunc(s.geometries, func(other *sharedMesh) bool { return other == g })
		return
	case 1, 2:
		g.mesh = s.mesh()
		g.mesh.Streaming = s.oneIn(2)
	case 3, 4:
		v.X = s.coordinate(-200, 200)
	case 5:
		v.Color = s.color()
	default:
		v.U = s.coordinate(-4, 40)
	}
	s.check(s.System.ReplaceGeometry(g.handle, g.mesh))
}

// look is a material, as the scene last set it.
type look struct {
	handle drawable.Material
	shader *render.Shader
	shift  [2]float64
	stamp  drawable.Image
}

func (l *look) apply(sys *drawable.System, h drawable.Material, stamp drawable.Image) error {
	if err := sys.SetParam(h, "shift", l.shift[:]...); err != nil {
		return err
	}
	return sys.SetImageParam(h, "stamp", stamp)
}

// movingShaders returns shaders that only move texels and channels about, and so
// leave a GPU nothing to round. They declare the same inputs in different orders.
func movingShaders() (shaders [2]*render.Shader, err error) {
	shaders[0], err = render.NewShader(`
uniform vec2 shift;
uniform Image stamp;

vec4 shade(Fragment f) { return texel(f.source, ivec2(floor(f.uv) + shift)).gbra; }`)
	if err != nil {
		return shaders, err
	}
	shaders[1], err = render.NewShader(`
uniform Image stamp;
uniform vec2 shift;

vec4 shade(Fragment f) {
	ivec2 at = ivec2(f.position + shift) & 15;
	return at.x < 6 ? texel(stamp, at) : f.color;
}`)
	return shaders, err
}

// onlyMovesTexels reports whether a shader is one of movingShaders.
func onlyMovesTexels(shader *render.Shader) bool {
	return shader != nil && render.Named(shader.Params(), "stamp") >= 0
}

func (s *Scene) someMaterial() drawable.Material {
	if s.oneIn(4) {
		return drawable.Material{}
	}
	if len(s.looks) == 0 || s.oneIn(3) {
		l := &look{shader: pick(s.dice, s.shaders[:]...)}
		var err error
		l.handle, err = s.System.AddMaterial(l.shader)
		s.check(err)
		s.looks = append(s.looks, l)
		s.setParams(l)
	}
	return pick(s.dice, s.looks...).handle
}

func (s *Scene) setParams(l *look) {
	l.shift, l.stamp = [2]float64{float64(s.between(-3, 3)), float64(s.between(-3, 3))}, pick(s.dice, s.pictures...).handle
	s.check(l.apply(s.System, l.handle, l.stamp))
}

func (s *Scene) editMaterials() {
	switch roll := s.IntN(16); {
	case !s.random.Shaders:
	case roll == 0:
		s.screen.Material = pick(s.dice, drawable.Material{}, s.someMaterial())
	case roll < 3 && len(s.screen.Views) > 0:
		s.screen.Views[s.IntN(len(s.screen.Views))].Material = s.someMaterial()
	case roll < 7 && len(s.looks) > 0:
		s.setParams(pick(s.dice, s.looks...))
	case roll < 8 && len(s.looks) > 0:
		gone := pick(s.dice, s.looks...)
		s.check(s.System.ReleaseMaterial(gone.handle))
		s.looks = slices.DeleteFunc(s.looks, func(l *look) bool { return l == gone })
	case len(s.nodes) > 0:
		n := s.someNode()
		if n == nil {
			return
		}
		n.material = s.someMaterial()
		s.check(s.System.SetMaterial(n.id, n.material))
	}
}
