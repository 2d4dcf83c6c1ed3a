package drawable

import (
	"fmt"
	"image"

	"github.com/multiplane2d/multiplane/render"
)

var errOverflow = fmt.Errorf("%w geometry: a corner is not finite, or absurdly far away", ErrInvalid)

// quadSink takes the quads of one drawable. A part's number stays the same from
// frame to frame, and numbers are small.
type quadSink interface {
	put(part int, q *render.Quad, d *render.Detail)
}

// resolver turns a sprite or a shape into quads.
type resolver struct {
	s    *System
	sink quadSink
	sc   *scope
	// wanted is the pixels that matter: the clip, or the one that is hit-tested.
	wanted image.Rectangle
	screen image.Rectangle // all of it; empty where part numbers do not matter

	pose   pose  // of the drawable
	parent space // that pose counts in

	style    render.Quad // colour, blend and features, before those of the geometry
	recolors [2]render.Recolor
	err      error // the first thing that could not be drawn

	quad    render.Quad
	detail  render.Detail
	outline outline
}

// texture is the texels that a part shows.
type texture struct {
	image uint32 // 0 for solid white
	src   render.Box
	// uv is the part of src, from its top left corner, that is stretched over the part.
	uv        area
	flip      Flip
	transpose bool // before flip
}

func (e *imageEntry) texture() texture {
	return texture{image: e.base, src: e.src, uv: sized(e.extent())}
}

// resolve sends the quads of the sprite or shape in slot i to the sink.
func (r *resolver) resolve(i uint32) error {
	d := &r.s.slots[i]
	r.styleAs(d)
	r.parent = r.sc.space
	if n := r.s.nodes[d.node]; n != nil {
		r.pose = poseOf(&d.props, n.form.size(), r.sc.snap)
		n.form.resolve(r, &d.props)
	} else if e := r.image(d.props.Image); e != nil {
		t := e.texture()
		r.pose = poseOf(&d.props, e.extent(), r.sc.snap)
		r.rect(0, t.uv, &t)
	}
	return r.err
}

func (r *resolver) styleAs(d *slot) {
	r.style, r.err = render.Quad{Color: d.factor, Blend: d.blend}, nil
	if d.props.Filter == Linear {
		r.style.Features |= render.Linear
	}
	if d.props.recolored() {
		r.style.Features |= render.Recolored
		r.recolors = d.props.recolors()
	}
}

// resolveMask sends the quad that multiplies a group by its mask. The scope is
// the group's, whose clip is already cut to the mask.
func (r *resolver) resolveMask(i uint32) error {
	f := r.s.familyOf(i)
	r.styleAs(&r.s.slots[i])
	r.style = render.Quad{Color: render.White, Blend: render.Keep, Features: r.style.Features & render.Linear}
	r.pose, r.parent = pose{m: identity}, r.sc.space
	e := r.s.images.find(f.Mask)
	t := e.texture()
	corners := r.pose.corners(f.maskArea(e), &r.parent)
	if r.trace(corners[:]) {
		// The clip has the edges. With a second set, rounding could leave pixels unmasked.
		r.finish(0, &t, [3]vec{{}, {t.uv.x1, 0}, {0, t.uv.y1}}, nil, false)
	}
	return r.err
}

func (r *resolver) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

// image returns nil if h has nothing to show.
func (r *resolver) image(h Image) *imageEntry {
	e := r.s.images.find(h)
	if e == nil {
		if h != (Image{}) && r.err == nil {
			r.err = staleImage(h)
		}
		return nil
	}
	if e.src.Dx() == 0 || e.src.Dy() == 0 {
		return nil
	}
	return e
}

// reach returns an area of the drawable's own space that holds all that can touch the pixels.
func (r *resolver) reach(pixels image.Rectangle) area {
	own := r.pose.within(&r.parent)
	if own.m.determinant() == 0 {
		return area{}
	}
	return own.reach(pixels)
}

// rect sends the part that stretches t over area a of the drawable's own space.
func (r *resolver) rect(part int, a area, t *texture) {
	if r.pose.m == identity && r.parent.m == identity && r.style.Features&render.Linear == 0 && t.copies(a) {
		at := vec{a.x0, a.y0}.plus(r.pose.position.minus(r.parent.near).plus(r.pose.shift)).plus(r.parent.at)
		if x, y, ok := blitAt(at, t.src, r.wanted); ok {
			r.begin(x, y, t.src.Dx(), t.src.Dy(), t)
			r.send(part)
		} else if !finite(at.x + at.y) {
			r.fail(errOverflow)
		}
		return
	}
	if corners := r.pose.corners(a, &r.parent); !a.empty() && r.trace(corners[:]) {
		r.finish(part, t, t.corners(), nil, !r.outline.upright())
	}
}

// copies reports whether t is all of an image, the right way round, at the size of a.
func (t *texture) copies(a area) bool {
	w, h := float64(t.src.Dx()), float64(t.src.Dy())
	return t.image != 0 && t.flip == 0 && !t.transpose && t.uv == area{0, 0, w, h} && a.x1-a.x0 == w && a.y1-a.y0 == h
}

// corners returns the texel positions of a part's top left, top right and bottom left.
func (t *texture) corners() [3]vec {
	uv := t.uv.corners()
	if t.transpose {
		uv[1], uv[3] = uv[3], uv[1]
	}
	if t.flip&FlipX != 0 {
		uv = [4]vec{uv[1], uv[0], uv[3], uv[2]}
	}
	if t.flip&FlipY != 0 {
		uv = [4]vec{uv[3], uv[2], uv[1], uv[0]}
	}
	return [3]vec{uv[0], uv[1], uv[3]}
}

// blitAt returns the first pixel of an unscaled copy of src whose corner is at p,
// and whether any of it falls in clip.
func blitAt(p vec, src render.Box, clip image.Rectangle) (x, y int, ok bool) {
	const beyondAnyClip = 1 << 16
	if !(p.x > -beyondAnyClip && p.x < beyondAnyClip && p.y > -beyondAnyClip && p.y < beyondAnyClip) {
		return 0, 0, false
	}
	x, y = (int(snapped(p.x))+subpixels/2-1)>>8, (int(snapped(p.y))+subpixels/2-1)>>8
	return x, y, x < clip.Max.X && y < clip.Max.Y && x+src.Dx() > clip.Min.X && y+src.Dy() > clip.Min.Y
}

func (r *resolver) trace(corners []vec) bool {
	ok, err := r.outline.trace(corners, r.sc.clip)
	if err != nil {
		r.fail(err)
	}
	return ok && r.outline.box.Overlaps(r.wanted)
}

func (r *resolver) begin(x, y, w, h int, t *texture) {
	q := &r.quad
	*q = r.style
	q.X, q.Y, q.W, q.H = int32(x)-r.sc.offsetX, int32(y)-r.sc.offsetY, uint16(w), uint16(h)
	q.Image, q.Src = t.image, t.src
}

// finish sends the traced outline. uv and colors belong to its first, second
// and last corners; colors is nil unless they differ.
func (r *resolver) finish(part int, t *texture, uv [3]vec, colors *[3]render.Pixel, edged bool) {
	o, q, d := &r.outline, &r.quad, &r.detail
	r.begin(o.box.Min.X, o.box.Min.Y, o.box.Dx(), o.box.Dy(), t)
	if edged {
		if !o.edges(&d.Edges) {
			return
		}
		q.Features |= render.Edged
	}
	g := o.gradient()
	if t.image == 0 {
		q.Features = q.Features&^render.Linear | render.Solid
	} else {
		reach := max(t.src.Dx(), t.src.Dy())
		for _, p := range uv {
			reach = max(reach, int(p.x), int(p.y), int(-p.x), int(-p.y))
		}
		d.Mapping = g.mapping(uv[0], uv[1], uv[2], reach)
		q.Features |= render.Mapped
		unmap(q, &d.Mapping)
	}
	if colors != nil {
		for c := range d.Shade {
			channel := func(corner int) float64 { return float64(colors[corner]>>(8*c)&255) + 0.5 }
			d.Shade[c] = g.plane(channel(0), channel(1), channel(2), 16)
		}
		q.Features, q.Color = q.Features|render.Shaded, render.White
	}
	r.send(part)
}

// unmap makes q a plain copy if its mapping only moves the image by whole texels.
func unmap(q *render.Quad, m *render.Mapping) {
	one := int32(1) << m.Shift
	if m.U.StepX != one || m.V.StepY != one || m.U.StepY != 0 || m.V.StepX != 0 {
		return
	}
	if q.Features&render.Linear != 0 && (m.U.Origin&(one-1) != one/2 || m.V.Origin&(one-1) != one/2) {
		return
	}
	x, y := int(m.U.Origin>>m.Shift), int(m.V.Origin>>m.Shift)
	if x < 0 || y < 0 || x+int(q.W) > q.Src.Dx() || y+int(q.H) > q.Src.Dy() {
		return
	}
	q.Src = render.BoxOf(image.Rect(x, y, x+int(q.W), y+int(q.H)).Add(q.Src.Rect().Min))
	q.Features &^= render.Mapped | render.Linear
}

// send hands the quad to the sink, with the unused parts of its detail zeroed.
func (r *resolver) send(part int) {
	q, d := &r.quad, &r.detail
	if q.Features&render.Detailed != 0 {
		if q.Features&render.Edged == 0 {
			d.Edges = [4]render.Edge{}
		}
		if q.Features&render.Mapped == 0 {
			d.Mapping = render.Mapping{}
		}
		if q.Features&render.Shaded == 0 {
			d.Shade = render.Shade{}
		}
		d.Recolors = [2]render.Recolor{}
		if q.Features&render.Recolored != 0 {
			d.Recolors = r.recolors
		}
	}
	r.sink.put(part, q, d)
}
