package arena

import (
	"errors"
	"image"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/multiplane2d/multiplane/cmd/examples/arena/game"
	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/engine"
	"github.com/multiplane2d/multiplane/gameobj"
	"github.com/multiplane2d/multiplane/software"
)

const (
	bullets = 600
	target  = 2 * time.Millisecond
	// warmUpFrames is long enough for the ships to fly to and fro several times.
	warmUpFrames = 600
)

// workload is one way of playing.
type workload struct {
	name    string
	players int
	menu    bool
}

func workloads() []workload {
	return []workload{{"one-player", 1, false}, {"split-screen", 2, false}, {"split-screen-blur", 2, true}}
}

func BenchmarkArena(b *testing.B) {
	renderers := []struct {
		name    string
		options software.Options
	}{
		{"best", software.Options{}},
		{"one-thread", software.Options{Threads: 1}},
		{"avx2", software.Options{InstructionSet: software.AVX2}},
	}
	for _, r := range renderers {
		for _, w := range workloads() {
			b.Run(r.name+"/"+w.name, func(b *testing.B) { measure(b, w, r.options) })
		}
	}
}

func measure(b *testing.B, w workload, options software.Options) {
	player, e, err := newBot(w, options)
	if err != nil {
		b.Fatal(err)
	}
	defer e.Close()
	if err := e.Step(warmUpFrames); err != nil {
		b.Fatal(err)
	}
	times := make([]time.Duration, b.N)
	var before, after runtime.MemStats
	b.ReportAllocs()
	b.ResetTimer()
	runtime.ReadMemStats(&before)
	for i := range times {
		start := time.Now()
		if err := e.Step(1); err != nil {
			b.Fatal(err)
		}
		times[i] = time.Since(start)
	}
	runtime.ReadMemStats(&after)
	b.StopTimer()
	if player.faults != nil {
		b.Fatal(player.faults)
	}
	slices.Sort(times)
	b.ReportMetric(times[b.N/2].Seconds()*1000, "median-ms")
	b.ReportMetric(target.Seconds()*1000, "target-ms")
	b.ReportMetric(float64(after.Mallocs-before.Mallocs), "allocs-in-all")
}

// A bot plays the game, and keeps the screen full of bullets.
type bot struct {
	*game.Game
	workload
	random *rand.Rand
	steps  int
	faults error
}

func newBot(w workload, options software.Options) (*bot, *engine.Engine, error) {
	g, err := game.New()
	if err != nil {
		return nil, nil, err
	}
	g.Players = w.players
	b := &bot{Game: g, workload: w, random: rand.New(rand.NewPCG(1, 2))}
	report := func(err error) { b.faults = errors.Join(b.faults, err) }
	e, err := engine.New(b, engine.Options{Renderer: engine.Software, Software: options, Report: report})
	if err == nil && w.menu {
		e.Input.Press(engine.KeyEscape)
	}
	return b, e, err
}

func (b *bot) Update(e *engine.Engine) error {
	b.steps++
	b.moveSticks(&e.Input)
	b.refill()
	if b.menu {
		// The game stands still under its menu, which would leave nothing to draw.
		b.Play(&e.Input, e.StepTime())
	}
	return b.Game.Update(e)
}

// moveSticks flies each ship to and fro along the middle of the map, so that its camera pans, and fires all round.
func (b *bot) moveSticks(in *engine.Input) {
	const stepsEachWay, degreesInStep = 90, 3
	for player := range b.players {
		pad := in.Gamepad(player)
		pad.Connect()
		way := ((b.steps+stepsEachWay/2)/stepsEachWay + player) % 2
		pad.Move(engine.LeftStickX, float64(2*way-1))
		x, y := gameobj.UnitVector(float64(degreesInStep * b.steps))
		pad.Move(engine.RightStickX, x)
		pad.Move(engine.RightStickY, y)
	}
}

// refill replaces the orbs that have gone, or that no camera sees, with ones in view.
func (b *bot) refill() {
	_, screen := b.Scene()
	views := screen.Views[:b.players]
	b.Orbs.RemoveFunc(func(x, y float64) bool {
		return !slices.ContainsFunc(views, func(v drawable.View) bool {
			screenX, screenY := screen.ToScreen(v, x, y)
			return image.Pt(int(screenX), int(screenY)).In(v.Viewport)
		})
	})
	for b.Orbs.Len() < bullets {
		v := views[b.random.IntN(len(views))]
		at := v.Viewport.Min.Add(image.Pt(b.random.IntN(v.Viewport.Dx()), b.random.IntN(v.Viewport.Dy())))
		x, y := screen.ToWorld(v, float64(at.X), float64(at.Y))
		b.Orbs.Angle = 360 * b.random.Float64()
		b.Orbs.Burst(x, y, 1)
	}
}
