package ags

import (
	"image"
	"image/color"
	"image/draw"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/gameobj"
)

// A canvas is where a control or a line of speech is painted. Text and sprites may reach
// outside a control, so each painting runs twice: first only to learn its size.
type canvas struct {
	sys     *drawable.System
	picture *image.RGBA // nil while measuring
	clip    image.Rectangle
	covered image.Rectangle
	black   color.NRGBA // of outlines
}

// repaint gives frame what paint draws, in the image that it has already or in a new one.
func (s *Stage) repaint(frame *gameobj.Frame, paint func(*canvas)) (err error) {
	const overhang = 256
	all := image.Rect(-overhang, -overhang, maxPaintedSide, maxPaintedSide)
	c := canvas{sys: s.sys, clip: all, black: s.project.ui.colors.of(colorBlack)}
	paint(&c)
	if c.covered.Empty() {
		c.covered = image.Rect(0, 0, 1, 1)
	}
	c.picture, c.clip = image.NewRGBA(c.covered), all
	paint(&c)
	frame.Offset = c.picture.Rect.Min
	if frame.Image != (drawable.Image{}) {
		return s.sys.ReplaceImage(frame.Image, c.picture)
	}
	frame.Image, err = s.sys.AddImage(c.picture)
	s.pictures = append(s.pictures, frame.Image)
	return err
}

// within paints with the clip narrowed to a box.
func (c *canvas) within(box image.Rectangle, paint func()) {
	outer := c.clip
	c.clip = outer.Intersect(box)
	paint()
	c.clip = outer
}

// draw lays a source over a box, through a mask that may be nil. Both have their top left
// pixel in the box's corner.
func (c *canvas) draw(box image.Rectangle, source, mask image.Image) {
	shown := box.Intersect(c.clip)
	if c.picture == nil {
		c.covered = c.covered.Union(shown)
		return
	}
	skipped := shown.Min.Sub(box.Min)
	maskCorner := skipped
	if mask != nil {
		maskCorner = mask.Bounds().Min.Add(skipped)
	}
	draw.DrawMask(c.picture, shown, source, skipped, mask, maskCorner, draw.Over)
}

// sized returns a rectangle, which is empty if its width or height is below 1.
func sized(x, y, width, height int) image.Rectangle {
	return image.Rectangle{Min: image.Pt(x, y), Max: image.Pt(x+width, y+height)}
}

func (c *canvas) fill(box image.Rectangle, ink color.NRGBA) {
	if ink.A != 0 {
		c.draw(box, image.NewUniform(ink), nil)
	}
}

// frame draws a border inside a box.
func (c *canvas) frame(box image.Rectangle, width int, ink color.NRGBA) {
	c.bottomAndRight(box, width, ink)
	c.topAndLeft(box, width, ink)
}

func (c *canvas) topAndLeft(box image.Rectangle, width int, ink color.NRGBA) {
	for i := range min(width, box.Dx(), box.Dy()) {
		c.fill(sized(box.Min.X+i, box.Min.Y+i, box.Dx()-2*i, 1), ink)
		c.fill(sized(box.Min.X+i, box.Min.Y+i, 1, box.Dy()-2*i), ink)
	}
}

func (c *canvas) bottomAndRight(box image.Rectangle, width int, ink color.NRGBA) {
	for i := range min(width, box.Dx(), box.Dy()) {
		c.fill(sized(box.Min.X+i, box.Max.Y-1-i, box.Dx()-2*i, 1), ink)
		c.fill(sized(box.Max.X-1-i, box.Min.Y+i, 1, box.Dy()-2*i), ink)
	}
}

// sizeOf returns zero for an image that is zero or was released.
func sizeOf(sys *drawable.System, img drawable.Image) image.Point {
	info, _ := sys.ImageInfo(img)
	return image.Pt(info.Width, info.Height)
}

func (c *canvas) sprite(img drawable.Image, at image.Point) {
	c.tile(img, image.Rectangle{Min: at, Max: at.Add(sizeOf(c.sys, img))})
}

// tile repeats an image over a box, from its top left corner.
func (c *canvas) tile(img drawable.Image, box image.Rectangle) {
	pixels, err := c.sys.Pixels(img)
	if err != nil || pixels.Rect.Empty() {
		return // a sprite that the project lacks
	}
	c.within(box, func() {
		for y := box.Min.Y; y < c.clip.Max.Y; y += pixels.Rect.Dy() {
			for x := box.Min.X; x < c.clip.Max.X; x += pixels.Rect.Dx() {
				c.draw(pixels.Rect.Add(image.Pt(x, y)), pixels, nil)
			}
		}
	})
}

// stretch fills a box with an image.
func (c *canvas) stretch(img drawable.Image, box image.Rectangle) {
	pixels, err := c.sys.Pixels(img)
	if err != nil || pixels.Rect.Empty() || box.Empty() || max(box.Dx(), box.Dy()) > maxPaintedSide {
		return
	}
	scaled := bitmap{pixels.Rect.Dx(), pixels.Rect.Dy(), 4, pixels.Pix}.stretched(box.Dx(), box.Dy())
	c.draw(box, &image.RGBA{Pix: scaled.pix, Stride: 4 * box.Dx(), Rect: image.Rectangle{Max: box.Size()}}, nil)
}

// chequer fills every other pixel of a box.
func (c *canvas) chequer(box image.Rectangle, ink color.NRGBA) {
	shown := box.Intersect(c.clip)
	mask := image.NewAlpha(shown)
	for y := shown.Min.Y; y < shown.Max.Y; y++ {
		for x := shown.Min.X; x < shown.Max.X; x++ {
			if (x+y)%2 == 0 {
				mask.SetAlpha(x, y, color.Alpha{A: 255})
			}
		}
	}
	c.draw(shown, image.NewUniform(ink), mask)
}

// text draws one line with its outline, from its top left corner.
func (c *canvas) text(f *font, s string, at image.Point, ink color.NRGBA) {
	if f.under != nil {
		c.letters(f.under, s, at, c.black)
	}
	reach := f.outline
	at = at.Add(image.Pt(reach, reach))
	for dy := -reach; reach > 0 && dy <= reach; dy++ {
		for dx := -reach; dx <= reach; dx++ {
			if !f.roundedOutline || dx*dx+dy*dy <= reach*(reach+1) {
				c.letters(f, s, at.Add(image.Pt(dx, dy)), c.black)
			}
		}
	}
	c.letters(f, s, at, ink)
}

func (c *canvas) letters(f *font, s string, pen image.Point, ink color.NRGBA) {
	pen.Y += f.yOffset
	source := image.NewUniform(ink)
	for _, r := range s {
		g := f.glyph(r)
		if g.mask != nil {
			c.draw(g.mask.Rect.Add(pen), source, g.mask)
		}
		pen.X += g.advance
	}
}
