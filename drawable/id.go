package drawable

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/multiplane2d/multiplane/drawable/internal/handles"
	"github.com/multiplane2d/multiplane/render"
)

// Limits of one system. Errors about them match [render.ErrLimit].
const (
	// MaxDrawables is also the most images, the most geometries and the most materials.
	MaxDrawables  = handles.MaxLive
	MaxGroupDepth = 256
	// MaxParts is the most particles or triangles that one drawable may have.
	MaxParts = 1 << 22
)

var (
	// ErrStale is matched when an ID or a handle is zero, was released, or is another system's.
	ErrStale = errors.New("released or never acquired")
	// ErrInvalid is matched when a value cannot be drawn: NaN, a parent cycle.
	ErrInvalid = errors.New("invalid")
)

// ID names a drawable of one system. Once released it stays stale for ever, even when its
// slot has a new owner. The zero ID is stale.
type ID struct{ handle handles.Handle }

// overLimit is what Acquire returns when there is no room.
var overLimit = ID{handles.Invalid}

// Slot returns the id's position in the slot vector. Live ids have distinct,
// small slots, so a game can keep its own data in a slice indexed by them.
func (id ID) Slot() int { return int(id.slot()) }

func (id ID) slot() uint32 { return id.handle.Slot() }

func (id ID) String() string { return id.handle.Describe("drawable") }

// Image names pixels that a system holds. Like an [ID], it stays stale for ever
// once released. The zero Image is none: a drawable with it draws nothing.
//
// An image that is edited after it has been in a frame takes twice its memory, because that frame keeps
// its pixels. [render.MaxImageSide] and [render.MaxImagePixels] limit its size.
type Image struct{ handle handles.Handle }

func (h Image) String() string { return h.handle.Describe("image") }

// Geometry names a [Mesh] that a system holds. It is a [Shape], which any number of
// drawables may share, and a renderer keeps one copy for them all. Like an ID, it
// stays stale for ever once released.
type Geometry struct{ handle handles.Handle }

func (h Geometry) String() string { return h.handle.Describe("geometry") }

// Material names a shader with values for its parameters, or a command. Any number
// of drawables, views and screens may share one. Like an ID, it stays stale for ever
// once released. The zero Material is none.
type Material struct{ handle handles.Handle }

func (h Material) String() string { return h.handle.Describe("material") }

func stale(id ID) error {
	if id == overLimit {
		return fmt.Errorf("Acquire gave no id: %w", tooMany("drawables"))
	}
	return staleHandle(id)
}

func staleHandle(h fmt.Stringer) error { return fmt.Errorf("%v: %w", h, ErrStale) }

func tooMany(kind string) error {
	return fmt.Errorf("live %s would be %w of %d", kind, render.ErrLimit, MaxDrawables)
}

// isNil is also true of a nil pointer in an interface, whose methods would panic.
func isNil(value any) bool {
	v := reflect.ValueOf(value)
	return !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil()
}

func invalid(id ID, problem string) error { return fmt.Errorf("%v is %w: %s", id, ErrInvalid, problem) }
