package ldtk

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/finder"
	"github.com/multiplane2d/multiplane/drawable/tilemap"
	"github.com/multiplane2d/multiplane/drawable/tilemap/internal/assets"
	"github.com/multiplane2d/multiplane/render"
)

// The names of the layers that hold a level's background. No layer of LDtk's can have a space in its name.
const (
	ColorLayer = "Background color"
	ImageLayer = "Background image"
)

// farthest is the most pixels that a level may measure, or a tile lie from its corner.
const farthest = 1 << 26

type levelReader struct {
	*assets.Reader
	project  *Project
	tilesets map[int]*tileset
	variants map[variant]tilemap.Cell
}

func newLevelReader(p *Project) *levelReader {
	r := &levelReader{Reader: assets.NewReader(p.fsys), project: p, tilesets: map[int]*tileset{}, variants: map[variant]tilemap.Cell{}}
	r.Map.Files, r.Map.Tiles = []string{p.name}, []*tilemap.Tile{nil}
	return r
}

func (r *levelReader) read(level *levelJSON) error {
	if level.File != "" && level.Layers == nil {
		name, err := r.Named(r.project.name, level.File)
		if err != nil {
			return err
		}
		level = &levelJSON{}
		if err := decode(r.Reader, name, level); err != nil {
			return err
		}
		if level.Layers == nil {
			return finder.InFile(name, errors.New(`not a level of LDtk: it has no "layerInstances"`))
		}
	}
	if level.Width < 0 || level.Height < 0 {
		return errors.New("its size is negative")
	}
	if max(level.Width, level.Height) > farthest {
		return fmt.Errorf("its size is %w of %d pixels a side", render.ErrLimit, farthest)
	}
	m := r.Map
	m.Name, m.Bounds, m.Properties = level.Identifier, image.Rect(0, 0, int(level.Width), int(level.Height)), fields(level.Fields)
	if err := cmp.Or(r.Layers.Spend(int64(len(level.Layers))), r.readBackground(level)); err != nil {
		return err
	}
	// The file lists the layers from the top.
	for i := range slices.Backward(level.Layers) {
		if err := r.readLayer(&level.Layers[i]); err != nil {
			return fmt.Errorf("layer %.200q: %w", level.Layers[i].Identifier, err)
		}
	}
	return nil
}

// clipFor returns the level's rectangle, in the space of a layer at (x, y).
func (r *levelReader) clipFor(x, y float64) drawable.Clip {
	return drawable.ClipTo(-x, -y, float64(r.Map.Bounds.Dx()), float64(r.Map.Bounds.Dy()))
}

func (r *levelReader) readBackground(level *levelJSON) error {
	m := r.Map
	width, height := float64(level.Width), float64(level.Height)
	if level.Color != "" {
		background, err := assets.ParseColor(level.Color)
		if err != nil {
			return err
		}
		m.Background = background
		m.Layers = append(m.Layers, &tilemap.Layer{
			Name: ColorLayer, Kind: tilemap.ImageLayer, Color: drawable.ColorOf(background), Backdrop: tilemap.Backdrop{Width: width, Height: height},
		})
	}
	if level.Image == "" {
		return nil
	}
	picture, err := r.Picture(r.project.name, level.Image, color.NRGBA{})
	if err != nil {
		return err
	}
	size := picture.Pixels.Bounds().Size()
	l := &tilemap.Layer{Name: ImageLayer, Kind: tilemap.ImageLayer}
	b := &l.Backdrop
	b.Picture, b.Width, b.Height = picture, float64(size.X), float64(size.Y)
	switch placed := level.Placed; {
	case level.ImageFit == "Repeat":
		b.RepeatX, b.RepeatY = true, true
		l.X, l.Y = math.Trunc(level.PivotX*(width-b.Width)), math.Trunc(level.PivotY*(height-b.Height))
		l.Clip = r.clipFor(l.X, l.Y)
	case placed != nil:
		scaleX, scaleY := placed.Scale[0], placed.Scale[1]
		left, top := float64(placed.Crop[0]*scaleX), float64(placed.Crop[1]*scaleY)
		b.Width, b.Height = b.Width*scaleX, b.Height*scaleY
		l.X, l.Y = placed.Corner[0]-left, placed.Corner[1]-top
		l.Clip = drawable.ClipTo(left, top, placed.Crop[2]*scaleX, placed.Crop[3]*scaleY)
	default:
		l.Clip = r.clipFor(0, 0)
	}
	m.Layers = append(m.Layers, l)
	return nil
}

func (r *levelReader) readLayer(in *layerJSON) error {
	def := cmp.Or(r.project.layerDefs[in.Def], &layerDefJSON{})
	side := float64(in.Side)
	l := &tilemap.Layer{
		Name: in.Identifier, Class: in.Type, X: in.X, Y: in.Y, Hidden: in.Visible != nil && !*in.Visible,
		Opacity: factor(in.Opacity), Parallax: r.parallax(def),
		Grid: drawable.Grid{CellWidth: side, CellHeight: side}, Columns: int(in.Columns), Rows: int(in.Rows),
	}
	if in.Side <= 0 || in.Columns < 0 || in.Rows < 0 {
		return errors.New("its grid has no size")
	}
	r.Map.Layers = append(r.Map.Layers, l)
	switch in.Type {
	case "Entities":
		l.Kind = tilemap.ObjectLayer
		return r.readEntities(l, in.Entities)
	case "IntGrid":
		if err := r.readValues(l, in, def); err != nil {
			return err
		}
	case "Tiles", "AutoLayer":
	default:
		r.Warn("layer %.200q: the kind %.40q is not supported", l.Name, in.Type)
	}
	l.Clip = r.clipFor(l.X, l.Y)
	return r.readTiles(l, in, def)
}

func factor(x *float64) drawable.Factor {
	if x == nil {
		return drawable.Factor{}
	}
	return drawable.Times(*x)
}

// parallax turns LDtk's factors, which say how far a layer goes along with the camera, into ours.
func (r *levelReader) parallax(def *layerDefJSON) tilemap.Parallax {
	p := tilemap.Parallax{X: drawable.Times(1 - def.ParallaxX), Y: drawable.Times(1 - def.ParallaxY)}
	if def.ParallaxScaling {
		const smallest = 0.01
		p.Scale = drawable.Times(max(1-def.ParallaxX, smallest))
	} else {
		p.OriginX, p.OriginY = float64(r.Map.Bounds.Dx())/2, float64(r.Map.Bounds.Dy())/2
	}
	return p
}

func (r *levelReader) readValues(l *tilemap.Layer, in *layerJSON, def *layerDefJSON) error {
	if len(in.Values) == 0 && len(in.OldValues) > 0 {
		r.Warn("layer %.200q: IntGrid values from before LDtk 0.8 are not supported: save the project again", l.Name)
		return nil
	}
	if len(in.Values) != 0 && int64(len(in.Values)) != int64(l.Columns)*int64(l.Rows) {
		return fmt.Errorf("it has %d values, and its size is %d by %d", len(in.Values), l.Columns, l.Rows)
	}
	l.Values, l.ValueNames = slices.Clone(in.Values), map[int]string{}
	for _, v := range def.Values {
		l.ValueNames[v.Value] = v.Identifier
	}
	return r.Cells.Spend(int64(len(l.Values)))
}

func (r *levelReader) readEntities(l *tilemap.Layer, entities []entityJSON) error {
	if err := r.Objects.Spend(int64(len(entities))); err != nil {
		return err
	}
	for _, e := range entities {
		o := &tilemap.Object{
			Key: e.IID, Name: e.Identifier, Class: e.Identifier, Tags: slices.Clone(e.Tags), Properties: fields(e.Fields),
			X: e.At[0], Y: e.At[1], Width: e.Width, Height: e.Height, OriginX: e.Pivot[0], OriginY: e.Pivot[1],
		}
		l.Objects = append(l.Objects, o)
		t := e.Tile
		if t == nil || t.Width <= 0 || t.Height <= 0 {
			continue
		}
		// An entity is not drawn, so the level is whole without its picture.
		ts, err := r.tileset(t.Tileset)
		if errors.Is(err, render.ErrLimit) {
			return err
		} else if err != nil {
			if !errors.Is(err, errNoImage) {
				r.Warn("entity %.200q has no tile: %v", e.Identifier, err)
			}
			continue
		}
		rect := image.Rect(0, 0, int(t.Width), int(t.Height)).Add(image.Pt(int(t.X), int(t.Y)))
		o.Cell, err = r.cellOf(variant{tileset: ts, rect: rect})
		if err != nil {
			return err
		}
	}
	return nil
}

func fields(list []fieldJSON) tilemap.Properties {
	if len(list) == 0 {
		return nil
	}
	all := tilemap.Properties{}
	for _, f := range list {
		var parsed any
		// The text was checked when the file was read, and a field with no value stays nil.
		_ = json.Unmarshal(f.Value, &parsed, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
		all[f.Identifier] = value(f.Type, parsed)
	}
	return all
}

// value converts what package json makes of a field's value.
func value(kind string, parsed any) tilemap.Value {
	v := tilemap.Value{Type: kind}
	switch parsed := parsed.(type) {
	case float64:
		v.Number = parsed
	case bool:
		v.Bool = parsed
	case string:
		if c, err := assets.ParseColor(parsed); err == nil && kind == "Color" {
			v.Color = c
		} else {
			v.String = parsed
		}
	case []any:
		for _, item := range parsed {
			v.List = append(v.List, value(strings.TrimSuffix(strings.TrimPrefix(kind, "Array<"), ">"), item))
		}
	case map[string]any:
		v.Members = tilemap.Properties{}
		for name, member := range parsed {
			v.Members[name] = value("", member)
		}
		v.String = v.Members["entityIid"].String
	}
	return v
}
