package gameobj_test

import (
	"image"
	"image/color"
	"testing"
	"time"

	"github.com/multiplane2d/multiplane/gameobj"
)

const quarter = 400 * time.Millisecond

// leaving returns a show that has just set off from a red room for a blue one.
func leaving(t *testing.T, transition gameobj.Transition) show {
	s := newShow(t)
	old := s.room(side, red)
	check(t, s.Enter(old))
	s.after(0)
	transition.Duration = 4 * quarter
	check(t, s.BeginTransition(transition, s.renderer))
	check(t, s.Enter(s.room(side, blue)))
	equal(t, "the old room lives", s.sys.Alive(old.Layer()), false)
	equal(t, "red at first", count(s.after(0), red), side*side)
	equal(t, "changing", s.Changing(), true)
	t.Cleanup(func() {
		equal(t, "blue at last", count(s.after(4*quarter), blue), side*side)
		equal(t, "changing at last", s.Changing(), false)
	})
	return s
}

func TestCrossfade(t *testing.T) {
	s := leaving(t, gameobj.Transition{})
	equal(t, "a quarter of the way", s.after(quarter).RGBAAt(5, 5), color.RGBA{150, 0, 50, 255})
	equal(t, "the pointer reaches the new room", s.At(5, 5).InRoom, true)

	// A second begins from the picture that the first had got to, less the tint and the shake.
	s.Tint = color.NRGBA{A: 255}
	s.Shake(7, time.Millisecond)
	s.after(0)
	check(t, s.BeginTransition(gameobj.Transition{Duration: time.Second}, s.renderer))
	s.Tint = color.NRGBA{}
	s.Shake(0, 0)
	equal(t, "after a second one begins", count(s.after(0), color.RGBA{150, 0, 50, 255}), side*side)
}

func TestFadeThroughAColour(t *testing.T) {
	s := leaving(t, gameobj.Transition{Wipe: gameobj.Fade, Color: green})
	equal(t, "going", s.after(quarter).RGBAAt(5, 5), color.RGBA{100, 100, 0, 255})
	equal(t, "gone", count(s.after(quarter), green), side*side)
	equal(t, "coming", s.after(quarter).RGBAAt(5, 5), color.RGBA{0, 100, 100, 255})
}

func TestBox(t *testing.T) {
	s, middle := leaving(t, gameobj.Transition{Wipe: gameobj.Box}), image.Rect(25, 25, 75, 75)
	img := s.after(quarter)
	equal(t, "the box", boxOf(img, black), middle)
	equal(t, "red round it", count(img, red), 7500)
	equal(t, "covered", count(s.after(quarter), black), side*side)
	img = s.after(quarter)
	equal(t, "the hole", boxOf(img, blue), middle)
	equal(t, "black round it", count(img, black), 7500)
}

func TestDissolve(t *testing.T) {
	s := leaving(t, gameobj.Transition{Wipe: gameobj.Dissolve})
	for step, p := range []int{0, 4, 14, 9, 5, 11, 2, 8, 10, 3, 12, 7, 15, 6, 13, 1} {
		img := s.after(quarter / 4)
		equal(t, "new pixels", count(img, blue), (step+1)*side*side/16)
		equal(t, "the latest", img.RGBAAt(8+p/4, 4+p%4), blue)
	}
}

func TestFadeOutAndIn(t *testing.T) {
	s := newShow(t)
	s.FadeOut(color.Black, 2*quarter)
	equal(t, "half out", s.after(quarter).RGBAAt(5, 5), color.RGBA{50, 50, 50, 255})
	equal(t, "changing", s.Changing(), true)
	equal(t, "out, and staying so", count(s.after(time.Hour), black), side*side)
	s.FadeIn(2 * quarter)
	equal(t, "half in", s.after(quarter).RGBAAt(5, 5), color.RGBA{50, 50, 50, 255})
	equal(t, "in", count(s.after(quarter), grey), side*side)
}

func TestShake(t *testing.T) {
	s := newShow(t)
	gui := s.gui(image.Rect(10, 10, 20, 20), fill(red))
	s.Shake(4, time.Second)
	img := s.after(tick)
	equal(t, "the strip", boxOf(img, black), image.Rect(0, 0, side, 4))
	equal(t, "the GUI", boxOf(img, red), image.Rect(10, 14, 20, 24))
	equal[gameobj.Element](t, "the pointer follows", s.At(15, 22).Over, gui)
	equal(t, "half a period on", count(s.after(50*time.Millisecond), black), 0)
	equal(t, "a whole one", count(s.after(50*time.Millisecond), black), 4*side)
	equal(t, "afterwards", count(s.after(time.Second), black), 0)
}
