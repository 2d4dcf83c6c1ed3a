package tilemap

import (
	"time"
)

// animation is an animated tile and all that shows it.
type animation struct {
	tile, frame *Tile
	entries     []paletteEntry
	objects     []*Object
}

type paletteEntry struct {
	piece *piece
	index int
}

// animationOf returns nil for a tile that is still.
func (s *showing) animationOf(t *Tile) *animation {
	if len(t.Animation) == 0 {
		return nil
	}
	if s.animated[t] == nil {
		s.animated[t] = &animation{tile: t, frame: t.frameAt(s.now)}
		s.animations = append(s.animations, s.animated[t])
	}
	return s.animated[t]
}

// follow has one tile of a piece's palette keep up with its animation, if it has one.
func (s *showing) follow(p *piece, index int) {
	if a := s.animationOf(s.m.Tile(p.palette[index])); a != nil {
		a.entries = append(a.entries, paletteEntry{p, index})
	}
}

// Animate shows the animated tiles as they are at a time, such as the engine's. Its cost follows
// the number of different tiles that change, and not the cells that hold them.
func (m *Map) Animate(now time.Duration) error {
	s := m.shown
	if s == nil {
		return errNotShown
	}
	s.now = now
	for _, a := range s.animations {
		frame := a.tile.frameAt(now)
		if frame == a.frame {
			continue
		}
		a.frame = frame
		if err := s.push(a); err != nil {
			return err
		}
	}
	return nil
}

// push passes over whatever the game has released, such as a coin that was picked up.
func (s *showing) push(a *animation) error {
	for _, e := range a.entries {
		if !s.sys.Alive(e.piece.id) {
			continue
		}
		if err := s.pushTile(e.piece, e.index); err != nil {
			return err
		}
	}
	for _, o := range a.objects {
		if !s.sys.Alive(o.ID) {
			continue
		}
		if err := s.dress(o, a.frame); err != nil {
			return err
		}
	}
	return nil
}
