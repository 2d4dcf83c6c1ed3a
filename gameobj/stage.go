package gameobj

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"time"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
)

// A Fixture is something that stays on the screen whatever the camera does: a
// [*GUI], an [*Overlay], a [*Speech], or a game's own type that embeds one.
type Fixture interface {
	Element
	// asGUI returns the *GUI, or nil for any other fixture. Naming that type here would
	// link the controls into every game, since a character refers to a Speech.
	asGUI() Element
}

// guiOf returns nil for a fixture that is no GUI.
func guiOf(f Fixture) *GUI {
	g, _ := f.asGUI().(*GUI)
	return g
}

// A Stage is all that the player sees. From back to front: the room through the
// Camera and then the Insets, the fixtures, a transition, the Cursor, the Tint and
// a fade. Changes to its fields show after the next [Stage.Update].
//
// Among the fixtures, GUIs and overlays go by Z, and speech is in front of both. At equal Z an overlay
// is in front of a GUI, and otherwise the last added is. Clicks go through an inset to the room. The
// stage's views name their layers, so other top-level drawables of the system do not show in them.
type Stage struct {
	// Width and Height are the game's resolution.
	Width, Height int
	Camera        Camera
	// Insets are more cameras on the room, for a picture in the picture.
	Insets []Camera
	Cursor Cursor
	// Tint lies over the whole screen, as thickly as its alpha says.
	Tint color.NRGBA
	// Narrator shows what [Stage.Say] has nobody say.
	Narrator Speech
	// Dialog shows the options of [Stage.Offer].
	Dialog Dialog
	// FocusColor is that of the line round the control that has the focus. The default is white.
	FocusColor drawable.Color

	sys       *drawable.System
	screen    drawable.Screen
	room      *Room
	fixtures  family[Fixture]
	mouse     mouse
	focus     focus
	scripts   scripts
	typedInto *TextBox       // the last to be clicked
	clear     drawable.Image // one pixel

	// The layers, as the views name them.
	roomLayer [1]drawable.ID
	front     [2]drawable.ID // the fixtures, and the curtain
	glass     [1]drawable.ID // the cursor, the tint and the fade

	cursor, tint, veil drawable.ID
	curtain            curtain
	fade               fade
	shake              shake
}

// viewsOverRoom counts the views that follow the cameras': the front and the glass.
const viewsOverRoom = 2

// NewStage returns a black stage of the given resolution.
func NewStage(sys *drawable.System, width, height int) (*Stage, error) {
	if err := render.CheckOutputSize(width, height); err != nil {
		return nil, err
	}
	s := &Stage{Width: width, Height: height, sys: sys}
	s.front = [...]drawable.ID{sys.AcquireGroup(), sys.AcquireGroup()}
	s.glass[0] = sys.AcquireGroup()
	s.fixtures.home = home{sys: sys, group: s.front[0], screen: s}
	s.fixtures.prepareForText()
	var err error
	s.clear, err = sys.AddImage(image.NewRGBA(image.Rect(0, 0, 1, 1)))
	err = cmp.Or(err,
		s.curtain.hang(sys, s.front[1]),
		sys.SetGroup(s.front[0], drawable.Group{Offstage: true}),
		sys.Set(s.glass[0], drawable.Props{Passthrough: true}),
		acquireIn(sys, s.glass[0], &s.cursor, &s.tint, &s.veil),
		s.Update(0))
	if err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// Bounds returns the screen's rectangle.
func (s *Stage) Bounds() image.Rectangle { return image.Rectangle{Max: image.Pt(s.Width, s.Height)} }

// Scene returns what to draw. Its first view is the Camera's, if there is a room.
// The views are reused by the next Update.
func (s *Stage) Scene() (*drawable.System, drawable.Screen) { return s.sys, s.screen }

// Room returns the room that was last entered, or nil.
func (s *Stage) Room() *Room { return s.room }

func (s *Stage) closed() bool  { return !s.sys.Alive(s.glass[0]) }
func (s *Stage) hasRoom() bool { return s.room != nil && !s.room.closed() }

// shows reports whether a thing is in the stage's room.
func (s *Stage) shows(t Thing) bool { return s.hasRoom() && s.room.things.holds(t) }

// Enter shows a room, or with nil none, and closes the one that it leaves. Then it
// adds things to the new room, such as the player. To change by degrees, call
// [Stage.BeginTransition] first.
func (s *Stage) Enter(room *Room, things ...Thing) error {
	switch {
	case s.closed() || room != nil && room.closed():
		return ErrClosed
	case room == nil && len(things) > 0:
		return fmt.Errorf("%w room for things to enter: nil", drawable.ErrInvalid)
	case room != nil && room.sys != s.sys:
		return fmt.Errorf("%w room: it belongs to another system", drawable.ErrInvalid)
	}
	if s.room != nil && s.room != room {
		s.room.Close()
	}
	s.room = room
	s.compose(s.shake.offset())
	if room == nil {
		return nil
	}
	return room.Add(things...)
}

// Add puts fixtures on the screen, taking them out of any other place.
func (s *Stage) Add(fixtures ...Fixture) error {
	if s.closed() {
		return ErrClosed
	}
	return s.fixtures.add(fixtures)
}

// Remove takes a fixture off the screen, if it is there, and releases its drawables.
func (s *Stage) Remove(f Fixture) { s.fixtures.remove(f) }

// Update moves the scripts, the room, the fixtures and the effects on by dt, and
// pushes them all. With a dt of 0 it only pushes. What cannot be drawn is left out, and the
// rest is updated all the same. The error names the first.
func (s *Stage) Update(dt time.Duration) (err error) {
	if s.closed() {
		return ErrClosed
	}
	dt = max(dt, 0)
	if dt > 0 {
		err = s.scripts.advance(dt)
	}
	if s.closed() { // by a script
		return err
	}
	if s.hasRoom() {
		err = cmp.Or(err, s.room.Update(dt))
	}
	s.shake.advance(dt)
	s.fade.advance(dt)
	s.advanceFocus(dt)
	s.compose(s.shake.offset())
	return cmp.Or(err,
		s.fixtures.update(dt),
		s.pushFocus(),
		s.curtain.update(dt, s.Bounds()),
		s.Cursor.update(s.sys, s.cursor, dt, s.mouse.Pointer),
		Panel{Color: s.Tint}.push(s.sys, s.tint, s.Bounds()),
		Panel{Color: s.fade.color()}.push(s.sys, s.veil, s.Bounds()))
}

func (s *Stage) viewOf(c Camera) drawable.View {
	c.Viewport = cmp.Or(c.Viewport, s.Bounds())
	view := c.View(s.room)
	view.Layers = s.roomLayer[:]
	return view
}

// compose makes the screen, with all but the glass moved by an offset.
func (s *Stage) compose(offset image.Point) {
	views := s.screen.Views[:0]
	if s.hasRoom() {
		s.roomLayer[0] = s.room.layer
		views = append(views, s.viewOf(s.Camera))
		for _, inset := range s.Insets {
			views = append(views, s.viewOf(inset))
		}
	}
	views = append(views, drawable.View{Viewport: s.Bounds(), Layers: s.front[:]})
	for i := range views {
		views[i].Viewport = views[i].Viewport.Add(offset)
	}
	views = append(views, drawable.View{Layers: s.glass[:]})
	s.screen = drawable.Screen{Width: s.Width, Height: s.Height, Background: black(), Views: views}
}

func black() color.NRGBA { return color.NRGBA{A: 255} }

// Close stops the scripts, closes the room, and releases every id and image that the stage took. The
// fixtures can go on to another stage. Closing twice does no harm.
func (s *Stage) Close() {
	s.StopScripts()
	if s.room != nil {
		s.room.Close()
	}
	s.fixtures.clear()
	s.curtain.lift()
	// These fail only for what is released already.
	_ = s.sys.ReleaseImage(s.clear)
	for _, layer := range [...]drawable.ID{s.front[0], s.front[1], s.glass[0]} {
		_ = s.sys.Release(layer)
	}
	s.room, s.screen.Views, s.mouse.clicks = nil, nil, nil
}
