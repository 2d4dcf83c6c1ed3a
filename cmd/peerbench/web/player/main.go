//go:build js

// Player is Multiplane's side of the contest in a browser. It gives the page openMultiplane,
// which is the twin of openPixi in contest.js.
package main

import (
	"image"
	"image/color"
	"math"
	"syscall/js"
	"unsafe"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/opengl"
)

// place is a sprite's part of the scene's places.
type place struct{ x, y, radians float64 }

type player struct {
	workload  string
	sys       *drawable.System
	screen    drawable.Screen
	renderer  *opengl.Renderer
	image     drawable.Image
	ids       []drawable.ID
	particles []drawable.Particle
	places    []place
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

// check ends the program at an error, which the page then reports.
func check(err error) {
	if err != nil {
		panic(err)
	}
}

func newPlayer(scene, canvas js.Value) *player {
	p := &player{workload: scene.Get("workload").String(), sys: drawable.NewSystem(), places: make([]place, scene.Get("count").Int())}
	p.screen = drawable.Screen{Width: canvas.Get("width").Int(), Height: canvas.Get("height").Int(), Background: color.NRGBA{A: 255}}
	webgl := canvas.Call("getContext", "webgl2", map[string]any{"alpha": false, "antialias": false, "depth": false})
	p.renderer = must(opengl.Options{Exclusive: true}.NewWebGL(webgl))

	art := scene.Get("art")
	sprite := image.NewNRGBA(image.Rect(0, 0, art.Get("width").Int(), art.Get("height").Int()))
	js.CopyBytesToGo(sprite.Pix, art.Get("data"))
	p.image = must(p.sys.AddImage(sprite))

	drawables := len(p.places)
	if p.workload == "particles" {
		p.particles, drawables = make([]drawable.Particle, len(p.places)), 1
	}
	for range drawables {
		p.ids = append(p.ids, p.sys.Add(drawable.ID{}, drawable.Props{Image: p.image, OriginX: 0.5, OriginY: 1}))
	}
	return p
}

func (p *player) prepare(placeBytes js.Value) {
	js.CopyBytesToGo(unsafe.Slice((*byte)(unsafe.Pointer(&p.places[0])), len(p.places)*int(unsafe.Sizeof(place{}))), placeBytes)
}

// push is what a game would write. Set's errors come back as faults.
func (p *player) push() {
	switch p.workload {
	case "moved":
		for i, at := range p.places {
			_ = p.sys.Set(p.ids[i], drawable.Props{Image: p.image, X: at.x, Y: at.y, OriginX: 0.5, OriginY: 1})
		}
	case "sorted":
		for i, at := range p.places {
			_ = p.sys.Set(p.ids[i], drawable.Props{Image: p.image, X: at.x, Y: at.y, Z: at.y, OriginX: 0.5, OriginY: 1})
		}
	case "turned":
		for i, at := range p.places {
			degrees := at.radians * (180 / math.Pi)
			_ = p.sys.Set(p.ids[i], drawable.Props{Image: p.image, X: at.x, Y: at.y, Rotation: degrees, OriginX: 0.5, OriginY: 1})
		}
	case "particles":
		for i, at := range p.places {
			p.particles[i].X, p.particles[i].Y = at.x, at.y
		}
		check(p.sys.SetShape(p.ids[0], drawable.Particles{List: p.particles}))
	}
}

func (p *player) draw() {
	p.push()
	frame := must(p.sys.Frame(p.screen))
	for _, fault := range p.sys.Faults() {
		check(fault)
	}
	must(p.renderer.Draw(frame))
	check(p.renderer.Present(opengl.Output{Size: image.Pt(p.screen.Width, p.screen.Height), Clear: true}))
}

func main() {
	var current *player
	export := func(f func(args []js.Value)) js.Func {
		return js.FuncOf(func(_ js.Value, args []js.Value) any {
			f(args)
			return nil
		})
	}
	methods := map[string]any{
		"prepare": export(func(args []js.Value) { current.prepare(args[0]) }),
		"draw":    export(func([]js.Value) { current.draw() }),
		"close":   export(func([]js.Value) { check(current.renderer.Close()) }),
	}
	js.Global().Set("openMultiplane", js.FuncOf(func(_ js.Value, args []js.Value) any {
		current = newPlayer(args[0], args[1])
		return methods
	}))
	select {}
}
