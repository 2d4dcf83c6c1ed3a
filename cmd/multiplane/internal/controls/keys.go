package controls

import (
	"slices"

	"github.com/multiplane2d/multiplane/engine"
)

// Keys is F2, which switches renderer, and F3, which shows the debug overlay.
type Keys struct {
	renderers []engine.Choice // software, OpenGL and any list that the game started on
}

// Update sees to both keys, or to the game's own buttons for them. It reports whether
// the player asked for another renderer, and whether one started.
func (k *Keys) Update(e *engine.Engine, rendererButton, overlayButton bool) (asked, switched bool) {
	if overlayButton || e.Input.Pressed(engine.KeyF3) {
		e.Overlay.On = !e.Overlay.On
	}
	// A new renderer has a new window, which would see a held key as pressed again.
	if !rendererButton && !e.Input.Released(engine.KeyF2) {
		return false, false
	}
	if k.renderers == nil {
		k.renderers = []engine.Choice{engine.Software, engine.OpenGL}
	}
	if !slices.Contains(k.renderers, e.Renderer().Name) {
		k.renderers = append(k.renderers, e.Renderer().Name)
	}
	at := slices.Index(k.renderers, e.Renderer().Name)
	for _, next := range slices.Concat(k.renderers[at+1:], k.renderers[:at]) {
		err := e.SwitchRenderer(next)
		if err == nil {
			return true, true
		}
		e.Report(err)
	}
	return true, false
}
