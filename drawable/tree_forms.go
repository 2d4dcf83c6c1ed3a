package drawable

import (
	"slices"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
)

// form is a shape as the system keeps it: a *Rect, *Line, *NineSlice, *Repeat, *tilesForm,
// *tileMapForm, *particlesForm, *pathForm or *meshForm.
type form interface {
	// size is what the origin is a fraction of, and what a flip stays inside.
	size() geom.Vec
}

// form returns nil for a drawable that has no shape.
func (t *tree) form(slot uint32) form {
	if !t.slots.summary(slot).has(hasShape) {
		return nil
	}
	return t.forms.values[t.links[slot].node]
}

// setForm gives a drawable a form, or with nil takes it away.
func (t *tree) setForm(slot uint32, f form) {
	if t.slots.summary(slot).has(hasShape) {
		t.forms.remove(t.links[slot].node)
	}
	if f != nil {
		t.links[slot].node = t.forms.add(f)
	}
	t.slots.setFlags(slot, hasShape, f != nil)
}

// wearerOf returns what a material is given to, on a drawable with this form or with none.
func wearerOf(f form) wearer {
	switch f.(type) {
	case nil, *Rect, *Line:
		return oneBox
	case *meshForm:
		return oneMesh
	}
	return manyParts
}

type particlesForm struct {
	Particles
	// bounds is the box round the particles, if they were measured with the values in measured.
	bounds   geom.Area
	measured particleBasis
}

// particleBasis is all that the bounds of particles depend on, beside the particles.
type particleBasis struct {
	image    Image
	origin   geom.Vec
	reshapes uint64
	valid    bool
}

func (*particlesForm) size() geom.Vec { return geom.Vec{} }

func (f *particlesForm) shape() Shape { return Particles{slices.Clone(f.List)} }

// assign reports whether it changed anything.
func (f *particlesForm) assign(from Particles) bool {
	changed := assignSlice(&f.List, from.List)
	if changed {
		f.measured = particleBasis{}
	}
	return changed
}

// measure returns the box round the particles, snapped or not.
func (f *particlesForm) measure(p *placement, r *resources) geom.Area {
	basis := particleBasis{p.Image, p.origin(), r.imageTable().Reshapes(), true}
	if f.measured == basis {
		return f.bounds
	}
	f.measured, f.bounds = basis, geom.Area{}
	for i := range f.List {
		e := r.image(f.List[i].imageOr(p.Image))
		if e == nil {
			continue
		}
		for _, snap := range [...]bool{false, true} {
			var pose geom.Pose
			f.List[i].setPose(&pose, p.origin(), e.Extent(), snap)
			if b := pose.Bounds(geom.Sized(e.Extent())); b != geom.Everywhere() {
				f.bounds = f.bounds.Union(b)
			}
		}
	}
	return f.bounds
}

// meshForm is a drawable's use of a geometry.
type meshForm struct{ geometry Geometry }

func (*meshForm) size() geom.Vec { return geom.Vec{} }
