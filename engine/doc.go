// Package engine runs a game: it steps it at a fixed rate, hands it the player's
// input and draws it with the renderer of the player's choice.
//
// A [Game] owns a drawable.System and pushes to it in Update. To play it in a
// window, pass it to Run in package window. To run it with no display, as a test
// does, call [New], feed [Engine.Input], call [Engine.Step] and take an
// [Engine.Screenshot]. The game cannot tell the difference.
//
// This package needs no cgo. Windows and OpenGL reach it through a [Host].
package engine
