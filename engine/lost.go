package engine

import (
	"errors"
	"fmt"
)

// ErrRendererLost is matched when a renderer can draw no more and a new one might, as
// after a reset of the GPU. The engine then starts a new one, and tells Options.Report.
var ErrRendererLost = errors.New("the renderer was lost")

// surviving calls draw, and again with a new renderer if that one is lost.
func (e *Engine) surviving(draw func() error) error {
	err := draw()
	if !errors.Is(err, ErrRendererLost) {
		return err
	}
	e.Report(err)
	if err = e.SwitchRenderer(e.renderer.Name); err == nil {
		if err = draw(); !errors.Is(err, ErrRendererLost) {
			return err
		}
	}
	// Ending the game would lose the player's progress, and software draws the same picture.
	cause := fmt.Errorf("going on in software: %w", err)
	e.Report(cause)
	if err := e.SwitchRenderer(Software); err != nil {
		return err
	}
	e.renderer.Fallback = cause
	return draw()
}
