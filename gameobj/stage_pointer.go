package gameobj

import (
	"slices"

	"github.com/multiplane2d/multiplane/drawable"
)

// Pointer is the mouse, or a finger, during one tick. The zero Pointer is off the screen.
type Pointer struct {
	// X and Y are on the screen.
	X, Y   float64
	Inside bool
	// Down is whether the main button is held.
	Down bool
	// Pressed is whether it went down since the last tick. It may be left out, but
	// then taps in two ticks running look like one long press. With Down false it is
	// a tap that is over already.
	Pressed bool
	// RightPressed is whether the other button went down since the last tick.
	RightPressed bool
	// Wheel is the notches scrolled downward since the last tick.
	Wheel float64
}

// Input is a source of pointer events whose buttons have the type B, such as *engine.Input.
type Input[B any] interface {
	Mouse() (x, y float64, inside bool)
	Wheel() (x, y float64)
	Down(B) bool
	Pressed(B) bool
}

// ReadPointer returns the pointer as an input has it in this tick:
//
//	gameobj.ReadPointer(&e.Input, engine.MouseLeft, engine.MouseRight)
func ReadPointer[B any](in Input[B], left, right B) Pointer {
	p := Pointer{Down: in.Down(left), Pressed: in.Pressed(left), RightPressed: in.Pressed(right)}
	p.X, p.Y, p.Inside = in.Mouse()
	_, p.Wheel = in.Wheel()
	return p
}

// Aim is what the pointer is on.
type Aim struct {
	// Over is the value that the game added, so it can be compared, or asserted to the
	// game's own type. It is nil over a room's background and walk-behinds.
	Over Element
	// Name is that of the Item, or else of Over, or else of the Hotspot.
	Name string
	// Item is set by [Stage.Point] over an item of an [Inventory].
	Item *Item
	// Clicked is set by [Stage.Point] for one tick: as the pointer goes down, or for
	// a [Button] as it comes up. Empty cells and disabled widgets are never clicked.
	Clicked bool
	// RightClicked is set by [Stage.Point] as the other button goes down. It works no control.
	RightClicked bool

	// InRoom is whether the pointer reaches the room. If so, X and Y are the pixel
	// of the room that it is on, and Hotspot is the one painted there.
	InRoom  bool
	X, Y    float64
	Hotspot uint8
}

func (n *node) aim() Aim { return Aim{Over: n.element, Name: n.element.name()} }

// touch is the pointer as one control feels it.
type touch struct {
	at                      vec // in the control's own space
	over, moved             bool
	pressed, held, released bool // of a press that began on the control
	wheel                   float64
}

// mouse is what a stage remembers of the pointer.
type mouse struct {
	Pointer
	hovered, grabbed drawable.ID // controls
	// clicks are those that Point has yet to return. One tick can both end a click on
	// a button and begin one elsewhere, and Point returns one at a time.
	clicks []Aim
	hits   []drawable.Hit // reused
}

// At returns what was at a point of the screen after the last update, and
// disturbs nothing. What is on the screen is hit anywhere in its box, and what is
// in the room only on its pixels.
func (s *Stage) At(x, y float64) Aim {
	p := vec{x, y}
	if s.closed() || !p.finite() || !p.corner().In(s.Bounds()) {
		return Aim{}
	}
	rooms := len(s.screen.Views) - viewsOverRoom
	if hit, ok := s.sys.Hit(s.through(rooms), x, y, drawable.ByBox); ok {
		if control, _ := s.controlOf(hit.ID); control != nil {
			return control.self().aim()
		}
		if fixture, ok := s.fixtures.owner(hit.ID); ok {
			return fixture.self().aim()
		}
	}
	for i, view := range slices.Backward(s.screen.Views[:rooms]) {
		if !s.hasRoom() || !p.corner().In(view.Viewport) {
			continue
		}
		pixel := p.corner()
		world := vecOf(pixel).plus(vec{0.5, 0.5})
		world.x, world.y = s.screen.ToWorld(view, world.x, world.y)
		pixel = world.corner()
		if !pixel.In(s.room.Bounds()) {
			continue
		}
		aim := Aim{InRoom: true, X: float64(pixel.X), Y: float64(pixel.Y), Hotspot: s.room.hotspots.at(pixel)}
		aim.Name = s.room.Hotspots[aim.Hotspot]
		if thing, ok := s.thingAt(s.through(i), x, y); ok {
			aim.Over, aim.Name = thing.self().element, thing.name()
		}
		return aim
	}
	return Aim{}
}

func (s *Stage) thingAt(screen drawable.Screen, x, y float64) (Thing, bool) {
	front, ok := s.sys.Hit(screen, x, y, drawable.ByPixel)
	if !ok {
		return nil, false
	}
	if s.room.HitsByBox {
		// A walk-behind still hides things only where it has pixels.
		s.mouse.hits = s.sys.AppendHits(s.mouse.hits[:0], screen, x, y, drawable.ByBox)
		for _, hit := range s.mouse.hits {
			if thing, ok := s.room.things.owner(hit.ID); ok || hit.ID == front.ID {
				return thing, ok
			}
		}
	}
	return s.room.things.owner(front.ID)
}

// through returns the screen with only one of its views.
func (s *Stage) through(view int) drawable.Screen {
	screen := s.screen
	screen.Views = screen.Views[view : view+1]
	return screen
}

// guiHolding returns the GUI that id is or is a part of, or nil.
func (s *Stage) guiHolding(id drawable.ID) *GUI {
	if fixture, ok := s.fixtures.owner(id); ok {
		return guiOf(fixture)
	}
	return nil
}

// controlOf returns the control that id is or is a part of, or nil, and whether it
// heeds the pointer.
func (s *Stage) controlOf(id drawable.ID) (c Control, enabled bool) {
	g := s.guiHolding(id)
	if g == nil {
		return nil, false
	}
	c, ok := g.controls.owner(id)
	if !ok {
		return nil, false
	}
	return c, !g.Disabled && !c.AsWidget().Disabled && g.shows() && c.AsWidget().shows()
}

// Point moves the cursor, works the controls, and returns what the pointer is on.
// Call it once a tick, before Update. A control that is pressed keeps the pointer
// until it lets go, wherever it wanders.
func (s *Stage) Point(p Pointer) Aim {
	m := &s.mouse
	if !(vec{p.X, p.Y}).finite() {
		p.X, p.Y, p.Inside = m.X, m.Y, false
	}
	if p.Pressed && m.Down {
		// The last press ended unseen, where the pointer then was.
		m.note(s.follow(Pointer{X: m.X, Y: m.Y, Inside: m.Inside}))
	}
	if p.Pressed && !p.Down {
		m.note(s.follow(Pointer{X: p.X, Y: p.Y, Inside: p.Inside, Down: true}))
	}
	aim := s.follow(p)
	aim.RightClicked = p.RightPressed && p.Inside
	m.note(aim)
	if len(m.clicks) > 0 {
		aim = m.clicks[0]
		m.clicks = slices.Delete(m.clicks, 0, 1)
	}
	return aim
}

// note keeps aim if it is a click.
func (m *mouse) note(aim Aim) {
	if aim.Clicked || aim.RightClicked {
		m.clicks = append(m.clicks, aim)
	}
}

// follow takes the pointer to its next state, which is at most one press or one
// release away from the last.
func (s *Stage) follow(p Pointer) Aim {
	m, last := &s.mouse, s.mouse.Pointer
	m.Pointer = p
	m.hovered = drawable.ID{}
	var aim Aim
	if p.Inside {
		aim = s.At(p.X, p.Y)
	}
	var under drawable.ID
	if aim.Over != nil {
		under = aim.Over.ID()
	}
	pressed := p.Down && !last.Down
	if pressed {
		m.grabbed = under
	}
	if s.closed() {
		return aim
	}

	control, enabled := s.controlOf(m.grabbed)
	holding := enabled
	if !holding {
		control, enabled = s.controlOf(under)
	}
	if !holding || !p.Down {
		m.grabbed = drawable.ID{}
	}
	if !enabled {
		g := s.guiHolding(under)
		disabled := control != nil || g != nil && g.Disabled
		aim.Clicked = pressed && p.Inside && !disabled
		return aim
	}

	aim = control.self().aim()
	aim.Clicked = pressed
	front := s.screen.Views[len(s.screen.Views)-viewsOverRoom]
	x, y, err := s.sys.ToLocal(s.screen, front, control.ID(), p.X, p.Y)
	if err != nil {
		return aim // it has no size, or props that Update reports
	}
	t := touch{
		at:       vec{x, y},
		over:     under == control.ID(),
		moved:    p.X != last.X || p.Y != last.Y,
		pressed:  pressed,
		held:     holding && p.Down,
		released: holding && !p.Down,
		wheel:    p.Wheel,
	}
	if t.over {
		m.hovered = under
	}
	return control.touch(t, aim)
}
