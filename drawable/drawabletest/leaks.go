package drawabletest

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
)

// CheckLeaks fails tb if, when it ends, sys holds an id, an image, a geometry or a
// material that it does not hold now.
// Cleanups that are registered later run first, and may release them.
func CheckLeaks(tb testing.TB, sys *drawable.System) {
	tb.Helper()
	mark := NewMark(sys)
	tb.Cleanup(func() {
		tb.Helper()
		if leaks := mark.Leaks(); !leaks.Empty() {
			tb.Error(leaks)
		}
	})
}

// Mark is what a system held at one moment, such as before a room was entered.
type Mark struct {
	sys        *drawable.System
	ids        map[drawable.ID]bool
	images     map[drawable.Image]bool
	geometries map[drawable.Geometry]bool
	materials  map[drawable.Material]bool
}

// NewMark records what sys holds now.
func NewMark(sys *drawable.System) Mark {
	return Mark{sys, setOf(sys.IDs()), setOf(sys.Images()), setOf(sys.Geometries()), setOf(sys.Materials())}
}

func setOf[T comparable](list []T) map[T]bool {
	set := make(map[T]bool, len(list))
	for _, item := range list {
		set[item] = true
	}
	return set
}

func without[T comparable](list []T, set map[T]bool) []T {
	return slices.DeleteFunc(list, func(item T) bool { return set[item] })
}

// Leaks returns what was taken since the mark and has not been released.
func (m Mark) Leaks() Leaks {
	return Leaks{
		IDs:        without(m.sys.IDs(), m.ids),
		Images:     without(m.sys.Images(), m.images),
		Geometries: without(m.sys.Geometries(), m.geometries),
		Materials:  without(m.sys.Materials(), m.materials),
		sys:        m.sys,
	}
}

// Leaks is what was never released.
type Leaks struct {
	IDs        []drawable.ID // in order of acquisition
	Images     []drawable.Image
	Geometries []drawable.Geometry
	Materials  []drawable.Material

	sys *drawable.System
}

// Empty reports whether there are none.
func (l Leaks) Empty() bool { return len(l.IDs)+len(l.Images)+len(l.Geometries)+len(l.Materials) == 0 }

// String lists the first few of each kind, with enough about each to recognise it.
func (l Leaks) String() string {
	if l.Empty() {
		return "no leaks"
	}
	lines := slices.Concat([]string{"never released:"}, firstFew(l.IDs, l.describeID), firstFew(l.Images, l.describeImage),
		firstFew(l.Geometries, drawable.Geometry.String), firstFew(l.Materials, drawable.Material.String))
	return strings.Join(lines, "\n  ")
}

func firstFew[T any](items []T, describe func(T) string) (lines []string) {
	const few = 20
	for i, item := range items {
		if i == few {
			return append(lines, fmt.Sprintf("and %d more", len(items)-few))
		}
		lines = append(lines, describe(item))
	}
	return lines
}

func (l Leaks) describeID(id drawable.ID) string {
	p, err := l.sys.Props(id)
	if err != nil {
		return id.String()
	}
	what := "sprite"
	if _, ok := l.sys.Group(id); ok {
		what = "group"
	} else if shape := l.sys.Shape(id); shape != nil {
		what = fmt.Sprintf("%T", shape)
	}
	if p.Image != (drawable.Image{}) {
		what += " of " + p.Image.String()
	}
	if material := l.sys.Material(id); material != (drawable.Material{}) {
		what += " with " + material.String()
	}
	if parent := l.sys.Parent(id); parent != (drawable.ID{}) {
		what += " in " + parent.String()
	}
	return fmt.Sprintf("%v: %s at (%g, %g), z %g", id, what, p.X, p.Y, p.Z)
}

func (l Leaks) describeImage(h drawable.Image) string {
	info, err := l.sys.ImageInfo(h)
	if err != nil {
		return h.String()
	}
	what := "pixels"
	if _, ok := l.sys.Target(h); ok {
		what = "render target"
	} else if info.Whole != h {
		what = "part of " + info.Whole.String()
	}
	return fmt.Sprintf("%v: %dx%d %s", h, info.Width, info.Height, what)
}
