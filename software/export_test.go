package software

// NewEager returns a renderer whose thresholds are so low that the smallest scenes reach
// every shortcut. Each variant leaves some as they are, so that the others meet both ways.
func (o Options) NewEager(variant int) *Renderer {
	t := defaultTuning()
	t.pixelsPerThread, t.quadsPerPlanner = 50, 2
	t.framesToPrepare, t.usesToPrepare, t.smallestPrepared = 1, 2, 1
	t.framesToPrepareColored = 2
	t.tidyFrames, t.smallPlan = 7, 0
	if variant%2 == 0 {
		t.minOverdraw, t.visibleLayers = 0, 0
		t.scanCostPerPixel, t.scanCostPerItem, t.scanCostPerListItem = 0, 0, 0
	}
	if variant%3 != 0 {
		t.bandBytes, t.shortestBand = 4000, 3
	}
	if variant%4 < 2 {
		t.blockPixels, t.blockEntries, t.restFrames = 4096, 6, 1
	}
	if variant%5 < 2 {
		t.mostRuns, t.mostSamples, t.mostBrushes = 150, 1000, 5
		t.manyAreas, t.pixelsPerArea = 1, 500
	}
	return o.newTuned(t)
}

// Shortcuts returns how often each has been taken.
func (r *Renderer) Shortcuts() map[string]int {
	counts := r.repainter.allCounts()
	counts.add(&r.passes.counts)
	names := [shortcutCount]string{
		scrolled: "scrolling", drewPiece: "drawing in pieces", droppedSurface: "dropping surfaces", mergedAreas: "merging stale areas",
		sharedPlanning: "planning on threads", sharedPainting: "painting on threads", plannedAgain: "planning again",
		freedScratch: "freeing scratch memory", usedPreparedCopy: "prepared copies", usedMeasuredShape: "measured shapes",
		drewSpriteList: "sprite lists", occluded: "occlusion", occludedSpriteList: "occlusion of lists",
		occludedBySampling: "occlusion by sampling", restoredBackdrop: "restoring the backdrop",
	}
	named := map[string]int{"evicting prepared looks": r.Usage().PreparedEvictions}
	for i, name := range names {
		named[name] = counts[i]
	}
	return named
}
