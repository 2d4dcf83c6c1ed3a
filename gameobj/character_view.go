package gameobj

import (
	"fmt"
	"math"
	"slices"
)

// A Direction is a way that a character can face.
type Direction uint8

// The directions have the numbers of AGS's walking loops.
const (
	Down Direction = iota
	Left
	Right
	Up
	DownRight
	UpRight
	DownLeft
	UpLeft
)

const diagonal = math.Sqrt2 / 2

var directions = [...]struct {
	name string
	unit vec
}{
	Down: {"down", vec{0, 1}}, Left: {"left", vec{-1, 0}}, Right: {"right", vec{1, 0}}, Up: {"up", vec{0, -1}},
	DownRight: {"down-right", vec{diagonal, diagonal}}, UpRight: {"up-right", vec{diagonal, -diagonal}},
	DownLeft: {"down-left", vec{-diagonal, diagonal}}, UpLeft: {"up-left", vec{-diagonal, -diagonal}},
}

func (d Direction) String() string {
	if d > UpLeft {
		return fmt.Sprintf("Direction(%d)", uint8(d))
	}
	return directions[d].name
}

// A View is a character's loop for each [Direction]. The first frame of a loop
// is the standing pose, and the others are the walk. A direction without a loop
// borrows the nearest one.
type View [len(directions)]Loop

// nearest returns the direction closest to heading that has a loop. Sideways
// wins a tie, since a walk reads best in profile.
func (v *View) nearest(heading vec) Direction {
	best, most := Down, math.Inf(-1)
	for _, d := range [...]Direction{Right, Left, Down, Up, DownRight, UpRight, DownLeft, UpLeft} {
		if along := heading.dot(directions[d].unit); len(v[d]) > 0 && along > most {
			best, most = d, along
		}
	}
	return best
}

func (v *View) loop(d Direction) Loop { return v[v.nearest(directions[min(d, UpLeft)].unit)] }

// toward returns the next direction that has a loop, on the shorter way round from
// one direction to another.
func (v *View) toward(from, to Direction) Direction {
	clockwise := []Direction{Down, DownLeft, Left, UpLeft, Up, UpRight, Right, DownRight}
	count := len(clockwise)
	at, step := max(slices.Index(clockwise, from), 0), 1
	if ahead := slices.Index(clockwise, to) - at; ahead > count/2 || -count/2 < ahead && ahead < 0 {
		step = count - 1
	}
	for {
		at = (at + step) % count
		if next := clockwise[at]; next == to || len(v[next]) > 0 {
			return next
		}
	}
}
