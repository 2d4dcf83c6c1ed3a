package channel_test

import (
	"image"
	"testing"

	"github.com/multiplane2d/multiplane/engine/channel"
	"github.com/multiplane2d/multiplane/render/rendertest"
)

func TestEffectsAreRightAcrossTheCuts(t *testing.T) {
	for seed := range uint64(3) {
		view := &channel.View{Regions: []image.Rectangle{image.Rect(0, 0, 23, 40), image.Rect(23, 0, 56, 17), image.Rect(23, 17, 56, 40)}}
		r, scene := newRig(t, 3, view), rendertest.Random{Seed: seed, Width: 56, Height: 40, Effects: true}.New()
		for range 30 {
			f, err := scene.Next()
			must(t, err)
			r.drawsRight(f)
		}
	}
}
