package scene_test

import (
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render/testenv"
)

func TestReferenceScenes(t *testing.T) {
	for _, name := range []string{"sprites", "groups"} {
		t.Run(name, func(t *testing.T) {
			want := readImage(testenv.Data(t, "scenes", name+".expected.png"))
			for _, options := range []drawable.Options{{}, {Plain: true}} {
				sys := options.NewSystem()
				_, screen := play(t, testenv.Data(t, "scenes", name+".json"), sys)
				wantClose(t, picture(sys, screen), want, 2)
			}
		})
	}
}
