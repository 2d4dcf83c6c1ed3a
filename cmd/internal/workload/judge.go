package workload

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software"
)

// Libraries round their blending differently, and the error grows with the number
// of layers, so a channel is wrong only past slack. Off the pixel grid they also
// disagree on where edges and texels fall, so there a channel may take any value
// that a pixel within the library's Precision has. That, and the two blend modes that
// magnify the rounding of what lies below them, leave more stray pixels.
const (
	slack          = 12
	mostWrong      = 0.001
	mostWrongStray = 0.02
)

// Precision is how many pixels from its true place a library may put a texel of
// a scaled or turned sprite.
type Precision int

const (
	// Subpixel libraries differ only in which of two neighbours they pick.
	Subpixel Precision = 1
	// WholePixel libraries first round a sprite's position and size, each on its own.
	WholePixel Precision = 2
)

// Difference is how far a picture is from the right one.
type Difference struct {
	// Largest is the greatest difference in any channel.
	Largest int `json:"largest"`
	// Wrong is the number of wrong pixels over the number that sprites change, so
	// that an empty backdrop does not pass for a sparse scene.
	Wrong float64 `json:"wrong"`
}

// Judge compares picture with what Multiplane draws of the scene as it is now,
// starting afresh. The error says that rounding cannot explain the difference.
func Judge(s *Scene, picture *image.RGBA, p Precision) (d Difference, err error) {
	renderer := software.New()
	defer func() { err = errors.Join(err, renderer.Close()) }()
	player, err := NewPlayer(s, renderer)
	if err != nil {
		return d, err
	}
	if _, err := player.Draw(); err != nil {
		return d, err
	}
	want := s.NewPicture()
	if err := player.Read(want); err != nil {
		return d, err
	}
	d, limit := s.compare(want, picture, p), mostWrong
	magnifies := func(st style) bool { return st.look.Blend == render.ColorDodge || st.look.Blend == render.ColorBurn }
	if s.warped || slices.ContainsFunc(s.styles, magnifies) {
		limit = mostWrongStray
	}
	if d.Wrong > limit {
		return d, fmt.Errorf("%.2f%% of the picture is wrong, and the limit is %v%%", 100*d.Wrong, 100*limit)
	}
	return d, nil
}

func (s *Scene) compare(want, got *image.RGBA, p Precision) (d Difference) {
	if bytes.Equal(want.Pix, got.Pix) {
		return d
	}
	reach := 0
	if s.warped {
		reach = int(p)
	}
	changed, wrong := 0, 0
	for y := range want.Rect.Dy() {
		for x := range want.Rect.Dx() {
			if s.backdrop == nil || want.RGBAAt(x, y) != s.backdrop.RGBAAt(x, y) {
				changed++
			}
			if want.RGBAAt(x, y) == got.RGBAAt(x, y) {
				continue
			}
			bad := false
			for channel := range 4 {
				i := want.PixOffset(x, y) + channel
				value := int(got.Pix[i])
				off := max(value-int(want.Pix[i]), int(want.Pix[i])-value)
				d.Largest = max(d.Largest, off)
				if off > slack {
					low, high := channelRange(want, image.Rect(x, y, x+1, y+1).Inset(-reach), channel)
					bad = bad || value < low-slack || value > high+slack
				}
			}
			if bad {
				wrong++
			}
		}
	}
	d.Wrong = float64(wrong) / float64(max(changed, 1))
	return d
}

func channelRange(img *image.RGBA, r image.Rectangle, channel int) (low, high int) {
	r, low = r.Intersect(img.Rect), 255
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			value := int(img.Pix[img.PixOffset(x, y)+channel])
			low, high = min(low, value), max(high, value)
		}
	}
	return low, high
}
