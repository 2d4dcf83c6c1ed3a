package channel

import (
	"image"
	"image/draw"

	"github.com/multiplane2d/multiplane/render"
)

// picture is the composed screen.
type picture struct {
	// Channels read back into scratch, and only what succeeded reaches front, so a
	// read that fails halfway spoils nothing.
	front, scratch image.RGBA
	bounds, drawn  image.Rectangle
	changed        []image.Rectangle
	resized        bool   // the last frame changed bounds
	version        uint64 // counts frames

	// holder, unless it is nil, drew the last frame directly, and front lags behind
	// it: by changed, or with lagsFar by all of drawn.
	holder  render.Renderer
	lagsFar bool
	reader  image.RGBA // a part of scratch
}

// aim starts frame f.
func (p *picture) aim(f *render.Frame) {
	bounds := f.Screen().Bounds
	p.version++
	p.resized, p.bounds, p.drawn, p.changed = bounds != p.bounds, bounds, f.Region.Intersect(bounds), p.changed[:0]
}

// begin readies the picture for channels to draw f.
func (p *picture) begin(f *render.Frame) {
	p.aim(f)
	p.allocate()
	p.holder = nil
}

func (p *picture) allocate() {
	if p.front.Rect == p.bounds {
		return
	}
	old := p.front
	p.front, p.scratch = *image.NewRGBA(p.bounds), *image.NewRGBA(p.bounds)
	copyRect(&p.front, &old, old.Rect.Intersect(p.bounds)) // for views that no channel draws
}

// commit moves the changed parts from scratch to front.
func (p *picture) commit() {
	if pixels(p.changed...) == pixels(p.bounds) {
		p.front.Pix, p.scratch.Pix = p.scratch.Pix, p.front.Pix
	} else {
		for _, r := range p.changed {
			copyRect(&p.front, &p.scratch, r)
		}
	}
	if p.resized && !p.bounds.Empty() {
		p.changed = append(p.changed[:0], p.bounds)
	}
}

// leaveWith notes that r has drawn f, and puts off reading it until that is needed.
func (p *picture) leaveWith(r render.Renderer, f *render.Frame, held *render.Retained) {
	p.aim(f)
	p.holder, p.lagsFar = r, p.holder != nil
	p.changed = held.Refresh(p.changed, f, f.Screen(), p.drawn)
}

// catchUp reads back what was left with a renderer.
func (p *picture) catchUp() error {
	if p.holder == nil {
		return nil
	}
	p.allocate()
	missed := p.changed
	if p.lagsFar {
		missed = []image.Rectangle{p.drawn}
	}
	if err := readBack(p.holder, &p.scratch, &p.reader, missed); err != nil {
		return err
	}
	p.holder = nil
	if p.lagsFar {
		copyRect(&p.front, &p.scratch, p.drawn)
	} else {
		p.commit()
	}
	return nil
}

func (p *picture) read(dst *image.RGBA) error {
	if p.holder != nil {
		return p.holder.Read(dst)
	}
	if err := render.CheckRead(dst.Rect, p.drawn); err != nil {
		return err
	}
	copyRect(dst, &p.front, dst.Rect)
	return nil
}

func copyRect(dst, src *image.RGBA, r image.Rectangle) { draw.Draw(dst, r, src, r.Min, draw.Src) }

// A call of Read is taken to cost as much as this many pixels. Past manyReads
// calls, one for the box round them all is made instead, if that is cheaper.
const pixelsPerRead, manyReads = 2000, 32

// readBack reads at least the given parts of what r last drew into dst. It
// overwrites window, which saves allocating one.
func readBack(r render.Renderer, dst, window *image.RGBA, parts []image.Rectangle) error {
	if box := around(parts); len(parts) > manyReads && pixels(parts...)+len(parts)*pixelsPerRead > pixels(box) {
		parts = []image.Rectangle{box}
	}
	for _, part := range parts {
		if part.Empty() {
			continue
		}
		pix := dst.Pix[dst.PixOffset(part.Min.X, part.Min.Y):dst.PixOffset(part.Max.X, part.Max.Y-1)]
		*window = image.RGBA{Pix: pix, Stride: dst.Stride, Rect: part}
		if err := r.Read(window); err != nil {
			return err
		}
	}
	return nil
}

func around(rects []image.Rectangle) (box image.Rectangle) {
	for _, r := range rects {
		box = box.Union(r)
	}
	return box
}
