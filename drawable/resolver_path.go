package drawable

import (
	"fmt"
	"image"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/drawable/internal/quad"
	"github.com/multiplane2d/multiplane/drawable/internal/rasters"
	"github.com/multiplane2d/multiplane/render"
)

var (
	errPathPixels = fmt.Errorf("the pixels of the frame's paths are %w of %d", render.ErrLimit, rasters.MaxPixels)
	errShadedPath = fmt.Errorf("the side of a path with a material is %w of %d pixels", render.ErrLimit, rasters.MaxJoinedSide)
)

// pathTiles is what a resolver needs in order to paint paths.
type pathTiles struct {
	// cache is nil for a query, which paints into scratch and leaves the last frame's images alone.
	cache   *rasters.Cache
	scratch rasters.Scratch
	// ink is the pixels of the tile that a query's sink is being sent, and otherwise nil.
	ink    []render.Pixel
	layout rasters.Layout
	// covered is the box round the tiles of the last path, and parts the numbers that it took.
	covered image.Rectangle
	parts   int
}

// keepPathsIn makes the tiles of paths images of the frame.
func (r *resolver) keepPathsIn(cache *rasters.Cache) { r.paths.cache = cache }

// pathInk returns the pixels of a quad that is being sent to a query: as many rows as it has.
// It returns nil unless the quad is part of a path.
func (r *resolver) pathInk() []render.Pixel { return r.paths.ink }

func (r *resolver) sendPath(f *pathForm) {
	m, p := &r.maker, &r.paths
	p.covered, p.parts = image.Rectangle{}, 0
	own := m.Pose.Within(&m.Parent)
	if f.bounds.Empty() || own.M.Determinant() == 0 {
		return
	}
	reaches, overflows := p.layout.Set(&own, f.bounds, m.Wanted)
	if overflows {
		r.fail(errOverflow)
	}
	if !reaches {
		return
	}
	// A shader sees one image at a time, so it would leave seams between tiles.
	if m.Features&render.Custom != 0 && !p.layout.Join() {
		r.fail(errShadedPath)
		return
	}

	// A tint or a shader acts on texels before the quad's colour does, so those need the true ones.
	request := rasters.Request{Figure: &f.figure, Digest: f.digest, Layout: &p.layout}
	request.Textured = m.Features&(render.Recolored|render.Custom) != 0
	if c, ok := f.figure.OnlyColor(); ok && request.Textured {
		request.Digest[0] ^= uint64(render.Premultiply(c)) // The digest leaves this colour out.
	} else if ok {
		m.Color = render.Premultiply(c).Times(m.Color)
	}

	// Tiles are numbered round a ring, so that each keeps its number as the path scrolls.
	across, down := p.layout.MostTilesIn(m.Clip.Size())
	for request.Row = p.layout.Rows.First; request.Row < p.layout.Rows.End; request.Row++ {
		for request.Column = p.layout.Columns.First; request.Column < p.layout.Columns.End; request.Column++ {
			r.sendPathTile(int(request.Row%down*across+request.Column%across), int(across*down), &request)
		}
	}
}

// sendPathTile numbers a tile's pieces from part on, a whole ring of tiles apart.
func (r *resolver) sendPathTile(part, ring int, request *rasters.Request) {
	m, p := &r.maker, &r.paths
	var tile rasters.Tile
	withinLimit := true
	if p.cache == nil {
		tile, p.ink = p.scratch.Paint(request)
	} else {
		tile, withinLimit = p.cache.Tile(request)
	}
	if !withinLimit {
		r.fail(errPathPixels)
	}
	tile.EachPiece(func(piece rasters.Piece) {
		switch {
		case !piece.Bounds.Overlaps(m.Wanted):
		case !piece.Solid:
			m.Picture(&r.quad, &r.detail, piece.Bounds.Min, quad.Texture{Image: piece.Image, Src: piece.Src})
			r.send(part, true)
		case piece.Color != 0 || !m.Blend.IgnoresClear():
			m.Block(&r.quad, &r.detail, piece.Bounds, piece.Color)
			r.send(part, true)
		}
		p.parts = max(p.parts, part+1)
		part += ring
	})
	p.covered, p.ink = p.covered.Union(tile.Bounds), nil
}

// clipByPath sends the quads that multiply all the wanted pixels by the alpha of a group's path.
// The scope is the group's own.
func (r *resolver) clipByPath(f *pathForm) error { return r.shapes.sendClipPath(r, f) }

func (r *resolver) sendClipPath(f *pathForm) error {
	m := &r.maker
	r.err = nil
	m.Color, m.Blend, m.Features = render.White, render.Keep, 0
	m.Pose, m.Parent = geom.Pose{M: geom.Identity()}, r.scope.space
	r.sendPath(f)

	all := m.Wanted
	inside := r.paths.covered.Intersect(all)
	if inside.Empty() {
		inside = image.Rectangle{Min: all.Min, Max: all.Min}
	}
	for i, outside := range [...]image.Rectangle{
		image.Rect(all.Min.X, all.Min.Y, all.Max.X, inside.Min.Y),
		image.Rect(all.Min.X, inside.Min.Y, inside.Min.X, inside.Max.Y),
		image.Rect(inside.Max.X, inside.Min.Y, all.Max.X, inside.Max.Y),
		image.Rect(all.Min.X, inside.Max.Y, all.Max.X, all.Max.Y),
	} {
		if !outside.Empty() {
			m.Block(&r.quad, &r.detail, outside, 0)
			r.send(r.paths.parts+i, true)
		}
	}
	return r.end()
}
