package ags

import (
	"cmp"
	"image"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/gameobj"
)

// names is what a stage keeps in order to say what the player points at.
type names struct {
	sys      *drawable.System
	mode     drawable.HitMode
	things   map[*gameobj.Body]string
	hotspots []Hotspot
	mask     gameobj.Mask
	hits     []drawable.Hit
}

func newNames(sys *drawable.System, p *Project, r *Room) names {
	n := names{sys: sys, things: map[*gameobj.Body]string{}, hotspots: r.Hotspots, mask: r.fitted(r.HotspotMask)}
	if p.PixelPerfect {
		n.mode = drawable.ByPixel
	}
	return n
}

// NameAt returns what the player would call the character, object or hotspot at a
// point of the screen: its description or, if it has none, its name in scripts. It
// returns "" if there is none there, or if something that is not of the stage covers it.
func (s *Stage) NameAt(screen drawable.Screen, x, y float64) string {
	n := &s.names
	// A walk-behind hides things only where it has pixels, whatever the mode.
	front, ok := n.sys.Hit(screen, x, y, drawable.ByPixel)
	if !ok || n.sys.Parent(front.ID) != s.Room.Layer() {
		return ""
	}
	n.hits = n.sys.AppendHits(n.hits[:0], screen, x, y, n.mode)
	for _, hit := range n.hits {
		for body, name := range n.things {
			if body.ID() == hit.ID {
				return name
			}
		}
		if hit == front {
			break
		}
	}
	view := drawable.View{}
	if len(screen.Views) > 0 {
		view = screen.Views[front.View]
	}
	x, y, err := n.sys.ToLocal(screen, view, s.Room.Layer(), x, y)
	at := image.Pt(int(x), int(y)).Div(n.mask.Resolution)
	if id := n.mask.IDs.GrayAt(at.X, at.Y).Y; err == nil && id != 0 {
		return cmp.Or(n.hotspots[id].Description, n.hotspots[id].Name)
	}
	return ""
}
