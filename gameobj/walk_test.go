package gameobj_test

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/gameobj"
)

func walker(t testing.TB, floor gameobj.Mask, x, y float64) (set, *gameobj.Character) {
	s := newSet(t, gameobj.Scenery{Walkable: floor})
	c := s.character(drawable.Image{}, x, y)
	c.Speed = 50 // a pixel a tick
	return s, c
}

func pixelOf(c *gameobj.Character) image.Point {
	return image.Pt(int(math.Floor(c.X+0.5)), int(math.Floor(c.Y+0.5)))
}

// finish runs until c stands, checking that it stays on the floor, and returns the ticks taken.
func (s set) finish(c *gameobj.Character) (ticks int) {
	s.t.Helper()
	for ; ticks == 0 || c.Walking(); ticks++ {
		s.run(tick)
		if !s.Walkable(c.X, c.Y) || ticks > side*side {
			s.t.Fatalf("at (%v, %v) after %d ticks", c.X, c.Y, ticks)
		}
	}
	return ticks
}

func TestSpeed(t *testing.T) {
	for _, c := range []struct {
		dx, dy float64
		zoom   int
		steady bool
		want   image.Point
	}{
		{1, 0, 0, false, image.Pt(60, 10)}, {1, 1, 0, false, image.Pt(45, 45)}, {0, 0.5, 0, false, image.Pt(10, 35)},
		{9, 0, 50, false, image.Pt(35, 10)}, {1, 0, 50, true, image.Pt(60, 10)}, {math.NaN(), 1, 0, false, image.Pt(10, 10)},
	} {
		s, hero := walker(t, gameobj.Mask{}, 10, 10)
		s.Areas[0], hero.SteadySpeed = gameobj.Area{TopZoom: c.zoom, BottomZoom: c.zoom}, c.steady
		hero.Steer(c.dx, c.dy)
		s.run(time.Second)
		equal(t, "after a second", pixelOf(hero), c.want)
	}
}

func TestSliding(t *testing.T) {
	box := image.Rect(10, 10, 90, 90)
	for name, c := range map[string]struct {
		floor  image.Image
		dx, dy float64
		want   image.Point
	}{
		"square on":      {box, 1, 0, image.Pt(89, 30)},
		"along a wall":   {box, 1, -1, image.Pt(89, 10)},
		"gentle slope":   {gameobj.Polygon{{10, 20}, {90, 50}, {90, 90}, {10, 90}}, 1, 0, image.Pt(89, 50)},
		"steep slope":    {gameobj.Polygon{{10, 10}, {40, 10}, {65, 90}, {10, 90}}, 1, 0, image.Pt(64, 88)},
		"up into a nook": {gameobj.Polygon{{10, 31}, {51, 10}, {90, 31}}, 0, -1, image.Pt(50, 10)},
	} {
		s, hero := walker(t, mask(c.floor), 20, 30)
		hero.Steer(c.dx, c.dy)
		s.finish(hero)
		equal(t, name, pixelOf(hero), c.want)
	}
}

func TestNoSpeedPassesAThinWall(t *testing.T) {
	floor := mask(image.Rect(0, 0, side, side))
	for i := range side {
		floor.Paint(0, image.Rect(i, side-1-i, i+1, side-i))
	}
	for _, speed := range []float64{50, 1e4, math.Inf(1)} {
		s, hero := walker(t, floor, 10, 10)
		hero.Speed = speed
		hero.Steer(1, 1)
		s.finish(hero)
		equal(t, "reachable", hero.WalkTo(90, 90), false)
		s.finish(hero)
		equal(t, "beside the wall", pixelOf(hero).X+pixelOf(hero).Y, side-2)
	}
}

func TestFramesAndFacing(t *testing.T) {
	s, hero := walker(t, gameobj.Mask{}, 50, 50)
	stand, a, b := s.image(1, 1, red), s.image(1, 1, green), s.image(1, 1, blue)
	loop := gameobj.NewLoop(2*tick, stand, a, b)
	hero.View = gameobj.View{gameobj.Down: loop, gameobj.Up: loop, gameobj.Right: loop, gameobj.Left: loop.Mirrored()}
	hero.Repeat(loop[:1])
	hero.Steer(-1, 1)
	for _, want := range []drawable.Image{a, a, b, b, a} {
		s.run(tick)
		equal(t, "frame", s.props(hero).Image, want)
	}
	equal(t, "facing, on a diagonal", hero.Facing, gameobj.Left)
	equal(t, "flip", s.props(hero).Flip, drawable.FlipX)
	hero.Steer(0, 0)
	s.run(tick)
	equal(t, "standing", s.props(hero).Image, stand)

	for hero.WalkTo(float64(pixelOf(hero).X+30), float64(pixelOf(hero).Y-30)); hero.Walking(); {
		s.run(tick * 7 / 10)
		equal(t, "facing, all along a diagonal", hero.Facing, gameobj.Right)
	}
	hero.Face(hero.X+1, hero.Y-2)
	equal(t, "four loops", hero.Facing, gameobj.Up)
	hero.View[gameobj.UpRight] = loop
	hero.Face(hero.X+1, hero.Y-2)
	equal(t, "with a diagonal loop", hero.Facing.String(), "up-right")
}

func TestKeysAndClicksTogether(t *testing.T) {
	s, hero := walker(t, gameobj.Mask{}, 10, 10)
	hero.WalkTo(40, 50)
	hero.Steer(0, 0)
	if ticks := s.finish(hero); ticks != 50 && ticks != 51 { // rounding may leave a sliver
		t.Errorf("50 pixels took %d ticks", ticks)
	}
	equal(t, "end", [2]float64{hero.X, hero.Y}, [2]float64{40, 50})
	hero.WalkTo(90, 90)
	hero.Steer(0, -1)
	s.run(tick)
	hero.Steer(0, 0)
	s.run(time.Second)
	equal(t, "after a key", pixelOf(hero), image.Pt(40, 49))
	hero.WalkTo(1e300, -5)
	s.finish(hero)
	equal(t, "far outside", pixelOf(hero), image.Pt(99, 0))
}

func TestRouteIsShort(t *testing.T) {
	floor := mask(image.Rect(0, 0, side, side))
	floor.Paint(0, image.Rect(45, 20, 55, 95))
	s, hero := walker(t, floor, 10, 50)
	equal(t, "reachable", hero.WalkTo(90, 50), true)
	overTheTop := math.Hypot(34, 31) + 11 + math.Hypot(35, 31)
	if ticks := s.finish(hero); float64(ticks) > overTheTop*1.03 || pixelOf(hero) != image.Pt(90, 50) {
		t.Errorf("took %d ticks to %v, and the shortest way is %.1f", ticks, pixelOf(hero), overTheTop)
	}
}

func TestChasing(t *testing.T) {
	floor := mask(image.Rect(0, 0, side, side))
	floor.Paint(0, gameobj.Polygon{{30, side}, {50, 20}, {70, side}})
	s, hero := walker(t, floor, 10, 80)
	stand, a, b := s.image(1, 1, red), s.image(1, 1, green), s.image(1, 1, blue)
	hero.View, hero.Speed = gameobj.View{gameobj.NewLoop(2*tick, stand, a, b)}, 15
	shown := map[drawable.Image]int{}
	for range 550 { // the way is about 146 pixels, which is 490 ticks
		hero.WalkTo(90, 80)
		s.run(tick)
		shown[s.props(hero).Image]++
	}
	equal(t, "sent off afresh every tick", pixelOf(hero), image.Pt(90, 80))
	if shown[a] < 200 || shown[b] < 200 {
		t.Errorf("the walking frames showed for %d and %d ticks", shown[a], shown[b])
	}
}

func TestClosedAreas(t *testing.T) {
	s, hero := walker(t, mask(image.Rect(0, 40, side, 60), image.Rect(50, 40, 55, 60)), 10, 5)
	equal(t, "through the open door", hero.WalkTo(90, 50), true)
	equal(t, "put on the floor", pixelOf(hero), image.Pt(10, 40))
	s.Areas[2].Closed = true
	s.finish(hero)
	equal(t, "stopped at the door", pixelOf(hero).X, 49)
	equal(t, "through the shut door", hero.WalkTo(90, 50), false)
	s.Areas[1].Closed = true
	equal(t, "nowhere to stand", hero.PlaceOnWalkable(), false)
	s.Remove(hero)
	equal(t, "outside a room", hero.WalkTo(1, 1), false)
}

func TestWayRoundADoorThatShuts(t *testing.T) {
	s, hero := walker(t, mask(image.Rect(0, 0, side, side), image.Rect(50, 20, 55, 80)), 10, 50)
	hero.WalkTo(90, 50)
	s.Areas[2].Closed = true
	s.finish(hero)
	equal(t, "end", pixelOf(hero), image.Pt(90, 50))
}

// reachable floods the floor from a pixel, side to side.
func reachable(s set, from image.Point) []image.Point {
	var seen [side][side]bool
	seen[from.Y][from.X] = true
	found := []image.Point{from}
	for i := 0; i < len(found); i++ {
		for _, step := range [...]image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
			if p := found[i].Add(step); s.Walkable(float64(p.X), float64(p.Y)) && !seen[p.Y][p.X] {
				seen[p.Y][p.X], found = true, append(found, p)
			}
		}
	}
	return found
}

func TestRandomFloors(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 150 {
		resolution := 1 + round%3
		cells := (side + round%2*(resolution-1)) / resolution // rounded up or down
		floor := gameobj.NewMask(cells, cells)
		floor.Resolution = resolution
		floor.Paint(1, floor.IDs.Rect)
		corner := func() image.Point { return image.Pt(random.IntN(cells), random.IntN(cells)) }
		for range 5 {
			floor.Paint(0, gameobj.Polygon{corner(), corner(), corner()})
		}
		for range round % 5 * cells * cells / 12 { // specks, round which a pruned search could lose its way
			floor.IDs.Pix[random.IntN(len(floor.IDs.Pix))] = 0
		}
		s, hero := walker(t, floor, random.Float64()*side, random.Float64()*side)
		hero.PlaceOnWalkable()
		ground := reachable(s, pixelOf(hero))
		for range 4 {
			goal := image.Pt(random.IntN(side+20)-10, random.IntN(side+20)-10)
			squared := func(p image.Point) int { p = p.Sub(goal); return p.X*p.X + p.Y*p.Y }
			least := math.MaxInt
			for _, p := range ground {
				least = min(least, squared(p))
			}
			hero.Speed = 20 + 300*random.Float64()
			arrives := hero.WalkTo(float64(goal.X), float64(goal.Y))
			s.finish(hero)
			if squared(pixelOf(hero)) != least || arrives != (least == 0) {
				t.Fatalf("round %d: ended at %v for %v, arrives %v; the least squared distance is %d", round, pixelOf(hero), goal, arrives, least)
			}
			hero.Steer(random.NormFloat64()*5, random.NormFloat64()*5)
			s.finish(hero)
		}
	}
}

func BenchmarkWalkTo(b *testing.B) {
	const width, height = 1280, 768
	floor := gameobj.NewMask(width, height)
	floor.Paint(1, floor.IDs.Rect)
	floor.Paint(0, image.Rect(400, 0, 420, 700))
	floor.Paint(0, image.Rect(800, 60, 820, height))
	s := newSet(b, gameobj.Scenery{Backgrounds: []image.Image{floor.IDs}, Walkable: floor})
	hero := s.character(drawable.Image{}, 10, 10)
	crate := s.image(24, 24, red)
	for i := range 200 {
		s.object(crate, float64(i*61%width), float64(100+i*37%500)).Solid = true
	}
	check(b, s.Update(0))
	for _, hero.Solid = range []bool{false, true} {
		b.Run(fmt.Sprint("round solid things=", hero.Solid), func(b *testing.B) {
			for b.Loop() {
				hero.WalkTo(width-10, height-10)
			}
		})
	}
}

func BenchmarkUpdate(b *testing.B) {
	for _, solid := range []bool{false, true} {
		b.Run(fmt.Sprint("solid=", solid), func(b *testing.B) {
			s := newSet(b, gameobj.Scenery{Backgrounds: []image.Image{image.Rect(0, 0, 1920, 1080)}})
			img := s.image(8, 8, red)
			for i := range 1000 {
				c := s.character(img, float64(i*61%1920), float64(i))
				c.Solid, c.Speed = solid, 0.001 // so that none reaches an edge
				c.Steer(1, 1)
			}
			b.ReportAllocs()
			for b.Loop() {
				check(b, s.Update(tick))
			}
		})
	}
}
