//go:build !cgo && !js

package window

import (
	"errors"
	"fmt"

	"github.com/multiplane2d/multiplane/engine"
)

var errNoCgo = errors.New("the program was built without cgo")

// Run returns [ErrNoDisplay], because windows need cgo.
func Run(engine.Game, engine.Options) error { return fmt.Errorf("%w: %w", ErrNoDisplay, errNoCgo) }

// OpenGL returns an error, because OpenGL needs cgo.
func (Offscreen) OpenGL() (engine.GL, error) { return nil, errNoCgo }
