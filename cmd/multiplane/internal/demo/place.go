package demo

import (
	"cmp"
	"image"
	"time"

	"github.com/multiplane2d/multiplane/cmd/multiplane/internal/demo/art"
	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/gameobj"
)

// A place is a room with what the demo adds to it. It is made afresh for each visit.
type place struct {
	loader
	spots   map[art.Hotspot]*spot
	effects *effects
	update  func(now time.Duration)
}

// A prop is an object that the player can do something with.
type prop struct {
	gameobj.Object
	spot
}

func (g *Game) newPlace(set *art.Set) (*place, error) {
	room, err := gameobj.NewRoom(g.sys, set.Scenery)
	if err != nil {
		return nil, err
	}
	room.Areas[1] = set.Area
	for level := range room.Regions {
		room.Regions[level] = art.RegionLighting(level)
	}
	p := &place{loader: loader{sys: g.sys, room: room}}
	p.effects = newEffects(&p.loader, room, set)
	return p, nil
}

// prop adds an object that is painted at the size and in the light of its place.
func (p *place) prop(img drawable.Image, at image.Point, s spot) *prop {
	o := &prop{Object: *gameobj.NewObject(img, float64(at.X), float64(at.Y)), spot: s}
	o.Name, o.Anchor, o.IgnoresScaling, o.IgnoresLighting = s.title, gameobj.AnchorAt(0.5, 1), true, true
	p.note(p.room.Add(o))
	return o
}

// enter builds a place and puts the walker in it.
func (g *Game) enter(build func() (*place, error), at image.Point) error {
	p, err := build()
	if err != nil {
		return err
	}
	for id, s := range p.spots {
		p.room.Hotspots[id] = s.title
	}
	g.place, g.walker.X, g.walker.Y, g.walker.Facing = p, float64(at.X), float64(at.Y), gameobj.Down
	return cmp.Or(p.err, g.stage.Enter(p.room, g.walker, g.shadow))
}

// door returns a spot that leads to another place.
func (g *Game) door(title string, stand image.Point, wipe gameobj.Wipe, to func() (*place, error), arrive image.Point) *spot {
	return &spot{title: title, stand: stand, then: func() error {
		g.say("")
		if err := g.stage.BeginTransition(gameobj.Transition{Wipe: wipe}, g.engine.Renderer()); err != nil {
			return err
		}
		return g.enter(to, arrive)
	}}
}
