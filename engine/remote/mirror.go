package remote

import (
	"image"

	"github.com/multiplane2d/multiplane/render"
)

// mirror is what a client knows its node to hold, and so turns frames into edits.
type mirror struct {
	system, releases uint64
	requests         uint64 // sent so far

	// These are indexed as the frame's lists are.
	images     []sentImage
	geometries []sentGeometry
	materials  []sentMaterial
	quads      []render.Quad
	details    []render.Detail
	versions   []uint64 // of the quads, plus 1

	shaders map[*render.Shader]uint32
	spare   []*sentPass

	// These are for the request being made.
	drops   []op
	changed []uint32
	moves   []move
	damage  []image.Rectangle
}

// sentPass has the lists that the node holds, and those that replace them.
type sentPass struct {
	held       render.Retained
	sent, next lists
}

// send writes the request for a region of f.
func (m *mirror) send(w *writer, f *render.Frame, region image.Rectangle, scroll image.Point, stale []image.Rectangle) {
	put(w, frameHeader{Requires: f.Requires, Region: rectOf(region), Fresh: flag(m.requests == 0)})
	w.write(memory(m.drops))
	m.requests++
	m.drops, m.changed, m.moves = m.drops[:0], m.changed[:0], m.moves[:0]
	m.images = grown(m.images, len(f.Images))
	m.geometries = grown(m.geometries, len(f.Geometries))
	m.materials = grown(m.materials, len(f.Materials))
	m.quads = grown(m.quads, len(f.Quads))
	m.versions = grown(m.versions, len(f.Quads))
	m.details = grown(m.details, len(f.Details))

	// Going backward from the screen finds just the targets that the region shows.
	m.list(w, f, f.Screen(), region)
	targets := f.Passes[:len(f.Passes)-1]
	for i := len(targets) - 1; i >= 0; i-- {
		if p := &targets[i]; m.images[p.Target].wanted == m.requests {
			m.list(w, f, p, p.Bounds)
		}
	}
	m.sendQuads(w)
	for i := range targets {
		if p := &targets[i]; m.images[p.Target].wanted == m.requests {
			m.damage = m.images[p.Target].pass.held.Refresh(m.damage[:0], f, p, p.Bounds)
			m.sendPass(w, p, image.Point{}, m.damage)
		}
	}
	m.sendPass(w, f.Screen(), scroll, stale)
}

// list gathers the quads of p that reach into region, and sends what they draw with.
func (m *mirror) list(w *writer, f *render.Frame, p *render.Pass, region image.Rectangle) {
	target := &m.images[p.Target]
	if target.pass == nil {
		target.pass = reuse(&m.spare)
	}
	target.version, target.size = 0, p.Bounds.Size()
	l, within := &target.pass.next, render.BoxOf(region)
	l.clear()
	for i := range p.Batches {
		b, first := &p.Batches[i], len(l.order)
		for k, index := range b.Quads {
			if box := b.Boxes[k]; box.X0 >= within.X1 || box.X1 <= within.X0 || box.Y0 >= within.Y1 || box.Y1 <= within.Y0 {
				continue
			}
			l.order = append(l.order, index)
			if version := uint64(f.Versions[index]) + 1; m.versions[index] != version {
				m.versions[index] = version
				m.noteQuad(f, index)
			}
			q := &f.Quads[index]
			if q.Features&render.Solid == 0 && m.images[q.Image].wanted != m.requests {
				m.wantImage(w, f, q.Image)
			}
			if q.Features&render.Meshed != 0 {
				m.wantGeometry(w, f, f.Details[index].Geometry)
			}
			if q.Features&render.Custom != 0 {
				m.wantMaterial(w, f, f.Details[index].Material)
			}
		}
		if count := len(l.order) - first; count > 0 {
			l.batches = append(l.batches, batch{b.OffsetX, b.OffsetY, rectOf(b.Clip), b.Flat, uint32(len(b.Rows)), uint32(count)})
			l.rows = append(l.rows, b.Rows...)
		}
	}
}

func (m *mirror) noteQuad(f *render.Frame, i uint32) {
	q, sent := &f.Quads[i], &m.quads[i]
	detailed := q.Features&render.Detailed != 0
	sent.X, sent.Y = q.X, q.Y
	if *sent == *q && (!detailed || m.details[i] == f.Details[i]) {
		m.moves = append(m.moves, move{i, q.X, q.Y})
		return
	}
	*sent = *q
	m.changed = append(m.changed, i)
	if detailed {
		m.details[i] = f.Details[i]
	}
}

func (m *mirror) sendQuads(w *writer) {
	if len(m.changed) > 0 {
		put(w, op{opQuads, uint32(len(m.changed))})
	}
	for _, i := range m.changed {
		put(w, i)
		w.write(memory(m.quads[i : i+1]))
		if m.quads[i].Features&render.Detailed != 0 {
			w.write(memory(m.details[i : i+1]))
		}
	}
	if len(m.moves) > 0 {
		put(w, op{opMoves, uint32(len(m.moves))})
		w.write(memory(m.moves))
	}
}

func (m *mirror) sendPass(w *writer, p *render.Pass, scroll image.Point, damage []image.Rectangle) {
	damage = few(damage)
	put(w, op{opPass, p.Target})
	put(w, passHeader{rectOf(p.Bounds), uint16(p.Origin.X), uint16(p.Origin.Y), p.Background, int32(scroll.X), int32(scroll.Y), uint32(len(damage))})
	for _, r := range damage {
		put(w, rectOf(r))
	}
	s := m.images[p.Target].pass
	sendSplice(w, s.sent.batches, s.next.batches)
	sendSplice(w, s.sent.rows, s.next.rows)
	sendSplice(w, s.sent.order, s.next.order)
	s.sent, s.next = s.next, s.sent
}

func sendSplice[T comparable](w *writer, old, list []T) {
	start, end, shorter := 0, 0, min(len(old), len(list))
	for start < shorter && old[start] == list[start] {
		start++
	}
	for start+end < shorter && old[len(old)-1-end] == list[len(list)-1-end] {
		end++
	}
	middle := list[start : len(list)-end]
	put(w, splice{uint32(start), uint32(len(middle)), uint32(end)})
	w.write(memory(middle))
}
