package gameobj

import (
	"cmp"
	"image"
	"math"
	"time"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/text"
)

// DefaultLettersPerSecond is how fast speech appears if it does not say.
const DefaultLettersPerSecond = 40

// speechMargin is the pixels between speech and its speaker, or the screen's edge.
const speechMargin = 3

// Speech is one voice: it shows what its speaker says, above the speaker and in
// front of the GUIs. It stays on the screen, and the pointer passes through it.
// Add it to a [Stage].
type Speech struct {
	// Speaker is who speaks. If it is not in the stage's room, the words go in the
	// middle of the screen.
	Speaker Thing
	// Style is centred, wraps at two thirds of the screen and has an outline of one
	// pixel, unless it says otherwise. An Outline below 0 is none.
	Style text.Style
	// LettersPerSecond is how fast the words appear. Below 0 they come all at once.
	LettersPerSecond float64
	// Hold is how long the finished line stays. The default is time enough to read
	// it. Below 0 it stays until it is skipped.
	Hold time.Duration

	node
	caption  caption
	line     string
	elapsed  time.Duration
	revealed bool // all of the line
}

// Say starts a line in place of the last. An empty one is silence.
func (s *Speech) Say(line string) { s.line, s.elapsed, s.revealed = line, 0, false }

// Line returns what is being said, or "".
func (s *Speech) Line() string { return s.line }

// Skip shows the rest of the line at once or, if it all shows, ends it.
func (s *Speech) Skip() {
	if s.revealed {
		s.line = ""
	}
	s.elapsed, s.revealed = 0, true
}

func (s *Speech) name() string { return "speech" }
func (s *Speech) asGUI() *GUI  { return nil }
func (s *Speech) enter() error { return s.adopt(s.home.sys.AcquireGroup()) }
func (s *Speech) leave()       { s.caption.release() }

func (s *Speech) update(dt time.Duration) error {
	if s.line == "" {
		return hide(s.home.sys, s.id)
	}
	style, screen := s.style(), s.home.stage.Bounds()
	size, err := s.caption.set(s.home, s.id, s.line, style)
	if err != nil {
		s.line = ""
		return err
	}
	shown := s.advance(dt, s.caption.text.Len())

	at := screen.Size().Sub(size).Div(2)
	if head, ok := s.head(); ok {
		at = head.Sub(image.Pt(size.X/2, size.Y+speechMargin))
	}
	safe := screen.Inset(speechMargin + style.Outline)
	at = image.Pt(max(min(at.X, safe.Max.X-size.X), safe.Min.X), max(min(at.Y, safe.Max.Y-size.Y), safe.Min.Y))
	return cmp.Or(s.caption.text.Reveal(shown), s.home.sys.Set(s.id, drawable.Props{
		X: float64(at.X), Y: float64(at.Y), Z: math.MaxInt32, Tie: tieOverlay, Passthrough: true, Hidden: s.line == "",
	}))
}

func (s *Speech) style() text.Style {
	style, width := s.Style, s.home.stage.Width
	style.Align = cmp.Or(style.Align, text.Center)
	style.Outline = max(cmp.Or(style.Outline, 1), 0)
	widest := width - 2*(speechMargin+style.Outline)
	style.Wrap = min(cmp.Or(style.Wrap, float64(width*2/3)), float64(max(widest, 1)))
	return style
}

// advance moves time on, and returns how many of the letters show.
func (s *Speech) advance(dt time.Duration, letters int) int {
	s.elapsed += dt
	if !s.revealed {
		rate := cmp.Or(s.LettersPerSecond, DefaultLettersPerSecond)
		if shown := float64(s.elapsed) * rate / float64(time.Second); rate > 0 && shown < float64(letters) {
			return int(shown)
		}
		s.elapsed, s.revealed = 0, true
	}
	reading := time.Second + time.Duration(letters)*40*time.Millisecond
	if hold := cmp.Or(s.Hold, reading); hold > 0 && s.elapsed >= hold {
		s.line = ""
	}
	return letters
}

// head returns where the middle of the top of the speaker's picture is on the screen.
func (s *Speech) head() (image.Point, bool) {
	stage := s.home.stage
	if !stage.hasRoom() || !stage.room.things.holds(s.Speaker) || !s.Speaker.position().finite() {
		return image.Point{}, false
	}
	top := s.Speaker.position()
	if p, err := stage.sys.Props(s.Speaker.ID()); err == nil {
		if size, _ := sizeOf(stage.sys, p.Image); size.X > 0 { // the room reports a stale image
			top = vec{p.X + float64(float64(size.X/2)*p.ScaleX.Value()), p.Y}
		}
	}
	top.x, top.y = stage.screen.ToScreen(stage.viewOf(stage.Camera), top.x, top.y)
	return top.pixel(), top.finite()
}
