package engine_test

import (
	"errors"
	"testing"

	"github.com/multiplane2d/multiplane/engine"
	"github.com/multiplane2d/multiplane/render"
)

// flakyGL is lost in the next so many draws.
type flakyGL struct {
	engine.GL
	losses *int
}

func (g flakyGL) Draw(f *render.Frame) (render.Stats, error) {
	if *g.losses > 0 {
		*g.losses--
		return render.Stats{}, engine.ErrRendererLost
	}
	return g.GL.Draw(f)
}

func TestALostRendererIsReplaced(t *testing.T) {
	for name, c := range map[string]struct {
		losses, reports, open int
		restart               error
		want                  engine.Choice
	}{
		"once":     {1, 1, 1, nil, engine.OpenGL},
		"for ever": {100, 2, 0, nil, engine.Software},
		"GPU gone": {1, 2, 0, errors.New("gone"), engine.Software},
	} {
		h, losses, reports := &host{}, 0, 0
		e := start(t, newDot(t), engine.Options{Renderer: engine.OpenGL, Report: func(error) { reports++ }, Host: hostFunc(func() (engine.GL, error) {
			gl, err := h.OpenGL()
			return flakyGL{gl, &losses}, err
		})})
		must(t, e.Step(1))
		losses, h.err = c.losses, c.restart
		must(t, e.Step(2))
		if r := e.Renderer(); r.Name != c.want || (r.Fallback != nil) != (c.want == engine.Software) || reports != c.reports || h.open != c.open {
			t.Errorf("%s: on %s after %v, with %d reports and %d GL renderers", name, r.Name, r.Fallback, reports, h.open)
		}
		losses = 1
		wantDotAt(t, e, 3)
	}
}
