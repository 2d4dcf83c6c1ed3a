package damage

import (
	"image"
	"math"

	"github.com/multiplane2d/multiplane/drawable/internal/grow"
	"github.com/multiplane2d/multiplane/render"
)

// edits is what a build changed of the images, geometries and materials that quads use.
// The quads themselves may be unchanged.
type edits struct {
	images                []imageEdit // by index in the frame
	geometries, materials []uint64    // the last round in which each changed
	localReads            []localRead // by material
	round                 uint64      // counts the builds
	lastEdited            uint64      // the last round in which anything did
}

// localRead says that, in one round, a material's shader reads no further than so many texels from its own.
type localRead struct {
	round uint64
	taps  image.Point
}

type imageEdit struct {
	round   uint64
	patches []image.Rectangle
	first   image.Point // where the image's first texel lies among the patches
}

func (e *edits) reset()    { e.round++ }
func (e *edits) any() bool { return e.lastEdited == e.round }

func (e *edits) image(index uint32) *imageEdit {
	if int(index) < len(e.images) && e.images[index].round == e.round {
		return &e.images[index]
	}
	return nil
}

func (e *edits) record(rounds []uint64, index uint32) []uint64 {
	e.lastEdited = e.round
	rounds = grow.To(rounds, int(index)+1)
	rounds[index] = e.round
	return rounds
}

func (e *edits) has(rounds []uint64, index uint32) bool {
	return int(index) < len(rounds) && rounds[index] == e.round
}

// ImageChanged records the rectangles of an image that this build changed. They are in a
// plane where its first texel lies at first, and must stay as they are until the build ends.
func (d *Finder) ImageChanged(index uint32, patches []image.Rectangle, first image.Point) {
	e := &d.edits
	e.lastEdited = e.round
	e.images = grow.To(e.images, int(index)+1)
	e.images[index] = imageEdit{e.round, patches, first}
}

// GeometryChanged records that this build changed a geometry.
func (d *Finder) GeometryChanged(index uint32) {
	d.edits.geometries = d.edits.record(d.edits.geometries, index)
}

// MaterialChanged records that this build changed a material.
func (d *Finder) MaterialChanged(index uint32) {
	d.edits.materials = d.edits.record(d.edits.materials, index)
}

// MaterialReads promises, for this build, that a material's shader reads its quad's image no further
// than so many texels from the one that is sampled.
func (d *Finder) MaterialReads(index uint32, taps image.Point) {
	e := &d.edits
	e.localReads = grow.To(e.localReads, int(index)+1)
	e.localReads[index] = localRead{e.round, taps}
}

// markEdits marks where quads show what was edited. It returns false as soon as a full
// repaint is the cheaper one.
func (d *Finder) markEdits(p *render.Pass) bool {
	c := &d.changes
	for i := range p.Batches {
		batch := &p.Batches[i]
		for j, index := range batch.Quads {
			q := &d.frame.Quads[index]
			if q.Features&(render.Custom|render.Meshed) != 0 && d.usesEdits(q, &d.frame.Details[index]) {
				c.mark(batch.Boxes[j])
			} else if edit := d.edits.image(q.Image); edit != nil && q.Features&render.Solid == 0 {
				d.markPatches(edit, index, batch.Anchor(q), batch.Boxes[j].Rect())
			} else {
				continue
			}
			if c.everywhere() {
				return false
			}
		}
	}
	return true
}

// usesEdits reports whether a quad's geometry or material changed, or an image that the material reads.
func (d *Finder) usesEdits(q *render.Quad, detail *render.Detail) bool {
	e := &d.edits
	if q.Features&render.Meshed != 0 && e.has(e.geometries, detail.Geometry) {
		return true
	}
	if q.Features&render.Custom == 0 {
		return false
	}
	for _, p := range d.frame.Materials[detail.Material].Params {
		if p.Image != 0 && e.image(p.Image) != nil {
			return true
		}
	}
	return e.has(e.materials, detail.Material)
}

// markPatches marks the pixels of a quad that show a patch, or all of it if that cannot be told.
func (d *Finder) markPatches(edit *imageEdit, index uint32, anchor image.Point, box image.Rectangle) {
	q := &d.frame.Quads[index]
	src := q.Src.Rect().Add(edit.first)
	taps, local := d.tapsOf(index)
	for _, patch := range edit.patches {
		texels := patch.Intersect(src).Sub(src.Min)
		if texels.Empty() {
			continue
		}
		if !local {
			d.changes.markRect(box)
			return
		}
		pixels := image.Rectangle{Min: texels.Min.Sub(taps), Max: texels.Max.Add(taps)}
		if q.Features&render.Mapped != 0 {
			m := &d.frame.Details[index].Mapping
			pixels.Min.X, pixels.Max.X = pixelsShowing(pixels.Min.X, pixels.Max.X, src.Dx(), m.U.Origin, m.U.StepX, m.Shift, q.W)
			pixels.Min.Y, pixels.Max.Y = pixelsShowing(pixels.Min.Y, pixels.Max.Y, src.Dy(), m.V.Origin, m.V.StepY, m.Shift, q.H)
		}
		d.changes.markRect(pixels.Add(anchor).Intersect(box))
	}
}

// tapsOf returns how many texels a quad reads on each side of the nearest one. It returns false
// unless that is known, and the quad's rows and columns follow those of its image.
func (d *Finder) tapsOf(index uint32) (taps image.Point, local bool) {
	q := &d.frame.Quads[index]
	if q.Features&(render.Mapped|render.Custom|render.Meshed) == 0 {
		return taps, true
	}
	detail, reads := &d.frame.Details[index], d.edits.localReads
	if q.Features&render.Custom != 0 {
		if int(detail.Material) >= len(reads) || reads[detail.Material].round != d.edits.round {
			return taps, false
		}
		taps = reads[detail.Material].taps
	}
	if q.Features&render.Linear != 0 {
		taps = taps.Add(image.Pt(1, 1))
	}
	return taps, q.Features&render.Meshed == 0 && detail.Mapping.U.StepY == 0 && detail.Mapping.V.StepX == 0
}

// pixelsShowing returns those of a quad's pixels, along one axis, whose nearest texel is from first up to end.
// The pixels that lie outside the image's size show its edge.
func pixelsShowing(first, end, size int, origin, step int32, shift uint32, pixels uint16) (from, to int) {
	if last := int64(origin) + int64(step)*int64(pixels); step <= 0 || last > math.MaxInt32 {
		return 0, int(pixels)
	}
	before := func(texel int) int {
		count := (int64(texel)<<shift - int64(origin) + int64(step) - 1) / int64(step)
		return int(min(max(count, 0), int64(pixels)))
	}
	from, to = before(first), before(end)
	if first <= 0 {
		from = 0
	}
	if end >= size {
		to = int(pixels)
	}
	return from, to
}
