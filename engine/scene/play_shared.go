package scene

import (
	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
)

// registry is the materials or the geometries that a player has made, by name.
type registry[Handle comparable] struct {
	kind    string
	names   *names
	handles []Handle
	live    []bool
}

func newRegistry[Handle comparable](kind string, n *names) registry[Handle] {
	return registry[Handle]{kind, n, make([]Handle, len(n.texts)), make([]bool, len(n.texts))}
}

// find returns the live handle that ref names, or the zero one for no name.
func (r *registry[Handle]) find(p *Player, ref reference) Handle {
	var none Handle
	switch {
	case ref.name == 0 || r.live[ref.name]:
	case r.handles[ref.name] == none:
		p.fail(ref.at, "no %s is named %s", r.kind, r.names.quoted(ref.name))
	default:
		p.fail(ref.at, "%s %s has been released", r.kind, r.names.quoted(ref.name))
	}
	return r.handles[ref.name]
}

func (r *registry[Handle]) release(p *Player, refs []reference, release func(Handle) error) {
	for _, ref := range refs {
		p.check(ref.at, release(r.find(p, ref)))
		r.live[ref.name] = false
	}
}

func (p *Player) material(ref reference) drawable.Material { return p.materials.find(p, ref) }

func (p *Player) pushGeometries(f *frame) {
	p.geometries.release(p, f.releaseGeometries, p.sys.ReleaseGeometry)
	for i := 0; i < len(f.geometries) && p.err == nil; i++ {
		spec := &f.geometries[i]
		h, live := &p.geometries.handles[spec.name.name], &p.geometries.live[spec.name.name]
		var err error
		if *live {
			err = p.sys.ReplaceGeometry(*h, spec.mesh)
		} else {
			*h, err = p.sys.AddGeometry(spec.mesh)
			*live = true
		}
		p.check(spec.name.at, err)
	}
}

func (p *Player) pushMaterials(f *frame) {
	p.materials.release(p, f.releaseMaterials, p.sys.ReleaseMaterial)
	for i := 0; i < len(f.materials) && p.err == nil; i++ {
		spec := &f.materials[i]
		p.defineMaterial(spec)
		for k := 0; k < len(spec.params) && p.err == nil; k++ {
			p.setParam(spec.name.name, &spec.params[k])
		}
	}
}

// defineMaterial makes a material, unless there is one of that name.
func (p *Player) defineMaterial(spec *materialSpec) {
	n, shader := spec.name.name, p.scene.shaders[spec.shader.name]
	switch live := p.materials.live[n]; {
	case shader == nil && spec.shader.name != 0:
		p.fail(spec.shader.at, "no shader is named %s", p.scene.shaderNames.quoted(spec.shader.name))
	case shader == nil && !live:
		p.fail(spec.name.at, `a new material needs "shader"`)
	case !live:
		h, err := p.sys.AddMaterial(shader)
		p.check(spec.name.at, err)
		p.materials.handles[n], p.materials.live[n], p.shaderOf[n] = h, true, spec.shader.name
	case shader != nil && spec.shader.name != p.shaderOf[n]:
		p.fail(spec.shader.at, "a material keeps its shader: release %s first", p.scene.materialNames.quoted(n))
	}
}

func (p *Player) setParam(material name, spec *paramSpec) {
	h, shader := p.materials.handles[material], p.shaderOf[material]
	declared := p.scene.shaders[shader].Params()
	// The system checks these too, but speaks of handles where the file has names.
	switch i := render.Named(declared, spec.name); {
	case i < 0 && p.dormant.has(p.scene.shaders[shader], spec.name):
	case i < 0:
		p.fail(spec.at, "shader %s declares no uniform %s", p.scene.shaderNames.quoted(shader), quoted(spec.name))
	case declared[i].Size != len(spec.numbers) || (declared[i].Size == 0) != (spec.numbers == nil):
		forms := [...]string{"an image's name or null", "a number", "an array of 2 numbers", "an array of 3 numbers", "an array of 4 numbers"}
		p.fail(spec.at, "want %s for this %s", forms[declared[i].Size], declared[i].Type())
	case spec.numbers == nil:
		p.check(spec.at, p.sys.SetImageParam(h, spec.name, p.image(spec.image)))
	default:
		p.check(spec.at, p.sys.SetParam(h, spec.name, spec.numbers...))
	}
}
