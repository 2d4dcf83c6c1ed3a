//go:build cgo

package examples

import (
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/multiplane2d/multiplane/cmd/internal/tutorial"
	"github.com/multiplane2d/multiplane/engine/window/xvfb"
)

// launch builds the program in dir and runs it on a display of its own. It returns the
// window's id, and a function that waits for one of its pixels to have a colour.
func launch(t *testing.T, dir string) (x *xvfb.Display, id string, await func(what string, at image.Point, want color.RGBA)) {
	x, program := xvfb.Start(t), filepath.Join(t.TempDir(), "program")
	tutorial.Go(t, dir, "CGO_ENABLED=1", "build", "-o", program, ".")
	cmd := exec.Command(program)
	cmd.Env, cmd.Stderr = append(os.Environ(), "DISPLAY="+x.Name, "SDL_VIDEODRIVER=x11"), os.Stderr
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
	id, _ = x.Window()
	return x, id, func(what string, at image.Point, want color.RGBA) {
		t.Helper()
		x.Await(what, func() bool {
			_, place := x.Window()
			return x.Capture(place).RGBAAt(at.X, at.Y) == want
		})
	}
}

var orange = color.RGBA{255, 160, 0, 255}

func TestFirstWindow(t *testing.T) {
	x, id, await := launch(t, "firstwindow")
	for _, at := range []int{100, 300} {
		x.Do("mousemove", "--window", id, strconv.Itoa(at), "200")
		await("the square under the pointer", image.Pt(at, 200), orange)
	}
}

func TestSplitScreen(t *testing.T) {
	_, _, await := launch(t, "splitscreen")
	await("the line between the views", image.Pt(0, 160), color.RGBA{150, 104, 150, 255})
}

func TestOwnLoop(t *testing.T) {
	x, _, await := launch(t, "ownloop")
	await("the first ball", image.Pt(320, 384), orange)
	id, _ := x.Window() // SDL may make the window anew when it is first drawn in
	x.Do("mousemove", "--window", id, "100", "380", "click", "1")
	await("a second ball", image.Pt(100, 384), orange)
}

func TestTutorialWithCgo(t *testing.T) {
	dir := tutorial.Follow(t, "../..", "CGO_ENABLED=1")
	x, id, await := launch(t, dir)
	coat := color.RGBA{200, 60, 50, 255}
	await("the hero", image.Pt(2*60, 2*155), coat)
	x.Do("mousemove", "--window", id, "160", "380", "click", "1")
	await("the hero to arrive", image.Pt(160, 350), coat)
}
