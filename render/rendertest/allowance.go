package rendertest

import (
	"image"
	"iter"
	"slices"

	"github.com/multiplane2d/multiplane/render"
)

const (
	// perDraw is how far hardware blending may stray in one draw, in each channel.
	perDraw = 2
	// unbounded is the allowance of a pixel about which nothing is promised.
	unbounded = 255
)

// allowance returns, for each pixel of f's screen, how far a renderer may be from
// the reference if each of its inexact draws is within perDraw. It is 0 wherever
// the last word was had by an opaque or cut-out sprite with the nearest filter.
func allowance(f *render.Frame, targets map[uint32][]render.Pixel) *image.Gray {
	planes := map[uint32]*image.Gray{}
	for i := range f.Passes {
		p := &f.Passes[i]
		plane := image.NewGray(p.Bounds)
		planes[p.Target] = plane
		for _, b := range p.Batches {
			for j, index := range b.Quads {
				for q, d := range pieces(f, index) {
					img := f.Images[q.Image]
					if img.Pix == nil {
						img.Pix = targets[q.Image]
					}
					alpha := func(dx, dy int) uint32 { return q.Source(d, img.Pix, img.Width, dx, dy).Alpha() }
					source := func(int, int) int { return 0 }
					if target := planes[q.Image]; q.Features&render.Custom != 0 {
						worst := worstRead(planes, q, &f.Materials[d.Material])
						alpha, source = func(int, int) uint32 { return 128 }, func(int, int) int { return worst }
					} else if q.Features&render.Solid == 0 && target != nil {
						source = func(dx, dy int) int { return sampledAllowance(target, q, d, dx, dy) }
					}
					allow(plane, &b, b.Boxes[j].Rect(), q, d, alpha, source)
				}
			}
		}
	}
	return planes[0]
}

// pieces yields quad i of f or, if that is a mesh, its triangles.
func pieces(f *render.Frame, i uint32) iter.Seq2[*render.Quad, *render.Detail] {
	return func(yield func(*render.Quad, *render.Detail) bool) {
		q, d := &f.Quads[i], &render.Detail{}
		if q.Features&render.Detailed != 0 {
			d = &f.Details[i]
		}
		if q.Features&render.Meshed == 0 {
			yield(q, d)
			return
		}
		var t render.Triangle
		for n := range f.Geometries[d.Geometry].Triangles() {
			if t.Set(&f.Geometries[d.Geometry], q, d, n) && !yield(&t.Quad, &t.Detail) {
				return
			}
		}
	}
}

// worstRead returns the largest allowance of any texel that a shader can read.
func worstRead(planes map[uint32]*image.Gray, q *render.Quad, m *render.Material) (worst int) {
	for _, p := range append([]render.Param{{Image: q.Image}}, m.Params...) {
		if p.Image != 0 && planes[p.Image] != nil {
			worst = max(worst, int(slices.Max(planes[p.Image].Pix)))
		}
	}
	if worst > 0 && !onlyMovesTexels(m.Shader) {
		return unbounded // It may magnify an error, as a palette swap does.
	}
	return worst
}

// allow adds one draw to plane, given the alpha and the allowance of each pixel that it blends.
func allow(plane *image.Gray, b *render.Batch, box image.Rectangle, q *render.Quad, d *render.Detail,
	alpha func(dx, dy int) uint32, source func(dx, dy int) int,
) {
	anchor := b.Anchor(q)
	box = box.Intersect(q.Bounds(anchor))
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			dx, dy := x-anchor.X, y-anchor.Y
			if !inRows(b, x, y) || !d.Covers(dx, dy) {
				continue
			}
			at := &plane.Pix[plane.PixOffset(x, y)]
			*at = uint8(min(afterDraw(q, alpha(dx, dy), source(dx, dy), int(*at)), unbounded))
		}
	}
}

func inRows(b *render.Batch, x, y int) bool {
	if b.Rows == nil {
		return true
	}
	row := b.Rows[y-b.Clip.Min.Y]
	return int(row.X0) <= x && x < int(row.X1)
}

// sampledAllowance returns the largest allowance of the target's texels that a pixel takes.
func sampledAllowance(target *image.Gray, q *render.Quad, d *render.Detail, dx, dy int) int {
	at := func(x, y int) int { return int(target.Pix[(int(q.Src.Y0)+y)*target.Stride+int(q.Src.X0)+x]) }
	switch w, h := q.Src.Dx(), q.Src.Dy(); q.Features & (render.Mapped | render.Linear) {
	case render.Mapped:
		return at(d.Mapping.Nearest(dx, dy, w, h))
	case render.Mapped | render.Linear:
		x, y, _, _ := d.Mapping.Linear(dx, dy, w, h)
		right, lower := min(x+1, w-1), min(y+1, h-1)
		return max(at(x, y), at(right, y), at(x, lower), at(right, lower))
	}
	return at(dx, dy)
}

// afterDraw returns a pixel's allowance after q has drawn on it with the given
// alpha, from those of the texel and of what lay below.
func afterDraw(q *render.Quad, alpha uint32, source, below int) int {
	if source > 0 {
		// An error in alpha counts again beside that in colour, and so does one in the
		// level that each of the two recolourings reads.
		source *= 2
		if q.Features&render.Recolored != 0 {
			source *= 4
		}
	}
	unaltered := q.Features&(render.Linear|render.Recolored|render.Shaded) == 0 && (q.Color == render.White || q.Features&render.Solid != 0)
	switch sure := source == 0; {
	case sure && q.Blend == render.Normal && unaltered && alpha == 0:
		return below
	case sure && q.Blend == render.Normal && unaltered && alpha == 255:
		return 0
	case sure && q.Blend == render.Normal && alpha == 255, q.Blend == render.Copy:
		return source + perDraw
	case q.Blend == render.Normal, q.Blend == render.Add, q.Blend == render.Screen, q.Blend == render.Erase, q.Blend == render.Keep:
		return source + below + perDraw
	case sure && below == 0:
		return perDraw
	}
	// The other modes can magnify an error, so they are held only over equal backdrops.
	return unbounded
}
