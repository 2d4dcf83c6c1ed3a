package rendertest

import (
	"fmt"
	"image"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software"
)

// recorder takes the failures that a test provokes on purpose.
type recorder struct {
	testing.TB
	failures []string
	skipped  bool
}

func (r *recorder) Error(args ...any)                 { r.failures = append(r.failures, fmt.Sprint(args...)) }
func (r *recorder) Errorf(format string, args ...any) { r.Error(fmt.Sprintf(format, args...)) }
func (r *recorder) Fatal(args ...any)                 { r.Error(args...); runtime.Goexit() }
func (r *recorder) Fatalf(format string, args ...any) { r.Fatal(fmt.Sprintf(format, args...)) }
func (r *recorder) Skip(...any)                       { r.skipped = true; runtime.Goexit() }
func (r *recorder) Skipf(string, ...any)              { r.Skip() }

func record(t *testing.T, run func(testing.TB)) *recorder {
	t.Helper()
	dir := t.TempDir() // for the pictures that failures save
	t.Setenv("TMPDIR", dir)
	t.Setenv("TMP", dir)
	r, done := &recorder{TB: t}, make(chan struct{})
	go func() {
		defer close(done)
		run(r)
	}()
	<-done
	return r
}

// flawed is the software renderer with a fault put in.
type flawed struct {
	render.Renderer
	lacks render.Caps
	frame func(*render.Frame)
	quad  func(*render.Quad, *render.Detail)
	read  func(*image.RGBA)
}

func (r flawed) Caps() render.Caps { return r.Renderer.Caps() &^ r.lacks }

func (r flawed) Draw(given *render.Frame) (render.Stats, error) {
	f := *given
	f.Passes, f.Images, f.Quads = slices.Clone(f.Passes), slices.Clone(f.Images), slices.Clone(f.Quads)
	f.Details = append(slices.Clone(f.Details), make([]render.Detail, len(f.Quads))...)
	if r.frame != nil {
		r.frame(&f)
	}
	for i := range f.Quads {
		if r.quad != nil {
			r.quad(&f.Quads[i], &f.Details[i])
		}
	}
	return r.Renderer.Draw(&f)
}

func (r flawed) Read(dst *image.RGBA) error {
	err := r.Renderer.Read(dst)
	if r.read != nil {
		r.read(dst)
	}
	return err
}

func offBy(steps uint8) flawed {
	return flawed{read: func(img *image.RGBA) { img.Pix[0] += min(steps, 255-img.Pix[0]) }}
}

func TestFlawsAreCaught(t *testing.T) {
	random := func(s *subject) { equalsPlain(s, Random{Seed: 1}) }
	for _, c := range []struct {
		name     string
		r        flawed
		accuracy Accuracy
		by       func(*subject)
		says     string
	}{
		{"an opaque pixel off by 1", offBy(1), Hardware, solidRect, "1 of 256 pixels differ"},
		{"a blend off by 1", offBy(1), Exact, knownBlends, "differ"},
		{"a blend off by 3", offBy(3), Hardware, knownBlends, "differ"},
		{"one draw of many off by 3", offBy(3), Hardware, func(s *subject) { eachDrawOverEqualBackdrop(s, Random{}) }, "layer"},
		{"systems confused", flawed{frame: func(f *render.Frame) { f.System = 1 }}, Exact, twoSystemsInTurn, "differ"},
		{"damage ignored", flawed{frame: func(f *render.Frame) { f.Screen().Damage = nil }}, Hardware, random, "differ"},
		{"nothing kept", flawed{frame: func(f *render.Frame) { f.System += f.Seq }}, Exact, stillFrameCostsNothing, "nothing changed"},
		{"groups not kept", flawed{frame: func(f *render.Frame) { f.System += f.Seq }}, Exact, composedGroupIsKept, "repainted"},
		{"allocating", flawed{}, Exact, steadyChecks()[0].run, "allocations"},
		{"a lack not reported", flawed{lacks: render.CapBlendModes}, Exact, knownBlends, "ErrUnsupported"},
		{"modes confused", flawed{quad: func(q *render.Quad, _ *render.Detail) { q.Blend = min(q.Blend, render.HardLight) }},
			Hardware, func(s *subject) { blendMode(s, render.SoftLight) }, "differ"},
		{"a mesh 1/256 pixel off", flawed{quad: func(_ *render.Quad, d *render.Detail) { d.Mapping.V.Origin += 1 << d.Mapping.Shift }},
			Hardware, meshEdges, "differ"},
	} {
		t.Run(c.name, func(t *testing.T) {
			c.r.Renderer = software.New()
			got := record(t, func(tb testing.TB) { c.by(newSubject(tb, c.r, Options{Accuracy: c.accuracy})) })
			if !strings.Contains(strings.Join(got.failures, "\n"), c.says) {
				t.Errorf("the failures are %q, want one that says %q", got.failures, c.says)
			}
		})
	}
}

func TestAccuracyDecidesWhatPasses(t *testing.T) {
	r := offBy(perDraw)
	for _, c := range []struct {
		accuracy Accuracy
		skipped  bool
	}{{Hardware, false}, {CutOutsOnly, true}} {
		r.Renderer = software.New()
		got := record(t, func(tb testing.TB) { knownBlends(newSubject(tb, r, Options{Accuracy: c.accuracy})) })
		if got.failures != nil || got.skipped != c.skipped {
			t.Errorf("accuracy %d: failures %q and skipped %v, want none and %v", c.accuracy, got.failures, got.skipped, c.skipped)
		}
	}
}

// A renderer whose every inexact draw is as far off as it may be must stay within the allowance.
func TestAllowanceCoversTheWorstHardware(t *testing.T) {
	s, random := newSubject(t, newReference(), Options{Accuracy: Hardware}), rand.New(rand.NewPCG(1, 1))
	var all, unpromised int
	for seed := range uint64(scaled(30)) {
		f := s.next(Random{Seed: seed}.New())
		images := slices.Clone(f.Images)
		var picture *image.RGBA
		for _, p := range f.Passes {
			picture = s.reference(alone(f, images, render.Pass{Bounds: p.Bounds, Background: p.Background}))
			bias := [4]int{perDraw, -perDraw, perDraw, perDraw * (2*random.IntN(2) - 1)}
			for _, layer := range layers(p) {
				picture = s.reference(overBackdrop(f, images, picture, layer))
				inexact := allowance(alone(f, images, render.Pass{Bounds: p.Bounds, Batches: layer}), nil)
				for i := len(picture.Pix) - 1; i >= 0; i-- { // alpha first, since it limits the others
					at := image.Pt(i/4%p.Bounds.Dx(), i/4/p.Bounds.Dx()).Add(p.Bounds.Min)
					if inexact.GrayAt(at.X, at.Y).Y != 0 {
						limit := 255
						if i%4 != 3 {
							limit = int(picture.Pix[i|3])
						}
						picture.Pix[i] = uint8(min(max(int(picture.Pix[i])+bias[i%4], 0), limit))
					}
				}
			}
			images[p.Target].Pix = pixelsOf(picture)
		}
		allowed := s.allowed(f)
		s.same(picture, s.reference(f), allowed, "seed %d", seed)
		for i := range len(picture.Pix) / 4 {
			all++
			if allowed(i%picture.Rect.Dx(), i/picture.Rect.Dx()) == unbounded {
				unpromised++
			}
		}
	}
	t.Logf("nothing is promised of %d in %d pixels", unpromised, all)
	if unpromised > all/10 {
		t.Error("the allowance excuses too much to be a test")
	}
}
