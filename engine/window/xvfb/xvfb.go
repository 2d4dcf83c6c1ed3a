// Package xvfb gives Multiplane's own tests a private X display to press keys on
// and look at. It is exported only because its users span the top-level folders,
// and is not part of the supported API.
package xvfb

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/multiplane2d/multiplane/render/testenv"
)

// The size of the display.
const (
	Width  = 1024
	Height = 768
)

// Display is an X server. With no window manager, the keyboard's focus follows the
// pointer.
type Display struct {
	// Name is the value for DISPLAY.
	Name string
	t    testing.TB
	dir  string
}

// Start runs a server until the end of the test.
func Start(t testing.TB) *Display {
	t.Helper()
	for _, program := range []string{"Xvfb", "xdotool"} {
		if _, err := exec.LookPath(program); err != nil {
			testenv.Missing(t, err.Error())
		}
	}
	d := &Display{t: t, dir: t.TempDir()}
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", fmt.Sprintf("%dx%dx24", Width, Height),
		"-fbdir", d.dir, "-nolisten", "tcp", "-nocursor", "-noreset")
	out, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = server.Process.Signal(os.Interrupt) // unlike a kill, this lets it remove its socket
		_ = server.Wait()
	})
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatalf("Xvfb did not start: %v", err)
	}
	d.Name = ":" + strings.TrimSpace(number)
	return d
}

// Manage starts a window manager, which frames windows and can make them fullscreen.
func (d *Display) Manage() {
	d.t.Helper()
	manager := d.command("openbox", "--sm-disable")
	manager.Env = append(manager.Env, "XDG_CONFIG_HOME="+d.dir, "XDG_CACHE_HOME="+d.dir)
	d.background(manager)
	d.Await("the window manager", func() bool {
		_, err := d.xdotool("get_desktop")
		return err == nil
	})
}

// Wayland starts a compositor that fills the display, with so many pixels to a point. It
// returns the value for WAYLAND_DISPLAY.
func (d *Display) Wayland(density int) (socket string) {
	d.t.Helper()
	const name = "wayland"
	settings := filepath.Join(d.dir, "weston.ini")
	if err := os.WriteFile(settings, []byte("[shell]\npanel-position=none\nstartup-animation=none\n"), 0o600); err != nil {
		d.t.Fatal(err)
	}
	compositor := d.command("weston", "--backend=x11-backend.so", "--use-pixman", "--config="+settings, "--idle-time=0", "--socket="+name,
		fmt.Sprint("--scale=", density), fmt.Sprint("--width=", Width/density), fmt.Sprint("--height=", Height/density))
	compositor.Env = append(compositor.Env, "XDG_RUNTIME_DIR="+d.dir)
	d.background(compositor)
	socket = filepath.Join(d.dir, name)
	d.Await("the compositor's socket", func() bool {
		_, err := os.Stat(socket)
		return err == nil
	})
	return socket
}

// background runs a program until the end of the test.
func (d *Display) background(program *exec.Cmd) {
	d.t.Helper()
	if err := program.Start(); err != nil {
		testenv.Missing(d.t, err.Error())
	}
	d.t.Cleanup(func() {
		_ = program.Process.Kill()
		_ = program.Wait()
	})
}

// Do runs xdotool and returns what it printed.
func (d *Display) Do(args ...string) string {
	d.t.Helper()
	out, err := d.xdotool(args...)
	if err != nil {
		d.t.Fatalf("xdotool %q: %v: %s", args, err, out)
	}
	return out
}

func (d *Display) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Env = append(os.Environ(), "DISPLAY="+d.Name)
	return cmd
}

func (d *Display) xdotool(args ...string) (string, error) {
	out, err := d.command("xdotool", args...).CombinedOutput()
	return strings.TrimSpace(string(out)), err
}

// Window waits for a window with a title to show, and returns its id and place.
func (d *Display) Window() (id string, place image.Rectangle) {
	d.t.Helper()
	d.Await("a window", func() bool {
		out, err := d.xdotool("search", "--onlyvisible", "--name", ".", "getwindowgeometry", "--shell")
		if err != nil {
			return false
		}
		var at, size image.Point
		_, err = fmt.Sscanf(out, "WINDOW=%s\nX=%d\nY=%d\nWIDTH=%d\nHEIGHT=%d", &id, &at.X, &at.Y, &size.X, &size.Y)
		place = image.Rectangle{Min: at, Max: at.Add(size)}
		return err == nil
	})
	return id, place
}

// Await waits until done returns true, and fails the test if it never does.
func (d *Display) Await(what string, done func() bool) {
	d.t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			d.t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// Capture returns a part of the display, with its corner at (0, 0).
func (d *Display) Capture(area image.Rectangle) *image.RGBA {
	d.t.Helper()
	// The server keeps its pixels in this file, in the format of xwd, where they come last.
	file, err := os.ReadFile(filepath.Join(d.dir, "Xvfb_screen0"))
	if err != nil {
		d.t.Fatal(err)
	}
	pix := file[len(file)-4*Width*Height:]
	img := image.NewRGBA(image.Rectangle{Max: area.Size()})
	seen := area.Intersect(image.Rect(0, 0, Width, Height))
	for y := seen.Min.Y; y < seen.Max.Y; y++ {
		for x := seen.Min.X; x < seen.Max.X; x++ {
			p := binary.LittleEndian.Uint32(pix[4*(y*Width+x):])
			img.SetRGBA(x-area.Min.X, y-area.Min.Y, color.RGBA{R: uint8(p >> 16), G: uint8(p >> 8), B: uint8(p), A: 255})
		}
	}
	return img
}
