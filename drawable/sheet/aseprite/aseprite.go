// Package aseprite reads Aseprite's own .aseprite and .ase files, so that art needs no export.
//
// [Load] gives a sprite sheet: each frame's layers flattened as the editor does it, each
// tag an animation, and the slices. [Options] choose other layers than the visible ones.
// [Open] gives the [File] itself, for several sheets of one file or for plain pictures.
//
// It reads RGBA, grey and indexed sprites, groups, linked cels, z-indexes, tilemaps with flipped tiles,
// and all 19 blend modes. An indexed sprite has its layers' opacity and blend modes, as the editor
// shows it. Reference layers are left out, as in an export. Colour profiles and the pixel ratio are
// ignored, and of user data only a slice's text is read. A tileset that is kept in another file, or an
// unknown kind of layer, chunk or blend mode, is an error that names it.
//
// Aseprite mended its hue and saturation modes in August 2025, for colours with two equal channels. A
// file that shows itself to be older than 1.3.5 gets the earlier picture.
package aseprite

import (
	"fmt"
	"image"
	"io/fs"
	"strconv"
	"time"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/finder"
	"github.com/multiplane2d/multiplane/drawable/sheet"
	"github.com/multiplane2d/multiplane/render"
)

// Limits. Errors about them match [render.ErrLimit].
const (
	MaxFileBytes = 256 << 20
	// MaxPixels bounds the different frames of one sheet together. It also bounds the tilesets
	// of a file together, and the pictures that groups inside groups are composed on.
	MaxPixels = 1 << 27
	// MaxLayerPixels bounds the pixels of all the cels and groups that are flattened for one sheet.
	MaxLayerPixels = 1 << 30
	// MaxEntries bounds the layers, the tilesets, the tags, the slices and the slice keys of a file.
	MaxEntries = 1 << 16
	// MaxDepth is how many groups a layer may be inside.
	MaxDepth = 64
	// MaxPathBytes bounds a layer's name together with those of its groups.
	MaxPathBytes = 4096
)

func overLimit(what string, limit int) error {
	return fmt.Errorf("%s is %w of %d", what, render.ErrLimit, limit)
}

// Options choose the layers to show. The zero value shows those that are visible in the editor.
//
// A layer is given by its name, or by its path as [File.Layers] lists it. A name that
// several layers share means all of them, and one that no layer has is an error.
type Options struct {
	// Layers, unless it is empty, lists the only layers to show, even if they are hidden in
	// the editor. A group stands for the visible layers inside it.
	Layers []string
	// Without lists layers and groups to leave out.
	Without []string
}

// Load reads a file as a sheet of its visible layers. If it fails, it leaves nothing in sys.
func Load(sys *drawable.System, fsys fs.FS, name string) (*sheet.Sheet, error) {
	return Options{}.Load(sys, fsys, name)
}

// Load is [Load] with these options.
func (o Options) Load(sys *drawable.System, fsys fs.FS, name string) (*sheet.Sheet, error) {
	f, err := Open(fsys, name)
	if err != nil {
		return nil, err
	}
	return f.Sheet(sys, o)
}

// File is a sprite that has been read but not flattened. It never changes, so goroutines may share it.
type File struct {
	name string
	size image.Point
	mode colorMode
	// clearIndex is the palette entry that stands for no pixel.
	clearIndex uint8
	// oldSaturation says that the file is from before Aseprite mended its hue and saturation modes.
	oldSaturation bool

	layers   []*layer // from the bottom up, with each group before what it holds
	frames   []frame
	tilesets map[uint32]*tileset
	tags     []sheet.Tag
	slices   []sheet.KeyedSlice
}

type frame struct {
	duration time.Duration
	cels     []cel // in the order of their layers
	palette  *palette
}

// Open reads a file. Each error begins with the file's name, here and in the methods.
func Open(fsys fs.FS, name string) (*File, error) {
	name, _ = finder.Find(fsys, name)
	data, err := finder.Read(fsys, name, MaxFileBytes)
	if err != nil {
		return nil, finder.InFile(name, err)
	}
	f, err := parse(name, data)
	return f, finder.InFile(name, err)
}

// Size returns the width and height of every frame.
func (f *File) Size() image.Point { return f.size }

// Len returns the number of frames.
func (f *File) Len() int { return len(f.frames) }

// Layers returns the paths of the layers and groups, such as "body/arm", from the bottom up.
func (f *File) Layers() []string {
	paths := make([]string, len(f.layers))
	for i, l := range f.layers {
		paths[i] = l.path
	}
	return paths
}

// Picture returns one frame, counted from 0, as Aseprite exports it.
func (f *File) Picture(frame int, options Options) (*image.NRGBA, error) {
	if frame < 0 || frame >= len(f.frames) {
		return nil, fmt.Errorf("%s: there is no frame %d: the frames are 0 to %d", f.name, frame, len(f.frames)-1)
	}
	plans, err := f.plan(frame, frame+1, options)
	if err != nil {
		return nil, finder.InFile(f.name, err)
	}
	picture, err := f.flatten(plans[0])
	return picture, finder.InFile(f.name, err)
}

// Tileset returns the tiles of a tileset, counted from 0, in one column. The first tile is the empty one.
func (f *File) Tileset(index int) (*image.NRGBA, error) {
	set, err := f.tileset(uint32(index))
	if err != nil {
		return nil, finder.InFile(f.name, err)
	}
	column := image.NewNRGBA(image.Rect(0, 0, set.tileSize.X, set.tileSize.Y*set.count))
	f.expand(column.Pix, set.pixels, f.frames[0].palette)
	return column, nil
}

// Sheet flattens every frame into sys. The frames are named "0", "1" and so on, and those
// that are made of the same cels share an image. If it fails, it leaves nothing in sys.
func (f *File) Sheet(sys *drawable.System, options Options) (*sheet.Sheet, error) {
	plans, err := f.plan(0, len(f.frames), options)
	if err != nil {
		return nil, finder.InFile(f.name, err)
	}
	images := map[*plan]drawable.Image{}
	frames := make([]sheet.Frame, len(plans))
	for i, p := range plans {
		if _, done := images[p]; !done {
			added, err := f.addImage(sys, p)
			if err != nil {
				for _, img := range images {
					_ = sys.ReleaseImage(img) // It was only just added.
				}
				return nil, finder.InFile(f.name, err)
			}
			images[p] = added
		}
		frames[i] = sheet.Frame{Name: strconv.Itoa(i), Image: images[p], Width: f.size.X, Height: f.size.Y, Duration: f.frames[i].duration}
	}
	return sheet.New(sys, f.name, sheet.Contents{Frames: frames, Tags: f.tags, Slices: f.slices}), nil
}

func (f *File) addImage(sys *drawable.System, p *plan) (drawable.Image, error) {
	picture, err := f.flatten(p)
	if err != nil {
		return drawable.Image{}, err
	}
	return sys.AddImage(picture)
}

func area(size image.Point) int64 { return int64(size.X) * int64(size.Y) }
