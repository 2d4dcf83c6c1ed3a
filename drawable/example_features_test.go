package drawable_test

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"strings"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software"
)

// A group carries its children with it, and clips them.
func ExampleGroup() {
	sys := drawable.NewSystem()
	window, text := sys.AcquireGroup(), sys.Acquire()
	check(sys.Set(window, drawable.Props{X: 2, Y: 1}))
	check(sys.SetGroup(window, drawable.Group{Clip: drawable.ClipTo(0, 0, 4, 1)}))
	check(sys.SetParent(text, window))
	check(sys.Set(text, drawable.Props{Image: art(sys, "RRGGBB", "WWWWWW"), X: -1}))

	show(sys, drawable.Screen{Width: 8, Height: 3})
	// Output:
	// ........
	// ..RGGB..
	// ........
}

// A group fades as one picture, so its children do not show through each other.
func ExampleGroup_opacity() {
	sys := drawable.NewSystem()
	ghost := sys.AcquireGroup()
	check(sys.Set(ghost, drawable.Props{Opacity: drawable.Times(0.5)}))
	for _, colour := range []string{"R", "B"} {
		part := sys.Acquire()
		check(sys.SetParent(part, ghost))
		check(sys.Set(part, drawable.Props{Image: art(sys, colour)}))
	}

	fmt.Println(shoot(sys, drawable.Screen{Width: 1, Height: 1}).At(0, 0))
	// Output: {0 0 128 128}
}

func ExampleGroup_mask() {
	sys := drawable.NewSystem()
	porthole, sea := sys.AcquireGroup(), sys.Acquire()
	check(sys.SetGroup(porthole, drawable.Group{Mask: art(sys, ".WW.", "WWWW", ".WW."), MaskX: 1}))
	check(sys.SetParent(sea, porthole))
	check(sys.Set(sea, drawable.Props{Image: art(sys, "WWWWWW", "BBBBBB", "GGGGGG")}))

	show(sys, drawable.Screen{Width: 6, Height: 3})
	// Output:
	// ..WW..
	// .BBBB.
	// ..GG..
}

// As the camera moves, the road scrolls fully, the hills by half, and the score not at all.
func ExampleGroup_layers() {
	sys := drawable.NewSystem()
	addLayer := func(settings drawable.Group, p drawable.Props) {
		layer, sprite := sys.AcquireGroup(), sys.Acquire()
		check(sys.SetGroup(layer, settings))
		check(sys.SetParent(sprite, layer))
		check(sys.Set(sprite, p))
	}
	addLayer(drawable.Group{Fixed: true}, drawable.Props{Image: art(sys, "W"), X: 6})
	addLayer(drawable.Group{ParallaxX: drawable.Times(0.5)}, drawable.Props{Image: art(sys, "G"), X: 2})
	addLayer(drawable.Group{}, drawable.Props{Image: art(sys, "R"), X: 2, Y: 1})

	for _, x := range []float64{0, 4} {
		show(sys, drawable.Screen{Width: 8, Height: 3, Views: []drawable.View{{Center: drawable.At(x, 0.5)}}})
	}
	// Output:
	// ......W.
	// ......G.
	// ......R.
	// ......W.
	// ....G...
	// ..R.....
}

func ExampleProps_blend() {
	sys := drawable.NewSystem()
	wall, lamp := sys.Acquire(), sys.Acquire()
	check(sys.Set(wall, drawable.Props{Image: art(sys, "RRYY")}))

	for _, mode := range []render.Blend{render.Normal, render.Add, render.Difference, render.Erase} {
		check(sys.Set(lamp, drawable.Props{Image: art(sys, "GG"), X: 1, Blend: mode}))
		show(sys, drawable.Screen{Width: 4, Height: 1})
	}
	// Output:
	// RGGY
	// RYYY
	// RYRY
	// R..Y
}

func ExampleProps_colorEffects() {
	sys := drawable.NewSystem()
	id, yellow := sys.Acquire(), art(sys, "Y")

	for _, p := range []drawable.Props{
		{Image: yellow, Color: drawable.RGB(255, 128, 255)},
		{Image: yellow, Flash: color.NRGBA{R: 255, G: 255, B: 255, A: 255}},
		{Image: yellow, Tint: drawable.Tint{B: 255, Amount: 100}},
		{Image: yellow, Light: -50},
	} {
		check(sys.Set(id, p))
		fmt.Println(shoot(sys, drawable.Screen{Width: 1, Height: 1}).At(0, 0))
	}
	// Output:
	// {255 128 0 255}
	// {255 255 255 255}
	// {0 0 255 255}
	// {158 158 3 255}
}

// A clock's hand is placed by its corner, and turns about the middle of its red end.
func ExampleProps_pivot() {
	sys := drawable.NewSystem()
	hand := art(sys, "RWW")
	for _, degrees := range []float64{0, 90} {
		check(sys.Set(sys.Acquire(), drawable.Props{Image: hand, X: 1, PivotX: 0.5, PivotY: 0.5, Rotation: degrees}))
	}

	show(sys, drawable.Screen{Width: 5, Height: 3})
	// Output:
	// .RWW.
	// .W...
	// .W...
}

// A split screen, whose right half looks closer.
func ExampleView() {
	sys := drawable.NewSystem()
	check(sys.Set(sys.Acquire(), drawable.Props{Image: art(sys, "RG", "BW"), X: 100, Y: 100}))
	screen := drawable.Screen{Width: 8, Height: 4, Views: []drawable.View{
		{Viewport: image.Rect(0, 0, 4, 4), Center: drawable.At(101, 101)},
		{Viewport: image.Rect(4, 0, 8, 4), Center: drawable.At(101, 101), Zoom: drawable.Times(2)},
	}}

	show(sys, screen)
	fmt.Println(screen.ToWorld(screen.Views[1], 7, 1))
	// Output:
	// ....RRGG
	// .RG.RRGG
	// .BW.BBWW
	// ....BBWW
	// 101.5 100.5
}

// An edit to a sheet shows in everything that uses it.
func ExampleSystem_SubImage() {
	sys := drawable.NewSystem()
	sheet := art(sys, "RRGG")
	cell := must(sys.SubImage(sheet, image.Rect(2, 0, 4, 1)))
	check(sys.Set(sys.Acquire(), drawable.Props{Image: sheet}))
	check(sys.Set(sys.Acquire(), drawable.Props{Image: cell, Y: 1}))
	check(sys.UpdateImage(sheet, image.Pt(3, 0), picture("B")))

	show(sys, drawable.Screen{Width: 4, Height: 2})
	// Output:
	// RRGB
	// GB..
}

// A render target shows a layer that is nowhere else, until a snapshot freezes it.
func ExampleSystem_AddTarget() {
	sys := drawable.NewSystem()
	studio, actor := sys.AcquireGroup(), sys.Acquire()
	check(sys.SetGroup(studio, drawable.Group{Offstage: true}))
	check(sys.SetParent(actor, studio))
	broadcast := must(sys.AddTarget(drawable.Screen{
		Width: 3, Height: 1, Background: color.NRGBA{B: 255, A: 255},
		Views: []drawable.View{{Layers: []drawable.ID{studio}}},
	}))
	check(sys.Set(sys.Acquire(), drawable.Props{Image: broadcast}))
	check(sys.Set(sys.Acquire(), drawable.Props{Image: broadcast, X: 4, Flip: drawable.FlipX}))
	screen := drawable.Screen{Width: 7, Height: 1}

	check(sys.Set(actor, drawable.Props{Image: art(sys, "R")}))
	show(sys, screen)
	check(sys.Set(actor, drawable.Props{Image: art(sys, "YY")}))
	show(sys, screen)

	renderer := software.New()
	check(sys.Snapshot(broadcast, renderer))
	check(renderer.Close())
	check(sys.Release(studio))
	show(sys, screen)
	// Output:
	// RBB.BBR
	// YYB.BYY
	// YYB.BYY
}

// A click in the hole of a ring finds the ring by box, and the table by pixel.
func ExampleSystem_Hit() {
	sys := drawable.NewSystem()
	table, ring := sys.Acquire(), sys.Acquire()
	check(sys.Set(table, drawable.Props{Image: art(sys, "G"), ScaleX: drawable.Times(10), ScaleY: drawable.Times(10)}))
	check(sys.Set(ring, drawable.Props{Image: art(sys, "YYY", "Y.Y", "YYY"), X: 4, Y: 4}))
	names := map[drawable.ID]string{table: "table", ring: "ring"}

	for _, mode := range []drawable.HitMode{drawable.ByBox, drawable.ByPixel} {
		if hit, ok := sys.Hit(drawable.Screen{Width: 10, Height: 10}, 5.5, 5.5, mode); ok {
			fmt.Println(names[hit.ID], hit.X, hit.Y)
		}
	}
	// Output:
	// ring 1.5 1.5
	// table 0.55 0.55
}

// A drawable that cannot be drawn is left out, and the frame goes on.
func ExampleSystem_Faults() {
	sys := drawable.NewSystem()
	gone := art(sys, "R")
	check(sys.Set(sys.Acquire(), drawable.Props{Image: gone}))
	check(sys.Set(sys.Acquire(), drawable.Props{Image: art(sys, "G"), X: 1}))
	check(sys.ReleaseImage(gone))

	show(sys, drawable.Screen{Width: 2, Height: 1})
	for _, fault := range sys.Faults() {
		fmt.Println(fault.ID, errors.Is(fault, drawable.ErrStale))
	}
	// Output:
	// .G
	// drawable 1.1 true
}

func ExampleRect() {
	sys := drawable.NewSystem()
	health := sys.Acquire()
	check(sys.Set(health, drawable.Props{X: 1, Color: drawable.RGB(255, 0, 0)}))
	check(sys.SetShape(health, drawable.Rect{Width: 4, Height: 1}))

	show(sys, drawable.Screen{Width: 8, Height: 1})
	// Output: .RRRR...
}

func ExampleLine() {
	sys := drawable.NewSystem()
	check(sys.SetShape(sys.Acquire(), drawable.Line{X1: 3, Y1: 3}))

	show(sys, drawable.Screen{Width: 4, Height: 3})
	// Output:
	// W...
	// .W..
	// ..W.
}

func ExampleNineSlice() {
	sys := drawable.NewSystem()
	panel := sys.Acquire()
	check(sys.Set(panel, drawable.Props{Image: art(sys, "YBY", "B.B", "YBY")}))
	check(sys.SetShape(panel, drawable.NineSlice{Width: 7, Height: 4, Left: 1, Top: 1, Right: 1, Bottom: 1}))

	show(sys, drawable.Screen{Width: 7, Height: 4})
	// Output:
	// YBBBBBY
	// B.....B
	// B.....B
	// YBBBBBY
}

func ExampleRepeat() {
	sys := drawable.NewSystem()
	water := sys.Acquire()
	check(sys.Set(water, drawable.Props{Image: art(sys, "WBB", "BBB")}))
	check(sys.SetShape(water, drawable.Repeat{Width: 8, Height: 3, OffsetX: 1}))

	show(sys, drawable.Screen{Width: 9, Height: 3})
	// Output:
	// BBWBBWBB.
	// BBBBBBBB.
	// BBWBBWBB.
}

// One corner tile makes a whole frame.
func ExampleTiles() {
	sys := drawable.NewSystem()
	corner, floor := art(sys, "YG", "B."), sys.Acquire()
	check(sys.SetShape(floor, drawable.Tiles{Columns: 2, CellWidth: 2, CellHeight: 2, Cells: []drawable.Tile{
		{Image: corner}, {Image: corner, Flip: drawable.FlipX},
		{Image: corner, Flip: drawable.FlipY}, {},
	}}))
	check(sys.SetTile(floor, 1, 1, drawable.Tile{Image: corner, Transpose: true, Flip: drawable.FlipXY}))

	show(sys, drawable.Screen{Width: 4, Height: 4})
	// Output:
	// YGGY
	// B..B
	// B..G
	// YGBY
}

func ExampleParticles() {
	sys := drawable.NewSystem()
	sparks := sys.Acquire()
	check(sys.Set(sparks, drawable.Props{Image: art(sys, "W"), X: 1}))
	check(sys.SetShape(sparks, drawable.Particles{List: []drawable.Particle{
		{},
		{X: 2, Y: 1, Color: drawable.RGB(255, 255, 0)},
		{X: 4, Scale: drawable.Times(2), Color: drawable.RGB(255, 0, 0)},
	}}))

	show(sys, drawable.Screen{Width: 8, Height: 2})
	// Output:
	// .W...RR.
	// ...Y.RR.
}

func ExampleMesh() {
	sys := drawable.NewSystem()
	roof := sys.Acquire()
	check(sys.Set(roof, drawable.Props{Image: art(sys, "Y", "R", "R")}))
	check(sys.SetShape(roof, drawable.Mesh{Vertices: []drawable.Vertex{{X: 4}, {X: 8, Y: 3, V: 3}, {Y: 3, V: 3}}}))

	show(sys, drawable.Screen{Width: 8, Height: 3})
	// Output:
	// ...YY...
	// ..RRRR..
	// .RRRRRR.
}

// The examples draw with letters, one for each pixel.
const letters = ".RGBYW"

var inks = color.Palette{
	color.Transparent,
	color.RGBA{R: 255, A: 255}, color.RGBA{G: 255, A: 255}, color.RGBA{B: 255, A: 255}, color.RGBA{R: 255, G: 255, A: 255},
	color.White,
}

func picture(rows ...string) image.Image {
	img := image.NewPaletted(image.Rect(0, 0, len(rows[0]), len(rows)), inks)
	for i, letter := range strings.Join(rows, "") {
		img.Pix[i] = uint8(strings.IndexRune(letters, letter))
	}
	return img
}

func art(sys *drawable.System, rows ...string) drawable.Image {
	return must(sys.AddImage(picture(rows...)))
}

func shoot(sys *drawable.System, screen drawable.Screen) image.Image {
	renderer := software.New()
	shot := must(render.Screenshot(renderer, must(sys.Frame(screen))))
	check(renderer.Close())
	return shot
}

func show(sys *drawable.System, screen drawable.Screen) {
	shot := shoot(sys, screen)
	for y := range screen.Height {
		for x := range screen.Width {
			fmt.Printf("%c", letters[inks.Index(shot.At(x, y))])
		}
		fmt.Println()
	}
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
