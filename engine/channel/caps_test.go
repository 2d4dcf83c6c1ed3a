package channel_test

import (
	"errors"
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/engine/channel"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/render/rendertest"
)

func TestMasksAgreeWithAPlainModel(t *testing.T) {
	const linear, effects, mine = render.CapLinearFilter, render.CapColorEffects, render.Caps(1<<32 | 1<<63)
	const playing = linear | effects | mine
	served, refused, reduced := 0, 0, 0
	for seed := range uint64(30) {
		dice := rand.New(rand.NewPCG(seed, 2))
		few := func() render.Caps { return render.Caps(dice.Uint64()&dice.Uint64()) & playing }
		r, s, model := newRig(t, 1+dice.IntN(4)), newStage(t, 24, 24), newStage(t, 24, 24)
		view, masks := r.Views()[0], slices.Repeat([]render.Caps{1<<32 - 1}, len(r.fakes))
		var required, desired, used render.Caps
		want := image.NewRGBA(image.Rect(0, 0, 24, 24))
		for frame := range 60 {
			switch i := dice.IntN(len(masks)); dice.IntN(5) {
			case 0:
				masks[i] = ^few()
				r.Channels()[i].SetMask(masks[i])
			case 1:
				r.fakes[i].lacks = few() &^ mine
			case 2:
				required = few() & render.Caps(dice.Uint64())
				view.SetRequired(required)
			case 3:
				desired = playing &^ few()
				must(t, view.SetDesired(desired))
			case 4:
				used = (linear | effects) &^ few()
			}

			needs, common, anyone := required|used&^desired, playing, false
			states := make([]channel.State, len(masks))
			for i, mask := range masks {
				has := mask &^ r.fakes[i].lacks
				states[i] = channel.Lacking
				if has&needs == needs {
					states[i], common, anyone = channel.Running, common&has, true
				}
				r.fakes[i].draws = 0
			}
			look := func(caps render.Caps) drawable.Props {
				p := drawable.Props{X: float64(frame / 4 % 5), ScaleX: drawable.Times(2.5), ScaleY: drawable.Times(2.5)}
				if caps&linear != 0 {
					p.Filter = drawable.Linear
				}
				if caps&effects != 0 {
					p.Flash = color.NRGBA{R: 255, A: 128}
				}
				return p
			}
			s.set(look(used))
			_, err := r.draw(s.frame())
			r.expect(states...)
			for i, f := range r.fakes {
				if has := r.Channels()[i].Caps() & playing; has != masks[i]&^f.lacks&playing || (f.draws > 0) != (states[i] == channel.Running) {
					t.Fatalf("seed %d, frame %d: channel %d has %v, is %v and drew %d times", seed, frame, i, has, states[i], f.draws)
				}
			}
			if anyone {
				must(t, err)
				model.set(look(used & common))
				want, served = alone(t, model.frame()), served+1
				if used&^common != 0 {
					reduced++
				}
			} else {
				common = 0
				refused++
				if !errors.Is(err, render.ErrUnsupported) {
					t.Fatalf("seed %d, frame %d: got %v, want ErrUnsupported", seed, frame, err)
				}
			}
			if got, want := view.Consensus(), (required|desired)&common; got != want {
				t.Fatalf("seed %d, frame %d: the consensus is %v, want %v", seed, frame, got, want)
			}
			same(t, r.shown, want, "the picture at the consensus")
		}
	}
	if min(served, refused, reduced) < 100 {
		t.Errorf("%d frames were served, %d refused and %d reduced: too few of one kind", served, refused, reduced)
	}
}

// simplified is f with no linear filter and no colour effects, the slow way.
func simplified(f *render.Frame) *render.Frame {
	plain := *f
	plain.Quads = slices.Clone(f.Quads)
	for i := range plain.Quads {
		plain.Quads[i].Features &^= render.Linear | render.Recolored
	}
	return &plain
}

func TestReducedScenesKeepTheirDamageRight(t *testing.T) {
	const lost = render.CapLinearFilter | render.CapColorEffects
	for seed := range uint64(4) {
		r, scene := newRig(t, 2), rendertest.Random{Seed: seed}.New()
		must(t, r.Views()[0].SetDesired(lost))
		// Whoever keeps quads by version, as OpenGL does, must see each change.
		type record struct {
			version uint32
			quad    render.Quad
		}
		kept := map[uint32]record{}
		r.fakes[0].onDraw = func(f *render.Frame) {
			for _, p := range f.Passes {
				for _, b := range p.Batches {
					for _, i := range b.Quads {
						if old, ok := kept[i]; ok && old.version == f.Versions[i] && old.quad != f.Quads[i] {
							t.Errorf("quad %d changed and kept its version", i)
						}
						kept[i] = record{f.Versions[i], f.Quads[i]}
					}
				}
			}
		}
		for frame := range 100 {
			f, err := scene.Next()
			must(t, err)
			want := f
			r.fakes[1].lacks = 0
			if frame/7%3 != 0 {
				r.fakes[1].lacks, want = lost, simplified(f)
			}
			_, err = r.draw(f)
			must(t, err)
			same(t, r.shown, alone(t, want), "the reduced picture")
			if stats, _ := r.draw(f); stats.RepaintedPixels != 0 {
				t.Fatalf("the same frame again repainted %d pixels", stats.RepaintedPixels)
			}
		}
	}
}

func TestEssentialCapabilitiesCannotBeMerelyDesired(t *testing.T) {
	var v channel.View
	must(t, v.SetDesired(render.CapLinearFilter))
	err := v.SetDesired(render.CapColorEffects | render.CapTargets)
	if err == nil || !strings.Contains(err.Error(), "targets") || v.Desired() != render.CapLinearFilter {
		t.Errorf("got %v, and %v is desired", err, v.Desired())
	}
}

func TestAViewRequiresOnlyWhatShowsInIt(t *testing.T) {
	left, right := image.Rect(0, 0, 40, 40), image.Rect(40, 0, 80, 40)
	for _, c := range []struct {
		uses          render.Caps
		group, sprite drawable.Props
		clip          drawable.Clip
	}{
		{uses: render.CapTransforms, sprite: drawable.Props{Rotation: 10}},
		{uses: render.CapBlendModes, sprite: drawable.Props{Blend: render.Add}},
		{uses: render.CapTargets, group: drawable.Props{Opacity: drawable.Times(0.5)}},
		{uses: render.CapColorEffects, group: drawable.Props{Opacity: drawable.Times(0.5)}, sprite: drawable.Props{Light: 50}},
		{uses: render.CapTurnedClips, group: drawable.Props{Rotation: 20}, clip: drawable.ClipTo(0, 0, 6, 6)},
	} {
		fakes, channels := fakeChannels(2)
		fakes[0].lacks = c.uses
		views := []*channel.View{{Name: "left", Rect: left, Channels: channels[:1]}, {Rect: right, Channels: channels[1:]}}
		r, s := rigOf(t, fakes, channel.Options{Channels: channels, Views: views}), newStage(t, 80, 40)
		group := s.sys.AcquireGroup()
		must(t, errors.Join(s.sys.SetParent(s.sprite, group), s.sys.SetGroup(group, drawable.Group{Clip: c.clip})))
		s.set(c.sprite)
		moveTo := func(x float64) *render.Frame {
			c.group.X, c.group.Y = x, 10
			must(t, s.sys.Set(group, c.group))
			return s.busy()
		}
		r.drawsRight(moveTo(60))
		want := alone(t, s.frame())

		_, err := r.draw(moveTo(10))
		if e := new(channel.ViewError); !errors.As(err, &e) || e.View != views[0] || e.Missing != c.uses ||
			err.Error() != "no channel can draw left: missing capability: "+c.uses.String() {
			t.Fatalf("got %v, want the left view to miss %v", err, c.uses)
		}
		paste(want, alone(t, s.frame()), right)
		same(t, r.shown, want, "one view of two")
		r.expect(channel.Lacking, channel.Running)
		r.drawsRight(moveTo(50))
	}
}

func TestShadersAndCommandsAreLeftOut(t *testing.T) {
	shader, err := render.NewShader("vec4 shade(Fragment f) { return fwidth(f.color); }")
	must(t, err)
	s := newStage(t, 20, 20)
	must(t, s.sys.Set(s.sprite, drawable.Props{}))
	blank := alone(t, s.frame())
	s.set(drawable.Props{Y: 6})
	for _, c := range []struct {
		material render.Material
		uses     render.Caps
		want     *image.RGBA
	}{
		{render.Material{Version: 1, Shader: shader}, shader.Requires(), alone(t, s.frame())},
		{render.Material{Version: 1, Command: func(image.Rectangle) {}}, render.CapCommands, blank},
	} {
		f := *s.frame()
		f.Quads, f.Details, f.Materials = slices.Clone(f.Quads), make([]render.Detail, len(f.Quads)), []render.Material{{}, c.material}
		i := f.Screen().Batches[0].Quads[0]
		f.Quads[i].Features, f.Details[i].Material, f.Requires = render.Custom, 1, c.uses
		r := newRig(t, 2)
		if _, err := r.draw(&f); !errors.Is(err, render.ErrUnsupported) {
			t.Fatalf("got %v, want ErrUnsupported", err)
		}
		r.fakes[0].onDraw = func(f *render.Frame) {
			if batches := f.Screen().Batches; len(batches) > 0 && f.Quads[i].Features&render.Custom != 0 {
				t.Errorf("a channel was given a quad that uses %v", c.uses)
			}
		}
		must(t, r.Views()[0].SetDesired(c.uses))
		_, err := r.draw(&f)
		must(t, err)
		same(t, r.shown, c.want, "without "+c.uses.String())
	}
}
