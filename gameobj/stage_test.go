package gameobj_test

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"runtime"
	"testing"
	"time"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/drawabletest"
	"github.com/multiplane2d/multiplane/drawable/sheet"
	"github.com/multiplane2d/multiplane/gameobj"
	"github.com/multiplane2d/multiplane/gameobj/fromsheet"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software"
)

var (
	black = color.RGBA{0, 0, 0, 255}
	white = color.RGBA{255, 255, 255, 255}
)

func fill(c color.RGBA) gameobj.Panel { return gameobj.Panel{Color: color.NRGBA(c)} }

// show is a stage under test, in a grey room. One renderer draws all its frames,
// so that what is repainted is tested too.
type show struct {
	*gameobj.Stage
	t        testing.TB
	sys      *drawable.System
	renderer *software.Renderer
}

func newShow(t testing.TB) show {
	t.Helper()
	sys := drawable.NewSystem()
	drawabletest.CheckLeaks(t, sys)
	stage, err := gameobj.NewStage(sys, side, side)
	check(t, err)
	t.Cleanup(stage.Close)
	s := show{stage, t, sys, software.New()}
	check(t, s.Enter(s.room(side, grey)))
	return s
}

func (s show) room(width int, c color.Color) *gameobj.Room {
	room, err := gameobj.NewRoom(s.sys, gameobj.Scenery{Backgrounds: []image.Image{solid(width, side, c)}})
	check(s.t, err)
	return room
}

// set is the stage's room.
func (s show) set() set { return set{s.Room(), s.t, s.sys} }

func (s show) gui(bounds image.Rectangle, panel gameobj.Panel, controls ...gameobj.Control) *gameobj.GUI {
	g := gameobj.NewGUI(bounds, panel)
	check(s.t, errors.Join(g.Add(controls...), s.Add(g), s.Update(0)))
	return g
}

// after moves time on and draws.
func (s show) after(dt time.Duration) *image.RGBA {
	s.t.Helper()
	check(s.t, s.Update(dt))
	sys, screen := s.Scene()
	return shoot(s.t, s.renderer, sys, screen)
}

func (s show) point(x, y float64, down bool) gameobj.Aim {
	aim := s.Point(gameobj.Pointer{X: x, Y: y, Inside: true, Down: down})
	check(s.t, s.Update(0))
	return aim
}

func (s show) click(x, y float64) gameobj.Aim {
	defer s.point(x, y, false)
	return s.point(x, y, true)
}

func count(img *image.RGBA, c color.RGBA) (n int) {
	for i := range side * side {
		if img.RGBAAt(i%side, i/side) == c {
			n++
		}
	}
	return n
}

func TestLayersAndTies(t *testing.T) {
	s := newShow(t)
	room, all := s.set(), s.Bounds()
	top := func(what string, want color.RGBA) { t.Helper(); equal(t, what, s.after(0).RGBAAt(50, 50), want) }

	// Each is added before the one that it must cover, so that no tie is won by age.
	floating := &gameobj.Overlay{Image: room.image(side, side, green), Z: 80}
	check(t, room.Add(floating))
	room.character(room.image(side, side, red), 50, 80)
	room.Ambient, room.Areas[0] = gameobj.Lighting{Light: 100}, gameobj.Area{TopZoom: 50, BottomZoom: 50}
	equal(t, "a room overlay, at a character's baseline", count(s.after(0), green), side*side)
	floating.Z = 79
	if s.after(0).RGBAAt(50, 50) == green {
		t.Error("a room overlay covers a greater baseline")
	}
	floating.Z = 0
	top("a room overlay by default", green)

	sign := &gameobj.Overlay{Image: room.image(side, side, blue)}
	check(t, s.Add(sign))
	top("a screen overlay", blue)
	gui := s.gui(all, fill(red))
	gui.Z = -5
	top("a GUI over an overlay by default", red)
	sign.Z = -5
	top("an overlay at a GUI's Z", blue)

	s.Cursor.Image, gui.Z = room.image(1, 1, white), math.MaxInt32
	s.point(50, 50, false)
	top("the cursor", white)
	s.Tint = color.NRGBA{A: 128}
	top("the tint, over the cursor", color.RGBA{127, 127, 127, 255})
	s.FadeOut(green, 0)
	top("the fade", green)
}

func TestCursor(t *testing.T) {
	s := newShow(t)
	room := s.set()
	under := room.object(room.image(side, side, green), 0, side)
	s.Cursor = gameobj.Cursor{Image: room.image(8, 6, red), Hotspot: image.Pt(3, 2)}
	equal(t, "before any pointer", count(s.after(0), red), 0)
	s.point(20.9, 30.1, false)
	equal(t, "cursor", boxOf(s.after(0), red), image.Rect(17, 28, 25, 34))
	equal[gameobj.Element](t, "under it", s.At(20, 30).Over, under)
	s.Cursor.Repeat(gameobj.NewLoop(tick, s.Cursor.Image, room.image(8, 6, blue)))
	equal(t, "its second frame", boxOf(s.after(tick), blue), image.Rect(17, 28, 25, 34))
	s.Point(gameobj.Pointer{X: math.NaN(), Inside: true})
	equal(t, "with a pointer that is nowhere", count(s.after(0), blue), 0)
}

func TestAimGivesBackTheGamesOwnThing(t *testing.T) {
	type door struct {
		gameobj.Object
		locked bool
	}
	s := newShow(t)
	wide := gameobj.NewMask(2*side, side)
	wide.Paint(1, image.Rect(160, 0, 165, 90))
	r, err := gameobj.NewRoom(s.sys, gameobj.Scenery{Backgrounds: []image.Image{solid(2*side, side, grey)}, WalkBehinds: wide, Hotspots: wide})
	check(t, err)
	r.Hotspots[1] = "pillar"
	picture := solid(20, 20, red)
	picture.SetRGBA(2, 2, color.RGBA{})
	img, err := r.AddImage(picture)
	check(t, err)
	mine := &door{Object: *gameobj.NewObject(img, 150, 60), locked: true}
	mine.Name = "door"
	check(t, s.Enter(r, mine))
	s.Camera.X = 150
	s.Insets = []gameobj.Camera{{Viewport: image.Rect(0, 0, 20, 20), X: 150, Y: 40, Zoom: drawable.Times(2)}}
	equal(t, "the inset", boxOf(s.after(0).SubImage(image.Rect(0, 0, 30, 30)).(*image.RGBA), red), image.Rect(10, 10, 20, 20))

	equal(t, "on the door", s.At(55.5, 45.5), gameobj.Aim{Over: mine, Name: "door", InRoom: true, X: 155, Y: 45})
	equal(t, "through its keyhole", s.At(52, 42), gameobj.Aim{InRoom: true, X: 152, Y: 42})
	equal(t, "on what hides it", s.At(62, 45), gameobj.Aim{Name: "pillar", InRoom: true, X: 162, Y: 45, Hotspot: 1})
	equal(t, "HotspotAt", r.HotspotAt(162, 45), 1)
	equal(t, "through the inset", s.At(19, 12), gameobj.Aim{Over: mine, Name: "door", InRoom: true, X: 154, Y: 41})
	equal(t, "off the screen", s.At(-1, 5), gameobj.Aim{})
	equal(t, "a press", s.point(55, 45, true).Clicked, true)
	equal(t, "holding on", s.point(55, 45, true).Clicked, false)
	equal(t, "a second tap at once", s.Point(gameobj.Pointer{X: 55, Y: 45, Inside: true, Down: true, Pressed: true}).Clicked, true)

	gui := s.gui(image.Rect(50, 40, 60, 50), gameobj.Panel{})
	equal(t, "a clear GUI", s.At(55, 45), gameobj.Aim{Over: gui})
	gui.Passthrough = true
	check(t, s.Update(0))
	equal[gameobj.Element](t, "through a GUI", s.At(55, 45).Over, mine)
}

func TestLoopOfASheet(t *testing.T) {
	sys := drawable.NewSystem()
	cut, err := sheet.Grid{CellWidth: 1, CellHeight: 1}.Cut(sys, solid(4, 1, red))
	check(t, err)
	for i := range cut.Frames {
		cut.Frames[i].Duration = time.Duration(i+1) * tick
	}
	for direction := range sheet.PingPongReverse + 1 {
		a := sheet.NewAnimation(cut.Frames, 0)
		a.Direction = direction
		loop := fromsheet.Loop(a)
		equal(t, "duration", loop.Duration(), a.Duration())
		for at := time.Duration(0); at < 2*a.Duration(); at += tick / 2 {
			equal(t, fmt.Sprint("direction ", direction, " at ", at), loop.At(at).Image, a.At(at).Image)
		}
	}
	equal(t, "an empty animation", len(fromsheet.Loop(sheet.Animation{})), 0)
}

// furnish gives a show one of everything that stays on the screen.
func (s show) furnish(speaker gameobj.Thing) *gameobj.Speech {
	dot, err := s.sys.AddImage(solid(3, 3, red))
	check(s.t, err)
	s.t.Cleanup(func() { check(s.t, s.sys.ReleaseImage(dot)) })
	bag := gameobj.NewInventory(image.Rect(0, 80, 40, 100), image.Pt(10, 10))
	bag.Add(&gameobj.Item{Image: dot})
	s.gui(image.Rect(0, 0, 50, side), gameobj.NewPanel(dot, 1), bag,
		gameobj.NewLabel(image.Rect(0, 0, 40, 20), "a"), gameobj.NewButton(image.Rect(0, 20, 40, 40), "b"),
		gameobj.NewSlider(image.Rect(0, 40, 40, 50), 0, 1), gameobj.NewList(image.Rect(0, 50, 40, 80), "c", "d", "e"))
	speech := &gameobj.Speech{Speaker: speaker, Hold: -1}
	speech.Say("hello")
	s.Cursor.Image = dot
	check(s.t, s.Add(speech, &gameobj.Overlay{Text: "f"}))
	return speech
}

func TestStageAllocatesNothing(t *testing.T) {
	s := newShow(t)
	s.furnish(s.set().character(s.set().image(5, 5, blue), 70, 70))
	s.Insets, s.Tint = make([]gameobj.Camera, 1), color.NRGBA{A: 9}
	s.after(time.Second)
	allocs := testing.AllocsPerRun(3, func() {
		for i := range 40 {
			s.Point(gameobj.Pointer{X: float64(5 + i/20*60), Y: float64(i % 20 * 5), Inside: true, Down: i%3 == 0})
			check(t, s.Update(tick))
		}
	})
	equal(t, "allocations", allocs, 0)
}

// Most changes begin while the transition of the one before is still running.
func TestThousandRoomChangesLeakNothing(t *testing.T) {
	s := newShow(t)
	hero := &gameobj.Character{}
	s.furnish(hero)
	change := func(times int) (heap uint64) {
		for i := range times {
			check(t, s.BeginTransition(gameobj.Transition{Wipe: gameobj.Wipe(i % 4)}, s.renderer))
			check(t, s.Enter(s.room(side, color.Gray{Y: uint8(i)}), hero))
			room := s.set()
			room.object(room.image(9, 9, green), 60, 60)
			check(t, room.Add(&gameobj.Overlay{Text: fmt.Sprint(i % 10), Image: room.image(4, 4, blue)}))
			s.after(time.Duration(i%7) * 100 * time.Millisecond)
		}
		check(t, s.Enter(nil))
		s.after(time.Second)
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return stats.HeapAlloc
	}
	before := change(100)
	ids, images, slots := len(s.sys.IDs()), len(s.sys.Images()), s.sys.Usage().Slots
	after := change(1000)
	equal(t, "ids", len(s.sys.IDs()), ids)
	equal(t, "images", len(s.sys.Images()), images)
	equal(t, "slots", s.sys.Usage().Slots, slots)
	// One background is 40,000 bytes, so a leak of 64 bytes a change would show.
	if after > before+64_000 {
		t.Errorf("the heap grew from %d to %d", before, after)
	}
}

func TestStageRefusesMisuse(t *testing.T) {
	s := newShow(t)
	is := func(what string, err, want error) {
		t.Helper()
		if !errors.Is(err, want) {
			t.Errorf("%s gave %v, want %v", what, err, want)
		}
	}
	_, err := gameobj.NewStage(s.sys, -1, 5)
	equal(t, "a negative width is refused", err != nil, true)
	_, err = gameobj.NewStage(s.sys, 1<<20, 5)
	is("too wide", err, render.ErrLimit)
	is("a nil GUI", s.Add((*gameobj.GUI)(nil)), drawable.ErrInvalid)
	is("a foreign room", s.Enter(newSet(t, gameobj.Scenery{}).Room), drawable.ErrInvalid)
	is("no renderer", s.BeginTransition(gameobj.Transition{}, nil), drawable.ErrInvalid)
	is("no such wipe", s.BeginTransition(gameobj.Transition{Wipe: 9}, s.renderer), drawable.ErrInvalid)

	lost, slider := &gameobj.Overlay{X: math.NaN()}, gameobj.NewSlider(s.Bounds(), 0, 1)
	s.gui(s.Bounds(), fill(red), slider)
	check(t, s.Add(lost))
	is("a position that is nowhere", s.Update(0), drawable.ErrInvalid)
	s.Remove(lost)
	slider.Value = math.NaN()
	is("a value that is none", s.Update(0), drawable.ErrInvalid)
	slider.Value, slider.Handle.Image = 0, s.set().image(1, 1, red)
	s.Room().Close()
	is("a released image", s.Update(0), drawable.ErrStale)
	is("a closed room", s.Enter(s.Room()), gameobj.ErrClosed)

	check(t, s.BeginTransition(gameobj.Transition{}, s.renderer))
	s.Close()
	is("a closed stage", s.Update(0), gameobj.ErrClosed)
	equal(t, "its aim", s.Point(gameobj.Pointer{X: 5, Y: 5, Inside: true, Down: true}), gameobj.Aim{})
}
