package engine_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/engine"
	"github.com/multiplane2d/multiplane/gameobj"
)

// Whatever the player does between two steps, each edge arrives once, at its own place.
func TestEveryEdgeOfTheMouseArrivesWhereItHappened(t *testing.T) {
	buttons := []engine.Button{engine.MouseLeft, engine.MouseRight, engine.KeyA}
	for seed := range uint64(200) {
		random, g := rand.New(rand.NewPCG(seed, 0)), newDot(t)
		got, want := map[engine.Button][]string{}, map[engine.Button][]string{}
		edge := func(b engine.Button, down bool, x float64) string {
			if b == engine.KeyA {
				x = 0 // a key has no place
			}
			return fmt.Sprint(down, x)
		}
		lastX := 0.0
		g.during = func(e *engine.Engine) error {
			x, _, _ := e.Input.Mouse()
			if x < lastX {
				t.Fatalf("seed %d: the pointer went back from %v to %v", seed, lastX, x)
			}
			lastX = x
			for _, b := range buttons {
				if e.Input.Pressed(b) {
					got[b] = append(got[b], edge(b, true, x))
				}
				if e.Input.Released(b) {
					got[b] = append(got[b], edge(b, false, x))
				}
			}
			return nil
		}
		e, x, held := start(t, g, engine.Options{}), 0.0, map[engine.Button]bool{}
		const actions = 40
		for range actions {
			if random.IntN(2) == 0 {
				x++
				e.Input.MoveMouse(x, 0, true)
			}
			b := buttons[random.IntN(len(buttons))]
			held[b] = !held[b]
			if held[b] {
				e.Input.Press(b)
			} else {
				e.Input.Release(b)
			}
			want[b] = append(want[b], edge(b, held[b], x))
			if random.IntN(4) == 0 {
				must(t, e.Step(1))
			}
		}
		must(t, e.Step(2*actions))
		for _, b := range buttons {
			if !slices.Equal(got[b], want[b]) || lastX != x {
				t.Fatalf("seed %d, %v: ended at %v after\n%q, want %v after\n%q", seed, b, lastX, got[b], x, want[b])
			}
		}
	}
}

// menu is the Update of docs/interface.md. It notes the name of all that is clicked.
type menu struct {
	*gameobj.Stage
	clicked []string
}

func (g *menu) Update(e *engine.Engine) error {
	var p gameobj.Pointer
	p.X, p.Y, p.Inside = e.Input.Mouse()
	p.Down, p.Pressed = e.Input.Down(engine.MouseLeft), e.Input.Pressed(engine.MouseLeft)
	g.point(p)
	return g.Stage.Update(e.StepTime())
}

func (g *menu) point(p gameobj.Pointer) {
	if aim := g.Point(p); aim.Clicked {
		g.clicked = append(g.clicked, aim.Name)
	}
}

// menuNames are those of two buttons and of the bare screen, each 10 pixels wide.
var menuNames = []string{"look", "take", ""}

func newMenu(t *testing.T) *menu {
	stage, err := gameobj.NewStage(drawable.NewSystem(), 30, 10)
	must(t, err)
	bar := gameobj.NewGUI(image.Rect(0, 0, 20, 10), gameobj.Panel{})
	for i, name := range menuNames[:2] {
		button := gameobj.NewButton(image.Rect(10*i, 0, 10*i+10, 10), "")
		button.Name = name
		must(t, bar.Add(button))
	}
	must(t, stage.Add(bar))
	must(t, stage.Update(0))
	return &menu{Stage: stage}
}

func TestAStageGetsEveryClickWhereverTheStepsFall(t *testing.T) {
	for seed := range uint64(200) {
		random, g := rand.New(rand.NewPCG(seed, 1)), newMenu(t)
		e := start(t, g, engine.Options{})
		perhapsStep := func() {
			if random.IntN(1+int(seed%8)) == 0 {
				must(t, e.Step(1))
			}
		}
		moveTo := func(place int) {
			e.Input.MoveMouse(float64(10*place+random.IntN(2)), 5, true)
			perhapsStep()
		}
		var want []string
		for range 10 {
			from := random.IntN(len(menuNames))
			to := from
			moveTo(from)
			e.Input.Press(engine.MouseLeft)
			perhapsStep()
			if random.IntN(3) == 0 {
				to = random.IntN(len(menuNames))
				moveTo(to)
			}
			e.Input.Release(engine.MouseLeft)
			perhapsStep()
			if to == from || menuNames[from] == "" { // leaving a button calls its click off
				want = append(want, menuNames[from])
			}
		}
		moveTo(2)
		must(t, e.Step(30))
		if !slices.Equal(g.clicked, want) {
			t.Fatalf("seed %d: clicked %q, want %q", seed, g.clicked, want)
		}
	}
}

func TestAStageTakesATapThatIsOverAlready(t *testing.T) {
	g := newMenu(t)
	for i := range menuNames {
		g.point(gameobj.Pointer{X: float64(10 * i), Inside: true, Pressed: true})
	}
	if !slices.Equal(g.clicked, menuNames) {
		t.Errorf("clicked %q", g.clicked)
	}
}
