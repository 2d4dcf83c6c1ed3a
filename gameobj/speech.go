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

// blinkInterval is AGS's time between two blinks of a portrait.
const blinkInterval = 3500 * time.Millisecond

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
	// Portrait, unless it is empty, repeats in the top left corner while there is a line,
	// and the words go beside it. Blink plays over it every few seconds.
	Portrait, Blink Loop
	// Skin, unless it is nil, draws each line all at once, in place of Style. It is
	// called once for each.
	Skin func(line string) (Balloon, error)

	node
	caption  caption
	line     string
	elapsed  time.Duration
	revealed bool          // all of the line
	spoken   time.Duration // since the line began
	balloon  Balloon
	painted  bool        // balloon is that of line
	place    image.Point // of the balloon, which a restored line keeps though its speaker has moved
	placed   bool
	owned    bool // by a character or the stage, which saves it

	words, face, eyes drawable.ID // acquired when first needed
}

// A Balloon is a line as a [Speech.Skin] draws it.
type Balloon struct {
	// Words is a picture whose Offset is its place on the screen. Its Duration, unless
	// it is 0, is the time that it takes to read.
	Words Frame
	// Portrait is the place of the portrait on the screen.
	Portrait image.Point
}

// Say starts a line in place of the last. An empty one is silence.
func (s *Speech) Say(line string) {
	s.line, s.elapsed, s.spoken = line, 0, 0
	s.revealed, s.painted, s.placed = s.Skin != nil, false, false
}

// Line returns what is being said, or "".
func (s *Speech) Line() string { return s.line }

// Skip shows the rest of the line at once or, if it all shows, ends it.
func (s *Speech) Skip() {
	if s.revealed {
		s.line = ""
	}
	s.elapsed, s.revealed = 0, true
}

func (s *Speech) name() string   { return "speech" }
func (s *Speech) asGUI() Element { return nil }
func (s *Speech) enter() error   { return s.adopt(s.home.sys.AcquireGroup()) }

func (s *Speech) leave() {
	s.caption.release()
	s.words, s.face, s.eyes, s.painted = drawable.ID{}, drawable.ID{}, drawable.ID{}, false
}

func (s *Speech) update(dt time.Duration) error {
	if s.line == "" {
		return hide(s.home.sys, s.id)
	}
	s.spoken += dt
	show := s.showText
	if s.Skin != nil {
		show = s.showBalloon
	}
	err := show(dt)
	if err != nil {
		s.line = ""
	}
	return cmp.Or(err, s.home.sys.Set(s.id, drawable.Props{Z: math.MaxInt32, Tie: tieOverlay, Passthrough: true, Hidden: s.line == ""}))
}

func (s *Speech) showText(dt time.Duration) error {
	style, screen := s.style(), s.home.stage().Bounds()
	safe := screen.Inset(speechMargin + style.Outline)
	face, _ := sizeOf(s.home.sys, s.Portrait.At(0).Image) // showPortrait reports a stale image
	beside := safe.Min.Add(image.Pt(face.X+2*speechMargin, 0))
	if len(s.Portrait) > 0 {
		style.Align = s.Style.Align
		style.Wrap = min(style.Wrap, float64(max(safe.Max.X-beside.X, 1)))
	}
	size, err := s.caption.set(s.home, s.id, s.line, style)
	if err != nil {
		return err
	}
	shown := s.advance(dt, s.caption.text.Len())

	at := screen.Size().Sub(size).Div(2)
	if len(s.Portrait) > 0 {
		at = beside
	} else if head, ok := s.head(); ok {
		at = head.Sub(image.Pt(size.X/2, size.Y+speechMargin))
	}
	at = image.Pt(max(min(at.X, safe.Max.X-size.X), safe.Min.X), max(min(at.Y, safe.Max.Y-size.Y), safe.Min.Y))
	return cmp.Or(s.caption.text.Reveal(shown), s.caption.place(drawable.Props{X: float64(at.X), Y: float64(at.Y)}),
		s.showPart(&s.words, Frame{}, image.Point{}, 0), s.showPortrait(safe.Min))
}

func (s *Speech) showBalloon(dt time.Duration) (err error) {
	s.caption.release()
	if !s.painted {
		s.balloon, err = s.Skin(s.line)
		s.painted = true
		if !s.placed {
			s.place, s.placed = s.balloon.Words.Offset, true
		}
		s.balloon.Words.Offset = s.place
	}
	s.elapsed += dt
	s.endAfter(cmp.Or(s.balloon.Words.Duration, readingTime(len(s.line))))
	return cmp.Or(err, s.showPart(&s.words, s.balloon.Words, image.Point{}, 0), s.showPortrait(s.balloon.Portrait))
}

func (s *Speech) showPortrait(at image.Point) error {
	var eyes Frame
	if t := s.spoken % (blinkInterval + s.Blink.Duration()); t >= blinkInterval && len(s.Portrait) > 0 {
		eyes = s.Blink.At(t - blinkInterval)
	}
	return cmp.Or(s.showPart(&s.face, s.Portrait.At(s.spoken), at, 1), s.showPart(&s.eyes, eyes, at, 2))
}

func (s *Speech) showPart(id *drawable.ID, frame Frame, at image.Point, z float64) error {
	if *id == (drawable.ID{}) {
		if frame.Image == (drawable.Image{}) {
			return nil
		}
		*id = s.home.sys.Add(s.id, drawable.Props{})
	}
	return new(Look).push(s.home.sys, *id, &pose{frame: frame, at: at, z: z, zoom: 100})
}

func readingTime(letters int) time.Duration {
	return time.Second + time.Duration(letters)*40*time.Millisecond
}

// endAfter ends the line once it has been held for Hold, or by default for reading.
func (s *Speech) endAfter(reading time.Duration) {
	if hold := cmp.Or(s.Hold, reading); hold > 0 && s.elapsed >= hold {
		s.line = ""
	}
}

func (s *Speech) style() text.Style {
	style, width := s.Style, s.home.stage().Width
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
	s.endAfter(readingTime(letters))
	return letters
}

// head returns where the middle of the top of the speaker's picture is on the screen.
func (s *Speech) head() (image.Point, bool) {
	stage := s.home.stage()
	if !stage.shows(s.Speaker) || !s.Speaker.position().finite() {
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

// Say has a character say a line in its Voice, or with nil the Narrator, and returns
// the speech that shows it. It does not wait: see [Script.Say].
func (s *Stage) Say(c *Character, line string) *Speech {
	voice := &s.Narrator
	if c != nil {
		if c.Voice == nil {
			c.Voice = &Speech{}
		}
		voice = c.Voice
		if voice.Speaker == nil {
			voice.Speaker = c
		}
	}
	voice.Say(line)
	s.addVoice(voice)
	return voice
}

func (s *Stage) addVoice(voice *Speech) {
	if s.fixtures.holds(voice) {
		return
	}
	s.removeUnusedVoices()
	voice.owned = true
	_ = s.Add(voice) // It fails only for a closed stage or a full system, which Update reports.
}

// removeUnusedVoices removes the silent voices that the stage added for speakers who have since left.
func (s *Stage) removeUnusedVoices() {
	for i := len(s.fixtures.members()) - 1; i >= 0; i-- {
		voice, ok := s.fixtures.members()[i].(*Speech)
		if ok && voice.owned && voice.line == "" && voice.Speaker != nil && !s.shows(voice.Speaker) {
			s.Remove(voice)
		}
	}
}

// Skip skips every line that is being said, and reports whether there was one.
func (s *Stage) Skip() (skipped bool) {
	for _, fixture := range s.fixtures.members() {
		if voice, ok := fixture.(*Speech); ok && voice.line != "" {
			voice.Skip()
			skipped = true
		}
	}
	return skipped
}
