package sketch_test

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"log"
	"math"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/sketch"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software"
)

var (
	screen = drawable.Screen{Width: 64, Height: 64}
	green  = drawable.RGB(0, 255, 0)
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// greenPixels shows the pad, and returns the box round the pure green pixels and their number.
func greenPixels(t *testing.T, pad *sketch.Pad, sys *drawable.System) (box image.Rectangle, count int) {
	t.Helper()
	must(t, pad.Show(sys))
	f, err := sys.Frame(screen)
	must(t, err)
	shot, err := render.Screenshot(software.Options{Plain: true}.New(), f)
	must(t, err)
	for y := range screen.Height {
		for x := range screen.Width {
			if shot.RGBAAt(x, y) == (color.RGBA{G: 255, A: 255}) {
				box, count = box.Union(image.Rect(x, y, x+1, y+1)), count+1
			}
		}
	}
	return box, count
}

func TestMarksLastOneFrameInFrontOfEverything(t *testing.T) {
	sys := drawable.NewSystem()
	wall := sys.Add(drawable.ID{}, drawable.Props{Z: 1e9})
	must(t, sys.SetShape(wall, drawable.Rect{Width: 64, Height: 64}))
	var pad sketch.Pad

	pad.Box(30, 5, -20, 10, green)
	if box, count := greenPixels(t, &pad, sys); box != image.Rect(10, 5, 30, 15) || count != 56 {
		t.Errorf("a box is %d pixels in %v", count, box)
	}
	if hit, _ := sys.Hit(screen, 10, 5, drawable.ByBox); hit.ID != wall {
		t.Errorf("the hit is %v", hit.ID)
	}
	pad.Width = drawable.Times(4)
	pad.Circle(32, 32, 10.5, green)
	if box, _ := greenPixels(t, &pad, sys); box != image.Rect(20, 20, 44, 44) {
		t.Errorf("a circle lies in %v", box)
	}
	pad.Label(3, 3, "Hé\nH", green)
	if box, _ := greenPixels(t, &pad, sys); !box.In(image.Rect(3, 3, 17, 29)) || box.Dx() < 10 || box.Dy() < 20 {
		t.Errorf("a label lies in %v", box)
	}
	if _, count := greenPixels(t, &pad, sys); count != 0 {
		t.Errorf("%d pixels outlast their frame", count)
	}
	pad.Release()
	if live, images := sys.Usage().Live, len(sys.Images()); live != 1 || images != 0 {
		t.Errorf("%d drawables and %d images are left", live, images)
	}
}

func TestPadFollowsItsParentAndItsSystem(t *testing.T) {
	var pad sketch.Pad
	for range 2 {
		sys := drawable.NewSystem()
		for _, x := range []int{7, 20} {
			pad.Parent = sys.AddGroup(drawable.ID{}, drawable.Props{X: float64(x)})
			pad.Line(0, 0.5, 5, 0.5, green)
			if box, _ := greenPixels(t, &pad, sys); box != image.Rect(x, 0, x+5, 1) {
				t.Errorf("a line in a group at %d lies in %v", x, box)
			}
			must(t, sys.Release(pad.Parent))
		}
	}
}

func TestBadMarkIsLeftOut(t *testing.T) {
	sys := drawable.NewSystem()
	var pad sketch.Pad
	pad.Line(0, 0, 9, 9, green)
	must(t, pad.Show(sys))
	pad.Circle(0, 0, math.NaN(), green)
	pad.Line(0, 0, 9, 9, green)
	if err := pad.Show(sys); !errors.Is(err, drawable.ErrInvalid) {
		t.Errorf("the error is %v", err)
	}
	if drawn := sys.AppendDrawList(nil, screen); len(drawn) != 1 {
		t.Errorf("%d marks are drawn", len(drawn))
	}
}

func TestSteadySketchAllocatesNothing(t *testing.T) {
	sys := drawable.NewSystem()
	var pad sketch.Pad
	frames := func() {
		for step := range 8 {
			x := 20 + float64(step)*1.3
			pad.Box(x, 1, 9, 9, green)
			pad.Circle(x, 30, 9, green)
			pad.Label(x, 40, "label", green)
			must(t, pad.Show(sys))
			_, err := sys.Frame(screen)
			must(t, err)
		}
	}
	frames()
	if n := testing.AllocsPerRun(50, frames); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func Example() {
	sys := drawable.NewSystem()
	var pad sketch.Pad

	pad.Circle(32, 32, 20, drawable.RGB(255, 0, 0))
	pad.Label(4, 4, "range", drawable.RGB(255, 255, 0))
	for range 2 {
		if err := pad.Show(sys); err != nil {
			log.Fatal(err)
		}
		fmt.Println(len(sys.AppendDrawList(nil, screen)), "marks")
	}
	// Output:
	// 2 marks
	// 0 marks
}
