package engine

import (
	"maps"

	"github.com/multiplane2d/multiplane/drawable"
)

// faultLog keeps a fault that lasts from being reported in every frame.
type faultLog struct {
	system *drawable.System
	seen   map[seenFault]struct{}
	kept   int // the size of seen when it was last rid of released ids
}

type seenFault struct {
	id    drawable.ID
	cause string
}

func (l *faultLog) reportNew(s *drawable.System, report func(error)) {
	if s != l.system {
		*l = faultLog{system: s, seen: map[seenFault]struct{}{}}
	}
	for _, fault := range s.Faults() {
		key := seenFault{fault.ID, fault.Err.Error()}
		if _, seen := l.seen[key]; !seen {
			l.seen[key] = struct{}{}
			report(fault)
		}
	}
	if len(l.seen) > 2*l.kept {
		maps.DeleteFunc(l.seen, func(f seenFault, _ struct{}) bool { return !s.Alive(f.id) })
		l.kept = len(l.seen)
	}
}
