// Package window plays a game in a window or a web page, and gives OpenGL to programs
// that have neither. It is the only part of Multiplane that uses SDL.
//
// [Run] is all that most games need. The software renderer's picture goes to the
// window only where it has changed, and on X11 and Windows without touching a GPU.
//
// Built for js/wasm, Run plays in a canvas, and OpenGL is WebGL2.
//
// Built without cgo for any other system, the package still compiles, so one program can serve both
// ways: Run then returns [ErrNoDisplay], and [Offscreen] has no OpenGL to give.
package window

import "errors"

// ErrNoDisplay is matched when no window can be opened. The game has not been
// stepped, and may still be run with no display.
var ErrNoDisplay = errors.New("no display")

// Offscreen is the engine.Host that supplies OpenGL with no display.
type Offscreen struct{}
