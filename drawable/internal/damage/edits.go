package damage

import (
	"image"

	"github.com/multiplane2d/multiplane/drawable/internal/grow"
	"github.com/multiplane2d/multiplane/render"
)

// edits is what a build changed of the images, geometries and materials that quads use.
// The quads themselves may be unchanged.
type edits struct {
	images                []imageEdit // by index in the frame
	geometries, materials []uint64    // the last round in which each changed
	round                 uint64      // counts the builds
	lastEdited            uint64      // the last round in which anything did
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
				d.markPatches(edit, q, batch.Anchor(q), batch.Boxes[j].Rect())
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

// markPatches marks the pixels of a copy that show a patch, or all of any other quad that shows one.
func (d *Finder) markPatches(edit *imageEdit, q *render.Quad, anchor image.Point, box image.Rectangle) {
	src := q.Src.Rect().Add(edit.first)
	isCopy := q.Features&(render.Mapped|render.Custom|render.Meshed) == 0
	for _, patch := range edit.patches {
		if isCopy {
			d.changes.markRect(patch.Sub(src.Min).Add(anchor).Intersect(box))
		} else if patch.Overlaps(src) {
			d.changes.markRect(box)
			return
		}
	}
}
