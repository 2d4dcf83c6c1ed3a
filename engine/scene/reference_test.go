package scene_test

import (
	"image"
	"image/draw"
	"image/png"
	"os"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/engine/scene"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/render/testenv"
	"github.com/multiplane2d/multiplane/software"
)

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func picture(sys *drawable.System, screen drawable.Screen) *image.RGBA {
	r := software.New()
	defer func() { check(r.Close()) }()
	return must(render.Screenshot(r, must(sys.Frame(screen))))
}

// lastPicture plays a scene file to its end.
func lastPicture(path string, options drawable.Options) (*image.RGBA, error) {
	s, err := scene.Open(path)
	if err != nil {
		return nil, err
	}
	sys := options.NewSystem()
	player := s.Play(sys)
	var screen drawable.Screen
	for range s.Frames() {
		if screen, err = player.Step(); err != nil {
			return nil, err
		}
	}
	return picture(sys, screen), nil
}

func wantClose(t *testing.T, got, want *image.RGBA, tolerance int) {
	t.Helper()
	if got.Rect != want.Rect {
		t.Fatalf("the picture is %v, want %v", got.Rect, want.Rect)
	}
	for i := range got.Pix {
		if d := int(got.Pix[i]) - int(want.Pix[i]); max(d, -d) > tolerance {
			x, y := i%got.Stride/4, i/got.Stride
			t.Fatalf("pixel (%d, %d) is %v, want %v", x, y, got.RGBAAt(x, y), want.RGBAAt(x, y))
		}
	}
}

func premultiplied(img image.Image) *image.RGBA {
	out := image.NewRGBA(img.Bounds())
	draw.Draw(out, out.Rect, img, out.Rect.Min, draw.Src)
	return out
}

func TestReferenceScenes(t *testing.T) {
	for _, name := range []string{"sprites", "groups"} {
		t.Run(name, func(t *testing.T) {
			expected := must(os.Open(testenv.Data(t, "scenes", name+".expected.png")))
			want := premultiplied(must(png.Decode(expected)))
			check(expected.Close())
			for _, options := range []drawable.Options{{}, {Plain: true}} {
				wantClose(t, must(lastPicture(testenv.Data(t, "scenes", name+".json"), options)), want, 2)
			}
		})
	}
}
