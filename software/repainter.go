package software

import (
	"image"

	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/render/crew"
	"github.com/multiplane2d/multiplane/software/internal/kernel"
)

// repainter paints the stale areas of a pass in two steps, each shared between threads.
// Planners take equal parts of the list of quads, and then painters take the bands.
type repainter struct {
	tuning  *tuning
	kernels *kernel.Set
	crew    *crew.Crew

	plan             plan
	planning         planning
	prepared         preparedCache
	backdrop         backdrop
	planners         []*planner
	painters         []*painter // one for each thread
	system, releases uint64

	// Of the pass in hand.
	quads     int
	active    []*planner
	overdrawn bool
	covered   []coveredBoxes // by band; nil if there is no backdrop

	// The most items that a pass has had since the scratch memory was made, and since the last tidying.
	heldItems, recentItems int

	counts counters
}

func (r *repainter) init(t *tuning, kernels *kernel.Set, c *crew.Crew, m *images, budget int) {
	*r = repainter{tuning: t, kernels: kernels, crew: c}
	r.prepared.init(t, budget)
	r.plan.images = m
	r.planning = planning{
		tuning: t, plan: &r.plan, images: m, prepared: &r.prepared,
		fullPlanes: kernel.FullPlanes(), coloringIsCheap: kernels.Lanes > 1,
	}
}

func (r *repainter) beginFrame(f *render.Frame) {
	if f.System != r.system {
		r.system = f.System
		r.prepared.clear()
	}
	if f.Releases != r.releases {
		r.releases = f.Releases
		r.prepared.forgetOutdated()
	}
	r.prepared.nextFrame()
}

// tidy frees the memory that a burst of work has left behind.
func (r *repainter) tidy() {
	// Old items and recipes may point into the blocks that are freed, and would keep them alive.
	freed := r.prepared.tidy()
	if freed || r.heldItems > max(r.tuning.smallPlan, 4*r.recentItems) {
		r.counts = r.allCounts()
		r.counts[freedScratch]++
		r.planners, r.active, r.painters, r.heldItems = nil, nil, nil, 0
	}
	r.recentItems = 0
}

// allCounts returns its own with those of its planners and painters.
func (r *repainter) allCounts() counters {
	all := r.counts
	for _, p := range r.planners {
		all.add(&p.counts)
	}
	for _, p := range r.painters {
		all.add(&p.counts)
	}
	return all
}

// repaint paints the stale areas, which are in the pass's plane and not all empty.
func (r *repainter) repaint(f *render.Frame, pass *render.Pass, dst *surface, stale []image.Rectangle, part passPart) {
	p := &r.plan
	p.begin(f, pass, dst, stale, part)
	defer p.end()
	r.quads = 0
	for i := range pass.Batches {
		r.quads += len(pass.Batches[i].Quads)
	}
	awake := p.stalePixels / r.tuning.pixelsPerThread
	r.crew.Wake(awake)

	threads := r.crew.Threads()
	if pass.Target != 0 && r.quads < 2*r.tuning.pixelsPerThread/p.stalePixels {
		threads = 1 // there is too little to share, however the quads lie
	}
	p.cutIntoBands(r.tuning, threads)
	if !p.partial && part != laterPiece {
		dst.align()
	}
	shares := r.quads / r.tuning.quadsPerPlanner
	r.hire(min(max(min(shares, awake), shares/sharesPerWaking, 1), r.crew.Threads(), maxPlanners))
	r.makePlan()
	again := false
	for _, planner := range r.active {
		again = planner.grantWishes(r.painters[0]) || again
	}
	if again {
		r.forgetBrushes()
		r.counts[plannedAgain]++
		r.makePlan()
	}
	r.paintBands()
}

// hire makes so many planners the active ones, and sees that each thread has a painter.
func (r *repainter) hire(planners int) {
	for len(r.planners) < planners {
		r.planners = append(r.planners, &planner{planning: r.planning})
	}
	r.active = r.planners[:planners]
	for len(r.painters) < r.crew.Threads() {
		r.painters = append(r.painters, newPainter(r.tuning, r.kernels, &r.plan, r.planning.fullPlanes))
	}
}

// forgetBrushes must be called when a frame ends, and when a surface that they may read is freed.
func (r *repainter) forgetBrushes() {
	for _, p := range r.planners {
		p.forget()
	}
}

func (r *repainter) makePlan() {
	r.crew.Run((*planJobs)(r), len(r.active), len(r.active))
	if len(r.active) > 1 {
		r.counts[sharedPlanning]++
	}
}

// planJobs has a job for each active planner.
type planJobs repainter

func (r *planJobs) Do(job, _ int) {
	share := (r.quads + len(r.active) - 1) / len(r.active)
	r.active[job].planQuads(job*share, min((job+1)*share, r.quads))
}

func (r *repainter) paintBands() {
	p := &r.plan
	var area int64
	var brushes, items int
	for _, planner := range r.active {
		itsArea, itsBrushes, itsItems := planner.output()
		area, brushes, items = area+itsArea, brushes+itsBrushes, items+itsItems
	}
	r.heldItems, r.recentItems = max(r.heldItems, items), max(r.recentItems, items)

	// Pixels that have just changed, as those of turning paths have, may change again before classifying them has paid.
	r.overdrawn = area > int64(r.tuning.minOverdraw)*int64(p.stalePixels)+classifyingCost*r.planning.images.freshPixels()
	if r.overdrawn {
		for _, planner := range r.active {
			planner.classify(r.painters[0])
		}
	}
	r.covered = r.backdrop.begin(p)

	// Much of a band may not be stale.
	work := float64(area)*float64(p.stalePixels)/float64(p.reach) + float64(brushes)*pixelsPerBrush + float64(p.stalePixels)
	if p.frame.Requires&render.CapShaders != 0 {
		work *= linearCost // shaders are slow enough to be worth more threads
	}
	threads := int(min(work/float64(r.tuning.pixelsPerThread), float64(min(len(p.busy), len(r.painters)))))
	r.crew.Run((*paintJobs)(r), len(p.busy), threads)
	if threads > 1 {
		levelScratch(r.painters[:threads])
		r.counts[sharedPainting]++
	}
}

// paintJobs has a job for each busy band.
type paintJobs repainter

func (r *paintJobs) Do(job, thread int) {
	band, painter := r.plan.busyBand(job), r.painters[thread]
	items := r.active[0].items[band]
	if len(r.active) > 1 {
		items = painter.gather(r.active, band)
	}
	var covered *coveredBoxes
	if r.covered != nil {
		covered = &r.covered[band]
	}
	painter.paintBand(r.plan.bands[band], items, r.overdrawn, covered)
}
