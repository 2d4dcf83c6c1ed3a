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
	// putCopy is put for all of an image, unchanged, with its first pixel at (x, y).
	putCopy(part, x, y int, e *imageEntry, color render.Pixel, blend render.Blend)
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
		r.pose = poseOf(&d.props, e.extent(), r.sc.snap)
		r.whole(0, e)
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
	if corners := r.pose.corners(a, &r.parent); !a.empty() && r.trace(corners[:]) {
		r.finish(part, t, t.corners(), nil, !r.outline.upright())
	}
}

// copying reports whether an image drawn at its own size is only moved.
func (r *resolver) copying() bool {
	return r.style.Features == 0 && r.pose.m == identity && r.parent.m == identity
}

// whole sends all of e, at its own size, with its corner at the drawable's own (0, 0).
func (r *resolver) whole(part int, e *imageEntry) {
	if r.copying() {
		r.copy(part, r.pose.base(&r.parent), e)
		return
	}
	t := e.texture()
	r.rect(part, t.uv, &t)
}

// copy is the short way to the same quad as rect's, if copying holds. The corner
// counts from the parent's near point.
func (r *resolver) copy(part int, corner vec, e *imageEntry) {
	at := corner.plus(r.parent.at)
	if x, y := pixelAfter(at.x), pixelAfter(at.y); reaches(x, y, e.src.Dx(), e.src.Dy(), &r.wanted) && nearScreen(at) {
		r.sink.putCopy(part, x, y, e, r.style.Color, r.style.Blend)
	} else if !finite(at.x + at.y) {
		r.fail(errOverflow)
	}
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

// nearScreen reports whether p is small enough for pixelAfter. Anything further
// away is off every screen by more than the size of any image.
func nearScreen(p vec) bool { return float64(p.x*p.x)+float64(p.y*p.y) < 1<<34 }

// pixelAfter is firstPixel in whole numbers.
func pixelAfter(x float64) int { return (int(snapped(x)) + subpixels/2 - 1) >> 8 }

// reaches reports whether a rectangle overlaps clip. It branches once, on the signs
// of all four differences, since which side a sprite is off cannot be predicted.
func reaches(x, y, width, height int, clip *image.Rectangle) bool {
	return (x-clip.Max.X)&(y-clip.Max.Y)&(clip.Min.X-x-width)&(clip.Min.Y-y-height) < 0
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
