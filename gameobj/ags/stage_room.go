package ags

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/finder"
	"github.com/multiplane2d/multiplane/gameobj"
)

// A visit is what the stage keeps of a room once it has been shown. The room's
// backgrounds and masks are not part of it, and are read again each time.
type visit struct {
	objects []*gameobj.Object // by id
	names   []string          // of the objects, in scripts
	first   RoomState         // before the game changed anything

	// These are as the room was last left.
	fields *gameobj.RoomState // nil for the project's own
	absent []int              // the ids of objects that the game removed
	guests []gameobj.Thing    // the things that the game added
}

// RoomNumber returns the number of the room that shows.
func (s *Stage) RoomNumber() int { return s.number }

// ChangeRoom shows a room and puts the player at a point of it. The room is as the game
// last left it. After an error the old room stays. To change by degrees, call
// [gameobj.Stage.BeginTransition] first.
func (s *Stage) ChangeRoom(number int, x, y float64) error {
	next, err := s.prepare(number)
	if err != nil {
		return err
	}
	s.leaveRoom()
	if id := slices.Index(s.Characters, s.Player); id >= 0 {
		s.cast[id].room = number
		s.Player.X, s.Player.Y = x, y
	}
	return s.enterRoom(next)
}

// RoomOf returns the number of the room that a character is in, or -1.
func (s *Stage) RoomOf(c *gameobj.Character) int {
	id := slices.Index(s.Characters, c)
	switch {
	case c != nil && c.Room() == s.Room:
		return s.number
	case id < 0 || s.cast[id].room == s.number: // the game has removed it
		return -1
	}
	return s.cast[id].room
}

// Move puts one of the Characters at a point of any room. The room that shows stays.
func (s *Stage) Move(c *gameobj.Character, room int, x, y float64) error {
	id := slices.Index(s.Characters, c)
	if id < 0 {
		return fmt.Errorf("%w character: it is not one of the project's", drawable.ErrInvalid)
	}
	c.Stop()
	c.X, c.Y, s.cast[id].room = x, y, room
	if room != s.number {
		s.Room.Remove(c)
		return nil
	}
	s.dress(id)
	return cmp.Or(s.sprites.takeError(), s.Room.Add(c))
}

// Object returns the object of this room that has a name in scripts, or nil.
func (s *Stage) Object(name string) *gameobj.Object {
	if id := slices.Index(s.visits[s.number].names, name); id >= 0 {
		return s.Objects[id]
	}
	return nil
}

// A preparedRoom is ready to be entered.
type preparedRoom struct {
	source *Room
	room   *gameobj.Room
}

// prepare does all that can fail for a room's files, and leaves the stage as it is.
func (s *Stage) prepare(number int) (preparedRoom, error) {
	if !s.sys.Alive(s.life) {
		return preparedRoom{}, gameobj.ErrClosed
	}
	source, err := s.project.Room(number)
	if err != nil {
		return preparedRoom{}, err
	}
	if err := s.noteVisit(source); err != nil {
		return preparedRoom{}, err
	}
	room, err := gameobj.NewRoom(s.sys, source.scenery())
	if err != nil {
		return preparedRoom{}, finder.InFile(s.project.rooms[number], err)
	}
	s.project.setFields(room, source)
	return preparedRoom{source, room}, nil
}

// noteVisit makes a room's objects, unless they are there already.
func (s *Stage) noteVisit(source *Room) error {
	if s.visits[source.Number] != nil {
		return nil
	}
	v := &visit{}
	for _, from := range source.Objects {
		object := &gameobj.Object{Body: from.body(cmp.Or(from.Description, from.Name)), Image: s.sprites.image(from.Sprite)}
		object.IgnoresWalkBehinds = from.IgnoresWalkBehinds
		// AGS skips these, even if their anchor would bring them into view.
		object.Hidden = object.Hidden || from.X >= source.Width || from.Y < 1
		v.objects, v.names = append(v.objects, object), append(v.names, from.Name)
	}
	if err := s.sprites.takeError(); err != nil {
		return err
	}
	v.first = v.state(s.catalog())
	s.visits[source.Number] = v
	return nil
}

// noteRoom records the room that shows, and who is in it.
func (s *Stage) noteRoom() {
	v, fields := s.visits[s.number], s.Room.State()
	v.fields, v.absent = &fields, nil
	own := map[gameobj.Thing]bool{}
	for id, object := range v.objects {
		own[object] = true
		if object.Room() != s.Room {
			v.absent = append(v.absent, id)
		}
	}
	for id, c := range s.Characters {
		own[c] = true
		s.cast[id].room = s.RoomOf(c)
	}
	v.guests = slices.DeleteFunc(s.Room.Things(), func(t gameobj.Thing) bool { return own[t] })
}

func (s *Stage) leaveRoom() {
	s.noteRoom()
	if s.unseen != nil {
		s.unseen.Hidden, s.unseen = false, nil
	}
	for _, c := range s.Characters {
		if c.Voice != nil {
			c.Voice.Say("")
		}
	}
}

func (s *Stage) enterRoom(next preparedRoom) error {
	v := s.visits[next.source.Number]
	s.Room, s.Objects, s.number = next.room, v.objects, next.source.Number
	if v.fields != nil {
		s.Room.Restore(*v.fields)
	}
	s.sprites.recolor(next.source)
	var things []gameobj.Thing
	for id, object := range v.objects {
		if !slices.Contains(v.absent, id) {
			things = append(things, object)
		}
	}
	for id, c := range s.Characters {
		if s.cast[id].room != s.number {
			continue
		}
		s.dress(id)
		things = append(things, c)
		if c == s.Player && !c.Hidden && !next.source.ShowsPlayer {
			c.Hidden, s.unseen = true, c
		}
	}
	// AGS shows a room that is smaller than the screen in its top left corner.
	s.Camera.Viewport = s.Bounds().Intersect(s.Room.Bounds())
	err := cmp.Or(s.sprites.takeError(), s.Enter(s.Room, append(things, v.guests...)...),
		finder.InFile(s.project.rooms[s.number], s.Room.Update(0)))
	_ = s.Update(0) // What is wrong with a GUI does not cost the room, and the next update reports it.
	return err
}

func (r *Room) scenery() gameobj.Scenery {
	scenery := gameobj.Scenery{
		WalkBehinds: gameobj.Mask{IDs: r.WalkBehindMask},
		Walkable:    r.fitted(r.WalkableMask),
		Regions:     r.fitted(r.RegionMask),
		Hotspots:    r.fitted(r.HotspotMask),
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

func (p *Project) setFields(room *gameobj.Room, source *Room) {
	room.Edges, room.HitsByBox = source.Edges, !p.PixelPerfect
	if p.scalesSpeedWithMask {
		room.Pace = drawable.Times(float64(source.MaskResolution))
	}
	if p.AGS4 {
		room.Anchoring = gameobj.BetweenPixels
	}
	if source.AnimatesBackground {
		room.BackgroundDuration = p.duration(source.BackgroundDelay)
	}
	for id := range len(room.Areas) {
		if id < len(source.WalkBehindBaselines) {
			room.Baselines[id] = float64(source.WalkBehindBaselines[id])
		}
		if id < len(source.WalkableAreas) {
			area := source.WalkableAreas[id]
			room.Areas[id] = gameobj.Area{TopZoom: area.TopZoom, BottomZoom: area.BottomZoom}
		}
		if id > 0 && id < len(source.Hotspots) {
			spot := source.Hotspots[id]
			room.Hotspots[id], room.WalkToPoints[id] = cmp.Or(spot.Description, spot.Name), spot.WalkTo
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

func (p Placement) body(name string) gameobj.Body {
	return gameobj.Body{
		Name: name, X: float64(p.X), Y: float64(p.Y), Baseline: float64(p.Baseline), Solid: p.Solid,
		Look: gameobj.Look{
			Anchor: gameobj.AnchorAt(p.Anchor.X, p.Anchor.Y), Offset: p.Offset,
			Opacity: drawable.Times(float64(p.Opacity) / 255), Blend: p.Blend,
			Hidden: !p.Visible, Passthrough: !p.Clickable,
		},
		IgnoresScaling: !p.UsesAreaScaling, IgnoresLighting: !p.UsesRegionLighting,
	}
}
