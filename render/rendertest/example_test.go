package rendertest_test

import (
	"bytes"
	"fmt"
	"log"

	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/render/rendertest"
	"github.com/multiplane2d/multiplane/software"
)

// One renderer follows a random scene by repainting what changed, and the plain
// one draws each frame whole.
func ExampleRandom() {
	tuned, plain := software.New(), software.Options{Plain: true}.New()
	defer tuned.Close()
	defer plain.Close()

	scene, equal := rendertest.Random{Seed: 7}.New(), 0
	for range 20 {
		frame, err := scene.Next()
		if err != nil {
			log.Print(err)
			return
		}
		got, gotErr := render.Screenshot(tuned, frame)
		want, wantErr := render.Screenshot(plain, frame)
		if gotErr == nil && wantErr == nil && bytes.Equal(got.Pix, want.Pix) {
			equal++
		}
	}
	fmt.Println(equal, "equal frames")
	// Output: 20 equal frames
}
