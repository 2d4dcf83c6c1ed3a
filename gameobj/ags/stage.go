package ags

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/gameobj"
)

// A Stage is a whole project on a [gameobj.Stage], as AGS has it before any script runs.
// Characters, items, GUIs and sprites last until Close, and rooms keep their state between
// visits. Change room with [Stage.ChangeRoom], and not with Enter.
//
// The Name of a character, object, hotspot or item is what the player would call it: its
// description or, if it has none, its name in scripts.
//
// The project's settings become these:
//   - Room.Anchoring is BetweenEdges for AGS 3, and BetweenPixels for AGS 4.
//   - A delay of n ticks is a duration of n+1 ticks at the game's speed.
//   - Movement is a character's Speed, SpeedY, StepTime and TurnTime. Speed that is scaled with the
//     mask's resolution is Room.Pace.
//   - The normal, idle and speech views are View, Idle and Talk. Loops 4 to 7 are used if diagonal
//     loops are on and loop 4 has more than one frame. Sierra-style speech and blinking views are the
//     voice's Portrait and Blink.
//   - What is not clickable is Passthrough, and hits follow the game's pixel-perfect setting.
//   - The player is Hidden in a room that does not show it. So is an object with x past the room, or y
//     below 1.
//   - A room smaller than the screen is in the top left corner. A mask or a later background of the
//     wrong size is cut, or padded with area 0 or black. Backgrounds are read again on each visit.
//
// Each GUI and control has a Skin that paints it by AGS's rules. That follows its Bounds, Text,
// pictures, value, rows and items, and its style's Color and Align. Its font and frame are the
// project's. Labels fill in @OVERHOTSPOT@, @GAMENAME@ and the score, which stays 0.
type Stage struct {
	*gameobj.Stage
	// Room is the one that shows, and Objects are its objects by id.
	Room    *gameobj.Room
	Objects []*gameobj.Object
	// Characters goes by id. Each gets its views when it is first in the room that shows.
	Characters []*gameobj.Character
	// Player is one of Characters, or nil if the project has none.
	Player *gameobj.Character
	// GUIs goes by id, and is nil for the text windows.
	GUIs []*gameobj.GUI
	// Items is all that the project has, in the order of their ids. Carried is what the
	// player's inventory windows show, and Held is the one that the cursor shows, or nil.
	Items, Carried []*gameobj.Item
	Held           *gameobj.Item
	// CursorMode is the id of the project's cursor that shows while nothing is Held.
	CursorMode int

	project *Project
	sys     *drawable.System
	life    drawable.ID // is released when the stage closes
	sprites *spriteCache
	fonts   *fontCache
	cast    []role // by id
	number  int
	visits  map[int]*visit
	unseen  *gameobj.Character // the player, while the room hides it
	stageUI
}

// Stage sets the project up in sys and shows a room. Visitors are the ids of characters to
// bring there from other rooms, each at its own starting position.
//
// After an error, sys holds nothing of the project.
func (p *Project) Stage(sys *drawable.System, room int, visitors ...int) (*Stage, error) {
	for _, id := range visitors {
		if id < 0 || id >= len(p.Characters) {
			return nil, fmt.Errorf("%s: no character has the id %d", gameFile, id)
		}
	}
	screen, err := gameobj.NewStage(sys, p.Width, p.Height)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", gameFile, err)
	}
	s := &Stage{
		Stage: screen, project: p, sys: sys, life: sys.Add(drawable.ID{}, drawable.Props{Hidden: true}),
		sprites: newSpriteCache(p, sys), fonts: newFontCache(p), visits: map[int]*visit{},
	}
	s.addCharacters()
	for _, id := range visitors {
		s.cast[id].room = room
	}
	if err := s.open(room); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func (s *Stage) open(room int) error {
	if err := s.addInterface(); err != nil {
		return err
	}
	first, err := s.prepare(room)
	if err != nil {
		return err
	}
	return s.enterRoom(first)
}

// StartingRoom returns the room where the player starts. Scripts often move the player
// out of a room that does not exist, so it falls back on the first one, or with none on 0.
func (p *Project) StartingRoom() int {
	rooms := p.Rooms()
	switch {
	case p.Player >= 0 && slices.Contains(rooms, p.Characters[p.Player].Room):
		return p.Characters[p.Player].Room
	case len(rooms) > 0:
		return rooms[0]
	}
	return 0
}

// Update is [gameobj.Stage.Update], and also sees to the cursor and the inventory windows.
func (s *Stage) Update(dt time.Duration) error {
	if !s.sys.Alive(s.life) {
		return gameobj.ErrClosed
	}
	for id, c := range s.Characters {
		if c.Room() != nil {
			s.dress(id)
		}
	}
	s.updateInterface()
	return cmp.Or(s.Stage.Update(dt), s.sprites.takeError())
}

// Sprite returns the sprite in a slot, which lasts until the stage closes. For an empty
// slot it is sprite 0, as in AGS. The next Update reports one that cannot be read.
func (s *Stage) Sprite(slot int) drawable.Image { return s.sprites.image(slot) }

// Loop returns one loop of a view, to Play or Repeat, with a delay in ticks that is added
// to each frame's own. It is empty if the project has no such loop.
func (s *Stage) Loop(view, loop, delay int) gameobj.Loop {
	var frames gameobj.Loop
	loops := s.project.Views[view].Loops
	for ; loop >= 0 && loop < len(loops); loop++ {
		frames = append(frames, s.frames(loops[loop], delay)...)
		if !loops[loop].RunNextLoop {
			break
		}
	}
	return frames
}

func (s *Stage) frames(loop Loop, delay int) (frames gameobj.Loop) {
	for _, from := range loop.Frames {
		frame := gameobj.Frame{Image: s.Sprite(from.Sprite), Duration: s.project.duration(delay + from.Delay), Offset: from.Offset}
		if from.FlipX {
			frame.Flip |= drawable.FlipX
		}
		if from.FlipY {
			frame.Flip |= drawable.FlipY
		}
		frames = append(frames, frame)
	}
	return frames
}

// duration returns how long something shows in AGS, which is one tick more than its delay.
func (p *Project) duration(delay int) time.Duration {
	return time.Duration(max(delay, 0)+1) * time.Second / time.Duration(max(p.TicksPerSecond, 1))
}

// Close releases every id and image that the stage took. Closing twice does no harm.
func (s *Stage) Close() {
	s.Stage.Close()
	s.sprites.release()
	// These fail only for what is released already.
	for _, picture := range s.pictures {
		_ = s.sys.ReleaseImage(picture)
	}
	_ = s.sys.Release(s.life)
}
