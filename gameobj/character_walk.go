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

// arrivalSlack, in pixels, keeps rounding from costing a walk one more step.
const arrivalSlack = 1e-9

// walk covers the ground that dt allows.
func (c *Character) walk(dt time.Duration) {
	wasWalking := c.moved
	c.moved = false
	if !wasWalking {
		c.stride, c.steps = 0, 0
	}
	if c.heading == (vec{}) && len(c.route) == 0 {
		c.turning = 0
		return
	}
	c.room.raiseObstacles(c)
	defer c.room.lowerObstacles()
	switch {
	case c.turn(dt):
		c.StopPlaying()
	case c.takesSteps():
		c.moved = true
		c.step(dt)
	default:
		c.cover(dt)
		if wasWalking {
			c.stride += dt
		}
	}
	if c.moved {
		c.StopPlaying()
	}
}

func (c *Character) takesSteps() bool { return c.StepTime > 0 && len(c.route) > 0 }

// leg returns the way to the next corner of the route, or zero.
func (c *Character) leg() vec {
	if len(c.route) == 0 {
		return vec{}
	}
	return vecOf(c.route[len(c.route)-1]).minus(c.position())
}

// turn spends dt on facing the next corner, and reports whether there is more to turn.
func (c *Character) turn(dt time.Duration) bool {
	if leg := c.leg(); c.TurnTime > 0 && leg.length() >= 1 {
		course := c.View.nearest(vec{leg.x * sidewaysBias, leg.y})
		if c.turning > 0 {
			c.turning -= dt
		}
		for c.turning <= 0 && c.Facing != course {
			c.Facing = c.View.toward(c.Facing, course)
			c.turning += c.TurnTime
		}
		if c.Facing != course {
			return true
		}
	}
	c.turning = 0
	return false
}

// step moves the character once for each walking frame that ends within dt. As in
// AGS, a step ends at a corner and the next one is taken on the spot.
func (c *Character) step(dt time.Duration) {
	c.stride += dt
	for len(c.route) > 0 {
		shown := orDefault(c.walkingFrame().Duration)
		if c.stride < shown {
			return
		}
		c.stride -= shown
		c.steps++
		if c.cornered {
			c.cornered = false
		} else {
			c.cornered = c.cover(c.StepTime)
		}
	}
}

// cover goes as far as the character gets in a time, and reports whether it stopped
// short at a corner. It goes a pixel at a time, so that no speed carries it through a wall.
func (c *Character) cover(dt time.Duration) (cornered bool) {
	move, ground := c.followRoute, c.pace(c.leg())*dt.Seconds()
	if c.heading != (vec{}) && c.PlaceOnWalkable() {
		move, ground = c.slide, c.pace(c.heading)*dt.Seconds()*c.heading.length()
		c.face(c.heading)
	}
	corners := len(c.route)
	for ground = min(ground, 2*render.MaxImageSide); ground > 0 && move(min(ground, 1)); ground-- {
		c.moved = true
		if c.stopsAtCorners() && len(c.route) != corners {
			return true
		}
	}
	return false
}

func (c *Character) stopsAtCorners() bool { return c.StepTime > 0 || c.TurnTime > 0 }

// pace returns the speed here in a direction, in pixels a second.
func (c *Character) pace(direction vec) float64 {
	speed := c.Speed
	if !(speed > 0) {
		speed = DefaultSpeed
	}
	if dx, dy := math.Abs(direction.x), math.Abs(direction.y); c.SpeedY > 0 && dy > 0 {
		speed += float64((c.SpeedY - speed) * (dy / (dx + dy)))
	}
	speed *= c.room.Pace.Value()
	switch {
	case c.SteadySpeed:
		return speed
	case c.SpeedAtZoom != nil:
		return speed * c.SpeedAtZoom(c.Zoom())
	}
	return speed * float64(c.Zoom()) / 100
}

// followRoute goes distance along the route, and reports whether it moved.
func (c *Character) followRoute(distance float64) (moved bool) {
	for rerouted := false; len(c.route) > 0 && distance > 0; {
		next := vecOf(c.route[len(c.route)-1])
		leg := next.minus(c.position())
		length := leg.length()
		arrives := length <= distance+arrivalSlack
		if !arrives {
			next = c.position().plus(leg.times(distance / length))
		}
		if !c.room.passable(c.position().pixel(), next.pixel()) {
			// The way has closed, or the character was off the middle of its pixel,
			// which is where routes start, and has grazed an edge.
			c.route = c.route[:0]
			if !rerouted && c.PlaceOnWalkable() {
				c.moveTo(vecOf(c.position().pixel()))
				c.route, rerouted = c.room.findRoute(c.route, c.position().pixel(), c.goal), true
			}
			continue
		}
		if arrives {
			c.route = c.route[:len(c.route)-1]
		}
		if length >= 1 { // a shorter leg is mostly the rounding of its ends
			c.face(vec{leg.x * sidewaysBias, leg.y})
		}
		c.moveTo(next)
		distance, moved = distance-length, true
		if c.stopsAtCorners() {
			break
		}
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
