package drawable

import (
	"fmt"

	"github.com/multiplane2d/multiplane/render"
)

// SetShape gives a drawable a shape, or with nil makes it a sprite again. Slices
// are copied, into the same storage when the kind of shape stays the same. A
// shape that cannot be drawn is refused, and the old one stays.
//
// The only shape that a group takes is a [Path]. That is not drawn, and the group shows only
// where its ink would be, as far as the ink's alpha says.
func (s *System) SetShape(id ID, shape Shape) error {
	changed, err := s.setShape(id, shape)
	if changed {
		s.model.slots.touch(id.slot())
	}
	return s.refuse(id, err)
}

func (s *System) prepareForShapes() {
	if s.shapes == nil {
		s.shapes = newShapeCode()
		s.builder.useShapeCode(s.shapes)
		s.hits.useShapeCode(s.shapes)
	}
}

func (s *System) setShape(id ID, shape Shape) (changed bool, err error) {
	if !s.Alive(id) {
		return false, stale(id)
	}
	s.prepareForShapes()
	slot := id.slot()
	if s.model.slots.summary(slot).has(isGroup) {
		return s.setClipPath(id, shape)
	}
	switch shape := shape.(type) {
	case nil:
		had := s.model.tree.form(slot) != nil
		s.replaceForm(slot, nil)
		return had, nil
	case Rect:
		return setSimpleShape(s, id, shape)
	case Line:
		return setSimpleShape(s, id, shape)
	case NineSlice:
		return setSimpleShape(s, id, shape)
	case Repeat:
		return setSimpleShape(s, id, shape)
	case Tiles:
		if problem := shape.problem(); problem != "" {
			return false, invalid(id, problem)
		}
		f, fresh := formOfKind[tilesForm](s, slot)
		return f.assign(&shape, s.model.slots.now()) || fresh, nil
	case TileMap:
		return s.setTileMap(id, &shape)
	case Particles:
		if len(shape.List) > MaxParts {
			return false, fmt.Errorf("%v: %d particles are %w of %d", id, len(shape.List), render.ErrLimit, MaxParts)
		}
		f, fresh := formOfKind[particlesForm](s, slot)
		return f.assign(shape) || fresh, nil
	case Path:
		intake := s.model.resources.intake()
		if err := intake.accept(&shape); err != nil {
			return false, fmt.Errorf("%v: %w", id, err)
		}
		f, _ := formOfKind[pathForm](s, slot)
		return intake.assignTo(f), nil
	case Mesh:
		return s.setMesh(id, &shape)
	case Geometry:
		if s.model.resources.geometry(shape) == nil {
			return false, staleHandle(shape)
		}
		return s.useGeometry(slot, shape), nil
	}
	return false, invalid(id, "a shape is passed by value, not by pointer")
}

func (s *System) setClipPath(group ID, shape Shape) (changed bool, err error) {
	resources := &s.model.resources
	f := resources.clipPath(group.slot())
	switch shape := shape.(type) {
	case nil:
		resources.setClipPath(group.slot(), nil)
		return f != nil, nil
	case Path:
		if err := resources.intake().accept(&shape); err != nil {
			return false, fmt.Errorf("%v: %w", group, err)
		}
		if f == nil {
			f = &pathForm{}
			resources.setClipPath(group.slot(), f)
		}
		return resources.intake().assignTo(f), nil
	}
	return false, fmt.Errorf("%w use of %v: a group cannot have a shape, but for a path that clips it", ErrInvalid, group)
}

// formPointer is a pointer to a T that is a form.
type formPointer[T any] interface {
	*T
	form
}

// formOfKind returns a drawable's form, and first gives it a fresh one if it has another kind.
func formOfKind[T any, F formPointer[T]](s *System, slot uint32) (f F, fresh bool) {
	if kept, ok := s.model.tree.form(slot).(F); ok {
		return kept, false
	}
	f = new(T)
	s.replaceForm(slot, f)
	return f, true
}

// simpleShape is one that holds no slice, and is its own form.
type simpleShape interface {
	comparable
	problem() string
}

func setSimpleShape[T simpleShape, F formPointer[T]](s *System, id ID, shape T) (changed bool, err error) {
	if problem := shape.problem(); problem != "" {
		return false, invalid(id, problem)
	}
	f, fresh := formOfKind[T, F](s, id.slot())
	return assignValue((*T)(f), shape) || fresh, nil
}

func (s *System) replaceForm(slot uint32, f form) {
	s.releaseOwnGeometry(slot)
	s.model.resources.setClipPath(slot, nil)
	s.model.tree.setForm(slot, f)
}

// ownGeometry returns the geometry that a drawable was given as a Mesh, or nil.
func (s *System) ownGeometry(slot uint32) (Geometry, *geometry) {
	if f, ok := s.model.tree.form(slot).(*meshForm); ok {
		if g := s.model.resources.geometry(f.geometry); g != nil && g.owned {
			return f.geometry, g
		}
	}
	return Geometry{}, nil
}

func (s *System) releaseOwnGeometry(slot uint32) {
	if h, g := s.ownGeometry(slot); g != nil {
		s.model.resources.releaseGeometry(h)
	}
}

func (s *System) setMesh(id ID, m *Mesh) (changed bool, err error) {
	if err := m.check(); err != nil {
		return false, fmt.Errorf("%v: %w", id, err)
	}
	if _, g := s.ownGeometry(id.slot()); g != nil {
		return g.assign(m), nil
	}
	h, err := s.model.resources.addGeometry(m, true)
	if err != nil {
		return false, err
	}
	return s.useGeometry(id.slot(), h), nil
}

func (s *System) useGeometry(slot uint32, h Geometry) (changed bool) {
	s.releaseOwnGeometry(slot)
	f, _ := formOfKind[meshForm](s, slot)
	return assignValue(&f.geometry, h)
}

// Shape returns a copy of id's shape, or nil if it has none.
func (s *System) Shape(id ID) Shape {
	if !s.Alive(id) {
		return nil
	}
	if f := s.model.resources.clipPath(id.slot()); f != nil {
		return pathOf(&f.figure)
	}
	switch f := s.model.tree.form(id.slot()).(type) {
	case *Rect:
		return *f
	case *Line:
		return *f
	case *NineSlice:
		return *f
	case *Repeat:
		return *f
	case *tilesForm:
		return f.shape()
	case *tileMapForm:
		return f.shape()
	case *particlesForm:
		return f.shape()
	case *pathForm:
		return pathOf(&f.figure)
	case *meshForm:
		if _, g := s.ownGeometry(id.slot()); g != nil {
			return g.source.clone()
		}
		return f.geometry
	}
	return nil
}
