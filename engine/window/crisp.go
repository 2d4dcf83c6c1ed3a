//go:build cgo

package window

import (
	"image"
	"slices"
	"sort"

	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software"
)

// crispScaler scales a software renderer's picture with the crisp filter.
type crispScaler struct {
	size         image.Point
	picture      []render.Pixel // a copy, with its channels in the order of the output
	across, down []tap
	// upper and lower are two rows of the picture at the width of the output, and mixed is a row between them.
	upper, lower, mixed []render.Pixel
}

// tap says what one pixel of the output takes along one axis: the picture's pixel first, and
// weight/256 of the pixel second.
type tap struct {
	first, second int
	weight        uint32
}

// crispTaps returns the taps of the linear filter on a copy in which each pixel is repeated.
func crispTaps(from, to int) []tap {
	repeats := int64(crispRepeats(from, to))
	length := int64(from) * repeats
	taps := make([]tap, to)
	for i := range taps {
		centre := (2*int64(i)+1)*length*256/int64(2*to) - 128 // in the copy, in 1/256 pixel
		centre = min(max(centre, 0), (length-1)*256)
		t := tap{first: int(centre / 256 / repeats), second: int((centre + 255) / 256 / repeats)}
		if t.second != t.first {
			t.weight = uint32(centre % 256)
		}
		taps[i] = t
	}
	return taps
}

// touching returns the range of taps that read any of the pixels from start up to end.
func touching(taps []tap, start, end int) (first, last int) {
	first = sort.Search(len(taps), func(i int) bool { return taps[i].second >= start })
	last = sort.Search(len(taps), func(i int) bool { return taps[i].first >= end })
	return first, last
}

// present is [software.Renderer.Present] for a picture of the given size. After a change of either
// size, all of the picture must be presented.
func (c *crispScaler) present(source pixelSource, size image.Point, out software.Output, area image.Rectangle) (image.Rectangle, error) {
	if size != c.size || out.Rect.Size() != image.Pt(len(c.across), len(c.down)) {
		c.resize(size, out.Rect.Size())
	}
	toCopy := software.Output{Pix: render.Bytes(c.picture), Stride: bytesPerPixel * size.X, Rect: image.Rectangle{Max: size}, BGRA: out.BGRA}
	if _, err := source.Present(toCopy, area); err != nil {
		return image.Rectangle{}, err
	}
	var written image.Rectangle
	written.Min.X, written.Max.X = touching(c.across, area.Min.X, area.Max.X)
	written.Min.Y, written.Max.Y = touching(c.down, area.Min.Y, area.Max.Y)
	if written.Empty() {
		return image.Rectangle{}, nil
	}
	across, down := c.across[written.Min.X:written.Max.X], c.down[written.Min.Y:written.Max.Y]
	written = written.Add(out.Rect.Min)
	c.scale(out.Pix[written.Min.Y*out.Stride+written.Min.X*bytesPerPixel:], out.Stride, across, down)
	return written, nil
}

func (c *crispScaler) resize(from, to image.Point) {
	row := make([]render.Pixel, to.X)
	*c = crispScaler{
		size: from, picture: make([]render.Pixel, from.X*from.Y),
		across: crispTaps(from.X, to.X), down: crispTaps(from.Y, to.Y),
		upper: row, lower: slices.Clone(row), mixed: slices.Clone(row),
	}
}

// scale writes a row for each tap of down. It widens each row of the picture only once.
func (c *crispScaler) scale(out []byte, stride int, across, down []tap) {
	upper, lower, mixed := c.upper[:len(across)], c.lower[:len(across)], c.mixed[:len(across)]
	upperRow, lowerRow := -1, -1
	for y, t := range down {
		if t.first == lowerRow {
			upper, lower, upperRow, lowerRow = lower, upper, lowerRow, upperRow
		}
		if t.first != upperRow {
			upperRow = t.first
			c.widen(upper, upperRow, across)
		}
		if t.weight == 0 {
			copy(out[y*stride:], render.Bytes(upper))
			continue
		}
		if t.second != lowerRow {
			lowerRow = t.second
			c.widen(lower, lowerRow, across)
		}
		for x := range mixed {
			mixed[x] = render.Lerp(upper[x], lower[x], t.weight)
		}
		copy(out[y*stride:], render.Bytes(mixed))
	}
}

func (c *crispScaler) widen(wide []render.Pixel, y int, across []tap) {
	row := c.picture[y*c.size.X:]
	for x, t := range across {
		if t.weight == 0 {
			wide[x] = row[t.first]
		} else {
			wide[x] = render.Lerp(row[t.first], row[t.second], t.weight)
		}
	}
}
