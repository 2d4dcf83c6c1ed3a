package drawable

import (
	"errors"
	"fmt"
	"image"
	"slices"
)

// Cause is why a drawable cannot be seen.
type Cause uint8

// The causes, in the order in which [System.Explain] looks for them.
const (
	Visible       Cause = iota
	Stale               // released or never acquired
	Faulty              // its props, material or geometry, or the screen, cannot be drawn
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
	default:
		if e.Err = s.sharedFault(i); e.Err != nil {
			e.Cause = Faulty
		}
	}
	return e
}

// sharedFault returns why the geometry or the material of slot i cannot be used. Whether
// a material suits a shape shows only when that is resolved.
func (s *System) sharedFault(i uint32) error {
	if f, ok := s.formOf(s.idAt(i)).(*meshForm); ok && !s.geometries.has(f.handle.handle) {
		return staleGeometry(f.handle)
	}
	if s.slots[i].flags&custom == 0 {
		return nil
	}
	isLeaf := s.familyOf(i) == nil
	_, err := s.usable(s.materialOf[i], isLeaf, isLeaf)
	return err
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
