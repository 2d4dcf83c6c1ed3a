// Package ldtk reads the projects of the LDtk editor. Each level becomes a [tilemap.Map].
//
// A project may have one world or several, and separate level files. Its JSON may nest 200 deep.
//
//   - A level has its place, depth, neighbours and fields. Its background image is placed and scaled as
//     the level says, although the simplified export of LDtk 1.5.3 has it unscaled in _bg.png and
//     leaves it out of _composite.png.
//   - Tile and auto layers have stacked, moved and faded tiles, and their opacity, offset and parallax.
//     Each level of stacking counts toward [tilemap.MaxLayers]. A tile's custom data is its property
//     "data", and each enum tag is a flag.
//   - An IntGrid layer shows its auto tiles, and [tilemap.Layer.Value] gives its values.
//   - Entities are objects with their fields, tags, size and pivot. As in LDtk's exports, they are not
//     drawn.
//
// Map.Warnings names a layer of the editor's built-in icons, which are in no file.
package ldtk

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/finder"
	"github.com/multiplane2d/multiplane/drawable/tilemap"
	"github.com/multiplane2d/multiplane/drawable/tilemap/internal/assets"
)

// Load reads one level of a project, or with "" the first, and shows it in sys at (0, 0).
// If it fails, it leaves nothing there.
func Load(sys *drawable.System, fsys fs.FS, name, level string) (*tilemap.Map, error) {
	p, err := Open(fsys, name)
	if err != nil {
		return nil, err
	}
	m, err := p.Read(level)
	if err != nil {
		return nil, err
	}
	if err := m.Show(sys, tilemap.Options{}); err != nil {
		return nil, finder.InFile(name, err)
	}
	return m, nil
}

// Project is an LDtk project. It reads images and separate level files later, but holds no file open.
// Its levels share the pictures of their tilesets, which it keeps once they are read.
type Project struct {
	// Levels lists those of all its worlds.
	Levels []Level

	fsys      fs.FS
	name      string
	levels    []*levelJSON // as Levels has them
	layerDefs map[int]*layerDefJSON
	tilesets  map[int]*tilesetJSON
	pictures  sync.Map // from a tileset's path to its *tilemap.Picture
}

// Level is what is known of a level before it is read.
type Level struct {
	Name, IID, World string
	// Bounds is its place in the world. In a linear layout the levels lie edge to edge.
	Bounds image.Rectangle
	Depth  int
	// Neighbors is the IIDs of the levels that touch it.
	Neighbors []string
}

// Open reads a project's own file.
func Open(fsys fs.FS, name string) (*Project, error) {
	name, _ = finder.Find(fsys, name)
	var file projectJSON
	if err := decode(assets.NewReader(fsys), name, &file); err != nil {
		return nil, err
	}
	if file.Version == "" {
		return nil, finder.InFile(name, errors.New(`not an LDtk project: it has no "jsonVersion"`))
	}
	p := &Project{fsys: fsys, name: name, layerDefs: map[int]*layerDefJSON{}, tilesets: map[int]*tilesetJSON{}}
	for i, def := range file.Defs.Layers {
		p.layerDefs[def.UID] = &file.Defs.Layers[i]
	}
	for i, def := range file.Defs.Tilesets {
		p.tilesets[def.UID] = &file.Defs.Tilesets[i]
	}
	for _, world := range append([]worldJSON{file.worldJSON}, file.Worlds...) {
		p.addWorld(world)
	}
	return p, nil
}

func decode[T any](r *assets.Reader, name string, into *T) error {
	text, err := r.Text(name)
	if err != nil {
		return finder.InFile(name, err)
	}
	if !bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
		return finder.InFile(name, errors.New("not a file of LDtk: it is no JSON object"))
	}
	err = json.Unmarshal(text, into, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		err = assets.Syntax(text, syntax.ByteOffset, syntax.Err)
	} else if wrong, ok := errors.AsType[*json.SemanticError](err); ok {
		err = assets.Syntax(text, wrong.ByteOffset, fmt.Errorf("%.200s has a value of the wrong kind or size", wrong.JSONPointer))
	}
	return finder.InFile(name, err)
}

func (p *Project) addWorld(world worldJSON) {
	var next image.Point // A linear layout has no positions in the file.
	for i := range world.Levels {
		l := &world.Levels[i]
		at, size := image.Pt(int(l.X), int(l.Y)), image.Pt(int(l.Width), int(l.Height))
		switch world.Layout {
		case "LinearHorizontal":
			at = next
			next.X += size.X
		case "LinearVertical":
			at = next
			next.Y += size.Y
		}
		level := Level{Name: l.Identifier, IID: l.IID, World: world.Identifier, Depth: int(l.Depth), Bounds: image.Rectangle{Min: at, Max: at.Add(size)}}
		for _, neighbor := range l.Neighbors {
			level.Neighbors = append(level.Neighbors, neighbor.IID)
		}
		p.Levels, p.levels = append(p.Levels, level), append(p.levels, l)
	}
}

// Read reads the level with a name or an IID, or with "" the first, and the images that it uses.
func (p *Project) Read(level string) (*tilemap.Map, error) {
	i := slices.IndexFunc(p.Levels, func(l Level) bool { return level == "" || l.Name == level || l.IID == level })
	if i < 0 {
		return nil, finder.InFile(p.name, p.noLevel(level))
	}
	r := newLevelReader(p)
	r.Map.X, r.Map.Y, r.Map.Depth = p.Levels[i].Bounds.Min.X, p.Levels[i].Bounds.Min.Y, p.Levels[i].Depth
	if err := r.read(p.levels[i]); err != nil {
		return nil, fmt.Errorf("%s: level %.200q: %w", p.name, p.Levels[i].Name, err)
	}
	return r.Map, nil
}

func (p *Project) noLevel(wanted string) error {
	if len(p.Levels) == 0 {
		return errors.New("the project has no level")
	}
	var names []string
	for _, l := range p.Levels {
		names = append(names, l.Name)
	}
	return fmt.Errorf("there is no level %.200q: the levels are %.400s", wanted, strings.Join(names, ", "))
}
