package drawable

import (
	"fmt"
	"math"

	"github.com/multiplane2d/multiplane/render"
)

// AddMaterial returns a material that runs shader. Its numbers start as 0, and its images as clear.
// Materials of one shader share draw calls, whatever their parameters.
func (s *System) AddMaterial(shader *render.Shader) (Material, error) {
	if shader == nil || shader.Source() == "" {
		return Material{}, fmt.Errorf("%w material: its shader must come from render.NewShader", ErrInvalid)
	}
	return s.model.resources.addMaterial(&material{shader: shader, params: make([]param, len(shader.Params()))})
}

// AddCommand returns a material that draws with the game's own OpenGL code, in every frame. Give it to
// a [Rect]: that has the place in the order, and the box round it on the screen is the command's bounds.
// Frames that show it need [render.CapCommands].
func (s *System) AddCommand(draw render.Command) (Material, error) {
	if draw == nil {
		return Material{}, fmt.Errorf("%w material: its command is nil", ErrInvalid)
	}
	return s.model.resources.addMaterial(&material{command: draw})
}

// ReleaseMaterial frees h. Frames skip the drawables that still have it, and list
// them in [System.Faults].
func (s *System) ReleaseMaterial(h Material) error {
	if s.model.resources.material(h) == nil {
		return staleHandle(h)
	}
	s.model.resources.releaseMaterial(h)
	s.builder.invalidate()
	return nil
}

// SetMaterial gives a drawable a material, or with the zero Material takes it away. A
// group with one is composed on its own, and the shader reads that picture.
//
// It is a fault to give a command to anything but a [Rect] or a sprite. A view or a screen whose
// material cannot be used is drawn without it.
func (s *System) SetMaterial(id ID, h Material) error {
	switch {
	case !s.Alive(id):
		return s.refuse(id, stale(id))
	case s.Material(id) == h:
		return nil
	case h != Material{} && s.model.resources.material(h) == nil:
		return s.refuse(id, staleHandle(h))
	}
	s.model.tree.setMaterial(id.slot(), h)
	s.model.slots.touch(id.slot())
	return nil
}

// Material returns id's material, or the zero Material if it has none.
func (s *System) Material(id ID) Material {
	if !s.Alive(id) {
		return Material{}
	}
	return s.model.tree.material(id.slot())
}

// Materials returns the live ones, commands included.
func (s *System) Materials() []Material { return s.model.resources.allMaterials() }

// SetParam sets the float or the vector that a material's shader declares by that name.
func (s *System) SetParam(h Material, name string, values ...float64) error {
	var p param
	for i, x := range values[:min(len(values), len(p.value))] {
		if !(math.Abs(x) <= math.MaxFloat32) {
			return s.refuse(ID{}, fmt.Errorf("%w value for %q of %v: it is not finite as a float32", ErrInvalid, name, h))
		}
		p.value[i] = float32(x)
	}
	return s.setParam(h, name, p, len(values), false)
}

// SetImageParam sets the Image that a material's shader declares by that name.
func (s *System) SetImageParam(h Material, name string, img Image) error {
	if img != (Image{}) && s.model.resources.image(img) == nil {
		return s.refuse(ID{}, staleHandle(img))
	}
	return s.setParam(h, name, param{image: img}, 0, true)
}

func (s *System) setParam(h Material, name string, p param, numbers int, isImage bool) error {
	changed, err := s.model.resources.setParam(h, name, p, numbers, isImage)
	if changed {
		s.builder.invalidate()
	}
	return s.refuse(ID{}, err)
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
	m := s.model.resources.material(h)
	if m == nil {
		return MaterialInfo{}, staleHandle(h)
	}
	info := MaterialInfo{Shader: m.shader}
	for _, p := range m.params {
		info.Values = append(info.Values, p.value)
		info.Images = append(info.Images, p.image)
	}
	return info, nil
}
