package main

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/pflag"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/engine"
	"github.com/multiplane2d/multiplane/engine/window"
)

const viewHelp = "Drag or arrows: pan; wheel, + and -: zoom; 0: fit; 1: actual size; Esc: quit"

func defineView(c console, flags *pflag.FlagSet) func(string) error {
	options := engineOptions(c, flags)
	v := &viewer{console: c, size: image.Pt(960, 640)}
	addLevelFlag(flags, &v.source.level)

	return func(path string) error {
		v.source.path, v.source.kind = path, kindOf(path)
		if err := v.source.kind.checkFlags(path, flags); err != nil {
			return err
		}
		if err := v.load(0); err != nil {
			return err
		}
		options.Window = engine.Window{Title: filepath.Base(path), Width: v.size.X, Height: v.size.Y}
		err := play(c, v, *options, viewHelp, 0)
		if errors.Is(err, window.ErrNoDisplay) {
			return fmt.Errorf("%s: %w; multiplane render saves a picture without one", path, err)
		}
		return err
	}
}

// viewer is the game that the view command runs.
type viewer struct {
	console
	source exhibitSource
	shown  *exhibit
	since  time.Duration // when it was loaded

	stamps    []fileStamp // of the exhibit's files
	nextCheck time.Duration
	failure   string // why the last load failed, if it did

	size       image.Point
	x, y, zoom float64
	// moved is set once the user has moved the camera. Until then it keeps all in view.
	moved          bool
	mouseX, mouseY float64
	views          [1]drawable.View
}

// fileStamp changes when a file is saved. That of a missing file is zero.
type fileStamp struct{ size, modified int64 }

func stampsOf(paths []string) []fileStamp {
	stamps := make([]fileStamp, len(paths))
	for i, path := range paths {
		if info, err := os.Stat(path); err == nil {
			stamps[i] = fileStamp{info.Size(), info.ModTime().UnixNano()}
		}
	}
	return stamps
}

func (v *viewer) load(now time.Duration) error {
	// The stamp is taken first, so that a save in the middle of loading is not missed.
	own := stampsOf([]string{v.source.path})
	shown, err := v.source.open()
	if err != nil {
		return err
	}
	v.shown, v.since = shown, now
	v.stamps = append(own, stampsOf(shown.files)...)
	v.warn(v.source.path, shown.warnings)
	return nil
}

// checkInterval is how often the files are looked at. Asking is the same on every system, and
// also notices an editor that saves by renaming a new file.
const checkInterval = 250 * time.Millisecond

// follow loads the file again if it, or one that it names, was saved. After a failure the old
// picture stays and it keeps trying, since what is missing may be a file that it has not met.
func (v *viewer) follow(now time.Duration) {
	if now < v.nextCheck {
		return
	}
	v.nextCheck = now + checkInterval
	if v.failure == "" && slices.Equal(v.stamps, stampsOf(append([]string{v.source.path}, v.shown.files...))) {
		return
	}
	err := v.load(now)
	if err == nil {
		v.failure = ""
		return
	}
	if err.Error() != v.failure {
		v.complain(err)
	}
	v.failure, v.nextCheck = err.Error(), now+4*checkInterval
}

func (v *viewer) Update(e *engine.Engine) error {
	if e.Input.Pressed(engine.KeyEscape) {
		return engine.ErrQuit
	}
	v.size = cmp.Or(e.WindowSize(), v.size)
	v.follow(e.Time())
	if err := v.shown.advance(e.Time() - v.since); err != nil {
		v.complain(err)
		v.shown.advance = func(time.Duration) error { return nil }
	}
	v.steer(&e.Input)
	if !v.moved {
		v.fit()
	}
	return nil
}

// The zoom stays between these.
const leastZoom, mostZoom = 1.0 / 1024, 256

// fit shows all of the exhibit, at a whole zoom unless it has to be shrunk.
func (v *viewer) fit() {
	b := v.shown.bounds
	v.x, v.y = float64(b.Min.X+b.Dx()/2), float64(b.Min.Y+b.Dy()/2)
	v.zoom = min(float64(v.size.X)/float64(b.Dx()), float64(v.size.Y)/float64(b.Dy()), mostZoom)
	if v.zoom > 1 {
		v.zoom = math.Floor(v.zoom)
	}
}

func (v *viewer) steer(in *engine.Input) {
	x, y, _ := in.Mouse()
	for _, button := range [...]engine.Button{engine.MouseLeft, engine.MouseMiddle} {
		if in.Down(button) && !in.Pressed(button) {
			v.pan(v.mouseX-x, v.mouseY-y)
			break
		}
	}
	v.mouseX, v.mouseY = x, y

	const keySpeed = 10 // pixels of the window a step
	held := func(b engine.Button) float64 {
		if in.Down(b) {
			return keySpeed
		}
		return 0
	}
	v.pan(held(engine.KeyRight)-held(engine.KeyLeft), held(engine.KeyDown)-held(engine.KeyUp))

	const notchesToDouble = 4
	if _, down := in.Wheel(); down != 0 {
		v.zoomAbout(v.zoom*math.Exp2(-down/notchesToDouble), x-float64(v.size.X)/2, y-float64(v.size.Y)/2)
	}
	for _, typed := range in.Text() {
		switch typed {
		case '+', '=':
			v.zoomAbout(v.zoom*2, 0, 0)
		case '-':
			v.zoomAbout(v.zoom/2, 0, 0)
		case '1':
			v.zoomAbout(1, 0, 0)
		case '0':
			v.moved = false
		}
	}
}

// pan moves the camera by pixels of the window.
func (v *viewer) pan(x, y float64) {
	if (x != 0 || y != 0) && v.zoom != 0 {
		v.x, v.y, v.moved = v.x+x/v.zoom, v.y+y/v.zoom, true
	}
}

// zoomAbout keeps in its place the point that is so far from the middle of the window.
func (v *viewer) zoomAbout(zoom, x, y float64) {
	if v.zoom == 0 {
		return
	}
	v.pan(x, y)
	v.zoom, v.moved = min(max(zoom, leastZoom), mostZoom), true
	v.pan(-x, -y)
}

func (v *viewer) Scene() (*drawable.System, drawable.Screen) {
	grey := color.NRGBA{R: 64, G: 64, B: 64, A: 255}
	v.views[0] = drawable.View{Center: drawable.At(v.x, v.y), Zoom: drawable.Times(v.zoom), Layers: v.shown.layers}
	return v.shown.sys, drawable.Screen{Width: v.size.X, Height: v.size.Y, Background: cmp.Or(v.shown.background, grey), Views: v.views[:]}
}
