package gameobj

import (
	"image"
	"image/color"
	"time"
)

// timer runs for a length of time. The zero timer has finished.
type timer struct{ elapsed, length time.Duration }

func (t *timer) running() bool            { return t.elapsed < t.length }
func (t *timer) advance(dt time.Duration) { t.elapsed += min(dt, max(t.length-t.elapsed, 0)) }

// of returns as much of n as has passed of the time, rounded toward 0.
func (t *timer) of(n int) int {
	if !t.running() {
		return n
	}
	return int(float64(n) * float64(t.elapsed) / float64(t.length))
}

// shakePeriod is AGS's.
const shakePeriod = 100 * time.Millisecond

type shake struct {
	timer
	pixels int
}

func (s *shake) offset() image.Point {
	if s.running() && s.elapsed%shakePeriod < shakePeriod/2 {
		return image.Pt(0, s.pixels)
	}
	return image.Point{}
}

// Shake jolts all but the cursor down by some pixels and back, ten times a second.
// The strip that it uncovers is black.
func (s *Stage) Shake(pixels int, length time.Duration) {
	s.shake = shake{timer{length: length}, min(max(pixels, -farthest), farthest)}
}

type fade struct {
	timer
	from uint8 // alpha
	to   color.NRGBA
}

func (f *fade) color() color.NRGBA {
	c := f.to
	c.A = uint8(int(f.from) + f.of(int(f.to.A)-int(f.from)))
	return c
}

// FadeOut covers the screen with a colour by degrees, and leaves it covered.
func (s *Stage) FadeOut(to color.Color, length time.Duration) {
	s.fade = fade{timer{length: length}, s.fade.color().A, straight(to)}
}

// FadeIn undoes FadeOut, from however far that has got.
func (s *Stage) FadeIn(length time.Duration) {
	s.fade = fade{timer{length: length}, s.fade.color().A, s.fade.to}
	s.fade.to.A = 0
}

// straight takes nil for black.
func straight(c color.Color) color.NRGBA {
	if c == nil {
		return black()
	}
	return color.NRGBAModel.Convert(c).(color.NRGBA)
}

// Changing reports whether a transition or a fade is under way.
func (s *Stage) Changing() bool { return s.curtain.running() || s.fade.running() }
