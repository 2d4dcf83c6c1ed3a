package images

import (
	"image"
	"slices"

	"github.com/multiplane2d/multiplane/render"
)

// resampling is a copy of a rectangle of an image at another size, such as a level of a mipmap.
// Each image has its own, made from its own texels, so that neighbours in a sheet never mix.
type resampling struct {
	src  render.Box // in the image's bitmap
	size image.Point
	slot uint32
	from uint32 // the slot of the larger copy that it is made from, or 0 for the image itself
}

// Resampled returns the slot of the copy that [Table.Resample] made, or 0 if there is none.
func (e *Entry) Resampled(src render.Box, size image.Point) uint32 {
	for i := range e.resamplings {
		if c := &e.resamplings[i]; c.size == size && c.src == src {
			return c.slot
		}
	}
	return 0
}

// Halved returns the length of the next level of a mipmap.
func Halved(length int) int { return (length + 1) / 2 }

// Resample returns the slot of a copy of the texels src of an image, at the given size. Along
// each axis that size is a whole multiple of src's, or what halving it several times gives.
// The copy is kept, and follows edits. With afresh, what was kept is not trusted.
func (t *Table) Resample(slot uint32, src render.Box, size image.Point, afresh bool) uint32 {
	c := resampling{src: src, size: size, slot: t.entries[slot].Resampled(src, size)}
	if c.slot != 0 && !afresh {
		return c.slot
	}
	// Going down a level at a time keeps the cost of an edit in proportion to the patch.
	larger := LevelAbove(src.Rect().Size(), size)
	if larger != src.Rect().Size() {
		c.from = t.Resample(slot, src, larger, afresh)
	}
	if c.slot == 0 {
		c.slot = t.AddBlank(size)
		t.keepResampling(slot, c)
	}
	t.refill(slot, &c, image.Rectangle{Max: larger})
	return c.slot
}

// LevelAbove returns the size of the level that one of the wanted size is made from.
func LevelAbove(full, wanted image.Point) image.Point {
	return image.Pt(lengthAbove(full.X, wanted.X), lengthAbove(full.Y, wanted.Y))
}

// lengthAbove returns the last length that is still greater than wanted as full is halved.
func lengthAbove(full, wanted int) int {
	for Halved(full) > wanted {
		full = Halved(full)
	}
	return full
}

func (t *Table) keepResampling(slot uint32, c resampling) {
	e := &t.entries[slot]
	if len(e.resamplings) == 0 {
		source := t.entries[e.base].bitmap
		e.resampledIndex = int32(len(source.resampled))
		source.resampled = append(source.resampled, slot)
	}
	e.resamplings = append(e.resamplings, c)
	t.resampledCost += resamplingCost(c.size)
}

// resamplingCost is the memory of a copy, in pixels, with an allowance for its records.
func resamplingCost(size image.Point) int {
	const records = 128
	return size.X*size.Y + records
}

// followEdit brings an image's copies up to date with the rectangle r of its bitmap.
func (t *Table) followEdit(slot uint32, r image.Rectangle) {
	for _, c := range t.entries[slot].resamplings {
		if src := c.src.Rect(); c.from == 0 && r.Overlaps(src) {
			t.refillChain(slot, &c, r.Intersect(src).Sub(src.Min))
		}
	}
}

func (t *Table) refillChain(slot uint32, c *resampling, changed image.Rectangle) {
	changed = t.refill(slot, c, changed)
	list := t.entries[slot].resamplings
	for i := range list {
		if list[i].from == c.slot {
			t.refillChain(slot, &list[i], changed)
		}
	}
}

// refill works out the texels of a copy that depend on the given ones of its source, and returns their rectangle.
func (t *Table) refill(slot uint32, c *resampling, changed image.Rectangle) image.Rectangle {
	source, src := t.entries[t.entries[slot].base].bitmap, c.src.Rect()
	if c.from != 0 {
		source = t.entries[c.from].bitmap
		src = image.Rectangle{Max: source.size}
	}
	across, down := ratio{src.Dx(), c.size.X}, ratio{src.Dy(), c.size.Y}
	var r image.Rectangle
	r.Min.X, r.Max.X = across.touching(changed.Min.X, changed.Max.X)
	r.Min.Y, r.Max.Y = down.touching(changed.Min.Y, changed.Max.Y)

	t.footprints = t.footprints[:0]
	for x := r.Min.X; x < r.Max.X; x++ {
		t.footprints = append(t.footprints, across.footprint(x))
	}
	b := t.edit(c.slot, r)
	b.opaque = source.opaque
	for y := range r.Dy() {
		rows := down.footprint(r.Min.Y + y)
		texels := source.pix[(src.Min.Y+rows.first)*source.size.X+src.Min.X:]
		if across.enlarges() && down.enlarges() {
			repeatRow(b.row(b.pix, r, y), texels, t.footprints)
		} else {
			averageRow(b.row(b.pix, r, y), texels, source.size.X, t.footprints, rows.weights[:rows.count])
		}
	}
	return r
}

// ratio is the lengths of a source and of its copy along one axis. The copy is at least half as long.
type ratio struct{ source, copied int }

func (r ratio) enlarges() bool { return r.copied >= r.source }

// touching returns the texels of the copy that overlap those of the source from first to end.
func (r ratio) touching(first, end int) (int, int) {
	return first * r.copied / r.source, (end*r.copied + r.source - 1) / r.source
}

// footprint is the texels of a source that one of its copy lies over, and how much of it each is.
type footprint struct {
	first, count int
	weights      [3]uint64 // out of wholeWeight
}

const (
	weightBits  = 12
	wholeWeight = 1 << weightBits
)

func (r ratio) footprint(texel int) footprint {
	// Positions count in steps that divide the texels of both evenly.
	start := texel * r.source
	f := footprint{first: start / r.copied}
	for given := 0; given < wholeWeight; f.count++ {
		reached := min((f.first+f.count+1)*r.copied-start, r.source)
		total := reached * wholeWeight / r.source
		f.weights[f.count] = uint64(total - given)
		given = total
	}
	return f
}

// repeatRow is averageRow for a copy in which each texel lies over just one.
func repeatRow(out, texels []render.Pixel, columns []footprint) {
	for x := range out {
		out[x] = texels[columns[x].first]
	}
}

// averageRow fills out with the means of premultiplied texels, so clear ones darken nothing.
func averageRow(out, texels []render.Pixel, stride int, columns []footprint, rows []uint64) {
	// Two channels are summed at once, in the two halves of a word.
	const (
		lanes = 0x000000ff_000000ff
		half  = 0x00000001_00000001 << (2*weightBits - 1)
	)
	for x := range out {
		column := &columns[x]
		redBlue, greenAlpha := uint64(half), uint64(half)
		for y, rowWeight := range rows {
			for i, p := range texels[y*stride+column.first:][:column.count] {
				spread, weight := uint64(p&0xffff)|uint64(p>>16)<<32, rowWeight*column.weights[i]
				redBlue += (spread & lanes) * weight
				greenAlpha += (spread >> 8 & lanes) * weight
			}
		}
		spread := redBlue>>(2*weightBits)&lanes | (greenAlpha>>(2*weightBits)&lanes)<<8
		out[x] = render.Pixel(spread | spread>>16)
	}
}

// dropResamplings frees an image's copies. No quad may go on showing them.
func (t *Table) dropResamplings(slot uint32) {
	e := &t.entries[slot]
	if len(e.resamplings) == 0 {
		return
	}
	source := t.entries[e.base].bitmap
	last := len(source.resampled) - 1
	moved := source.resampled[last]
	source.resampled[e.resampledIndex] = moved
	t.entries[moved].resampledIndex = e.resampledIndex
	source.resampled = source.resampled[:last]

	for _, c := range slices.Backward(e.resamplings) {
		t.resampledCost -= resamplingCost(c.size)
		t.Release(c.slot)
	}
	e.resamplings = nil
}

// spareResamplingCost is how far copies may pile up, in pixels, beyond twice what was last found in use.
const spareResamplingCost = 1 << 25

// trimResamplings drops all copies when a zoom has left too many behind. Their images count as
// reshaped, so the next build makes again those that it needs, and that says how many those are.
func (t *Table) trimResamplings() {
	if t.justTrimmed {
		t.resampledInUse, t.justTrimmed = t.resampledCost, false
	}
	if t.resampledCost <= 2*t.resampledInUse+spareResamplingCost {
		return
	}
	for slot := range t.entries {
		if len(t.entries[slot].resamplings) > 0 {
			t.reshape(uint32(slot))
		}
	}
	t.justTrimmed = true
}
