package drawable

import (
	"image"

	"github.com/multiplane2d/multiplane/drawable/internal/rasters"
	"github.com/multiplane2d/multiplane/render/crew"
)

// pathRasters is the images of the paths that frames show, and the threads that paint them.
type pathRasters struct {
	cache   rasters.Cache
	threads int
	crew    *crew.Crew // nil until it is needed
}

func (p *pathRasters) init(w *walker, threads int) {
	p.threads = threads
	p.cache.Init(w.model.resources.imageTable(), w.tuning.plain)
	w.resolver.keepPathsIn(&p.cache)
}

// finish paints the tiles that a build asked for.
func (p *pathRasters) finish() {
	if batches := p.cache.Batches(); batches > 0 {
		if p.crew == nil {
			p.crew = crew.New(p.threads)
			p.cache.SetThreads(p.crew.Threads())
		}
		p.crew.Run(&p.cache, batches, p.crew.Threads())
		p.crew.Rest()
	}
	p.cache.Finish()
}

// clipByPath adds to a composed group's pass the quads that cut it to its path, if it has one.
func (w *walker) clipByPath(at, outer *stage, bounds image.Rectangle) error {
	f := w.model.resources.clipPath(at.level.slot)
	if f == nil || at.pass.Len() == 0 {
		return nil
	}
	st := w.states.shape(&outer.member.shape)
	st.seen = w.number
	w.aim(&at.level.scope, bounds, 0, at.repaint)
	w.beginParts(st)
	err := w.resolver.clipByPath(f)
	w.states.freeParts(st, w.list, uint32(w.number))

	batch := at.batch
	batch.Clip, batch.Rows = bounds, nil
	at.pass.Batch(&batch)
	at.pass.AddAll(st.quads, st.boxes)
	w.uses = w.uses.with(w.out.uses)
	return err
}
