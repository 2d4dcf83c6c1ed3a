package demo

import (
	"time"

	"github.com/multiplane2d/multiplane/gameobj"
)

const firstRest = 4500 * time.Millisecond

// sights is the walker's round: where she stops, which way she looks, and for how long.
var sights = [...]struct {
	x, y   float64
	facing gameobj.Direction
	rest   time.Duration
}{
	{297, 130, gameobj.Left, 2500 * time.Millisecond}, // the end of the pier
	{420, 183, gameobj.Up, 1500 * time.Millisecond},   // past the back of the well
	{486, 174, gameobj.Left, 800 * time.Millisecond},  // behind the tree
	{350, 208, gameobj.Down, 600 * time.Millisecond},
	{224, 169, gameobj.Up, 2000 * time.Millisecond}, // by the cat
	{90, 175, gameobj.Up, 1500 * time.Millisecond},  // the inn's door
	{140, 188, gameobj.Right, 0},
	{212, 190, gameobj.Right, 0}, // behind the lamp
	{156, 206, gameobj.Down, 2000 * time.Millisecond},
}

// stroll walks a character round the sights until it is over.
type stroll struct {
	over   bool // the player has taken the controls
	next   int
	facing gameobj.Direction
	rest   time.Duration // left at this stop
}

func (s *stroll) update(c *gameobj.Character, dt time.Duration) {
	if s.over || c.Walking() {
		return
	}
	c.Facing = s.facing
	s.rest -= dt
	if s.rest < 0 {
		to := sights[s.next]
		c.WalkTo(to.x, to.y)
		s.next, s.facing, s.rest = (s.next+1)%len(sights), to.facing, to.rest
	}
}
