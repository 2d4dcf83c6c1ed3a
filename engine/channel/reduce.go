package channel

import "github.com/multiplane2d/multiplane/render"

// CapsOptional is the capabilities that a view may merely desire. Without them,
// linear sampling becomes nearest, colour effects are dropped, a shader's quad is drawn
// plainly and a command draws nothing. What the application's own bits mean is its business.
const CapsOptional = render.CapLinearFilter | render.CapColorEffects | capsCustom | capsApplication

// reductions holds the reduced copies of one frame, and their memory between frames.
type reductions struct {
	all  []*reduction
	made int
}

func (rs *reductions) begin() { rs.made = 0 }

// end lets go of what the copies share with the frame.
func (rs *reductions) end() {
	for _, r := range rs.all[:rs.made] {
		clear(r.images)
		clear(r.passes)
		clear(r.batches)
		r.frame = render.Frame{}
	}
}

// fit returns f, or a copy of it that needs no more than have.
func (rs *reductions) fit(f *render.Frame, have render.Caps) *render.Frame {
	if f.Requires&^have == 0 {
		return f
	}
	// Counting what the scene does not use just now keeps the copy's versions steady.
	without := (capsLocal | f.Requires) &^ have
	for _, r := range rs.all[:rs.made] {
		if r.without == without {
			return &r.frame
		}
	}
	if rs.made == len(rs.all) {
		rs.all = append(rs.all, &reduction{})
	}
	r := rs.all[rs.made]
	rs.made++
	r.build(f, without)
	return &r.frame
}

// reduction is a frame without some capabilities. Quads that use optional ones are
// simplified. Those that use others are removed: they lie outside the view that the
// copy is for, and its channels must not meet them.
//
// The copy belongs to the same system, so that renderers keep their images. Whatever
// may look different gets a version of its own, made from the original's, so the
// original's damage also leads from one copy to the next.
type reduction struct {
	without render.Caps
	salt    uint64
	frame   render.Frame

	images   []render.Image
	quads    []render.Quad
	details  []render.Detail
	versions []uint32
	passes   []render.Pass
	batches  []render.Batch
	order    []uint32
	boxes    []render.Box
}

func (r *reduction) build(f *render.Frame, without render.Caps) {
	// Versions count up from 1, so those with scrambled high bits are not in use.
	const scramble = 0x9e3779b97f4a7c15
	r.without, r.salt = without, uint64(without^without>>32)*scramble|1<<63

	r.images = append(r.images[:0], f.Images...)
	r.quads, r.details, r.versions = sized(r.quads, len(f.Quads)), sized(r.details, len(f.Details)), sized(r.versions, len(f.Versions))
	r.passes, r.batches, r.order, r.boxes = r.passes[:0], r.batches[:0], r.order[:0], r.boxes[:0]
	for _, p := range f.Passes {
		img := &r.images[p.Target]
		if p.Target != 0 && without&render.CapTargets != 0 {
			*img = render.Image{}
			continue
		}
		first := len(r.batches)
		for i := range p.Batches {
			r.addBatch(f, p.Batches[i])
		}
		p.Batches, p.Version, p.Since = r.batches[first:], r.version(p.Version), r.version(p.Since)
		img.Version, img.Since = r.version(img.Version), r.version(img.Since)
		r.passes = append(r.passes, p)
	}
	r.frame = *f
	r.frame.Requires &^= without
	r.frame.Images, r.frame.Passes = r.images, r.passes
	r.frame.Quads, r.frame.Details, r.frame.Versions = r.quads, r.details, r.versions
}

func (r *reduction) version(original uint64) uint64 {
	if original == 0 {
		return 0
	}
	return original ^ r.salt
}

func (r *reduction) addBatch(f *render.Frame, b render.Batch) {
	if batchUses(&b)&r.without != 0 {
		return
	}
	first := len(r.order)
	for j, i := range b.Quads {
		if r.addQuad(f, i) {
			r.order, r.boxes = append(r.order, i), append(r.boxes, b.Boxes[j])
		}
	}
	b.Quads, b.Boxes = r.order[first:], r.boxes[first:]
	if len(b.Quads) > 0 {
		r.batches = append(r.batches, b)
	}
}

// addQuad copies quad i, and reports whether it is still drawn.
func (r *reduction) addQuad(f *render.Frame, i uint32) bool {
	lost := quadUses(f, i) & r.without
	if lost&f.Requires&^CapsOptional != 0 || lost&render.CapCommands != 0 {
		return false
	}
	q := &r.quads[i]
	*q, r.versions[i] = f.Quads[i], f.Versions[i]
	if q.Features&render.Detailed != 0 {
		r.details[i] = f.Details[i]
	}
	if lost == 0 {
		return true
	}
	r.versions[i] ^= uint32(r.salt >> 32)
	if lost&render.CapLinearFilter != 0 {
		q.Features &^= render.Linear
	}
	if lost&render.CapColorEffects != 0 {
		q.Features, r.details[i].Recolors = q.Features&^render.Recolored, [2]render.Recolor{}
	}
	if lost&capsCustom != 0 {
		q.Features, r.details[i].Material = q.Features&^render.Custom, 0
		if q.Features&(render.Solid|render.Meshed) == render.Solid { // only the shader read its mapping
			q.Features, r.details[i].Mapping = q.Features&^(render.Mapped|render.Linear), render.Mapping{}
		}
	}
	return true
}
