package window

import (
	"syscall/js"

	"github.com/multiplane2d/multiplane/engine"
)

// pointers turns a page's events of the mouse, pens and fingers into input.
type pointers struct {
	pointer
	events *eventQueue
}

// domButtons has the buttons in the order of an event's button property, each with its bit in the buttons property.
var domButtons = [...]struct {
	button engine.Button
	bit    int
}{{engine.MouseLeft, 1}, {engine.MouseMiddle, 4}, {engine.MouseRight, 2}, {engine.MouseBack, 8}, {engine.MouseForward, 16}}

// deltasInANotch is how far one notch of a wheel scrolls in each of an event's units: pixels, lines and pages.
var deltasInANotch = [...]float64{100, 3, 1}

// newPointers calls focus when the player clicks or taps the element.
func newPointers(c *callbacks, element js.Value, events *eventQueue, focus func()) *pointers {
	p := &pointers{events: events}
	c.listen(element, "pointerdown", func(event js.Value) {
		try(element, "setPointerCapture", event.Get("pointerId")) // so that a release outside is seen
		focus()
		p.handle(event)
	})
	c.listen(element, "pointermove", p.handle)
	c.listen(element, "pointerup", func(event js.Value) {
		focus() // a phone shows its keyboard only for a focus that ends a tap
		p.handle(event)
		p.lift(event)
	})
	c.listen(element, "pointercancel", p.cancel)
	c.listen(element, "pointerleave", func(js.Value) { events.add(func(*engine.Input, layout) { p.leave() }) })
	c.listen(element, "wheel", p.scroll)
	// By default these move the focus, go back a page and open a menu.
	for _, event := range []string{"mousedown", "mouseup", "contextmenu"} {
		c.listen(element, event, preventDefault)
	}
	return p
}

func isFinger(event js.Value) bool { return event.Get("pointerType").String() == "touch" }

func (p *pointers) handle(event js.Value) {
	at := point{event.Get("offsetX").Float(), event.Get("offsetY").Float()}
	if isFinger(event) {
		finger := event.Get("pointerId").Int()
		p.events.add(func(in *engine.Input, l layout) { p.touch(in, l, finger, at) })
		return
	}
	p.events.add(func(in *engine.Input, l layout) { p.move(in, l, at) })
	// A button that changes while another is held comes as a move.
	if changed := event.Get("button").Int(); changed >= 0 && changed < len(domButtons) {
		b := domButtons[changed]
		p.events.hold(b.button, event.Get("buttons").Int()&b.bit != 0)
	}
}

func (p *pointers) lift(event js.Value) {
	if isFinger(event) {
		finger := event.Get("pointerId").Int()
		p.events.add(func(in *engine.Input, _ layout) { in.Lift(finger) })
	}
}

// cancel lets go of a pointer that the browser has taken over. Its event has no position.
func (p *pointers) cancel(event js.Value) {
	if isFinger(event) {
		p.lift(event)
		return
	}
	for _, b := range domButtons {
		p.events.hold(b.button, false)
	}
}

func (p *pointers) scroll(event js.Value) {
	if event.Get("ctrlKey").Bool() {
		return // the player is zooming the page
	}
	preventDefault(event)
	notch := deltasInANotch[event.Get("deltaMode").Int()]
	x, y := event.Get("deltaX").Float()/notch, event.Get("deltaY").Float()/notch
	p.events.add(func(in *engine.Input, _ layout) { in.Scroll(x, y) })
}
