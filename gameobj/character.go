package gameobj

import (
	"image"
	"time"
)

// DefaultSpeed is how many pixels a second a character walks if it does not say.
const DefaultSpeed = 60

// A Character is a figure that walks about, and can go from room to room.
// Setting off on a walk stops any loop that it was playing.
type Character struct {
	Body
	View View
	// Facing picks the loop of View. Walking sets it.
	Facing Direction
	// Speed is in pixels a second at a zoom of 100%. The default is [DefaultSpeed].
	Speed float64
	// SteadySpeed keeps the character from slowing as it shrinks into the distance.
	SteadySpeed bool
	// SpeedY is the speed straight up or down the screen. The default is Speed.
	SpeedY float64
	// SpeedAtZoom, unless it is nil, returns what multiplies the speed at a zoom in
	// percent. The default is the zoom itself.
	SpeedAtZoom func(zoom int) float64
	// StepTime, if it is above 0, keeps the feet from gliding: on a WalkTo the character
	// moves only as a frame ends, by the ground that it covers in this time.
	StepTime time.Duration
	// TurnTime, if it is above 0, makes the character turn on the spot before each
	// stretch of a WalkTo, and face each direction on the way round for this long.
	TurnTime time.Duration

	// Talk repeats while the Voice has a line and the character stands.
	Talk View
	// Idle plays once each time that the character has stood still for IdleAfter.
	Idle      View
	IdleAfter time.Duration
	// Voice shows what [Stage.Say] has the character say, which makes one if it is nil.
	Voice *Speech

	heading  vec           // given to Steer; no longer than 1
	goal     image.Point   // given to WalkTo
	route    []image.Point // the corners still ahead, the next one last
	moved    bool          // in the last update
	stride   time.Duration // since it set off or, with a StepTime, since its last step
	steps    int           // since it set off, with a StepTime
	cornered bool          // its last step ended on a corner of the route
	turning  time.Duration // until it faces the next direction
	stood    time.Duration // since it last walked, talked or played a loop
}

// NewCharacter returns a character whose feet are at (x, y).
func NewCharacter(view View, x, y float64) *Character {
	return &Character{Body: Body{X: x, Y: y}, View: view}
}

// WalkTo sets off for a point by a short way over the walkable area, and reports
// whether it will get there. If it cannot, it goes as near as it can. A character
// that stands off the walkable area is first put on it, and one whose way closes
// looks for another. Outside a room WalkTo does nothing.
func (c *Character) WalkTo(x, y float64) bool {
	goal := vec{x, y}
	if !goal.finite() || !c.PlaceOnWalkable() {
		c.Stop()
		return false
	}
	c.room.raiseObstacles(c)
	defer c.room.lowerObstacles()
	c.heading, c.goal, c.cornered = vec{}, goal.pixel(), false
	end := c.position().pixel()
	c.route = c.room.findRoute(c.route[:0], end, c.goal)
	if len(c.route) > 0 {
		end = c.route[0]
	}
	return end == c.goal
}

// Steer makes the character walk in a direction, sliding along the edges of the
// walkable area, until it is steered by (0, 0). A direction shorter than 1 is a
// slower walk, as from a gamepad's stick.
//
// Any other direction ends a [Character.WalkTo], and (0, 0) does not, so a game
// can pass on its arrow keys every tick and still let the player click.
func (c *Character) Steer(dx, dy float64) {
	c.heading = vec{dx, dy}
	if length := c.heading.length(); length == 0 || !c.heading.finite() {
		c.heading = vec{}
	} else {
		c.heading, c.route = c.heading.times(1/max(length, 1)), c.route[:0]
	}
}

// Stop ends any walk.
func (c *Character) Stop() { c.heading, c.route, c.moved = vec{}, c.route[:0], false }

// Walking reports whether the character is on its way to a point, or is being
// steered and got somewhere in the last update.
func (c *Character) Walking() bool { return len(c.route) > 0 || c.heading != (vec{}) && c.moved }

// Face turns the character toward a point.
func (c *Character) Face(x, y float64) { c.face(vec{x, y}.minus(c.position())) }

func (c *Character) face(heading vec) {
	if heading != (vec{}) {
		c.Facing = c.View.nearest(heading)
	}
}

// PlaceOnWalkable moves a character that stands off the walkable area to the
// nearest point of it. It returns false if there is nowhere to stand.
func (c *Character) PlaceOnWalkable() bool {
	if c.room == nil || !c.position().finite() {
		return false
	}
	if c.room.Walkable(c.X, c.Y) {
		return true
	}
	p, ok := c.room.nearestWalkable(c.position().pixel())
	if ok {
		c.moveTo(vecOf(p))
	}
	return ok
}

func (c *Character) leave() {
	c.Stop()
	c.Body.leave()
}

func (c *Character) update(dt time.Duration) error { return c.act(c, dt) }

func (c *Character) advance(dt time.Duration) pose {
	if dt > 0 {
		c.walk(dt)
	}
	return pose{frame: c.animate(dt, c.ownFrame(dt)), tie: tieCharacter, anchor: AnchorAt(0.5, 1)}
}

// ownFrame returns the frame to show if no loop is playing.
func (c *Character) ownFrame(dt time.Duration) Frame {
	talking := c.Voice != nil && c.Voice.Line() != ""
	c.stood += dt
	if talking || c.Walking() || c.Playing() {
		c.stood = 0
	}
	loop := c.View.loop(c.Facing)
	switch {
	case c.Walking():
		if len(loop) > 1 && c.turning == 0 {
			return c.walkingFrame()
		}
	case talking:
		if talk := c.Talk.loop(c.Facing); len(talk) > 0 {
			return talk.At(c.Voice.spoken)
		}
	case c.stood >= c.IdleAfter:
		if idle := c.Idle.loop(c.Facing); len(idle) > 0 {
			c.stood %= max(c.IdleAfter, 0) + idle.Duration()
			if c.stood >= c.IdleAfter {
				return idle.At(c.stood - c.IdleAfter)
			}
		}
	}
	if len(loop) == 0 {
		return Frame{}
	}
	return loop[0]
}

func (c *Character) walkingFrame() Frame {
	loop := c.View.loop(c.Facing)
	if len(loop) > 1 {
		loop = loop[1:]
	}
	if c.takesSteps() && len(loop) > 0 {
		return loop[max(c.steps, 0)%len(loop)]
	}
	return loop.At(c.stride)
}
