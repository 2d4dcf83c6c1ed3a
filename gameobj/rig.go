package gameobj

import (
	"image"
	"math"
	"math/rand/v2"
	"time"

	"github.com/multiplane2d/multiplane/drawable"
)

// A Rig is a camera for any world, with no room or stage. It follows a point, stays
// within bounds, zooms and shakes. The same calls give the same views on every processor.
// Its methods ignore a point or a zoom that is not finite.
type Rig struct {
	// Viewport is the rectangle of the screen to fill. Bounds and zooming need its size.
	Viewport image.Rectangle
	// X and Y are the point of the world in the middle. Set them to jump there.
	X, Y float64
	Zoom drawable.Factor
	// DeadZone is the size of a box in the middle of the Viewport, in pixels of the
	// screen. What the rig follows can move inside it without moving the rig.
	DeadZone image.Point
	// HalfLife is the time in which the rig covers half of the way that it has yet
	// to go, whatever the length of a tick. With 0 it keeps up exactly.
	HalfLife time.Duration
	// Bounds, unless it is empty, is the part of the world that the rig may show. One
	// that is too small for the Viewport is shown in the middle.
	Bounds image.Rectangle
	// Snap is that of the [drawable.View]. Set it for pixel art.
	Snap bool

	target    vec
	following bool
	tremor    tremor
}

// NewRig returns a rig that looks at the world's (0, 0).
func NewRig(viewport image.Rectangle) *Rig { return &Rig{Viewport: viewport} }

// Follow gives the point of the world that the next Update moves toward. Call it in
// each tick: without it the rig stays where it is.
func (r *Rig) Follow(x, y float64) {
	r.target = vec{x, y}
	r.following = r.target.finite()
}

// Update moves the following and the shaking on by dt.
func (r *Rig) Update(dt time.Duration) {
	dt = max(dt, 0)
	r.tremor.advance(dt)
	at := r.confine(vec{r.X, r.Y})
	if r.following {
		slack := r.halfInWorld(r.DeadZone)
		goal := r.confine(vec{
			min(max(at.x, r.target.x-slack.x), r.target.x+slack.x),
			min(max(at.y, r.target.y-slack.y), r.target.y+slack.y),
		})
		left := at.minus(goal).times(remainder(dt, r.HalfLife))
		if left.length() < restingDistance {
			left = vec{}
		}
		at = goal.plus(left)
	}
	r.following = false
	r.moveTo(at)
}

// restingDistance is how near a rig comes to its goal before it stops there, so that
// frames become still. It is far less than can be seen.
const restingDistance = 1.0 / 1024

func (r *Rig) moveTo(at vec) {
	if at.finite() {
		r.X, r.Y = at.x, at.y
	}
}

// remainder returns the fraction that is left after dt of what halves in each
// halfLife. It takes square roots because processors round those alike, unlike math.Exp2.
func remainder(dt, halfLife time.Duration) float64 {
	const (
		fractionBits = 40 // of dt/halfLife
		mostHalvings = 64 // after which nothing is left that could show
	)
	if halfLife <= 0 || dt/halfLife > mostHalvings {
		return 0
	}
	left := math.Ldexp(1, -int(dt/halfLife))
	fraction := float64(dt%halfLife) / float64(halfLife)
	root, place := 0.5, 1.0
	for range fractionBits {
		root = math.Sqrt(root)
		place = float64(place * 0.5)
		if fraction >= place {
			fraction -= place
			left *= root
		}
	}
	return left
}

// halfInWorld returns half of a size on the screen, in the world's units.
func (r *Rig) halfInWorld(size image.Point) vec {
	divisor := 2 * math.Abs(r.Zoom.Value())
	return vec{float64(max(size.X, 0)) / divisor, float64(max(size.Y, 0)) / divisor}
}

// confine returns the nearest centre from which nothing outside the Bounds shows.
func (r *Rig) confine(at vec) vec {
	if r.Bounds.Empty() || r.Zoom.Value() == 0 {
		return at
	}
	half := r.halfInWorld(r.Viewport.Size())
	low, high := vecOf(r.Bounds.Min).plus(half), vecOf(r.Bounds.Max).minus(half)
	between := func(x, low, high float64) float64 {
		if low > high {
			return float64((low + high) * 0.5)
		}
		return min(max(x, low), high)
	}
	return vec{between(at.x, low.x, high.x), between(at.y, low.y, high.y)}
}

// ZoomAbout sets the Zoom, and moves the rig so that what shows at a point of the screen
// stays there, as far as the Bounds allow. A zoom of 0 or less is ignored.
func (r *Rig) ZoomAbout(screenX, screenY, zoom float64) {
	if !(vec{screenX, screenY}).finite() || !(zoom > 0) || math.IsInf(zoom, 0) {
		return
	}
	at := r.confine(vec{r.X, r.Y})
	middle := vecOf(r.Viewport.Min.Add(r.Viewport.Max)).times(0.5)
	fromMiddle := vec{screenX, screenY}.minus(middle)
	moved := fromMiddle.times(1/r.Zoom.Value() - 1/zoom)
	r.Zoom = drawable.Times(zoom)
	r.moveTo(r.confine(at.plus(moved)))
}

// Shake jolts the view by up to some pixels of the screen each way, and dies away
// evenly. It does not cut a stronger shake short. A jolt may look past the Bounds.
func (r *Rig) Shake(pixels float64, length time.Duration) {
	if length > 0 && pixels >= r.tremor.strength() && pixels <= farthest {
		r.tremor = tremor{timer: timer{length: length}, pixels: pixels, count: r.tremor.count + 1}
	}
}

// View returns what the rig now shows, for a [drawable.Screen].
func (r *Rig) View() drawable.View {
	at := r.confine(vec{r.X, r.Y})
	if r.tremor.running() && r.Zoom.Value() != 0 {
		at = at.plus(r.tremor.offset().times(1 / r.Zoom.Value()))
	}
	return drawable.View{Viewport: r.Viewport, Center: drawable.At(at.x, at.y), Zoom: r.Zoom, Snap: r.Snap}
}

// ToWorld returns the point of the world that shows at a point of the screen, such as the mouse's.
func (r *Rig) ToWorld(screenX, screenY float64) (x, y float64) {
	return drawable.Screen{}.ToWorld(r.View(), screenX, screenY)
}

// joltTime is how long a shake keeps one direction.
const joltTime = time.Second / 40

// A tremor is a rig's shake.
type tremor struct {
	timer
	pixels float64
	count  uint64 // of the shakes so far, so that no two are alike
}

func (t *tremor) strength() float64 {
	if !t.running() {
		return 0
	}
	return t.pixels * float64(t.length-t.elapsed) / float64(t.length)
}

func (t *tremor) offset() vec {
	var random rand.PCG
	random.Seed(t.count, uint64(t.elapsed/joltTime))
	return vec{signedRandom(&random), signedRandom(&random)}.times(t.strength())
}
