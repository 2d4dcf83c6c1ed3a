// Package engine runs a game: it steps it at a fixed rate, hands it the player's
// input and draws it with the renderer of the player's choice.
//
// A [Game] owns a drawable.System and pushes to it in Update. To play it in a
// window, pass it to Run in package window. To run it with no display, as a test
// does, call [New], feed [Engine.Input], call [Engine.Step] and take an
// [Engine.Screenshot]. The game cannot tell the difference.
//
// This package needs no cgo. Windows and OpenGL reach it through a [Host].
//
// # When a renderer fails
//
// When OpenGL fails in the middle of a game, the engine draws the same frame again with another
// renderer, and Options.Report hears of the change.
//
//   - A lost context is replaced, and if that fails too the game goes on in software. On a desktop, a
//     reset of the GPU is seen only where SDL can ask the driver to report it, which takes the
//     robustness extension of GLX or WGL.
//   - If the driver refuses a game's own shader, the game goes on in software if the choice is [Auto].
//   - After any other failure it goes on in software, unless Options.Renderer asked for [OpenGL] from
//     the start.
//
// Where software lacks what the frame needs, the frame fails with OpenGL's error.
//
// # Several renderers
//
// Each entry of a [Choice] that is a list becomes a channel of one balanced view. OpenGL is pinned and
// draws offscreen, and software channels divide the cores among them unless Options.Software sets their
// threads. The engine does not start if OpenGL cannot, or if every entry is a node that is down. A
// channel that fails while another works is reported once, and is taken in again when it works.
//
// # The overlay
//
// The graph of the debug [Overlay] shows the time to build and draw each recent frame, without the
// overlay's own and without waiting for the GPU. The panel names the renderer and why it was chosen,
// counts the frame's work, and gives OpenGL's batch breaks and each channel's state. The bounds of the
// front 1,000 drawables are blue, with their ids if there are at most 100. The smallest under the
// pointer is white, damage is red, and channels' regions and marks are yellow. Its font has only ASCII.
//
// While the overlay is on, each frame allocates and reads its damage back from the renderer. While it
// is off, it holds and does nothing.
package engine
