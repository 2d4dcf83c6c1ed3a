package channel_test

import (
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/engine/channel"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/render/rendertest"
	"github.com/multiplane2d/multiplane/software"
)

func TestConformance(t *testing.T) {
	for _, n := range []int{1, 3} {
		t.Run(fmt.Sprint(n, "Channels"), func(t *testing.T) {
			rendertest.Run(t, func(t *testing.T) render.Renderer { return newRig(t, n) }, rendertest.Options{Seeds: 1})
		})
	}
}

// Random times move the cuts and the channels about, while random faults come and go.
func TestSharedPictureIsThatOfOneChannel(t *testing.T) {
	const far = 1 << 14
	for seed := range uint64(12) {
		dice := rand.New(rand.NewPCG(seed, 1))
		views := [][]*channel.View{
			nil,
			{{Rect: image.Rect(0, 0, 31, far)}, {Rect: image.Rect(31, 0, far, 17)}, {Rect: image.Rect(31, 17, far, far)}},
			{{Regions: make([]image.Rectangle, 3)}},
		}[seed%3]
		r, scene := newRig(t, 3, views...), rendertest.Random{Seed: seed, Shaders: seed >= 6}.New()
		layouts := map[string]bool{}
		for frame := range 120 {
			if frame%20 == 0 {
				for _, f := range r.fakes {
					f.cost = perPixel(time.Duration(1+dice.IntN(9)) * time.Microsecond)
				}
			}
			if x, y := dice.IntN(60), dice.IntN(50); seed%3 == 2 && frame%5 == 0 {
				copy(views[0].Regions, []image.Rectangle{image.Rect(0, 0, x, far), image.Rect(x, 0, far, y), image.Rect(x, y, far, far)})
			} else if f := r.fakes[1+dice.IntN(2)]; seed%3 != 2 && dice.IntN(12) == 0 {
				f.failDraw, f.failRead = dice.IntN(4) == 0, dice.IntN(4) == 0
			}
			f, err := scene.Next()
			must(t, err)
			r.drawsRight(f)
			layout := ""
			for _, s := range r.status() {
				layout += s.Region.String()
			}
			layouts[layout] = true
		}
		if len(layouts) < 4 {
			t.Errorf("seed %d tried only %d layouts", seed, len(layouts))
		}
	}
}

func TestOnlyChangesAreReadBack(t *testing.T) {
	r, s := newRig(t, 2), newStage(t, 200, 200)
	r.drawsRight(s.frame())
	r.fakes[0].readPixels, r.fakes[1].readPixels = 0, 0
	s.set(drawable.Props{X: 3})
	f := s.frame()
	r.drawsRight(f)
	damage := 0
	for _, d := range f.Screen().Damage {
		damage += area(d)
	}
	r.drawsRight(s.frame())
	if top, bottom := r.fakes[0].readPixels, r.fakes[1].readPixels; top != damage || bottom != 0 {
		t.Errorf("%d and %d pixels were read back, want %d and 0", top, bottom, damage)
	}
}

func TestOneChannelGoesStraightThrough(t *testing.T) {
	r, s := newRig(t, 1), newStage(t, 40, 30)
	var got *render.Frame
	r.fakes[0].onDraw = func(f *render.Frame) { got = f }
	caller := goroutine()
	for x := range 4 {
		s.set(drawable.Props{X: float64(9 * x)})
		f := s.frame()
		_, err := r.Draw(f)
		must(t, err)
		if got != f || r.fakes[0].readPixels != 0 {
			t.Fatalf("the frame was copied, or %d pixels were read back", r.fakes[0].readPixels)
		}
	}
	r.expect(channel.Running)
	r.fakes[0].onDraw = func(*render.Frame) {
		if goroutine() != caller {
			t.Error("the only channel drew on another goroutine")
		}
	}

	// The pixels that were never read back are still the view's last picture.
	last := alone(t, s.frame())
	r.Views()[0].SetRequired(1 << 40)
	if _, err := r.Draw(s.busy()); !errors.Is(err, render.ErrUnsupported) {
		t.Fatalf("got %v, want ErrUnsupported", err)
	}
	picture, _, err := r.Picture()
	must(t, err)
	same(t, picture, last, "the last picture")
	r.Views()[0].SetRequired(0)
	for x := range 3 {
		s.set(drawable.Props{Y: float64(9 * x)})
		r.drawsRight(s.frame())
	}
}

func goroutine() string {
	var stack [64]byte
	return strings.Fields(string(stack[:runtime.Stack(stack[:], false)]))[1]
}

func TestChannelsDrawAtOnceAndPinnedOnesOnTheCaller(t *testing.T) {
	fakes, channels := fakeChannels(3)
	channels[1].Pinned = true
	var all sync.WaitGroup
	all.Add(3)
	var on [3]string
	for i, f := range fakes {
		f.onDraw = func(*render.Frame) {
			on[i] = goroutine()
			all.Done()
			all.Wait()
		}
	}
	rigOf(t, fakes, channel.Options{Channels: channels}).drawsRight(newStage(t, 30, 30).frame())
	if on[1] != goroutine() {
		t.Errorf("the channels drew on goroutines %v, and the caller is %v", on, goroutine())
	}
}

func TestSteadyFramesAllocateNothing(t *testing.T) {
	for name, prepare := range map[string]func(t *testing.T) *rig{
		"Direct": func(t *testing.T) *rig { return newRig(t, 1) },
		"Shared": func(t *testing.T) *rig { return newRig(t, 2) },
		"Reduced": func(t *testing.T) *rig {
			r := newRig(t, 2, &channel.View{Rect: image.Rect(0, 0, 20, 40)}, &channel.View{Rect: image.Rect(20, 0, 40, 40)})
			r.fakes[0].lacks = render.CapLinearFilter
			must(t, r.Views()[0].SetDesired(render.CapLinearFilter))
			return r
		},
		"Failed": func(t *testing.T) *rig {
			r := newRig(t, 2)
			r.fakes[0].failDraw = true
			return r
		},
	} {
		t.Run(name, func(t *testing.T) {
			r, s := prepare(t), newStage(t, 40, 40)
			r.fakes[0].cost = perPixel(time.Microsecond)
			s.set(drawable.Props{X: 0.3, Filter: drawable.Linear})
			var status []channel.Status
			frames := func() {
				for i := range 40 {
					_, err := r.Draw(s.busy())
					must(t, err)
					status = r.AppendStatus(status[:0])
					if i%3 != 0 {
						_, _, err = r.Picture()
						must(t, err)
					}
				}
			}
			frames()
			if n := testing.AllocsPerRun(2, frames); n != 0 {
				t.Errorf("%v allocations, want 0", n)
			}
		})
	}
}

func TestBadOptionsAreRefused(t *testing.T) {
	_, cs := fakeChannels(2)
	used, view := newRig(t, 1), &channel.View{}
	for name, o := range map[string]channel.Options{
		"no channel":       {},
		"nil channel":      {Channels: []*channel.Channel{nil}},
		"no renderer":      {Channels: []*channel.Channel{{}}},
		"renderer twice":   {Channels: []*channel.Channel{cs[0], {Renderer: cs[0].Renderer}}},
		"used channel":     {Channels: used.Channels()},
		"used view":        {Channels: cs, Views: used.Views()},
		"nil view":         {Channels: cs, Views: []*channel.View{nil}},
		"view twice":       {Channels: cs, Views: []*channel.View{view, view}},
		"stranger":         {Channels: cs[:1], Views: []*channel.View{{Channels: cs}}},
		"seated twice":     {Channels: cs, Views: []*channel.View{{Channels: []*channel.Channel{cs[0], cs[0]}}}},
		"too many regions": {Channels: cs, Views: []*channel.View{{Regions: make([]image.Rectangle, 3)}}},
	} {
		if _, err := o.New(); err == nil {
			t.Errorf("%s was accepted", name)
		}
	}

	f, box := newStage(t, 20, 20).frame(), image.Rect(0, 0, 9, 9)
	grown := newRig(t, 2)
	grown.Views()[0].Regions = make([]image.Rectangle, 2)
	for want, r := range map[string]*rig{
		"view 1 and view 2 overlap": newRig(t, 2, &channel.View{}, &channel.View{Rect: box}),
		"of view 1 overlap":         newRig(t, 2, &channel.View{Regions: []image.Rectangle{box, box}}),
		"number of regions":         grown,
	} {
		if _, err := r.Draw(f); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func BenchmarkFrame(b *testing.B) {
	shared := func(n, threads int) func(*testing.B) render.Renderer {
		return func(b *testing.B) render.Renderer {
			var renderers []render.Renderer
			for range n {
				renderers = append(renderers, software.Options{Threads: threads}.New())
			}
			c, err := channel.New(renderers...)
			must(b, err)
			return c
		}
	}
	for _, scene := range []struct {
		name                          string
		width, height, sprites, moves int
	}{{"Small", 320, 200, 50, 50}, {"Quiet", 1920, 1080, 5000, 5}, {"Busy", 1920, 1080, 5000, 5000}} {
		for _, subject := range []struct {
			name  string
			start func(*testing.B) render.Renderer
		}{
			{"Bare", func(*testing.B) render.Renderer { return software.New() }},
			{"OneChannel", shared(1, 0)},
			{"BareOneThread", func(*testing.B) render.Renderer { return software.Options{Threads: 1}.New() }},
			{"TwoChannelsOfOneThread", shared(2, 1)},
		} {
			b.Run(scene.name+"/"+subject.name, func(b *testing.B) {
				r, s := subject.start(b), newStage(b, scene.width, scene.height)
				defer r.Close()
				var ids []drawable.ID
				for range scene.sprites {
					ids = append(ids, s.sys.Acquire())
				}
				tick := 0
				next := func(moving []drawable.ID) {
					tick++
					for i, id := range moving {
						x, y, scale := (i*53+tick%16)%scene.width, i*29%scene.height, drawable.Times(4)
						if err := s.sys.Set(id, drawable.Props{Image: s.image, X: float64(x), Y: float64(y), ScaleX: scale, ScaleY: scale}); err != nil {
							b.Fatal(err)
						}
					}
					f, err := s.sys.Frame(s.screen)
					if err == nil {
						_, err = r.Draw(f)
					}
					if err != nil {
						b.Fatal(err)
					}
				}
				next(ids)
				for range 32 {
					next(ids[:scene.moves])
				}
				b.ReportAllocs()
				for b.Loop() {
					next(ids[:scene.moves])
				}
			})
		}
	}
}
