//go:build cgo

package window

import (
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
	d.pointer.follow(in, d.layout)
	return engine.DisplayState{
		Size:   d.layout.pixels,
		Hidden: d.window != nil && d.window.GetFlags()&(sdl.WINDOW_MINIMIZED|sdl.WINDOW_HIDDEN) != 0,
		Closed: d.closed,

		FrameInterval: d.frameInterval,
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
			hold(in, key, e.State == sdl.PRESSED)
		}
	case *sdl.TextInputEvent:
		in.Type(e.GetText())
	case *sdl.MouseMotionEvent:
		if e.Which != sdl.TOUCH_MOUSEID { // the engine makes the mouse of a finger itself
			d.pointer.move(in, d.layout, point{float64(e.X), float64(e.Y)})
		}
	case *sdl.MouseButtonEvent:
		if e.Which != sdl.TOUCH_MOUSEID {
			d.pointer.move(in, d.layout, point{float64(e.X), float64(e.Y)})
			hold(in, engine.MouseLeft+engine.Button(e.Button-sdl.BUTTON_LEFT), e.State == sdl.PRESSED)
		}
	case *sdl.TouchFingerEvent:
		d.handleFinger(in, e)
	case *sdl.MouseWheelEvent:
		in.Scroll(float64(e.X), -float64(e.Y))
	default:
		d.pads.handle(in, event)
	}
}

func (d *display) handleFinger(in *engine.Input, e *sdl.TouchFingerEvent) {
	switch sdl.GetTouchDeviceType(e.TouchID) {
	case sdl.TOUCH_DEVICE_INDIRECT_ABSOLUTE, sdl.TOUCH_DEVICE_INDIRECT_RELATIVE:
		return // a trackpad's fingers are not on the picture
	}
	at := point{float64(e.X) * d.layout.points.x, float64(e.Y) * d.layout.points.y}
	d.pointer.touch(in, d.layout, int(e.FingerID), at)
	if e.Type == sdl.FINGERUP {
		in.Lift(int(e.FingerID))
	}
}

func (d *display) handleWindow(in *engine.Input, e *sdl.WindowEvent) {
	switch e.Event {
	case sdl.WINDOWEVENT_CLOSE: // no QuitEvent follows while a hidden window exists
		d.closed = true
	case sdl.WINDOWEVENT_LEAVE:
		d.pointer.leave()
	case sdl.WINDOWEVENT_FOCUS_GAINED: // Windows sets the input method for the window that has the focus
		setTextInput(in.WantsText())
	case sdl.WINDOWEVENT_EXPOSED, sdl.WINDOWEVENT_SHOWN, sdl.WINDOWEVENT_RESTORED, sdl.WINDOWEVENT_SIZE_CHANGED,
		sdl.WINDOWEVENT_MOVED: // perhaps to a display of another density
		d.disturbed = true
	}
}
