package ags

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/gameobj"
)

// State is a saved game, as plain data for encoding/json. It adds every visited room and
// every character to what [gameobj.State] holds.
type State struct {
	Room       int
	Stage      gameobj.State
	Rooms      map[int]RoomState
	Characters []CharacterState
	// Sprites has the slots of the images that the rest names.
	Sprites []int
	// Player and Unseen are indices into Characters, and Carried and Held into the Items.
	// Each is -1 for none. Unseen is the player that the room hides.
	Player, Unseen int
	Carried        []int
	Held           int
	CursorMode     int
}

// RoomState is a room as the game last left it.
type RoomState struct {
	Fields  *gameobj.RoomState `json:",omitzero"`
	Objects []gameobj.ElementState
	// Absent has the ids of the objects that the game removed.
	Absent []int `json:",omitempty"`
}

// CharacterState is a character and the room that it is in.
type CharacterState struct {
	Room int
	gameobj.ElementState
}

func (s *Stage) catalog() gameobj.Catalog {
	return gameobj.Catalog{Images: s.sprites.images, Items: s.Items}
}

func (v *visit) state(c gameobj.Catalog) RoomState {
	state := RoomState{Fields: v.fields, Absent: v.absent}
	for _, object := range v.objects {
		state.Objects = append(state.Objects, c.Save(object))
	}
	return state
}

func (v *visit) restore(state RoomState, c gameobj.Catalog) {
	v.fields, v.absent = state.Fields, state.Absent
	for id, object := range v.objects {
		c.Restore(object, state.Objects[id])
	}
}

// State returns the game as it is now.
func (s *Stage) State() State {
	s.noteRoom()
	catalog := s.catalog()
	state := State{
		Room: s.number, Stage: s.Stage.State(catalog), Rooms: map[int]RoomState{}, Sprites: slices.Clone(s.sprites.slots),
		Player: slices.Index(s.Characters, s.Player), Unseen: slices.Index(s.Characters, s.unseen),
		Held: slices.Index(s.Items, s.Held), CursorMode: s.CursorMode,
	}
	for number, v := range s.visits {
		state.Rooms[number] = v.state(catalog)
	}
	for id, c := range s.Characters {
		state.Characters = append(state.Characters, CharacterState{s.cast[id].room, catalog.Save(c)})
	}
	for _, item := range s.Carried {
		state.Carried = append(state.Carried, slices.Index(s.Items, item))
	}
	return state
}

// Restore stops the scripts and puts the game back as it was, even in mid-walk. The state
// may come from another run of the program. One that has other rooms, objects or characters
// than the project is refused, and nothing changes.
func (s *Stage) Restore(state State) error {
	if err := s.checkState(state); err != nil {
		return err
	}
	saved := gameobj.Catalog{Items: s.Items}
	for _, slot := range state.Sprites {
		saved.Images = append(saved.Images, s.Sprite(slot))
	}
	if err := s.sprites.takeError(); err != nil {
		return err
	}
	next, err := s.prepare(state.Room)
	if err != nil {
		return err
	}

	s.leaveRoom()
	for number, v := range s.visits {
		if room, visited := state.Rooms[number]; visited {
			v.restore(room, saved)
		} else {
			v.restore(v.first, s.catalog())
		}
	}
	for id, character := range state.Characters {
		s.cast[id].room = character.Room
	}
	if s.Camera.Follow == s.Player {
		s.Camera.Follow = at(s.Characters, state.Player)
	}
	s.Player, s.Held, s.CursorMode = at(s.Characters, state.Player), at(s.Items, state.Held), state.CursorMode
	s.Carried = nil
	for _, i := range state.Carried {
		if item := at(s.Items, i); item != nil {
			s.Carried = append(s.Carried, item)
		}
	}
	err = cmp.Or(s.enterRoom(next), s.Stage.Restore(state.Stage, saved))
	// The stage matches things by their names, which characters may share. Their ids decide.
	for id, character := range state.Characters {
		saved.Restore(s.Characters[id], character.ElementState)
	}
	s.unseen = at(s.Characters, state.Unseen)
	return cmp.Or(err, s.Update(0))
}

// checkState reads the rooms that the state has visited and this stage has not.
func (s *Stage) checkState(state State) error {
	if len(state.Characters) != len(s.Characters) {
		return fmt.Errorf("%w state: it has %d characters, and the project %d", drawable.ErrInvalid, len(state.Characters), len(s.Characters))
	}
	for number, room := range state.Rooms {
		if s.visits[number] == nil {
			source, err := s.project.Room(number)
			if err == nil {
				err = s.noteVisit(source)
			}
			if err != nil {
				return err
			}
		}
		if saved, own := len(room.Objects), len(s.visits[number].objects); saved != own {
			return fmt.Errorf("%w state: its room %d has %d objects, and the project's %d", drawable.ErrInvalid, number, saved, own)
		}
	}
	return nil
}

// at returns nil for an index that is out of range.
func at[T any](list []*T, i int) *T {
	if i < 0 || i >= len(list) {
		return nil
	}
	return list[i]
}
