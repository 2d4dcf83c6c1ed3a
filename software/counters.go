package software

// counters records how often each shortcut is taken. None changes a pixel, so
// without these a test could not tell whether it had tried them.
type counters [shortcutCount]int

type shortcut int

const (
	scrolled shortcut = iota
	drewPiece
	droppedSurface
	mergedAreas
	sharedPlanning
	sharedPainting
	plannedAgain
	freedScratch
	usedPreparedCopy
	usedMeasuredShape
	drewSpriteList
	occluded
	occludedSpriteList
	occludedBySampling
	restoredBackdrop
	shortcutCount
)

func (c *counters) add(other *counters) {
	for i, n := range other {
		c[i] += n
	}
}
