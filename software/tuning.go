package software

// tuning is every threshold at which the renderer changes its way of working. None
// changes a pixel, and tests shrink them so that small scenes take every way.
//
// The workloads named here are those of BenchmarkVariants in cmd/internal/bench.
type tuning struct {
	// A stale area costs about pixelsPerArea more than its own pixels, so more than
	// manyAreas small ones can take longer than the whole. See sparse.
	pixelsPerArea, manyAreas int

	// A thread is worth waking for this many pixels of plain blending. See room.
	pixelsPerThread int
	// A thread that is awake is worth a share of the planning for this many quads. See world.
	quadsPerPlanner int

	// The passes of a frame share their brushes until a planner has more than this many.
	mostBrushes int

	// Bands are as tall as fits a core's second cache, because a sprite that crosses two
	// is set up twice. But each thread has several, so that all finish together. See bunnies.
	bandBytes, bandsPerThread, shortestBand int

	// minOverdraw is how many times over a pass must cover its pixels for occlusion to be
	// considered. The costs of finding what shows are in pixels of plain blending, and
	// were fitted to bunnies, mixed and rotozoom over sprite sizes and counts.
	minOverdraw                          int
	scanCostPerPixel                     float32
	scanCostPerItem, scanCostPerListItem float32
	// Under deep overdraw, about this many runs are painted for each run of a window.
	visibleLayers float32
	// The most runs and sampled pixels that occlusion notes for a window. Items
	// further back hide nothing.
	mostRuns, mostSamples int

	// A look is prepared once it has come up in this many frames, or this often in one.
	// Preparing costs about as much as drawing it a few times. See translucent.
	framesToPrepare, usesToPrepare uint8
	// Vectors colour texels about as fast as they fetch a copy. So a look that is only coloured
	// must have come up in this many frames in a row. See cmd/peerbench/paths.
	framesToPrepareColored uint8
	// Quads of fewer pixels take longer to look up than to draw.
	smallestPrepared int
	// The size of a block of prepared looks. One frame prepares at most a block's pixels.
	blockPixels, blockEntries int
	// A block that has not been drawn from for this many frames may be used again.
	restFrames uint64

	// Memory that has not been needed for tidyFrames is freed. Room for fewer than
	// smallPlan items is not worth it.
	tidyFrames uint64
	smallPlan  int
}

func defaultTuning() tuning {
	return tuning{
		pixelsPerArea: 5000, manyAreas: 32,
		pixelsPerThread: 100_000, quadsPerPlanner: 400, mostBrushes: 4096,
		bandBytes: 560 << 10, bandsPerThread: 3, shortestBand: 16,
		minOverdraw: 3, scanCostPerPixel: 0.15, scanCostPerItem: 270, scanCostPerListItem: 120, visibleLayers: 3,
		mostRuns: 1 << 18, mostSamples: 1 << 20,
		framesToPrepare: 3, framesToPrepareColored: 16, usesToPrepare: 8, smallestPrepared: 64,
		blockPixels: 1 << 19, blockEntries: 512, restFrames: 30,
		tidyFrames: 256, smallPlan: 1 << 14,
	}
}

// The costs of painting a pixel, against that of a plain blend. See BenchmarkFeatures.
const (
	cutoutCost  = 0.6
	stagedCost  = 2.5 // through runs and not as a rectangle
	nearestCost = 8
	linearCost  = 16
	shaderCost  = 100
	// Finding whether a pixel is clear or opaque is done on one thread.
	classifyingCost = 2

	// From this width on, a sprite's rows tend to have whole vectors that are clear or
	// opaque, in stretches long enough for the branches to be predicted.
	sparseWidth = 96
	// Such sprites also leave fewer runs partly hidden than visibleLayers supposes. See room.
	wideRunShare = 0.5
	// An outlined quad covers about this much of its box.
	outlinedShare = 0.6
	// Setting up a brush's kernels costs about this many pixels.
	pixelsPerBrush = 400
	// A kernel call costs about as much as copying this many runs.
	runsPerCall = 16
	// A sleeping thread is worth waking only for this many shares of planning.
	sharesPerWaking = 25
	// More planners than this gain little, and each has tables of its own.
	maxPlanners = 8
)
