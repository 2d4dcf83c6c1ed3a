package drawable

import (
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
