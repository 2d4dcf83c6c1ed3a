package scene_test

import (
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/engine/scene"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software"
)

func Example() {
	s, err := scene.Open("testdata/slide.json")
	if err != nil {
		log.Fatal(err)
	}
	sys, renderer := drawable.NewSystem(), software.New()
	defer renderer.Close()
	player := s.Play(sys)
	for i := range s.Frames() {
		screen, err := player.Step()
		if err != nil {
			log.Fatal(err)
		}
		frame, err := sys.Frame(screen)
		if err != nil {
			log.Fatal(err)
		}
		shot, err := render.Screenshot(renderer, frame)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(i, shot.RGBAAt(20, 0))
	}
	// Output:
	// 0 {0 0 0 255}
	// 1 {255 0 0 255}
}

func ExampleCapture() {
	sys := drawable.NewSystem()
	bar := sys.Acquire()
	if err := sys.Set(bar, drawable.Props{X: 4, Y: 2.5, Color: drawable.RGB(255, 128, 0)}); err != nil {
		log.Fatal(err)
	}
	if err := sys.SetShape(bar, drawable.Rect{Width: 20, Height: 3}); err != nil {
		log.Fatal(err)
	}

	dir, err := os.MkdirTemp("", "capture")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "shot.json")
	if err := scene.Capture(path, sys, drawable.Screen{Width: 32, Height: 16}); err != nil {
		log.Fatal(err)
	}
	text, err := os.ReadFile(path)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s", text)
	// Output:
	// {
	//   "version": 1,
	//   "size": [32, 16],
	//   "background": "#00000000",
	//   "drawables": [
	//     {"name": "drawable 1.1", "position": [4, 2.5], "color": "#ff8000", "shape": {"kind": "rect", "size": [20, 3]}}
	//   ],
	//   "images": {}
	// }
}
