package scene_test

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/engine/scene"
	"github.com/multiplane2d/multiplane/render"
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

// allocatedBy returns the bytes that job allocates.
func allocatedBy(job func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	job()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

// art is 8x6 pixels that all differ, some of them translucent.
func art() *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, 8, 6))
	for y := range 6 {
		for x := range 8 {
			img.SetNRGBA(x, y, color.NRGBA{R: uint8(30 * x), G: uint8(250 - 40*y), B: uint8(70 * (x ^ y)), A: uint8(255 - x*y%3*60)})
		}
	}
	return img
}

func flat(c color.Color, width, height int) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.Draw(img, img.Rect, image.NewUniform(c), image.Point{}, draw.Src)
	return img
}

func encodePNG(img image.Image) []byte {
	var data bytes.Buffer
	check(png.Encode(&data, img))
	return data.Bytes()
}

func readImage(path string) *image.RGBA {
	img := must(png.Decode(bytes.NewReader(must(os.ReadFile(path)))))
	out := image.NewRGBA(img.Bounds())
	draw.Draw(out, out.Rect, img, out.Rect.Min, draw.Src)
	return out
}

// writeScene saves text as scene.json in a new folder, beside art.png and wash.glsl.
func writeScene(t testing.TB, text string) string {
	path := filepath.Join(t.TempDir(), "scene.json")
	check(os.WriteFile(path, []byte(text), 0o644))
	writeBeside(path, "art.png", encodePNG(art()))
	writeBeside(path, "wash.glsl", []byte(washGLSL))
	return path
}

func writeBeside(scenePath, name string, data []byte) {
	path := filepath.Join(filepath.Dir(scenePath), name)
	check(os.MkdirAll(filepath.Dir(path), 0o755))
	check(os.WriteFile(path, data, 0o644))
}

// tryPlay plays a scene file to its end.
func tryPlay(path string, sys *drawable.System) (player *scene.Player, screen drawable.Screen, err error) {
	s, err := scene.Open(path)
	if err != nil {
		return nil, screen, err
	}
	player = s.Play(sys)
	for i := 0; i < s.Frames() && err == nil; i++ {
		screen, err = player.Step()
	}
	return player, screen, err
}

func play(t testing.TB, path string, sys *drawable.System) (*scene.Player, drawable.Screen) {
	t.Helper()
	player, screen, err := tryPlay(path, sys)
	if err != nil {
		t.Fatal(err)
	}
	return player, screen
}

func picture(sys *drawable.System, screen drawable.Screen) *image.RGBA {
	r := software.New()
	defer r.Close()
	return must(render.Screenshot(r, must(sys.Frame(screen))))
}

func lastPicture(t testing.TB, path string) *image.RGBA {
	t.Helper()
	sys := drawable.NewSystem()
	_, screen := play(t, path, sys)
	return picture(sys, screen)
}

func wantClose(t testing.TB, got, want *image.RGBA, tolerance int) {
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

// wantError checks that err is one line that starts with the file's path and holds want.
func wantError(t testing.TB, err error, path, want string) {
	t.Helper()
	if err == nil {
		t.Fatalf("no error, want %s", want)
	}
	message := err.Error()
	if !strings.HasPrefix(message, path+":") || strings.ContainsAny(message, "\r\n") {
		t.Errorf("not one line that starts with the file: %q", message)
	}
	message = strings.ReplaceAll(message, filepath.Dir(path)+string(filepath.Separator), "")
	if !strings.Contains(message, want) {
		t.Errorf("error is\n\t%s\nwant it to hold\n\t%s", message, want)
	}
}

// wantCaptured checks that a capture of sys draws exactly what sys does, and returns its path.
func wantCaptured(t testing.TB, sys *drawable.System, screen drawable.Screen) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "shot.json")
	if err := scene.Capture(path, sys, screen); err != nil {
		t.Fatal(err)
	}
	again := drawable.NewSystem()
	_, replayed := play(t, path, again)
	wantSamePicture(t, again, replayed, sys, screen)
	return path
}

// wantSamePicture draws two systems, on OpenGL if the first has a shader that needs it.
func wantSamePicture(t testing.TB, got *drawable.System, gotScreen drawable.Screen, want *drawable.System, wantScreen drawable.Screen) {
	t.Helper()
	shoot := picture
	if must(got.Frame(gotScreen)).Requires&render.CapGLSL != 0 {
		r, done := newOpenGL(t)
		defer done()
		shoot = func(sys *drawable.System, screen drawable.Screen) *image.RGBA {
			return must(render.Screenshot(r, must(sys.Frame(screen))))
		}
	}
	wantClose(t, shoot(got, gotScreen), shoot(want, wantScreen), 0)
}
