package window

import (
	"errors"
	"fmt"

	"github.com/multiplane2d/multiplane/engine"
)

// Run plays game in the web page until it quits. It sets o.Host.
//
// The game fills the element whose id is in the environment variable MULTIPLANE_ELEMENT, or
// else the whole page. That element is sent a multiplanestart event after the first frame,
// and a multiplaneend event whose detail is the error that Run returns, or "".
func Run(game engine.Game, o engine.Options) (err error) {
	s, err := newStage()
	if err != nil {
		return fmt.Errorf("%w: %w", ErrNoDisplay, err)
	}
	defer func() { s.close(err) }()
	d := newDisplay(s)
	defer d.close()

	o.Host = d
	e, err := engine.New(game, o)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, e.Close()) }()
	return e.Run()
}
