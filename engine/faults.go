package engine

import (
	"maps"

	"github.com/multiplane2d/multiplane/drawable"
)

// faultLog keeps a fault that lasts from being reported in every frame.
type faultLog struct {
	system *drawable.System
	seen   map[seenFault]int // the last frame that had each
	frames int
	kept   int // the size of seen when it was last rid of released ids
}

type seenFault struct {
	id    drawable.ID
	cause string
}

func (l *faultLog) reportNew(s *drawable.System, report func(error)) {
	if s != l.system {
		*l = faultLog{system: s, seen: map[seenFault]int{}}
	}
	l.frames++
	for _, fault := range s.Faults() {
		key := seenFault{fault.ID, fault.Err.Error()}
		if _, seen := l.seen[key]; !seen {
			report(fault)
		}
		l.seen[key] = l.frames
	}
	// A game may push to a released id in every frame, so those of this frame stay.
	if len(l.seen) > 2*l.kept {
		maps.DeleteFunc(l.seen, func(f seenFault, last int) bool { return last != l.frames && f.id != drawable.ID{} && !s.Alive(f.id) })
		l.kept = len(l.seen)
	}
}
