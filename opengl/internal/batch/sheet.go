package batch

import (
	"fmt"
	"image"

	"github.com/multiplane2d/multiplane/opengl/internal/shaders"
	"github.com/multiplane2d/multiplane/render"
)

// sheet is an array texture that is used as one long column of rows, so that no limit on a
// texture's side bounds it. It grows downward until its one layer is full, and then by layers.
type sheet struct {
	slot    shaders.Slot
	texture Texture
	rows    int
}

// formatOf returns the format of the textures that go in a slot.
func formatOf(slot shaders.Slot) Format {
	switch slot {
	case shaders.Atlas:
		return Pixels
	case shaders.Picture:
		return Surface
	case shaders.Geometry:
		return Words
	case shaders.Rects, shaders.Quads, shaders.Details, shaders.Cores:
		return Records
	default:
		return Pairs
	}
}

// roomyRows rounds a number of rows up to a power of two, or to whole layers. That leaves room
// to grow, and llvmpipe would compile its shaders again for a texture of any other height.
func roomyRows(l shaders.Layout, rows int) int {
	if rows <= l.Height {
		return ceilPowerOfTwo(rows)
	}
	return ceilDiv(rows, l.Height) * l.Height
}

func (s *sheet) bytes(g *gpu) int { return s.rows * g.layout.Width * formatOf(s.slot).Bytes() }

// layerSize returns the size of each layer that s has.
func (s *sheet) layerSize(g *gpu) image.Point {
	return image.Pt(g.layout.Width, min(s.rows, g.layout.Height))
}

// replace gives s a new texture of at least the given number of rows, and returns the old one.
func (s *sheet) replace(g *gpu, rows int) sheet {
	old, layers := *s, ceilDiv(rows, g.layout.Height)
	if layers > g.limits.Layers {
		g.fail(fmt.Errorf("opengl: a frame that needs %d textures of %dx%d is %w of %d",
			layers, g.layout.Width, g.layout.Height, render.ErrLimit, g.limits.Layers))
	}
	s.rows = min(rows, g.layout.Height) * layers
	s.texture = g.newTexture(formatOf(s.slot), s.layerSize(g), layers)
	return old
}

func (s *sheet) bind(g *gpu) { g.driver.Bind(s.slot, s.texture) }

func (s *sheet) release(g *gpu) {
	g.deleteTexture(s.texture)
	s.texture, s.rows = 0, 0
}

// eachRect cuts a run of cells into the few rectangles that it fills, on layers of the given size.
// The visitor is also told where each begins in the run.
func eachRect(cells extent, l shaders.Layout, visit func(layer int, r image.Rectangle, first int)) {
	for at := cells.start; at < cells.end; {
		x, row, left := at%l.Width, at/l.Width, cells.end-at
		y := row % l.Height
		width, height := min(left, l.Width-x), 1
		if width == l.Width {
			height = min(left/l.Width, l.Height-y)
		}
		visit(row/l.Height, image.Rect(x, y, x+width, y+height), at-cells.start)
		at += width * height
	}
}
