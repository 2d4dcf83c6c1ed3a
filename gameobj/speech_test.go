package gameobj_test

import (
	"image"
	"strings"
	"testing"
	"time"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/text"
	"github.com/multiplane2d/multiplane/gameobj"
)

var crisp = text.Style{Size: 10, Aliased: true}

func speaking(t *testing.T) (show, *gameobj.Character, *gameobj.Speech) {
	s := newShow(t)
	hero := s.set().character(s.set().image(10, 20, red), 50, 90)
	speech := &gameobj.Speech{Speaker: hero, Style: crisp, LettersPerSecond: -1}
	check(t, s.Add(speech))
	return s, hero, speech
}

func TestSpeechStaysOnTheScreenAboveItsSpeaker(t *testing.T) {
	s, hero, speech := speaking(t)
	speech.Say("HHH HHH HHH HHH HHH")
	img := s.after(0)
	words := boxOf(img, black)
	equal(t, "the outline", words.Inset(1), boxOf(img, white))
	if middle := (words.Min.X + words.Max.X) / 2; words.Dx() > side*2/3+2 || words.Dy() < 20 || middle < 49 || middle > 51 || words.Max.Y > 70 || words.Max.Y < 62 {
		t.Errorf("the words are at %v", words)
	}
	equal(t, "the pointer passes", s.At(50, float64(words.Max.Y-4)).InRoom, true)

	letters := count(img, white)
	for _, at := range []image.Point{{0, 90}, {side, 90}, {50, 5}, {-500, 900}} {
		hero.X, hero.Y = float64(at.X), float64(at.Y)
		img = s.after(0)
		equal(t, "letters with the speaker at "+at.String(), count(img, white), letters)
		equal(t, "clear of the edges", boxOf(img, black).In(s.Bounds().Inset(3)), true)
	}

	check(t, s.Enter(s.room(4*side, grey), hero))
	hero.View[0][0].Image, hero.X, hero.Y, s.Camera.Follow = s.set().image(10, 20, red), 250, 90, hero
	equal(t, "under a camera that has moved", boxOf(s.after(0), black), words)
	s.Room().Remove(hero)
	if box := boxOf(s.after(0), black); !image.Pt(50, 50).In(box) {
		t.Errorf("with no speaker the words are at %v", box)
	}
}

func TestSpeechIsRevealedAndTimed(t *testing.T) {
	s, _, speech := speaking(t)
	speech.LettersPerSecond, speech.Hold = 10, time.Second
	speech.Say("HHHH")
	equal(t, "at first", count(s.after(0), white), 0)
	first := s.after(100 * time.Millisecond)
	equal(t, "two letters", count(s.after(100*time.Millisecond), white), 2*count(first, white))
	all := s.after(200 * time.Millisecond)
	equal(t, "four letters", count(all, white), 4*count(first, white))
	equal(t, "where the first stands", boxOf(all, white).Min, boxOf(first, white).Min)
	s.after(time.Second - 1)
	equal(t, "while it is held", speech.Line(), "HHHH")
	equal(t, "afterwards", count(s.after(1), white), 0)
	equal(t, "the line afterwards", speech.Line(), "")

	speech.Say("HHHH")
	speech.Skip()
	equal(t, "skipped once", count(s.after(0), white), count(all, white))
	speech.Skip()
	equal(t, "skipped twice", count(s.after(0), white), 0)

	speech.Say(strings.Repeat("H", text.MaxLength+1))
	if s.Update(0) == nil || speech.Line() != "" {
		t.Error("a line past the limit was taken")
	}
}

func TestTextOverlay(t *testing.T) {
	s := newShow(t)
	note := &gameobj.Overlay{Text: "HH", Style: crisp, X: 10, Y: 20}
	check(t, s.Room().Add(note))
	box := boxOf(s.after(0), white)
	if !box.In(image.Rect(10, 20, 30, 33)) || box.Empty() {
		t.Fatalf("the text is at %v", box)
	}
	check(t, s.Add(note))
	equal(t, "things left in the room", len(s.Room().Things()), 0)
	note.X, note.Scale = 30, drawable.Times(2)
	equal(t, "on the screen, enlarged", boxOf(s.after(0), white).Size(), box.Size().Mul(2))
	equal[gameobj.Element](t, "under the pointer", s.At(35, 30).Over, note)
	note.Text = ""
	equal(t, "emptied", count(s.after(0), white), 0)
}
