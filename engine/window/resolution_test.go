//go:build cgo

package window_test

import (
	"errors"
	"image"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/engine"
)

func TestFullResolution(t *testing.T) {
	onEachRenderer(t, func(t *testing.T, s *session) {
		size, rect := image.Pt(200, 100), image.Rect(40, 5, 160, 95)
		s.inStep(func(e *engine.Engine) { e.Window.FullResolution = true })
		s.expect("a box in the world", image.Pt(30, 20), size, rect)
		layer := s.box
		s.inStep(func(*engine.Engine) {
			layer = s.sys.AcquireGroup()
			if err := errors.Join(s.sys.SetGroup(layer, drawable.Group{Fixed: true}), s.sys.SetParent(s.box, layer)); err != nil {
				t.Error(err)
			}
		})
		s.expect("a box in a fixed layer", image.Pt(10, 20), size, rect)
		id, place := s.Window()
		s.expectEvent("20 15 true", "mousemove", "--window", id, "100", "50", "click", "3")
		s.inStep(func(*engine.Engine) { _ = s.sys.Set(layer, drawable.Props{X: 1.0 / 3}) })
		s.Await("a move by a third of the game's pixel", func() bool {
			shot := s.Capture(place)
			return shot.RGBAAt(70, 70) != orange && shot.RGBAAt(71, 70) == orange
		})
	})
}
