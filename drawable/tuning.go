package drawable

// Options are settings for tests and benchmarks. None changes a picture. The zero value is
// what [NewSystem] uses.
type Options struct {
	// Threads is the most goroutines that build a frame at once. The default is GOMAXPROCS.
	Threads int
	// Portable keeps to Go where the processor has a vector kernel for placing sprites and particles.
	Portable bool
	// Plain makes the reference system, which keeps nothing from one frame to the next: it
	// sorts and resolves every drawable afresh, and repaints everything.
	Plain bool
	// Strained shrinks every threshold, so that a small scene takes all the shortcuts that large ones do.
	Strained bool
	// Generations is how many ids a slot gives out before it retires. The default
	// and the most is 2^31.
	Generations uint32
}

// tuning is the thresholds at which the registry takes its shortcuts. None changes a
// pixel, a hit or a draw list.
type tuning struct {
	// plain turns every shortcut off.
	plain bool
	// portable turns the vector kernel off.
	portable bool
	// A group with no more children than smallGroup is looked over whole. See BenchmarkWorld.
	smallGroup int
	// A child goes into its group's index when it has not changed for restingAge builds, so
	// that one which changes every few frames does not churn the tree.
	restingAge int
	// Filing a child costs about as much as looking at it scansPerFiling times.
	scansPerFiling int
	// Following a change up into a group's bounds costs a fraction of entering the group, so
	// a group with more than busyChanges in a build is entered whatever its bounds.
	busyChanges int
	// Entering a group costs about as much as measuring childrenPerVisit of its children.
	childrenPerVisit int
	// Sprites are placed on several threads when that is work enough for this many turned ones.
	// See BenchmarkFrame.
	parallelWork int
	// A grid is baked into an image when it shows at least bakedCells, of at most bakedCellSize pixels.
	bakedCells    int
	bakedCellSize float64
	// A filtered cell's quad costs more, so an upright grid of those is baked up to a larger size. A turned one
	// is baked only up to a smaller size, since that paints each border again. See BenchmarkFilteredTiles.
	bakedUprightBordered, bakedTurnedBordered float64
	// Every trimInterval frames, what was kept for frames is dropped if little of it was
	// used, and there is more than trimmedQuads of it.
	trimInterval, trimmedQuads int
}

func newTuning(o Options) tuning {
	if o.Strained {
		return tuning{
			plain: o.Plain, portable: o.Portable, smallGroup: 2, restingAge: 2, scansPerFiling: 2, busyChanges: 2, childrenPerVisit: 1 << 20,
			parallelWork: 4, bakedCells: 2, bakedCellSize: 12, bakedUprightBordered: 12, bakedTurnedBordered: 9, trimInterval: 4, trimmedQuads: 4,
		}
	}
	return tuning{
		plain: o.Plain, portable: o.Portable, smallGroup: 64, restingAge: 32, scansPerFiling: 48, busyChanges: 8, childrenPerVisit: 8,
		parallelWork: 1500, bakedCells: 4096, bakedCellSize: 4, bakedUprightBordered: 6, bakedTurnedBordered: 3, trimInterval: 256, trimmedQuads: 4096,
	}
}

// shortcuts counts how often each was taken, so that tests can show that they ran.
type shortcuts struct {
	filed, unfiled, searches, filedForQueries                                   int
	groupsCulled, boundsGrown, busyGroups, remeasured                           int
	spritesPlaced, spritesPlacedWide, parallelRuns, shapesKept, copiesInBulk    int
	spritesInBatches, particlesInBatches, particlesPlacedWide, sharingQuadsKept int
	borderedGrids, bordersKept, cellsPassedOver                                 int
	baked, bakedByRows, bakedCellsEdited, trims, quadsNotCompared               int
}
