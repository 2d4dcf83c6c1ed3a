package engine

import (
	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
)

// Cut makes this step a jump for every drawable and camera, where Window.Interpolate would have
// them glide. Call it in Update at a change of scene. For one drawable, use drawable.System.Teleport.
func (e *Engine) Cut() { e.interpolation.cutNext = true }

// interpolation follows the game's system from step to step while Window.Interpolate is set.
// The zero value follows none.
type interpolation struct {
	system       *drawable.System
	interpolator *drawable.Interpolator
	cutNext      bool
}

func (i *interpolation) active() bool { return i.interpolator != nil }
func (i *interpolation) stop()        { *i = interpolation{} }

func (i *interpolation) endStep(system *drawable.System, screen drawable.Screen) {
	if system != i.system {
		i.system, i.interpolator = system, system.NewInterpolator()
	}
	i.interpolator.Step(screen)
	if i.cutNext {
		i.interpolator.Cut()
	}
	i.cutNext = false
}

// lastStep is the fraction of a frame that shows the game as the last step left it.
const lastStep = 1

// frame builds the frame that lies a fraction of the way from the last step but one to the last.
func (i *interpolation) frame(system *drawable.System, screen drawable.Screen, fraction float64) (*render.Frame, error) {
	if i.active() && system == i.system {
		return i.interpolator.Frame(screen, fraction)
	}
	return system.Frame(screen)
}
