// Adventure is a two-room game over any Adventure Game Studio project:
//
//	go run ./cmd/examples/adventure MyGame
//
// A left click walks or takes, and a right click looks. To leave a room, walk to its edge
// or right-click the floor. F5 saves the game in memory, and F7 restores it.
package main

import (
	"encoding/json"
	"errors"
	"log"
	"os"
	"slices"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/engine"
	"github.com/multiplane2d/multiplane/engine/window"
	"github.com/multiplane2d/multiplane/gameobj"
	"github.com/multiplane2d/multiplane/gameobj/ags"
)

type game struct {
	*ags.Stage
	next  map[int]int // the room that each leads to
	saved []byte
}

func newGame(dir string) (*game, error) {
	project, err := ags.Open(os.DirFS(dir))
	if err != nil {
		return nil, err
	}
	first, rooms := project.StartingRoom(), project.Rooms()
	stage, err := project.Stage(drawable.NewSystem(), first)
	if err != nil {
		return nil, err
	}
	if stage.Player == nil {
		return nil, errors.New("the project has no characters")
	}
	second := rooms[(slices.Index(rooms, first)+1)%len(rooms)]
	g := &game{Stage: stage, next: map[int]int{first: second, second: first}}
	return g, g.enter(first)
}

// enter puts the player on the floor of a room, near its middle.
func (g *game) enter(room int) error {
	if err := g.ChangeRoom(room, float64(g.Width/2), float64(g.Height*2/3)); err != nil {
		return err
	}
	g.Player.PlaceOnWalkable()
	g.Player.Hidden = false
	return nil
}

func (g *game) Update(e *engine.Engine) error {
	e.Window.HideCursor = true
	switch aim := g.Point(gameobj.ReadPointer(&e.Input, engine.MouseLeft, engine.MouseRight)); {
	case !aim.Clicked && !aim.RightClicked:
	case g.Skip(), !aim.InRoom, g.Dialog.Open(): // the click ended a line, or was for a GUI
	case aim.Clicked:
		g.StopScripts()
		g.Run(func(s *gameobj.Script) error { return g.use(s, e, aim) })
	case aim.Name != "":
		g.Say(g.Player, "It's "+aim.Name+".")
	default:
		g.StopScripts()
		g.Run(func(s *gameobj.Script) error { return g.leave(s, e) })
	}
	return errors.Join(g.saveOrRestore(&e.Input), g.Stage.Update(e.StepTime()))
}

func (g *game) use(s *gameobj.Script, e *engine.Engine, aim gameobj.Aim) error {
	x, y := g.Room.Approach(aim)
	s.Walk(g.Player, x, y)
	switch thing := aim.Over.(type) {
	case *gameobj.Object:
		s.Say(g.Player, "I'll take that.")
		thing.Hidden = true
		if len(g.Carried) < len(g.Items) {
			g.Carried = append(g.Carried, g.Items[len(g.Carried)])
		}
	case *gameobj.Character:
		s.Say(g.Player, "Hello, "+thing.Name+".")
		s.Say(thing, "Hello yourself.")
	}
	if _, atEdge := g.Room.EdgeAt(g.Player.X, g.Player.Y); atEdge {
		return g.leave(s, e)
	}
	return nil
}

func (g *game) leave(s *gameobj.Script, e *engine.Engine) error {
	if s.Choose("Go to the other room.", "Stay here.") != 0 {
		return nil
	}
	s.Say(g.Player, "Off I go.")
	if err := g.BeginTransition(gameobj.Transition{Wipe: gameobj.Fade}, e.Renderer()); err != nil {
		return err
	}
	return g.enter(g.next[g.RoomNumber()])
}

func (g *game) saveOrRestore(in *engine.Input) (err error) {
	switch {
	case in.Pressed(engine.KeyF5) && !g.Dialog.Open():
		g.saved, err = json.Marshal(g.State())
	case in.Pressed(engine.KeyF7) && g.saved != nil:
		var state ags.State
		if err := json.Unmarshal(g.saved, &state); err != nil {
			return err
		}
		err = g.Restore(state)
	}
	return err
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: adventure FOLDER")
	}
	g, err := newGame(os.Args[1])
	if err == nil {
		err = window.Run(g, engine.Options{Window: engine.Window{Title: "Adventure"}})
	}
	if err != nil {
		log.Fatal(err)
	}
}
