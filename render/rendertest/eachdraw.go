package rendertest

import (
	"image"
	"slices"

	"github.com/multiplane2d/multiplane/render"
)

// eachDrawOverEqualBackdrop takes random frames apart, so that each quad is held to
// the bound of a single draw, whatever its mode and however deep it lies.
func eachDrawOverEqualBackdrop(s *subject, r Random) {
	tolerance, scene := s.inexact(), r.New()
	var made uint64
	for i := range scaled(60) {
		f := s.next(scene)
		if i%30 != 0 {
			continue
		}
		targets, err := referenceTargets(f)
		s.must(err)
		f = withLooseTriangles(f)
		images := slices.Clone(f.Images)
		for _, p := range f.Passes {
			backdrop := s.reference(alone(f, images, render.Pass{Bounds: p.Bounds, Background: p.Background, Version: p.Version}))
			for n, layer := range layers(p) {
				made++
				single := overBackdrop(f, images, backdrop, layer)
				single.System += made << 32
				backdrop = s.reference(single)
				s.same(s.shoot(single), backdrop, within(tolerance), "frame %d, image %d, layer %d", i, p.Target, n)
			}
			images[p.Target].Pix = targets[p.Target]
		}
	}
}

// withLooseTriangles returns a copy of f in which each triangle of a mesh is a quad, and so a draw, of its own.
func withLooseTriangles(f *render.Frame) *render.Frame {
	loose := *f
	loose.Quads, loose.Details, loose.Versions, loose.Passes = nil, nil, nil, slices.Clone(f.Passes)
	for i := range loose.Passes {
		batches := slices.Clone(loose.Passes[i].Batches)
		for j, b := range batches {
			batches[j].Quads, batches[j].Boxes = nil, nil
			for k, index := range b.Quads {
				for q, d := range pieces(f, index) {
					if box := q.Bounds(b.Anchor(q)).Intersect(b.Boxes[k].Rect()); !box.Empty() {
						batches[j].Quads, batches[j].Boxes = append(batches[j].Quads, uint32(len(loose.Quads))), append(batches[j].Boxes, render.BoxOf(box))
						loose.Quads, loose.Details, loose.Versions = append(loose.Quads, *q), append(loose.Details, *d), append(loose.Versions, 1)
					}
				}
			}
		}
		loose.Passes[i].Batches = batches
	}
	return &loose
}

// layers cuts a pass into runs of quads that do not overlap, each quad in a batch of its own.
func layers(p render.Pass) [][]render.Batch {
	var all [][]render.Batch
	for _, b := range p.Batches {
		for i, box := range b.Boxes {
			overlaps := func(earlier render.Batch) bool { return earlier.Boxes[0].Rect().Overlaps(box.Rect()) }
			if len(all) == 0 || slices.ContainsFunc(all[len(all)-1], overlaps) {
				all = append(all, nil)
			}
			one := b
			one.Quads, one.Boxes = b.Quads[i:i+1], b.Boxes[i:i+1]
			all[len(all)-1] = append(all[len(all)-1], one)
		}
	}
	return all
}

// overBackdrop returns a frame that draws batches of f over a given picture. That is
// drawn on clear pixels, which leaves hardware nothing to round.
func overBackdrop(f *render.Frame, images []render.Image, backdrop *image.RGBA, batches []render.Batch) *render.Frame {
	const version = 1 << 62 // none that a system reaches
	r, size := backdrop.Rect, backdrop.Rect.Size()
	first := render.Batch{Clip: r, Quads: []uint32{uint32(len(f.Quads))}, Boxes: []render.Box{render.BoxOf(r)}}
	single := alone(f, append(slices.Clip(images), render.Image{Pix: pixelsOf(backdrop), Width: size.X, Height: size.Y, Version: version}),
		render.Pass{Bounds: r, Batches: append([]render.Batch{first}, batches...), Version: version + 1})
	single.Versions = append(slices.Clip(f.Versions), 1)
	single.Quads = append(slices.Clip(f.Quads), render.Quad{
		X: int32(r.Min.X), Y: int32(r.Min.Y), W: uint16(size.X), H: uint16(size.Y),
		Src: render.BoxOf(image.Rectangle{Max: size}), Image: uint32(len(images)), Color: render.White,
	})
	return single
}
