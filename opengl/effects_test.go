//go:build cgo || js

package opengl_test

import (
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/opengl"
)

func TestOutlinedSpritesShareCalls(t *testing.T) {
	for name, c := range map[string]struct {
		images int
		turn   float64
	}{"moving": {20, 0}, "all different": {500, 0}, "turning": {20, 7}} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, opengl.Options{}, 1280, 720)
			images := make([]drawable.Image, c.images)
			for i := range images {
				images[i] = s.image(24, 24)
			}
			ids := make([]drawable.ID, 500)
			for i := range ids {
				ids[i] = s.add(drawable.Props{Image: images[i%len(images)], X: float64(i * 97 % 1250), Y: float64(i * 53 % 690)})
				check(t, s.SetEffects(ids[i], drawable.Outline{Width: 1}))
			}
			for frame := range 3 {
				if stats := s.drawLike(2); stats.DrawCalls > 4 {
					t.Errorf("frame %d took %+v, want at most 4 draw calls", frame, stats)
				}
				for i, id := range ids {
					s.edit(id, func(p *drawable.Props) { p.X, p.Rotation = p.X+1, p.Rotation+c.turn*float64(i)/100 })
				}
			}
		})
	}
}
