//go:build js

// Probe is a game that tells the page what it sees, in the array "seen", and does what is pushed to "orders".
package main

import (
	"errors"
	"flag"
	"fmt"
	"image/color"
	"log"
	"runtime"
	"strings"
	"syscall/js"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/engine"
	"github.com/multiplane2d/multiplane/engine/window"
)

type probe struct {
	sys             *drawable.System
	box             drawable.ID
	x               float64
	seen, orders    js.Value
	steps           int
	typing, gliding bool
	counting        bool
	mallocs         uint64
	background      color.NRGBA
}

func (p *probe) Scene() (*drawable.System, drawable.Screen) {
	return p.sys, drawable.Screen{Width: 40, Height: 30, Background: p.background}
}

func (p *probe) Update(e *engine.Engine) error {
	p.steps++
	if p.counting {
		return p.countAllocations()
	}
	js.Global().Set("steps", p.steps)
	js.Global().Set("renderer", string(e.Renderer().Name))
	js.Global().Set("fullscreen", e.Window.Fullscreen)
	p.watch(&e.Input)
	if p.gliding {
		p.x = float64(p.steps % 2 * 32)
	}
	if e.Input.Pressed(engine.KeyF) {
		e.Window.Fullscreen = !e.Window.Fullscreen
	}
	if p.orders.Length() > 0 {
		order, value, _ := strings.Cut(p.orders.Call("shift").String(), " ")
		if err := p.obey(e, order, value); err != nil {
			return err
		}
	}
	return p.sys.Set(p.box, drawable.Props{X: p.x, Y: 2, Color: drawable.RGB(250, 120, 0)})
}

func (p *probe) obey(e *engine.Engine, order, value string) error {
	switch order {
	case "move":
		p.x += 4
	case "stretch":
		e.Window.Scaling = engine.Stretch
	case "crisp":
		e.Window.Scaling, e.Window.Crisp = engine.Proportional, true
	case "clear":
		p.background.A = 0
	case "glide":
		e.Window.Interpolate, p.gliding = true, true
	case "count":
		p.counting, p.steps = true, 0
	case "type":
		p.typing = true
	case "title":
		e.Window.Title = value
	case "switch":
		return e.SwitchRenderer(engine.Choice(value))
	case "quit":
		return engine.ErrQuit
	case "fail":
		return errors.New(value)
	case "panic":
		panic(value)
	}
	return nil
}

// countAllocations only moves the box, and says how many allocations some steps and their frames make.
func (p *probe) countAllocations() error {
	const first, last = 30, 60
	if p.steps == first || p.steps == last {
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		p.mallocs = stats.Mallocs - p.mallocs
	}
	if p.steps == last {
		p.counting = false
		p.say(p.mallocs)
	}
	return p.sys.Set(p.box, drawable.Props{X: float64(p.steps % 8)})
}

func (p *probe) say(words ...any) { p.seen.Call("push", strings.TrimSpace(fmt.Sprintln(words...))) }

func (p *probe) watch(in *engine.Input) {
	if p.typing && len(in.Text()) > 0 {
		p.say("text", string(in.Text()))
	}
	for b := range engine.MouseForward + 1 {
		switch {
		case in.Pressed(b) && b >= engine.MouseLeft:
			p.say(b, fmt.Sprint(in.Mouse()))
		case in.Pressed(b):
			p.say(b)
		case in.Repeated(b):
			p.say(b, "again")
		}
		if in.Released(b) {
			p.say(b, "up")
		}
	}
	if x, y := in.Wheel(); x != 0 || y != 0 {
		p.say("wheel", x, y)
	}
	for _, t := range in.Touches() {
		if t.Pressed {
			p.say("finger", t.X, t.Y)
		}
	}
	if pad := in.Gamepad(1); pad.Pressed(engine.PadStart) {
		p.say("start", pad.Axis(engine.RightStickY), pad.Axis(engine.LeftTrigger))
	} else if pad.Released(engine.PadStart) {
		p.say("start up", pad.Connected())
	}
}

func main() {
	var options engine.Options
	options.AddFlags(flag.CommandLine)
	flag.IntVar(&options.StepsPerSecond, "rate", 0, "steps a second")
	flag.Parse()

	array := js.Global().Get("Array")
	p := &probe{sys: drawable.NewSystem(), seen: array.New(), orders: array.New(), background: color.NRGBA{10, 60, 200, 255}}
	js.Global().Set("seen", p.seen)
	js.Global().Set("orders", p.orders)
	p.box = p.sys.Acquire()
	err := p.sys.SetShape(p.box, drawable.Rect{Width: 4, Height: 4})
	if err == nil {
		err = window.Run(p, options)
	}
	if err != nil {
		log.Fatal(err)
	}
}
