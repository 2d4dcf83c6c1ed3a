package agsview

import (
	"fmt"
	"slices"
	"strings"

	"github.com/multiplane2d/multiplane/cmd/multiplane/internal/controls"
	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/text"
	"github.com/multiplane2d/multiplane/engine"
	"github.com/multiplane2d/multiplane/gameobj"
	"github.com/multiplane2d/multiplane/gameobj/ags"
)

// Help lists the controls of a [Walk].
const Help = "arrow keys or a click: walk; a click on a thing: name it; Shift: hurry; Page Up and Page Down, or [ and ]: change room; " +
	"Tab: hide or show the GUIs; F2: switch renderer; F3: debug overlay; Esc: quit"

// hurry is how much faster Shift makes the player. Many games set a slow pace
// that their scripts then raise.
const hurry = 3

// longestName is in bytes. A project may hold names that no screen could.
const longestName = 200

// Walk lets the player walk about a project's rooms, at the game's resolution.
type Walk struct {
	project *ags.Project
	stage   *ags.Stage

	rooms  []int
	asked  int // index of the room last asked for, which may have failed to load
	player *gameobj.Character
	pace   float64 // the room's own
	title  string
	hover  gameobj.Overlay // the name beside the pointer
	stowed []*gameobj.GUI  // hidden by Tab
	keys   controls.Keys
}

// NewWalk starts in the given room.
func NewWalk(project *ags.Project, room int) (*Walk, error) {
	stage, err := project.Stage(drawable.NewSystem(), room)
	if err != nil {
		return nil, err
	}
	w := &Walk{project: project, stage: stage, rooms: project.Rooms(), player: stage.Player}
	if w.player == nil { // an unseen one still moves the camera
		w.player = &gameobj.Character{}
		stage.Camera.Follow = w.player
	}
	const inFront, smallest, largest = 1 << 30, 11, 48
	w.hover.Z, w.hover.Passthrough = inFront, true
	w.hover.Style = text.Style{Size: min(max(float64(project.Height)/20, smallest), largest), Outline: 1, Wrap: float64(project.Width), Align: text.Center}
	if err := stage.Add(&w.hover); err != nil {
		return nil, err
	}
	w.asked = slices.Index(w.rooms, room)
	if err := w.placePlayer(); err != nil {
		return nil, err
	}
	return w, nil
}

// placePlayer brings the player into the room that shows, where it can be seen and can walk.
func (w *Walk) placePlayer() error {
	room, number := w.stage.Room, w.stage.RoomNumber()
	w.title, w.pace = fmt.Sprintf("%s, room %d", w.project.Name, number), room.Pace.Value()
	size := room.Bounds().Size()
	w.player.X, w.player.Y = float64(size.X/2), float64(size.Y*3/4)
	if w.project.Player >= 0 {
		// On row 0, where projects park a player, nothing of it would show.
		if start := w.project.Characters[w.project.Player]; start.Room == number && start.Y > 0 {
			w.player.X, w.player.Y = float64(start.X), float64(start.Y)
		}
	}
	if err := room.Add(w.player); err != nil {
		return err
	}
	w.player.PlaceOnWalkable()
	w.player.Hidden = false
	err := w.stage.Update(0) // which gives the player its views
	// A side-on game has no walk toward the viewer, and may leave that pose blank.
	if view := &w.player.View; len(view[gameobj.Down]) < 2 && len(view[gameobj.Right]) > 1 {
		w.player.Facing = gameobj.Right
	}
	return err
}

// Update implements [engine.Game].
func (w *Walk) Update(e *engine.Engine) error {
	in := &e.Input
	if in.Pressed(engine.KeyEscape) {
		return engine.ErrQuit
	}
	if step := roomStep(in); step != 0 {
		w.asked = (w.asked + step + len(w.rooms)) % len(w.rooms)
		err := w.stage.ChangeRoom(w.rooms[w.asked], 0, 0)
		if err == nil {
			err = w.placePlayer()
		}
		if err != nil {
			e.Report(err)
		}
	}
	if in.Pressed(engine.KeyTab) {
		w.toggleGUIs()
	}
	w.keys.Update(e, false, false)
	e.Window.Title, e.Window.HideCursor = w.title, w.stage.Cursor.Image != drawable.Image{}

	w.stage.Room.Pace = drawable.Times(w.pace)
	if in.Down(engine.KeyLeftShift) || in.Down(engine.KeyRightShift) {
		w.stage.Room.Pace = drawable.Times(w.pace * hurry)
	}
	pointer := gameobj.ReadPointer(in, engine.MouseLeft, engine.MouseRight)
	w.point(pointer)
	// Clicks have been seen to, and this is for the keys and the gamepad.
	if _, screen := w.Scene(); !pointer.Pressed {
		controls.Walk(w.player, in, screen)
	}
	return w.stage.Update(e.StepTime())
}

func (w *Walk) point(pointer gameobj.Pointer) {
	aim, name := w.stage.Point(pointer), ""
	if aim.InRoom || aim.Item != nil {
		name, _, _ = strings.Cut(aim.Name, ">") // AGS's verb templates keep the default verb after this
	}
	if len(name) > longestName {
		name = strings.ToValidUTF8(name[:longestName], "")
	}
	// The anchor slides along the name as the pointer crosses the screen, which keeps it all in sight.
	const lift = 2
	w.hover.Text, w.hover.X, w.hover.Y = name, pointer.X, max(pointer.Y-lift, 2*w.hover.Style.Size)
	w.hover.Anchor = gameobj.AnchorAt(pointer.X/float64(w.stage.Width), 1)
	if aim.RightClicked {
		w.stage.Held = nil
	}
	if !aim.Clicked {
		return
	}
	w.stage.Say(w.stage.Player, name)
	if aim.InRoom {
		w.player.WalkTo(w.stage.Room.Approach(aim))
	}
}

// toggleGUIs is for the games whose scripts hide a GUI that starts over the whole room.
func (w *Walk) toggleGUIs() {
	if len(w.stowed) > 0 {
		for _, g := range w.stowed {
			g.Hidden = false
		}
		w.stowed = nil
		return
	}
	for _, g := range w.stage.GUIs {
		if g != nil && !g.Hidden {
			g.Hidden = true
			w.stowed = append(w.stowed, g)
		}
	}
}

func roomStep(in *engine.Input) int {
	switch {
	case in.Pressed(engine.KeyPageDown), in.Pressed(engine.KeyRightBracket):
		return 1
	case in.Pressed(engine.KeyPageUp), in.Pressed(engine.KeyLeftBracket):
		return -1
	}
	return 0
}

// Scene implements [engine.Game].
func (w *Walk) Scene() (*drawable.System, drawable.Screen) { return w.stage.Scene() }
