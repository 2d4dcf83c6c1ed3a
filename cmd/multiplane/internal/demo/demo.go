// Package demo is the game behind "multiplane demo": a stroll round a harbour at
// dusk. The same steps and input always give the same pictures.
package demo

import (
	"cmp"
	"image"
	"image/color"
	"time"

	"github.com/multiplane2d/multiplane/cmd/multiplane/internal/controls"
	"github.com/multiplane2d/multiplane/cmd/multiplane/internal/demo/art"
	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/engine"
	"github.com/multiplane2d/multiplane/gameobj"
)

// Help lists the controls.
const Help = "arrow keys or a click: walk; Esc: quit"

// The screen goes into 1920x1080 five times.
const screenWidth, screenHeight = 384, art.Height

// Game is the demo.
type Game struct {
	sys    *drawable.System
	screen drawable.Screen
	camera gameobj.Camera
	room   *gameobj.Room

	walker       *gameobj.Character
	shadow, boat *gameobj.Object
	stroll       stroll
	effects      *effects
}

// New paints the art and sets the scene.
func New() (*Game, error) {
	harbour := art.PaintHarbour()
	sys := drawable.NewSystem()
	room, err := gameobj.NewRoom(sys, harbour.Scenery)
	if err != nil {
		return nil, err
	}
	room.Areas[1] = harbour.Area
	copy(room.Regions[:], harbour.Regions)
	harbour.Scenery = gameobj.Scenery{} // the room has its own copy

	load := loader{room: room}
	g := &Game{
		sys: sys, room: room,
		screen:  drawable.Screen{Width: screenWidth, Height: screenHeight, Background: color.NRGBA{A: 255}, Views: make([]drawable.View, 1)},
		walker:  newWalker(&load),
		shadow:  gameobj.NewObject(load.image(art.Disc(9, 2)), 0, 0),
		boat:    ornament(load.image(art.Boat()), harbour.Mooring),
		stroll:  stroll{rest: firstRest},
		effects: newEffects(&load, harbour),
	}
	g.shadow.Look = gameobj.Look{Anchor: gameobj.AnchorAt(0.5, 0.7), Opacity: drawable.Times(0.4), Lighting: gameobj.Lighting{Tint: drawable.Tint{Amount: 100, Dim: 100}}}
	g.shadow.Baseline = 1 // on the ground, under everything that stands
	cat := ornament(drawable.Image{}, harbour.Perch.Add(image.Pt(0, 8)))
	cat.Baseline = cat.Y + 6 // its tail hangs down the front of the wall
	cat.Repeat(load.loop(220*time.Millisecond, art.Cat()))

	g.camera = gameobj.Camera{Viewport: image.Rect(0, 0, screenWidth, screenHeight), Follow: g.walker}
	if err := cmp.Or(load.err, room.Add(g.walker, g.shadow, g.boat, cat)); err != nil {
		return nil, err
	}
	return g, g.push(0, 0)
}

func newWalker(load *loader) *gameobj.Character {
	const each = 90 * time.Millisecond
	frames := art.PaintWalker()
	right := load.loop(each, frames.Right)
	walker := gameobj.NewCharacter(gameobj.View{
		gameobj.Down: load.loop(each, frames.Front), gameobj.Up: load.loop(each, frames.Back),
		gameobj.Right: right, gameobj.Left: right.Mirrored(),
	}, 204, 199)
	walker.Speed = 46
	return walker
}

// ornament returns an object that is painted at the size and in the light of its place.
func ornament(img drawable.Image, at image.Point) *gameobj.Object {
	o := gameobj.NewObject(img, float64(at.X), float64(at.Y))
	o.Anchor, o.IgnoresScaling, o.IgnoresLighting = gameobj.AnchorAt(0.5, 1), true, true
	return o
}

// Update implements [engine.Game].
func (g *Game) Update(e *engine.Engine) error {
	if e.Input.Pressed(engine.KeyEscape) {
		return engine.ErrQuit
	}
	if controls.Walk(g.walker, &e.Input, g.screen) {
		g.stroll.over = true
	}
	g.stroll.update(g.walker, e.StepTime())
	return g.push(e.Time(), e.StepTime())
}

func (g *Game) push(now, dt time.Duration) error {
	// Wrapping once a day keeps the effects' arithmetic within 32 bits.
	ms := int((now % (24 * time.Hour)).Milliseconds())
	g.boat.Offset.Y = art.Wave(ms, 3400) / 700
	if err := g.room.Update(dt); err != nil {
		return err
	}
	g.shadow.X, g.shadow.Y = g.walker.X, g.walker.Y
	g.screen.Views[0] = g.camera.View(g.room)
	return cmp.Or(g.room.Update(0), g.effects.push(g.sys, ms))
}

// Scene implements [engine.Game].
func (g *Game) Scene() (*drawable.System, drawable.Screen) { return g.sys, g.screen }

// loader gives a room its images and ids, and keeps the first error.
type loader struct {
	room *gameobj.Room
	err  error
}

func (l *loader) image(img image.Image) drawable.Image {
	handle, err := l.room.AddImage(img)
	l.err = cmp.Or(l.err, err)
	return handle
}

func (l *loader) loop(each time.Duration, frames []image.Image) (loop gameobj.Loop) {
	for _, img := range frames {
		loop = append(loop, gameobj.Frame{Image: l.image(img), Duration: each})
	}
	return loop
}

func (l *loader) id() drawable.ID {
	id, err := l.room.Acquire()
	l.err = cmp.Or(l.err, err)
	return id
}
