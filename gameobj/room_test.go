package gameobj_test

import (
	"errors"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/gameobj"
	"github.com/multiplane2d/multiplane/render"
)

func TestWalkBehindsFollowTheBackground(t *testing.T) {
	shifted := solid(2*side, 2*side, green).SubImage(image.Rect(side, side, 2*side, 2*side))
	s := newSet(t, gameobj.Scenery{
		Backgrounds: []image.Image{solid(side, side, grey), shifted, solid(side, side, blue)},
		WalkBehinds: mask(image.Rect(0, 0, 50, side)),
	})
	s.object(s.image(side, 10, red), 0, 50)
	s.run(time.Second)
	equal(t, "frame without a duration", s.Background, 0)
	s.BackgroundDuration = 5 * tick
	for _, want := range []color.RGBA{grey, green, blue, grey} {
		for range 5 {
			img := s.draw()
			equal(t, "pixels", [3]color.RGBA{img.RGBAAt(70, 5), img.RGBAAt(20, 45), img.RGBAAt(70, 45)}, [3]color.RGBA{want, want, red})
			s.run(tick)
		}
	}
	s.Background = -1
	equal(t, "frame -1", s.draw().RGBAAt(0, 0), blue)
}

func TestPlayAndRepeat(t *testing.T) {
	s := newSet(t, gameobj.Scenery{})
	still, a, b := s.image(1, 1, red), s.image(1, 1, green), s.image(1, 1, blue)
	door := s.object(still, 0, 10)
	expect := func(images ...drawable.Image) {
		t.Helper()
		for _, want := range images {
			s.run(tick)
			equal(t, "image", s.props(door).Image, want)
			equal(t, "playing", door.Playing(), want != still)
		}
	}
	door.Play(gameobj.Loop{{Image: a, Duration: 2 * tick}, {Image: b}})
	expect(a, b, b, b, b, b, still, still)
	door.Repeat(gameobj.NewLoop(tick, a, b))
	expect(b, a, b, a)
	door.StopPlaying()
	expect(still)
	door.Repeat(nil)
	expect(still)
}

func TestCamera(t *testing.T) {
	s := newSet(t, gameobj.Scenery{Backgrounds: []image.Image{solid(300, 60, grey)}})
	hero := s.character(s.image(2, 80, red), 0, 50)
	camera := gameobj.Camera{Viewport: image.Rect(0, 0, 99, side), Follow: hero, X: 280}
	for x, want := range map[float64]int{10: 10, 49: 49, 150: 49, 150.4: 49, 150.6: 49, 290: 89} {
		hero.X = x
		img := s.draw(camera.View(s.Room))
		equal(t, "the room, in the middle", boxOf(img, grey), image.Rect(0, 20, 99, 80))
		equal(t, "the hero, cut to the room", boxOf(img, red), image.Rect(want-1, 20, want+1, 70))
	}
	camera.Zoom, hero.X, hero.Y = drawable.Times(2), 299, 59
	img := s.draw(camera.View(s.Room))
	equal(t, "zoomed room", boxOf(img, grey), image.Rect(0, 0, 99, side))
	equal(t, "zoomed hero", boxOf(img, red), image.Rect(95, 0, 99, 98))

	s.Remove(hero)
	camera = gameobj.Camera{Viewport: image.Rect(0, 0, 40, 40), Follow: hero, X: 100, Y: 30}
	equal(t, "centre once the hero has left", camera.View(s.Room).Center, drawable.At(100, 30))
	equal(t, "zero camera", gameobj.Camera{}.View(s.Room).Center, drawable.At(150, 30))
}

func TestNilThings(t *testing.T) {
	s := newSet(t, gameobj.Scenery{})
	for _, nobody := range []gameobj.Thing{nil, (*gameobj.Character)(nil), (*gameobj.Object)(nil)} {
		s.Remove(nobody)
		equal(t, "refused", errors.Is(s.Add(nobody), drawable.ErrInvalid), true)
		equal(t, "centre", gameobj.Camera{Follow: nobody}.View(s.Room).Center, drawable.At(50, 50))
	}
}

func TestThingsKeepTheirOrderAsOthersComeAndGo(t *testing.T) {
	s, random := newSet(t, gameobj.Scenery{}), rand.New(rand.NewPCG(3, 3))
	dot := s.image(1, 1, red)
	var want []gameobj.Thing
	for round := range 200 {
		for range random.IntN(10) {
			want = append(want, s.object(dot, 0, 0))
		}
		for range random.IntN(len(want) + 1) {
			i := random.IntN(len(want))
			stale := *want[i].(*gameobj.Object)
			s.Remove(want[i])
			s.Remove(&stale) // Its place is now a gap, or another thing's.
			want = slices.Delete(want, i, i+1)
		}
		if round%3 == 0 && !slices.Equal(s.Things(), want) {
			t.Fatalf("after round %d the room has %d things, want %d in the order that they came", round, len(s.Things()), len(want))
		}
	}
}

func TestRoomChangesLeakNothing(t *testing.T) {
	sys := drawable.NewSystem()
	img, err := sys.AddImage(solid(2, 2, red))
	check(t, err)
	hero := gameobj.NewCharacter(gameobj.View{{{Image: img}}}, 5, 5)
	scenery := gameobj.Scenery{
		Backgrounds: []image.Image{solid(side, side, grey), solid(side, side, blue)},
		WalkBehinds: mask(image.Rect(0, 0, 5, 5), image.Rect(9, 9, 20, 20)),
	}
	var last set
	for range 1000 {
		room, err := gameobj.NewRoom(sys, scenery)
		check(t, err)
		s := set{room, t, sys}
		s.object(s.image(3, 3, green), 1, 1)
		_, err = s.Acquire()
		check(t, errors.Join(err, s.Add(hero, hero)))
		equal(t, "walking on entry", hero.Walking(), false)
		if last.Room != nil {
			equal(t, "things left behind", len(last.Things()), 1)
			last.Close()
		}
		hero.WalkTo(90, 90)
		check(t, s.Update(time.Millisecond))
		last = s
	}
	last.Close()
	last.Close()
	equal(t, "usage", sys.Usage(), drawable.Usage{Slots: 2*6 + 1}) // two rooms are open at a time, with one hero
	equal(t, "images", len(sys.Images()), 1)
	equal(t, "the hero's room", hero.Room(), nil)
	equal(t, "the hero's id", hero.ID(), drawable.ID{})

	_, err = last.AddImage(solid(1, 1, red))
	for _, err := range []error{err, last.Add(hero), last.Update(tick)} {
		equal(t, "closed", errors.Is(err, gameobj.ErrClosed), true)
	}
}

func TestBadSceneryTakesNothing(t *testing.T) {
	one := []image.Image{solid(side, side, grey)}
	scattered := gameobj.NewMask(1000, 1000)
	for id := range 256 {
		scattered.IDs.Pix[id], scattered.IDs.Pix[len(scattered.IDs.Pix)-1-id] = uint8(id), uint8(id)
	}
	for cause, scenery := range map[string]gameobj.Scenery{
		"lacks a background":     {},
		"lacks":                  {Backgrounds: []image.Image{nil}},
		"is empty":               {Backgrounds: []image.Image{image.Rectangle{}}},
		"limit of 32767":         {Backgrounds: []image.Image{image.Rect(0, 0, 40000, 1)}},
		"background 1 is 2x3":    {Backgrounds: append(one, solid(2, 3, red))},
		"walkable mask: it is 9": {Backgrounds: one, Walkable: gameobj.NewMask(9, side)},
		"region mask: it is 0x0": {Backgrounds: one, Regions: gameobj.NewMask(-1, 1<<30)},
		"limit of 134217728":     {Backgrounds: []image.Image{image.Rect(0, 0, 1000, 1000)}, WalkBehinds: scattered},
	} {
		sys := drawable.NewSystem()
		_, err := gameobj.NewRoom(sys, scenery)
		if err == nil || !strings.Contains(err.Error(), cause) || errors.Is(err, render.ErrLimit) != strings.Contains(cause, "limit") {
			t.Errorf("got %v, want %q", err, cause)
		}
		equal(t, "ids and images", len(sys.IDs())+len(sys.Images()), 0)
	}
}

func TestOneBadThingSparesTheRest(t *testing.T) {
	for want, spoil := range map[error]func(set, *gameobj.Object){
		drawable.ErrInvalid: func(_ set, o *gameobj.Object) { o.X = math.NaN() },
		drawable.ErrStale:   func(s set, o *gameobj.Object) { check(t, s.sys.ReleaseImage(o.Image)) },
	} {
		s := newSet(t, gameobj.Scenery{})
		bad, good := s.object(s.image(1, 1, red), 5, 5), s.object(s.image(1, 1, blue), 5, 5)
		s.run(tick)
		bad.Name, good.X = "vase", 9
		spoil(s, bad)
		if err := s.Update(tick); !errors.Is(err, want) || !strings.Contains(err.Error(), "vase") {
			t.Errorf("got %v, want %v for the vase", err, want)
		}
		equal(t, "bad one hidden", s.props(bad).Hidden, true)
		equal(t, "good one's x", s.props(good).X, 9)
	}
}

func TestSteadyTickAllocatesNothing(t *testing.T) {
	floor := mask(image.Rect(0, 0, side, side))
	floor.Paint(0, image.Rect(40, 10, 60, 90))
	s := newSet(t, gameobj.Scenery{Walkable: floor, WalkBehinds: floor, Regions: floor})
	s.Areas[1].TopZoom, s.Regions[1].Light, s.BackgroundDuration = 50, 20, tick
	img := s.image(4, 4, red)
	s.object(img, 5, 5).Repeat(gameobj.NewLoop(tick, img, img))
	clicked, steered := s.character(img, 10, 50), s.character(img, 10, 50)
	camera := gameobj.Camera{Follow: clicked}
	screen := drawable.Screen{Width: side, Height: side, Views: make([]drawable.View, 1)}
	// AllocsPerRun warms up with one run, and an average over ticks would hide a rare allocation.
	equal(t, "allocations", testing.AllocsPerRun(1, func() {
		for _, x := range [...]float64{90, 10} {
			for clicked.WalkTo(x, 50); clicked.Walking(); {
				steered.Steer(x-50, 0)
				check(t, s.Update(tick))
				screen.Views[0] = camera.View(s.Room)
			}
		}
	}), 0)
}

func TestASmoothRoomKeepsFractions(t *testing.T) {
	s := newSet(t, gameobj.Scenery{Backgrounds: []image.Image{solid(300, 300, grey)}})
	hero, sign := s.character(s.image(2, 2, red), 150.25, 140.5), &gameobj.Overlay{Image: s.image(2, 2, blue), X: 160.75, Y: 150}
	check(t, s.Add(sign))
	still := gameobj.Camera{Viewport: image.Rect(0, 0, side, side), X: 150, Y: 150, Zoom: drawable.Times(4)}
	following := still
	following.Follow = hero
	for smooth, want := range map[bool]struct {
		hero, sign image.Point
		centre     drawable.Center
	}{
		false: {image.Pt(44, 4), image.Pt(92, 48), drawable.At(150.5, 141.5)},
		true:  {image.Pt(45, 2), image.Pt(91, 48), drawable.At(150.75, 141)},
	} {
		s.Smooth = smooth
		img := s.draw(still.View(s.Room))
		equal(t, "the hero", boxOf(img, red).Min, want.hero)
		equal(t, "the overlay", boxOf(img, blue).Min, want.sign)
		equal(t, "a camera that follows", following.View(s.Room).Center, want.centre)
	}
}

func TestPaintingAPolygonFillsThePixelsWhoseCentresAreInside(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		polygon := make(gameobj.Polygon, random.IntN(9))
		for i := range polygon {
			polygon[i] = image.Pt(random.IntN(2*side)-side/2, random.IntN(2*side)-side/2)
		}
		painted := mask(polygon)
		for i, id := range painted.IDs.Pix {
			x, y, inside := i%side, i/side, false
			for j, a := range polygon {
				b := polygon[(j+1)%len(polygon)]
				if a.Y > b.Y {
					a, b = b, a
				}
				if a.Y <= y && y < b.Y && (2*(x-a.X)+1)*(b.Y-a.Y) < (2*(y-a.Y)+1)*(b.X-a.X) {
					inside = !inside
				}
			}
			if (id == 1) != inside || (polygon.At(x, y) == color.Opaque) != inside {
				t.Fatalf("(%d, %d) of %v should be inside: %v", x, y, polygon, inside)
			}
		}
	}
}

func BenchmarkPaintPolygon(b *testing.B) {
	var star gameobj.Polygon
	for i := range 200 {
		x, y := gameobj.UnitVector(float64(i) * 1.8)
		reach := float64(400 + i%2*100)
		star = append(star, image.Pt(960+int(x*reach), 540+int(y*reach)))
	}
	for floor := gameobj.NewMask(1920, 1080); b.Loop(); {
		floor.Paint(1, star)
	}
}
