package drawable

import (
	"math"
	"reflect"

	"github.com/multiplane2d/multiplane/drawable/internal/wide"
)

// RestingAge is how many builds a drawable must stay as it is, at most twice over, to be filed in an index.
var RestingAge = newTuning(Options{}).restingAge

// Movers returns how many children of a group, or of the top level, each search looks at.
func (s *System) Movers(group ID) int {
	if index := s.culler.group(group.slot()).index; index != nil {
		return len(index.movers)
	}
	return len(s.model.tree.children(group.slot()))
}

// Members returns how many children, of all groups, the cameras keep anything about.
func (s *System) Members() (count int) {
	for _, st := range s.builder.walker.states.groups.states {
		count += len(st.members)
	}
	return count
}

// Awake returns how many slots the next step will look at.
func (in *Interpolator) Awake() int { return len(in.history.awake) }

// Shortcuts returns how often each was taken, by name.
func (s *System) Shortcuts() map[string]int {
	counts, v := map[string]int{}, reflect.ValueOf(s.counts)
	for i := range v.NumField() {
		counts[v.Type().Field(i).Name] = int(v.Field(i).Int())
	}
	return counts
}

// WrapIn moves the counters of builds and of births on, so that each runs out after n more.
// The system must have built no frame.
func (s *System) WrapIn(n uint32) {
	s.builder.number = math.MaxUint32 - uint64(n)
	s.model.slots.clock = math.MaxUint16 - stamp(n)
	s.model.tree.births = math.MaxUint32 - n/4
}

// HasKernel reports whether the vector kernel places sprites on this machine.
var HasKernel = wide.Available()

// PretendLive makes the system count n more live drawables than it has, which
// reaches the limit without the gigabytes that real ones would take.
func (s *System) PretendLive(n int) { s.model.slots.ids.PretendLive(n) }
