package batch_test

import (
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render/surfaces"
)

// bound allows for the atlas twice, while it grows, and for the screen and the surface of targets.
const bound = 2*surfaces.DefaultBudget + 32<<20

func (s *stage) diagonal() drawable.ID {
	id := s.add(drawable.Props{})
	s.must(s.SetShape(id, drawable.Line{X1: float64(s.screen.Width), Y1: float64(s.screen.Height)}))
	return id
}

// settle draws frames in which little changes, and returns the memory that is left.
func (s *stage) settle() int {
	dot := s.add(drawable.Props{Image: s.image(2, 2)})
	for range 700 {
		s.nudge(dot)
		s.draw()
	}
	s.must(s.Release(dot))
	return s.driver.bytes
}

func TestGroupsStayWithinTheBudgetInOneFrame(t *testing.T) {
	for _, nested := range []bool{false, true} {
		s := newStage(t, 1920, 1080)
		before := s.settle()
		var groups []drawable.ID
		for i := range 200 {
			group := s.wrap(s.diagonal(), faded)
			if nested && i%20 != 0 {
				s.must(s.SetParent(groups[len(groups)-1], group))
				groups = groups[:len(groups)-1]
			}
			groups = append(groups, group)
		}
		s.draw()
		if s.driver.peakBytes > bound {
			t.Errorf("nested %v: 200 groups of the screen's size took %d MiB", nested, s.driver.peakBytes>>20)
		}
		if got := s.draw(); got.calls != 0 {
			t.Errorf("nested %v: a still frame made %d calls to the driver", nested, got.calls)
		}
		for _, group := range groups {
			s.must(s.Release(group))
		}
		if after := s.settle(); after > before+1<<20 {
			t.Errorf("nested %v: memory went from %d to %d bytes", nested, before, after)
		}
	}
}

func TestTargetsShownInTurnStayWithinTheBudget(t *testing.T) {
	s := newStage(t, 200, 200)
	before := s.settle()
	shown := s.Acquire()
	for range 200 {
		target, err := s.AddTarget(drawable.Screen{Width: 1024, Height: 1024, Views: []drawable.View{{Layers: []drawable.ID{s.AcquireGroup()}}}})
		s.must(err)
		s.must(s.Set(shown, drawable.Props{Image: target}))
		s.draw()
	}
	if s.driver.peakBytes > bound {
		t.Errorf("200 targets took %d MiB", s.driver.peakBytes>>20)
	}
	s.must(s.Release(shown))
	if after := s.settle(); after > before+1<<20 {
		t.Errorf("long after any target was shown, memory has gone from %d to %d bytes", before, after)
	}
}

func TestRecordsFallBackAfterABurst(t *testing.T) {
	s := newStage(t, 200, 200)
	before := s.settle()
	sprite, ids := s.image(4, 4), make([]drawable.ID, 50_000)
	for i := range ids {
		p := s.somewhere(sprite, 8)
		p.Rotation = 30
		ids[i] = s.add(p)
	}
	s.draw()
	for _, id := range ids {
		s.must(s.Release(id))
	}
	s.draw() // This frees the indices of their quads.
	if after := s.settle(); after > before+1<<20 {
		t.Errorf("memory went from %d to %d bytes, by way of %d", before, after, s.driver.peakBytes)
	}
}
