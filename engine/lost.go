package engine

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/multiplane2d/multiplane/render"
)

// ErrRendererLost is matched when a renderer can draw no more and a new one might, as
// after a reset of the GPU. The engine then starts a new one, and tells Options.Report.
var ErrRendererLost = errors.New("the renderer was lost")

// surviving calls draw, and again with a new renderer if that one is lost or if
// Auto has a more capable one.
func (e *Engine) surviving(draw func() error) error {
	err := draw()
	if errors.Is(err, render.ErrUnsupported) && e.renderer.Shared == nil {
		err = fmt.Errorf("%s: %w", e.renderer.Name, err)
	}
	if errors.Is(err, render.ErrUnsupported) && e.renderer.Name == Software && cmp.Or(e.options.Renderer, Auto) == Auto {
		if failed := e.SwitchRenderer(OpenGL); failed != nil {
			return fmt.Errorf("%w, and %w", err, failed)
		}
		e.renderer.Fallback = fmt.Errorf("%w, so auto has moved to opengl", err)
		e.Report(e.renderer.Fallback)
		err = draw()
	}
	// A channel that is lost is renewed by itself.
	if !errors.Is(err, ErrRendererLost) || e.renderer.Shared != nil {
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

// renewing is an OpenGL channel that starts a new context when it has lost one. The
// other channels draw its share meanwhile.
type renewing struct {
	GL
	host Host
	lost bool
}

func (r *renewing) Draw(f *render.Frame) (render.Stats, error) {
	if r.lost {
		next, err := r.host.OpenGL()
		if err != nil {
			return render.Stats{}, err
		}
		_ = r.Close() // its objects went with its context
		r.GL = next
	}
	stats, err := r.GL.Draw(f)
	r.lost = errors.Is(err, ErrRendererLost)
	return stats, err
}

func (r *renewing) Annotate(n *Notes) { annotate(r.GL, n) }
