package gameobj

import (
	"image"
	"math"
	"time"

	"github.com/multiplane2d/multiplane/render"
)

// sidestepReach is how many cells to either side a blocked character looks for a
// way on. It slides along an edge that leans by at least one in this many, and
// stands still against a squarer one.
const sidestepReach = 4

// sidewaysBias keeps rounding from flipping a character between two loops along
// an exact diagonal.
const sidewaysBias = 1.001

// walk covers the ground that dt allows. It goes a pixel at a time, so that no
// speed carries a character through a wall.
func (c *Character) walk(dt time.Duration) {
	step := c.followRoute
	ground := c.pace() * dt.Seconds()
	if c.heading != (vec{}) && c.PlaceOnWalkable() {
		step, ground = c.slide, ground*c.heading.length()
		c.face(c.heading)
	}
	wasWalking := c.moved
	c.moved = false
	for ground = min(ground, 2*render.MaxImageSide); ground > 0 && step(min(ground, 1)); ground-- {
		c.moved = true
	}
	if c.moved {
		c.StopPlaying()
	}
	if c.stride += dt; !wasWalking {
		c.stride = 0
	}
}

// pace returns the speed here, in pixels a second.
func (c *Character) pace() float64 {
	speed := c.Speed
	if !(speed > 0) {
		speed = DefaultSpeed
	}
	if c.SteadySpeed {
		return speed
	}
	return speed * float64(c.Zoom()) / 100
}

// followRoute goes distance along the route, and reports whether it moved.
func (c *Character) followRoute(distance float64) (moved bool) {
	for rerouted := false; len(c.route) > 0 && distance > 0; {
		next := vecOf(c.route[len(c.route)-1])
		leg := next.minus(c.position())
		length := leg.length()
		if length > distance {
			next = c.position().plus(leg.times(distance / length))
		}
		if !c.room.passable(c.position().pixel(), next.pixel()) {
			// The way has closed, or the character was off the middle of its pixel,
			// which is where routes start, and has grazed an edge.
			if c.route = c.route[:0]; !rerouted && c.PlaceOnWalkable() {
				c.moveTo(vecOf(c.position().pixel()))
				c.route, rerouted = c.room.findRoute(c.route, c.position().pixel(), c.goal), true
			}
			continue
		}
		if length <= distance {
			c.route = c.route[:len(c.route)-1]
		}
		if length >= 1 { // a shorter leg is mostly the rounding of its ends
			c.face(vec{leg.x * sidewaysBias, leg.y})
		}
		c.moveTo(next)
		distance, moved = distance-length, true
	}
	return moved
}

// slide goes up to distance along the heading, and reports whether it moved.
// The axes are tried apart, which slides along edges and never cuts a corner.
func (c *Character) slide(distance float64) bool {
	step := c.heading.times(distance / c.heading.length())
	major, minor := vec{step.x, 0}, vec{0, step.y}
	if math.Abs(step.y) > math.Abs(step.x) {
		major, minor = minor, major
	}
	if c.shift(major) {
		c.shift(minor)
		return true
	}
	if minor.length() >= major.length()/2 {
		return c.shift(minor)
	}
	return c.shift(c.sidestep(major).times(distance))
}

// shift moves by step if that ends on the walkable area.
func (c *Character) shift(step vec) bool {
	next := c.position().plus(step)
	if step == (vec{}) || !c.room.walkableAt(next.pixel()) {
		return false
	}
	c.moveTo(next)
	return true
}

// sidestep returns the unit step across a blocked one that leads soonest to a
// way on, or zero if none is near.
func (c *Character) sidestep(blocked vec) vec {
	r, here := c.room, c.position().pixel()
	ahead := blocked.times(1 / blocked.length()).pixel()
	var best image.Point
	reach := sidestepReach * r.walkable.cell
	for _, side := range [...]image.Point{{ahead.Y, ahead.X}, {-ahead.Y, -ahead.X}} {
		for n := 1; n <= reach && r.walkableAt(here.Add(side.Mul(n))); n++ {
			if r.walkableAt(here.Add(side.Mul(n)).Add(ahead)) {
				best, reach = side, n-1
			}
		}
	}
	return vecOf(best)
}
