package drawable

import (
	"fmt"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/drawable/internal/images"
	"github.com/multiplane2d/multiplane/drawable/internal/quad"
	"github.com/multiplane2d/multiplane/render"
)

var (
	errBorders  = fmt.Errorf("%w nine-slice: its borders are larger than its image", ErrInvalid)
	errMeshSpan = fmt.Errorf("its mesh's size on the screen is %w of %d pixels", render.ErrLimit, MaxMeshSpan)
)

// sendLeaf sends a shape or, if f is nil, a sprite.
func (r *resolver) sendLeaf(f form, p *placement, slot uint32) {
	if f != nil {
		r.shapes.sendForm(r, f, p, slot)
	} else if e := r.image(p.Image); e != nil {
		r.sendWhole(0, e)
	}
}

func (r *resolver) sendForm(f form, p *placement, slot uint32) {
	switch f := f.(type) {
	case *Rect:
		r.sendBox(geom.Sized(f.size()))
	case *Line:
		r.sendLine(f)
	case *NineSlice:
		r.sendNineSlice(f, p)
	case *Repeat, *tilesForm, *tileMapForm:
		if r.layOut(f, p) {
			r.sendGrid(r.grid.bakeable)
		}
	case *particlesForm:
		r.sendParticles(f.List, p)
	case *pathForm:
		r.sendPath(f)
	case *meshForm:
		r.sendMesh(f.geometry, p, slot)
	}
}

func (r *resolver) sendRect(part int, a geom.Area, t quad.Texture, uv geom.Area) {
	r.send(part, r.maker.Rect(&r.quad, &r.detail, a, t, uv))
}

// sendWhole sends all of an image at its own size.
func (r *resolver) sendWhole(part int, e *images.Entry) {
	switch a, t := geom.Sized(e.Extent()), textureOf(e); {
	case r.antialiased:
		r.sendSmooth(part, a, r.anyTexture(e, t, a))
	case r.crisp || r.maker.Features&render.Linear != 0:
		r.sendStretched(part, a, e, t)
	default:
		r.send(part, r.maker.Whole(&r.quad, &r.detail, t))
	}
}

// sendBox sends a solid area that has no neighbours.
func (r *resolver) sendBox(a geom.Area) {
	if r.antialiased {
		r.sendSmooth(0, a, quad.Texture{})
	} else {
		r.sendSolid(a)
	}
}

// sendSmooth stretches all of t over an area with anti-aliased edges, which takes several parts.
func (r *resolver) sendSmooth(number int, a geom.Area, t quad.Texture) {
	m, first := &r.maker, number*quad.SmoothParts
	switch {
	case !m.Blend.IgnoresClear() && t.Image == 0:
		// Such a mode would act on all of a pixel that is hardly covered.
		r.sendRect(first, a, t, a)
	case !m.Blend.IgnoresClear():
		r.sendRect(first, a, t, t.All())
	case m.Smooth(&r.smooth, a, t):
		for part := range quad.SmoothParts {
			r.send(first+part, m.SmoothPart(&r.quad, &r.detail, &r.smooth, part))
		}
	}
}

// sendStretched stretches the texels t of the image e over an area.
func (r *resolver) sendStretched(part int, a geom.Area, e *images.Entry, t quad.Texture) {
	t = r.anyTexture(e, t, a)
	r.sendRect(part, a, t, t.All())
}

func (r *resolver) sendSolid(a geom.Area) { r.sendRect(0, a, quad.Texture{}, a) }

// stepInside makes the drawable's own space the parent of its parts, which have poses of their own.
func (r *resolver) stepInside() { r.maker.Parent = r.maker.Pose.Within(&r.maker.Parent) }

func (r *resolver) sendLine(line *Line) {
	r.stepInside()
	stroke, pose := line.stroke()
	r.maker.Pose = pose
	r.sendBox(stroke)
}

func (r *resolver) sendNineSlice(s *NineSlice, p *placement) {
	e := r.image(p.Image)
	if e == nil {
		return
	}
	src := e.Src()
	if s.Left+s.Right > src.Dx() || s.Top+s.Bottom > src.Dy() {
		r.fail(errBorders)
		return
	}
	columns := sliceAxis(s.Width, src.X0, src.X1, s.Left, s.Right)
	rows := sliceAxis(s.Height, src.Y0, src.Y1, s.Top, s.Bottom)
	for y, row := range &rows {
		for x, column := range &columns {
			e = r.image(p.Image) // Making a level of a mipmap may have moved the entry.
			t := quad.Texture{Image: e.Base(), Src: render.Box{X0: column.first, Y0: row.first, X1: column.end, Y1: row.end}}
			a := geom.Between(geom.V(column.from, row.from), geom.V(column.to, row.to))
			if !t.All().Empty() && !a.Empty() {
				r.sendStretched(len(columns)*y+x, a, e, t)
			}
		}
	}
}

// strip is a column or a row of a nine-slice.
type strip struct {
	from, to   float64
	first, end uint16 // texels
}

func sliceAxis(length float64, first, end uint16, before, after int) [3]strip {
	near, far := float64(before), length-float64(after)
	if near > far {
		near = length * float64(before) / float64(before+after)
		far = near
	}
	middle := strip{near, far, first + uint16(before), end - uint16(after)}
	if middle.first == middle.end { // the image has no middle, so stretch the texels beside it
		middle.first = max(middle.first, first+1) - 1
		middle.end = middle.first + 1
	}
	return [3]strip{{0, near, first, first + uint16(before)}, middle, {far, length, end - uint16(after), end}}
}

func (r *resolver) sendMesh(h Geometry, p *placement, slot uint32) {
	g := r.model.resources.geometry(h)
	if g == nil {
		r.fail(staleHandle(h))
		return
	}
	r.sampleAsIs()
	var t quad.Texture
	if e := r.image(p.Image); e != nil {
		t = textureOf(e)
	} else if p.Image != (Image{}) {
		return
	}
	if g.bounds.Empty() || !r.hasAttributes(&g.packed, slot) {
		return
	}
	made, tooWide := r.maker.Mesh(&r.quad, &r.detail, &quad.Mesh{Geometry: h.handle.Slot(), Bounds: g.bounds, Unit: g.unit}, t)
	if tooWide {
		r.fail(errMeshSpan)
	}
	if made && r.byTriangle {
		r.sendTriangles(&g.packed)
	} else {
		r.send(0, made)
	}
}

// hasAttributes fails unless a geometry has all that the drawable's shader reads.
func (r *resolver) hasAttributes(g *render.Geometry, slot uint32) bool {
	if r.maker.Features&render.Custom == 0 {
		return true
	}
	for _, in := range r.model.resources.material(r.model.tree.material(slot)).shader.Attributes() {
		if g.Find(in) < 0 {
			r.fail(missingAttribute(in))
			return false
		}
	}
	return true
}

func (r *resolver) sendTriangles(g *render.Geometry) {
	t := &r.triangle
	for i := range g.Triangles() {
		if !t.Set(g, &r.quad, &r.detail, i) {
			continue
		}
		x, y := int(t.Quad.X+r.scope.offsetX), int(t.Quad.Y+r.scope.offsetY)
		if geom.Reaches(x, y, int(t.Quad.W), int(t.Quad.H), &r.maker.Wanted) {
			r.sink.put(i, &t.Quad, &t.Detail)
		}
	}
}
