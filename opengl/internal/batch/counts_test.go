package batch_test

import (
	"image"
	"image/color"
	"slices"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/opengl/internal/batch"
	"github.com/multiplane2d/multiplane/opengl/internal/shaders"
	"github.com/multiplane2d/multiplane/render"
)

var faded = drawable.Props{Opacity: drawable.Times(0.5)}

func TestScatteredChangesTakeFewWrites(t *testing.T) {
	s := newStage(t, 1280, 720)
	sprite, ids := s.image(32, 32), make([]drawable.ID, 10_000)
	for i := range ids {
		p := s.somewhere(sprite, 64)
		p.Rotation = float64(1 + i%89)
		ids[i] = s.add(p)
	}
	s.draw()
	shuffled := s.rng.Perm(len(ids))
	for name, moves := range map[string]func(i int) bool{
		"every fourth":  func(i int) bool { return i%4 == 0 },
		"at random":     func(i int) bool { return shuffled[i] < 2500 },
		"in many runs":  func(i int) bool { return i/25%4 == 0 },
		"at either end": func(i int) bool { return i < 1250 || i >= 8750 },
	} {
		for i, id := range ids {
			if moves(i) {
				s.nudge(id)
			}
		}
		if got := s.draw(); got.uploads != 1 || got.uploads+got.writes > 16 {
			t.Errorf("moving 2,500 sprites, %s, took %d uploads of %d writes", name, got.uploads, got.writes)
		}
	}
	if got := s.draw(); got.calls != 0 {
		t.Errorf("a still frame made %d calls to the driver", got.calls)
	}
}

func TestManyMeshesTakeFewWrites(t *testing.T) {
	s := newStage(t, 400, 400)
	ids := make([]drawable.ID, 1000)
	for frame := range 2 {
		for i := range ids {
			if frame == 0 {
				ids[i] = s.add(s.somewhere(drawable.Image{}, 20))
			}
			s.must(s.SetShape(ids[i], drawable.Mesh{Vertices: []drawable.Vertex{{X: float64(3 + frame)}, {X: 10, Y: 10}, {Y: 9}}}))
		}
		if got := s.draw(); got.writes > 24 || s.batcher.Stats().Uploads.Geometry == 0 {
			t.Errorf("frame %d took %d writes for %+v", frame, got.writes, s.batcher.Stats().Uploads)
		}
	}
}

func TestALargeImageTakesFewWrites(t *testing.T) {
	s := newStage(t, 64, 64)
	id := s.add(drawable.Props{Image: s.image(9, 9)})
	s.draw()
	s.must(s.Set(id, drawable.Props{Image: s.image(1920, 1080)}))
	if got := s.draw(); got.writes > 12 {
		t.Errorf("a 1080p image took %d writes", got.writes)
	}
}

func TestFadedGroupsAreDrawnTogether(t *testing.T) {
	for _, side := range []int{24, 300} {
		s := newStage(t, 1280, 720)
		s.add(drawable.Props{Image: s.image(1280, 720)})
		sprite := s.image(side, side)
		var children []drawable.ID
		for i := range 100 {
			p := s.somewhere(sprite, side)
			group := s.wrap(s.add(p), faded)
			p.Blend, p.Rotation = render.Add*render.Blend(i%2), float64(i%3)
			children = append(children, s.add(p))
			s.must(s.SetParent(children[i], group))
		}
		s.draw()
		s.nudge(children...)
		if got := s.draw(); len(got.draws)+got.copies > 10 {
			t.Errorf("100 groups of side %d took %d copies and the calls %+v", side, got.copies, got.draws)
		}
	}
}

func (s *stage) passThrough() drawable.Material {
	shader, err := render.NewShader("vec4 shade(Fragment f) { return f.color; }")
	s.must(err)
	m, err := s.AddMaterial(shader)
	s.must(err)
	return m
}

func TestShadedGroupsTakeFourCalls(t *testing.T) {
	s := newStage(t, 1280, 720)
	s.add(drawable.Props{Image: s.image(1280, 720)})
	sprite, outline := s.image(32, 32), s.passThrough()
	sprites := make([]drawable.ID, 500)
	for i := range sprites {
		p := s.somewhere(sprite, 64)
		p.Rotation = float64(i % 2 * i)
		sprites[i] = s.add(p)
		group := s.wrap(sprites[i], drawable.Props{})
		s.must(s.SetGroup(group, drawable.Group{Margin: 2}))
		s.must(s.SetMaterial(group, outline))
	}
	for _, moving := range []int{0, 500, 200, 100, 30, 1} {
		s.nudge(sprites[:moving]...)
		if got := s.draw(); len(got.draws) > 4 || moving > 0 && got.copies > 0 {
			t.Errorf("with %d moving: %d copies and the calls %+v", moving, got.copies, got.draws)
		}
	}
}

func programsOf(l log) (programs []shaders.Program) {
	for _, c := range l.draws {
		programs = append(programs, c.Program)
	}
	return programs
}

func TestAScreenShaderTakesThreeCalls(t *testing.T) {
	s := newStage(t, 1920, 1080)
	s.add(drawable.Props{Image: s.image(9, 9)})
	s.screen.Material = s.passThrough()
	got := s.draw()
	if want := []shaders.Program{shaders.Plain, shaders.Store, shaders.Scaled}; !slices.Equal(programsOf(got), want) || got.copies != 0 {
		t.Errorf("%d copies and the programs %v, want %v", got.copies, programsOf(got), want)
	}
}

func TestOneLitSpriteCostsOnlyItself(t *testing.T) {
	for side, want := range map[int][]shaders.Program{
		720: {shaders.Plain, shaders.Recolored, shaders.Colored},
		64:  {shaders.Recolored}, // Another call would cost more than it saves.
	} {
		s := newStage(t, side, side)
		layer := s.image(side, side)
		s.add(drawable.Props{Image: layer})
		s.add(drawable.Props{Image: s.image(16, 16), Tint: drawable.Tint{R: 255, Amount: 50}})
		s.add(drawable.Props{Image: layer, Opacity: drawable.Times(0.5)})
		if got := programsOf(s.draw()); !slices.Equal(got, want) {
			t.Errorf("at a side of %d the programs are %v, want %v", side, got, want)
		}
	}
}

func TestABackgroundIsNotBlendedUnlessACrowdHidesTheGain(t *testing.T) {
	for sprites, want := range map[int][]batch.Blending{0: {batch.Replaced}, 300: {batch.Replaced, batch.Over}, 2000: {batch.Over}} {
		s := newStage(t, 1280, 720)
		s.add(drawable.Props{Image: s.image(1280, 720)})
		sprite := s.image(32, 32)
		for range sprites {
			p := s.somewhere(sprite, 32)
			p.Opacity = faded.Opacity
			s.add(p)
		}
		if got := s.draw().draws; !slices.EqualFunc(got, want, func(c batch.Call, b batch.Blending) bool { return c.Blending == b }) {
			t.Errorf("under %d sprites the calls are %+v, want the blendings %v", sprites, got, want)
		}
	}
}

func TestACrowdIsNotBlendedIfAllOfItIsOpaque(t *testing.T) {
	for name, change := range map[string]func(s *stage, last *drawable.Props){
		"opaque": nil,
		"faded":  func(_ *stage, last *drawable.Props) { last.Opacity = faded.Opacity },
		"added":  func(_ *stage, last *drawable.Props) { last.Blend = render.Add },
		"turned": func(_ *stage, last *drawable.Props) { last.Rotation = 30 },
		"clear": func(s *stage, last *drawable.Props) {
			holed := image.NewNRGBA(image.Rect(0, 0, 8, 8))
			holed.Set(1, 1, color.White)
			var err error
			last.Image, err = s.AddImage(holed)
			s.must(err)
		},
	} {
		s := newStage(t, 1280, 720)
		sprite := s.image(8, 8)
		for range 2000 {
			s.add(s.somewhere(sprite, 8))
		}
		last, want := drawable.Props{Image: sprite, X: 100, Y: 100}, batch.Replaced
		if change != nil {
			change(s, &last)
			want = batch.Over
		}
		s.add(last)
		if calls := s.draw().draws; calls[len(calls)-1].Blending != want {
			t.Errorf("with the last sprite %s, the calls are %+v, want the blending %v last", name, calls, want)
		}
		if known := s.batcher.KnownOpaque() == 1; known != (change == nil) {
			t.Errorf("with the last sprite %s, all were known to be opaque: %v", name, known)
		}
	}
}
