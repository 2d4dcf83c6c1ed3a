package demo

import (
	"image"
	"time"

	"github.com/multiplane2d/multiplane/cmd/multiplane/internal/demo/art"
	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/gameobj"
)

func (g *Game) taproom() (*place, error) {
	set := g.taproomArt()
	p, err := g.newPlace(&set.Set)
	if err != nil {
		return nil, err
	}
	hearth := spot{title: "Fire", stand: image.Pt(128, 177), remark: "Driftwood. It spits like a sailor."}
	p.spots = map[art.Hotspot]*spot{
		art.Hearth:  &hearth,
		art.Wheel:   {title: "Ship's wheel", remark: "I hope the ship had another."},
		art.Window:  {title: "Window", remark: "That sun has been setting for hours."},
		art.Bottles: {title: "Bottles", remark: "Not one of them has a ship in it."},
		art.Net:     {title: "Net", remark: "It catches mostly dust, these days."},
		art.Table:   {title: "Table", remark: "Somebody is coming back for that pie."},
		art.WayOut:  g.door("Harbour", doormat(), gameobj.Crossfade, g.harbour, doorstep()),
	}
	p.prop(drawable.Image{}, set.Fire, hearth).Repeat(p.loop(beat, art.Fire()...))
	p.prop(drawable.Image{}, set.Rug, spot{title: "Dog", remark: "I shall let him lie."}).Repeat(p.loop(15*beat, art.Dog()...))
	g.addChest(p, set.Chest)

	rest, blink, talk := art.Keeper()
	blinking, talking := p.loop(2*beat, blink), p.loop(2*beat, talk, rest)
	keeper := p.prop(talking[1].Image, set.Keeper, spot{title: "Innkeeper", stand: image.Pt(338, 182), wants: g.story.coin})
	keeper.speaker, keeper.remark = keeper, "Herring, a penny each. The rockets? In my chest, and the cat has the key."
	paid := func() { keeper.remark = "Mind you point them at the sky." }
	if g.story.chapter > buyHerring {
		paid()
	}
	keeper.then = func() error {
		paid()
		g.advance(g.story.herring)
		g.speak(keeper, "One herring. Don't let the cat see it, she will do anything for one.")
		return nil
	}
	p.update = func(now time.Duration) {
		switch {
		case keeper.Playing():
		case g.reply.Line() != "":
			keeper.Play(talking)
		case now%(40*beat) < beat:
			keeper.Play(blinking)
		}
	}

	p.effects.add(art.Glow(26, 24), set.Fire.Sub(image.Pt(0, 10)), zLight, drawable.RGB(255, 170, 50)).change = byNight(1000)
	dot := art.Disc(0, 0)
	p.effects.add(dot, set.Fire.Sub(image.Pt(0, 12)), set.Fire.Y+1, drawable.RGB(255, 190, 90)).swarm(9, ember)
	p.effects.add(dot, image.Pt(222, 128), zLight, drawable.RGB(150, 110, 100)).swarm(14, flit(44, 30))
	return p, nil
}

func (g *Game) addChest(p *place, at image.Point) {
	shut, open := art.Chest()
	chest := p.prop(p.image(shut), at, spot{title: "Sea chest", stand: at.Add(image.Pt(24, 7)), remark: "Locked. It smells of gunpowder.", wants: g.story.key})
	opened := p.image(open)
	unlock := func() { chest.Image, chest.remark = opened, "Nothing left but the smell." }
	if g.story.chapter > openChest {
		unlock()
	}
	chest.then = func() error {
		unlock()
		g.advance(g.story.rockets)
		g.say("Rockets! Better not light them in here.")
		return nil
	}
}
