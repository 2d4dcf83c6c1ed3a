package demo

import (
	"image"
	"time"

	"github.com/multiplane2d/multiplane/cmd/multiplane/internal/demo/art"
	"github.com/multiplane2d/multiplane/gameobj"
)

// The chapters. Each ends when an item is used, and gives the item for the next.
const (
	buyHerring = iota
	feedCat
	openChest
	lightRockets
	theEnd
)

// story is how far the player has got.
type story struct {
	chapter int
	lit     time.Duration // when the rockets were
	errand  errand

	chart, shell, coin, herring, key, rockets *gameobj.Item
}

func newStory(load *loader) story {
	item := func(name string, img image.Image) *gameobj.Item {
		return &gameobj.Item{Name: name, Image: load.image(img)}
	}
	return story{
		chart: item("Chart", art.Chart()), shell: item("Shell", art.Shell()), coin: item("Penny", art.Coin()),
		herring: item("Herring", art.Herring()), key: item("Brass key", art.Key()), rockets: item("Rockets", art.Rockets()),
	}
}

func (s *story) goal() string {
	return [...]string{
		buyHerring:   "Go into the inn, and see what a penny will buy.",
		feedCat:      "Who round here would get up for a herring?",
		openChest:    "Find the lock that fits the key.",
		lightRockets: "Take the rockets out along the pier.",
		theEnd:       "The end. They look their best at midnight.",
	}[s.chapter]
}

// A spot is something to click on.
type spot struct {
	title string
	stand image.Point // where the walker goes first, unless it is zero
	// remark is what speaker says about it, or if that is nil the walker.
	remark  string
	speaker gameobj.Thing
	// then, if there is one, happens when the walker comes holding what the spot wants.
	wants *gameobj.Item
	then  func() error
}

// An errand is what the walker will do when she gets there.
type errand struct {
	spot *spot
	item *gameobj.Item
	x, y float64 // to face
}

func (g *Game) say(line string) { g.speak(nil, line) }

func (g *Game) speak(speaker gameobj.Thing, line string) {
	speaks, listens := g.voice, g.reply
	if speaker != nil {
		speaks, listens, g.reply.Speaker = g.reply, g.voice, speaker
	}
	speaks.Say(line)
	listens.Say("")
}

// advance ends a chapter, with an item for the next or nil.
func (g *Game) advance(reward *gameobj.Item) {
	g.story.chapter++
	if reward != nil {
		g.hud.bag.Add(reward)
	}
}

func (g *Game) click(aim gameobj.Aim) {
	if !aim.InRoom {
		return
	}
	target := g.place.spots[aim.Hotspot]
	if p, ok := aim.Over.(*prop); ok {
		target = &p.spot
	}
	g.say("")
	g.story.errand = errand{target, g.hud.bag.Selected, aim.X, aim.Y}
	g.hud.bag.Selected = nil
	switch {
	case target == nil:
		g.walker.WalkTo(aim.X, aim.Y)
	case target.stand == image.Point{}:
		g.walker.Stop()
	default:
		g.walker.WalkTo(float64(target.stand.X), float64(target.stand.Y))
	}
}

func (g *Game) runErrand() error {
	job := g.story.errand
	if job.spot == nil || g.walker.Walking() {
		return nil
	}
	g.story.errand = errand{}
	g.walker.Face(job.x, job.y)
	switch s := job.spot; {
	case s.then != nil && s.wants == nil:
		return s.then()
	case job.item == nil:
		g.speak(s.speaker, s.remark)
	case job.item == s.wants:
		g.hud.bag.Remove(job.item)
		return s.then()
	default:
		g.say("I can't see how that would help.")
	}
	return nil
}
