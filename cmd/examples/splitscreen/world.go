package main

import (
	"errors"
	"image"
	"image/color"
	"math"

	"github.com/multiplane2d/multiplane/drawable"
)

const cell, columns, rows = 16, 512, 24

// paint adds an image whose pixels come from a function.
func paint(sys *drawable.System, w, h int, at func(x, y int) color.Color) (drawable.Image, error) {
	img := image.NewRGBA(image.Rect(0, 0, w, h))
	for i := range w * h {
		img.Set(i%w, i/w, at(i%w, i/w))
	}
	return sys.AddImage(img)
}

// surface returns the first solid row of a column.
func surface(column int) int {
	x := float64(column)
	return 9 + int(2*math.Sin(x/4)+3*math.Sin(x/11))
}

// addGround puts the whole map under one id. A frame pays only for the cells in view.
func addGround(sys *drawable.System) error {
	soil := func(x, y int) color.Color {
		grain := uint8((x/2*7 + y/2*13 + x/2*(y/2)) % 5 * 4)
		return color.RGBA{R: 70 + grain, G: 46 + grain, B: 50, A: 255}
	}
	earth, err1 := paint(sys, cell, cell, soil)
	grass, err2 := paint(sys, cell, cell, func(x, y int) color.Color {
		if y < 4+x*5%3 {
			return color.RGBA{R: 90, G: 190 - uint8(12*y), B: 90, A: 255}
		}
		return soil(x, y)
	})
	cells := make([]drawable.Tile, columns*rows)
	for i := range cells {
		if depth := i/columns - surface(i%columns); depth == 0 {
			cells[i].Image = grass
		} else if depth > 0 {
			cells[i] = drawable.Tile{Image: earth, Flip: drawable.Flip(i % 3)}
		}
	}
	return errors.Join(err1, err2, sys.SetShape(sys.Acquire(), drawable.Tiles{Columns: columns, CellWidth: cell, CellHeight: cell, Cells: cells}))
}

// addHills adds a layer that scrolls at a fraction of each camera's rate.
func addHills(sys *drawable.System, rate float64, shade drawable.Color) error {
	const period, tall = 256, 200
	ridge, err := paint(sys, period, tall, func(x, y int) color.Color {
		angle := 2 * math.Pi * float64(x) / period
		if float64(y) < 30+18*math.Sin(angle+9*rate)+8*math.Sin(3*angle) {
			return color.Transparent
		}
		return color.White
	})
	layer, hills := sys.AcquireGroup(), sys.Acquire()
	return errors.Join(err,
		sys.SetGroup(layer, drawable.Group{ParallaxX: drawable.Times(rate), ParallaxY: drawable.Times(rate)}),
		sys.Set(layer, drawable.Props{Z: rate - 1}),
		sys.SetParent(hills, layer),
		sys.SetShape(hills, drawable.Repeat{Width: columns * cell, Height: tall}),
		sys.Set(hills, drawable.Props{Image: ridge, X: -width, Y: 240*rate - 100, Color: shade}))
}
