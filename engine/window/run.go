//go:build cgo

package window

import (
	"errors"
	"fmt"

	"github.com/multiplane2d/multiplane/engine"
)

// Run plays game in a window until it quits or the player closes the window. It
// sets o.Host. Call it from the main goroutine, which macOS requires, and for one
// game at a time.
func Run(game engine.Game, o engine.Options) (err error) {
	if err := acquireDesktop(); err != nil {
		return fmt.Errorf("%w: %w", ErrNoDisplay, err)
	}
	defer releaseVideo()
	d := &display{}
	defer d.close()

	o.Host = d
	e, err := engine.New(game, o)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, e.Close()) }()
	if err := d.pads.open(); err != nil {
		e.Report(err)
	}
	defer d.pads.close()
	return e.Run()
}
