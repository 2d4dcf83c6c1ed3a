package vector

import (
	"math"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
)

// dasher cuts contours into dashes, and has a stroker draw them.
type dasher struct {
	stroker *stroker
	window  geom.Area // No dash outside it can show.
	pattern []float64 // If its length is odd, it is gone through twice.
	period  float64

	index     int     // counts the dashes and the gaps, of which the even ones are dashes
	remaining float64 // of that one
	heading   geom.Vec
	dash      []vertex // so far
	// The first dash of a closed contour waits in case the last runs into it.
	first        []vertex
	firstHeading geom.Vec
	holdsFirst   bool
}

// dashPeriod returns the length after which a pattern repeats, with the same parts drawn.
func dashPeriod(pattern []float64) float64 {
	var sum float64
	for _, length := range pattern {
		sum += length
	}
	if len(pattern)%2 == 1 {
		return sum + sum
	}
	return sum
}

func (d *dasher) drawing() bool { return d.index%2 == 0 }

func (d *dasher) next() {
	d.index = (d.index + 1) % (2 * len(d.pattern))
	d.remaining = d.pattern[d.index%len(d.pattern)]
}

// skip moves along the pattern and draws nothing.
func (d *dasher) skip(length float64) {
	if length > d.period {
		length = math.Mod(length, d.period)
	}
	for length > 0 && length >= d.remaining {
		length -= d.remaining
		d.next()
	}
	d.remaining -= length
}

func (d *dasher) contour(vertices []vertex, closed bool) {
	d.index, d.remaining = 0, d.pattern[0]
	offset := math.Mod(d.stroker.pen.DashOffset, d.period)
	if offset < 0 {
		offset += d.period
	}
	d.skip(offset)
	d.heading, d.first = geom.V(1, 0), d.first[:0]
	d.holdsFirst = closed && d.drawing()
	d.begin(vertices[0].at)
	for i := 1; i < len(vertices); i++ {
		d.along(vertices[i-1].at, vertices[i], mostLegHalvings)
	}
	if closed {
		d.along(vertices[len(vertices)-1].at, vertex{at: vertices[0].at}, mostLegHalvings)
	}

	switch {
	case d.holdsFirst: // One dash goes all the way round.
		d.stroker.contour(d.dash, true, d.heading)
	case len(d.first) > 0 && d.drawing():
		d.dash = append(d.dash, d.first...)
		d.end()
	case len(d.first) > 0:
		d.stroker.contour(d.first, false, d.firstHeading)
	default:
		d.end()
	}
}

// begin starts a dash at a point, if the pattern is in one.
func (d *dasher) begin(at geom.Vec) {
	d.dash = d.dash[:0]
	if d.drawing() {
		d.dash = append(d.dash, vertex{at: at})
	}
}

// end draws the dash in hand, if there is one.
func (d *dasher) end() {
	if d.holdsFirst {
		d.first = append(d.first, d.dash...)
		d.firstHeading, d.holdsFirst = d.heading, false
	} else if len(d.dash) > 0 {
		d.stroker.contour(d.dash, false, d.heading)
	}
}

const mostLegHalvings = 24

// along follows one line. Only the parts of it that may show are gone through dash by dash.
func (d *dasher) along(from geom.Vec, to vertex, halvings int) {
	const fewPeriods = 4
	line := legBetween(from, to.at)
	straight := cubic{from, from, to.at, to.at}
	switch {
	case to.detour != 0 || straight.outside(&d.window):
		d.end()
		d.skip(line.length + to.detour)
		d.begin(to.at)
	case line.length > fewPeriods*d.period && halvings > 0:
		middle := from.Toward(to.at, 0.5)
		d.along(from, vertex{at: middle, smooth: true}, halvings-1)
		d.along(middle, to, halvings-1)
	case line.length > 0:
		d.cut(from, to, line)
	}
}

func (d *dasher) cut(from geom.Vec, to vertex, line leg) {
	d.heading = line.direction
	var done float64
	for line.length-done > d.remaining {
		done += d.remaining
		at := from.Plus(line.direction.Scaled(done))
		if d.drawing() {
			d.dash = append(d.dash, vertex{at: at})
			d.end()
		}
		d.next()
		d.begin(at)
	}
	d.remaining -= line.length - done
	if d.drawing() {
		d.dash = append(d.dash, to)
	}
}
