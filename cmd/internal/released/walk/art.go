// art.go

package main

import (
	"image"
	"image/color"
	"image/draw"

	"github.com/multiplane2d/multiplane/gameobj"
)

func fill(img draw.Image, box image.Rectangle, r, g, b uint8) {
	draw.Draw(img, box, image.NewUniform(color.RGBA{r, g, b, 255}), image.Point{}, draw.Src)
}

func scenery() gameobj.Scenery {
	floor, pillar := image.Rect(0, 120, 320, 200), image.Rect(150, 0, 180, 160)
	background := image.NewRGBA(image.Rect(0, 0, 320, 200))
	fill(background, background.Rect, 70, 90, 130)
	fill(background, floor, 130, 100, 70)
	fill(background, pillar, 200, 195, 180)

	s := gameobj.Scenery{
		Backgrounds: []image.Image{background},
		Walkable:    gameobj.NewMask(320, 200),
		WalkBehinds: gameobj.NewMask(320, 200),
	}
	s.Walkable.Paint(1, floor)
	s.Walkable.Paint(0, image.Rect(145, 150, 185, 165)) // the pillar's foot
	s.WalkBehinds.Paint(1, pillar)
	return s
}

// figure is the hero, with the feet a stride apart.
func figure(stride int) image.Image {
	img := image.NewRGBA(image.Rect(0, 0, 20, 44))
	fill(img, image.Rect(6, 0, 15, 10), 240, 200, 160)
	fill(img, image.Rect(12, 3, 14, 5), 30, 30, 50)
	fill(img, image.Rect(4, 10, 16, 32), 200, 60, 50)
	fill(img, image.Rect(6-stride, 32, 10-stride, 44), 30, 30, 50)
	fill(img, image.Rect(10+stride, 32, 14+stride, 44), 30, 30, 50)
	return img
}
