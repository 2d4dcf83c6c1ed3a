//go:build cgo

package window

import (
	"image"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/multiplane2d/multiplane/engine"
)

// Poll feeds in with the events that have arrived.
func (d *display) Poll(in *engine.Input) engine.DisplayState {
	if in.WantsText() != sdl.IsTextInputActive() {
		setTextInput(in.WantsText())
	}
	for event := sdl.PollEvent(); event != nil; event = sdl.PollEvent() {
		d.handle(in, event)
	}
	d.feedMouse(in) // the picture may have moved under a pointer that has not
	return engine.DisplayState{
		Size:   d.layout.pixels,
		Hidden: d.window != nil && d.window.GetFlags()&(sdl.WINDOW_MINIMIZED|sdl.WINDOW_HIDDEN) != 0,
		Closed: d.closed,
	}
}

func setTextInput(on bool) {
	if on {
		sdl.StartTextInput()
	} else {
		sdl.StopTextInput()
	}
}

func (d *display) handle(in *engine.Input, event sdl.Event) {
	switch e := event.(type) {
	case *sdl.QuitEvent:
		d.closed = true
	case *sdl.WindowEvent:
		d.handleWindow(in, e)
	case *sdl.KeyboardEvent:
		key := engine.Button(e.Keysym.Scancode) // both are USB usage numbers
		if e.Repeat != 0 {
			in.Repeat(key)
		} else {
			hold(in, key, e.State)
		}
	case *sdl.TextInputEvent:
		in.Type(e.GetText())
	case *sdl.MouseMotionEvent:
		d.moveMouse(in, e.X, e.Y)
	case *sdl.MouseButtonEvent:
		d.moveMouse(in, e.X, e.Y)
		hold(in, engine.MouseLeft+engine.Button(e.Button-sdl.BUTTON_LEFT), e.State)
	case *sdl.MouseWheelEvent:
		in.Scroll(float64(e.X), -float64(e.Y))
	default:
		d.pads.handle(in, event)
	}
}

func (d *display) moveMouse(in *engine.Input, x, y int32) {
	d.mouse = image.Pt(int(x), int(y))
	d.hovered = true
	d.feedMouse(in)
}

func (d *display) feedMouse(in *engine.Input) {
	x, y, inside := d.layout.toGame(d.mouse)
	in.MoveMouse(x, y, inside && d.hovered)
}

func (d *display) handleWindow(in *engine.Input, e *sdl.WindowEvent) {
	switch e.Event {
	case sdl.WINDOWEVENT_CLOSE: // no QuitEvent follows while a hidden window exists
		d.closed = true
	case sdl.WINDOWEVENT_LEAVE:
		d.hovered = false
	case sdl.WINDOWEVENT_FOCUS_GAINED: // Windows sets the input method for the window that has the focus
		setTextInput(in.WantsText())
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
