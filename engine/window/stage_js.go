package window

import (
	"errors"
	"fmt"
	"image"
	"math"
	"os"
	"syscall/js"
)

// elementVariable is the environment variable that names the element for the game.
const elementVariable = "MULTIPLANE_ELEMENT"

const (
	stageStyle = "overflow:hidden;background:#000;outline:none;touch-action:none;" +
		"user-select:none;-webkit-user-select:none;-webkit-tap-highlight-color:transparent;"
	pageStyle    = "position:fixed;inset:0"
	elementStyle = "position:relative;width:100%;height:100%"
	canvasStyle  = "position:absolute;inset:0;width:100%;height:100%;pointer-events:none;image-rendering:pixelated"
)

// stage is the game's part of the page. It takes the input, and holds the canvas of whichever
// renderer is in use, since a canvas can have only one kind of context in its life.
type stage struct {
	element   js.Value
	parent    js.Value
	fillsPage bool
	canvas    js.Value // undefined before the first frame
	callbacks callbacks

	points point
	exact  image.Point // the size in pixels, if the browser tells it
}

func newStage() (*stage, error) {
	if !document().Truthy() {
		return nil, errors.New("the program is not running in a web page")
	}
	id := os.Getenv(elementVariable)
	s := &stage{fillsPage: id == ""}
	if s.fillsPage {
		s.parent = document().Get("body")
		s.element = newElement("div", stageStyle+pageStyle)
	} else {
		s.parent = document().Call("getElementById", id)
		s.element = newElement("div", stageStyle+elementStyle)
	}
	if !s.parent.Truthy() {
		return nil, fmt.Errorf("the page has no element %q to play in", id)
	}
	s.element.Set("tabIndex", 0)
	s.parent.Call("append", s.element)
	s.watchSize()
	return s, nil
}

func (s *stage) watchSize() {
	s.measureRoughly()
	observer := js.Global().Get("ResizeObserver").New(s.callbacks.wrap(func(entries js.Value) {
		entry := entries.Index(0)
		box := entry.Get("contentRect")
		s.points = point{box.Get("width").Float(), box.Get("height").Float()}
		if sizes := entry.Get("devicePixelContentBoxSize"); sizes.Truthy() {
			s.exact = image.Pt(sizes.Index(0).Get("inlineSize").Int(), sizes.Index(0).Get("blockSize").Int())
		}
	}))
	observer.Call("observe", s.element)
	s.callbacks.onRelease(func() { observer.Call("disconnect") })
}

// measureRoughly serves until the observer has next reported.
func (s *stage) measureRoughly() {
	s.points = point{s.element.Get("clientWidth").Float(), s.element.Get("clientHeight").Float()}
}

// size returns the stage's size in points and in the display's pixels.
func (s *stage) size() (point, image.Point) {
	ratio := js.Global().Get("devicePixelRatio").Float()
	pixels := image.Pt(int(math.Round(s.points.x*ratio)), int(math.Round(s.points.y*ratio)))
	// Only the browser knows which way it rounded the edges. Its figure is stale, though,
	// if the ratio has changed and the size in points has not.
	if rounding := image.Rect(-1, -1, 2, 2); s.exact.Sub(pixels).In(rounding) && s.exact != (image.Point{}) {
		pixels = s.exact
	}
	return s.points, pixels
}

// shapeLike gives the stage the picture's proportions, which count if its parent has no height of its own.
func (s *stage) shapeLike(picture image.Point) {
	if !s.fillsPage {
		s.element.Get("style").Set("aspectRatio", fmt.Sprintf("%d/%d", picture.X, picture.Y))
		s.measureRoughly()
	}
}

func (s *stage) shows(canvas js.Value) bool { return s.canvas.Equal(canvas) }

func (s *stage) show(canvas js.Value) {
	if s.canvas.Truthy() {
		s.canvas.Call("remove")
	}
	s.canvas = canvas
	s.element.Call("prepend", canvas)
}

// setTitle names the page, unless the game is only a part of it.
func (s *stage) setTitle(title string) {
	s.element.Call("setAttribute", "aria-label", title)
	if s.fillsPage && title != "" {
		document().Set("title", title)
	}
}

func (s *stage) hideCursor(hide bool) {
	cursor := ""
	if hide {
		cursor = "none"
	}
	s.element.Get("style").Set("cursor", cursor)
}

// announce sends an event to the page's own scripts.
func (s *stage) announce(event, detail string) {
	options := map[string]any{"detail": detail, "bubbles": true}
	s.parent.Call("dispatchEvent", js.Global().Get("CustomEvent").New(event, options))
}

// close leaves the page as it was found, and tells it why the game ended.
func (s *stage) close(why error) {
	s.callbacks.release()
	s.element.Call("remove")
	detail := ""
	if why != nil {
		detail = why.Error()
	}
	s.announce("multiplaneend", detail)
}
