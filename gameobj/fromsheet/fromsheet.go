// Package fromsheet makes the loops and panels of package gameobj from sprite sheets.
// It stands apart so that a game with no sheets does not link their readers.
package fromsheet

import (
	"time"

	"github.com/multiplane2d/multiplane/drawable/sheet"
	"github.com/multiplane2d/multiplane/gameobj"
)

// Loop returns one round of a sheet's animation, in the order that it plays.
// Its Repeat and its frames' origins are left behind: Play or Repeat says how often
// a loop shows, and [gameobj.Look.Anchor] where.
func Loop(a sheet.Animation) gameobj.Loop {
	var loop gameobj.Loop
	a.Repeat = 0
	for t, end := time.Duration(0), a.Duration(); t < end; {
		frame := a.At(t)
		loop = append(loop, gameobj.Frame{Image: frame.Image, Duration: frame.Duration})
		t += frame.Duration
	}
	return loop
}

// Panel returns the panel of a sheet's frame or slice, with its borders.
func Panel(f sheet.Frame) gameobj.Panel {
	return gameobj.Panel{Image: f.Image, Left: f.Left, Top: f.Top, Right: f.Right, Bottom: f.Bottom}
}
