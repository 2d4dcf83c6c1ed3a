package drawable

import (
	"math"
	"math/bits"

	"github.com/multiplane2d/multiplane/render"
)

// A part becomes a quad in one of three ways, each a special case of the next:
// copy for an image that is only moved, upright for one that is not turned, and
// trace and finish for any.

// whole sends all of e, at its own size, with its corner at the drawable's own (0, 0).
func (r *resolver) whole(part int, e *imageEntry) {
	if r.copying() {
		r.copy(part, r.pose.base(&r.parent), e)
		return
	}
	t := e.texture()
	r.rect(part, t.all(), t, t.all())
}

// copying reports whether an image drawn at its own size is only moved.
func (r *resolver) copying() bool {
	return r.features == 0 && r.pose.m == identity() && r.parent.m == identity()
}

// copy sends all of e, if copying holds. The corner counts from the parent's near point.
func (r *resolver) copy(part int, corner vec, e *imageEntry) {
	at := corner.plus(r.parent.at)
	if x, y := pixelAfter(at.x), pixelAfter(at.y); reaches(x, y, e.src.Dx(), e.src.Dy(), &r.wanted) && nearScreen(at) {
		r.sink.putCopy(part, x, y, e, r.color, r.blend)
	} else if !finite(at.x + at.y) {
		r.fail(errOverflow)
	}
}

// rect sends the part that stretches the texels uv of t over area a of the drawable's own space.
func (r *resolver) rect(part int, a area, t texture, uv area) {
	if a.empty() {
		return
	}
	// These are the texels at the part's top left corner and, across from it, at its bottom right.
	if t.transpose {
		t.flip = t.flip>>1 | t.flip&1<<1
	}
	if t.flip&FlipX != 0 {
		uv.x0, uv.x1 = uv.x1, uv.x0
	}
	if t.flip&FlipY != 0 {
		uv.y0, uv.y1 = uv.y1, uv.y0
	}
	if own, outer := r.pose.m, r.parent.m; own.upright() && outer.upright() && !t.transpose {
		base, at := r.pose.base(&r.parent), r.parent.at
		from := outer.apply(own.apply(vec{a.x0, a.y0}).plus(base)).plus(at)
		to := outer.apply(own.apply(vec{a.x1, a.y1}).plus(base)).plus(at)
		if nearScreen(from) && nearScreen(to) && r.upright(part, from, to, t, uv) {
			return
		}
	}
	if r.pose.corners(&r.corners, a, &r.parent); r.trace() {
		var texels [3]vec
		texels[0], texels[1], texels[2] = vec{uv.x0, uv.y0}, vec{uv.x1, uv.y0}, vec{uv.x0, uv.y1}
		if t.transpose {
			texels[1], texels[2] = vec{uv.x0, uv.y1}, vec{uv.x1, uv.y0}
		}
		r.finish(part, t, &texels, !r.outline.upright())
	}
}

// upright sends a part whose opposite corners are at from and to on the screen. It
// returns false, and leaves it to trace, if the part is large.
func (r *resolver) upright(part int, from, to vec, t texture, uv area) bool {
	x0, x1, y0, y1 := int(snapped(from.x)), int(snapped(to.x)), int(snapped(from.y)), int(snapped(to.y))
	x, y := pixelFrom(min(x0, x1)), pixelFrom(min(y0, y1))
	w, h := pixelFrom(max(x0, x1))-x, pixelFrom(max(y0, y1))-y
	if max(w, h) > largeOutline {
		return false
	}
	if min(w, h) == 0 || !reaches(x, y, w, h, &r.wanted) {
		return true
	}
	if r.begin(x, y, w, h, t); r.needsMapping(t) {
		m := &r.detail.Mapping
		m.Shift = t.fractionBits(vec{uv.x0, uv.y0}, vec{uv.x1, uv.y1})
		unit := float64(uint32(1) << m.Shift)
		du, dv := (uv.x1-uv.x0)/float64(x1-x0), (uv.y1-uv.y0)/float64(y1-y0)
		m.U.Origin = fixedPoint(uv.x0+float64(du*float64(x*subpixels+subpixels/2-x0)), unit)
		m.V.Origin = fixedPoint(uv.y0+float64(dv*float64(y*subpixels+subpixels/2-y0)), unit)
		m.U.StepX, m.U.StepY, m.V.StepX, m.V.StepY = fixedPoint(du, subpixels*unit), 0, 0, fixedPoint(dv, subpixels*unit)
		r.mapped()
	}
	r.send(part)
	return true
}

// needsMapping is false for a solid part, unless a shader wants to know where in it each pixel is.
func (r *resolver) needsMapping(t texture) bool { return t.image != 0 || r.features&render.Custom != 0 }

// fractionBits returns the Shift for a part that has texel positions a and b at opposite corners.
func (t texture) fractionBits(a, b vec) uint32 {
	reach := max(t.src.Dx(), t.src.Dy())
	if t.image == 0 {
		reach = int(min(max(math.Abs(a.x), math.Abs(a.y), math.Abs(b.x), math.Abs(b.y)), 1<<21-1)) + 1
	}
	return uint32(30 - bits.Len(uint(reach-1)))
}

func (r *resolver) trace() bool {
	ok, err := r.outline.trace(&r.corners, &r.sc.clip)
	if err != nil {
		r.fail(err)
	}
	box := &r.outline.box
	return ok && reaches(box.Min.X, box.Min.Y, box.Max.X-box.Min.X, box.Max.Y-box.Min.Y, &r.wanted)
}

// finish sends the traced outline. uv belongs to its first, second and last corners.
func (r *resolver) finish(part int, t texture, uv *[3]vec, edged bool) {
	o, q, d := &r.outline, &r.quad, &r.detail
	r.begin(o.box.Min.X, o.box.Min.Y, o.box.Max.X-o.box.Min.X, o.box.Max.Y-o.box.Min.Y, t)
	if edged {
		if r.filled |= render.Edged; !o.edges(&d.Edges) {
			return
		}
		q.Features |= render.Edged
	}
	if r.needsMapping(t) {
		var g gradient
		g.set(o)
		m := &d.Mapping
		m.Shift = t.fractionBits(uv[1], uv[2])
		m.U, m.V = g.plane(uv[0].x, uv[1].x, uv[2].x, m.Shift), g.plane(uv[0].y, uv[1].y, uv[2].y, m.Shift)
		r.mapped()
	}
	r.send(part)
}

// begin starts a quad whose first pixel is (x, y).
func (r *resolver) begin(x, y, w, h int, t texture) {
	q := &r.quad
	q.X, q.Y, q.W, q.H = int32(x)-r.sc.offsetX, int32(y)-r.sc.offsetY, uint16(w), uint16(h)
	q.Src, q.Image, q.Color, q.Blend, q.Features = t.src, t.image, r.color, r.blend, r.features
	if t.image == 0 {
		q.Features = r.features&^render.Linear | render.Solid
	}
}

// mapped gives the quad the detail's mapping, or makes it a plain copy if that only
// moves the image by whole texels. A shader must go on seeing all of the image.
func (r *resolver) mapped() {
	q, m := &r.quad, &r.detail.Mapping
	q.Features |= render.Mapped
	one := int32(1) << m.Shift
	if m.U.StepX != one || m.V.StepY != one || m.U.StepY != 0 || m.V.StepX != 0 || q.Features&render.Custom != 0 {
		return
	}
	if q.Features&render.Linear != 0 && (m.U.Origin&(one-1) != one/2 || m.V.Origin&(one-1) != one/2) {
		return
	}
	x, y := int(m.U.Origin>>m.Shift), int(m.V.Origin>>m.Shift)
	if x < 0 || y < 0 || x+int(q.W) > q.Src.Dx() || y+int(q.H) > q.Src.Dy() {
		return
	}
	left, top := q.Src.X0+uint16(x), q.Src.Y0+uint16(y)
	q.Src, q.Features = render.Box{X0: left, Y0: top, X1: left + q.W, Y1: top + q.H}, q.Features&^(render.Mapped|render.Linear)
}

func (r *resolver) send(part int) {
	r.seal()
	r.sink.put(part, &r.quad, &r.detail)
}

// seal completes the quad's detail, and zeroes its unused parts.
func (r *resolver) seal() {
	q, d := &r.quad, &r.detail
	if q.Features&render.Detailed != 0 {
		unused := r.filled &^ q.Features
		if unused&render.Edged != 0 {
			d.Edges = [4]render.Edge{}
		}
		if q.Features&(render.Mapped|render.Meshed) == 0 {
			d.Mapping = render.Mapping{}
		}
		if unused&render.Meshed != 0 {
			d.Geometry = 0
		}
		if d.Material = 0; q.Features&render.Custom != 0 {
			d.Material = r.materialSlot
		}
		if unused&render.Recolored != 0 {
			d.Recolors = [2]render.Recolor{}
		} else if q.Features&render.Recolored != 0 {
			d.Recolors = r.recolors
		}
		r.filled = q.Features
	}
}
