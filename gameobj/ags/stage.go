package ags

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"
	"time"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/finder"
	"github.com/multiplane2d/multiplane/gameobj"
)

// A Stage is one of a project's rooms, set up as AGS has it before any script
// runs. Closing its Room releases all of it.
type Stage struct {
	Room    *gameobj.Room
	Objects []*gameobj.Object // by id
	// Characters goes by id too, and is nil for those who are elsewhere.
	Characters []*gameobj.Character
	// Player is one of Characters, or nil if the player is elsewhere.
	Player *gameobj.Character

	names names
}

// Stage sets up a room in sys with its objects and the characters who start
// there, and pushes them, so that the next frame shows it. Visitors are the ids
// of more characters to bring in, each at its own starting position.
//
// After an error, sys holds nothing of the room.
func (p *Project) Stage(sys *drawable.System, number int, visitors ...int) (*Stage, error) {
	for _, id := range visitors {
		if id < 0 || id >= len(p.Characters) {
			return nil, fmt.Errorf("%s: no character has the id %d", gameFile, id)
		}
	}
	source, err := p.Room(number)
	if err != nil {
		return nil, err
	}
	s := stager{project: p, source: source, images: map[int]drawable.Image{}}
	s.Room, err = gameobj.NewRoom(sys, source.scenery())
	if err != nil {
		return nil, finder.InFile(p.rooms[number], err)
	}
	s.names = newNames(sys, p, source)
	s.setAreas()
	s.addObjects()
	s.addCharacters(visitors)
	if s.err == nil {
		if err := s.Room.Update(0); err != nil {
			s.err = finder.InFile(p.rooms[number], err)
		}
	}
	if s.err != nil {
		s.Room.Close()
		return nil, s.err
	}
	stage := s.Stage // a copy, so that the decoded room can be collected
	return &stage, nil
}

func (r *Room) scenery() gameobj.Scenery {
	scenery := gameobj.Scenery{
		WalkBehinds: gameobj.Mask{IDs: r.WalkBehindMask},
		Walkable:    r.fitted(r.WalkableMask),
		Regions:     r.fitted(r.RegionMask),
	}
	for _, frame := range r.Backgrounds {
		scenery.Backgrounds = append(scenery.Backgrounds, frame)
	}
	return scenery
}

// fitted cuts or pads a mask to the room. AGS runs rooms whose masks have the
// wrong size, such as those left over from an earlier background.
func (r *Room) fitted(mask *image.Gray) gameobj.Mask {
	cell := max(r.MaskResolution, 1)
	side := func(cells, pixels int) int { return min(max(cells, pixels/cell, 1), (pixels+cell-1)/cell) }
	if box := image.Rect(0, 0, side(mask.Rect.Dx(), r.Width), side(mask.Rect.Dy(), r.Height)); box != mask.Rect {
		fit := image.NewGray(box)
		for y := range min(box.Dy(), mask.Rect.Dy()) {
			copy(fit.Pix[y*fit.Stride:][:box.Dx()], mask.Pix[y*mask.Stride:][:mask.Rect.Dx()])
		}
		mask = fit
	}
	return gameobj.Mask{IDs: mask, Resolution: cell}
}

// stager builds a Stage. It keeps the first error and carries on harmlessly.
type stager struct {
	Stage
	project *Project
	source  *Room
	images  map[int]drawable.Image // by slot
	err     error
}

// duration returns how long something shows in AGS, which is one tick more than its delay.
func (s *stager) duration(delay int) time.Duration {
	return time.Duration(max(delay, 0)+1) * time.Second / time.Duration(max(s.project.TicksPerSecond, 1))
}

func (s *stager) setAreas() {
	room, source := s.Room, s.source
	if s.project.AGS4 {
		room.Anchoring = gameobj.BetweenPixels
	}
	if source.AnimatesBackground {
		room.BackgroundDuration = s.duration(source.BackgroundDelay)
	}
	for id := range len(room.Areas) {
		if id < len(source.WalkBehindBaselines) {
			room.Baselines[id] = float64(source.WalkBehindBaselines[id])
		}
		if id < len(source.WalkableAreas) {
			area := source.WalkableAreas[id]
			room.Areas[id] = gameobj.Area{TopZoom: area.TopZoom, BottomZoom: area.BottomZoom}
		}
		if id < len(source.Regions) {
			room.Regions[id] = source.Regions[id].lighting()
		}
	}
}

func (r Region) lighting() gameobj.Lighting {
	if r.Saturation == 0 {
		return gameobj.Lighting{Light: int8(r.Light)}
	}
	return gameobj.Lighting{Tint: drawable.Tint{R: r.Tint.R, G: r.Tint.G, B: r.Tint.B, Amount: uint8(r.Saturation), Dim: uint8(100 - r.Luminance)}}
}

func (s *stager) addObjects() {
	for _, from := range s.source.Objects {
		object := &gameobj.Object{Body: from.body(from.Name), Image: s.image(from.Sprite)}
		object.IgnoresWalkBehinds = from.IgnoresWalkBehinds
		// AGS skips these, even if their anchor would bring them into view.
		object.Hidden = object.Hidden || from.X >= s.source.Width || from.Y < 1
		s.Objects = append(s.Objects, object)
		s.add(object)
		s.names.things[&object.Body] = cmp.Or(from.Description, from.Name)
	}
}

func (s *stager) addCharacters(visitors []int) {
	s.Characters = make([]*gameobj.Character, len(s.project.Characters))
	for id, from := range s.project.Characters {
		if from.Room != s.source.Number && !slices.Contains(visitors, id) {
			continue
		}
		c := &gameobj.Character{Body: from.body(from.Name), View: s.view(from), Speed: s.speed(from), SteadySpeed: !from.ScalesSpeed}
		c.UnscaledOffsets = !s.project.ScalesCharacterOffsets
		if id == s.project.Player {
			s.Player, c.Hidden = c, c.Hidden || !s.source.ShowsPlayer
		}
		s.Characters[id] = c
		s.add(c)
		s.names.things[&c.Body] = cmp.Or(from.RealName, from.Name)
	}
}

func (s *stager) add(t gameobj.Thing) {
	if s.err == nil {
		s.err = s.Room.Add(t)
	}
}

func (p Placement) body(name string) gameobj.Body {
	return gameobj.Body{
		Name: name, X: float64(p.X), Y: float64(p.Y), Baseline: float64(p.Baseline),
		Look: gameobj.Look{
			Anchor: gameobj.AnchorAt(p.Anchor.X, p.Anchor.Y), Offset: p.Offset,
			Opacity: drawable.Times(float64(p.Opacity) / 255), Blend: p.Blend,
			Hidden: !p.Visible, Passthrough: !p.Clickable,
		},
		IgnoresScaling: !p.UsesAreaScaling, IgnoresLighting: !p.UsesRegionLighting,
	}
}

// speed returns pixels a second.
func (s *stager) speed(c Character) float64 {
	step, each := float64(c.MovementSpeed), s.duration(0)
	if step < 0 {
		step = -1 / step
	}
	if c.StepsWithFrames {
		each = s.duration(c.AnimationDelay)
	}
	return step / each.Seconds()
}

func (s *stager) view(c Character) (view gameobj.View) {
	loops := s.project.Views[c.NormalView].Loops
	// Later loops are often other animations. AGS walks with them only if the
	// character asks, all four are there, and the first is more than a pose.
	count := int(gameobj.DownRight)
	if c.DiagonalLoops && len(loops) >= len(view) && len(loops[count].Frames) > 1 {
		count = len(view)
	}
	for direction, loop := range loops[:min(count, len(loops))] {
		for _, from := range loop.Frames {
			frame := gameobj.Frame{Image: s.image(from.Sprite), Duration: s.duration(c.AnimationDelay + from.Delay), Offset: from.Offset}
			if from.FlipX {
				frame.Flip |= drawable.FlipX
			}
			if from.FlipY {
				frame.Flip |= drawable.FlipY
			}
			view[direction] = append(view[direction], frame)
		}
	}
	return view
}

// image returns the sprite in a slot, decoding it once. Like AGS it falls back on
// sprite 0, and if that is missing too it shows nothing.
func (s *stager) image(slot int) drawable.Image {
	handle, known := s.images[slot]
	if known || s.err != nil {
		return handle
	}
	switch sprite, err := s.project.Sprite(slot, s.source); {
	case err == nil:
		handle, s.err = s.Room.AddImage(sprite)
	case !errors.Is(err, ErrNoSprite):
		s.err = err
	case slot != 0:
		handle = s.image(0)
	}
	s.images[slot] = handle
	return handle
}
