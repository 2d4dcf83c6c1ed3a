//go:build cgo

package window_test

import (
	"errors"
	"image"
	"image/color"
	"slices"
	"testing"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/engine"
	"github.com/multiplane2d/multiplane/engine/window/xvfb"
)

// glObjects counts the objects of the current context, which drivers name from 1 upward.
func glObjects() (n int) {
	for name := range uint32(2048) {
		for _, is := range []func(uint32) bool{gl.IsTexture, gl.IsBuffer, gl.IsFramebuffer, gl.IsVertexArray, gl.IsProgram, gl.IsShader} {
			if is(name) {
				n++
			}
		}
	}
	return n
}

// wipeContext does to the current context what a reset does.
func wipeContext() {
	for name := range uint32(2048) {
		gl.DeleteTextures(1, &name)
		gl.DeleteBuffers(1, &name)
		gl.DeleteVertexArrays(1, &name)
	}
}

// addKeepsakes adds what renderers tend to lose: a sprite with each filter, an
// edited image and a target that is painted once.
func addKeepsakes(sys *drawable.System) error {
	art := image.NewNRGBA(image.Rect(0, 0, 2, 2))
	copy(art.Pix, []byte{255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 255})
	sprite, err1 := sys.AddImage(art)
	edited, err2 := sys.AddImage(art)
	layer, painted := sys.AcquireGroup(), sys.Acquire()
	target, err3 := sys.AddTarget(drawable.Screen{Width: 3, Height: 3, Views: []drawable.View{{Layers: []drawable.ID{layer}}}})
	big := drawable.Times(4)
	return errors.Join(err1, err2, err3,
		sys.UpdateImage(edited, image.Pt(1, 1), art),
		sys.SetGroup(layer, drawable.Group{Offstage: true}), sys.SetParent(painted, layer), sys.Set(painted, drawable.Props{Image: sprite}),
		sys.Set(sys.Acquire(), drawable.Props{Image: sprite, Y: 10, ScaleX: big, ScaleY: big}),
		sys.Set(sys.Acquire(), drawable.Props{Image: sprite, X: 10, Y: 10, ScaleX: big, ScaleY: big, Filter: drawable.Linear}),
		sys.Set(sys.Acquire(), drawable.Props{Image: edited, X: 20, Y: 10}),
		sys.Set(sys.Acquire(), drawable.Props{Image: target, X: 30, Y: 10, ScaleX: big}))
}

func TestThePictureSurvives(t *testing.T) {
	for _, renderer := range []engine.Choice{engine.Software, engine.OpenGL} {
		t.Run(string(renderer), func(t *testing.T) {
			x := xvfb.Start(t)
			x.Manage()
			s := play(t, x, renderer)
			var want *image.RGBA
			var ids []drawable.ID
			s.inStep(func(e *engine.Engine) {
				err := addKeepsakes(s.sys)
				if err == nil {
					want, err = e.Screenshot()
				}
				ids = s.sys.IDs()
				if err != nil {
					t.Error(err)
				}
			})
			// xdotool's idea of a framed window's place is off, so look for the picture itself.
			expect := func(what string, scale int) {
				t.Helper()
				s.Await(what, func() bool { return shows(s.Capture(image.Rect(0, 0, xvfb.Width, xvfb.Height)), want, scale) })
			}
			expect("the first picture", 3)
			if renderer == engine.OpenGL {
				s.inStep(func(*engine.Engine) { wipeContext() })
				s.Await("the loss to be reported", func() bool { return s.losses.Load() == 1 })
				s.inStep(func(*engine.Engine) {})
				expect("a new context", 3)
			}
			s.inStep(func(e *engine.Engine) { e.Window.Fullscreen = true })
			expect("fullscreen", 25)
			id, _ := s.Window()
			s.Do("windowminimize", "--sync", id)
			s.Do("windowactivate", "--sync", id)
			expect("fullscreen after minimising", 25)
			s.inStep(func(e *engine.Engine) { e.Window.Fullscreen, e.Window.Width, e.Window.Height = false, 1, 1 })
			s.Await("the smallest window", func() bool { _, place := s.Window(); return place.Dx() < gameWidth })
			s.inStep(func(e *engine.Engine) { e.Window.Width, e.Window.Height = 80, 60 })
			expect("the picture after the smallest window", 2)
			s.inStep(func(e *engine.Engine) {
				if e.Renderer().Name != renderer || !slices.Equal(s.sys.IDs(), ids) {
					t.Errorf("on %s, with %v", e.Renderer().Name, s.sys.IDs())
				}
			})
		})
	}
}

// shows reports whether the first pixel of desktop that has picture's first colour
// begins all of picture, enlarged.
func shows(desktop, picture *image.RGBA, scale int) bool {
	for i := range xvfb.Width * xvfb.Height {
		if x, y := i%xvfb.Width, i/xvfb.Width; desktop.RGBAAt(x, y) == picture.RGBAAt(0, 0) {
			width := picture.Rect.Dx() * scale
			for j := range width * picture.Rect.Dy() * scale {
				if desktop.RGBAAt(x+j%width, y+j/width) != picture.RGBAAt(j%width/scale, j/width/scale) {
					return false
				}
			}
			return true
		}
	}
	return false
}

func TestOverlayInAWindow(t *testing.T) {
	onEachRenderer(t, func(t *testing.T, s *session) {
		size, rect := image.Pt(640, 480), image.Rect(0, 0, 640, 480)
		id, _ := s.Window()
		s.Do("windowmove", id, "0", "0", "windowsize", id, "640", "480")
		s.expect("the game", image.Pt(30, 20), size, rect)
		_, place := s.Window()
		var before int
		s.inStep(func(e *engine.Engine) {
			e.Overlay.On = true
			if e.Renderer().Name == engine.OpenGL {
				before = glObjects()
			}
		})
		s.Await("an outline one pixel of the window thick", func() bool {
			shot := s.Capture(place)
			return shot.RGBAAt(480, 330) == color.RGBA{90, 200, 255, 255} && shot.RGBAAt(481, 330) == color.RGBA{250, 120, 0, 255}
		})
		s.expectEvent("20 15 true", "mousemove", "--window", id, "320", "240", "click", "3")
		s.inStep(func(e *engine.Engine) { e.Overlay.On = false })
		s.expect("the game alone", image.Pt(30, 20), size, rect)
		if same, _ := s.Window(); same != id {
			t.Error("the overlay replaced the window")
		}
		s.inStep(func(e *engine.Engine) {
			if e.Renderer().Name == engine.OpenGL && glObjects() != before {
				t.Errorf("from %d GL objects to %d", before, glObjects())
			}
		})
	})
}

func TestClicksPickThroughClips(t *testing.T) {
	onEachRenderer(t, func(t *testing.T, s *session) {
		s.inStep(func(*engine.Engine) {
			left := s.sys.AcquireGroup()
			s.boxAt = image.Pt(18, 14)
			if err := errors.Join(s.sys.SetGroup(left, drawable.Group{Clip: drawable.ClipTo(0, 0, 20, 30)}), s.sys.SetParent(s.box, left)); err != nil {
				t.Error(err)
			}
		})
		orange := color.RGBA{250, 120, 0, 255}
		id, place := s.Window()
		s.Await("the box", func() bool { return s.Capture(place).RGBAAt(99, 50) == orange })
		for x, event := range map[string]string{"97": "19 15 true", "100": "20 15 true"} {
			s.expectEvent(event, "mousemove", "--window", id, x, "50", "click", "3")
			s.inStep(func(e *engine.Engine) {
				_, screen := s.Scene()
				mouseX, mouseY, _ := e.Input.Mouse()
				if _, hit := s.sys.Hit(screen, mouseX, mouseY, drawable.ByBox); hit != (x == "97") {
					t.Errorf("at x %s of the window, hit is %v", x, hit)
				}
			})
		}
		if s.Capture(place).RGBAAt(100, 50) == orange {
			t.Error("the box shows past its clip")
		}
	})
}
