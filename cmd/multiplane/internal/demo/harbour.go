package demo

import (
	"image"
	"time"

	"github.com/multiplane2d/multiplane/cmd/multiplane/internal/demo/art"
	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/gameobj"
	"github.com/multiplane2d/multiplane/render"
)

// The two sides of the inn's door.
func doorstep() image.Point { return image.Pt(89, 174) }
func doormat() image.Point  { return image.Pt(38, 167) }

func (g *Game) harbour() (*place, error) {
	set := g.harbourArt()
	p, err := g.newPlace(&set.Set)
	if err != nil {
		return nil, err
	}
	p.spots = map[art.Hotspot]*spot{
		art.Moon:       {title: "Moon", remark: "Somebody has been at it with a spoon."},
		art.Sea:        {title: "Sea", remark: "Flat as a plate, and about as warm."},
		art.Lighthouse: {title: "Lighthouse", stand: image.Pt(298, 129), remark: "This is as near as I can get with dry feet."},
		art.Sign:       {title: "Sign", remark: "The Contented Herring. It does look pleased."},
		art.Tree:       {title: "Old oak", stand: image.Pt(484, 174), remark: "Nobody would ever find me here."},
		art.Well:       {title: "Well", stand: image.Pt(392, 183), remark: "Hello? No, nobody in."},
		art.InnDoor:    g.door("Inn", doorstep(), gameobj.Dissolve, g.taproom, doormat()),
		art.Pier: {
			title: "Pier", stand: image.Pt(292, 138), remark: "Just the place to let off a rocket.", wants: g.story.rockets,
			then: func() error {
				g.advance(nil)
				g.story.lit = g.now
				g.stage.Shake(2, 400*time.Millisecond)
				g.say("I said it was a night for them.")
				return nil
			},
		},
	}
	boat := p.prop(p.image(art.Boat()), set.Mooring, spot{title: "Boat", remark: "She is called Second Thoughts."})
	cat := p.prop(drawable.Image{}, set.Perch.Add(image.Pt(0, 8)), spot{
		title: "Cat", stand: image.Pt(224, 169), remark: "She is sitting on something shiny, and means to go on.", wants: g.story.herring,
	})
	cat.Baseline = cat.Y + 6 // its tail hangs down the front of the wall
	cat.Repeat(p.loop(3*beat, art.Cat()...))
	budge := func() { cat.X, cat.remark = cat.X+11, "She smells of herring, and of victory." }
	if g.story.chapter > feedCat {
		budge()
	}
	cat.then = func() error {
		budge()
		g.advance(g.story.key)
		g.say("She got up for it! And she was sitting on a key.")
		return nil
	}
	p.update = func(now time.Duration) { boat.Offset.Y = art.Wave(milliseconds(now), 3400) / 700 }
	g.lightHarbour(p.effects, set)
	return p, nil
}

func (g *Game) lightHarbour(e *effects, set *art.Harbour) {
	e.add(art.Glow(14, 14), set.Beacon, zLight, warm()).props.Opacity = thousandths(520)
	// Squeezing the beam through nothing and out the other side makes it turn.
	e.add(art.Beam(), set.Beacon, zLight, drawable.Color{}).change = func(p drawable.Props, ms, _ int) drawable.Props {
		p.OriginX, p.ScaleX = 0, thousandths(art.Wave(ms+1500, 9000))
		return p
	}
	dot, fly, green := art.Disc(0, 0), art.Glow(3, 3), drawable.RGB(210, 255, 110)
	e.add(dot, image.Point{}, zLight, drawable.RGB(230, 230, 255)).swarm(len(set.Stars), twinkle(set.Stars, 3100))
	e.add(dot, image.Point{}, 0, drawable.RGB(255, 190, 110)).swarm(len(set.Glints), twinkle(set.Glints, 1500))
	e.add(fly, image.Pt(436, 146), zLight, green).swarm(16, flit(58, 30))
	e.add(fly, image.Pt(52, 186), zLight, green).swarm(6, flit(40, 14))
	e.add(dot, set.Lamps[1].Flame(), zLight, drawable.RGB(255, 240, 200)).swarm(5, flit(13, 11))
	e.add(art.Disc(4, 3), set.Chimney, 0, drawable.RGB(150, 130, 190)).swarm(puffs, puff).props.Blend = render.Normal

	shows := func(i, ms int) drawable.Particle { return firework(i, ms-milliseconds(g.story.lit)) }
	e.add(art.Glow(2, 2), image.Pt(300, 128), zLight, drawable.Color{}).swarm(fireworkParticles, shows).change = func(p drawable.Props, _, _ int) drawable.Props {
		p.Hidden = g.story.chapter != theEnd
		return p
	}
}
