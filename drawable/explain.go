package drawable

import (
	"errors"
	"fmt"
	"image"
	"iter"
	"slices"
	"strings"

	"github.com/multiplane2d/multiplane/render"
)

// Cause is why a drawable cannot be seen.
type Cause uint8

// The causes, in the order in which [System.Explain] looks for them.
const (
	Visible       Cause = iota
	Stale               // released or never acquired
	Faulty              // its props, or the screen, cannot be drawn
	Hidden              // Props.Hidden
	ZeroOpacity         // of Props.Opacity or Props.Color
	ZeroScale           // Props.ScaleX or Props.ScaleY
	NoImage             // a sprite with the zero Image
	ReleasedImage       // its image or mask
	Empty               // a group with no children, a shape with no parts, an image with no size
	Offstage            // Group.Offstage, and no view names the layer
	NotInLayers         // every view has Layers that leave it out
	OffCamera           // outside every viewport
	NoPixel             // in view, but between the centres of pixels
	ClearPixels         // all of it that is in view is clear
	Clipped             // Group.Clip
	Masked              // Group.Mask
	Covered             // behind opaque pixels
)

func (c Cause) String() string {
	words := [...]string{
		Visible: "visible", Stale: "released or never acquired", Faulty: "faulty", Hidden: "hidden",
		ZeroOpacity: "at zero opacity", ZeroScale: "at zero scale", NoImage: "without an image",
		ReleasedImage: "using a released image", Empty: "empty", Offstage: "offstage",
		NotInLayers: "in no view's layers", OffCamera: "off camera", NoPixel: "over the centre of no pixel",
		ClearPixels: "clear wherever it is in view", Clipped: "clipped away", Masked: "masked away", Covered: "covered",
	}
	if int(c) >= len(words) {
		return fmt.Sprintf("cause %d", c)
	}
	return words[c]
}

// Explanation says whether a drawable can be seen, and if not, why.
type Explanation struct {
	ID    ID
	Cause Cause
	// By is the drawable to look at: ID itself, a group that holds it, what covers it
	// or, for a group of which no child shows, one of the children.
	By ID
	// Err has the details of Faulty and ReleasedImage.
	Err error
}

func (e Explanation) String() string {
	text := fmt.Sprintf("%v is %v", e.ID, e.Cause)
	if e.By != e.ID && e.Cause >= Clipped {
		text += fmt.Sprintf(" by %v", e.By)
	} else if e.By != e.ID {
		text = fmt.Sprintf("%v is not visible: %v is %v", e.ID, e.By, e.Cause)
	}
	if e.Err != nil {
		text += ": " + e.Err.Error()
	}
	return text
}

// Explain says why no pixel of id shows on screen, or that one does. Of several
// views it answers for the one in which id comes nearest to showing. To ask about
// the inside of a render target, pass the screen from [System.Target].
//
// It changes no frame. It looks at every pixel, and is meant for debugging and tests.
func (s *System) Explain(screen Screen, id ID) Explanation {
	e := Explanation{Cause: Stale, By: id}
	if err := screen.check(); err != nil {
		e.Cause, e.Err = Faulty, err
	} else if s.Alive(id) {
		e = s.newTracer(&screen).explain(id.slot)
	}
	e.ID = id
	return e
}

// Drawn is a sprite or a shape as one view draws it.
type Drawn struct {
	ID   ID
	View int // index into the screen's Views
	// Bounds is the box round its pixels on the screen, after clipping.
	Bounds image.Rectangle
	// Parts counts its tiles, particles, slices or triangles that are in view.
	Parts int
}

// DrawList is what a screen draws, back to front.
type DrawList []Drawn

// String gives a line for each entry.
func (l DrawList) String() string {
	var text strings.Builder
	for _, d := range l {
		fmt.Fprintf(&text, "view %d: %v at %v, parts %d\n", d.View, d.ID, d.Bounds, d.Parts)
	}
	return text.String()
}

// AppendDrawList appends to list what a frame of screen built now would draw,
// covered or not. It does not look inside render targets, and changes no frame.
func (s *System) AppendDrawList(list DrawList, screen Screen) DrawList {
	if screen.check() != nil {
		return list
	}
	t := s.newTracer(&screen)
	var d Drawn
	count := func(p *piece) { d.Bounds, d.Parts = d.Bounds.Union(p.box), d.Parts+1 }
	t.walkViews(0, func(i uint32) {
		d = Drawn{ID: s.idAt(i), View: t.view}
		if _ = t.pieces(i, count); d.Parts > 0 { // frames report faults
			list = append(list, d)
		}
	})
	return list
}

// tracer resolves drawables in the order of a frame, and keeps nothing of them.
type tracer struct {
	resolver
	shown  *Screen
	view   int
	camera camera
	path   []level // from the top level down to the group in hand
	piece  piece
	take   func(*piece)
}

// level is one group on the way down.
type level struct {
	slot  uint32
	scope scope
	open  bool   // something in it can show
	mask  *piece // nil if it has none
}

// piece is one quad on the screen.
type piece struct {
	quad   render.Quad
	detail render.Detail
	anchor image.Point
	box    image.Rectangle // within the clip
}

func (s *System) newTracer(screen *Screen) *tracer {
	s.settle()
	t := &tracer{shown: screen}
	t.s, t.sink = s, t
	return t
}

func (t *tracer) putCopy(part, x, y int, e *imageEntry, _ render.Pixel, _ render.Blend) {
	t.begin(x, y, e.src.Dx(), e.src.Dy(), e.texture())
	t.put(part, &t.quad, &t.detail)
}

func (t *tracer) put(_ int, q *render.Quad, d *render.Detail) {
	at := image.Pt(int(q.X+t.sc.offsetX), int(q.Y+t.sc.offsetY))
	t.piece = piece{*q, *d, at, image.Rect(0, 0, int(q.W), int(q.H)).Add(at).Intersect(t.sc.clip)}
	t.take(&t.piece)
}

func (t *tracer) look(take func(*piece)) {
	t.sc = &t.path[len(t.path)-1].scope
	t.wanted, t.take = t.sc.clip, take
}

// pieces resolves a sprite or a shape of the group in hand.
func (t *tracer) pieces(i uint32, take func(*piece)) error {
	t.look(take)
	return t.resolve(i)
}

func (t *tracer) aim(view int) {
	t.view = view
	t.camera.aim(t.shown, view)
	sc := t.camera.scope(&Group{})
	t.path = append(t.path[:0], level{scope: sc, open: !sc.clip.Empty()})
}

// descend makes group i the one in hand.
func (t *tracer) descend(i uint32) {
	outer := &t.path[len(t.path)-1]
	sc, visible, _ := t.s.enter(i, &t.camera, &outer.scope)
	t.path = append(t.path, level{slot: i, scope: sc, open: visible && outer.open})
	if l := &t.path[len(t.path)-1]; l.open && t.s.familyOf(i).Mask != (Image{}) {
		l.mask = &piece{}
		t.look(func(p *piece) { *l.mask = *p })
		l.open = t.resolveMask(i) == nil
	}
}

func (t *tracer) walkViews(first int, visit func(uint32)) {
	for view := first; view < t.shown.viewCount(); view++ {
		t.aim(view)
		t.walk(visit)
	}
}

// walk visits the sprites and shapes under the group in hand that may be in view.
func (t *tracer) walk(visit func(uint32)) {
	s, l := t.s, &t.path[len(t.path)-1]
	if !l.open {
		return
	}
	group := l.slot
	s.gather(group, &l.scope.space, l.scope.clip)
	for _, child := range s.familyOf(group).order {
		switch i := child.slot; {
		case s.slots[i].skipped() || group == 0 && !t.camera.shows(s, i):
		case s.familyOf(i) == nil:
			visit(i)
		default:
			t.descend(i)
			t.walk(visit)
			t.path = t.path[:len(t.path)-1]
		}
	}
}

// alpha returns that of p at a pixel, and false if p does not cover it. The pixels
// of a render target or a material are not known, and count as half clear.
func (t *tracer) alpha(p *piece, at image.Point) (uint32, bool) {
	q, d := &p.quad, at.Sub(p.anchor)
	if !at.In(p.box) || q.Features&render.Edged != 0 && !p.detail.Covers(d.X, d.Y) {
		return 0, false
	}
	e := &t.s.images.entries[q.Image]
	switch {
	case e.isTarget || q.Features&render.Custom != 0:
		return 128, true
	case q.Features&render.Solid != 0:
		return q.Source(&p.detail, nil, 0, d.X, d.Y).Alpha(), true
	}
	return q.Source(&p.detail, e.bitmap.pix, e.bitmap.size.X, d.X, d.Y).Alpha(), true
}

// through returns the least alpha that the clips and masks of levels leave a pixel.
func (t *tracer) through(levels []level, at image.Point) uint32 {
	least := uint32(255)
	for i := range levels {
		l := &levels[i]
		if !l.open || !at.In(l.scope.clip) || !l.scope.turned.covers(at) {
			return 0
		}
		if l.mask != nil {
			a, _ := t.alpha(l.mask, at)
			least = min(least, a)
		}
	}
	return least
}

// explain answers for slot i, leaving the ID to its caller.
func (t *tracer) explain(i uint32) Explanation {
	s := t.s
	var chain []uint32 // from its layer down to itself
	for at := i; at != 0; at = s.slots[at].parent {
		if e := s.explainAlone(at); e.Cause != Visible {
			return e
		}
		chain = append(chain, at)
	}
	slices.Reverse(chain)
	var nearest Explanation
	for view := range t.shown.viewCount() {
		e := t.explainIn(view, chain)
		if e.Cause == Visible {
			return e
		}
		if e.Cause > nearest.Cause {
			nearest = e
		}
	}
	if f := s.familyOf(i); f != nil && nearest.Cause == OffCamera {
		for child := range f.children {
			return t.explain(child)
		}
	}
	return nearest
}

// explainAlone gives the causes that lie in slot i itself, whatever the view.
func (s *System) explainAlone(i uint32) Explanation {
	d, f := &s.slots[i], s.familyOf(i)
	e, img := Explanation{By: s.idAt(i)}, d.props.Image
	if f != nil {
		img = f.Mask
	}
	switch {
	case d.flags&faulty != 0:
		e.Cause, e.Err = Faulty, fmt.Errorf("%w props: %s", ErrInvalid, d.props.problem())
	case d.props.Hidden:
		e.Cause = Hidden
	case d.factor == 0:
		e.Cause = ZeroOpacity
	case d.props.ScaleX.Value() == 0 || d.props.ScaleY.Value() == 0:
		e.Cause = ZeroScale
	case d.node == 0 && img == Image{}:
		e.Cause = NoImage
	case (d.node == 0 || f != nil) && img != Image{} && s.images.find(img) == nil:
		e.Cause, e.Err = ReleasedImage, staleImage(img)
	case f != nil && f.size() == 0:
		e.Cause = Empty
	}
	return e
}

// explainIn follows the pixels of the last of chain through one view.
func (t *tracer) explainIn(view int, chain []uint32) Explanation {
	s, i := t.s, chain[len(chain)-1]
	t.aim(view)
	if !t.camera.shows(s, chain[0]) {
		if t.camera.view.Layers == nil {
			return Explanation{Cause: Offstage, By: s.idAt(chain[0])}
		}
		return Explanation{Cause: NotInLayers, By: s.idAt(chain[0])}
	}
	for _, at := range chain {
		if s.familyOf(at) != nil {
			t.descend(at)
		}
	}
	levels := slices.Clone(t.path)
	pixels, e := t.unclipped(i)
	if e.Cause != Visible {
		return e
	}
	for n, l := range levels {
		if pixels.keep(func(at image.Point) bool { return t.through([]level{{scope: l.scope, open: l.open}}, at) != 0 }) == 0 {
			if s.familyOf(l.slot).Clip.set || s.familyOf(l.slot).Mask == (Image{}) {
				return Explanation{Cause: Clipped, By: s.idAt(l.slot)}
			}
		}
		if pixels.keep(func(at image.Point) bool { return t.through(levels[n:n+1], at) != 0 }) == 0 {
			return Explanation{Cause: Masked, By: s.idAt(l.slot)}
		}
	}
	if by := t.cover(pixels, view, chain); by != 0 {
		return Explanation{Cause: Covered, By: s.idAt(by)}
	}
	return e
}

// unclipped returns the pixels of the viewport that slot i would paint if the groups
// on the path had no clip or mask.
func (t *tracer) unclipped(i uint32) (*pixelSet, Explanation) {
	s, inner := t.s, t.path[len(t.path)-1]
	inner.scope.clip, inner.scope.turned, inner.open, inner.mask = t.path[0].scope.clip, outline{}, t.path[0].open, nil
	t.path = append(t.path[:0], inner)
	pixels, e := newPixelSet(inner.scope.clip), Explanation{Cause: OffCamera, By: s.idAt(i)}
	paint := func(p *piece) {
		for at := range pixelsOf(p.box) {
			if a, covers := t.alpha(p, at); covers && t.through(t.path, at) != 0 {
				e.Cause = ClearPixels
				pixels.set(at, pixels.has(at) || a != 0 || !p.quad.Blend.IgnoresClear())
			}
		}
	}
	if s.familyOf(i) != nil {
		t.walk(func(child uint32) { _ = t.pieces(child, paint) })
	} else if inner.open {
		e.Err = t.pieces(i, paint)
	}
	switch own := s.bounds(i, measure{snap: inner.scope.snap}); {
	case pixels.count > 0:
		e.Cause, e.Err = Visible, nil
	case errors.Is(e.Err, ErrStale):
		e.Cause = ReleasedImage
	case e.Err != nil:
		e.Cause = Faulty
	case e.Cause == ClearPixels || s.familyOf(i) != nil:
	case own.empty():
		e.Cause = Empty
	case inner.open:
		corners := own.corners()
		for n, c := range corners {
			corners[n] = inner.scope.space.toScreen(c)
		}
		if box := around(corners[:]); box.intersect(areaOf(inner.scope.clip)) == box {
			e.Cause = NoPixel
		}
	}
	return pixels, e
}

// cover takes out of pixels what is painted over after the last of chain in a view. It
// returns the slot that took the last of them, or 0 if some are left.
func (t *tracer) cover(pixels *pixelSet, view int, chain []uint32) (by uint32) {
	s, subject := t.s, chain[len(chain)-1]
	all, passed := *pixels, false
	all.bits = slices.Clone(pixels.bits)
	t.walkViews(view, func(i uint32) {
		own := t.path[1:] // the groups that hold i and not the subject
		for n := 0; t.view == view && len(own) > 0 && n < len(chain) && own[0].slot == chain[n]; n++ {
			if own = own[1:]; chain[n] == subject {
				passed = true
				return
			}
		}
		if t.view == view && (!passed || i == subject) {
			passed = passed || i == subject
			return
		}
		apart := false // i is composed on its own first, so it may cut holes in a cover
		for _, l := range own {
			d := &s.slots[l.slot]
			if d.flags&custom != 0 || d.factor.Alpha() != 255 || d.blend != render.Normal && d.blend != render.Copy {
				return
			}
			apart = apart || d.factor != render.White || d.blend != render.Normal || d.props.recolored() || l.mask != nil
		}
		_ = t.pieces(i, func(p *piece) {
			cuts := apart && (p.quad.Blend == render.Erase || !p.quad.Blend.IgnoresClear())
			for at := range pixelsOf(p.box.Intersect(pixels.within)) {
				if !all.has(at) || pixels.has(at) == cuts {
					continue
				}
				a, covers := t.alpha(p, at)
				if cuts && covers {
					pixels.set(at, true)
				} else if a == 255 && (p.quad.Blend == render.Normal || p.quad.Blend == render.Copy) && t.through(own, at) == 255 {
					pixels.set(at, false)
					by = i
				}
			}
		})
	})
	if pixels.count > 0 {
		return 0
	}
	return by
}

// pixelSet is some of the pixels of a rectangle.
type pixelSet struct {
	bounds image.Rectangle
	within image.Rectangle // holds all that were ever in the set
	bits   []bool
	count  int
}

func newPixelSet(bounds image.Rectangle) *pixelSet {
	return &pixelSet{bounds: bounds, bits: make([]bool, bounds.Dx()*bounds.Dy())}
}

func (p *pixelSet) bit(at image.Point) *bool {
	return &p.bits[(at.Y-p.bounds.Min.Y)*p.bounds.Dx()+at.X-p.bounds.Min.X]
}

func (p *pixelSet) has(at image.Point) bool { return *p.bit(at) }

func (p *pixelSet) set(at image.Point, in bool) {
	switch bit := p.bit(at); {
	case in && !*bit:
		*bit, p.count, p.within = true, p.count+1, p.within.Union(image.Rectangle{Min: at, Max: at.Add(image.Pt(1, 1))})
	case !in && *bit:
		*bit, p.count = false, p.count-1
	}
}

// keep takes out the pixels that fail a test, and returns how many are left.
func (p *pixelSet) keep(test func(image.Point) bool) int {
	for at := range pixelsOf(p.within) {
		p.set(at, p.has(at) && test(at))
	}
	return p.count
}

func pixelsOf(r image.Rectangle) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				if !yield(image.Pt(x, y)) {
					return
				}
			}
		}
	}
}
