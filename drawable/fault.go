package drawable

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"
)

// Fault is a drawable that a frame left out, wholly or in part, or a push that was refused.
// ID is zero where no drawable is to blame, as for the material of a view.
type Fault struct {
	ID  ID
	Err error
}

func (f Fault) Error() string {
	if f.ID == (ID{}) || errors.As(f.Err, new(refusal)) {
		return f.Err.Error()
	}
	return fmt.Sprintf("%v was not drawn: %v", f.ID, f.Err)
}

func (f Fault) Unwrap() error { return f.Err }

// refusal is the error of a push, as a fault. It names its drawable already.
type refusal struct{ error }

func (r refusal) Unwrap() error { return r.error }

// sortFaults puts faults in the order of slots, and keeps the first for each drawable.
func sortFaults(faults []Fault) []Fault {
	slices.SortStableFunc(faults, func(a, b Fault) int {
		if a.ID == (ID{}) && b.ID == (ID{}) {
			return cmp.Compare(a.Err.Error(), b.Err.Error())
		}
		return cmp.Or(cmp.Compare(a.ID.slot(), b.ID.slot()), cmp.Compare(a.ID.handle, b.ID.handle))
	})
	return slices.CompactFunc(faults, func(a, b Fault) bool {
		return a.ID == b.ID && (a.ID != ID{} || a.Err.Error() == b.Err.Error())
	})
}

// refusalLog keeps the errors of pushes until the next frame, so that a game need not check each.
type refusalLog struct {
	lock   sync.Mutex // Goroutines may push at once.
	faults []Fault
}

// mostRefusals bounds the log of a game that pushes wrongly for ever and builds no frame.
const mostRefusals = 1024

// note records err, unless it is nil, and returns it.
func (l *refusalLog) note(id ID, err error) error {
	if err == nil {
		return nil
	}
	l.lock.Lock()
	defer l.lock.Unlock()
	if len(l.faults) < mostRefusals {
		l.faults = append(l.faults, Fault{id, refusal{err}})
	}
	return err
}

// drain empties the log into faults.
func (l *refusalLog) drain(faults []Fault) []Fault {
	faults = append(faults, l.faults...)
	clear(l.faults)
	l.faults = l.faults[:0]
	return faults
}
