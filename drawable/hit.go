package drawable

import (
	"image"
	"math"

	"github.com/multiplane2d/multiplane/render"
)

// Hit is a sprite or a shape found under a point.
type Hit struct {
	ID   ID
	View int // index into the screen's Views
	// X and Y are the point in the drawable's own space. For a sprite that is in
	// pixels of its image, before any flip.
	X, Y float64
}

// HitMode is how closely a hit test looks.
type HitMode uint8

const (
	// ByBox hits every pixel that a drawable covers, clear or not.
	ByBox HitMode = iota
	// ByPixel hits only where the image, and any mask round it, is not wholly clear.
	// Render targets have no pixels to look at, and count as solid.
	ByPixel
)

// Hit returns the topmost drawable at a point of screen, as a frame built now
// would draw it. It finds nothing that is hidden, wholly faded out, clipped away,
// faulty or Passthrough.
func (s *System) Hit(screen Screen, x, y float64, mode HitMode) (Hit, bool) {
	hits := s.probe.run(s, &screen, vec{x, y}, mode, 1)
	if len(hits) == 0 {
		return Hit{}, false
	}
	return hits[0], true
}

// AppendHits appends to hits all that [System.Hit] would find, topmost first.
func (s *System) AppendHits(hits []Hit, screen Screen, x, y float64, mode HitMode) []Hit {
	return append(hits, s.probe.run(s, &screen, vec{x, y}, mode, math.MaxInt)...)
}

// ToLocal returns a point of the screen in id's own space, as view v shows it,
// whether or not the point is on the drawable. It is what dragging needs.
func (s *System) ToLocal(screen Screen, v View, id ID, x, y float64) (localX, localY float64, err error) {
	if !s.Alive(id) {
		return 0, 0, stale(id)
	}
	own := s.spaceOf(id.slot, &screen, &v)
	p := own.fromScreen(vec{x, y})
	if !allFinite(p.x, p.y) {
		return 0, 0, invalid(id, "it has no local point there, as when it is scaled to nothing")
	}
	return p.x, p.y, nil
}

func (s *System) spaceOf(i uint32, screen *Screen, v *View) space {
	var parent space
	if d := &s.slots[i]; d.parent != 0 {
		parent = s.spaceOf(d.parent, screen, v)
	} else if f := s.familyOf(i); f != nil {
		parent = screen.spaceOf(v, &f.Group)
	} else {
		parent = screen.spaceOf(v, &Group{})
	}
	var size vec
	if f := s.formOf(s.idAt(i)); f != nil {
		size = f.size()
	} else if e := s.images.find(s.slots[i].props.Image); e != nil && s.slots[i].node == 0 {
		size = e.extent()
	}
	var o pose
	o.set(&s.slots[i].props, size, v.Snap)
	return o.within(&parent)
}

// probe resolves drawables as a frame does, and looks at one pixel of their quads.
type probe struct {
	resolver
	camera  camera
	current scope
	view    int
	point   vec
	mode    HitMode
	struck  bool
	hits    []Hit
	limit   int
}

func (p *probe) run(s *System, screen *Screen, point vec, mode HitMode, limit int) []Hit {
	p.hits = p.hits[:0]
	if screen.check() != nil || !(point.x >= 0 && point.y >= 0 && point.x < float64(screen.Width) && point.y < float64(screen.Height)) {
		return nil
	}
	s.settle()
	p.s, p.sink, p.sc, p.point, p.mode, p.limit = s, p, &p.current, point, mode, limit
	p.wanted = image.Rect(0, 0, 1, 1).Add(image.Pt(int(point.x), int(point.y)))
	for p.view = screen.viewCount() - 1; p.view >= 0; p.view-- {
		p.camera.aim(screen, p.view)
		p.children(0, p.camera.scope(&Group{}))
	}
	return p.hits
}

func (p *probe) children(i uint32, sc scope) {
	s, f := p.s, p.s.familyOf(i)
	if !p.wanted.In(sc.clip) || !sc.turned.covers(p.wanted.Min) {
		return
	}
	if p.current = sc; p.mode == ByPixel && f.Mask != (Image{}) {
		if p.struck = false; p.resolveMask(i) != nil || !p.struck {
			return
		}
	}
	s.gather(i, &sc.space, p.wanted)
	near := sc.space.reach(p.wanted).padded(0.5)
	for n := len(f.order) - 1; n >= 0 && len(p.hits) < p.limit; n-- {
		child := f.order[n].slot
		d := &s.slots[child]
		if e := s.images.find(d.props.Image); d.flags&blittable != 0 && e != nil && d.clearOf(near, e.extent()) {
			continue
		}
		if d.skipped() || d.props.Passthrough || i == 0 && !p.camera.shows(s, child) {
			continue
		}
		if s.familyOf(child) != nil {
			if inner, visible, _ := s.enter(child, &p.camera, &sc); visible {
				p.children(child, inner)
				p.current = sc
			}
			continue
		}
		p.struck = false
		_ = p.resolve(child) // frames report faults; what is left of a faulty shape still counts
		if p.struck {
			own := s.spaceOf(child, &p.camera.screen, &p.camera.view)
			local := own.fromScreen(p.point)
			p.hits = append(p.hits, Hit{s.idAt(child), p.view, local.x, local.y})
		}
	}
}

func (p *probe) putCopy(part, x, y int, e *imageEntry, _ render.Pixel, _ render.Blend) {
	p.begin(x, y, e.src.Dx(), e.src.Dy(), e.texture())
	p.put(part, &p.quad, nil)
}

func (p *probe) put(_ int, q *render.Quad, d *render.Detail) {
	dx, dy := p.wanted.Min.X-int(q.X+p.sc.offsetX), p.wanted.Min.Y-int(q.Y+p.sc.offsetY)
	if p.struck || q.Color == 0 || q.Features&render.Edged != 0 && !d.Covers(dx, dy) {
		return
	}
	e := &p.s.images.entries[q.Image]
	if p.mode == ByBox || e.isTarget {
		p.struck = true
		return
	}
	var img bitmap
	if e.bitmap != nil {
		img.pix, img.size = e.bitmap.pix, e.bitmap.size
	}
	unfaded := *q
	unfaded.Color, unfaded.Features = render.White, q.Features&^render.Shaded
	p.struck = unfaded.Source(d, img.pix, img.size.X, dx, dy) != 0
}
