package surfaces

// none is the index of no target. Among a frame's images it stands for the screen.
const none = 0

// ledger lists the targets that have surfaces, in order of their last use.
type ledger struct {
	// entries is indexed by target, and linked into a ring through entries[none].
	entries []entry
	bytes   int64
	frame   uint64
}

type entry struct {
	older, newer uint32
	bytes        int64
	usedIn       uint64 // a frame
	held         bool
}

func (l *ledger) nextFrame() { l.frame++ }

func (l *ledger) holds(target uint32) bool {
	return int(target) < len(l.entries) && l.entries[target].held
}

// age returns the number of frames since a target was used.
func (l *ledger) age(target uint32) uint64 { return l.frame - l.entries[target].usedIn }

func (l *ledger) oldest() uint32 {
	if len(l.entries) == 0 {
		return none
	}
	return l.newer(none)
}

func (l *ledger) newer(target uint32) uint32 { return l.entries[target].newer }
func (l *ledger) older(target uint32) uint32 { return l.entries[target].older }

// hold records that a target has a surface of a size, and is the latest to be used.
func (l *ledger) hold(target uint32, bytes int64) {
	for int(target) >= len(l.entries) {
		l.entries = append(l.entries, entry{})
	}
	if l.holds(target) {
		l.remove(target)
	}
	newest := l.older(none)
	l.entries[target] = entry{older: newest, newer: none, bytes: bytes, usedIn: l.frame, held: true}
	l.entries[newest].newer = target
	l.entries[none].older = target
	l.bytes += bytes
}

func (l *ledger) remove(target uint32) {
	e := l.entries[target]
	l.entries[e.older].newer = e.newer
	l.entries[e.newer].older = e.older
	l.entries[target] = entry{}
	l.bytes -= e.bytes
}

func (l *ledger) drop(target uint32, painter Painter) {
	l.remove(target)
	painter.Drop(target)
}
