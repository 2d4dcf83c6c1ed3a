package remote

import (
	"fmt"
	"image"
	"unsafe"

	"github.com/multiplane2d/multiplane/render"
)

// The software renderer's assembly checks no bounds, so everything in the contract of
// render.Frame on which an address depends is checked here, in store.go or in
// check_mesh.go. No address depends on a colour: one that is not premultiplied only
// spoils its sender's picture, as damage that is understated does.

const (
	leastShift, mostShift = 9, 30
	mostMeshShift         = 19
	mostEdgeStep          = 1 << 30
	mostEdgeOffset        = 1 << 47
	mostSpan              = 1 << 30
)

// quadProblem says what is wrong with a quad in itself. d is nil unless it is Detailed.
func quadProblem(q *render.Quad, d *render.Detail) string {
	const mapsItself = render.Solid | render.Mapped | render.Meshed
	switch features := q.Features; {
	case q.Blend >= render.BlendCount:
		return "has an unknown blend mode"
	case features&render.Solid == 0 && (q.W > render.MaxImageSide || q.H > render.MaxImageSide):
		return "is too large" // renderers hold the anchor of one with texels in 16 bits
	case features&render.Solid == 0 && (q.Src.Dx() <= 0 || q.Src.Dy() <= 0):
		return "has no texels"
	case features&mapsItself == 0 && (q.Src.Dx() != int(q.W) || q.Src.Dy() != int(q.H)):
		return "is a copy of texels of another size"
	case d == nil:
		return ""
	case features&render.Meshed != 0 && features&(render.Mapped|render.Shaded|render.Edged) != 0:
		return "is a mesh with the features of a triangle"
	case features&render.Meshed != 0 && d.Mapping.Shift > mostMeshShift,
		features&render.Mapped != 0 && (d.Mapping.Shift < leastShift || d.Mapping.Shift > mostShift):
		return "has a shift out of range"
	}
	for _, e := range &d.Edges {
		if min(e.A, e.B) < -mostEdgeStep || max(e.A, e.B) > mostEdgeStep || e.C < -mostEdgeOffset || e.C > mostEdgeOffset {
			return "has an edge out of range"
		}
	}
	for i := range d.Recolors {
		// Any byte may have arrived where Go expects a bool.
		if c := &d.Recolors[i]; c.Weight > 256 || *(*uint8)(unsafe.Pointer(&c.ByValue)) > 1 {
			return "has a colour effect out of range"
		}
	}
	return ""
}

// check completes the frame that was received with its batches and boxes, and the
// capabilities that it cannot be drawn without. If there is no error, it is safe to draw.
func (s *store) check(mostWork int64) (total load, err error) {
	for i := range s.frame.Passes {
		p := &s.frame.Passes[i]
		held := s.images[p.Target].pass
		items := total.items
		if err := s.checkPass(p, held, &total, mostWork); err != nil {
			return total, err
		}
		// Each rectangle of damage is a walk through the pass's items.
		total.work += area(p.Bounds) + itemWork + (total.items-items)*int64(len(held.damage))
		total.bands = max(total.bands, int64(p.Bounds.Dy()/bandRows+2))
		held.checked = s.frame.Seq
		if total.work > mostWork {
			return total, tooMuchWork(mostWork)
		}
	}
	if len(s.frame.Passes) > 1 {
		s.frame.Requires |= render.CapTargets
	}
	return total, nil
}

func tooMuchWork(most int64) error {
	return fmt.Errorf("the frame's work is %w of %d pixels", render.ErrLimit, most)
}

func (s *store) checkPass(p *render.Pass, held *heldPass, total *load, mostWork int64) error {
	if int64(len(held.order))*itemWork > mostWork-total.work {
		return tooMuchWork(mostWork)
	}
	held.drawn = grown(held.drawn[:0], len(held.batches))
	held.boxes = grown(held.boxes, len(held.order))
	rows, order, boxes := held.rows, held.order, held.boxes
	for i, from := range held.batches {
		if from.Quads == 0 || !has(order, from.Quads-1) || !from.Clip.plausible() {
			return malformed("batch %d of target %d has no quads or no clip", i, p.Target)
		}
		b := &held.drawn[i]
		b.OffsetX, b.OffsetY = from.OffsetX, from.OffsetY
		b.Clip = from.Clip.widen()
		b.Flat = from.Flat
		b.Quads, order = order[:from.Quads], order[from.Quads:]
		b.Boxes, boxes = boxes[:from.Quads], boxes[from.Quads:]
		if from.Rows != 0 {
			if !has(rows, from.Rows-1) || int(from.Rows) != b.Clip.Dy() {
				return malformed("batch %d of target %d has not a span for each row", i, p.Target)
			}
			b.Rows, rows = rows[:from.Rows], rows[from.Rows:]
			s.frame.Requires |= render.CapTurnedClips
		}
		for _, span := range b.Rows {
			if min(span.X0, span.X1) < 0 || max(span.X0, span.X1) > mostSpan {
				return malformed("batch %d of target %d has a span out of range", i, p.Target)
			}
		}
		if err := s.checkBatch(b, held, total, mostWork); err != nil {
			return err
		}
	}
	if len(order) > 0 || len(rows) > 0 {
		return malformed("target %d has quads or spans in no batch", p.Target)
	}
	p.Batches = held.drawn
	return nil
}

func (s *store) checkBatch(b *render.Batch, in *heldPass, total *load, mostWork int64) error {
	f := &s.frame
	for k, i := range b.Quads {
		if !has(f.Quads, i) {
			return malformed("quad %d does not exist", i)
		}
		q := &f.Quads[i]
		x, y := int64(q.X+b.OffsetX), int64(q.Y+b.OffsetY)
		x0, y0 := max(x, int64(b.Clip.Min.X)), max(y, int64(b.Clip.Min.Y))
		x1, y1 := min(x+int64(q.W), int64(b.Clip.Max.X)), min(y+int64(q.H), int64(b.Clip.Max.Y))
		if x0 >= x1 || y0 >= y1 || !image.Rect(int(x0), int(y0), int(x1), int(y1)).In(in.bounds) {
			return malformed("quad %d is outside its clip or its pass", i)
		}
		box := render.Box{X0: uint16(x0), Y0: uint16(y0), X1: uint16(x1), Y1: uint16(y1)}
		b.Boxes[k] = box
		if q.Features&render.Solid == 0 && !s.readable(q.Image, q.Src) {
			return malformed("quad %d reads texels that do not exist", i)
		}
		total.add(1, drawnQuadBytes, (x1-x0)*(y1-y0), y1-y0)
		if q.Features&render.Meshed != 0 {
			if err := s.checkMesh(&f.Details[i], box, total); err != nil {
				return err
			}
		}
		if q.Features&render.Custom != 0 {
			if err := s.checkCustom(q, &f.Details[i]); err != nil {
				return err
			}
		}
		if total.work > mostWork {
			return tooMuchWork(mostWork)
		}
	}
	return nil
}

// add counts items whose boxes have so many pixels and rows between them.
func (l *load) add(items, bytesEach, pixels, rows int64) {
	l.items += items
	l.bytes += items * bytesEach
	l.work += items*itemWork + pixels
	l.pieces += 2*items + rows/bandRows // an item may reach into one more band at each end
}

// readable reports whether src is in a bitmap, or in a target that this frame has drawn already.
func (s *store) readable(i uint32, src render.Box) bool {
	if i == 0 || !has(s.images, i) {
		return false
	}
	img := &s.frame.Images[i]
	if pass := s.images[i].pass; img.Pix == nil && (pass == nil || pass.checked != s.frame.Seq) {
		return false
	}
	return src.X0 <= src.X1 && int(src.X1) <= img.Width && src.Y0 <= src.Y1 && int(src.Y1) <= img.Height
}

// checkCustom follows checkMesh, if the quad is a mesh.
func (s *store) checkCustom(q *render.Quad, d *render.Detail) error {
	f := &s.frame
	if !has(f.Materials, d.Material) || f.Materials[d.Material].Version == 0 {
		return malformed("material %d does not exist", d.Material)
	}
	m, held := &f.Materials[d.Material], &s.materials[d.Material]
	f.Requires |= m.Shader.Requires()
	for _, attribute := range m.Shader.Attributes() {
		if q.Features&render.Meshed == 0 || f.Geometries[d.Geometry].Find(attribute) < 0 {
			return malformed("material %d needs the attribute %s", d.Material, attribute.Name)
		}
	}
	// Later passes can read all that earlier ones can, so once in a frame is enough.
	if held.checked == f.Seq {
		return nil
	}
	for _, p := range m.Params {
		if p.Image != 0 && !s.readable(p.Image, p.Src) {
			return malformed("material %d reads texels that do not exist", d.Material)
		}
	}
	held.checked = f.Seq
	return nil
}
