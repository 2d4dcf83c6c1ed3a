package gameobj

import (
	"fmt"
	"image"
	"image/color"
	"slices"
	"time"

	"github.com/multiplane2d/multiplane/drawable"
)

// State is all that changes on a stage as a game is played, as plain data that
// encoding/json saves and restores. It leaves out what the game sets up in the same way
// each time: scenery, views, panels, text styles, skins and whom the camera follows.
// Scripts and transitions are not in it either.
type State struct {
	Room     RoomState
	Things   []ElementState `json:",omitempty"`
	Fixtures []ElementState `json:",omitempty"`
	Cursor   ElementState
	Narrator SpeechState `json:",omitzero"`
	// Options are those of an open dialog.
	Options []string `json:",omitempty"`

	CameraX, CameraY, CameraZoom float64
	Tint                         color.NRGBA
	Fade                         FadeState `json:",omitzero"`
}

// FadeState is how far a fade has got.
type FadeState struct {
	Elapsed, Length time.Duration
	From            uint8
	To              color.NRGBA
}

// RoomState is a room's own fields. Its tables leave out the zeros at their ends.
type RoomState struct {
	Background                int
	BackgroundDuration, Shown time.Duration
	Baselines                 []float64     `json:",omitempty"`
	Areas                     []Area        `json:",omitempty"`
	Regions                   []Lighting    `json:",omitempty"`
	Hotspots                  []string      `json:",omitempty"`
	WalkToPoints              []image.Point `json:",omitempty"`
	Ambient                   Lighting      `json:",omitzero"`
	Edges                     image.Rectangle
}

// A Catalog lists the images and items that a [State] can name, which it does by their
// places in these lists. Restoring leaves an image that is not listed as it finds it,
// and drops an item that is not.
type Catalog struct {
	Images []drawable.Image
	Items  []*Item
}

// An exchange copies between live values and their saved form. One description of each
// element so serves both ways, and the two cannot drift apart.
type exchange struct {
	Catalog
	restoring bool
}

func carry[T any](x exchange, live, saved *T) {
	if x.restoring {
		*live = *saved
	} else {
		*saved = *live
	}
}

func carrySlice[T any](x exchange, live, saved *[]T) {
	if x.restoring {
		*live = slices.Clone(*saved)
	} else {
		*saved = slices.Clone(*live)
	}
}

func carryTable[T comparable](x exchange, live []T, saved *[]T) {
	if x.restoring {
		clear(live)
		copy(live, *saved)
		return
	}
	var zero T
	for len(live) > 0 && live[len(live)-1] == zero {
		live = live[:len(live)-1]
	}
	*saved = slices.Clone(live)
}

func (x exchange) factor(live *drawable.Factor, saved *float64) {
	if x.restoring {
		*live = drawable.Times(*saved)
	} else {
		*saved = live.Value()
	}
}

// carryListed saves a value as its place in a list, counted from 1. The zero value is 0,
// and one that is not listed is -1.
func carryListed[T comparable](x exchange, list []T, live *T, saved *int) {
	var none T
	switch {
	case x.restoring && *saved == 0:
		*live = none
	case x.restoring:
		if *saved > 0 && *saved <= len(list) {
			*live = list[*saved-1]
		}
	case *live == none:
		*saved = 0
	default:
		*saved = slices.Index(list, *live) + 1
		if *saved == 0 {
			*saved = -1
		}
	}
}

// State returns the room's own fields, without its things.
func (r *Room) State() (state RoomState) {
	r.exchange(exchange{}, &state)
	return state
}

// Restore sets the room's own fields.
func (r *Room) Restore(state RoomState) { r.exchange(exchange{restoring: true}, &state) }

func (r *Room) exchange(x exchange, state *RoomState) {
	carry(x, &r.Background, &state.Background)
	carry(x, &r.BackgroundDuration, &state.BackgroundDuration)
	carry(x, &r.shown, &state.Shown)
	carry(x, &r.Ambient, &state.Ambient)
	carry(x, &r.Edges, &state.Edges)
	carryTable(x, r.Baselines[:], &state.Baselines)
	carryTable(x, r.Areas[:], &state.Areas)
	carryTable(x, r.Regions[:], &state.Regions)
	carryTable(x, r.Hotspots[:], &state.Hotspots)
	carryTable(x, r.WalkToPoints[:], &state.WalkToPoints)
}

// State returns the stage as it is now, with its room and the things in it.
func (s *Stage) State(c Catalog) State {
	var state State
	s.exchange(exchange{Catalog: c}, &state)
	if s.Dialog.Open() {
		for _, o := range s.Dialog.options {
			state.Options = append(state.Options, o.Text)
		}
	}
	return state
}

// Restore stops the scripts and puts the stage back as it was, even in mid-walk. First
// enter the room that the state was taken in, with the same things, and add the same
// fixtures. Elements are matched by name, and those of one name by their order. If a saved
// one has no match, nothing changes and the error names it.
func (s *Stage) Restore(state State, c Catalog) error {
	if s.closed() {
		return ErrClosed
	}
	if err := checkMatches(s.savedThings(), state.Things); err != nil {
		return err
	}
	if err := checkMatches(s.savedFixtures(), state.Fixtures); err != nil {
		return err
	}
	s.StopScripts()
	s.curtain.lift()
	s.shake = shake{}
	s.exchange(exchange{Catalog: c, restoring: true}, &state)
	s.Offer(state.Options...)
	if s.Narrator.line != "" {
		s.addVoice(&s.Narrator)
	}
	for _, thing := range s.savedThings() {
		if speaker, ok := thing.(interface{ resumeSpeaking(*Stage) }); ok {
			speaker.resumeSpeaking(s)
		}
	}
	return s.Update(0)
}

func (c *Character) resumeSpeaking(s *Stage) {
	if c.Voice != nil && c.Voice.line != "" {
		s.addVoice(c.Voice)
	}
}

func (s *Stage) exchange(x exchange, state *State) {
	if s.hasRoom() {
		s.room.exchange(x, &state.Room)
	}
	exchangeAll(x, s.savedThings(), &state.Things)
	exchangeAll(x, s.savedFixtures(), &state.Fixtures)
	s.Cursor.exchange(x, &state.Cursor)
	s.Narrator.exchangeLine(x, &state.Narrator)
	carry(x, &s.Camera.X, &state.CameraX)
	carry(x, &s.Camera.Y, &state.CameraY)
	x.factor(&s.Camera.Zoom, &state.CameraZoom)
	carry(x, &s.Tint, &state.Tint)
	carry(x, &s.fade.elapsed, &state.Fade.Elapsed)
	carry(x, &s.fade.length, &state.Fade.Length)
	carry(x, &s.fade.from, &state.Fade.From)
	carry(x, &s.fade.to, &state.Fade.To)
}

func (s *Stage) savedThings() []Thing {
	if !s.hasRoom() {
		return nil
	}
	return s.room.things.members()
}

// savedFixtures leaves out those that the stage adds when it needs them.
func (s *Stage) savedFixtures() []Fixture {
	return slices.DeleteFunc(slices.Clone(s.fixtures.members()), func(f Fixture) bool {
		voice, ok := f.(*Speech)
		return ok && voice.owned || f.self() == s.Dialog.self()
	})
}

// matches calls pair for each saved element and the live one that it stands for, and
// stops at the first error.
func matches[E Element](live []E, saved []ElementState, pair func(E, *ElementState) error) error {
	byName := map[string][]E{}
	for _, e := range live {
		byName[e.name()] = append(byName[e.name()], e)
	}
	for i := range saved {
		name := saved[i].Name
		if len(byName[name]) == 0 {
			return fmt.Errorf("%w state: nothing on the stage matches its element %q", drawable.ErrInvalid, name)
		}
		if err := pair(byName[name][0], &saved[i]); err != nil {
			return err
		}
		byName[name] = byName[name][1:]
	}
	return nil
}

func checkMatches[E Element](live []E, saved []ElementState) error {
	return matches(live, saved, func(e E, state *ElementState) error {
		if fixture, ok := Element(e).(Fixture); ok && guiOf(fixture) != nil {
			return checkMatches(guiOf(fixture).controls.members(), state.Controls)
		}
		return nil
	})
}

func exchangeAll[E Element](x exchange, live []E, saved *[]ElementState) {
	if !x.restoring {
		for _, e := range live {
			*saved = append(*saved, x.Save(e))
		}
		return
	}
	// A stage has checked the matches already.
	_ = matches(live, *saved, func(e E, state *ElementState) error {
		e.exchange(x, state)
		return nil
	})
}
