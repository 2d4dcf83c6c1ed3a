package rendertest

import (
	"fmt"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
)

func randomChecks(seeds int) []check {
	var checks []check
	for i, property := range []struct {
		name string
		run  func(*subject, Random)
	}{
		{"EqualsPlain", equalsPlain},
		{"CutOutsEqualPlain", func(s *subject, r Random) { r.CutOut, r.Shaders = true, false; equalsPlain(s, r) }},
		{"HistoryEqualsFresh", historyEqualsFresh},
		{"FarWorldEqualsNear", farWorldEqualsNear},
		{"EachDrawOverEqualBackdrop", eachDrawOverEqualBackdrop},
	} {
		for n := range seeds {
			r := Random{Seed: uint64(10*n + i)}
			checks = append(checks, check{fmt.Sprintf("%s/seed=%d", property.name, r.Seed), func(s *subject) {
				r.CutOut = s.Accuracy == CutOutsOnly
				r.System.Strained = n%2 == 1
				r.Shaders = (n+i)%2 == 0 && !r.CutOut && s.r.Caps()&render.CapShaders != 0
				property.run(s, r)
			}})
		}
	}
	return checks
}

// scaled returns full, or a fraction of it with -short.
func scaled(full int) int {
	if testing.Short() {
		return max(full/5, 1)
	}
	return full
}

func (s *subject) next(scene *Scene) *render.Frame {
	s.Helper()
	f, err := scene.Next()
	s.must(err)
	return f
}

func equalsPlain(s *subject, r Random) {
	scene := r.New()
	r.System = drawable.Options{Plain: true}
	twin := r.New()
	for i := range scaled(60) {
		got, plain := s.shoot(s.next(scene)), s.next(twin)
		s.same(got, s.reference(plain), s.allowed(plain), "frame %d against the plain path", i)
	}
}

func historyEqualsFresh(s *subject, r Random) {
	scene := r.New()
	for i := range scaled(150) {
		if got := s.shoot(s.next(scene)); i%15 == 14 {
			sys, screen, err := scene.Rebuild()
			s.must(err)
			fresh, err := sys.Frame(screen)
			s.must(err)
			s.same(got, s.reference(fresh), s.allowed(fresh), "frame %d against the same scene built fresh", i)
		}
	}
}

func farWorldEqualsNear(s *subject, r Random) {
	near := r.New()
	// Past the reach of float32, either side of that of int32, and near that of float64.
	shifts := [...]int64{625_001, 1<<27 - 3, -(1<<28 + 1), 1<<36 - 1}
	r.Shift = shifts[r.Seed/10%4]
	far := r.New()
	for i := range scaled(30) {
		got, want := s.shoot(s.next(far)), s.next(near)
		s.same(got, s.reference(want), s.allowed(want), "frame %d, moved by %d", i, 16*r.Shift)
	}
}
