package ags

import (
	"image"
	"image/color"
	"time"
	"unicode/utf8"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/gameobj"
)

// screenMargin is the pixels that AGS keeps speech from the top and the right of the screen.
const screenMargin = 5

// A balloon is a line of speech while it is laid out.
type balloon struct {
	font    *font
	lines   []string
	longest int // of the lines
	ink     color.NRGBA
	padding int
	// box is on the screen, and lies inside a text window's edges.
	box      image.Rectangle
	centred  bool
	windowed bool
}

// textWindow returns the project's, or nil.
func (ui *userInterface) textWindow() *guiInfo {
	const edges = 8
	if id := ui.speech.window; id > 0 && id < len(ui.guis) && ui.guis[id].textWindow && len(ui.guis[id].controls) >= edges {
		return &ui.guis[id]
	}
	return nil
}

// layOut wraps a line for a box of some width, which it then shrinks to the text.
func (s *Stage) layOut(f *font, line string, width int) balloon {
	ui := s.project.ui
	b := balloon{font: f, padding: defaultPadding}
	if window := ui.textWindow(); window != nil {
		b.padding = window.padding
	}
	b.lines = f.wrap(s.project.plainText(line), width-2*b.padding)
	for _, line := range b.lines {
		b.longest = max(b.longest, f.width(line))
	}
	margins := 2 * b.padding * ui.unit
	b.box = sized(0, 0, min(width, b.longest+margins), f.blockHeight(len(b.lines))+margins)
	return b
}

func (s *Stage) centre(b *balloon) {
	b.box = b.box.Add(image.Pt(s.Width/2-b.box.Dx()/2, s.Height/2-b.font.blockHeight(len(b.lines))/2-b.padding))
}

// usualWidth is that of speech and messages, which is three quarters of the screen.
func (s *Stage) usualWidth() int { return s.Width/2 + s.Width/4 }

// narratorSkin shows a message in a text window in the middle of the screen.
func (s *Stage) narratorSkin() func(string) (gameobj.Balloon, error) {
	var frame gameobj.Frame
	return func(line string) (gameobj.Balloon, error) {
		f, err := s.fonts.font(normalFont)
		if err != nil {
			return gameobj.Balloon{}, err
		}
		b := s.layOut(f, line, s.usualWidth())
		b.windowed, b.ink = true, s.project.ui.colors.of(colorBlack)
		s.centre(&b)
		return s.paintBalloon(&frame, b, line)
	}
}

func (s *Stage) speechSkin(id int) func(string) (gameobj.Balloon, error) {
	var frame gameobj.Frame
	return func(line string) (gameobj.Balloon, error) {
		f, err := s.fonts.font(speechFont)
		if err != nil {
			return gameobj.Balloon{}, err
		}
		s.dress(id)
		var b balloon
		var portrait image.Point
		switch c := s.Characters[id]; {
		case len(c.Voice.Portrait) > 0:
			b, portrait = s.besidePortrait(c, f, line)
		case c.Room() != s.Room:
			b = s.layOut(f, line, s.usualWidth())
			b.centred = true
			s.centre(&b)
		default:
			b = s.overHead(id, f, line)
		}
		b.ink = s.project.ui.speech.colors[id]
		shown, err := s.paintBalloon(&frame, b, line)
		shown.Portrait = portrait
		return shown, err
	}
}

func (s *Stage) overHead(id int, f *font, line string) balloon {
	head := s.headOf(s.Characters[id])
	width := s.usualWidth()
	if s.project.Characters[id].SpeechView > 0 {
		width = s.Width/2 + s.Width/6
		if head.X < s.Width/4 || head.X > s.Width-s.Width/4 {
			width -= s.Width / 5
		}
	}
	b := s.layOut(f, line, width)
	b.centred = true
	if s.project.ui.speech.portraits {
		b.box.Max.X = width
	}
	top := head.Y - screenMargin*s.project.ui.unit - f.blockHeight(len(b.lines))
	top = s.belowGUIs(max(top, screenMargin))
	left := s.besideGUIs(max(head.X-b.box.Dx()/2, 0), top)
	if left+b.box.Dx() >= s.Width {
		left = s.Width - b.box.Dx() - screenMargin
	}
	b.box = b.box.Add(image.Pt(left, top))
	return b
}

// headOf returns the point of the screen at the top of a character's standing pose.
func (s *Stage) headOf(c *gameobj.Character) image.Point {
	height := 0
	for _, loop := range [...]gameobj.Loop{c.View[gameobj.Down], c.View[min(c.Facing, gameobj.UpLeft)]} {
		if len(loop) > 0 {
			height = sizeOf(s.sys, loop[0].Image).Y * c.Zoom() / 100
		}
	}
	_, screen := s.Scene()
	x, y := screen.ToScreen(s.Camera.View(s.Room), c.X, c.Y+float64(c.Offset.Y-height))
	const half = 0.5
	return image.Pt(int(x+half), int(y+half))
}

// covers reports whether a GUI shows and has a background, so that speech keeps off it.
func (s *Stage) covers(id int) bool {
	g := s.GUIs[id]
	return g != nil && !g.Hidden && g.Opacity.Value() > 0 && (g.Panel.Image != drawable.Image{} || s.project.ui.guis[id].paper.A > 0)
}

// belowGUIs moves a row down past the bars that it lies in.
func (s *Stage) belowGUIs(y int) int {
	const tallestBar, gap = 50, 2
	for id, g := range s.GUIs {
		if s.covers(id) && g.Bounds.Min.Y <= y && y < g.Bounds.Max.Y && g.Bounds.Dy() <= tallestBar*s.project.ui.unit {
			y = g.Bounds.Max.Y + gap
		}
	}
	return y
}

// besideGUIs moves a column right past the GUIs at the left of the screen.
func (s *Stage) besideGUIs(x, y int) int {
	const furthestRight, gap = 280, 2
	for id, g := range s.GUIs {
		if s.covers(id) && g.Bounds.Max.X < furthestRight*s.project.ui.unit &&
			g.Bounds.Min.X <= x && x < g.Bounds.Max.X && g.Bounds.Min.Y <= y && y <= g.Bounds.Max.Y {
			x = g.Bounds.Max.X + gap
		}
	}
	return x
}

func (s *Stage) besidePortrait(c *gameobj.Character, f *font, line string) (b balloon, portrait image.Point) {
	// AGS's distances, in units: from the screen's edges to the portrait and to the words.
	const portraitLeft, portraitTop, wordsPastPortrait, wordsLeft, leastForWords = 10, 20, 16, 9, 50
	ui, face := s.project.ui, 0
	for _, frame := range c.Voice.Portrait {
		face = max(face, sizeOf(s.sys, frame.Image).X)
	}
	face = min(face, s.Width-leastForWords*ui.unit)
	var edge image.Point
	if window := ui.textWindow(); window != nil {
		edge = image.Pt(s.edgeSize(window, edgeLeft).X+s.edgeSize(window, edgeRight).X, s.edgeSize(window, edgeTop).Y)
	}
	portrait = image.Pt(portraitLeft*ui.unit, s.belowGUIs(portraitTop*ui.unit))
	left := face + edge.X/2 + wordsPastPortrait*ui.unit
	width := min(s.usualWidth(), s.Width-left-screenMargin*ui.unit-edge.X/2)
	b = s.layOut(f, line, width)
	if s.portraitOnRight(c) {
		portrait.X = s.Width - face - screenMargin*ui.unit
		left = wordsLeft*ui.unit + edge.X/2 + width - b.box.Dx()
	}
	b.box, b.windowed = b.box.Add(image.Pt(left, portrait.Y+edge.Y)), ui.speech.windowed
	return b, portrait
}

func (s *Stage) portraitOnRight(c *gameobj.Character) bool {
	other := s.lastSpeaker
	s.lastSpeaker = c
	switch side := s.project.ui.speech.side; {
	case side == "Right":
		return true
	case other == c:
	case side == "Alternate":
		s.onRight = !s.onRight
	case side == "BasedOnCharacterPosition":
		if other == nil {
			other = s.Player
		}
		s.onRight = other != nil && c.X > other.X
	}
	return s.onRight
}

// The controls of a text window, by id.
const (
	edgeTopLeft = iota
	edgeBottomLeft
	edgeTopRight
	edgeBottomRight
	edgeLeft
	edgeRight
	edgeTop
	edgeBottom
)

func (s *Stage) edgeSize(window *guiInfo, edge int) image.Point {
	return sizeOf(s.sys, s.Sprite(window.controls[edge].sprite))
}

func (s *Stage) paintBalloon(frame *gameobj.Frame, b balloon, line string) (gameobj.Balloon, error) {
	const lettersASecond = 15
	ui := s.project.ui
	frame.Duration = time.Duration(utf8.RuneCountInString(line)/lettersASecond+1) * time.Second
	err := s.repaint(frame, func(c *canvas) {
		at, ink := b.box.Min.Add(image.Pt(0, b.padding*ui.unit)), b.ink
		switch window := ui.textWindow(); {
		case !b.windowed:
		case window == nil:
			c.fill(b.box, ui.colors.of(colorWhite))
			c.frame(b.box, 1, ui.colors.of(colorBlack))
			at = b.box.Min.Add(image.Pt(defaultPadding, defaultPadding))
		default:
			s.paintWindow(c, window, sized(b.box.Min.X, b.box.Min.Y, b.box.Dx(), b.font.blockHeight(len(b.lines))+2*b.padding))
			at, ink = b.box.Min.Add(image.Pt(b.padding, b.padding)), window.ink
		}
		for _, line := range b.lines {
			pen := at
			if b.centred {
				pen.X += b.box.Dx()/2 - b.font.width(line)/2
			}
			c.text(b.font, line, pen, ink)
			at.Y += b.font.spacing()
		}
	})
	return gameobj.Balloon{Words: *frame}, err
}

// paintWindow draws a text window's background in a box, and its edges round that.
func (s *Stage) paintWindow(c *canvas, window *guiInfo, box image.Rectangle) {
	edge := func(id int) drawable.Image { return s.Sprite(window.controls[id].sprite) }
	thickness := image.Pt(s.edgeSize(window, edgeLeft).X, s.edgeSize(window, edgeTop).Y)
	c.fill(box, window.paper)
	c.tile(s.sprites.optional(window.sprite), image.Rectangle{Min: box.Min.Sub(thickness.Div(2)), Max: box.Max.Add(thickness.Div(2))})
	c.tile(edge(edgeLeft), sized(box.Min.X-thickness.X, box.Min.Y, thickness.X, box.Dy()))
	c.tile(edge(edgeRight), sized(box.Max.X, box.Min.Y, s.edgeSize(window, edgeRight).X, box.Dy()))
	c.tile(edge(edgeTop), sized(box.Min.X, box.Min.Y-thickness.Y, box.Dx(), thickness.Y))
	c.tile(edge(edgeBottom), sized(box.Min.X, box.Max.Y, box.Dx(), s.edgeSize(window, edgeBottom).Y))
	c.sprite(edge(edgeTopLeft), box.Min.Sub(s.edgeSize(window, edgeTopLeft)))
	c.sprite(edge(edgeBottomLeft), image.Pt(box.Min.X-s.edgeSize(window, edgeBottomLeft).X, box.Max.Y))
	c.sprite(edge(edgeTopRight), image.Pt(box.Max.X, box.Min.Y-s.edgeSize(window, edgeTopRight).Y))
	c.sprite(edge(edgeBottomRight), box.Max)
}
