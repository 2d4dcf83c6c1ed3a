package remote

import (
	"bytes"
	"image"

	"github.com/multiplane2d/multiplane/render"
)

// picture is the screen as a client has it. The node keeps an exact copy, and so knows what to send.
type picture struct {
	pix  []render.Pixel
	size image.Point
}

// prepare readies p for the pixels of a frame.
func (p *picture) prepare(size, scroll image.Point) {
	if size != p.size {
		*p = picture{make([]render.Pixel, size.X*size.Y), size}
	}
	// What wraps round from one row to the next lands where the frame has damage.
	if step := scroll.Y*size.X + scroll.X; step > 0 {
		copy(p.pix[step:], p.pix)
	} else if step < 0 {
		copy(p.pix, p.pix[-step:])
	}
}

// block is how many pixels are compared as one. Shorter gaps are not worth a new run.
const block = 16

// update copies a row of pixels to (x, y), and sends those that differ.
func (p *picture) update(w *writer, row []render.Pixel, x, y int) {
	at := y*p.size.X + x
	old := p.pix[at:][:len(row)]
	same := func(from, to int) bool { return bytes.Equal(render.Bytes(old[from:to]), render.Bytes(row[from:to])) }
	if same(0, len(row)) {
		return
	}
	for from := 0; from < len(row); from += block {
		to := from
		for to < len(row) && !same(to, min(to+block, len(row))) {
			to = min(to+block, len(row))
		}
		if to == from {
			continue
		}
		first, end := from, to
		for old[first] == row[first] {
			first++
		}
		for old[end-1] == row[end-1] {
			end--
		}
		copy(old[first:end], row[first:end])
		put(w, run{uint32(at + first), uint32(end - first)})
		w.write(render.Bytes(row[first:end]))
		from = to
	}
}

// receive takes the runs of a reply about region.
func (p *picture) receive(r *reader, region image.Rectangle) error {
	for left := area(region); ; {
		next := get[run](r)
		if r.fault != nil || next.Count == 0 {
			return r.fault
		}
		left -= int64(next.Count)
		if left < 0 || !p.contains(region, next) {
			return malformed("it has pixels that were not asked for")
		}
		r.read(render.Bytes(p.pix[next.At:][:next.Count]))
	}
}

// contains reports whether a run lies within one row of region.
func (p *picture) contains(region image.Rectangle, r run) bool {
	width := int64(max(p.size.X, 1))
	x, y := int64(r.At)%width, int64(r.At)/width
	across := x >= int64(region.Min.X) && x+int64(r.Count) <= int64(region.Max.X)
	return across && y >= int64(region.Min.Y) && y < int64(region.Max.Y)
}

// read copies the pixels at dst.Rect, which is not empty.
func (p *picture) read(dst *image.RGBA) {
	for y := dst.Rect.Min.Y; y < dst.Rect.Max.Y; y++ {
		copy(dst.Pix[dst.PixOffset(dst.Rect.Min.X, y):], render.Bytes(p.pix[y*p.size.X:][dst.Rect.Min.X:dst.Rect.Max.X]))
	}
}
