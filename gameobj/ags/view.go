package ags

import (
	"cmp"
	"image"
	"slices"
)

// A View is a set of animations. In a walking view the loops are, from 0:
// down, left, right, up, down-right, up-right, down-left and up-left, and the
// first frame of each is the standing pose.
type View struct {
	Name  string
	Loops []Loop
}

// A Loop is one animation. It may have no frames.
type Loop struct {
	Frames      []Frame
	RunNextLoop bool // the animation goes on into the following loop
}

// A Frame is one picture of an animation.
type Frame struct {
	Sprite       int  // slot
	Delay        int  // ticks added to the animation's own delay
	FlipX, FlipY bool // FlipX swaps left and right
	Offset       image.Point
}

type flip struct{ x, y bool }

var flips = map[string]flip{"None": {}, "Horizontal": {x: true}, "Vertical": {y: true}, "Both": {true, true}}

func (v *values) views(list *element) map[int]View {
	views := map[int]View{}
	for _, e := range list.items("View") {
		view := View{Name: e.string("Name")}
		for _, loop := range v.sortedByID(e.items("Loop")) {
			view.Loops = append(view.Loops, Loop{v.frames(loop), v.bool(loop, "RunNextLoop", false)})
		}
		id := v.int(e, "ID", 0)
		if _, taken := views[id]; taken || id < 1 {
			v.reject(e, "ID", "a number from 1 that no other view has")
		}
		views[id] = view
	}
	return views
}

func (v *values) frames(loop *element) []Frame {
	var frames []Frame
	for _, e := range v.sortedByID(loop.items("ViewFrame")) {
		flipped := choice(v, e, "Flip", flip{x: v.bool(e, "Flipped", false)}, flips)
		frames = append(frames, Frame{
			Sprite: v.int(e, "Image", 0),
			Delay:  v.int(e, "Delay", 0),
			FlipX:  flipped.x,
			FlipY:  flipped.y,
			Offset: image.Pt(v.int(e, "XOffset", 0), v.int(e, "YOffset", 0)),
		})
	}
	return frames
}

// sortedByID undoes the order of the editor's folders, which means nothing.
func (v *values) sortedByID(items []*element) []*element {
	ids := make(map[*element]int, len(items))
	for position, e := range items {
		ids[e] = v.int(e, "ID", position)
	}
	slices.SortStableFunc(items, func(a, b *element) int { return cmp.Compare(ids[a], ids[b]) })
	return items
}
