package drawable

import (
	"github.com/multiplane2d/multiplane/drawable/internal/quad"
	"github.com/multiplane2d/multiplane/render"
)

// batchSize is enough to hide the cost of a call, and leaves a batch in the nearest cache.
const batchSize = 32

// spriteBatch is the jobs of some sprites or particles that are scaled, turned or mirrored.
type spriteBatch struct {
	jobs [batchSize]quad.Job
	// A job that must not write to the frame writes to these.
	quads   [batchSize]render.Quad
	details [batchSize]render.Detail
}

func (b *spriteBatch) useScratch(job int) {
	b.jobs[job].Quad, b.jobs[job].Detail = &b.quads[job], &b.details[job]
}

func (b *spriteBatch) usesScratch(job int) bool { return b.jobs[job].Quad == &b.quads[job] }

// spriteBatch returns the resolver's, which one that makes no jobs does without.
func (r *resolver) spriteBatch() *spriteBatch {
	if r.batch == nil {
		r.batch = new(spriteBatch)
	}
	return r.batch
}

// makeBatch does the first so many of its jobs.
func (r *resolver) makeBatch(count int) { r.maker.Sprites(r.batch.jobs[:count]) }
