//go:build cgo

package window_test

import (
	"errors"
	"image"
	"runtime"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/veandco/go-sdl2/sdl"
	"golang.org/x/image/font/basicfont"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/drawabletest"
	"github.com/multiplane2d/multiplane/drawable/text"
	"github.com/multiplane2d/multiplane/engine"
	"github.com/multiplane2d/multiplane/engine/window"
	"github.com/multiplane2d/multiplane/opengl"
	"github.com/multiplane2d/multiplane/render/testenv"
)

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// offscreenContext returns one that lasts, and keeps the GL driver loaded, until the end of the test.
func offscreenContext(t *testing.T) *window.Context {
	c, err := window.NewOffscreenContext()
	if err != nil {
		testenv.Missing(t, err.Error())
	}
	t.Cleanup(func() { must(t, c.Close()) })
	return c
}

func liveHeap() uint64 {
	var m runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&m)
	return m.HeapAlloc
}

// sdlWindows counts those that exist. Each GL context has one.
func sdlWindows() (n int) {
	for id := range uint32(10_000) {
		if w, _ := sdl.GetWindowFromID(id); w != nil {
			n++
		}
	}
	return n
}

// still is a game in which nothing happens.
type still struct{ sys *drawable.System }

func (still) Update(*engine.Engine) error { return nil }

func (g still) Scene() (*drawable.System, drawable.Screen) {
	return g.sys, drawable.Screen{Width: gameWidth, Height: gameHeight}
}

func TestTwoHundredSwitchesLeakNothing(t *testing.T) {
	offscreenContext(t)
	sys := drawable.NewSystem()
	must(t, addKeepsakes(sys))
	e, err := engine.New(still{sys}, engine.Options{Renderer: engine.Software, Host: window.Offscreen{}})
	must(t, err)
	defer e.Close()
	switchTimes := func(n int) *image.RGBA {
		for i := range n {
			must(t, e.SwitchRenderer([]engine.Choice{engine.OpenGL, engine.Software}[(i+n)%2]), e.Step(1))
		}
		must(t, e.SwitchRenderer(engine.OpenGL))
		shot, err := e.Screenshot()
		must(t, err)
		return shot
	}
	first := switchTimes(2)
	ids, images, objects, windows := sys.IDs(), sys.Images(), glObjects(), sdlWindows()
	goroutines, heap := runtime.NumGoroutine(), liveHeap()

	if last := switchTimes(199); !slices.Equal(first.Pix, last.Pix) || !slices.Equal(ids, sys.IDs()) || !slices.Equal(images, sys.Images()) {
		t.Error("the picture, the ids or the images changed")
	}
	if objects == 0 || glObjects() != objects || windows != 2 || sdlWindows() != windows {
		t.Errorf("from %d GL objects and %d contexts to %d and %d", objects, windows, glObjects(), sdlWindows())
	}
	for wait := 0; runtime.NumGoroutine() > goroutines; wait++ {
		time.Sleep(10 * time.Millisecond)
		if wait == 1000 {
			t.Fatalf("from %d goroutines to %d", goroutines, runtime.NumGoroutine())
		}
	}
	if now := liveHeap(); now > heap+64<<10 {
		t.Errorf("the heap grew from %d to %d bytes", heap, now)
	}
}

func TestCyclingFontsAndImagesLevelsOffOnTheGPU(t *testing.T) {
	offscreenContext(t)
	r, err := opengl.Options{ProcAddress: sdl.GLGetProcAddress, Exclusive: true}.New()
	must(t, err)
	defer r.Close()
	sys := drawable.NewSystem()
	mark, texts := drawabletest.NewMark(sys), text.NewCache(sys)
	counter, sprite, pixels := texts.New(), sys.Acquire(), image.NewRGBA(image.Rect(0, 0, 256, 256))
	const frames = 2000
	var early opengl.Memory
	for i := range frames {
		img, err := sys.AddImage(pixels)
		label := texts.New()
		must(t, err, sys.Set(sprite, drawable.Props{Image: img}), counter.Set(strconv.Itoa(i), text.Style{}),
			label.Set("Font", text.Style{Font: text.FromFace(basicfont.Face7x13)}))
		f, err := sys.Frame(drawable.Screen{Width: 48, Height: 16})
		must(t, err)
		_, err = r.Draw(f)
		label.Release()
		must(t, err, sys.ReleaseImage(img))
		if i == frames/10 {
			early = r.Stats().Memory
		}
	}
	if late := r.Stats().Memory; early.Atlas == 0 || late.Atlas > early.Atlas || late.Buffers > early.Buffers {
		t.Errorf("memory grew from %+v to %+v", early, late)
	}
	texts.Release()
	must(t, sys.Release(sprite))
	if leaks := mark.Leaks(); !leaks.Empty() {
		t.Error(leaks)
	}
}
