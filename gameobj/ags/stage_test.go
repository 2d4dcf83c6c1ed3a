package ags

import (
	"image"
	"testing"
	"time"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/gameobj"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software"
)

func drawStage(t *testing.T, sys *drawable.System, s *Stage) *image.RGBA {
	t.Helper()
	equal(t, "update", s.Room.Update(0), nil)
	size := s.Room.Bounds().Size()
	return shoot(t, sys, drawable.Screen{Width: size.X, Height: size.Y, Views: []drawable.View{{Layers: []drawable.ID{s.Room.Layer()}}}})
}

// shoot draws a screen, which must have no faults.
func shoot(t testing.TB, sys *drawable.System, screen drawable.Screen) *image.RGBA {
	t.Helper()
	img := must(render.Screenshot(software.New(), must(sys.Frame(screen))(t)))(t)
	if faults := sys.Faults(); len(faults) > 0 {
		t.Error(faults)
	}
	return img
}

// difference returns the box round the pixels that differ, and their number.
func difference(a, b *image.RGBA) (box image.Rectangle, count int) {
	for y := range a.Rect.Dy() {
		for x := range a.Rect.Dx() {
			if a.RGBAAt(x, y) != b.RGBAAt(x, y) {
				box, count = box.Union(image.Rect(x, y, x+1, y+1)), count+1
			}
		}
	}
	return box, count
}

func TestStage(t *testing.T) {
	for _, c := range []struct {
		files files
		rate  time.Duration // ticks a second
		keyY  float64
	}{{ags3Files(), 40, 0}, {ags4Files(), 60, 1}} {
		p, sys := c.files.open(t), drawable.NewSystem()
		p.TicksPerSecond = int(c.rate)
		s := must(p.Stage(sys, 1))(t)
		room, key, ghost := s.Room, s.Objects[0], s.Objects[1]
		equal(t, "background", room.BackgroundDuration, 8*time.Second/c.rate)
		equal(t, "baseline", room.Baselines[1], 3)
		equal(t, "areas", room.Areas[1:3], []gameobj.Area{{TopZoom: 50, BottomZoom: 110}, {TopZoom: 120, BottomZoom: 120}})
		equal(t, "regions", room.Regions[1:3], []gameobj.Lighting{{Tint: drawable.Tint{R: 10, G: 20, B: 30, Amount: 40, Dim: 25}}, {Light: -30}})
		equal(t, "key", []any{key.Name, key.Zoom(), must(sys.Props(key.ID()))(t).Y}, []any{"Brass key", 120, c.keyY})
		equal(t, "ghost", []bool{ghost.Hidden, ghost.Passthrough, ghost.IgnoresScaling, ghost.IgnoresLighting}, []bool{true, true, true, true})

		zoe := s.Player
		equal(t, "characters", []any{s.Characters[0].Room() == nil, s.Characters[1], s.Object("oKey")}, []any{true, zoe, key})
		equal(t, "look", zoe.Look, gameobj.Look{
			Anchor: gameobj.AnchorAt(0.25, 0.5), Offset: image.Pt(-1, 2), Opacity: drawable.Times(247.0 / 255),
			Blend: render.LinearBurn, Hidden: true, // the room does not show the player
		})
		equal(t, "speed of 3 pixels in 3 ticks", zoe.Speed, float64(c.rate))
		equal(t, "view", zoe.View, gameobj.View{{
			{Image: key.Image, Duration: 6 * time.Second / c.rate, Flip: drawable.FlipX},
			{Image: ghost.Image, Duration: 3 * time.Second / c.rate, Flip: drawable.FlipY, Offset: image.Pt(1, -2)},
		}})
	}
}

func TestStageVisitors(t *testing.T) {
	p, sys := ags3Files().open(t), drawable.NewSystem()
	s := must(p.Stage(sys, 1, 1, 0))(t)
	equal(t, "things, by id", s.Room.Things()[2:], []gameobj.Thing{s.Characters[0], s.Player})
	_, err := p.Stage(sys, 1, 2)
	checkError(t, err, agfName, "no character has the id 2")
}

func TestMissingSpriteShowsSpriteZero(t *testing.T) {
	p := ags4Files().edit("Rooms/1/data.xml", "<Image>2<", "<Image>1<").open(t)
	s := must(p.Stage(drawable.NewSystem(), 1))(t)
	equal(t, "has an image", s.Objects[0].Image != drawable.Image{}, true)
	equal(t, "image", s.Objects[0].Image, s.Objects[1].Image)

	delete(p.sprites.records, 0)
	equal(t, "without sprite 0", must(p.Stage(drawable.NewSystem(), 1))(t).Objects[0].Image, drawable.Image{})
}

func TestMaskOfTheWrongSize(t *testing.T) {
	p := ags4Files().with("Rooms/1/walkableareas.png", maskPNG(1, []byte{1, 1, 1, 1, 1})).open(t)
	room := must(p.Stage(drawable.NewSystem(), 1))(t).Room
	equal(t, "walkable", []bool{room.Walkable(1, 3), room.Walkable(2, 0)}, []bool{true, false})
}

func TestFailedStageTakesNothing(t *testing.T) {
	p, sys := ags3Files().with(sprName, oneSprite(4, compressionDeflate, 2, 2, zeros(10))).open(t), drawable.NewSystem()
	_, err := p.Stage(sys, 1)
	checkError(t, err, sprName, "sprite 0")
	equal(t, "ids and images", len(sys.IDs())+len(sys.Images()), 0)
}

func TestPlayerBehindTheForeground(t *testing.T) {
	sys := drawable.NewSystem()
	s := must(openGame(t, "tumbleweed").Stage(sys, 1))(t)
	s.Player.X, s.Player.Y, s.Player.Hidden = 290, 150, true
	empty := drawStage(t, sys, s)
	s.Player.Hidden = false
	head, showing := difference(empty, drawStage(t, sys, s))
	s.Player.IgnoresWalkBehinds = true
	whole, all := difference(empty, drawStage(t, sys, s))
	if showing == 0 || showing > all/2 || head.Min.Y != whole.Min.Y || head.Dy() > whole.Dy()*2/3 {
		t.Errorf("%d pixels show in %v, of the player's %d in %v", showing, head, all, whole)
	}
}

func TestEveryRoomStagesAndReleases(t *testing.T) {
	for _, name := range []string{"9verb", "autotest363", "autotest4", "krokus", "rellax", "tumbleweed"} {
		p, sys := openGame(t, name), drawable.NewSystem()
		for _, number := range p.Rooms() {
			s := must(p.Stage(sys, number, p.Player))(t)
			drawStage(t, sys, s)
			for _, thing := range s.Room.Things() {
				s.Room.Remove(thing)
			}
			_, count := difference(drawStage(t, sys, s), must(p.Room(number))(t).Backgrounds[0])
			equal(t, name+": pixels of the empty room that are not the background's", count, 0)
			s.Close()
			equal(t, name+": ids and images", len(sys.IDs())+len(sys.Images()), 0)
		}
	}
}
