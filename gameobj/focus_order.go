package gameobj

import (
	"image"
	"slices"
)

// after returns the next control that can have the focus, in the order they were added
// or, with a step of -1, against it. It goes round at the ends.
func (g *GUI) after(from Control, step int) Control {
	all := g.controls.members()
	i := slices.IndexFunc(all, func(c Control) bool { return c.self() == from.self() })
	for range all {
		i = (i + step + len(all)) % len(all)
		if g.offers(all[i]) {
			return all[i]
		}
	}
	return from
}

// How a control lies from another in some direction, from the best place to move to to the worst.
const (
	straightAhead = iota
	aheadToOneSide
	straightBehind // which is where the focus goes round to
	outOfTheWay
)

// toward returns the control that a step leads to, or from if there is none.
func (g *GUI) toward(from Control, step image.Point) Control {
	start := facingRight(from.AsWidget().Bounds, step)
	best, bestRank := from, [...]int{outOfTheWay, 0, 0}
	for _, c := range g.controls.members() {
		if !g.offers(c) {
			continue
		}
		box := facingRight(c.AsWidget().Bounds, step)
		gapAcross := max(box.Min.Y-start.Max.Y, start.Min.Y-box.Max.Y)
		distance := box.Min.X - start.Max.X
		var place int
		switch {
		case gapAcross < 0 && box.Min.X > start.Min.X && box.Max.X > start.Max.X:
			place = straightAhead
		case gapAcross < 0 && box.Min.X < start.Min.X && box.Max.X < start.Max.X:
			place = straightBehind
		case distance >= 0:
			place, distance = aheadToOneSide, distance+gapAcross
		default:
			continue
		}
		offCentre := box.Min.Y + box.Max.Y - start.Min.Y - start.Max.Y
		rank := [...]int{place, distance, abs(offCentre)}
		if slices.Compare(rank[:], bestRank[:]) < 0 {
			best, bestRank = c, rank
		}
	}
	return best
}

// facingRight turns a box so that a step along an axis becomes one to the right.
func facingRight(box image.Rectangle, step image.Point) image.Rectangle {
	if step.Y != 0 {
		box = image.Rect(box.Min.Y, box.Min.X, box.Max.Y, box.Max.X)
	}
	sign := step.X + step.Y
	return image.Rect(sign*box.Min.X, box.Min.Y, sign*box.Max.X, box.Max.Y)
}
