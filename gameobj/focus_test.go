package gameobj_test

import (
	"image"
	"image/color"
	"testing"
	"time"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/drawabletest"
	"github.com/multiplane2d/multiplane/gameobj"
	"github.com/multiplane2d/multiplane/software"
)

// keyStage is a stage with no room, which is worked by keys.
type keyStage struct {
	*gameobj.Stage
	t *testing.T
}

func newKeyStage(t *testing.T) keyStage {
	sys := drawable.NewSystem()
	drawabletest.CheckLeaks(t, sys)
	stage, err := gameobj.NewStage(sys, side, side)
	check(t, err)
	t.Cleanup(stage.Close)
	return keyStage{stage, t}
}

// open adds a GUI over the whole screen, and gives its first control the focus.
func (s keyStage) open(controls ...gameobj.Control) *gameobj.GUI {
	gui := gameobj.NewGUI(s.Bounds(), gameobj.Panel{})
	check(s.t, gui.Add(controls...))
	check(s.t, s.Add(gui))
	s.Focus(controls[0])
	s.hold(gameobj.Keys{})
	return gui
}

func (s keyStage) hold(keys ...gameobj.Keys) gameobj.Aim {
	aim := s.Navigate(keys...)
	check(s.t, s.Update(tick))
	return aim
}

// tap taps a key for each letter, and returns the name of what each one aimed at, with a ! for a click.
func (s keyStage) tap(letters string) (names string) {
	keys := map[rune]gameobj.Keys{
		'U': {Y: -1}, 'D': {Y: 1}, 'L': {X: -1}, 'R': {X: 1}, '!': {Confirm: true}, '>': {Next: true}, '<': {Previous: true},
	}
	for _, letter := range letters {
		aim := s.hold(keys[letter])
		s.hold()
		names += aim.Name
		if aim.Clicked {
			names += "!"
		}
	}
	return names
}

func (s keyStage) boxOf(c color.RGBA) image.Rectangle {
	sys, screen := s.Scene()
	return boxOf(shoot(s.t, software.New(), sys, screen), c)
}

func namedButton(name string, x, y int) *gameobj.Button {
	b := gameobj.NewButton(image.Rect(x, y, x+20, y+10), "")
	b.Name = name
	return b
}

func TestFocusMovesByPlaceAndByOrder(t *testing.T) {
	s := newKeyStage(t)
	hidden, disabled := namedButton("h", 0, 10), namedButton("x", 0, 20)
	hidden.Hidden, disabled.Disabled = true, true
	s.open(namedButton("a", 0, 0), namedButton("d", 40, 40), hidden, disabled, namedButton("o", 0, 200),
		gameobj.NewLabel(image.Rect(0, 30, 20, 40), ""), namedButton("b", 40, 0), namedButton("c", 0, 40), namedButton("e", 70, 80))
	equal(t, "round the square", s.tap("RDLU!"), "bdcaa!")
	equal(t, "past the edges", s.tap("ULU"), "cdb")
	equal(t, "to one side", s.tap("DDU"), "ded")
	equal(t, "in order", s.tap(">>>><<"), "bceaec")
}

func TestHeldDirectionRepeatsAndAStickDoesNotChatter(t *testing.T) {
	s := newKeyStage(t)
	slider := gameobj.NewSlider(image.Rect(0, 0, 90, 10), 0, 20)
	s.open(slider)
	for range 620 * time.Millisecond / tick {
		s.hold(gameobj.Keys{}, gameobj.Keys{X: 1})
	}
	equal(t, "steps at 0, 400, 500 and 600 ms", slider.Value, 4)
	for _, x := range []float64{0, -0.4, -0.55, -0.45, -0.55, -0.1, -0.6} {
		s.hold(gameobj.Keys{X: x, Y: 0.1})
	}
	equal(t, "after two pushes of a stick", slider.Value, 2)
	s.hold(gameobj.Keys{X: 1, Pressed: true})
	s.hold(gameobj.Keys{X: 1, Pressed: true})
	equal(t, "after taps in two ticks running", slider.Value, 4)
}

func TestKeysWorkSliders(t *testing.T) {
	s := newKeyStage(t)
	flat, upright := gameobj.NewSlider(image.Rect(0, 0, 90, 10), 0, 1), gameobj.NewSlider(image.Rect(0, 20, 10, 90), 8, 0)
	flat.Step, flat.Value = 0.25, 0.45
	upright.Step = 3
	s.open(flat, upright)
	s.tap("R")
	equal(t, "from between steps", flat.Value, 0.5)
	s.tap("LLLDUU")
	equal(t, "at the end", flat.Value, 0)
	equal(t, "upright and backward", upright.Value, 2)
}

func TestKeysWorkListsAndInventories(t *testing.T) {
	s := newKeyStage(t)
	list := gameobj.NewList(image.Rect(0, 0, 40, 20), "", "", "", "")
	list.Name, list.RowHeight = "l", 10
	bag := gameobj.NewInventory(image.Rect(0, 50, 20, 60), image.Pt(10, 10))
	bag.Items = []*gameobj.Item{{Name: "key"}, nil, {Name: "map"}}
	s.FocusColor = drawable.ColorOf(red)
	s.open(list, bag)
	equal(t, "the list", s.tap("!DDDD!"), "llllll!")
	equal(t, "its row and scroll", [2]float64{float64(list.Selected), list.Scroll}, [2]float64{3, 2})
	equal(t, "the bag", s.tap("D!R!"), "key!")
	equal(t, "the focus on an empty cell", s.boxOf(red), image.Rect(10, 50, 20, 60))
	equal(t, "its short last row", s.tap("D!"), "map!")
	equal(t, "selected", bag.Selected, bag.Items[2])
	equal(t, "scroll", bag.Scroll, 1)
	equal(t, "letting go, and leaving", s.tap("!UU"), "map!l")
	equal(t, "selected", bag.Selected, nil)
}

func TestKeysReachTextBoxesAndDialogs(t *testing.T) {
	s := newKeyStage(t)
	second := gameobj.NewTextBox(image.Rect(0, 20, 50, 30))
	s.open(gameobj.NewTextBox(image.Rect(0, 0, 50, 10)), second)
	s.tap("D")
	equal(t, "the box that is typed into", s.ActiveTextBox(), second)
	s.Offer("Yes", "No", "Why?")
	s.hold()
	s.tap("D!")
	equal(t, "the option", s.Dialog.Chosen(), 1)
	equal(t, "the focus afterwards", s.Focused(), gameobj.Control(second))
}

func TestFocusKeepsToTheFrontMenuAndComesBack(t *testing.T) {
	s := newKeyStage(t)
	b := namedButton("b", 0, 20)
	main := s.open(namedButton("a", 0, 0), b)
	s.hold(gameobj.Keys{Y: 1})
	question := gameobj.NewGUI(image.Rect(50, 50, 100, 100), gameobj.Panel{})
	check(t, question.Add(namedButton("y", 0, 0), namedButton("n", 0, 20)))
	check(t, s.Add(question))
	for range time.Second / tick {
		equal(t, "with a key held from before", s.hold(gameobj.Keys{Y: 1}).Name, "y")
	}
	equal(t, "in the question", s.tap("UUL"), "nyy")
	s.Remove(question)
	equal(t, "afterwards", s.tap("!"), "b!")
	main.Remove(b)
	equal(t, "once that is gone", s.tap("!"), "a!")
	main.Hidden = true
	s.Focus(nil)
	equal(t, "with no menu", s.tap("D!"), "")
	equal(t, "focused", s.Focused(), nil)
}

func TestFocusShowsForKeysAndFollowsThePointer(t *testing.T) {
	s := newKeyStage(t)
	a, b := namedButton("a", 0, 0), namedButton("b", 0, 20)
	a.Hover.Color = color.NRGBA(green)
	b.Hover = a.Hover
	s.FocusColor = drawable.ColorOf(red)
	s.open(a, b)
	equal(t, "the line", s.boxOf(red), a.Bounds)
	s.Point(gameobj.Pointer{X: 5, Y: 25, Inside: true})
	s.hold()
	equal(t, "the line after the pointer moved", s.boxOf(red), image.Rectangle{})
	equal(t, "on from the pointer", s.tap("U"), "a")
	equal(t, "what is lit", s.boxOf(green), a.Bounds.Inset(1))
	s.Point(gameobj.Pointer{X: 90, Y: 90, Inside: true})
	s.hold()
	equal(t, "the first key only shows the focus", s.tap("!!"), "aa!")
}

func TestNavigatingAllocatesNothing(t *testing.T) {
	s := newKeyStage(t)
	s.open(namedButton("a", 0, 0), namedButton("b", 0, 20))
	names := make([]string, 0, 4)
	equal(t, "allocations", testing.AllocsPerRun(3, func() {
		names = append(names, s.hold(gameobj.Keys{Y: 1, Pressed: true}).Name)
	}), 0)
	equal(t, "the focus", [4]string(names), [...]string{"b", "a", "b", "a"})
}
