package drawable

import (
	"fmt"
	"slices"

	"github.com/multiplane2d/multiplane/render"
)

// Shape is what a drawable shows in place of a single image: a [Rect], [Line],
// [NineSlice], [Repeat], [Tiles], [Particles], [Mesh] or [Geometry]. The drawable's Props
// apply to all of it, one part at a time.
type Shape interface{ isShape() }

// form is a shape as the system keeps it.
type form interface {
	// size is what the origin is a fraction of, and what a flip stays inside.
	size() vec
	// bounds holds all that it can draw, in its own space.
	bounds(s *System, p *Props) area
	resolve(r *resolver, p *Props)
	// shape returns a copy that shares no memory with the form.
	shape() Shape
}

// SetShape gives a drawable a shape, or with nil makes it a sprite again. Slices
// are copied, into the same storage when the kind of shape stays the same. A
// shape that cannot be drawn is refused, and the old one stays.
func (s *System) SetShape(id ID, shape Shape) error {
	if !s.Alive(id) {
		return stale(id)
	}
	if s.familyOf(id.slot) != nil {
		return fmt.Errorf("%w use of %v: a group cannot have a shape", ErrInvalid, id)
	}
	switch shape := shape.(type) {
	case nil:
		if s.slots[id.slot].node != 0 {
			s.dropNode(id.slot)
			s.reshape(id.slot)
		}
		return nil
	case Rect:
		return setForm(s, id, shape)
	case Line:
		return setForm(s, id, shape)
	case NineSlice:
		return setForm(s, id, shape)
	case Repeat:
		return setForm(s, id, shape)
	case Tiles:
		return setForm(s, id, shape)
	case Particles:
		if len(shape.List) > MaxParts {
			return fmt.Errorf("%v: %d particles are %w of %d", id, len(shape.List), render.ErrLimit, MaxParts)
		}
		return setForm(s, id, shape)
	case Mesh:
		return s.setMesh(id, &shape)
	case Geometry:
		return s.setGeometry(id, shape)
	}
	return invalid(id, "a shape is passed by value, not by pointer")
}

func setForm[T interface{ problem() string }, F interface {
	*T
	form
	assign(T) (changed bool)
}](s *System, id ID, shape T) error {
	if problem := shape.problem(); problem != "" {
		return invalid(id, problem)
	}
	kept, sameKind := s.formOf(id).(F)
	if !sameKind {
		kept = new(T)
		s.replaceForm(id.slot, kept)
	}
	if kept.assign(shape) || !sameKind {
		s.formEdited(id.slot)
	}
	return nil
}

func (s *System) replaceForm(i uint32, f form) {
	if s.slots[i].node == 0 {
		s.addNode(i, &node{})
	}
	n := s.nodes[s.slots[i].node]
	s.dropForm(n)
	n.form, n.single, n.meshed = f, false, false
	switch f.(type) {
	case *Rect, *Line:
		n.single = true
	case *meshForm:
		n.single, n.meshed = true, true
	}
}

func (s *System) dropForm(n *node) {
	if f, ok := n.form.(*meshForm); ok && f.store.own {
		s.geometries.release(f.handle.handle)
	}
}

// formEdited differs from reshape in that parts which stay the same are not repainted.
func (s *System) formEdited(i uint32) {
	s.nodes[s.slots[i].node].edited = s.build + 1
	s.changed.Store(true)
	if s.slots[i].flags&watched != 0 {
		s.dirty.add(i)
	}
}

// Shape returns a copy of id's shape, or nil if it has none.
func (s *System) Shape(id ID) Shape {
	if f := s.formOf(id); f != nil {
		return f.shape()
	}
	return nil
}

func (s *System) formOf(id ID) form {
	if !s.Alive(id) || s.slots[id.slot].node == 0 {
		return nil
	}
	return s.nodes[s.slots[id.slot].node].form
}

func assignValue[T comparable](to *T, from T) bool {
	changed := *to != from
	*to = from
	return changed
}

func assignSlice[T comparable](to *[]T, from []T) bool {
	if slices.Equal(*to, from) {
		return false
	}
	*to = append((*to)[:0], from...)
	return true
}

func sizeProblem(width, height float64) string {
	if !allFinite(width, height) || width < 0 || height < 0 {
		return "its shape's size is negative or not finite"
	}
	return ""
}
