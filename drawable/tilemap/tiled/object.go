package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/text"
	"github.com/multiplane2d/multiplane/drawable/tilemap"
)

// template is the object of a template file.
type template struct {
	object     *node
	cell       tilemap.Cell // in the map's numbers
	properties tilemap.Properties
}

func (r *reader) template(n *node) (*template, error) {
	written := [2]string{n.file.name, n.string("template")}
	if t := r.templates[written]; t != nil {
		return t, nil
	}
	name, err := r.Named(written[0], written[1])
	if err != nil {
		return nil, fmt.Errorf("template %w", err)
	}
	t := &template{}
	r.templates[written] = t
	return t, r.inFile(name, "template", func(root *node) error { return r.readTemplate(t, root) })
}

func (r *reader) readTemplate(t *template, root *node) error {
	t.object = root.child("object")
	if t.object == nil {
		return errors.New("the template has no object")
	}
	r.readShape(t.object) // This finds bad values while their file is the one in hand.
	t.properties = properties(t.object, nil)
	own, source := cellOf(t.object), root.child("tileset")
	if own.Index() == 0 {
		return nil
	}
	file, err := r.Named(root.file.name, source.string("source"))
	if err != nil {
		return fmt.Errorf("tileset %w", err)
	}
	known := slices.IndexFunc(r.tilesets, func(ts *tileset) bool { return ts.file == file })
	if known < 0 {
		first := len(r.Map.Tiles)
		if len(r.tilesets) > 0 {
			first = max(first, r.tilesets[len(r.tilesets)-1].first+1)
		}
		if _, err := r.addTileset(source, max(first, 1)); err != nil {
			return err
		}
		known = len(r.tilesets) - 1
	}
	id := own.Index() - source.whole("firstgid", 1, tilemap.MaxTiles)
	if id < 0 || id > tilemap.MaxTiles {
		return fmt.Errorf("tile %d is in no tileset", own.Index())
	}
	flags := own - tilemap.Cell(own.Index())
	t.cell = flags + tilemap.Cell(r.tilesets[known].first+id)
	return nil
}

func cellOf(object *node) tilemap.Cell {
	gid := object.number("gid")
	if gid < 0 || gid > math.MaxUint32 || gid != math.Trunc(gid) {
		object.fail("gid", "a tile number")
		return 0
	}
	return tilemap.Cell(gid)
}

// applyTo returns an object with all that it leaves to the template.
func (t *template) applyTo(n *node) *node {
	merged := &node{name: n.name, file: n.file}
	// Tiled takes an empty name or class, or a size of 0, as not given.
	merged.attrs = slices.DeleteFunc(slices.Clone(n.attrs), func(a attr) bool {
		return a.value == "" || a.value == "0" && (a.name == "width" || a.name == "height")
	})
	merged.attrs = append(merged.attrs, t.object.attrs...)
	merged.children = slices.Clone(n.children)
	if shape := shapeOf(t.object); shape != nil {
		merged.children = append(merged.children, shape)
	}
	return merged
}

func (r *reader) readObject(n *node) (*tilemap.Object, error) {
	if err := r.Objects.Spend(1); err != nil {
		return nil, err
	}
	cell := []tilemap.Cell{cellOf(n)}
	var inherited tilemap.Properties
	if n.string("template") != "" {
		t, err := r.template(n)
		if err != nil {
			return nil, err
		}
		cell[0], inherited, n = cmp.Or(cell[0], t.cell), t.properties, t.applyTo(n)
	}
	if err := r.checkTiles(cell); err != nil {
		return nil, err
	}
	o := r.readShape(n)
	o.Properties = overlaid(inherited, o.Properties)
	if tile := r.Map.Tile(cell[0]); tile != nil {
		r.giveTile(o, cell[0], tile)
	}
	o.ExportZ = o.Y
	if r.grid.Layout == drawable.Isometric {
		r.project(o)
	}
	details := len(o.Points) + len(o.Properties)
	if o.Text != nil {
		details += len(o.Text.String)
	}
	return o, r.Details.Spend(int64(details))
}

func (r *reader) giveTile(o *tilemap.Object, c tilemap.Cell, tile *tilemap.Tile) {
	o.Shape, o.Cell = tilemap.TileShape, c
	o.Class, o.Properties = cmp.Or(o.Class, tile.Class), overlaid(tile.Properties, o.Properties)
	o.Width, o.Height = cmp.Or(o.Width, float64(tile.Rect.Dx())), cmp.Or(o.Height, float64(tile.Rect.Dy()))
	switch origin := r.tilesetOf(c).origin; {
	case origin != nil:
		o.OriginX, o.OriginY = origin.X, origin.Y
	case r.grid.Layout == drawable.Isometric:
		o.OriginX, o.OriginY = 0.5, 1
	default:
		o.OriginY = 1
	}
	if turns := c & (tilemap.Transpose | tilemap.Turn120); turns != 0 && r.hexagonal {
		o.Cell -= turns
		r.Warn("object %.40s: the hexagonal turn of a tile object is not supported", o.Key)
	}
}

// project takes an object of an isometric map to the screen. The file measures along the
// grid's two axes, in units of a cell's height.
func (r *reader) project(o *tilemap.Object) {
	onScreen := func(p tilemap.Point) tilemap.Point {
		column, row := p.X/r.grid.CellHeight, p.Y/r.grid.CellHeight
		return tilemap.Point{X: float64((column - row) * r.grid.CellWidth / 2), Y: float64((column + row) * r.grid.CellHeight / 2)}
	}
	at := onScreen(tilemap.Point{X: o.X, Y: o.Y})
	o.X, o.Y = at.X+r.topCorner, at.Y
	if o.Shape == tilemap.Rectangle {
		o.Shape = tilemap.Polygon
		o.Points = []tilemap.Point{{}, {X: o.Width}, {X: o.Width, Y: o.Height}, {Y: o.Height}}
	}
	for i, p := range o.Points {
		o.Points[i] = onScreen(p)
	}
}

// shapeOf returns the child that gives an object its shape, or nil for a rectangle.
func shapeOf(object *node) *node {
	for _, c := range object.children {
		switch c.name {
		case "ellipse", "capsule", "point", "polygon", "polyline", "text":
			return c
		}
	}
	return nil
}

// readShape reads all of an object but its tile.
func (r *reader) readShape(n *node) *tilemap.Object {
	o := &tilemap.Object{
		Key: n.string("id"), Name: n.string("name"), Class: n.class(), Properties: properties(n, nil),
		X: n.number("x"), Y: n.number("y"), Width: n.number("width"), Height: n.number("height"),
		Rotation: n.number("rotation"), Hidden: !n.flagOr("visible", true), Opacity: drawable.Times(n.numberOr("opacity", 1)),
	}
	shape := shapeOf(n)
	if shape == nil {
		return o
	}
	switch shape.name {
	case "ellipse":
		o.Shape = tilemap.Ellipse
	case "capsule":
		o.Shape = tilemap.Capsule
	case "point":
		o.Shape = tilemap.Marker
	case "polygon":
		o.Shape, o.Points = tilemap.Polygon, points(shape)
	case "polyline":
		o.Shape, o.Points = tilemap.Polyline, points(shape)
	case "text":
		o.Shape, o.Text = tilemap.TextShape, r.readText(shape, o.Width)
	}
	return o
}

func points(shape *node) (list []tilemap.Point) {
	corners := shape.all("point")
	for pair := range strings.FieldsSeq(shape.string("points")) {
		x, y, _ := strings.Cut(pair, ",")
		corners = append(corners, &node{name: shape.name, file: shape.file, attrs: []attr{{"x", x}, {"y", y}}})
	}
	for _, p := range corners {
		list = append(list, tilemap.Point{X: p.number("x"), Y: p.number("y")})
	}
	return list
}

func (r *reader) readText(n *node, width float64) *tilemap.Text {
	const usualSize = 16
	t := &tilemap.Text{String: string(n.text), Down: float64(n.choice("valign", "top", "center", "bottom")) / 2}
	width = min(max(width, 0), math.MaxInt16)
	t.Style = text.Style{
		Size:  min(max(n.numberOr("pixelsize", usualSize), 1), text.MaxSize),
		Color: drawable.ColorOf(n.colorOr("color", color.NRGBA{A: 255})),
		Align: [...]text.Align{text.Left, text.Center, text.Right, text.Left}[n.choice("halign", "left", "center", "right", "justify")],
		Width: int(width),
	}
	if n.flag("wrap") {
		t.Style.Wrap = width
	}
	if family := n.string("fontfamily"); family != "" && family != "sans-serif" {
		r.Warn("text in the font %.200q is drawn in the built-in one", family)
	}
	for _, style := range [...]string{"bold", "italic", "underline", "strikeout"} {
		if n.flag(style) {
			r.Warn("%s text is drawn plain", style)
		}
	}
	if n.string("halign") == "justify" {
		r.Warn("justified text is drawn flush left")
	}
	return t
}

// overlaid returns the properties of both, of which own win. It changes neither, and may return one of them.
func overlaid(inherited, own tilemap.Properties) tilemap.Properties {
	if len(inherited) == 0 {
		return own
	}
	if len(own) == 0 {
		return inherited
	}
	all := maps.Clone(inherited)
	maps.Copy(all, own)
	return all
}

// properties adds those of an element to known, which may be nil.
func properties(owner *node, known tilemap.Properties) tilemap.Properties {
	for _, p := range owner.child("properties").all("property") {
		if known == nil {
			known = tilemap.Properties{}
		}
		known[p.string("name")] = value(p)
	}
	return known
}

func value(n *node) tilemap.Value {
	kind := cmp.Or(n.string("type"), n.string("jsontype"), "string")
	v := tilemap.Value{Type: cmp.Or(n.string("propertytype"), kind)}
	written, isAttribute := n.lookup("value")
	switch kind {
	case "int", "float":
		number, err := strconv.ParseFloat(cmp.Or(written, "0"), 64)
		if err != nil {
			n.fail("value", "a number")
		}
		v.Number = number
	case "bool":
		v.Bool = n.flag("value")
	case "color":
		v.Color = n.colorOr("value", color.NRGBA{})
	case "class":
		v.Members = properties(n, nil)
	case "list":
		for _, item := range n.all("item") {
			v.List = append(v.List, value(item))
		}
	default:
		v.String = written
		if !isAttribute {
			v.String = string(n.text)
		}
	}
	return v
}
