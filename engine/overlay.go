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
	var shot *image.RGBA
	err := e.draw(lastStep, func(f *render.Frame) error {
		r, f, err := e.backend.picture(f)
		if err != nil {
			return err
		}
		r, f, err = e.drawOverlay(r, f)
		if err != nil {
			return err
		}
		shot, err = render.Screenshot(r, f)
		return err
	})
	if err != nil {
		return nil, err
	}
	return shot, nil
}

// drawOverlay draws the overlay over f, which source has just drawn. It returns the
// renderer that has the result, and that renderer's frame.
func (e *Engine) drawOverlay(source render.Renderer, f *render.Frame) (render.Renderer, *render.Frame, error) {
	if f.Screen().Bounds.Empty() {
		return source, f, nil
	}
	if e.debug == nil {
		r, err := overlayRenderer(source)
		if err != nil {
			return nil, nil, err
		}
		e.debug = &debugger{renderer: r}
	}
	f, err := e.overlayFrame(source, f)
	if err != nil {
		return nil, nil, err
	}
	_, err = e.debug.renderer.Draw(f)
	return e.debug.renderer, f, err
}

// overlayRenderer starts a renderer that can show in the same window as source.
func overlayRenderer(source render.Renderer) (render.Renderer, error) {
	if gl, ok := source.(GL); ok {
		return gl.Twin()
	}
	return software.New(), nil
}

// overlaySize returns the size of the game's picture in the window or, with none,
// the least multiple of it that has room for the panel across or down.
func (e *Engine) overlaySize() image.Point {
	const leastWidth, leastHeight = 640, 400
	game := e.gameSize
	if size := e.Window.Scaling.Fit(game, e.windowSize).Size(); size != (image.Point{}) {
		return size
	}
	return game.Mul(min(divideUp(leastWidth, game.X), divideUp(leastHeight, game.Y)))
}

// divideUp rounds a quotient upward. An empty screen counts as one pixel.
func divideUp(n, by int) int {
	by = max(by, 1)
	return (n + by - 1) / by
}

func (e *Engine) overlayFrame(source render.Renderer, f *render.Frame) (*render.Frame, error) {
	d, game := e.debug, e.gameSize
	d.contents = overlay.Contents{Game: game, Lines: d.contents.Lines[:0], Boxes: d.contents.Boxes[:0], Time: e.stats.Time, Budget: e.StepTime()}
	d.describe(e, f.Screen().Bounds.Size())
	if e.Window.Crisp {
		d.contents.Filter = drawable.Crisp
	}
	if !e.Overlay.NoDamage {
		d.contents.Damage = f.Screen().Damage
	}
	if !e.Overlay.NoBounds {
		d.outline(e)
	}
	d.notes = Notes{d.notes.Lines[:0], d.notes.Marks[:0]}
	annotate(e.Renderer().Renderer, &d.notes)
	for i, m := range d.notes.Marks { // a renderer counts in the frame's pixels
		d.notes.Marks[i].Rect = overlay.Rescale(m.Rect, f.Screen().Bounds.Size(), game)
	}
	d.add(d.notes)
	d.add(e.Overlay.Notes)
	return d.scene.Frame(source, f, e.overlaySize(), &d.contents)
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
	s, r := e.stats, e.Renderer()
	d.say("frame %.2f ms of %.1f", 1000*s.Time.Seconds(), 1000*e.StepTime().Seconds())
	d.say("%s: %s", r.Name, r.Device)
	if r.Fallback != nil {
		d.say("fell back: %v", r.Fallback)
	}
	d.say("drawn %d  culled %d", s.Drawn, s.Culled)
	d.say("repainted %d%% of %dx%d", divideUp(100*s.RepaintedPixels, game.X*game.Y), game.X, game.Y)
	d.say("draw calls %d  uploads %d B", s.DrawCalls, s.UploadBytes)
}

// outline adds the bounds of what is drawn, and names what is under the pointer.
func (d *debugger) outline(e *Engine) {
	system, screen := e.game.Scene()
	d.drawn = system.AppendDrawList(d.drawn[:0], screen)
	x, y, inside := e.Input.Mouse()
	pointed := -1
	for i, item := range d.drawn {
		if !inside || !image.Pt(int(x), int(y)).In(item.Bounds) {
			continue
		}
		if pointed < 0 || area(item.Bounds) <= area(d.drawn[pointed].Bounds) {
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
