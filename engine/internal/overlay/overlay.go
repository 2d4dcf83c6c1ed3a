// Package overlay draws the engine's debug overlay.
//
// The overlay is a scene of its own, in which the game's finished picture is one image.
// So it adds nothing to the game's system, damage or draw calls, and it can have more
// pixels than the game.
package overlay

import (
	"image"
	"image/color"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
)

// Box is a rectangle of the game's screen to outline.
type Box struct {
	Rect  image.Rectangle
	Label string
	Color drawable.Color
}

// Contents is what the overlay shows over one frame.
type Contents struct {
	Game   image.Point     // the size of the screen that Boxes count in
	Filter drawable.Filter // for the game's picture
	Lines  []string
	Damage []image.Rectangle // of the frame
	Boxes  []Box
	// Time is the frame's, and Budget what it may take.
	Time, Budget time.Duration
}

// The size of the panel's text in letters, and of its graph in units.
const (
	columns     = 36
	graphFrames = columns * letterWidth / 2
	graphHeight = 24
)

// Lines and letters grow by one pixel for each so many of the picture.
const widthPerUnit, heightPerUnit = 800, 500

// Scene is the overlay's drawables. The zero Scene is ready for use.
type Scene struct {
	sys     *drawable.System
	pen     *pen
	picture drawable.Image
	sprite  drawable.ID
	copied  render.Retained
	stale   []image.Rectangle
	patch   image.RGBA

	game, size image.Point
	times      [graphFrames]time.Duration // oldest first
	rows       []string
}

// Frame returns a picture of the given size: f, which r has just drawn, with c over it.
func (s *Scene) Frame(r render.Renderer, f *render.Frame, size image.Point, c *Contents) (*render.Frame, error) {
	if err := s.copyPicture(r, f); err != nil {
		return nil, err
	}
	s.size = size
	s.pen.unit = max(min(size.X/widthPerUnit, size.Y/heightPerUnit), 1)
	s.pen.check(s.sys.Set(s.sprite, drawable.Props{
		Image: s.picture, Z: -1, Filter: c.Filter,
		ScaleX: drawable.Times(float64(size.X) / float64(s.game.X)), ScaleY: drawable.Times(float64(size.Y) / float64(s.game.Y)),
	}))
	for _, d := range c.Damage {
		s.pen.fill(s.scaled(d, s.game), drawable.RGBA(255, 0, 0, 40))
		s.pen.outline(s.scaled(d, s.game), drawable.RGB(255, 60, 60))
	}
	for _, b := range c.Boxes {
		s.pen.outline(s.scaled(b.Rect, c.Game), b.Color)
	}
	for _, b := range c.Boxes {
		s.label(b, c.Game)
	}
	s.panel(c)
	if err := s.pen.finish(); err != nil {
		return nil, err
	}
	return s.sys.Frame(drawable.Screen{Width: size.X, Height: size.Y, Background: color.NRGBA{A: 255}})
}

// copyPicture reads from r the parts of f that the scene's image lacks.
func (s *Scene) copyPicture(r render.Renderer, f *render.Frame) (err error) {
	screen := f.Screen()
	if screen.Bounds.Size() != s.game {
		*s = Scene{sys: drawable.NewSystem(), times: s.times}
		s.pen, err = newPen(s.sys)
		if err != nil {
			return err
		}
		s.picture, err = s.sys.AddImage(image.NewRGBA(screen.Bounds))
		if err != nil {
			return err
		}
		s.sprite = s.sys.Acquire()
		s.game = screen.Bounds.Size()
		s.patch.Pix = make([]byte, 4*s.game.X*s.game.Y)
	}
	s.stale = s.copied.Refresh(s.stale[:0], f, screen, f.Region)
	for _, area := range s.stale {
		s.patch.Rect, s.patch.Stride = area, 4*area.Dx()
		err = r.Read(&s.patch)
		if err == nil {
			err = s.sys.UpdateImage(s.picture, area.Min, &s.patch)
		}
		if err != nil {
			s.copied = render.Retained{}
			return err
		}
	}
	return nil
}

func (s *Scene) scaled(r image.Rectangle, from image.Point) image.Rectangle {
	return Rescale(r, from, s.size)
}

// Rescale moves r from a screen of one size to a screen of another.
func Rescale(r image.Rectangle, from, to image.Point) image.Rectangle {
	r = r.Intersect(image.Rectangle{Max: from})
	return image.Rect(r.Min.X*to.X/from.X, r.Min.Y*to.Y/from.Y, r.Max.X*to.X/from.X, r.Max.Y*to.Y/from.Y)
}

// label writes in a box's bottom left corner, since the panel is at the top.
func (s *Scene) label(b Box, from image.Point) {
	box := s.scaled(b.Rect, from)
	if b.Label == "" || box.Empty() {
		return
	}
	size := s.pen.cells(utf8.RuneCountInString(b.Label), 1)
	at := image.Pt(max(min(box.Min.X, s.size.X-size.X), 0), max(box.Max.Y-size.Y, 0))
	s.pen.fill(image.Rectangle{Min: at, Max: at.Add(size)}, drawable.RGBA(0, 0, 0, 190))
	s.pen.write(at, b.Label, b.Color)
}

func (s *Scene) panel(c *Contents) {
	p := s.pen
	s.rows = s.rows[:0]
	for _, line := range c.Lines {
		s.rows = appendWrapped(s.rows, line)
	}
	margin := image.Pt(4, 4).Mul(p.unit)
	graph := image.Rect(0, 0, 2*graphFrames*p.unit, graphHeight*p.unit).Add(margin)
	text := image.Pt(graph.Min.X, graph.Max.Y+margin.Y)
	p.fill(image.Rectangle{Max: text.Add(p.cells(columns, len(s.rows))).Add(margin)}, drawable.RGBA(8, 10, 20, 215))
	for i, row := range s.rows {
		p.write(text.Add(p.cells(0, i)), row, drawable.Color{})
	}
	s.graph(graph, c)
}

// graph draws a bar for each recent frame. Its top is the budget.
func (s *Scene) graph(area image.Rectangle, c *Contents) {
	p := s.pen
	copy(s.times[:], s.times[1:])
	s.times[graphFrames-1] = c.Time
	p.fill(area, drawable.RGBA(255, 255, 255, 30))
	for i, t := range s.times {
		shade := drawable.RGB(90, 220, 120)
		if t > c.Budget {
			shade = drawable.RGB(255, 70, 70)
		}
		height := int((min(t, c.Budget)*time.Duration(area.Dy()) + c.Budget - 1) / c.Budget)
		x := area.Min.X + 2*i*p.unit
		p.fill(image.Rect(x, area.Max.Y-height, x+2*p.unit, area.Max.Y), shade)
	}
}

// appendWrapped breaks line between words into rows that fit the panel.
func appendWrapped(rows []string, line string) []string {
	for len(line) > columns {
		cut := strings.LastIndexByte(line[:columns+1], ' ')
		if cut <= 0 {
			cut = columns
		}
		rows = append(rows, line[:cut])
		line = strings.TrimLeft(line[cut:], " ")
	}
	return append(rows, line)
}
