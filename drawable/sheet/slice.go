package sheet

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"slices"

	"github.com/multiplane2d/multiplane/drawable"
)

// Slice is a named rectangle of an Aseprite frame: a sprite, a panel or a hit box.
type Slice struct {
	// Frame is the part of Bounds that lies on the frame, with the slice's name,
	// pivot and borders. If no part does, it has the zero Image.
	Frame
	// Bounds is in pixels of the whole frame, and empty where the slice is absent.
	Bounds image.Rectangle
	Data   string // the artist's "user data"
}

type cut struct {
	from drawable.Image
	rect image.Rectangle
}

// Slice returns the first slice with a name, as it is on Frames[frame]. Its image
// shares the frame's pixels, and asking again allocates nothing.
func (s *Sheet) Slice(name string, frame int) (Slice, error) {
	slice, ok := s.slices[name]
	if !ok {
		return Slice{}, fmt.Errorf("%s: no slice is named %.200q", s.name, name)
	}
	if frame < 0 || frame >= len(s.Frames) {
		return Slice{}, fmt.Errorf("%s: there is no frame %d, only %d frames", s.name, frame, len(s.Frames))
	}
	on := s.Frames[frame]
	out := Slice{Frame: Frame{Name: name, Index: frame, Duration: on.Duration}}
	next, _ := slices.BinarySearchFunc(slice.Keys, s.numbers[frame]+1, func(k SliceKey, frame int) int { return cmp.Compare(k.Frame, frame) })
	if next == 0 {
		return out, nil
	}
	key := slice.Keys[next-1]
	out.Bounds, out.Data = key.Bounds, slice.Data
	c := cut{on.Image, out.Bounds.Intersect(image.Rect(0, 0, on.Width, on.Height))}
	if c.rect.Empty() {
		return out, nil
	}
	if _, ok := s.cuts[c]; !ok {
		part, err := s.take(s.sys.SubImage(c.from, c.rect))
		if err != nil {
			return Slice{}, fmt.Errorf("%s: slice %.200q: %w", s.name, name, err)
		}
		s.cuts[c] = part
	}
	out.Image = s.cuts[c]
	out.Width, out.Height = c.rect.Dx(), c.rect.Dy()
	corner := out.Bounds.Min.Sub(c.rect.Min) // the centre and the pivot count from here
	if key.Center != nil {
		out.setCenter(key.Center.Add(corner))
	}
	out.OriginX = (key.PivotX + float64(corner.X)) / float64(out.Width)
	out.OriginY = (key.PivotY + float64(corner.Y)) / float64(out.Height)
	return out, nil
}

// SliceNames returns the names of the slices, sorted.
func (s *Sheet) SliceNames() []string { return slices.Sorted(maps.Keys(s.slices)) }

func (s *Sheet) addSlice(slice KeyedSlice) {
	slice.Keys = slices.Clone(slice.Keys)
	slices.SortStableFunc(slice.Keys, func(a, b SliceKey) int { return cmp.Compare(a.Frame, b.Frame) })
	keepFirst(s.slices, slice.Name, slice)
}
