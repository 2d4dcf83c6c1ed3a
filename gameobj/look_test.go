package gameobj_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/gameobj"
	"github.com/multiplane2d/multiplane/render"
)

func TestAnchors(t *testing.T) {
	const ags3, ags4 = gameobj.BetweenEdges, gameobj.BetweenPixels
	for name, c := range map[string]struct {
		anchoring         gameobj.Anchoring
		width, zoom       int
		look              gameobj.Look
		object, character image.Point // top left corners, standing on (50, 60)
		size              image.Point
	}{
		"3, even":   {ags3, 10, 0, gameobj.Look{}, image.Pt(50, 40), image.Pt(45, 40), image.Pt(10, 20)},
		"3, odd":    {ags3, 11, 0, gameobj.Look{}, image.Pt(50, 40), image.Pt(45, 40), image.Pt(11, 20)},
		"4, even":   {ags4, 10, 0, gameobj.Look{}, image.Pt(50, 41), image.Pt(45, 41), image.Pt(10, 20)},
		"4, odd":    {ags4, 11, 0, gameobj.Look{}, image.Pt(50, 41), image.Pt(45, 41), image.Pt(11, 20)},
		"3, zoomed": {ags3, 11, 67, gameobj.Look{}, image.Pt(50, 47), image.Pt(47, 47), image.Pt(7, 13)},
		"4, zoomed": {ags4, 11, 150, gameobj.Look{}, image.Pt(50, 31), image.Pt(42, 31), image.Pt(16, 30)},
		"tiny":      {ags3, 10, 1, gameobj.Look{}, image.Pt(50, 59), image.Pt(50, 59), image.Pt(1, 1)},
		"corner":    {ags4, 10, 0, gameobj.Look{Anchor: gameobj.AnchorAt(1, 0)}, image.Pt(41, 60), image.Pt(41, 60), image.Pt(10, 20)},
		"offset":    {ags3, 10, 50, gameobj.Look{Offset: image.Pt(5, -5)}, image.Pt(52, 48), image.Pt(50, 48), image.Pt(5, 10)},
		"scale":     {ags3, 100, 0, gameobj.Look{Scale: drawable.Times(0.29)}, image.Pt(50, 55), image.Pt(36, 55), image.Pt(29, 5)},
		"turned":    {ags3, 10, 0, gameobj.Look{Rotation: 90}, image.Pt(45, 45), image.Pt(40, 45), image.Pt(20, 10)},
		"pivot":     {ags3, 10, 50, gameobj.Look{Rotation: 90, Pivot: gameobj.AnchorAt(0, 1)}, image.Pt(50, 60), image.Pt(48, 60), image.Pt(10, 5)},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSet(t, gameobj.Scenery{})
			s.Anchoring, s.Areas[0] = c.anchoring, gameobj.Area{TopZoom: c.zoom, BottomZoom: c.zoom}
			img := s.image(c.width, 20, red)
			object := s.object(img, 50, 60)
			object.Look = c.look
			equal(t, "object", boxOf(s.draw(), red), image.Rectangle{Max: c.size}.Add(c.object))
			s.Remove(object)
			s.character(img, 50.4, 59.5).Look = c.look
			equal(t, "character", boxOf(s.draw(), red), image.Rectangle{Max: c.size}.Add(c.character))
		})
	}
}

func TestFlipKeepsAnchorAndOffset(t *testing.T) {
	s := newSet(t, gameobj.Scenery{})
	picture := solid(4, 1, red)
	picture.SetRGBA(0, 0, blue)
	img, err := s.AddImage(picture)
	check(t, err)
	s.object(drawable.Image{}, 10, 10).Repeat(gameobj.Loop{{Image: img, Flip: drawable.FlipX, Offset: image.Pt(2, 0)}})
	equal(t, "red", boxOf(s.draw(), red), image.Rect(12, 9, 15, 10))
	equal(t, "blue", boxOf(s.draw(), blue), image.Rect(15, 9, 16, 10))
}

func TestLookReachesThePixels(t *testing.T) {
	for want, look := range map[color.RGBA][]gameobj.Look{
		grey:                 {{Hidden: true}, {Scale: drawable.Times(0)}, {Opacity: drawable.Times(0)}},
		{255, 100, 100, 255}: {{Blend: render.Add}},
		{150, 50, 50, 255}:   {{Opacity: drawable.Times(0.5)}},
	} {
		for _, look := range look {
			s := newSet(t, gameobj.Scenery{})
			s.object(s.image(4, 4, red), 10, 11).Look = look
			equal(t, "pixel", s.draw().RGBAAt(10, 10), want)
		}
	}
}

func TestOrder(t *testing.T) {
	s := newSet(t, gameobj.Scenery{WalkBehinds: mask(gameobj.Polygon{{40, 20}, {60, 20}, {40, 50}})})
	equal(t, "default baseline", s.Baselines[1], 49)
	s.Baselines[1] = 50
	top := func() color.RGBA { return s.draw().RGBAAt(45, 35) }
	hero := s.character(s.image(30, 30, red), 50, 49)
	equal(t, "above the baseline", top(), grey)
	equal(t, "in the walk-behind's box, outside its shape", s.draw().RGBAAt(58, 45), red)
	hero.IgnoresWalkBehinds = true
	equal(t, "ignoring it", top(), red)
	hero.IgnoresWalkBehinds, hero.Y = false, 50
	equal(t, "on the baseline", top(), red)

	first, second := s.object(s.image(30, 30, green), 35, 50), s.object(s.image(30, 30, blue), 35, 50)
	equal(t, "a character tied with later objects", top(), red)
	hero.Y = 49.6
	equal(t, "a character that rounds to the tie", top(), red)
	hero.Baseline = 49
	equal(t, "tied objects", top(), blue)
	first.Baseline = 51
	equal(t, "own baseline", top(), green)
	first.Baseline, second.Offset = 0, image.Pt(0, -5)
	equal(t, "an offset leaves the depth alone", top(), blue)
	s.Baselines[1] = 51
	equal(t, "moved walk-behind", top(), grey)
}

func TestAreaScaling(t *testing.T) {
	for _, resolution := range []int{1, 2} {
		m := gameobj.NewMask(side/resolution, side/resolution)
		m.Resolution = resolution
		cells := func(x0, y0, x1, y1 int) image.Rectangle {
			return image.Rect(x0/resolution, y0/resolution, x1/resolution, y1/resolution)
		}
		m.Paint(1, cells(10, 20, 40, 80+resolution))
		m.Paint(2, cells(60, 50, 100, 50+resolution))
		s := newSet(t, gameobj.Scenery{Walkable: m})
		s.Areas[1], s.Areas[2] = gameobj.Area{TopZoom: 45, BottomZoom: 120}, gameobj.Area{TopZoom: 10, BottomZoom: 30}
		hero := s.character(s.image(10, 20, red), 0, 0)
		for _, c := range []struct {
			x, y float64
			zoom int
		}{
			{90, 90, 100}, {20, 20, 45}, {20, 80, 120}, {20, 40, 69}, // 45 + 75*33/100
			{90, 90, 69},                 // off every area it keeps its size
			{20, 18, 45},                 // two above the area
			{41, 50, 82},                 // two beside it
			{70, 50, 30},                 // one row high
			{20, 80, 120}, {500, 50, 30}, // outside the room, the nearest edge counts
		} {
			hero.X, hero.Y = c.x, c.y
			check(t, s.Update(0))
			if hero.Zoom() != c.zoom || s.props(hero).ScaleY.Value() != float64(20*c.zoom/100)/20 {
				t.Errorf("resolution %d at %v: zoom %d, scale %v", resolution, c, hero.Zoom(), s.props(hero).ScaleY)
			}
		}
		hero.X, hero.Y, hero.Offset, hero.UnscaledOffsets = 20, 20, image.Pt(0, 10), true
		equal(t, "unscaled offset", boxOf(s.draw(), red), image.Rect(18, 21, 22, 30))
		hero.IgnoresScaling = true
		equal(t, "ignoring", boxOf(s.draw(), red).Size(), image.Pt(10, 20))
	}
}

func TestLighting(t *testing.T) {
	s := newSet(t, gameobj.Scenery{Regions: mask(image.Rect(10, 0, 30, side), image.Rect(60, 0, 80, side))})
	s.Regions[1].Light = -100
	s.Regions[2].Tint = drawable.Tint{G: 50, Amount: 100}
	hero := s.character(s.image(4, 4, red), 0, 50)
	at := func(x int) color.RGBA {
		hero.X = float64(x)
		return s.draw().RGBAAt(x, 48)
	}
	// A light of ±100 goes 201/256 of the way to 8 or to 248.
	dark, bright := color.RGBA{49, 6, 6, 255}, color.RGBA{238, 195, 195, 255}
	near := func(what string, got, want color.RGBA) {
		t.Helper()
		if int(got.R)-int(want.R) > 1 || int(want.R)-int(got.R) > 1 || int(got.G)-int(want.G) > 1 || int(want.G)-int(got.G) > 1 {
			t.Errorf("%s = %v, want %v within rounding", what, got, want)
		}
	}
	near("region light", at(20), dark)
	near("three from the region", at(32), dark)
	equal(t, "four from it", at(33), red)
	equal(t, "region tint", at(70), green)
	s.Regions[0].Light = 100
	near("region 0", at(45), bright)
	s.Ambient.Tint = drawable.Tint{B: 255, Amount: 100}
	equal(t, "ambient over region", at(70), blue)
	equal(t, "background", s.draw().RGBAAt(0, 0), grey)
	hero.IgnoresLighting = true
	equal(t, "ignoring", at(70), red)
	hero.Light = 100
	near("own light while ignoring", at(70), bright)
	hero.IgnoresLighting = false
	near("own light over ambient", at(70), bright)
}
