package ldtk

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/tilemap"
	"github.com/multiplane2d/multiplane/render"
)

// tileset is a tileset whose image has been read, or why that failed.
type tileset struct {
	tilemap.Tileset
	def     *tilesetJSON
	picture *tilemap.Picture
	columns int
	err     error
}

// errNoImage is for the editor's own icons, which are in no file of the project.
var errNoImage = errors.New("it has no image file")

func (r *levelReader) tileset(uid int) (*tileset, error) {
	if r.tilesets[uid] == nil {
		ts := &tileset{def: r.project.tilesets[uid]}
		ts.err = r.readTileset(ts)
		r.tilesets[uid] = ts
	}
	return r.tilesets[uid], r.tilesets[uid].err
}

func (r *levelReader) readTileset(ts *tileset) (err error) {
	def := ts.def
	switch {
	case def == nil:
		return errors.New("its tileset is not in the project")
	case def.Path == "":
		return fmt.Errorf("tileset %.200q: %w", def.Identifier, errNoImage)
	case def.Side <= 0 || def.Spacing < 0 || def.Padding < 0:
		return fmt.Errorf("tileset %.200q: its grid has no size", def.Identifier)
	}
	ts.Name = def.Identifier
	ts.picture, err = r.sharedPicture(def.Path)
	if err != nil {
		return err
	}
	// LDtk counts a tile that the edge of the image cuts.
	count := func(pixels int16) int { return max((int(pixels)-2*int(def.Padding)+ts.step()-1)/ts.step(), 0) }
	ts.columns = count(def.Width)
	total := ts.columns * count(def.Height)
	if err := r.Tiles.Spend(int64(total)); err != nil {
		return err
	}
	tiles := make([]tilemap.Tile, total)
	for id := range tiles {
		t := &tiles[id]
		t.Tileset, t.ID = &ts.Tileset, id
		r.add(t, ts.plain(id))
		ts.Tiles = append(ts.Tiles, t)
	}
	ts.addProperties()
	r.Map.Tilesets = append(r.Map.Tilesets, &ts.Tileset)
	return nil
}

// sharedPicture reads a tileset's image only for the first level that uses it.
func (r *levelReader) sharedPicture(path string) (*tilemap.Picture, error) {
	if known, ok := r.project.pictures.Load(path); ok {
		picture := known.(*tilemap.Picture)
		return picture, r.Share(picture)
	}
	picture, err := r.Picture(r.project.name, path, color.NRGBA{})
	if err == nil {
		r.project.pictures.Store(path, picture)
	}
	return picture, err
}

// plain returns a tile as the tileset has it.
func (ts *tileset) plain(id int) variant {
	corner := image.Pt(id%ts.columns, id/ts.columns).Mul(ts.step()).Add(ts.padding())
	return variant{tileset: ts, rect: ts.square(corner)}
}

func (ts *tileset) step() int { return int(ts.def.Side) + int(ts.def.Spacing) }

func (ts *tileset) padding() image.Point { return image.Pt(int(ts.def.Padding), int(ts.def.Padding)) }

func (ts *tileset) square(corner image.Point) image.Rectangle {
	return image.Rect(0, 0, int(ts.def.Side), int(ts.def.Side)).Add(corner)
}

// addProperties gives tiles their custom data as "data", and each of their enum tags as a flag.
func (ts *tileset) addProperties() {
	set := func(id int, name string, v tilemap.Value) {
		if id < 0 || id >= len(ts.Tiles) {
			return
		}
		if ts.Tiles[id].Properties == nil {
			ts.Tiles[id].Properties = tilemap.Properties{}
		}
		ts.Tiles[id].Properties[name] = v
	}
	for _, custom := range ts.def.CustomData {
		set(custom.Tile, "data", tilemap.Value{Type: "String", String: custom.Data})
	}
	for _, tag := range ts.def.EnumTags {
		for _, id := range tag.Tiles {
			set(id, tag.Value, tilemap.Value{Type: "Bool", Bool: true})
		}
	}
}

// variant is a tile as it is placed. LDtk moves and fades single tiles, and each way of doing
// so is a tile of its own in the map, with the ID and the properties of the plain one.
type variant struct {
	tileset *tileset
	rect    image.Rectangle
	offset  tilemap.Point
	opacity drawable.Factor
	// flips counts only for a tile that the edge of its image cuts, whose place it changes.
	flips tilemap.Cell
}

func (r *levelReader) cellOf(v variant) (tilemap.Cell, error) {
	ts := v.tileset
	at := v.rect.Min.Sub(ts.padding()).Div(ts.step())
	id := at.Y*ts.columns + at.X
	inTileset := id >= 0 && id < len(ts.Tiles)
	if inTileset && v == ts.plain(id) {
		return ts.Tiles[id].Cell, nil
	}
	if c, ok := r.variants[v]; ok {
		return c, nil
	}
	t := tilemap.Tile{Tileset: &ts.Tileset}
	if inTileset {
		t = *ts.Tiles[id]
	}
	r.add(&t, v)
	r.variants[v] = t.Cell
	return t.Cell, r.Tiles.Spend(1)
}

// add makes t the map's tile for a variant.
func (r *levelReader) add(t *tilemap.Tile, v variant) {
	t.Picture, t.Rect, t.Opacity = v.tileset.picture, v.rect.Intersect(v.tileset.picture.Pixels.Bounds()), v.opacity
	t.OffsetX, t.OffsetY = v.offset.X, v.offset.Y
	if v.flips&tilemap.FlipX != 0 {
		t.OffsetX += float64(v.rect.Dx() - t.Rect.Dx())
	}
	if v.flips&tilemap.FlipY == 0 {
		t.OffsetY -= float64(v.rect.Dy() - t.Rect.Dy())
	}
	t.Cell = tilemap.Cell(len(r.Map.Tiles))
	r.Map.Tiles = append(r.Map.Tiles, t)
}

func (r *levelReader) readTiles(l *tilemap.Layer, in *layerJSON, def *layerDefJSON) error {
	tiles := slices.Concat(in.AutoTiles, in.GridTiles)
	if len(tiles) == 0 {
		return nil
	}
	ts, err := r.tileset(in.Tileset)
	if errors.Is(err, errNoImage) {
		r.Warn("layer %.200q is empty: %v", l.Name, err)
		return nil
	} else if err != nil {
		return err
	}
	cell, side := l.Grid.CellWidth, float64(ts.def.Side)
	if side > cell*largestTile {
		return fmt.Errorf("the size of its tiles is %w of %d cells a side", render.ErrLimit, largestTile)
	}
	s := stacker{layer: l, tops: map[image.Point]top{}}
	for _, t := range tiles {
		v := variant{tileset: ts, rect: ts.square(image.Pt(int(t.Source[0]), int(t.Source[1]))), opacity: factor(t.Opacity)}
		// The pivot places a tile that is not the size of its cell, and a flip mirrors the cell.
		const flippedX, flippedY = 1, 2
		var flips tilemap.Cell
		pivot := tilemap.Point{X: def.PivotX, Y: def.PivotY}
		if t.Flips&flippedX != 0 {
			flips, pivot.X = flips|tilemap.FlipX, 1-pivot.X
		}
		if t.Flips&flippedY != 0 {
			flips, pivot.Y = flips|tilemap.FlipY, 1-pivot.Y
		}
		x, y := t.At[0]+float64(pivot.X*(cell-side)), t.At[1]+float64(pivot.Y*(cell-side))
		if !(max(math.Abs(x), math.Abs(y), math.Abs(t.At[0]), math.Abs(t.At[1])) <= farthest) {
			return fmt.Errorf("the place of a tile is %w of %d pixels", render.ErrLimit, farthest)
		}
		home := image.Pt(l.Grid.CellAt(t.At[0], t.At[1]))
		v.offset = tilemap.Point{X: x - float64(float64(home.X)*cell), Y: y + side - float64(float64(home.Y+1)*cell)}
		if !v.rect.In(ts.picture.Pixels.Bounds()) {
			v.flips = flips
		}
		c, err := r.cellOf(v)
		if err != nil {
			return err
		}
		covered := image.Rect(int(math.Floor(x/cell)), int(math.Floor(y/cell)), int(math.Ceil((x+side)/cell)), int(math.Ceil((y+side)/cell)))
		if err := r.Cells.Spend(int64(s.put(home, covered, c|flips))); err != nil {
			return err
		}
	}
	return r.Layers.Spend(int64(len(l.Planes) - 1))
}

// largestTile bounds the cells that are looked at for each tile.
const largestTile = 64

// stacker spreads tiles over as few planes as will draw them in the order in which they come.
type stacker struct {
	layer *tilemap.Layer
	tops  map[image.Point]top
}

// top is the last tile that reaches into a cell.
type top struct {
	plane int
	home  image.Point
}

// put adds a tile that belongs to the cell home. It returns how many cells' worth of memory and work that took.
func (s *stacker) put(home image.Point, covered image.Rectangle, c tilemap.Cell) (cost int) {
	plane := 0
	for y := covered.Min.Y; y < covered.Max.Y; y++ {
		for x := covered.Min.X; x < covered.Max.X; x++ {
			below, ok := s.tops[image.Pt(x, y)]
			// A plane is drawn row by row, so a tile can share one with those that come before it there.
			drawnBefore := below.home.Y < home.Y || below.home.Y == home.Y && below.home.X < home.X
			if ok && drawnBefore {
				plane = max(plane, below.plane)
			} else if ok {
				plane = max(plane, below.plane+1)
			}
		}
	}
	// A small tile that is moved may not reach its own cell, or miss another tile of that cell.
	for plane < len(s.layer.Planes) && s.layer.Planes[plane].At(home.X, home.Y) != 0 {
		plane++
		cost++
	}
	for y := covered.Min.Y; y < covered.Max.Y; y++ {
		for x := covered.Min.X; x < covered.Max.X; x++ {
			s.tops[image.Pt(x, y)] = top{plane, home}
		}
	}
	if plane == len(s.layer.Planes) {
		s.layer.Planes = append(s.layer.Planes, &tilemap.Plane{})
	}
	p := s.layer.Planes[plane]
	before := p.Size()
	p.Set(home.X, home.Y, c)
	return cost + p.Size() - before + covered.Dx()*covered.Dy()
}
