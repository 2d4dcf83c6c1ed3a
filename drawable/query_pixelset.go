package drawable

import (
	"image"
	"iter"
	"slices"
)

// pixelSet is some of the pixels of a rectangle.
type pixelSet struct {
	bounds image.Rectangle
	within image.Rectangle // holds all that were ever in the set
	bits   []bool
	count  int
}

func newPixelSet(bounds image.Rectangle) *pixelSet {
	return &pixelSet{bounds: bounds, bits: make([]bool, bounds.Dx()*bounds.Dy())}
}

func (p *pixelSet) clone() *pixelSet {
	c := *p
	c.bits = slices.Clone(p.bits)
	return &c
}

func (p *pixelSet) bit(at image.Point) *bool {
	return &p.bits[(at.Y-p.bounds.Min.Y)*p.bounds.Dx()+at.X-p.bounds.Min.X]
}

func (p *pixelSet) has(at image.Point) bool { return *p.bit(at) }

func (p *pixelSet) set(at image.Point, in bool) {
	switch bit := p.bit(at); {
	case in && !*bit:
		*bit = true
		p.count++
		p.within = p.within.Union(image.Rectangle{Min: at, Max: at.Add(image.Pt(1, 1))})
	case !in && *bit:
		*bit = false
		p.count--
	}
}

// keep takes out the pixels that fail a test, and returns how many are left.
func (p *pixelSet) keep(test func(image.Point) bool) int {
	for at := range pixelsOf(p.within) {
		p.set(at, p.has(at) && test(at))
	}
	return p.count
}

func pixelsOf(r image.Rectangle) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				if !yield(image.Pt(x, y)) {
					return
				}
			}
		}
	}
}
