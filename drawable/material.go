package drawable

import (
	"fmt"
	"math"
	"slices"

	"github.com/multiplane2d/multiplane/render"
)

// Material names a shader with values for its parameters, or a command. Any number
// of drawables, views and screens may share one. Like an ID, it stays stale for ever
// once released. The zero Material is none.
type Material struct{ handle }

func (h Material) String() string { return h.describe("material") }

func staleMaterial(h Material) error { return fmt.Errorf("%v: %w", h, ErrStale) }

var errCommandShape = fmt.Errorf("%w material: a command needs a sprite or a Rect to take the place of", ErrInvalid)

type material struct {
	shader  *render.Shader
	command render.Command
	params  []param

	published uint32 // the last build that used it
	changedAt uint32 // the last build in which it differed from the frame's copy
}

type param struct {
	value render.Vec4
	image Image
}

// AddMaterial returns a material that runs shader. Its numbers start as 0, and its images as clear.
// Materials of one shader share draw calls, whatever their parameters.
func (s *System) AddMaterial(shader *render.Shader) (Material, error) {
	if shader == nil || shader.Source() == "" {
		return Material{}, fmt.Errorf("%w material: its shader must come from render.NewShader", ErrInvalid)
	}
	return Material{s.materials.add(&material{shader: shader, params: make([]param, len(shader.Params()))})}, nil
}

// AddCommand returns a material that draws with the game's own OpenGL code, in every frame. Give it to
// a [Rect]: that has the place in the order, and the box round it on the screen is the command's bounds.
// Frames that show it need [render.CapCommands].
func (s *System) AddCommand(draw render.Command) (Material, error) {
	if draw == nil {
		return Material{}, fmt.Errorf("%w material: its command is nil", ErrInvalid)
	}
	return Material{s.materials.add(&material{command: draw})}, nil
}

// ReleaseMaterial frees h. Frames skip the drawables that still have it, and list
// them in [System.Faults].
func (s *System) ReleaseMaterial(h Material) error {
	if !s.materials.has(h.handle) {
		return staleMaterial(h)
	}
	s.materials.release(h.handle)
	s.changed.Store(true)
	return nil
}

// SetMaterial gives a drawable a material, or with the zero Material takes it away. A
// group with one is composed on its own, and the shader reads that picture.
func (s *System) SetMaterial(id ID, h Material) error {
	if !s.Alive(id) {
		return stale(id)
	}
	if s.Material(id) == h {
		return nil
	}
	d := &s.slots[id.slot]
	switch {
	case h == Material{}:
		d.flags &^= custom
		delete(s.materialOf, id.slot)
	case s.materials.has(h.handle):
		d.flags |= custom
		s.materialOf[id.slot] = h
	default:
		return staleMaterial(h)
	}
	d.classify()
	s.reshape(id.slot)
	return nil
}

// Material returns id's material, or the zero Material if it has none.
func (s *System) Material(id ID) Material {
	if !s.Alive(id) {
		return Material{}
	}
	return s.materialOf[id.slot]
}

// Materials returns the live ones, commands included.
func (s *System) Materials() []Material {
	var all []Material
	for h := range s.materials.all {
		all = append(all, Material{h})
	}
	return all
}

// SetParam sets the float or the vector that a material's shader declares by that name.
func (s *System) SetParam(h Material, name string, values ...float64) error {
	var p param
	for i, x := range values[:min(len(values), len(p.value))] {
		if p.value[i] = float32(x); !(math.Abs(x) <= math.MaxFloat32) {
			return fmt.Errorf("%w value for %q of %v: it is not finite as a float32", ErrInvalid, name, h)
		}
	}
	return s.setParam(h, name, p, len(values), false)
}

// SetImageParam sets the Image that a material's shader declares by that name.
func (s *System) SetImageParam(h Material, name string, img Image) error {
	if img != (Image{}) && s.images.find(img) == nil {
		return staleImage(img)
	}
	return s.setParam(h, name, param{image: img}, 0, true)
}

func (s *System) setParam(h Material, name string, p param, numbers int, isImage bool) error {
	m := s.materials.find(h.handle)
	if m == nil {
		return staleMaterial(h)
	}
	var declared []render.Input
	if m.shader != nil {
		declared = m.shader.Params()
	}
	i := render.Named(declared, name)
	if i < 0 {
		return fmt.Errorf("%w parameter for %v: its shader declares no uniform %q", ErrInvalid, h, name)
	}
	if in := declared[i]; in.Size != numbers || isImage != (in.Size == 0) {
		given := fmt.Sprintf("%d numbers", numbers)
		if isImage {
			given = "an image"
		}
		return fmt.Errorf("%w parameter for %v: %s %s cannot take %s", ErrInvalid, h, in.Type(), name, given)
	}
	if assignValue(&m.params[i], p) {
		s.changed.Store(true)
	}
	return nil
}

// MaterialInfo describes a material.
type MaterialInfo struct {
	Shader *render.Shader // nil for a command
	// Values and Images have an entry for each of the shader's Params.
	Values []render.Vec4
	Images []Image
}

// MaterialInfo describes h.
func (s *System) MaterialInfo(h Material) (MaterialInfo, error) {
	m := s.materials.find(h.handle)
	if m == nil {
		return MaterialInfo{}, staleMaterial(h)
	}
	info := MaterialInfo{Shader: m.shader}
	for _, p := range m.params {
		info.Values, info.Images = append(info.Values, p.value), append(info.Images, p.image)
	}
	return info, nil
}

// usable returns h's material, or why it cannot be drawn. Only a mesh has attributes,
// and only what is one box can give way to a command.
func (s *System) usable(h Material, isMesh, isBox bool) (*material, error) {
	m := s.materials.find(h.handle)
	switch {
	case m == nil:
		return nil, staleMaterial(h)
	case m.command != nil && !isBox:
		return nil, errCommandShape
	case m.shader != nil && !isMesh && len(m.shader.Attributes()) > 0:
		return nil, missingAttribute(m.shader.Attributes()[0])
	}
	for _, p := range m.params {
		if p.image != (Image{}) && s.images.find(p.image) == nil {
			return nil, fmt.Errorf("a parameter of %v: %w", h, staleImage(p.image))
		}
	}
	return m, nil
}

func missingAttribute(in render.Input) error {
	return fmt.Errorf("%w material: its shader needs a mesh with the attribute %s %s", ErrInvalid, in.Type(), in.Name)
}

// useMaterial has the quads that follow drawn by h, or fails.
func (r *resolver) useMaterial(h Material, isMesh, isBox bool) bool {
	if r.material, r.err = r.s.usable(h, isMesh, isBox); r.err == nil {
		r.features, r.materialSlot = r.features|render.Custom, h.slot
	}
	return r.err == nil
}

func (r *resolver) hasAttributes(g *render.Geometry) bool {
	if r.features&render.Custom == 0 {
		return true
	}
	for _, in := range r.material.shader.Attributes() {
		if g.Find(in) < 0 {
			r.fail(missingAttribute(in))
			return false
		}
	}
	return true
}

// publishMaterial brings the frame's copy of a material up to date, and returns it.
func (b *frameBuilder) publishMaterial(i uint32) *render.Material {
	s, f, m := b.s, &b.frame, b.s.materials.entries[i]
	f.Materials = grown(f.Materials, int(i)+1)
	to := &f.Materials[i]
	if m.published == s.build {
		return to
	}
	b.params = b.params[:0]
	for _, p := range m.params {
		published := render.Param{Value: p.value}
		if e := s.images.find(p.image); e != nil {
			published.Image, published.Src = e.base, e.src
		}
		b.params = append(b.params, published)
	}
	if m.published == 0 || m.command != nil || !slices.Equal(to.Params, b.params) {
		*to = render.Material{Version: b.newVersion(), Shader: m.shader, Params: append(to.Params[:0], b.params...), Command: m.command}
		m.changedAt, b.repainted = s.build, true
	}
	m.published = s.build
	return to
}
