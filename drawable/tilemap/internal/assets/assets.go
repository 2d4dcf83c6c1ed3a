// Package assets reads the files of one map, and holds them to the limits that the readers share.
package assets

import (
	"encoding/hex"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/multiplane2d/multiplane/drawable/finder"
	"github.com/multiplane2d/multiplane/drawable/imagefile"
	"github.com/multiplane2d/multiplane/drawable/sheet/aseprite"
	"github.com/multiplane2d/multiplane/drawable/tilemap"
	"github.com/multiplane2d/multiplane/render"
)

// Budget counts something that a map may have only so much of.
type Budget struct {
	what        string
	used, limit int64
}

// Spend returns an error once the count is over the limit.
func (b *Budget) Spend(n int64) error {
	b.used += n
	if n < 0 || b.used > b.limit {
		return fmt.Errorf("the number of %s is %w of %d", b.what, render.ErrLimit, b.limit)
	}
	return nil
}

// Reader reads the files of one map, and notes them and any warnings there.
type Reader struct {
	finder.Finder
	Map                                    *tilemap.Map
	Cells, Tiles, Layers, Objects, Details Budget

	bytes, pixels Budget
	pictures      map[pictureKey]*tilemap.Picture
}

type pictureKey struct {
	file string
	key  color.NRGBA
}

// NewReader returns a reader with an empty map.
func NewReader(fsys fs.FS) *Reader {
	return &Reader{
		Finder: finder.Finder{FS: fsys}, Map: &tilemap.Map{}, pictures: map[pictureKey]*tilemap.Picture{},
		Cells:   Budget{what: "cells", limit: tilemap.MaxCells},
		Tiles:   Budget{what: "tiles", limit: tilemap.MaxTiles},
		Layers:  Budget{what: "layers", limit: tilemap.MaxLayers},
		Objects: Budget{what: "objects", limit: tilemap.MaxObjects},
		Details: Budget{what: "points, properties and letters in its objects", limit: tilemap.MaxDetails},
		bytes:   Budget{what: "bytes in its files", limit: tilemap.MaxFileBytes},
		pixels:  Budget{what: "pixels in its images", limit: tilemap.MaxPixels},
	}
}

// Text returns a text file. Its error does not name the file.
func (r *Reader) Text(name string) ([]byte, error) {
	text, err := finder.ReadText(r.FS, name, tilemap.MaxFileBytes)
	if err != nil {
		return nil, err
	}
	r.Map.Files = append(r.Map.Files, name)
	return text, r.bytes.Spend(int64(len(text)))
}

// Share gives the map a picture that was read for another, so that it is not read again.
func (r *Reader) Share(p *tilemap.Picture) error {
	key := pictureKey{file: p.File}
	if r.pictures[key] != nil {
		return nil
	}
	r.pictures[key] = p
	r.Map.Files = append(r.Map.Files, p.File)
	size := p.Pixels.Bounds().Size()
	return r.pixels.Spend(int64(size.X) * int64(size.Y))
}

// Picture returns the image that the file from calls name. Pixels of the key's colour are
// made clear, unless that is the zero colour.
func (r *Reader) Picture(from, name string, key color.NRGBA) (*tilemap.Picture, error) {
	file, err := r.Named(from, name)
	if err != nil {
		return nil, fmt.Errorf("image %w", err)
	}
	if p := r.pictures[pictureKey{file, key}]; p != nil {
		return p, nil
	}
	r.Map.Files = append(r.Map.Files, file)
	pixels, err := r.decode(file)
	if err != nil {
		return nil, err
	}
	if key != (color.NRGBA{}) {
		pixels = keyed(pixels, key)
	}
	p := &tilemap.Picture{File: file, Pixels: pixels}
	r.pictures[pictureKey{file, key}] = p
	return p, nil
}

func (r *Reader) decode(file string) (image.Image, error) {
	if ext := strings.ToLower(path.Ext(file)); ext == ".ase" || ext == ".aseprite" {
		return r.decodeAseprite(file)
	}
	header, err := imagefile.ReadHeader(r.FS, file)
	if err != nil {
		return nil, finder.InFile(file, err)
	}
	if err := r.pixels.Spend(int64(header.Size().X * header.Size().Y)); err != nil {
		return nil, err
	}
	img, err := header.Decode()
	return img, finder.InFile(file, err)
}

// decodeAseprite returns the first frame, which is what both editors show of such a file.
func (r *Reader) decodeAseprite(file string) (image.Image, error) {
	f, err := aseprite.Open(r.FS, file)
	if err != nil {
		return nil, err
	}
	if err := r.pixels.Spend(int64(f.Size().X) * int64(f.Size().Y)); err != nil {
		return nil, err
	}
	return f.Picture(0, aseprite.Options{})
}

func keyed(img image.Image, key color.NRGBA) image.Image {
	out := image.NewRGBA(img.Bounds())
	draw.Draw(out, out.Rect, img, image.Point{}, draw.Src)
	for pixel := range slices.Chunk(out.Pix, 4) {
		if [4]uint8(pixel) == [4]uint8{key.R, key.G, key.B, 255} {
			clear(pixel)
		}
	}
	return out
}

// MostWarnings keeps a broken map from burying its reader.
const MostWarnings = 100

// Warn adds a warning to the map, unless it has the same one.
func (r *Reader) Warn(format string, args ...any) {
	warnings := &r.Map.Warnings
	if len(*warnings) > MostWarnings {
		return
	}
	warning := fmt.Sprintf(format, args...)
	switch {
	case slices.Contains(*warnings, warning):
	case len(*warnings) == MostWarnings:
		*warnings = append(*warnings, "there are more warnings than these")
	default:
		*warnings = append(*warnings, warning)
	}
}

// ParseColor reads RRGGBB or AARRGGBB, with or without a # before it.
func ParseColor(s string) (color.NRGBA, error) {
	c, err := hex.DecodeString(strings.TrimPrefix(s, "#"))
	switch {
	case err == nil && len(c) == 3:
		return color.NRGBA{R: c[0], G: c[1], B: c[2], A: 255}, nil
	case err == nil && len(c) == 4:
		return color.NRGBA{R: c[1], G: c[2], B: c[3], A: c[0]}, nil
	}
	return color.NRGBA{}, fmt.Errorf("%.40q is not a colour", s)
}

// ErrCutOff is the error for a file that ends too soon.
var ErrCutOff = errors.New("the file is cut off")

// Syntax explains an error from parsing text, which was met at an offset.
func Syntax(text []byte, offset int64, err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return ErrCutOff
	}
	before := string(text[:min(offset, int64(len(text)))])
	return fmt.Errorf("line %d: %w", 1+strings.Count(before, "\n"), err)
}
