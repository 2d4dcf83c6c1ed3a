//go:build cgo || js

package opengl_test

import (
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/opengl"
)

// A sprite that turns is first drawn into a picture of its own, in every frame, and those take two or three more calls.
func TestOutlinedSpritesShareCalls(t *testing.T) {
	for name, c := range map[string]struct {
		images, mostCalls int
		scale, turn       float64
	}{"moving": {20, 4, 3, 0}, "all different": {500, 4, 1, 0}, "turning": {20, 6, 1, 7}} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, opengl.Options{}, 320, 180)
			images := make([]drawable.Image, c.images)
			for i := range images {
				images[i] = s.image(8, 8)
			}
			ids := make([]drawable.ID, 500)
			for i := range ids {
				ids[i] = s.add(drawable.Props{Image: images[i%len(images)], X: float64(i * 97 % 310), Y: float64(i * 53 % 170), Flip: drawable.Flip(i % 3), Scale: drawable.Times(c.scale)})
				check(t, s.SetEffects(ids[i], drawable.Outline{Width: 1}))
			}
			for frame := range 3 {
				if stats := s.drawLike(2); stats.DrawCalls > c.mostCalls {
					t.Errorf("frame %d took %+v, want at most %d draw calls", frame, stats, c.mostCalls)
				}
				for i, id := range ids {
					s.edit(id, func(p *drawable.Props) { p.X, p.Rotation = p.X+1, p.Rotation+c.turn*float64(i)/100 })
				}
			}
		})
	}
}
