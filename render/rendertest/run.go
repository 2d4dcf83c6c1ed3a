package rendertest

import (
	"errors"
	"fmt"
	"image"
	"testing"

	"github.com/multiplane2d/multiplane/render"
)

// Accuracy is how close a renderer must come to the reference.
type Accuracy int

const (
	// Exact asks for the same bytes everywhere.
	Exact Accuracy = iota
	// Hardware asks for the same bytes from opaque and cut-out sprites with the
	// nearest filter. Any other draw may be off by 2 in each channel, over the same
	// backdrop.
	Hardware
	// CutOutsOnly skips the scenes in which Hardware would allow any difference.
	CutOutsOnly
)

// Options say what [Run] asks of a renderer. The zero value asks the most.
type Options struct {
	Accuracy Accuracy
	// Plain excuses a renderer that keeps nothing between frames from the limits on
	// repainting, uploading and allocating.
	Plain bool
	// Seeds is the number of random scenes for each property. The default is 8, or
	// 2 with -short.
	Seeds int
}

// Run holds a renderer to the whole drawing model and to the [render.Renderer]
// contract, in subtests that run one after another. They count allocations, so t
// must not be parallel.
//
// Each subtest calls newRenderer once, on its own goroutine, so newRenderer may
// lock the thread, make a GL context current and undo both in t.Cleanup. The
// suite closes the renderer before those cleanups run. A scene that needs a
// capability the renderer lacks must be refused, and is then skipped.
//
// The subtests cover order, geometry, colour, images, meshes, shaders, shapes, groups, views, targets,
// a renderer's duties, allocations, random scenes and a lost context. Failures save their pictures as
// [AssertImage] does, and -short draws fewer frames. PngSuite's 161 valid images are read from
// $MULTIPLANE_TESTDATA/data/pngsuite, and are skipped if that variable is not set.
//
// [Hardware] has no tolerance for a whole picture. Each pixel is allowed 2 for each inexact draw that
// shows in it, and nothing once an opaque sprite covers it. Modes such as dodge and burn magnify an
// error below them, so the suite also takes random frames apart, and holds every quad to 2 over a
// backdrop that both renderers are given.
func Run(t *testing.T, newRenderer func(t *testing.T) render.Renderer, options Options) {
	t.Helper()
	if options.Seeds == 0 {
		options.Seeds = 8
		if testing.Short() {
			options.Seeds = 2
		}
	}
	with := func(t *testing.T, c check) {
		t.Run(c.name, func(t *testing.T) { c.run(newSubject(t, newRenderer(t), options)) })
	}
	for _, topic := range []struct {
		name   string
		checks []check
	}{
		{"Order", orderChecks()},
		{"Geometry", geometryChecks()},
		{"Color", colorChecks()},
		{"Images", imageChecks()},
		{"Shapes", shapeChecks()},
		{"Meshes", meshChecks()},
		{"Shaders", shaderChecks()},
		{"Effects", effectChecks(options.Seeds)},
		{"Groups", groupChecks()},
		{"Views", viewChecks()},
		{"Targets", targetChecks()},
		{"Duties", dutyChecks()},
		{"Allocations", steadyChecks()},
		{"Random", randomChecks(options.Seeds)},
	} {
		t.Run(topic.name, func(t *testing.T) {
			for _, c := range topic.checks {
				with(t, c)
			}
		})
	}
	t.Run("NewRendererTakesOver", func(t *testing.T) { takeOver(t, with) })
}

// check is one subtest.
type check struct {
	name string
	run  func(*subject)
}

// subject is the renderer under test, in one subtest.
type subject struct {
	testing.TB
	Options
	r render.Renderer
	// stats is from the last frame drawn.
	stats render.Stats
}

func newSubject(t testing.TB, r render.Renderer, options Options) *subject {
	s := &subject{TB: t, Options: options, r: r}
	t.Cleanup(func() { s.must(r.Close()) })
	return s
}

func (s *subject) must(err error) {
	if err != nil {
		s.Helper()
		s.Fatal(err)
	}
}

// paint draws f, or skips the subtest if the renderer rightly refuses it.
func (s *subject) paint(f *render.Frame) {
	var err error
	s.stats, err = s.r.Draw(f)
	if missing := f.Requires &^ s.r.Caps(); missing != 0 {
		if !errors.Is(err, render.ErrUnsupported) {
			s.Fatalf("Draw of a frame that needs %v returned %v, want ErrUnsupported", missing, err)
		}
		s.Skipf("the renderer lacks %v", missing)
	}
	s.must(err)
}

// shoot draws f and reads its region back.
func (s *subject) shoot(f *render.Frame) *image.RGBA {
	s.Helper()
	s.paint(f)
	shot := image.NewRGBA(f.Region)
	s.must(s.r.Read(shot))
	return shot
}

// allowed returns how far each pixel of f may be from the reference.
func (s *subject) allowed(f *render.Frame) func(x, y int) int {
	s.Helper()
	if s.Accuracy == Exact {
		return within(0)
	}
	targets, err := referenceTargets(f)
	s.must(err)
	plane := allowance(f, targets)
	for _, a := range plane.Pix {
		if a != 0 {
			s.inexact()
			break
		}
	}
	return func(x, y int) int { return int(plane.GrayAt(x, y).Y) }
}

// inexact says that the scene has draws that hardware may round its own way, and
// returns by how much each may be off.
func (s *subject) inexact() int {
	switch s.Accuracy {
	case Exact:
		return 0
	case CutOutsOnly:
		s.Skip("the scene is not all opaque or cut out")
	case Hardware:
	}
	return perDraw
}

func (s *subject) reference(f *render.Frame) *image.RGBA {
	s.Helper()
	shot, err := referenceShot(f)
	s.must(err)
	return shot
}

// same ends the subtest unless got is close enough to want.
func (s *subject) same(got, want *image.RGBA, allowed func(x, y int) int, format string, args ...any) {
	s.Helper()
	if got.Rect != want.Rect {
		s.Fatalf("%s: the picture is %v, want %v", fmt.Sprintf(format, args...), got.Rect, want.Rect)
	}
	if d := compare(got, want, allowed); d != nil {
		s.Fatalf("%s: %v\n%s", fmt.Sprintf(format, args...), d, saveEvidence(s, got, want, d))
	}
}
