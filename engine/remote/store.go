package remote

import (
	"cmp"
	"image"

	"github.com/multiplane2d/multiplane/render"
)

// store is the frame that a client's edits have built up. It gives out every version
// itself, so none can lie to a renderer about what changed or what size it had.
//
// Each edit is checked as it arrives, as far as it can be alone. How things fit
// together is left to check, since a later edit may undo that.
type store struct {
	in      *reader
	budget  *budget
	frame   render.Frame
	version uint64 // the last given out

	// These are indexed as the frame's lists are.
	images     []heldImage
	geometries []heldGeometry
	materials  []heldMaterial

	shaders []*render.Shader
	spare   []*heldPass
}

type heldPass struct {
	lists
	bytes  int64 // that they have on the account
	bounds image.Rectangle
	damage []image.Rectangle
	whole  [1]image.Rectangle // the damage for a renderer that does not scroll
	// These are made from the lists.
	drawn []render.Batch
	boxes []render.Box
	// The last frames in which it was received, and in which it was found sound.
	received, checked uint64
}

// screenDamage returns where the client's picture, once scrolled, differs from the last frame received.
func (s *store) screenDamage() []image.Rectangle { return s.images[0].pass.damage }

func (s *store) newVersion() uint64 {
	s.version++
	return s.version
}

// receive applies the edits of a request. The frame may not be drawn before it is checked.
func (s *store) receive(header frameHeader) (*render.Frame, error) {
	f := &s.frame
	f.Seq++
	clear(f.Passes)
	f.Passes = f.Passes[:0]
	f.Requires = header.Requires
	f.Region = header.Region.widen()
	for {
		next := get[op](s.in)
		if s.in.fault != nil {
			return nil, s.in.fault
		}
		err := s.apply(next)
		if err := cmp.Or(s.in.fault, err); err != nil {
			return nil, err
		}
		if next == (op{opPass, 0}) {
			break
		}
	}
	if !header.Region.plausible() || !f.Region.In(f.Screen().Bounds) {
		return nil, malformed("the region %v is not on the screen", f.Region)
	}
	return f, s.in.end()
}

func (s *store) apply(o op) error {
	switch o.Code {
	case opImage:
		return s.editImage(o.Index)
	case opGeometry:
		return s.editGeometry(o.Index)
	case opShader:
		return s.addShader(o.Index)
	case opMaterial:
		return s.editMaterial(o.Index)
	case opQuads:
		return s.editQuads(o.Index)
	case opMoves:
		return s.moveQuads(o.Index)
	case opPass:
		return s.editPass(o.Index)
	case opDropImage, opDropGeometry, opDropMaterial:
		return s.drop(o)
	}
	return malformed("an unknown edit %d", o.Code)
}

func has[T any](list []T, i uint32) bool { return uint64(i) < uint64(len(list)) }

// reach makes i an index of one of the frame's lists and of its twin.
func reach[A, B any](b *budget, list *[]A, twin *[]B, i uint32, each int64) (err error) {
	if has(*list, i) {
		return nil
	}
	*list, err = extend(b, *list, int64(i)+1, each)
	if err == nil {
		*twin = grown(*twin, len(*list))
	}
	return err
}

func (s *store) editQuads(count uint32) (err error) {
	f := &s.frame
	for ; count > 0 && s.in.fault == nil; count-- {
		i := get[uint32](s.in)
		if err := reach(s.budget, &f.Quads, &f.Versions, i, quadSlotBytes); err != nil {
			return err
		}
		s.in.read(memory(f.Quads[i:][:1]))
		q := &f.Quads[i]
		f.Versions[i]++
		if q.Features&render.Solid != 0 {
			q.Image, q.Src = 0, render.Box{} // unused, yet renderers look the image up
		}
		var d *render.Detail
		if q.Features&render.Detailed != 0 {
			f.Details, err = extend(s.budget, f.Details, int64(i)+1, detailSlotBytes)
			if err != nil {
				return err
			}
			s.in.read(memory(f.Details[i:][:1]))
			d = &f.Details[i]
		}
		if problem := quadProblem(q, d); problem != "" {
			return malformed("quad %d %s", i, problem)
		}
	}
	return nil
}

func (s *store) moveQuads(count uint32) error {
	f := &s.frame
	var moves [256]move
	for count > 0 && s.in.fault == nil {
		some := moves[:min(count, uint32(len(moves)))]
		s.in.read(memory(some))
		for _, m := range some {
			if !has(f.Quads, m.Index) {
				return malformed("quad %d moves, but does not exist", m.Index)
			}
			f.Quads[m.Index].X, f.Quads[m.Index].Y = m.X, m.Y
			f.Versions[m.Index]++
		}
		count -= uint32(len(some))
	}
	return nil
}

func (s *store) editPass(target uint32) error {
	f := &s.frame
	header := get[passHeader](s.in)
	bounds, scroll := header.Bounds.widen(), image.Pt(int(header.ScrollX), int(header.ScrollY))
	if !header.Bounds.plausible() || target == 0 && bounds.Min != (image.Point{}) {
		return malformed("target %d cannot have the bounds %v", target, bounds)
	}
	held, err := s.target(target, bounds.Size())
	if err != nil {
		return err
	}
	p, img := held.pass, &f.Images[target]
	if p.received == f.Seq {
		return malformed("target %d has two passes", target)
	}
	continued := p.received != 0 && p.bounds == bounds
	p.received = f.Seq
	p.bounds, p.whole[0] = bounds, bounds
	half := bounds.Size().Div(2)
	allowed := image.Rectangle{Min: half.Mul(-1), Max: half.Add(image.Pt(1, 1))}
	canScroll := target == 0 && continued && scroll.In(allowed)
	if scroll != (image.Point{}) && !canScroll {
		return malformed("target %d cannot scroll by %v", target, scroll)
	}
	before := s.budget.held
	if err := s.readLists(p, header.Damage); err != nil {
		return err
	}
	p.bytes += s.budget.held - before

	pass := render.Pass{Target: target, Bounds: bounds, Background: header.Background, Version: img.Version, Damage: p.damage}
	pass.Origin = image.Pt(int(header.OriginX), int(header.OriginY))
	if continued {
		pass.Since = img.Version
	}
	if scroll != (image.Point{}) {
		pass.Scroll, pass.ScrollDamage, pass.Damage = scroll, p.damage, p.whole[:]
	}
	if !continued || len(pass.Damage) > 0 {
		pass.Version = s.newVersion()
	}
	*img = render.Image{Width: bounds.Dx(), Height: bounds.Dy(), Version: pass.Version}
	f.Passes = append(f.Passes, pass)
	return nil
}

func (s *store) readLists(p *heldPass, damage uint32) (err error) {
	if damage > mostDamage {
		return malformed("%d rectangles of damage, where %d is the most", damage, mostDamage)
	}
	p.damage, err = extend(s.budget, p.damage[:0], int64(damage), damageBytes)
	if err != nil {
		return err
	}
	for i := range p.damage {
		r := get[rect](s.in).widen()
		if r.Empty() || !r.In(p.bounds) {
			return malformed("the damage %v is not inside %v", r, p.bounds)
		}
		for _, other := range p.damage[:i] {
			if r.Overlaps(other) {
				return malformed("the damage %v overlaps %v", r, other)
			}
		}
		p.damage[i] = r
	}
	p.batches, err = readSplice(s, p.batches, batchBytes)
	if err != nil {
		return err
	}
	p.rows, err = readSplice(s, p.rows, rowBytes)
	if err != nil {
		return err
	}
	p.order, err = readSplice(s, p.order, entryBytes)
	return err
}

func readSplice[T any](s *store, list []T, each int64) ([]T, error) {
	edit := get[splice](s.in)
	old := len(list)
	kept := int64(edit.Start) + int64(edit.End)
	if kept > int64(old) {
		return list, malformed("a list of %d has no %d to keep", old, kept)
	}
	list, err := extend(s.budget, list, kept+int64(edit.Middle), each)
	if err != nil {
		return list, err
	}
	start, end := int(edit.Start), int(edit.Start)+int(edit.Middle)
	copy(list[end:], list[old-int(edit.End):old])
	s.in.read(memory(list[start:end]))
	return list[:end+int(edit.End)], nil
}
