package drawabletest_test

import (
	"errors"
	"fmt"
	"image"
	"log"
	"strings"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/drawabletest"
)

func Example() {
	sys := drawable.NewSystem()
	sys.Acquire() // the cursor, which outlives the room
	mark := drawabletest.NewMark(sys)

	art, err := sys.AddImage(image.NewRGBA(image.Rect(0, 0, 16, 24)))
	if err != nil {
		log.Fatal(err)
	}
	door, lamp := sys.Acquire(), sys.Acquire()
	if err := sys.Set(lamp, drawable.Props{Image: art, X: 40, Y: 80, Z: 80}); err != nil {
		log.Fatal(err)
	}
	if err := sys.Release(door); err != nil {
		log.Fatal(err)
	}

	fmt.Println(mark.Leaks())
	// Output:
	// never released:
	//   drawable 3.1: sprite of image 1.1 at (40, 80), z 80
	//   image 1.1: 16x24 pixels
}

// recorder is a test whose end and errors are in another test's hands.
type recorder struct {
	testing.TB
	end    func()
	errors string
}

func (r *recorder) Cleanup(f func())  { r.end = f }
func (r *recorder) Error(args ...any) { r.errors += fmt.Sprint(args...) }

func TestCheckLeaks(t *testing.T) {
	ok := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	sys, game := drawable.NewSystem(), &recorder{TB: t}
	old := sys.Acquire()
	drawabletest.CheckLeaks(game, sys)

	ok(sys.Release(old))
	room, wall := sys.AcquireGroup(), sys.Acquire() // the room takes the old id's slot
	ok(sys.SetParent(wall, room))
	ok(sys.SetShape(wall, drawable.Rect{}))
	mirror, err := sys.AddTarget(drawable.Screen{Width: 8, Height: 9})
	ok(err)
	_, err = sys.SubImage(mirror, image.Rect(0, 0, 2, 3))
	ok(err)
	for range 25 {
		ok(sys.SetParent(sys.Acquire(), room))
	}
	game.end()
	for _, want := range []string{"1.2: group", "2.1: drawable.Rect in drawable 1.2", "and 7 more", "8x9 render target", "2x3 part of image 1.1"} {
		if !strings.Contains(game.errors, want) {
			t.Errorf("no %q in:\n%s", want, game.errors)
		}
	}

	ok(sys.Release(room))
	ok(sys.ReleaseImage(mirror))
	game.errors = ""
	game.end()
	if game.errors != "" {
		t.Errorf("with everything released: %s", game.errors)
	}
}

func TestGeometriesAndMaterialsLeak(t *testing.T) {
	sys := drawable.NewSystem()
	triangle := drawable.Mesh{Vertices: make([]drawable.Vertex, 3)}
	old, own := sys.Acquire(), sys.Acquire()
	_, oldErr := sys.AddGeometry(triangle)
	if err := errors.Join(oldErr, sys.SetShape(old, triangle)); err != nil {
		t.Fatal(err)
	}
	mark := drawabletest.NewMark(sys)

	geometry, geometryErr := sys.AddGeometry(triangle)
	material, materialErr := sys.AddCommand(func(image.Rectangle) {})
	for _, step := range []struct {
		do   func() error
		want string
	}{
		{func() error { return errors.Join(geometryErr, materialErr) }, "never released:\n  geometry 3.1\n  material 1.1"},
		{func() error { return sys.Release(old) }, "never released:\n  geometry 3.1\n  material 1.1"},
		{func() error { return sys.ReleaseGeometry(geometry) }, "never released:\n  material 1.1"},
		{func() error { return sys.ReleaseMaterial(material) }, "no leaks"},
		{func() error { return sys.SetShape(own, triangle) }, "no leaks"},
	} {
		if err := step.do(); err != nil {
			t.Fatal(err)
		}
		if got := mark.Leaks().String(); got != step.want {
			t.Errorf("got %q, want %q", got, step.want)
		}
	}
}
