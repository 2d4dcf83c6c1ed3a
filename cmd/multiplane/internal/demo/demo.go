// Package demo is the game behind "multiplane demo": a small adventure in a
// harbour at dusk. The same steps and input always give the same pictures.
package demo

import (
	"cmp"
	"image"
	"sync"
	"time"

	"github.com/multiplane2d/multiplane/cmd/multiplane/internal/controls"
	"github.com/multiplane2d/multiplane/cmd/multiplane/internal/demo/art"
	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/text"
	"github.com/multiplane2d/multiplane/engine"
	"github.com/multiplane2d/multiplane/gameobj"
)

// Help lists the controls.
const Help = "click: walk, look or use an item; arrow keys: walk; F2: other renderer; F3: debug overlay; Esc: quit"

// The screen goes into 1920x1080 four times.
const (
	Width  = 480
	Height = 270
)

// Game is the demo.
type Game struct {
	stage  *gameobj.Stage
	sys    *drawable.System
	engine *engine.Engine
	now    time.Duration
	hud    *hud
	story  story
	stroll stroll
	keys   controls.Keys

	walker *gameobj.Character
	shadow *gameobj.Object
	// The walker's voice, and everyone else's.
	voice, reply *gameobj.Speech

	place *place
	// A room is painted when it is first entered.
	harbourArt func() *art.Harbour
	taproomArt func() *art.Taproom
	titled     engine.Choice // the renderer that the window's title names
}

// New paints the first room and sets the scene.
func New() (*Game, error) {
	sys := drawable.NewSystem()
	stage, err := gameobj.NewStage(sys, Width, Height)
	if err != nil {
		return nil, err
	}
	load, lettering := &loader{sys: sys}, text.FromFace(art.Font())
	g := &Game{
		stage: stage, sys: sys, story: newStory(load), stroll: stroll{rest: firstRest},
		hud: newHUD(load, stage, lettering), walker: newWalker(load), shadow: newShadow(load),
		harbourArt: sync.OnceValue(art.PaintHarbour), taproomArt: sync.OnceValue(art.PaintTaproom),
	}
	g.hud.bag.Items = []*gameobj.Item{g.story.chart, g.story.shell, g.story.coin}
	g.voice = &gameobj.Speech{Speaker: g.walker, Style: outlined(lettering, drawable.RGB(255, 224, 130))}
	g.reply = &gameobj.Speech{Style: outlined(lettering, drawable.RGB(160, 220, 255))}
	stage.Camera = gameobj.Camera{Viewport: image.Rect(0, 0, Width, art.Height), Follow: g.walker}
	if err := cmp.Or(load.err, stage.Add(g.voice, g.reply), g.enter(g.harbour, image.Pt(156, 206))); err != nil {
		return nil, err
	}
	g.say("What a night for fireworks!")
	return g, g.push(0)
}

func newWalker(load *loader) *gameobj.Character {
	const each = 80 * time.Millisecond
	frames := art.PaintWalker()
	right := load.loop(each, frames.Right...)
	walker := gameobj.NewCharacter(gameobj.View{
		gameobj.Down: load.loop(each, frames.Front...), gameobj.Up: load.loop(each, frames.Back...),
		gameobj.Right: right, gameobj.Left: right.Mirrored(),
	}, 0, 0)
	walker.Speed, walker.Passthrough = 64, true
	return walker
}

func newShadow(load *loader) *gameobj.Object {
	shadow := gameobj.NewObject(load.image(art.Disc(9, 2)), 0, 0)
	shadow.Look = gameobj.Look{
		Anchor: gameobj.AnchorAt(0.5, 0.7), Opacity: drawable.Times(0.4), Passthrough: true,
		Lighting: gameobj.Lighting{Tint: drawable.Tint{Amount: 100, Dim: 100}},
	}
	shadow.Baseline = 1 // on the ground, under everything that stands
	return shadow
}

// Scene implements [engine.Game].
func (g *Game) Scene() (*drawable.System, drawable.Screen) { return g.stage.Scene() }

// Update implements [engine.Game].
func (g *Game) Update(e *engine.Engine) error {
	g.engine = e
	in := &e.Input
	if in.Pressed(engine.KeyEscape) {
		return engine.ErrQuit
	}
	pointer := gameobj.ReadPointer(in, engine.MouseLeft, engine.MouseRight)
	aim := g.stage.Point(pointer)
	g.workWindow(aim)

	if pointer.RightPressed {
		g.hud.bag.Selected = nil
	}
	if aim.Clicked {
		g.stroll.over = true
		g.click(aim)
	}
	// Clicks have been seen to, and this is for the keys and the gamepad.
	if _, screen := g.Scene(); !pointer.Pressed && controls.Walk(g.walker, in, screen) {
		g.stroll.over, g.story.errand = true, errand{}
	}
	g.stroll.update(g.walker, e.StepTime())
	err := g.runErrand()
	g.hud.update(pointer, aim, g.story.goal())
	return cmp.Or(err, g.push(e.StepTime()))
}

// workWindow sees to the renderer, the overlay and the title.
func (g *Game) workWindow(aim gameobj.Aim) {
	e := g.engine
	asked, switched := g.keys.Update(e, aim.Clicked && aim.Over == g.hud.renderer, aim.Clicked && aim.Over == g.hud.debug)
	if switched {
		g.say("Now I am drawn by " + string(e.Renderer().Name) + ". Do I look any different?")
	} else if asked {
		g.say("The other renderer will not start here.")
	}
	if name := e.Renderer().Name; name != g.titled {
		g.titled, e.Window.Title, e.Window.HideCursor = name, "Multiplane ("+string(name)+")", true
	}
}

func (g *Game) push(dt time.Duration) error {
	g.now += dt
	g.place.update(g.now)
	err := cmp.Or(g.place.effects.push(g.now, int(g.hud.night.Value)), g.stage.Update(dt))
	// The shadow and the close-up go where that update has taken her.
	if w := g.walker; g.shadow.X != w.X || g.shadow.Y != w.Y {
		g.shadow.X, g.shadow.Y = w.X, w.Y
		g.stage.Insets[0].X, g.stage.Insets[0].Y = w.X, w.Y-float64(34*w.Zoom()/100)
		err = cmp.Or(err, g.stage.Update(0))
	}
	return err
}
