//go:build cgo

package window_test

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"testing"
	"testing/fstest"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/sheet"
	"github.com/multiplane2d/multiplane/engine"
	"github.com/multiplane2d/multiplane/engine/window"
)

// Sheets are tested in their own package on software. These run on both renderers.
func TestSheetsOnEachRenderer(t *testing.T) {
	offscreenContext(t)
	green := color.RGBA{G: 255, A: 255}
	page := image.NewRGBA(image.Rect(0, 0, 60, 60)) // a green cell with red all round
	draw.Draw(page, page.Rect, image.NewUniform(color.RGBA{R: 255, A: 255}), image.Point{}, draw.Src)
	draw.Draw(page, image.Rect(20, 20, 40, 40), image.NewUniform(green), image.Point{}, draw.Src)
	var file bytes.Buffer
	must(t, png.Encode(&file, page))
	const trim = `"frame": {"x": 20, "y": 20, "w": 10, "h": 20}, "spriteSourceSize": {"x": 4, "y": 6, "w": 10, "h": 20}, "sourceSize": {"w": 32, "h": 32}`
	sys := drawable.NewSystem()
	packed, err := sheet.Load(sys, fstest.MapFS{
		"a.png":  {Data: file.Bytes()},
		"a.json": {Data: []byte(`{"frames": {"upright": {` + trim + `}, "turned": {"rotated": true, ` + trim + `}}}`)},
	}, "a.json")
	must(t, err)
	grid, err := sheet.Grid{CellWidth: 20, CellHeight: 20}.Cut(sys, page)
	must(t, err)
	id := sys.Acquire()

	for _, renderer := range []engine.Choice{engine.Software, engine.OpenGL} {
		e, err := engine.New(still{sys}, engine.Options{Renderer: renderer, Host: window.Offscreen{}})
		must(t, err)
		covered := func(p drawable.Props) (box image.Rectangle) {
			must(t, sys.Set(id, p))
			shot, err := e.Screenshot()
			must(t, err)
			for i := range gameWidth * gameHeight {
				x, y := i%gameWidth, i/gameWidth
				if c := shot.RGBAAt(x, y); c == green {
					box = box.Union(image.Rect(x, y, x+1, y+1))
				} else if c.A != 0 {
					t.Fatalf("%s: %+v bled %v", renderer, p, c)
				}
			}
			return box
		}
		for _, f := range packed.Frames {
			if got, want := covered(drawable.Props{Image: f.Image, Flip: drawable.FlipX}), image.Rect(18, 6, 28, 26); got != want {
				t.Errorf("%s: %s, flipped, covers %v, want %v", renderer, f.Name, got, want)
			}
		}
		for i := range 64 {
			scale := drawable.Times([]float64{2, 0.4}[i/32])
			p := drawable.Props{Image: grid.Frames[4].Image, X: 10 + float64(i%16)/16, ScaleX: scale, ScaleY: scale, Filter: drawable.Filter(i / 16 % 2)}
			if covered(p).Empty() {
				t.Errorf("%s: %+v drew nothing", renderer, p)
			}
		}
		must(t, e.Close())
	}
}
