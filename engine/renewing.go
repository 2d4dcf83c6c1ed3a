package engine

import (
	"errors"

	"github.com/multiplane2d/multiplane/render"
)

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
