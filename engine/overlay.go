package engine

import (
	"fmt"
	"image"
	"strings"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/engine/internal/overlay"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software"
)

// Overlay is the settings of the debug overlay, which shows a frame's time and work,
// its damage, and the bounds and ids of its drawables. It lies over the finished picture,
// at the window's resolution, and has no part in the game's system, Stats or Screenshot.
type Overlay struct {
	On bool
	// NoDamage and NoBounds leave out the red and the blue rectangles.
	NoDamage, NoBounds bool
	// Notes are the game's own.
	Notes
}

// Notes are additions to the overlay.
type Notes struct {
	Lines []string // for the panel
	Marks []Mark
}

// Mark is a labelled rectangle of the game's screen.
type Mark struct {
	Rect  image.Rectangle
	Label string
}

// Annotator is a renderer with something to say in the overlay about its last frame.
type Annotator interface {
	// Annotate appends to n. Its marks count in the pixels of that frame.
	Annotate(n *Notes)
}

func annotate(r render.Renderer, n *Notes) {
	if a, ok := r.(Annotator); ok {
		a.Annotate(n)
	}
}

// Past these counts, outlines and labels would hide the game and each other.
const maxOutlines, maxLabels = 1000, 100

// debugger is what the overlay keeps while it is on.
type debugger struct {
	scene    overlay.Scene
	renderer render.Renderer // its own, so that the game's keeps its caches and counts
	contents overlay.Contents
	notes    Notes
	drawn    drawable.DrawList
}

// OverlayScreenshot steps nothing, draws a frame and returns it with the overlay, whether
// or not that is on. With no window it enlarges a small game to at least 640x400.
func (e *Engine) OverlayScreenshot() (*image.RGBA, error) {
	var r render.Renderer
	var f *render.Frame
	err := e.surviving(func() (err error) {
		if f, err = e.draw(); err == nil {
			r, f, err = e.finished(f)
		}
		return err
	})
	if err == nil {
		f, err = e.overlayFrame(r, f)
	}
	if err != nil {
		return nil, err
	}
	return render.Screenshot(e.debug.renderer, f)
}

// overlayFrame returns a frame for e.debug.renderer that shows f, which source has just drawn.
func (e *Engine) overlayFrame(source render.Renderer, f *render.Frame) (_ *render.Frame, err error) {
	if e.debug == nil {
		var r render.Renderer
		if gl, ok := source.(GL); !ok {
			r = software.New()
		} else if r, err = gl.Twin(); err != nil {
			return nil, err
		}
		e.debug = &debugger{renderer: r}
	}
	d, game := e.debug, e.gameSize
	size := e.Window.Scaling.Fit(game, e.windowSize).Size()
	if size == (image.Point{}) {
		size = game.Mul(min((639+game.X)/game.X, (399+game.Y)/game.Y))
	}
	d.contents = overlay.Contents{Game: game, Lines: d.contents.Lines[:0], Boxes: d.contents.Boxes[:0], Time: e.stats.Time, Budget: e.StepTime()}
	d.describe(e, f.Screen().Bounds.Size())
	if !e.Overlay.NoDamage {
		d.contents.Damage = f.Screen().Damage
	}
	if !e.Overlay.NoBounds {
		d.outline(e)
	}
	d.notes = Notes{d.notes.Lines[:0], d.notes.Marks[:0]}
	annotate(e.renderer.Renderer, &d.notes)
	for i, m := range d.notes.Marks { // a renderer counts in the frame's pixels
		d.notes.Marks[i].Rect = overlay.Rescale(m.Rect, f.Screen().Bounds.Size(), game)
	}
	d.add(d.notes)
	d.add(e.Overlay.Notes)
	return d.scene.Frame(source, f, size, &d.contents)
}

func (e *Engine) closeOverlay() error {
	d := e.debug
	if d == nil {
		return nil
	}
	e.debug = nil
	return d.renderer.Close()
}

func (d *debugger) say(format string, args ...any) {
	d.contents.Lines = append(d.contents.Lines, fmt.Sprintf(format, args...))
}

func (d *debugger) describe(e *Engine, game image.Point) {
	s, r := e.stats, e.renderer
	d.say("frame %.2f ms of %.1f", 1000*s.Time.Seconds(), 1000*e.StepTime().Seconds())
	d.say("%s: %s", r.Name, r.Device)
	if r.Fallback != nil {
		d.say("fell back: %v", r.Fallback)
	}
	d.say("drawn %d  culled %d", s.Drawn, s.Culled)
	d.say("repainted %d%% of %dx%d", (100*s.RepaintedPixels+game.X*game.Y-1)/(game.X*game.Y), game.X, game.Y)
	d.say("draw calls %d  uploads %d B", s.DrawCalls, s.UploadBytes)
}

// outline adds the bounds of what is drawn, and names what is under the pointer.
func (d *debugger) outline(e *Engine) {
	system, screen := e.game.Scene()
	d.drawn = system.AppendDrawList(d.drawn[:0], screen)
	x, y, inside := e.Input.Mouse()
	pointed := -1
	for i, item := range d.drawn {
		if inside && image.Pt(int(x), int(y)).In(item.Bounds) && (pointed < 0 || area(item.Bounds) <= area(d.drawn[pointed].Bounds)) {
			pointed = i
		}
	}
	for _, item := range d.drawn[max(len(d.drawn)-maxOutlines, 0):] {
		box := overlay.Box{Rect: item.Bounds, Color: drawable.RGB(90, 200, 255)}
		if len(d.drawn) <= maxLabels {
			box.Label = strings.TrimPrefix(item.ID.String(), "drawable ")
		}
		d.contents.Boxes = append(d.contents.Boxes, box)
	}
	if len(d.drawn) > maxOutlines {
		d.say("outlines: the front %d", maxOutlines)
	}
	if pointed >= 0 {
		item := d.drawn[pointed]
		props, _ := system.Props(item.ID) // it was just drawn, so it is alive
		label := fmt.Sprintf("%v at %.6g, %.6g z %.6g", item.ID, props.X, props.Y, props.Z)
		d.contents.Boxes = append(d.contents.Boxes, overlay.Box{Rect: item.Bounds, Label: label})
	}
}

func area(r image.Rectangle) int { return r.Dx() * r.Dy() }

func (d *debugger) add(n Notes) {
	d.contents.Lines = append(d.contents.Lines, n.Lines...)
	for _, m := range n.Marks {
		d.contents.Boxes = append(d.contents.Boxes, overlay.Box{Rect: m.Rect, Label: m.Label, Color: drawable.RGB(255, 220, 60)})
	}
}
