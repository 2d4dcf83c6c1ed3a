package tiled

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"math"
	"sort"
	"time"

	"github.com/multiplane2d/multiplane/drawable/tilemap"
	"github.com/multiplane2d/multiplane/drawable/tilemap/internal/assets"
	"github.com/multiplane2d/multiplane/render"
)

// tileset is a tileset and its place among the map's numbers.
type tileset struct {
	*tilemap.Tileset
	first int
	file  string // if it has one of its own
	// origin is where its tile objects have theirs, if it says.
	origin *tilemap.Point
	// A file that cannot be read fails the map only if the map needs it. Maps often keep a
	// tileset that is no longer in use, or one that only the editor has.
	err      error
	tileErrs map[int]error
}

// addTileset reads the tileset that an element holds or names, and numbers its tiles from first.
func (r *reader) addTileset(n *node, first int) (*tileset, error) {
	ts := &tileset{Tileset: &tilemap.Tileset{}, first: first, tileErrs: map[int]error{}}
	r.tilesets = append(r.tilesets, ts)
	r.Map.Tilesets = append(r.Map.Tilesets, ts.Tileset)
	if n.has("source") {
		ts.file, ts.err = r.Named(n.file.name, n.string("source"))
		if ts.err != nil {
			ts.err = fmt.Errorf("tileset %w", ts.err)
		} else {
			ts.err = r.inFile(ts.file, "tileset", func(root *node) error { return r.readTileset(ts, root) })
		}
	} else {
		ts.err = r.readTileset(ts, n)
	}
	if ts.err != nil {
		ts.Tiles = nil
		return ts, r.unlessNeeded(ts.err)
	}
	if first+len(ts.Tiles) > tilemap.MaxTiles {
		return nil, fmt.Errorf("tile number %d is %w of %d", first+len(ts.Tiles), render.ErrLimit, tilemap.MaxTiles)
	}
	// An image that has grown may reach into the next tileset's numbers, which that one keeps.
	tiles := r.Map.Tiles[:min(first, len(r.Map.Tiles))]
	tiles = append(tiles, make([]*tilemap.Tile, first-len(tiles))...)
	r.Map.Tiles = append(tiles, ts.Tiles...)
	return ts, nil
}

func (r *reader) readTileset(ts *tileset, n *node) error {
	ts.Name, ts.Class, ts.Properties = n.string("name"), n.string("class"), properties(n, nil)
	const perRow = 3
	if i := n.choice("objectalignment", "unspecified",
		"topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright") - 1; i >= 0 {
		ts.origin = &tilemap.Point{X: float64(i%perRow) / 2, Y: float64(i/perRow) / 2}
	}
	offset := n.child("tileoffset")
	usual := tilemap.Tile{
		Tileset: ts.Tileset, OffsetX: offset.number("x"), OffsetY: offset.number("y"),
		FillCell:   n.choice("tilerendersize", "tile", "grid") == 1,
		KeepAspect: n.choice("fillmode", "stretch", "preserve-aspect-fit") == 1,
	}
	if hasImage(n) {
		if err := r.cutSheet(ts, n, usual); err != nil {
			return err
		}
	}
	for _, t := range n.all("tile") {
		if err := r.readTile(ts, t, usual); err != nil {
			return err
		}
	}
	for _, t := range n.all("tile") {
		r.readAnimation(ts, t)
	}
	return nil
}

func hasImage(owner *node) bool {
	img := owner.child("image")
	return img.string("source") != "" || img.child("data") != nil
}

func (r *reader) picture(owner *node) (*tilemap.Picture, error) {
	img := owner.child("image")
	if img.string("source") == "" {
		return nil, fmt.Errorf("%.200q: an image inside the file is not supported", owner.string("name"))
	}
	return r.Picture(owner.file.name, img.string("source"), img.colorOr("trans", color.NRGBA{}))
}

// cutSheet goes by the image as it is, as Tiled does, and not by the counts in the file.
func (r *reader) cutSheet(ts *tileset, n *node, usual tilemap.Tile) error {
	picture, err := r.picture(n)
	if err != nil {
		return err
	}
	size := image.Pt(n.whole("tilewidth", 1, render.MaxImageSide), n.whole("tileheight", 1, render.MaxImageSide))
	margin, spacing := n.whole("margin", 0, render.MaxImageSide), n.whole("spacing", 0, render.MaxImageSide)
	step := size.Add(image.Pt(spacing, spacing))
	room := picture.Pixels.Bounds().Size().Add(image.Pt(spacing-margin, spacing-margin))
	columns, rows := max(room.X/step.X, 0), max(room.Y/step.Y, 0)
	if err := r.Tiles.Spend(int64(columns * rows)); err != nil {
		return err
	}
	tiles := make([]tilemap.Tile, columns*rows)
	for id := range tiles {
		corner := image.Pt(margin+id%columns*step.X, margin+id/columns*step.Y)
		t := &tiles[id]
		*t = usual
		t.ID, t.Cell = id, tilemap.Cell(ts.first+id)
		t.Picture, t.Rect = picture, image.Rectangle{Max: size}.Add(corner)
		ts.Tiles = append(ts.Tiles, t)
	}
	return nil
}

func (ts *tileset) tile(id int) *tilemap.Tile {
	if id < 0 || id >= len(ts.Tiles) {
		return nil
	}
	return ts.Tiles[id]
}

func (r *reader) readTile(ts *tileset, n *node, usual tilemap.Tile) error {
	id := n.whole("id", 0, tilemap.MaxTiles)
	if hasImage(n) {
		picture, err := r.picture(n)
		if err != nil {
			ts.tileErrs[id] = err
			return r.unlessNeeded(err)
		}
		missing := max(id+1-len(ts.Tiles), 0)
		if err := r.Tiles.Spend(int64(missing)); err != nil {
			return err
		}
		usual.ID, usual.Cell = id, tilemap.Cell(ts.first+id)
		usual.Picture, usual.Rect = picture, partOf(n, picture.Pixels.Bounds())
		ts.Tiles = append(ts.Tiles, make([]*tilemap.Tile, missing)...)
		ts.Tiles[id] = &usual
	}
	t := ts.tile(id)
	if t == nil {
		return nil // It was in a part of the image that has been cut away.
	}
	t.Class, t.Properties = cmp.Or(n.class(), t.Class), properties(n, t.Properties)
	for _, shape := range n.child("objectgroup").all("object") {
		if err := r.Objects.Spend(1); err != nil {
			return err
		}
		t.Shapes = append(t.Shapes, r.readShape(shape))
	}
	return nil
}

// partOf returns the part of its image that a tile of a collection shows.
func partOf(tile *node, whole image.Rectangle) image.Rectangle {
	side := func(name string) int { return tile.whole(name, 0, render.MaxImageSide) }
	if side("width") == 0 || side("height") == 0 {
		return whole
	}
	return image.Rect(0, 0, side("width"), side("height")).Add(image.Pt(side("x"), side("y"))).Intersect(whole)
}

func (r *reader) readAnimation(ts *tileset, n *node) {
	t := ts.tile(n.whole("id", 0, tilemap.MaxTiles))
	if t == nil {
		return
	}
	for _, frame := range n.child("animation").all("frame") {
		id := frame.whole("tileid", 0, tilemap.MaxTiles)
		if ts.tile(id) == nil {
			r.Warn("tileset %.200q: the animation of tile %d skips tile %d, which is missing", ts.Name, t.ID, id)
			continue
		}
		duration := time.Duration(frame.whole("duration", 0, math.MaxInt32)) * time.Millisecond
		t.Animation = append(t.Animation, tilemap.Frame{Tile: ts.tile(id), Duration: duration})
	}
}

// tilesetOf returns the tileset that a cell's number belongs to, or nil.
func (r *reader) tilesetOf(c tilemap.Cell) *tileset {
	next := sort.Search(len(r.tilesets), func(i int) bool { return r.tilesets[i].first > c.Index() })
	if next == 0 {
		return nil
	}
	return r.tilesets[next-1]
}

// checkTiles empties the cells whose tile does not exist. It fails if that is for want of a file.
func (r *reader) checkTiles(cells []tilemap.Cell) error {
	for i, c := range cells {
		if c == 0 || r.Map.Tile(c) != nil {
			continue
		}
		cells[i] = 0
		if c.Index() == 0 || r.missing[c.Index()] {
			continue
		}
		ts := r.tilesetOf(c)
		if ts == nil {
			return fmt.Errorf("tile %d is in no tileset", c.Index())
		}
		if err := cmp.Or(ts.err, ts.tileErrs[c.Index()-ts.first]); err != nil {
			return err
		}
		if len(r.missing) <= assets.MostWarnings {
			r.missing[c.Index()] = true
			r.Warn("tileset %.200q has no tile %d, so its cells are empty", ts.Name, c.Index()-ts.first)
		}
	}
	return nil
}
