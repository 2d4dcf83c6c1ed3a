package sheet

import (
	"image"

	"github.com/multiplane2d/multiplane/drawable"
)

// Contents is what a loader of another format hands to [New].
type Contents struct {
	// Frames need an Image of the system, with its Width and Height. Several may share one.
	Frames []Frame
	Tags   []Tag
	Slices []KeyedSlice
}

// Tag names the frames from From to To, both included, as an animation. Those that
// the sheet lacks are left out.
type Tag struct {
	Name      string
	From, To  int
	Direction Direction
	Repeat    int
}

// KeyedSlice is a [Slice] on every frame.
type KeyedSlice struct {
	Name, Data string
	Keys       []SliceKey
}

// SliceKey is how a slice lies from one frame until that of the next key.
type SliceKey struct {
	Frame  int
	Bounds image.Rectangle
	// Center is the middle of a nine-slice, or nil. It and the pivot count from the corner of Bounds.
	Center         *image.Rectangle
	PivotX, PivotY float64
}

// New makes a sheet that owns the images of its frames. Its errors begin with name.
func New(sys *drawable.System, name string, contents Contents) *Sheet {
	s := newSheet(sys, name)
	for i, f := range contents.Frames {
		s.addFrame(f)
		s.taken = append(s.taken, f.Image)
		s.numbers = append(s.numbers, i)
	}
	all := NewAnimation(s.Frames, 0)
	for _, tag := range contents.Tags {
		a := all.part(span{max(tag.From, 0), min(tag.To, len(s.Frames)-1) + 1})
		a.Name, a.Direction, a.Repeat = tag.Name, tag.Direction, tag.Repeat
		s.addAnimation(a)
	}
	for _, slice := range contents.Slices {
		s.addSlice(slice)
	}
	return s
}
