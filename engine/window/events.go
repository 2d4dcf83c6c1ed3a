//go:build cgo

package window

import (
	"image"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/multiplane2d/multiplane/engine"
)

// Poll feeds in with the events that have arrived.
func (d *display) Poll(in *engine.Input) engine.DisplayState {
	for event := sdl.PollEvent(); event != nil; event = sdl.PollEvent() {
		d.handle(in, event)
	}
	x, y, inside := d.layout.toGame(d.mouse)
	in.MoveMouse(x, y, inside && d.hovered)
	return engine.DisplayState{
		Size:   d.layout.pixels,
		Hidden: d.window != nil && d.window.GetFlags()&(sdl.WINDOW_MINIMIZED|sdl.WINDOW_HIDDEN) != 0,
		Closed: d.closed,
	}
}

func (d *display) handle(in *engine.Input, event sdl.Event) {
	switch e := event.(type) {
	case *sdl.QuitEvent:
		d.closed = true
	case *sdl.WindowEvent:
		d.handleWindow(e)
	case *sdl.KeyboardEvent:
		if e.Repeat == 0 {
			hold(in, engine.Button(e.Keysym.Scancode), e.State) // both are USB usage numbers
		}
	case *sdl.TextInputEvent:
		in.Type(e.GetText())
	case *sdl.MouseMotionEvent:
		d.mouse, d.hovered = image.Pt(int(e.X), int(e.Y)), true
	case *sdl.MouseButtonEvent:
		d.mouse, d.hovered = image.Pt(int(e.X), int(e.Y)), true
		hold(in, engine.MouseLeft+engine.Button(e.Button-sdl.BUTTON_LEFT), e.State)
	case *sdl.MouseWheelEvent:
		in.Scroll(float64(e.X), -float64(e.Y))
	default:
		d.pads.handle(in, event)
	}
}

func (d *display) handleWindow(e *sdl.WindowEvent) {
	switch e.Event {
	case sdl.WINDOWEVENT_CLOSE: // no QuitEvent follows while a hidden window exists
		d.closed = true
	case sdl.WINDOWEVENT_LEAVE:
		d.hovered = false
	case sdl.WINDOWEVENT_EXPOSED, sdl.WINDOWEVENT_SHOWN, sdl.WINDOWEVENT_RESTORED, sdl.WINDOWEVENT_SIZE_CHANGED,
		sdl.WINDOWEVENT_MOVED: // perhaps to a display of another density
		d.disturbed = true
	}
}

func hold(in *engine.Input, b engine.Button, state uint8) {
	if state == sdl.PRESSED {
		in.Press(b)
	} else {
		in.Release(b)
	}
}
