package gameobj

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"time"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
)

// DefaultTransitionDuration is how long a transition takes if it does not say.
const DefaultTransitionDuration = 500 * time.Millisecond

// A Wipe is a way for one picture to give place to another.
type Wipe uint8

const (
	// Crossfade thins the old picture away.
	Crossfade Wipe = iota
	// Fade goes to a colour, and from that to the new picture.
	Fade
	// Box covers the old picture with a box that grows from the middle, and opens
	// the new one in the same way.
	Box
	// Dissolve takes the old picture away in sixteen scatterings of pixels.
	Dissolve
)

// A Transition is a change of picture. The zero Transition is a crossfade.
type Transition struct {
	Wipe     Wipe
	Duration time.Duration
	// Color is what Fade and Box pass through. The default is black.
	Color color.Color
}

// BeginTransition has r take a picture of the stage as it was last pushed, which
// then gives place to whatever the stage shows. The picture depends on nothing, so
// the game can at once leave the room and release any image. It may begin during
// another transition. r is not kept; an engine's is Engine.Renderer.
func (s *Stage) BeginTransition(t Transition, r render.Renderer) error {
	switch {
	case s.closed():
		return ErrClosed
	case r == nil:
		return fmt.Errorf("%w renderer for a transition: nil", drawable.ErrInvalid)
	case t.Wipe > Dissolve:
		return fmt.Errorf("%w wipe: %d", drawable.ErrInvalid, t.Wipe)
	}
	// The shake and the glass go on over the picture, so they must not be in it.
	screen := s.screen
	screen.Views = append([]drawable.View(nil), screen.Views[:len(screen.Views)-1]...)
	shaken := screen.Views[len(screen.Views)-1].Viewport.Min
	for i := range screen.Views {
		screen.Views[i].Viewport = screen.Views[i].Viewport.Sub(shaken)
	}
	picture, err := s.sys.AddTarget(screen)
	if err != nil {
		return err
	}
	if err := s.scripts.onStageGoroutine(func() error { return s.sys.Snapshot(picture, r) }); err != nil {
		return cmp.Or(err, s.sys.ReleaseImage(picture))
	}
	c := &s.curtain
	c.lift()
	c.picture, c.wipe, c.color = picture, t.Wipe, straight(t.Color)
	c.timer = timer{length: cmp.Or(t.Duration, DefaultTransitionDuration)}
	return c.update(0, s.Bounds())
}

// curtain is the old picture, and the bars of colour over it.
type curtain struct {
	sys          *drawable.System
	layer, sheet drawable.ID
	bars         [4]drawable.ID

	timer
	picture   drawable.Image
	wipe      Wipe
	color     color.NRGBA
	dissolved int         // steps
	pixels    *image.RGBA // of the picture, once it dissolves
}

func (c *curtain) hang(sys *drawable.System, layer drawable.ID) error {
	c.sys, c.layer = sys, layer
	return cmp.Or(hide(sys, layer), acquireIn(sys, layer, &c.sheet, &c.bars[0], &c.bars[1], &c.bars[2], &c.bars[3]))
}

// lift ends the transition, if there is one.
func (c *curtain) lift() {
	if c.picture != (drawable.Image{}) {
		// These fail only for what the game released already.
		_, _ = hide(c.sys, c.layer), c.sys.ReleaseImage(c.picture)
		c.picture, c.timer, c.dissolved, c.pixels = drawable.Image{}, timer{}, 0, nil
	}
}

func (c *curtain) update(dt time.Duration, screen image.Rectangle) (err error) {
	c.advance(dt)
	if !c.running() {
		c.lift()
		return nil
	}
	sheet, paint := drawable.Props{Image: c.picture}, Panel{Color: c.color}
	var bars [len(c.bars)]image.Rectangle
	// Fade and Box have two halves, and the old picture goes between them.
	const whole = 1 << 10
	half, part := c.of(2*whole)/whole, c.of(2*whole)%whole
	switch c.wipe {
	case Crossfade:
		sheet.Opacity = drawable.Times(1 - float64(c.of(whole))/whole)
	case Fade:
		sheet.Hidden = half > 0
		if sheet.Hidden {
			part = whole - part
		}
		bars[0], paint.Color.A = screen, uint8(int(c.color.A)*part/whole)
	case Box:
		margin := screen.Size().Mul(whole - part).Div(2 * whole)
		bars[0] = image.Rectangle{Min: margin, Max: screen.Max.Sub(margin)}
		sheet.Hidden = half > 0
		if sheet.Hidden {
			bars = around(bars[0], screen)
		}
	case Dissolve:
		err = c.dissolve(c.of(16))
	}
	for i, bar := range bars {
		err = cmp.Or(err, paint.push(c.sys, c.bars[i], bar))
	}
	return cmp.Or(err, c.sys.Set(c.sheet, sheet), c.sys.Set(c.layer, drawable.Props{Passthrough: true}))
}

// around returns the parts of outer above, below, left and right of a hole.
func around(hole, outer image.Rectangle) [4]image.Rectangle {
	return [...]image.Rectangle{
		image.Rect(outer.Min.X, outer.Min.Y, outer.Max.X, hole.Min.Y), image.Rect(outer.Min.X, hole.Max.Y, outer.Max.X, outer.Max.Y),
		image.Rect(outer.Min.X, hole.Min.Y, hole.Min.X, hole.Max.Y), image.Rect(hole.Max.X, hole.Min.Y, outer.Max.X, hole.Max.Y),
	}
}

// dissolve clears that many pixels of every square of four by four, in AGS's order.
func (c *curtain) dissolve(steps int) (err error) {
	if steps == c.dissolved {
		return nil
	}
	if c.pixels == nil {
		c.pixels, err = c.sys.Pixels(c.picture)
		if err != nil {
			return err
		}
	}
	img := c.pixels
	order := [...]int{0, 4, 14, 9, 5, 11, 2, 8, 10, 3, 12, 7, 15, 6, 13, 1}
	for _, p := range order[c.dissolved:steps] {
		for y := p % 4; y < img.Rect.Dy(); y += 4 {
			for x := p / 4; x < img.Rect.Dx(); x += 4 {
				img.SetRGBA(x, y, color.RGBA{})
			}
		}
	}
	c.dissolved = steps
	return c.sys.ReplaceImage(c.picture, img)
}
