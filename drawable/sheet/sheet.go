// Package sheet loads sprite sheets and plays their animations.
//
// A [Sheet] is a list of frames, cut from a [Grid] or read from the JSON that
// Aseprite or TexturePacker exports. Each frame is an ordinary [drawable.Image],
// upright and of its full size, however it was packed. A frame that was packed
// whole shares the sheet's pixels; one that was trimmed or turned is restored
// once, as it loads. Package sheet/aseprite makes a Sheet of Aseprite's own files.
//
// An [Animation] has no state: it maps a time to a frame.
package sheet

import (
	"fmt"
	"image"
	"time"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
)

// Limits of one sheet, with all its files. Errors about them match [render.ErrLimit].
const (
	MaxJSONSize = 32 << 20 // bytes
	MaxPages    = 256
	// MaxPagePixels is the most pixels in all the pages together.
	MaxPagePixels = 1 << 28
	// MaxFrames also limits the number of animations, of slices and of slice keys.
	MaxFrames = 1 << 16
)

func overLimit(what string, limit int) error {
	return fmt.Errorf("%s is %w of %d", what, render.ErrLimit, limit)
}

// Frame is one picture of a sheet.
type Frame struct {
	Name          string
	Index         int // in the sheet's Frames
	Image         drawable.Image
	Width, Height int
	Duration      time.Duration
	// OriginX and OriginY are the file's pivot or anchor, as fractions of the size.
	OriginX, OriginY float64
	// The nine-slice borders, in pixels, from a slice or from the JSON's borders or scale9Borders.
	Left, Top, Right, Bottom int
}

// Props returns the properties that show f with its origin at (0, 0).
func (f Frame) Props() drawable.Props {
	return drawable.Props{Image: f.Image, OriginX: f.OriginX, OriginY: f.OriginY}
}

// Mirrored returns the properties that show f mirrored about its origin, so that a
// character turns round where it stands. With a flip of 0 it is [Frame.Props].
func (f Frame) Mirrored(flip drawable.Flip) drawable.Props {
	p := f.Props()
	p.Flip = flip
	// A flip stays inside the image's rectangle, so the origin follows its pixel to the other side.
	if flip&drawable.FlipX != 0 {
		p.OriginX = 1 - p.OriginX
	}
	if flip&drawable.FlipY != 0 {
		p.OriginY = 1 - p.OriginY
	}
	return p
}

// NineSlice returns the shape that stretches f to a size and keeps its borders.
func (f Frame) NineSlice(width, height float64) drawable.NineSlice {
	return drawable.NineSlice{Width: width, Height: height, Left: f.Left, Top: f.Top, Right: f.Right, Bottom: f.Bottom}
}

// setCenter gives f the borders that lie round center.
func (f *Frame) setCenter(center image.Rectangle) {
	f.Left, f.Top = min(max(center.Min.X, 0), f.Width), min(max(center.Min.Y, 0), f.Height)
	f.Right = min(max(f.Width-center.Max.X, 0), f.Width-f.Left)
	f.Bottom = min(max(f.Height-center.Max.Y, 0), f.Height-f.Top)
}

// Sheet is the frames and animations of one sprite sheet. Treat its lists as
// read-only. [Sheet.Slice] and [Sheet.Release] need the system to themselves.
type Sheet struct {
	// Frames and Animations are in the order of the files. Names may repeat.
	Frames     []Frame
	Animations []Animation

	name       string
	sys        *drawable.System
	taken      []drawable.Image
	numbers    []int // by which slice keys know each frame
	frames     map[string]int
	animations map[string]int
	slices     map[string]KeyedSlice
	cuts       map[cut]drawable.Image
}

func newSheet(sys *drawable.System, name string) *Sheet {
	return &Sheet{
		name: name, sys: sys, frames: map[string]int{}, animations: map[string]int{},
		slices: map[string]KeyedSlice{}, cuts: map[cut]drawable.Image{},
	}
}

// Frame returns the first frame with a name.
func (s *Sheet) Frame(name string) (Frame, error) {
	i, ok := s.frames[name]
	if !ok {
		return Frame{}, fmt.Errorf("%s: no frame is named %.200q", s.name, name)
	}
	return s.Frames[i], nil
}

// Animation returns the first tag or animation with a name.
func (s *Sheet) Animation(name string) (Animation, error) {
	i, ok := s.animations[name]
	if !ok {
		return Animation{}, fmt.Errorf("%s: no animation is named %.200q", s.name, name)
	}
	if len(s.Animations[i].frames) == 0 {
		return Animation{}, fmt.Errorf("%s: none of the frames of animation %.200q was exported", s.name, name)
	}
	return s.Animations[i], nil
}

// Release frees every image that the sheet took. Calling it again does nothing.
func (s *Sheet) Release() {
	for _, h := range s.taken {
		_ = s.sys.ReleaseImage(h) // It is stale if it went with its page, or two frames share it.
	}
	s.taken = nil
	clear(s.cuts)
}

// take notes an image for Release.
func (s *Sheet) take(h drawable.Image, err error) (drawable.Image, error) {
	if err == nil {
		s.taken = append(s.taken, h)
	}
	return h, err
}

func (s *Sheet) addFrame(f Frame) {
	f.Index = len(s.Frames)
	keepFirst(s.frames, f.Name, f.Index)
	s.Frames = append(s.Frames, f)
}

func (s *Sheet) addAnimation(a Animation) {
	keepFirst(s.animations, a.Name, len(s.Animations))
	s.Animations = append(s.Animations, a)
}

func keepFirst[V any](m map[string]V, name string, v V) {
	if _, ok := m[name]; !ok {
		m[name] = v
	}
}
