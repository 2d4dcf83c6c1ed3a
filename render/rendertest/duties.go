package rendertest

import (
	"errors"
	"image"
	"math/rand/v2"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
)

func dutyChecks() []check {
	return []check{
		{"Regions", regions},
		{"ReadsParts", readsParts},
		{"MissedFrames", missedFrames},
		{"SameFrameTwice", sameFrameTwice},
		{"TwoSystemsInTurn", twoSystemsInTurn},
		{"Resizing", resizing},
		{"StillFrameCostsNothing", stillFrameCostsNothing},
		{"ComposedGroupIsKept", composedGroupIsKept},
		{"RefusesWhatItCannotDraw", refusesWhatItCannotDraw},
		{"UseAfterClose", useAfterClose},
	}
}

func (s *subject) scene(seed uint64) *Scene {
	return Random{Seed: seed, Width: 150, Height: 90, CutOut: s.Accuracy == CutOutsOnly || seed%2 == 0}.New()
}

func (s *subject) drawsRight(f *render.Frame) {
	s.Helper()
	whole := *f
	whole.Region = f.Screen().Bounds
	want := image.NewRGBA(f.Region)
	sketch{want}.paste(0, 0, s.reference(&whole))
	s.same(s.shoot(f), want, s.allowed(f), "frame %d, region %v", f.Seq, f.Region)
}

// regions moves the region about as a load balancer would: it holds, shrinks, grows and jumps.
func regions(s *subject) {
	d := dice{rand.New(rand.NewPCG(5, 5))}
	for _, scene := range []*Scene{s.scene(1000), s.scene(1001)} {
		var region image.Rectangle
		for range scaled(50) {
			f := *s.next(scene)
			if d.oneIn(2) {
				jump := rect(d.IntN(100), d.IntN(60), d.IntN(120), d.IntN(80))
				region = pick(d, jump, jump, region.Inset(3), region.Inset(-5), f.Region)
			}
			f.Region = f.Region.Intersect(region)
			s.drawsRight(&f)
		}
	}
}

func readsParts(s *subject) {
	if s.r.Read(image.NewRGBA(rect(0, 0, 1, 1))) == nil {
		s.Error("Read before any Draw returned no error")
	}
	st := s.stage(37, 23, black)
	st.sprite(top, drawable.Props{Image: st.image(numbered(37, 23))})
	f := *st.frame()
	f.Region = image.Rect(2, 1, 36, 20)
	s.drawsRight(&f)
	for _, part := range []image.Rectangle{f.Region, rect(2, 1, 1, 1), rect(35, 19, 1, 1), rect(5, 7, 19, 3), {}} {
		// The destination is part of a wider image, whose other pixels must be left alone.
		got, want := filled(50, 30, red), filled(50, 30, red)
		s.must(s.r.Read(got.SubImage(part).(*image.RGBA)))
		s.same(got.RGBA, want.paste(part.Min.X, part.Min.Y, numbered(37, 23).SubImage(part)).RGBA, within(0), "Read of %v", part)
	}
	for _, outside := range []image.Rectangle{rect(0, 0, 37, 23), rect(-1, 5, 4, 4), rect(30, 18, 3, 3)} {
		if s.r.Read(image.NewRGBA(outside)) == nil {
			s.Errorf("Read of %v, outside the region %v, returned no error", outside, f.Region)
		}
	}
}

func missedFrames(s *subject) {
	d := dice{rand.New(rand.NewPCG(6, 6))}
	for _, scene := range []*Scene{s.scene(1002), s.scene(1003)} {
		for range scaled(100) {
			if f := s.next(scene); d.oneIn(2) {
				s.drawsRight(f)
			}
		}
	}
}

func sameFrameTwice(s *subject) {
	scene := s.scene(1005)
	for range scaled(25) {
		f := s.next(scene)
		s.drawsRight(f)
		s.drawsRight(f)
	}
}

// The two systems agree on every index and version, and differ only in what those name.
func twoSystemsInTurn(s *subject) {
	stages := []*stage{s.stage(16, 16, black), s.stage(16, 16, black)}
	var dots []drawable.ID
	for i, st := range stages {
		target, layer := st.target(8, 8, numberedAt(i, 9))
		st.block(layer, rect(i, 0, 2, 2), numberedAt(9, i))
		st.sprite(top, drawable.Props{Image: target})
		dots = append(dots, st.block(top, rect(0, 0, 2, 2), numberedAt(i, i)))
	}
	for step := range 8 {
		for i, st := range stages {
			st.move(dots[i], float64(step/2), float64(10+i))
			st.expect(st.blank().fill(rect(0, 0, 8, 8), numberedAt(i, 9)).fill(rect(i, 0, 2, 2), numberedAt(9, i)).fill(rect(step/2, 10+i, 2, 2), numberedAt(i, i)))
		}
	}
}

func resizing(s *subject) {
	st := s.stage(0, 0, blue)
	st.sprite(top, drawable.Props{Image: st.image(numbered(50, 40))})
	for _, size := range []image.Point{{0, 0}, {64, 48}, {48, 64}, {1, 1}, {0, 9}, {1, 1}, {301, 203}, {9, 0}, {17, 33}, {2048, 2}, {2, 2048}} {
		st.screen.Width, st.screen.Height = size.X, size.Y
		for range 2 {
			st.expect(st.blank().paste(0, 0, numbered(50, 40)))
		}
	}
}

// expectRepainted holds the last frame's work to a limit.
func (s *subject) expectRepainted(most int) {
	s.Helper()
	if s.stats.RepaintedPixels > most {
		s.Errorf("%d pixels were repainted, want at most %d", s.stats.RepaintedPixels, most)
	}
}

func (s *subject) mustKeepWork() {
	if s.Plain {
		s.Skip("a plain renderer keeps nothing between frames")
	}
}

func stillFrameCostsNothing(s *subject) {
	s.mustKeepWork()
	for _, scene := range []*Scene{s.scene(1006), s.scene(1007)} {
		for range scaled(15) {
			s.shoot(s.next(scene))
			scene.pushAll()
			s.drawsRight(scene.frame())
			if s.stats.RepaintedPixels != 0 || s.stats.UploadBytes != 0 {
				s.Fatalf("a frame in which nothing changed cost %+v", s.stats)
			}
		}
	}
}

func composedGroupIsKept(s *subject) {
	s.mustKeepWork()
	const side = 128
	st := s.stage(side, side, black)
	group := st.group(top, drawable.Props{Opacity: drawable.Times(0.5)}, drawable.Group{})
	st.sprite(group, drawable.Props{Image: st.image(numbered(side, side))})
	st.draw()
	if st.stats.RepaintedPixels <= side*side {
		st.Errorf("the first frame reports %d repainted pixels, which leaves out the group's", st.stats.RepaintedPixels)
	}
	// Each change below repaints the whole screen, so any more would be the group.
	for i := range 3 {
		st.screen.Background.R += 50
		st.draw()
		st.expectRepainted(side * side)

		st.set(group, drawable.Props{Opacity: drawable.Times(0.2 * float64(i+1))})
		st.draw()
		st.expectRepainted(side * side)
	}
}

func refusesWhatItCannotDraw(s *subject) {
	st := s.stage(4, 4, blue)
	f := *st.frame()
	f.Requires |= 1 << 63
	if _, err := s.r.Draw(&f); !errors.Is(err, render.ErrUnsupported) {
		s.Errorf("Draw of a frame that needs an unknown capability returned %v, want ErrUnsupported", err)
	}
	for _, empty := range []*render.Frame{nil, {}} {
		if _, err := s.r.Draw(empty); err == nil {
			s.Error("Draw of an empty frame returned no error")
		}
	}
	st.expect(st.blank())
}

// The suite's own Close then shows that closing twice is harmless.
func useAfterClose(s *subject) {
	st := s.stage(4, 4, blue)
	st.expect(st.blank())
	s.must(s.r.Close())
	if _, err := s.r.Draw(st.frame()); !errors.Is(err, render.ErrClosed) {
		s.Errorf("Draw after Close returned %v, want ErrClosed", err)
	}
	if err := s.r.Read(st.shot); !errors.Is(err, render.ErrClosed) {
		s.Errorf("Read after Close returned %v, want ErrClosed", err)
	}
}
