package rendertest

import (
	"image"
	"image/color"
	"math"

	"github.com/multiplane2d/multiplane/drawable"
)

func viewChecks() []check {
	return []check{
		{"ScrollingLeavesNoGhosts", scrollingLeavesNoGhosts},
		{"InsetHangsOffTheScreen", insetHangsOffTheScreen},
		{"ZoomAndRotation", zoomAndRotation},
		{"SnappingDoesNotWobble", snappingDoesNotWobble},
		{"ParallaxAndFixedLayers", parallaxAndFixedLayers},
		{"ChoiceOfLayers", choiceOfLayers},
		{"LargeWorldAtRest", largeWorldAtRest},
		{"TranslucentBackground", translucentBackground},
	}
}

func scrollingLeavesNoGhosts(s *subject) {
	st, room := s.stage(320, 200, black), numbered(640, 200)
	st.sprite(top, drawable.Props{Image: st.image(room)})
	walker := st.block(top, rect(0, 0, 20, 40), red)
	for x := 0; x <= 620; x += 3 * (200 / scaled(200)) {
		camera := min(max(x-150, 0), 320)
		st.move(walker, float64(x), 120)
		st.look(drawable.View{Center: st.from(float64(camera), 0)})
		st.expect(st.blank().paste(-camera, 0, room.RGBA).fill(rect(x-camera, 120, 20, 40), red))
	}
}

func insetHangsOffTheScreen(s *subject) {
	st, room := s.stage(320, 200, black), numbered(320, 200)
	st.sprite(top, drawable.Props{Image: st.image(room)})
	walker := st.block(top, rect(0, 0, 8, 8), red)
	st.look(drawable.View{}, drawable.View{Viewport: rect(260, 150, 100, 80), Center: drawable.At(245, 160), Zoom: drawable.Times(2)})
	var world sketch
	for x := 205; x < 275; x += 7 {
		st.move(walker, float64(x), 146)
		world = st.blank().paste(0, 0, room.RGBA).fill(rect(x, 146, 8, 8), red)
		st.expect(st.blank().paste(0, 0, world.RGBA).paint(rect(260, 150, 60, 50), func(x, y int) color.RGBA { return world.RGBAAt(220+x/2, 140+y/2) }))
	}
	st.look(drawable.View{})
	st.expect(world)
}

func zoomAndRotation(s *subject) {
	st := s.stage(16, 16, black)
	st.sprite(top, drawable.Props{Image: st.image(numbered(16, 16))})
	// A camera turned clockwise shows the world turned the other way.
	st.look(drawable.View{Center: drawable.At(6, 5.5), Zoom: drawable.Times(2), Rotation: 90})
	st.expect(st.blank().paint(rect(0, 0, 16, 16), func(x, y int) color.RGBA { return numberedAt(9-y/2, (x+3)/2) }))
}

func snappingDoesNotWobble(s *subject) {
	st := s.stage(40, 2, black)
	st.block(top, rect(10, 0, 2, 2), red)
	second := st.block(top, rect(0, 0, 2, 2), blue)
	st.move(second, 20.4, 0)
	for i := range 100 {
		camera := float64(i-50) / 10
		st.look(drawable.View{Center: st.from(camera, 0), Snap: true})
		at := 10 - int(math.Floor(camera+0.5))
		st.expect(st.blank().fill(rect(at, 0, 2, 2), red).fill(rect(at+10, 0, 2, 2), blue))
	}
	for i := range 100 {
		x := 100 + 0.3*float64(i)
		st.move(second, x, 0)
		st.look(drawable.View{Center: drawable.At(x, 1), Snap: true})
		st.expect(st.blank().fill(rect(20, 0, 2, 2), blue))
	}
}

func parallaxAndFixedLayers(s *subject) {
	st := s.stage(80, 20, black)
	st.block(st.group(top, drawable.Props{}, drawable.Group{ParallaxX: drawable.Times(0.5)}), rect(10, 0, 4, 4), red)
	st.block(st.group(top, drawable.Props{}, drawable.Group{}), rect(10, 5, 4, 4), green)
	st.block(st.group(top, drawable.Props{}, drawable.Group{Fixed: true}), rect(10, 10, 4, 4), blue)
	for x := 0; x <= 20; x += 2 {
		st.look(
			drawable.View{Viewport: rect(0, 0, 40, 20), Center: drawable.At(float64(x), 10)},
			drawable.View{Viewport: rect(40, 0, 40, 20), Center: drawable.At(float64(x), 5), Zoom: drawable.Times(2)},
		)
		st.expect(st.blank().fill(rect(30-x/2, 0, 4, 4), red).fill(rect(30-x, 5, 4, 4), green).fill(rect(10, 10, 4, 4), blue).
			fill(rect(80-x, 0, 8, 8), red).fill(rect(80-2*x, 10, 8, 8), green).fill(rect(50, 10, 4, 4), blue))
	}
}

func choiceOfLayers(s *subject) {
	st := s.stage(3, 1, black)
	back, front := st.group(top, drawable.Props{}, drawable.Group{}), st.group(top, drawable.Props{}, drawable.Group{Offstage: true})
	st.block(back, rect(0, 0, 2, 1), red)
	st.block(front, rect(1, 0, 1, 1), green)
	st.block(top, rect(2, 0, 1, 1), blue)
	for _, known := range []struct {
		layers []drawable.ID
		want   [3]color.RGBA
	}{
		{nil, [3]color.RGBA{red, red, blue}},
		{[]drawable.ID{front, back}, [3]color.RGBA{red, green, black}},
		{[]drawable.ID{front}, [3]color.RGBA{black, green, black}},
		{[]drawable.ID{}, [3]color.RGBA{black, black, black}},
	} {
		st.look(drawable.View{Layers: known.layers})
		st.expect(st.blank().paint(rect(0, 0, 3, 1), func(x, _ int) color.RGBA { return known.want[x] }))
	}
}

// largeWorldAtRest changes what has long been out of sight, and then goes to look at it.
func largeWorldAtRest(s *subject) {
	st, world := s.stage(40, 30, black), filled(400, 300, black)
	img := st.image(numbered(6, 6))
	var ids []drawable.ID
	for i := range 40 * 30 {
		ids = append(ids, st.sprite(top, drawable.Props{Image: img, X: float64(i % 40 * 10), Y: float64(i / 40 * 10)}))
		world.paste(i%40*10, i/40*10, numbered(6, 6))
	}
	visit := func(at image.Point) {
		st.look(drawable.View{Center: st.from(float64(at.X), float64(at.Y))})
		st.expect(st.blank().paste(-at.X, -at.Y, world.RGBA))
	}
	for x := range 80 {
		visit(image.Pt(x, 0))
	}
	st.move(ids[len(ids)-1], 96, 6)
	st.must(st.sys.Release(ids[len(ids)-2]))
	world.fill(rect(380, 290, 20, 10), black).paste(96, 6, numbered(6, 6))
	for _, at := range []image.Point{{79, 0}, {365, 275}, {153, 147}, {79, 0}} {
		visit(at)
	}
}

func translucentBackground(s *subject) {
	st := s.stage(4, 4, black)
	st.screen.Background = color.NRGBA{255, 100, 0, 51}
	st.expect(filled(4, 4, color.RGBA{51, 20, 0, 51}))
}
