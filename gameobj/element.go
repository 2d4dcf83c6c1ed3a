package gameobj

import (
	"cmp"
	"fmt"
	"image"
	"reflect"
	"slices"
	"time"

	"github.com/multiplane2d/multiplane/drawable"
)

// An Element is anything that shows: a [Thing] in a room, a [Fixture] on the
// screen or a [Control] in a GUI. It is in one place at a time, and must not be
// copied while it is there.
type Element interface {
	// ID returns the drawable that is the element or holds its parts. It is new for
	// each place that the element goes to, and zero outside one.
	ID() drawable.ID

	self() *node
	name() string
	// enter takes drawables in the element's new home.
	enter() error
	// update moves time on and pushes.
	update(dt time.Duration) error
	// leave releases what does not go with the element's id, and forgets its home.
	leave()
	// exchange saves the element to a state, or restores it from one.
	exchange(x exchange, state *ElementState)
}

// home is where the members of a family show. That of a GUI is zero until the GUI
// is on a stage.
type home struct {
	sys    *drawable.System
	group  drawable.ID
	room   *Room // or nil, on the screen
	unseen bool  // the members are the controls of a GUI that does not show

	// screen is the *Stage, or nil in a room. Naming that type here would link the stage's
	// dialog and controls into games that have only a room.
	screen interface{ Bounds() image.Rectangle }
	// newText is nil until [home.prepareForText].
	newText func() shownText
}

// stage returns nil in a room.
func (h *home) stage() *Stage {
	s, _ := h.screen.(*Stage)
	return s
}

// node is an element's place in a family.
type node struct {
	// element is the value that the game added. It is kept as an Element because
	// converting one interface to another allocates now and then, to fill a cache.
	element Element
	family  interface{ drop(*node) }
	index   int // in the family's list
	home    *home
	id      drawable.ID
	ground  image.Rectangle // the cells that a thing blocks, as its room last listed them
}

// ID implements [Element].
func (n *node) ID() drawable.ID { return n.id }

func (n *node) self() *node { return n }

// footprint is empty, for the things that block no ground.
func (n *node) footprint() image.Rectangle { return image.Rectangle{} }

// adopt makes id the element's own.
func (n *node) adopt(id drawable.ID) error {
	n.id = id
	return n.home.sys.SetParent(id, n.home.group)
}

// acquireIn gives each part a new drawable in a group.
func acquireIn(sys *drawable.System, group drawable.ID, parts ...*drawable.ID) (err error) {
	for _, part := range parts {
		*part = sys.Acquire()
		err = cmp.Or(err, sys.SetParent(*part, group))
	}
	return err
}

// isNil also sees a nil pointer inside an Element that is not nil.
func isNil[E Element](e E) bool {
	v := reflect.ValueOf(e)
	return !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil()
}

// A family is the elements of a room, a stage or a GUI, in the order they came.
// It keeps the values that it was given, so a game gets its own types back.
type family[E Element] struct {
	home
	// list has a nil where a member has left, so that removing many costs no more than adding them.
	list []E
	gaps int
}

// members returns them in order, until the family next changes.
func (f *family[E]) members() []E {
	if f.gaps > 0 {
		f.closeGaps()
	}
	return f.list
}

func (f *family[E]) closeGaps() {
	f.list, f.gaps = slices.DeleteFunc(f.list, func(e E) bool { return any(e) == nil }), 0
	for i, e := range f.list {
		e.self().index = i
	}
}

func (f *family[E]) holds(e E) bool { return !isNil(e) && e.self().home == &f.home }

func (f *family[E]) add(elements []E) error {
	for _, e := range elements {
		if isNil(e) {
			return fmt.Errorf("%w element: nil", drawable.ErrInvalid)
		}
		if f.holds(e) {
			continue
		}
		n := e.self()
		if n.family != nil {
			n.family.drop(n)
		}
		*n = node{element: e, family: f, index: len(f.list), home: &f.home}
		f.list = append(f.list, e)
		if f.sys == nil {
			continue
		}
		if err := e.enter(); err != nil {
			f.drop(n)
			return err
		}
	}
	return nil
}

func (f *family[E]) remove(e E) {
	if f.holds(e) {
		f.drop(e.self())
	}
}

func (f *family[E]) drop(n *node) {
	// A copy of a member has its index, but is not in the list.
	if n.index < len(f.list) && any(f.list[n.index]) != nil && f.list[n.index].self() == n {
		f.release(f.list[n.index])
		clear(f.list[n.index : n.index+1])
		f.gaps++
	}
	*n = node{}
	if 2*f.gaps > len(f.list) {
		f.closeGaps()
	}
}

// release frees a member's drawables.
func (f *family[E]) release(e E) {
	if n := e.self(); f.sys != nil {
		e.leave()
		_ = f.sys.Release(n.id) // fails only if the game released it already
		n.id = drawable.ID{}
	}
}

func (f *family[E]) clear() {
	for _, e := range f.members() {
		f.release(e)
		*e.self() = node{}
	}
	f.list = nil
}

// update updates every member, and returns the first error.
func (f *family[E]) update(dt time.Duration) (err error) {
	for i, e := range f.members() {
		if fault := e.update(dt); fault != nil && err == nil {
			err = fmt.Errorf("thing %d %q: %w", i, e.name(), fault)
		}
	}
	return err
}

// owner returns the member that id is, or is a part of.
func (f *family[E]) owner(id drawable.ID) (member E, ok bool) {
	for parent := f.sys.Parent(id); parent != f.group; id, parent = parent, f.sys.Parent(parent) {
		if parent == (drawable.ID{}) {
			return member, false
		}
	}
	for _, e := range f.members() {
		if e.ID() == id {
			return e, true
		}
	}
	return member, false
}
