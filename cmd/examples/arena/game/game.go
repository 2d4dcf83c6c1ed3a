// Package game is all of the arena example but its window, so that a benchmark can play it too.
package game

import (
	"cmp"
	"embed"
	"image"
	"image/color"
	"math"
	"time"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/sheet"
	"github.com/multiplane2d/multiplane/drawable/text"
	"github.com/multiplane2d/multiplane/drawable/tilemap"
	"github.com/multiplane2d/multiplane/drawable/tilemap/tiled"
	"github.com/multiplane2d/multiplane/engine"
	"github.com/multiplane2d/multiplane/engine/menuinput"
	"github.com/multiplane2d/multiplane/gameobj"
	"github.com/multiplane2d/multiplane/render"
)

//go:embed assets
var assets embed.FS

const width, height, gap = 640, 360, 2                                  // of the screen, and between its halves
const fullHealth, hitRadius, shipSpeed, droneSpeed = 8, 10, 2, 0.3      // Speeds are in pixels a step.
const shipReload, droneReload, flashSteps = 5, 150, 12                  // in steps
const ship, bolt, orb, spark, light, glint, drone = 0, 1, 2, 3, 4, 5, 6 // frames of the sheet

// An actor is a player's ship or a drone.
type actor struct {
	x, y, angle      float64
	health, flash    int // flash counts down the steps since it was hit
	start            *tilemap.Object
	color            drawable.Color
	body, ring, glow drawable.ID
}

// Game implements [engine.Game].
type Game struct {
	Players             int             // 1, or 2 on a split screen
	Bolts, Orbs, Sparks gameobj.Emitter // Players fire bolts, and drones orbs.

	sys                         *drawable.System
	level                       *tilemap.Map
	floor, walls                *tilemap.Layer
	art                         *sheet.Sheet
	ships, drones               []*actor
	rigs                        []gameobj.Rig // one for each ship
	steps, wave, dronesLeft     int
	bolts, glints, orbs, sparks drawable.ID
	arc                         drawable.Contours // reused for each health ring
	hud                         *text.Text
	stage                       *gameobj.Stage // has the menu and no room
	menu                        *gameobj.GUI
	resume, split, quit         *gameobj.Button
	views                       [4]drawable.View
}

// New returns a game for one player, at its first wave.
func New() (*Game, error) {
	sys := drawable.NewSystem()
	level, levelErr := tiled.Load(sys, assets, "assets/arena.tmx")
	art, artErr := sheet.Load(sys, assets, "assets/sprites.json")
	stage, stageErr := gameobj.NewStage(sys, width, height)
	if err := cmp.Or(levelErr, artErr, stageErr); err != nil {
		return nil, err
	}
	g := &Game{Players: 1, sys: sys, level: level, art: art, stage: stage, floor: level.Layer("Floor"), walls: level.Layer("Walls")}
	g.Bolts = gameobj.Emitter{Speed: 420, AngleSpread: 4, Aligned: true}
	g.Orbs = gameobj.Emitter{Speed: 60, Life: 6 * time.Second}
	g.Sparks = gameobj.Emitter{Life: time.Second / 3, LifeSpread: time.Second / 5, Speed: 80, SpeedSpread: 60, AngleSpread: 180,
		Aligned: true, Sizes: []float64{1.5, 0.5}, Colors: []color.NRGBA{{255, 255, 200, 255}, {255, 140, 40, 255}, {255, 40, 40, 0}}}
	g.addWorld()
	g.startWave(1)
	return g, g.addInterface()
}

// addWorld ignores the errors of its pushes, as Update does, because the engine reports them as faults.
func (g *Game) addWorld() {
	var top drawable.ID
	sprite := func(parent drawable.ID, frame int, p drawable.Props) drawable.ID {
		p.Image, p.OriginX, p.OriginY = g.art.Frames[frame].Image, 0.5, 0.5
		return g.sys.Add(parent, p)
	}
	// Lights add up over a dim blue, and the sum multiplies the map below.
	lights := g.sys.AddGroup(top, drawable.Props{Z: 10, Blend: render.Multiply})
	dusk := g.sys.Add(lights, drawable.Props{X: -width, Y: -height, Color: drawable.RGB(104, 104, 150)})
	_ = g.sys.SetShape(dusk, drawable.Rect{Width: 4 * width, Height: 4 * height})
	for o := range g.level.Objects() {
		tint := drawable.ColorOf(o.Properties["color"].Color)
		glow := sprite(lights, light, drawable.Props{X: o.X, Y: o.Y, Color: tint, Blend: render.Add})
		if o.Class == "lamp" {
			continue
		}
		a := &actor{x: o.X, y: o.Y, start: o, color: tint, glow: glow, body: g.sys.Acquire(), ring: g.sys.Acquire()}
		_ = g.sys.SetEffects(a.body, drawable.Outline{Width: 1, Color: drawable.RGB(12, 8, 28)})
		if o.Class == "player" {
			rig := gameobj.Rig{X: o.X, Y: o.Y, DeadZone: image.Pt(40, 30), HalfLife: time.Second / 8, Bounds: g.level.Bounds, Snap: true}
			g.ships, g.rigs = append(g.ships, a), append(g.rigs, rig)
		} else {
			g.drones = append(g.drones, a)
		}
	}
	g.glints = sprite(lights, glint, drawable.Props{Blend: render.Add})
	g.bolts, g.orbs = sprite(top, bolt, drawable.Props{Z: 11}), sprite(top, orb, drawable.Props{Z: 14})
	g.sparks = sprite(top, spark, drawable.Props{Z: 15, Blend: render.Add})
}

func (g *Game) addInterface() error {
	hudLayer := g.sys.AddGroup(drawable.ID{}, drawable.Props{X: 10, Y: 6, Z: 20})
	g.hud = text.NewCache(g.sys).New()
	g.menu = gameobj.NewGUI(g.stage.Bounds(), gameobj.Panel{Color: color.NRGBA{12, 8, 28, 90}})
	g.menu.Hidden = true
	button := func(row int, label string) *gameobj.Button {
		b := gameobj.NewButton(image.Rect(250, 132+34*row, 390, 160+34*row), label)
		b.Panel.Color, b.Hover.Color = color.NRGBA{44, 48, 84, 255}, color.NRGBA{24, 128, 176, 255}
		return b
	}
	g.resume, g.split, g.quit = button(0, "Resume"), button(1, "Split screen"), button(2, "Quit")
	return cmp.Or(g.menu.Add(g.resume, g.split, g.quit), g.stage.Add(g.menu), g.sys.SetBackdrop(g.menu.ID(), drawable.Blur{Sigma: 4}),
		g.sys.SetParent(g.hud.ID(), hudLayer), g.sys.SetGroup(hudLayer, drawable.Group{Fixed: true}))
}

func (g *Game) startWave(wave int) {
	g.wave, g.dronesLeft = wave, len(g.drones)
	for _, a := range g.drones {
		a.x, a.y, a.health = a.start.X, a.start.Y, fullHealth
	}
	g.ships[0].health, g.ships[1].health = fullHealth, fullHealth
}

// Update works the menu, plays a step unless that is open, and pushes everything.
func (g *Game) Update(e *engine.Engine) error {
	switch aim := menuinput.Work(g.stage, &e.Input); {
	case aim.Clicked && aim.Over == g.quit:
		return engine.ErrQuit
	case aim.Clicked && aim.Over == g.split:
		g.Players = g.Players%2 + 1
	case aim.Clicked && aim.Over == g.resume, e.Input.Pressed(engine.KeyEscape), e.Input.Gamepad(0).Pressed(engine.PadStart):
		g.menu.Hidden = !g.menu.Hidden
		g.stage.Focus(g.resume)
	case g.menu.Hidden:
		g.Play(&e.Input, e.StepTime())
	}
	return g.push(e.StepTime())
}

// Play moves the world on by a step.
func (g *Game) Play(in *engine.Input, dt time.Duration) {
	g.steps++
	for i, a := range g.ships[:g.Players] {
		g.steer(i, a, in)
		g.rigs[i].Follow(a.x, a.y)
		g.rigs[i].Update(dt)
	}
	g.dronesLeft = 0
	for i, a := range g.drones {
		g.dronesLeft += min(a.health, 1)
		g.hunt(i, a, g.ships[i%g.Players])
	}
	g.Bolts.Update(dt)
	g.Orbs.Update(dt)
	g.Sparks.Update(dt)
	g.Bolts.RemoveFunc(func(x, y float64) bool { return g.hit(g.drones, x, y) })
	g.Orbs.RemoveFunc(func(x, y float64) bool { return g.hit(g.ships[:g.Players], x, y) })
	if g.ships[0].health == 0 || g.ships[1].health == 0 {
		g.startWave(1)
	} else if g.dronesLeft == 0 {
		g.startWave(g.wave + 1)
	}
}

// hunt heads a drone to one side of its prey, so that it spirals in. The drones take turns to fire a ring.
func (g *Game) hunt(number int, a, prey *actor) {
	a.angle = gameobj.AngleOf(prey.x-a.x, prey.y-a.y) + [...]float64{-70, 70}[number%2]
	x, y := gameobj.UnitVector(a.angle)
	g.move(a, x, y, droneSpeed)
	if orbs := 8 + 2*g.wave; a.health > 0 && (g.steps+13*number)%droneReload == 0 {
		for n := range orbs {
			g.Orbs.Angle = a.angle + float64(360*n/orbs)
			g.Orbs.Burst(a.x, a.y, 1)
		}
	}
}

func (g *Game) steer(player int, a *actor, in *engine.Input) {
	up, down, left, right, fire := engine.KeyW, engine.KeyS, engine.KeyA, engine.KeyD, engine.KeySpace
	if player == 1 {
		up, down, left, right, fire = engine.KeyUp, engine.KeyDown, engine.KeyLeft, engine.KeyRight, engine.KeyPeriod
	}
	keys, pad := gameobj.ReadKeys(in, up, down, left, right, fire), in.Gamepad(player)
	x, y := keys.X+pad.Axis(engine.LeftStickX), keys.Y+pad.Axis(engine.LeftStickY)
	g.move(a, x, y, shipSpeed/max(1, math.Sqrt(float64(x*x)+float64(y*y)))) // float64() makes all processors round alike.
	aimX, aimY := pad.Axis(engine.RightStickX), pad.Axis(engine.RightStickY)
	if mouseX, mouseY, _ := in.Mouse(); player == 0 && in.Down(engine.MouseLeft) {
		worldX, worldY := g.rigs[0].ToWorld(mouseX, mouseY)
		aimX, aimY = worldX-a.x, worldY-a.y
	}
	aiming := aimX != 0 || aimY != 0
	if aiming {
		a.angle = gameobj.AngleOf(aimX, aimY)
	} else if x != 0 || y != 0 {
		a.angle = gameobj.AngleOf(x, y)
	}
	if (aiming || in.Down(fire)) && g.steps%shipReload == 0 {
		g.Bolts.Angle = a.angle
		g.Bolts.Burst(a.x, a.y, 1)
	}
	if a.flash > 0 {
		g.rigs[player].Shake(float64(a.flash)/4, time.Second/5)
	}
}

// move takes each axis by itself, so that an actor slides along the floor's edge.
func (g *Game) move(a *actor, x, y, speed float64) {
	a.flash = max(a.flash-1, 0)
	if to := a.x + float64(x*speed); g.floor.At(g.floor.CellAt(to+math.Copysign(hitRadius, x), a.y)) != 0 {
		a.x = to
	}
	if to := a.y + float64(y*speed); g.floor.At(g.floor.CellAt(a.x, to+math.Copysign(hitRadius, y))) != 0 {
		a.y = to
	}
}

// hit reports whether a bullet has met a wall or one of its targets, which it then hurts.
func (g *Game) hit(targets []*actor, x, y float64) bool {
	for _, a := range targets {
		if a.health > 0 && max(math.Abs(a.x-x), math.Abs(a.y-y)) < hitRadius {
			a.health, a.flash = a.health-1, flashSteps
			g.Sparks.Burst(x, y, 60/(1+2*a.health)) // The last hit makes the most.
			return true
		}
	}
	return g.walls.At(g.walls.CellAt(x, y)) != 0
}

func (g *Game) pushActor(a *actor, body drawable.Props, shown bool) {
	body.X, body.Y, body.Z, body.OriginX, body.OriginY, body.Hidden = a.x, a.y, 13, 0.5, 0.5, !shown
	if a.flash > flashSteps/2 {
		body.Flash = color.NRGBA{255, 255, 255, 200}
	}
	g.arc.Reset()
	g.arc.Arc(0, 0, 15, -90, float64(a.health*360/fullHealth))
	ring := drawable.Path{Contours: g.arc, Stroke: drawable.RGBA(255, 255, 255, 200), Width: drawable.Times(2), Cap: drawable.RoundCap}
	_ = cmp.Or(g.sys.Set(a.body, body), g.sys.Move(a.glow, a.x, a.y, 0), g.sys.SetHidden(a.glow, !shown),
		g.sys.Set(a.ring, drawable.Props{X: a.x, Y: a.y, Z: 12, Color: a.color, Hidden: !shown}), g.sys.SetShape(a.ring, ring))
}

func (g *Game) push(dt time.Duration) error {
	for i, a := range g.ships {
		g.pushActor(a, drawable.Props{Image: g.art.Frames[ship].Image, Rotation: a.angle, Color: a.color, Filter: drawable.Linear}, i < g.Players)
	}
	for _, a := range g.drones {
		g.pushActor(a, drawable.Props{Image: g.art.Frames[drone+g.steps/4%4].Image}, a.health > 0)
	}
	gold := color.NRGBA{255, 208, 96, 255}
	return cmp.Or(g.level.Animate(time.Duration(g.steps)*dt), g.stage.Update(dt),
		g.sys.SetShape(g.bolts, g.Bolts.Particles()), g.sys.SetShape(g.glints, g.Bolts.Particles()),
		g.sys.SetShape(g.orbs, g.Orbs.Particles()), g.sys.SetShape(g.sparks, g.Sparks.Particles()),
		g.hud.SetRuns(text.Style{Size: 14, Outline: 1}, text.Run{Text: "WAVE "}, text.Run{Number: text.Int(g.wave), Color: gold},
			text.Run{Text: "\tDRONES "}, text.Run{Number: text.Int(g.dronesLeft), Color: gold}))
}

// Scene has a view for each player, and then the stage's, which show the menu.
func (g *Game) Scene() (*drawable.System, drawable.Screen) {
	_, screen := g.stage.Scene()
	views := g.views[:0]
	for i := range g.Players {
		g.rigs[i].Viewport = image.Rect(i*(width+gap)/g.Players, 0, (i+1)*(width+gap)/g.Players-gap, height)
		views = append(views, g.rigs[i].View())
	}
	screen.Views = append(views, screen.Views...)
	return g.sys, screen
}
