package ags

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"maps"
	"slices"
	"sync"

	"github.com/multiplane2d/multiplane/drawable/finder"
	"github.com/multiplane2d/multiplane/drawable/imagefile"
	"github.com/multiplane2d/multiplane/render"
)

// A spriteSource is how the editor imported a sprite from an image file.
type spriteSource struct {
	file   string
	tile   image.Rectangle // empty for the whole image
	frame  int             // of a GIF
	method string          // which colour is clear
	index  int             // of the clear colour, for the methods that go by the palette
	alpha  bool
}

func (v *values) spriteSource(sprite *element) spriteSource {
	e := sprite.child("Source")
	source := spriteSource{
		file: e.string("FileName"), frame: v.int(e, "Frame", 0), method: e.string("ImportMethod"),
		index: v.int(e, "TransparentColorIndex", 0), alpha: v.bool(e, "ImportAlphaChannel", v.bool(sprite, "AlphaChannel", true)),
	}
	// Editors without this setting always cut a tile of the sprite's own size.
	if v.bool(e, "ImportAsTile", true) {
		corner := image.Pt(v.int(e, "OffsetX", 0), v.int(e, "OffsetY", 0))
		size := image.Pt(v.int(e, "ImportWidth", v.int(sprite, "Width", 0)), v.int(e, "ImportHeight", v.int(sprite, "Height", 0)))
		source.tile = image.Rectangle{Min: corner, Max: corner.Add(size)}
	}
	return source
}

// MissingSprites returns the slots of the sprites that cannot be had, in ascending order.
// There are some only if the project lacks both acsprset.spr and their source images.
func (p *Project) MissingSprites() []int {
	if p.sprites != nil {
		return nil
	}
	return p.slotsWhoseSource(false)
}

func (p *Project) slotsWhoseSource(exists bool) []int {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(p.spriteInfos)), func(slot int) bool {
		_, found := p.sourceFile(slot)
		return found != exists
	})
}

func (p *Project) sourceFile(slot int) (name string, found bool) {
	name = p.spriteInfos[slot].source.file
	if name == "" {
		return "", false
	}
	p.sources.Lock()
	defer p.sources.Unlock()
	name, err := p.sources.finder.Named(gameFile, name)
	return name, err == nil
}

// sourceFiles keeps the image file that was last decoded, since a sheet or a GIF holds many sprites.
type sourceFiles struct {
	sync.Mutex
	finder    finder.Finder
	name      string
	picture   image.Image
	animation *gif.GIF // nil until a frame after the first is wanted
}

// spriteFromSource imports a sprite again, as the editor did.
func (p *Project) spriteFromSource(slot int) (*image.NRGBA, error) {
	name, found := p.sourceFile(slot)
	if !found {
		return nil, fmt.Errorf("%s: sprite %d: %w, in acsprset.spr or as a source image", gameFile, slot, ErrNoSprite)
	}
	info := p.spriteInfos[slot]
	picture, err := p.sources.frame(name, info.source.frame)
	if err != nil {
		return nil, finder.InFile(name, err)
	}
	sprite := info.source.cut(picture)
	width, height := info.scaled(sprite.Rect.Dx(), sprite.Rect.Dy())
	if err := checkImageSize(width, height); err != nil {
		return nil, finder.InFile(name, err)
	}
	scaled := bitmap{sprite.Rect.Dx(), sprite.Rect.Dy(), 4, sprite.Pix}.stretched(width, height)
	return &image.NRGBA{Pix: scaled.pix, Stride: 4 * width, Rect: image.Rect(0, 0, width, height)}, nil
}

// frame returns a picture that the caller must not change.
func (s *sourceFiles) frame(name string, frame int) (image.Image, error) {
	s.Lock()
	defer s.Unlock()
	if name != s.name {
		picture, err := imagefile.Load(s.finder.FS, name)
		if err != nil {
			return nil, err
		}
		s.name, s.picture, s.animation = name, picture, nil
	}
	if frame <= 0 {
		return s.picture, nil
	}
	if s.animation == nil {
		data, err := finder.Read(s.finder.FS, name, maxAnimationBytes)
		if err != nil {
			return nil, err
		}
		s.animation, err = gif.DecodeAll(bytes.NewReader(data))
		if err != nil {
			return nil, err
		}
	}
	return gifFrame(s.animation, frame)
}

// maxAnimationBytes bounds a GIF whose later frames are wanted, since all of them are
// decoded together and each byte can stand for a few thousand pixels.
const maxAnimationBytes = 1 << 19

// gifFrame plays a GIF up to a frame.
func gifFrame(animation *gif.GIF, frame int) (image.Image, error) {
	if frame >= len(animation.Image) {
		return nil, fmt.Errorf("frame %d of a GIF that has %d", frame, len(animation.Image))
	}
	if err := render.CheckImageSize(animation.Config.Width, animation.Config.Height); err != nil {
		return nil, err
	}
	picture := image.NewNRGBA(image.Rect(0, 0, animation.Config.Width, animation.Config.Height))
	for i, part := range animation.Image[:frame+1] {
		switch {
		case i == frame || animation.Disposal[i] < gif.DisposalBackground:
			draw.Draw(picture, part.Rect, part, part.Rect.Min, draw.Over)
		case animation.Disposal[i] == gif.DisposalBackground:
			draw.Draw(picture, part.Rect, image.Transparent, image.Point{}, draw.Src)
		}
	}
	return picture, nil
}

// cut returns the sprite's part of a picture, with its clear colour cleared.
func (s spriteSource) cut(picture image.Image) *image.NRGBA {
	box := s.tile.Intersect(picture.Bounds())
	if box.Empty() {
		box = picture.Bounds()
	}
	sprite := image.NewNRGBA(image.Rectangle{Max: box.Size()})
	draw.Draw(sprite, sprite.Rect, picture, box.Min, draw.Src)
	if s.alpha && !sprite.Opaque() {
		return sprite
	}
	magenta := color.NRGBA{R: 255, B: 255, A: 255}
	key, last := magenta, sprite.Rect.Max.Sub(image.Pt(1, 1))
	switch s.method {
	case "TopLeft":
		key = sprite.NRGBAAt(0, 0)
	case "TopRight":
		key = sprite.NRGBAAt(last.X, 0)
	case "BottomLeft":
		key = sprite.NRGBAAt(0, last.Y)
	case "BottomRight":
		key = sprite.NRGBAAt(last.X, last.Y)
	case "PaletteIndex0", "PaletteIndex":
		if colors, indexed := paletteOf(picture); indexed {
			key = colors[uint8(s.index)]
		}
	case "NoTransparency":
		key = color.NRGBA{}
	}
	for y := range sprite.Rect.Dy() {
		for x := range sprite.Rect.Dx() {
			c := sprite.NRGBAAt(x, y)
			if c == key || c.A == 0 {
				c = color.NRGBA{}
			} else {
				c.A = 255
			}
			sprite.SetNRGBA(x, y, c)
		}
	}
	return sprite
}
