package ags

// A resolutionClass is the kind of game that an old sprite or room was made
// for. AGS 3 can double or halve such assets to suit a game of the other kind.
type resolutionClass int

// The values are those of compiled rooms.
const (
	anyResolution resolutionClass = iota
	lowResolution
	highResolution
)

var resolutionNames = map[string]resolutionClass{
	"Real": anyResolution, "LowRes": lowResolution, "HighRes": highResolution,
}

func (p *Project) highResolution() bool { return p.Width*p.Height > 320*240 }

// scalePercent returns the size at which the game shows an asset of a class.
func (p *Project) scalePercent(asset resolutionClass) int {
	gameIsHigh := p.highResolution()
	switch {
	case p.rescalesAssets && asset == lowResolution && gameIsHigh:
		return 200
	case p.rescalesAssets && asset == highResolution && !gameIsHigh:
		return 50
	}
	return 100
}
