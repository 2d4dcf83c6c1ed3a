// Package tiled reads the maps of the Tiled editor, as TMX or JSON, with their tilesets and templates.
//
// # What is read
//
//   - Maps, tilesets and templates may mix the two forms. Cells may be XML, CSV or base64, with gzip,
//     zlib or zstd. XML and JSON may nest 200 deep. XML may be in UTF-8, UTF-16, Latin-1 or
//     Windows-1252.
//   - A map may be orthogonal in any of the four orders, isometric, staggered or hexagonal, and finite
//     or infinite.
//   - Tiles come from sheets or collections, with any size and offset, colour keys, flips, hexagonal
//     turns, animation, render size and fill mode.
//   - Tile, object, image and group layers have their opacity, tint, offset, parallax, repetition and
//     blend mode.
//   - An object has the properties of its tile and its template, under its own.
//
// Oblique maps, and images that are embedded in the file, are refused. Worlds, terrains, Wang sets and
// the project file, which holds the default values of classes, are not read.
//
// Map.Warnings names a text's font and styles, since it is drawn plain in the built-in font. It also
// names a tile that its tileset lacks, and a missing file that no cell, object or visible layer needs.
//
// # The picture
//
// The picture is held to that of tmxrasterizer 1.8, within 2 in a channel. It differs in these ways:
//   - Objects from .tx templates are drawn, and an infinite isometric map is framed whole.
//   - A turned or scaled tile may take the next texel for a pixel that lies on the border between two.
//   - On an isometric grid with an odd width or height, a tile may lie one pixel from where Tiled
//     rounds it to.
package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io/fs"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/finder"
	"github.com/multiplane2d/multiplane/drawable/tilemap"
	"github.com/multiplane2d/multiplane/drawable/tilemap/internal/assets"
	"github.com/multiplane2d/multiplane/render"
)

// Load reads a map and shows it in sys. If it fails, it leaves nothing there.
func Load(sys *drawable.System, fsys fs.FS, name string) (*tilemap.Map, error) {
	m, err := Read(fsys, name)
	if err != nil {
		return nil, err
	}
	if err := m.Show(sys, tilemap.Options{}); err != nil {
		return nil, finder.InFile(name, err)
	}
	return m, nil
}

// Read reads a map and all the files that it names. It goes by their contents, not their names.
func Read(fsys fs.FS, name string) (*tilemap.Map, error) {
	name, _ = finder.Find(fsys, name)
	r := &reader{Reader: assets.NewReader(fsys), templates: map[[2]string]*template{}, missing: map[int]bool{}}
	r.Map.Name = strings.TrimSuffix(path.Base(name), path.Ext(name))
	if err := r.inFile(name, "map", r.readMap); err != nil {
		return nil, err
	}
	return r.Map, nil
}

type reader struct {
	*assets.Reader
	unpackers
	tilesets  []*tileset              // in the order of their numbers
	templates map[[2]string]*template // by the file that names each, and its words
	missing   map[int]bool            // the tiles that were warned of

	size                image.Point
	infinite, hexagonal bool
	grid                drawable.Grid
	// topCorner is the x of an isometric map's top corner.
	topCorner float64
	// slant is how far the tip of a staggered cell reaches past its sides.
	slant float64
}

// inFile passes a file's root element to read, and names the file in any error.
func (r *reader) inFile(name, root string, read func(*node) error) error {
	text, err := r.Text(name)
	if err != nil {
		return finder.InFile(name, err)
	}
	n, err := parse(name, text, root)
	if err == nil {
		err = read(n)
		// A value that could not be read is the likely cause of anything that followed.
		err = cmp.Or(n.file.err, err)
	}
	return finder.InFile(name, err)
}

// unlessNeeded makes a warning of a file that could not be read. Any cell that needs it fails later.
func (r *reader) unlessNeeded(err error) error {
	if errors.Is(err, render.ErrLimit) {
		return err
	}
	r.Warn("%v (no cell or object needs it)", err)
	return nil
}

func (r *reader) readMap(n *node) error {
	m := r.Map
	m.Class, m.Properties, m.Background = n.string("class"), properties(n, nil), n.colorOr("backgroundcolor", color.NRGBA{})
	r.size, r.infinite = sizeOf(n), n.flag("infinite")
	r.readGrid(n)
	if n.file.err != nil {
		return n.file.err
	}
	tilesets := n.all("tileset")
	first := func(ts *node) int { return ts.whole("firstgid", 1, tilemap.MaxTiles) }
	slices.SortStableFunc(tilesets, func(a, b *node) int { return first(a) - first(b) })
	for _, ts := range tilesets {
		if _, err := r.addTileset(ts, first(ts)); err != nil {
			return err
		}
	}
	top := &tilemap.Layer{Parallax: tilemap.Parallax{OriginX: n.number("parallaxoriginx"), OriginY: n.number("parallaxoriginy")}}
	if err := r.readLayers(n, top, nil); err != nil {
		return err
	}
	return r.measure()
}

func (r *reader) readGrid(n *node) {
	width, height := n.whole("tilewidth", 1, render.MaxImageSide), n.whole("tileheight", 1, render.MaxImageSide)
	if !n.has("tilewidth") || !n.has("tileheight") {
		n.file.err = errors.New("the map has no tilewidth or tileheight")
	}
	g := &r.grid
	const orthogonal, isometric, hexagonal = 0, 1, 3
	orientation := n.choice("orientation", "orthogonal", "isometric", "staggered", "hexagonal")
	switch orientation {
	case orthogonal:
		orders := [...]drawable.Flip{0, drawable.FlipY, drawable.FlipX, drawable.FlipXY}
		g.Order = orders[n.choice("renderorder", "right-down", "right-up", "left-down", "left-up")]
	case isometric:
		g.Layout, r.topCorner = drawable.Isometric, float64(int64(r.size.Y)*int64(width)/2)
	default:
		// Tiled rounds these sizes down to even numbers, so that every cell lies on whole pixels.
		width, height = max(width/2*2, 2), max(height/2*2, 2)
		along := height
		g.Layout, g.ShiftEven = drawable.StaggeredRows, n.choice("staggerindex", "odd", "even") == 1
		if n.choice("staggeraxis", "y", "x") == 1 {
			g.Layout, along = drawable.StaggeredColumns, width
		}
		r.hexagonal = orientation == hexagonal
		side := 0
		if r.hexagonal {
			side = n.whole("hexsidelength", 0, render.MaxImageSide)
		}
		slant := (along - side) / 2
		r.slant, g.Side = float64(slant), float64(2*(slant+side)-along)
	}
	g.CellWidth, g.CellHeight = float64(width), float64(height)
}

// readLayers reads the layers in a map or a group, which take on the looks of outer.
func (r *reader) readLayers(parent *node, outer, group *tilemap.Layer) error {
	for _, n := range parent.children {
		kind := slices.Index([]string{"layer", "objectgroup", "imagelayer", "group"}, n.name)
		if kind < 0 {
			if !slices.Contains([]string{"tileset", "properties", "editorsettings"}, n.name) {
				r.Warn("a layer of the kind %.40q is not supported", n.name)
			}
			continue
		}
		if err := r.Layers.Spend(1); err != nil {
			return err
		}
		l := newLayer(n, outer)
		l.Kind, l.Group = tilemap.LayerKind(kind), group
		r.Map.Layers = append(r.Map.Layers, l)
		if err := r.readContents(n, l); err != nil {
			return fmt.Errorf("layer %.200q: %w", l.Name, err)
		}
	}
	return nil
}

func newLayer(n *node, outer *tilemap.Layer) *tilemap.Layer {
	times := func(f drawable.Factor, name string) drawable.Factor {
		return drawable.Times(f.Value() * n.numberOr(name, 1))
	}
	own, handed := n.colorOr("tintcolor", drawable.Color{}.NRGBA()), outer.Color.NRGBA()
	mix := func(a, b uint8) uint8 { return uint8(render.Mul(uint32(a), uint32(b))) }
	l := &tilemap.Layer{
		Name: n.string("name"), Class: n.string("class"), Properties: properties(n, nil),
		X: outer.X + n.number("offsetx"), Y: outer.Y + n.number("offsety"), Hidden: !n.flagOr("visible", true),
		Opacity: times(outer.Opacity, "opacity"), Parallax: outer.Parallax,
		Color: drawable.RGBA(mix(own.R, handed.R), mix(own.G, handed.G), mix(own.B, handed.B), mix(own.A, handed.A)),
	}
	l.Parallax.X, l.Parallax.Y = times(outer.Parallax.X, "parallaxx"), times(outer.Parallax.Y, "parallaxy")
	// Tiled's modes have the same names as ours.
	if mode := n.string("mode"); mode != "" && l.Blend.UnmarshalText([]byte(mode)) != nil {
		n.fail("mode", "a blend mode")
	}
	return l
}

func (r *reader) readContents(n *node, l *tilemap.Layer) error {
	switch l.Kind {
	case tilemap.TileLayer:
		return r.readTiles(n, l)
	case tilemap.ObjectLayer:
		l.ByY = n.choice("draworder", "topdown", "index") == 0
		for _, object := range n.all("object") {
			o, err := r.readObject(object)
			if err != nil {
				return err
			}
			l.Objects = append(l.Objects, o)
		}
		return nil
	case tilemap.ImageLayer:
		return r.readImage(n, l)
	}
	return r.readLayers(n, l, l)
}

func (r *reader) readTiles(n *node, l *tilemap.Layer) error {
	size := r.size
	if n.has("width") {
		size = sizeOf(n)
	}
	l.Grid, l.Hexagonal = r.grid, r.hexagonal
	if r.grid.Layout == drawable.Isometric {
		l.GridX = r.topCorner - math.Floor(r.grid.CellWidth/2)
	}
	if !r.infinite {
		l.Columns, l.Rows = size.X, size.Y
	}
	// Early versions could move a layer by whole cells.
	x, y := r.grid.Corner(n.whole("x", -math.MaxInt16, math.MaxInt16), n.whole("y", -math.MaxInt16, math.MaxInt16))
	firstX, firstY := r.grid.Corner(0, 0)
	l.X, l.Y = l.X+x-firstX, l.Y+y-firstY
	plane, err := r.readPlane(n.child("data"), size)
	l.Planes = []*tilemap.Plane{plane}
	return err
}

func (r *reader) readImage(n *node, l *tilemap.Layer) error {
	// Before Tiled 0.15 its place was in x and y.
	if !n.has("offsetx") && !n.has("offsety") {
		l.X, l.Y = l.X+n.number("x"), l.Y+n.number("y")
	}
	if !hasImage(n) {
		return nil
	}
	picture, err := r.picture(n)
	if err != nil && l.Hidden && !errors.Is(err, render.ErrLimit) {
		r.Warn("%v (its layer is hidden)", err)
		return nil
	} else if err != nil {
		return err
	}
	size := picture.Pixels.Bounds().Size()
	l.Backdrop = tilemap.Backdrop{
		Picture: picture, Width: float64(size.X), Height: float64(size.Y), RepeatX: n.flag("repeatx"), RepeatY: n.flag("repeaty"),
	}
	return nil
}
