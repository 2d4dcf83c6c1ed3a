//go:build cgo || js

package window

import "github.com/multiplane2d/multiplane/engine"

// pointer feeds an engine with the places of the mouse and of fingers.
type pointer struct {
	at      point // of the mouse
	hovered bool
	// touched says that a finger has moved since the mouse last did. The finger then has the pointer.
	touched bool
}

func (p *pointer) move(in *engine.Input, l layout, to point) {
	*p = pointer{at: to, hovered: true}
	p.follow(in, l)
}

// leave notes that the mouse is no longer over the window.
func (p *pointer) leave() { p.hovered = false }

// follow feeds the mouse's place again, since the picture may move under a mouse that does not.
func (p *pointer) follow(in *engine.Input, l layout) {
	if !p.touched {
		x, y, inside := l.toGame(p.at)
		in.MoveMouse(x, y, inside && p.hovered)
	}
}

func (p *pointer) touch(in *engine.Input, l layout, finger int, at point) {
	p.touched = true
	x, y, inside := l.toGame(at)
	in.Touch(finger, x, y, inside)
}

func hold(in *engine.Input, b engine.Button, held bool) {
	if held {
		in.Press(b)
	} else {
		in.Release(b)
	}
}
