package agsview

import (
	"errors"
	"image"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/engine"
	"github.com/multiplane2d/multiplane/gameobj"
	"github.com/multiplane2d/multiplane/gameobj/ags"
	"github.com/multiplane2d/multiplane/render/testenv"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, name string) *ags.Project {
	t.Helper()
	project, err := ags.Open(os.DirFS(testenv.Data(t, "data", "ags", name)))
	check(t, err)
	return project
}

func (w *Walk) system() *drawable.System {
	sys, _ := w.Scene()
	return sys
}

// player plays a game with no display.
type player struct {
	*engine.Engine
	t       *testing.T
	reports *[]error
}

func play(t *testing.T, game engine.Game) player {
	t.Helper()
	var reports []error
	e, err := engine.New(game, engine.Options{Report: func(err error) { reports = append(reports, err) }})
	check(t, err)
	t.Cleanup(func() { check(t, errors.Join(append(reports, e.Close())...)) })
	check(t, e.Step(1))
	return player{e, t, &reports}
}

func walk(t *testing.T, project *ags.Project, room int) (*Walk, player) {
	t.Helper()
	w, err := NewWalk(project, room)
	check(t, err)
	return w, play(t, w)
}

func (p player) hold(steps int, buttons ...engine.Button) {
	for _, b := range buttons {
		p.Input.Press(b)
	}
	check(p.t, p.Step(steps))
	for _, b := range buttons {
		p.Input.Release(b)
	}
	check(p.t, p.Step(1))
}

func (p player) picture() *image.RGBA {
	img, err := p.Screenshot()
	check(p.t, err)
	return img
}

func TestStill(t *testing.T) {
	project := open(t, "tumbleweed")
	still := func(room int) *image.RGBA {
		s, err := NewStill(project, room)
		check(t, err)
		return play(t, s).picture()
	}
	if size := still(2).Rect.Size(); size != image.Pt(640, 300) {
		t.Errorf("room 2 is %v", size)
	}
	screen, err := NewScreen(project, 1)
	check(t, err)
	if _, p := walk(t, project, 1); !slices.Equal(play(t, screen).picture().Pix, p.picture().Pix) {
		t.Error("the walk does not open with the screen")
	}
	if _, err := NewStill(project, 9); !errors.Is(err, ags.ErrNoRoom) {
		t.Errorf("room 9: %v", err)
	}
}

func TestArrowKeys(t *testing.T) {
	w, p := walk(t, open(t, "tumbleweed"), 1)
	frames := map[drawable.Image]bool{}
	p.Input.Press(engine.KeyLeft)
	for range 60 {
		check(t, p.Step(1))
		props, err := w.system().Props(w.player.ID())
		check(t, err)
		frames[props.Image] = true
	}
	p.Input.Release(engine.KeyLeft)
	if x := w.player.X; x < 127.9 || x > 128.1 || w.player.Facing != gameobj.Left || len(frames) != 6 {
		t.Errorf("a second's walk from x 160 ended at %v, facing %v, after %d frames", x, w.player.Facing, len(frames))
	}
	p.hold(200, engine.KeyRight, engine.KeyLeftShift)
	if !w.stage.Room.Walkable(w.player.X, w.player.Y) || w.stage.Room.Walkable(w.player.X+1, w.player.Y) || w.player.Walking() {
		t.Errorf("hurrying right ended at (%v, %v)", w.player.X, w.player.Y)
	}
	if allocs := testing.AllocsPerRun(1, func() { p.hold(100, engine.KeyLeft); p.hold(100, engine.KeyRight) }); allocs != 0 {
		t.Errorf("%v allocations while walking", allocs)
	}
}

func TestClickUnderAFollowingCamera(t *testing.T) {
	w, p := walk(t, open(t, "rellax"), 2)
	p.hold(1, engine.KeyTab)
	x, y := w.player.X, w.player.Y
	p.Input.MoveMouse(160+40.9, 90-30, true)
	p.hold(1, engine.MouseLeft)
	check(t, p.Step(240))
	_, screen := w.Scene()
	if w.player.X != x+40 || w.player.Y != y-30 || screen.Views[0].Center != drawable.At(x+40, y-30) {
		t.Errorf("from (%v, %v) to (%v, %v), with the camera on %v", x, y, w.player.X, w.player.Y, screen.Views[0].Center)
	}
}

func TestRoundTheRooms(t *testing.T) {
	for _, name := range []string{"9verb", "autotest363", "autotest4", "krokus", "rellax", "tumbleweed"} {
		project := open(t, name)
		w, p := walk(t, project, project.Rooms()[0])
		for range project.Rooms() { // so that every sprite has been read
			p.hold(1, engine.KeyPageDown)
		}
		ids, images := len(w.system().IDs()), len(w.system().Images())
		for _, key := range []engine.Button{engine.KeyPageDown, engine.KeyLeftBracket} {
			titles := map[string]bool{}
			for range project.Rooms() {
				p.hold(1, key)
				titles[p.Window.Title] = true
				if !w.stage.Room.Walkable(w.player.X, w.player.Y) {
					t.Errorf("%s: the player is off the floor", p.Window.Title)
				}
			}
			if len(titles) != len(project.Rooms()) || len(w.system().IDs()) != ids || len(w.system().Images()) != images {
				t.Errorf("%s: %d rooms seen; from %d ids and %d images to %d and %d", name, len(titles), ids, images, len(w.system().IDs()), len(w.system().Images()))
			}
		}
	}
}

func TestAClickSaysTheName(t *testing.T) {
	w, p := walk(t, open(t, "tumbleweed"), 1)
	spots := map[string]image.Point{}
	for i := range 320 * 200 / 7 {
		x, y := 7*i%320, 7*i/320
		spots[w.stage.At(float64(x), float64(y)).Name] = image.Pt(x, y)
	}
	for name, shown := range map[string]string{"Blue Cup>p": "Blue Cup", "the Holodeck>ed": "the Holodeck"} {
		at := spots[name]
		p.Input.MoveMouse(float64(at.X), float64(at.Y), true)
		p.hold(1, engine.MouseLeft)
		if w.hover.Text != shown || w.player.Voice.Line() != shown {
			t.Errorf("over %q it shows %q and says %q; the room has %v", name, w.hover.Text, w.player.Voice.Line(), spots)
		}
		check(t, p.Step(300)) // until the player has arrived
		if allocs := testing.AllocsPerRun(10, func() { check(t, p.Step(1)) }); allocs != 0 {
			t.Errorf("%v allocations over %q", allocs, name)
		}
	}
}

func TestTabHidesTheGUIs(t *testing.T) {
	project := open(t, "tumbleweed")
	still, err := NewStill(project, 1)
	check(t, err)
	_, p := walk(t, project, 1)
	room, screen := play(t, still).picture(), p.picture()
	for _, want := range []*image.RGBA{room, screen} {
		p.hold(1, engine.KeyTab)
		if slices.Equal(room.Pix, screen.Pix) || !slices.Equal(p.picture().Pix, want.Pix) {
			t.Error("Tab does not go between the bare room and the screen")
		}
	}
}

func TestTheBackgroundAnimates(t *testing.T) {
	_, p := walk(t, open(t, "krokus"), 302)
	p.hold(1, engine.KeyTab)
	pictures := map[string]bool{}
	for range 120 {
		check(t, p.Step(1))
		pictures[string(p.picture().Pix)] = true
	}
	if len(pictures) != 3 {
		t.Errorf("%d pictures of a room with 3 backgrounds", len(pictures))
	}
}

func TestAreasScaleAndRegionsLightThePlayer(t *testing.T) {
	w, p := walk(t, open(t, "krokus"), 303)                                         // its one walkable area has a zoom of 20%
	w.stage.Room.Regions[w.stage.Room.RegionAt(w.player.X, w.player.Y)].Light = -40 // no room of these projects has any lighting
	w.player.IgnoresLighting = false
	check(t, p.Step(1))
	props, err := w.system().Props(w.player.ID())
	check(t, err)
	if scale := props.ScaleY.Value(); scale < 0.19 || scale > 0.2 || props.Light != -40 {
		t.Errorf("the player's scale is %v and its light %d", scale, props.Light)
	}
}

func TestFunctionKeys(t *testing.T) {
	_, p := walk(t, open(t, "tumbleweed"), 1)
	p.hold(5, engine.KeyF2, engine.KeyF3)
	if reports := *p.reports; !p.Overlay.On || len(reports) != 1 || !strings.HasPrefix(reports[0].Error(), "opengl cannot start") {
		t.Errorf("the overlay is %v, and with no OpenGL F2 reported %v", p.Overlay.On, reports)
	}
	*p.reports = nil
}

// without is a folder that has lost a file since it was listed.
type without struct {
	fs.FS
	name string
}

func (w without) Open(name string) (fs.File, error) {
	if name == w.name {
		return nil, fs.ErrNotExist
	}
	return w.FS.Open(name)
}

func TestBrokenRoomIsReportedAndPassed(t *testing.T) {
	project, err := ags.Open(without{os.DirFS(testenv.Data(t, "data", "ags", "autotest363")), "room2.crm"})
	check(t, err)
	_, p := walk(t, project, 1)
	for _, want := range []string{"room 1", "room 3"} {
		p.hold(1, engine.KeyPageDown)
		if !strings.HasSuffix(p.Window.Title, want) {
			t.Errorf("in %q, want %s", p.Window.Title, want)
		}
	}
	if reports := *p.reports; len(reports) != 1 || !strings.HasPrefix(reports[0].Error(), "room2.crm") {
		t.Errorf("reported %v", reports)
	}
	*p.reports = nil
}
