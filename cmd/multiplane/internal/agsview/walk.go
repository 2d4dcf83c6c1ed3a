package agsview

import (
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/multiplane2d/multiplane/cmd/multiplane/internal/controls"
	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/engine"
	"github.com/multiplane2d/multiplane/gameobj"
	"github.com/multiplane2d/multiplane/gameobj/ags"
)

// Help lists the controls of a [Walk].
const Help = "arrow keys or a click: walk; Shift: hurry; Page Up and Page Down, or [ and ]: change room; F2: switch renderer; F3: debug overlay; Esc: quit"

// hurry is how much faster Shift makes the player. Many games set a slow pace
// that their scripts then raise.
const hurry = 3

// Walk lets the player walk about a project's rooms, at the game's resolution.
type Walk struct {
	project *ags.Project
	sys     *drawable.System
	screen  drawable.Screen
	camera  gameobj.Camera

	rooms  []int
	asked  int // index of the room last asked for, which may have failed to load
	stage  *ags.Stage
	room   *gameobj.Room
	player *gameobj.Character
	speed  float64 // the player's own
	title  string
	hover  *hover
	keys   controls.Keys
}

// NewWalk starts in the given room.
func NewWalk(project *ags.Project, room int) (*Walk, error) {
	w := &Walk{
		project: project,
		sys:     drawable.NewSystem(),
		screen:  drawable.Screen{Width: project.Width, Height: project.Height, Background: black, Views: make([]drawable.View, 1)},
		camera:  gameobj.Camera{Viewport: image.Rect(0, 0, project.Width, project.Height)},
		rooms:   project.Rooms(),
	}
	var err error
	w.hover, err = newHover(w.sys)
	if err != nil {
		return nil, err
	}
	w.asked = slices.Index(w.rooms, room)
	if err := w.enter(room); err != nil {
		return nil, err
	}
	return w, nil
}

// enter changes room. If the new one cannot be staged, the old one stays.
func (w *Walk) enter(number int) error {
	var visitors []int
	if w.project.Player >= 0 {
		visitors = append(visitors, w.project.Player)
	}
	stage, err := w.project.Stage(w.sys, number, visitors...)
	if err != nil {
		return err
	}
	if w.room != nil {
		w.room.Close()
	}
	w.stage, w.room, w.player = stage, stage.Room, stage.Player
	w.title = fmt.Sprintf("%s, room %d", w.project.Name, number)

	startsHere := w.player != nil && w.project.Characters[w.project.Player].Room == number
	if w.player == nil { // an unseen one still moves the camera
		w.player = &gameobj.Character{}
		if err := w.room.Add(w.player); err != nil {
			return err
		}
	}
	// On row 0, where projects park a player, nothing of it would show.
	if !startsHere || w.player.Y < 1 {
		size := w.room.Bounds().Size()
		w.player.X, w.player.Y = float64(size.X/2), float64(size.Y*3/4)
	}
	w.player.PlaceOnWalkable()
	w.player.Hidden = false
	// A side-on game has no walk toward the viewer, and may leave that pose blank.
	if view := &w.player.View; len(view[gameobj.Down]) < 2 && len(view[gameobj.Right]) > 1 {
		w.player.Facing = gameobj.Right
	}
	w.speed, w.camera.Follow = w.player.Speed, w.player
	w.screen.Views[0] = w.camera.View(w.room)
	return w.room.Update(0)
}

// Update implements [engine.Game].
func (w *Walk) Update(e *engine.Engine) error {
	in := &e.Input
	if in.Pressed(engine.KeyEscape) {
		return engine.ErrQuit
	}
	if step := roomStep(in); step != 0 {
		w.asked = (w.asked + step + len(w.rooms)) % len(w.rooms)
		if err := w.enter(w.rooms[w.asked]); err != nil {
			e.Report(err)
		}
	}
	w.keys.Update(e, false, false)
	e.Window.Title = w.title

	w.player.Speed = w.speed
	if in.Down(engine.KeyLeftShift) || in.Down(engine.KeyRightShift) {
		w.player.Speed *= hurry
	}
	controls.Walk(w.player, in, w.screen)
	err := w.room.Update(e.StepTime())
	w.screen.Views[0] = w.camera.View(w.room)

	name := ""
	x, y, inside := in.Mouse()
	if inside {
		name = w.stage.NameAt(w.screen, x, y)
	}
	return errors.Join(err, w.hover.show(name, x, y, w.screen))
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
func (w *Walk) Scene() (*drawable.System, drawable.Screen) { return w.sys, w.screen }
