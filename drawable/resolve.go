package drawable

import (
	"fmt"
	"image"
	"image/color"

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

	color    render.Pixel
	blend    render.Blend
	features render.Features // before those of the geometry
	err      error           // the first thing that could not be drawn

	// recolors is for these effects, which neighbours tend to share.
	recolors [2]render.Recolor
	tint     Tint
	light    int8
	flash    color.NRGBA

	// If features has Custom.
	material     *material
	materialSlot uint32

	// wholeMeshes is whether the sink takes a mesh as one quad, and not as triangles.
	wholeMeshes bool
	triangle    render.Triangle

	quad    render.Quad
	detail  render.Detail
	filled  render.Features // the fields of detail that may not be zero
	corners [4]vec
	outline outline
}

// texture is the texels that a part shows. It is small enough to stay in registers.
type texture struct {
	image     uint32 // 0 for solid white
	src       render.Box
	flip      Flip
	transpose bool // before flip
}

func (e *imageEntry) texture() texture { return texture{image: e.base, src: e.src} }

func (t texture) all() area { return area{0, 0, float64(t.src.Dx()), float64(t.src.Dy())} }

// resolve sends the quads of the sprite or shape in slot i to the sink.
func (r *resolver) resolve(i uint32) error {
	d := &r.s.slots[i]
	r.styleAs(d)
	r.parent = r.sc.space
	if n := r.s.nodes[d.node]; d.flags&custom != 0 && !r.useMaterial(r.s.materialOf[i], n != nil && n.meshed, n == nil || n.single && !n.meshed) {
		return r.err
	}
	if d.node != 0 {
		form := r.s.nodes[d.node].form
		r.pose.set(&d.props, form.size(), r.sc.snap)
		form.resolve(r, &d.props)
	} else if e := r.image(d.props.Image); e != nil {
		r.pose.set(&d.props, e.extent(), r.sc.snap)
		r.whole(0, e)
	}
	return r.err
}

func (r *resolver) styleAs(d *slot) {
	p := &d.props
	r.color, r.blend, r.features, r.err = d.factor, d.blend, 0, nil
	if p.Filter == Linear {
		r.features |= render.Linear
	}
	if p.recolored() {
		r.features |= render.Recolored
		if p.Tint != r.tint || p.Light != r.light || p.Flash != r.flash {
			r.recolors, r.tint, r.light, r.flash = p.recolors(), p.Tint, p.Light, p.Flash
		}
	}
}

// resolveMask sends the quad that multiplies a group by its mask. The scope is
// the group's, whose clip is already cut to the mask.
func (r *resolver) resolveMask(i uint32) error {
	f := r.s.familyOf(i)
	r.styleAs(&r.s.slots[i])
	r.color, r.blend, r.features = render.White, render.Keep, r.features&render.Linear
	r.pose, r.parent = pose{m: identity()}, r.sc.space
	e := r.s.images.find(f.Mask)
	r.pose.corners(&r.corners, f.maskArea(e), &r.parent)
	if size := e.extent(); r.trace() {
		// The clip has the edges. With a second set, rounding could leave pixels unmasked.
		r.finish(0, e.texture(), &[3]vec{{}, {size.x, 0}, {0, size.y}}, false)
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
