package drawable

import (
	"fmt"
	"slices"

	"github.com/multiplane2d/multiplane/drawable/internal/grow"
	"github.com/multiplane2d/multiplane/render"
)

var errCommandShape = fmt.Errorf("%w material: a command needs a sprite or a Rect to take the place of", ErrInvalid)

type material struct {
	shader    *render.Shader
	command   render.Command
	params    []param
	published uint64 // the last build that used it
	internal  bool   // It is for effects, and the game never sees it.
}

type param struct {
	value render.Vec4
	image Image
}

// wearer is the kind of thing that a material is given to.
type wearer uint8

const (
	manyParts wearer = iota // or a composed picture
	oneBox                  // A command can take its place.
	oneMesh                 // It can have attributes.
)

func (r *resources) addMaterial(m *material) (Material, error) {
	if r.materials.Full() {
		return Material{}, tooMany("materials")
	}
	return Material{r.materials.Add(m)}, nil
}

// material returns nil if h is stale.
func (r *resources) material(h Material) *material { return r.materials.Find(h.handle) }

func (r *resources) releaseMaterial(h Material) {
	r.materials.Release(h.handle)
	r.noteSharedReshaped()
}

func (r *resources) materialCount() int {
	count := 0
	for _, m := range r.materials.All {
		if !m.internal {
			count++
		}
	}
	return count
}

func (r *resources) allMaterials() []Material {
	var all []Material
	for h, m := range r.materials.All {
		if !m.internal {
			all = append(all, Material{h})
		}
	}
	return all
}

// addInternalMaterial returns a material for effects to fill.
func (r *resources) addInternalMaterial() Material {
	return Material{r.materials.Add(&material{internal: true})}
}

// fillMaterial gives an internal material a shader, whose parameters take the values in order, or the image.
func (r *resources) fillMaterial(h Material, shader *render.Shader, values []render.Vec4, img Image) {
	m := r.material(h)
	m.shader, m.params = shader, m.params[:0]
	for i, in := range shader.Params() {
		if in.Size == 0 {
			m.params = append(m.params, param{image: img})
		} else {
			m.params = append(m.params, param{value: values[i]})
		}
	}
}

// setParam sets a parameter to so many numbers, or with none to an image. It reports whether that changed it.
func (r *resources) setParam(h Material, name string, p param, numbers int, isImage bool) (bool, error) {
	m := r.material(h)
	if m == nil {
		return false, staleHandle(h)
	}
	var declared []render.Input
	if m.shader != nil {
		declared = m.shader.Params()
	}
	i := render.Named(declared, name)
	if i < 0 {
		return false, fmt.Errorf("%w parameter for %v: its shader declares no uniform %q", ErrInvalid, h, name)
	}
	if in := declared[i]; in.Size != numbers || isImage != (in.Size == 0) {
		given := fmt.Sprintf("%d numbers", numbers)
		if isImage {
			given = "an image"
		}
		return false, fmt.Errorf("%w parameter for %v: %s %s cannot take %s", ErrInvalid, h, in.Type(), name, given)
	}
	return assignValue(&m.params[i], p), nil
}

// materialProblem returns why h cannot be drawn on something, if it cannot.
func (r *resources) materialProblem(h Material, on wearer) error {
	m := r.material(h)
	switch {
	case m == nil:
		return staleHandle(h)
	case m.command != nil && on != oneBox:
		return errCommandShape
	case m.shader != nil && on != oneMesh && len(m.shader.Attributes()) > 0:
		return missingAttribute(m.shader.Attributes()[0])
	}
	for _, p := range m.params {
		if p.image != (Image{}) && r.image(p.image) == nil {
			return fmt.Errorf("a parameter of %v: %w", h, staleHandle(p.image))
		}
	}
	return nil
}

func missingAttribute(in render.Input) error {
	return fmt.Errorf("%w material: its shader needs a mesh with the attribute %s %s", ErrInvalid, in.Type(), in.Name)
}

// publishMaterial brings a frame's copy of a material up to date, and reports whether it changed.
func (r *resources) publishMaterial(f *render.Frame, slot uint32, build uint64) bool {
	m := r.materials.At(slot)
	if m.published == build {
		return false
	}
	m.published = build
	r.params = r.params[:0]
	for _, p := range m.params {
		published := render.Param{Value: p.value}
		if e := r.image(p.image); e != nil {
			published.Image, published.Src = e.Base(), e.Src()
		}
		r.params = append(r.params, published)
	}
	f.Materials = grow.To(f.Materials, int(slot)+1)
	to := &f.Materials[slot]
	// A command draws anew in every frame.
	if to.Version != 0 && m.command == nil && to.Shader == m.shader && slices.Equal(to.Params, r.params) {
		return false
	}
	*to = render.Material{Version: r.images.NewVersion(), Shader: m.shader, Params: append(to.Params[:0], r.params...), Command: m.command}
	return true
}
