package drawabletest

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
)

// CheckLeaks fails tb if, when it ends, sys holds an id or an image that it does
// not hold now, or more geometries or materials.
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
	sys    *drawable.System
	ids    map[drawable.ID]bool
	images map[drawable.Image]bool

	geometries, materials int
}

// NewMark records what sys holds now.
func NewMark(sys *drawable.System) Mark {
	return Mark{sys, setOf(sys.IDs()), setOf(sys.Images()), sharedGeometries(sys), sys.Usage().Materials}
}

// sharedGeometries leaves out the meshes that drawables own, which go when those do.
func sharedGeometries(sys *drawable.System) int {
	n := sys.Usage().Geometries
	for _, id := range sys.IDs() {
		if n == 0 {
			break
		}
		if _, own := sys.Shape(id).(drawable.Mesh); own {
			n--
		}
	}
	return n
}

func setOf[T comparable](list []T) map[T]bool {
	set := make(map[T]bool, len(list))
	for _, item := range list {
		set[item] = true
	}
	return set
}

// Leaks returns what was taken since the mark and has not been released.
func (m Mark) Leaks() Leaks {
	return Leaks{
		IDs:        slices.DeleteFunc(m.sys.IDs(), func(id drawable.ID) bool { return m.ids[id] }),
		Images:     slices.DeleteFunc(m.sys.Images(), func(h drawable.Image) bool { return m.images[h] }),
		Geometries: max(sharedGeometries(m.sys)-m.geometries, 0),
		Materials:  max(m.sys.Usage().Materials-m.materials, 0),
		sys:        m.sys,
	}
}

// Leaks is what was never released.
type Leaks struct {
	IDs    []drawable.ID // in order of acquisition
	Images []drawable.Image
	// Geometries and Materials, commands included, are how many more there are than at
	// the mark. So releasing one that is older than the mark hides one that leaked.
	Geometries, Materials int

	sys *drawable.System
}

// Empty reports whether there are none.
func (l Leaks) Empty() bool { return len(l.IDs)+len(l.Images)+l.Geometries+l.Materials == 0 }

// String lists the first few of each kind, with enough about each to recognise it.
func (l Leaks) String() string {
	if l.Empty() {
		return "no leaks"
	}
	lines := slices.Concat([]string{"never released:"}, firstFew(l.IDs, l.describeID), firstFew(l.Images, l.describeImage))
	if l.Geometries > 0 {
		lines = append(lines, fmt.Sprint("geometries: ", l.Geometries))
	}
	if l.Materials > 0 {
		lines = append(lines, fmt.Sprint("materials: ", l.Materials))
	}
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
