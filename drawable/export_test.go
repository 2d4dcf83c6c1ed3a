package drawable

// RestlessWait is how many builds a drawable that has left the index waits to return.
const RestlessWait = restlessWait

// Listed returns how many children of a group, or of the top level, frames look at.
func (s *System) Listed(group ID) int { return len(s.familyOf(group.slot).order) }

// Indexed reports whether id is in its parent's resting index.
func (s *System) Indexed(id ID) bool { return s.slots[id.slot].flags&indexed != 0 }

// WrapIn moves the build counter on, so that it runs out after n more builds.
func (s *System) WrapIn(n uint32) { s.build = lastBuild - n }

// PretendLive makes the system count n more live drawables than it has, which
// reaches the limit without the gigabytes that real ones would take.
func (s *System) PretendLive(n int) { s.ids.retired -= n }
