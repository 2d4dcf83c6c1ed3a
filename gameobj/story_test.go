package gameobj_test

import (
	"encoding/json"
	"errors"
	"image"
	"slices"
	"testing"
	"time"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/gameobj"
)

// story is a stage with a character at (10, 50) who walks 50 pixels a second.
type story struct {
	set
	stage *gameobj.Stage
	hero  *gameobj.Character
}

func newStory(t *testing.T) story {
	s := newSet(t, gameobj.Scenery{})
	stage, err := gameobj.NewStage(s.sys, side, side)
	check(t, err)
	t.Cleanup(stage.Close)
	loop := gameobj.NewLoop(5*tick, s.image(8, 8, red), s.image(8, 8, green), s.image(8, 8, blue))
	hero := gameobj.NewCharacter(gameobj.View{loop, loop, loop, loop}, 10, 50)
	hero.Speed = 50
	check(t, stage.Enter(s.Room, hero))
	return story{s, stage, hero}
}

func (s story) ticks(n int) {
	for range n {
		check(s.t, s.stage.Update(tick))
	}
}

// walk returns the ticks that a walk takes.
func (s story) walk(x, y float64) (ticks int) {
	s.hero.WalkTo(x, y)
	for ; s.hero.Walking() && ticks < 1000; ticks++ {
		s.ticks(1)
	}
	return ticks
}

func TestScriptRunsInOrder(t *testing.T) {
	s, now, done := newStory(t), 0, errors.New("done")
	var at []int
	s.hero.Voice = &gameobj.Speech{LettersPerSecond: -1, Hold: 10 * tick}
	s.stage.Run(func(script *gameobj.Script) error {
		arrived := script.Walk(s.hero, 30, 50)
		at = append(at, now)
		script.Say(s.hero, "Here.")
		at = append(at, now)
		script.Wait(5 * tick)
		at = append(at, now)
		equal(t, "arrived", arrived, true)
		equal(t, "choice", script.Choose("Yes", "No"), 1)
		return done
	})
	for ; now < 40; now++ {
		s.ticks(1)
	}
	if !slices.Equal(at, []int{20, 31, 36}) || !s.stage.Busy() {
		t.Errorf("the waits ended at ticks %v", at)
	}
	s.stage.Point(gameobj.Pointer{X: 10, Y: side - 5, Inside: true, Pressed: true})
	equal(t, "the script's error", s.stage.Update(tick), done)
	equal(t, "busy", s.stage.Busy(), false)
}

func TestStoppedScriptUnwinds(t *testing.T) {
	s, unwound := newStory(t), false
	s.stage.Run(func(script *gameobj.Script) error {
		defer func() { unwound = true }()
		script.Choose("Never")
		t.Error("the script went on")
		return nil
	})
	s.ticks(2)
	s.stage.StopScripts()
	equal(t, "unwound, with the dialog shut", unwound && !s.stage.Dialog.Open(), true)
}

func TestGait(t *testing.T) {
	s := newStory(t)
	s.hero.StepTime = 5 * tick
	s.hero.WalkTo(32, 50)
	s.ticks(4)
	equal(t, "x before the first frame ends", s.hero.X, 10)
	equal(t, "ticks for 22 pixels in steps of 5", 4+s.walk(32, 50), 25)

	s.hero.StepTime, s.hero.SpeedY = 0, 25
	equal(t, "ticks for 10 pixels down at half the speed", s.walk(32, 60), 20)

	s.hero.TurnTime = 5 * tick
	s.hero.WalkTo(32, 50)
	s.ticks(5)
	equal(t, "turning on the spot", [2]float64{float64(s.hero.Facing), s.hero.Y}, [2]float64{float64(gameobj.Left), 60})
	s.ticks(1)
	equal(t, "turned", s.hero.Facing, gameobj.Up)
}

func TestTalkAndIdleViews(t *testing.T) {
	s := newStory(t)
	talk, idle := s.image(2, 2, red), s.image(3, 3, red)
	s.hero.Talk[0], s.hero.Idle[0], s.hero.IdleAfter = gameobj.NewLoop(tick, talk), gameobj.NewLoop(2*tick, idle), 10*tick
	s.ticks(10)
	equal(t, "idle", s.props(s.hero).Image, idle)
	s.ticks(2)
	equal(t, "standing", s.props(s.hero).Image, s.hero.View[0][0].Image)
	s.stage.Say(s.hero, "Hm.")
	s.ticks(1)
	equal(t, "talking", s.props(s.hero).Image, talk)
}

func TestSolidThingsAreWalkedRound(t *testing.T) {
	s := newStory(t)
	crate := s.object(s.image(20, 20, blue), 40, 50)
	crate.Solid, s.hero.Solid = true, true
	s.ticks(1)
	for s.hero.WalkTo(90, 50); s.hero.Walking(); s.ticks(1) {
		if image.Pt(int(s.hero.X+0.5), int(s.hero.Y+0.5)).In(image.Rect(42, 48, 58, 54)) {
			t.Fatalf("inside the crate at (%v, %v)", s.hero.X, s.hero.Y)
		}
	}
	equal(t, "x", s.hero.X, 90)
}

func TestSolidWalkersMeetWhereEachNowIs(t *testing.T) {
	s := newStory(t)
	other := s.character(drawable.Image{}, 70, 50)
	for heading, c := range map[float64]*gameobj.Character{1: s.hero, -1: other} {
		c.Solid, c.Footprint, c.Speed = true, image.Rect(-4, -20, 5, 20), 20/tick.Seconds()
		c.Steer(heading, 0)
	}
	s.ticks(3)
	equal(t, "where they stop", [2]float64{s.hero.X, other.X}, [2]float64{45, 50})
}

func TestFixedBaselineOfZero(t *testing.T) {
	s := newStory(t)
	s.hero.FixedBaseline = true
	s.ticks(1)
	equal(t, "z", s.props(s.hero).Z, 0)
}

func TestTypingAndPictureButtons(t *testing.T) {
	s := newStory(t)
	box, button := gameobj.NewTextBox(image.Rect(0, 0, 50, 20)), gameobj.NewPictureButton(image.Pt(60, 0), s.image(7, 9, red))
	gui := gameobj.NewGUI(s.stage.Bounds(), gameobj.Panel{})
	check(t, errors.Join(gui.Add(box, button), s.stage.Add(gui)))
	box.MaxLetters = 3
	s.stage.Type(gameobj.Typing{Text: []rune("Zoëy")})
	equal(t, "entered", s.stage.Type(gameobj.Typing{Backspace: true, Enter: true}), box)
	equal(t, "text", box.Text, "Zo")
	s.ticks(1)
	equal(t, "bounds", button.Bounds, image.Rect(60, 0, 67, 9))
	aim := s.stage.Point(gameobj.Pointer{X: 62, Y: 2, Inside: true, RightPressed: true})
	equal(t, "right click", aim, gameobj.Aim{Over: button, RightClicked: true})
}

func TestRestoreInMidWalk(t *testing.T) {
	first, second := newStory(t), newStory(t)
	first.hero.WalkTo(90, 80)
	first.stage.Say(first.hero, "On my way.")
	first.stage.FadeOut(red, time.Second)
	first.ticks(13)
	saved := func(s story) string {
		data, err := json.Marshal(s.stage.State(gameobj.Catalog{}))
		check(t, err)
		return string(data)
	}
	var state gameobj.State
	check(t, json.Unmarshal([]byte(saved(first)), &state))
	check(t, second.stage.Restore(state, gameobj.Catalog{}))
	first.ticks(20)
	second.ticks(20)
	equal(t, "state", saved(second), saved(first))
	equal(t, "still walking and talking", second.hero.Walking() && second.hero.Voice.Line() != "", true)

	second.hero.Name = "another"
	equal(t, "a stage with other things refuses", second.stage.Restore(state, gameobj.Catalog{}) != nil, true)
}

func TestAScriptNeverGetsAnotherOffersAnswer(t *testing.T) {
	s := newStory(t)
	var answers []int
	for _, options := range [][]string{{"Only"}, {"One", "Two", "Three"}} {
		s.stage.Run(func(script *gameobj.Script) error {
			answer := script.Choose(options...)
			answers = append(answers, answer)
			return nil
		})
	}
	s.ticks(2)
	s.stage.Dialog.Choose(2)
	s.ticks(1)
	if !slices.Equal(answers, []int{-1, 2}) {
		t.Errorf("the answers are %v", answers)
	}
}

func TestAScriptThatWaitsAllocatesNothing(t *testing.T) {
	s, rounds := newStory(t), 0
	s.stage.Run(func(script *gameobj.Script) error {
		for ; ; rounds++ {
			script.Wait(tick)
		}
	})
	equal(t, "allocations", testing.AllocsPerRun(10, func() { s.ticks(1) }), 0)
	equal(t, "rounds", rounds, 10)
}

func TestSpeakersWhoLeaveTakeTheirVoices(t *testing.T) {
	s := newStory(t)
	before := len(s.sys.IDs())
	for range 50 {
		passerBy := s.character(s.image(1, 1, red), 5, 5)
		s.stage.Say(passerBy, "Hello.")
		s.ticks(100)
		s.Remove(passerBy)
	}
	equal(t, "ids left, which are the last voice and its text", len(s.sys.IDs())-before, 2)
}
