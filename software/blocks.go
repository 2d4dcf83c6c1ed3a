package software

import (
	"slices"
	"sync/atomic"
	"unsafe"

	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software/internal/kernel"
)

// block is memory for prepared looks. It is taken back whole, so that looks can
// come and go for ever with no allocation.
type block struct {
	pix     []render.Pixel // nil until a look needs any
	used    int
	entries []prepared
	usedIn  lastUse
}

// lastUse is the last frame in which something was drawn from. Planners note it side by side.
type lastUse struct{ frame atomic.Uint64 }

func (u *lastUse) note(frame uint64) {
	if u.frame.Load() != frame { // storing every time would make the cores fight over it
		u.frame.Store(frame)
	}
}

func (u *lastUse) age(frame uint64) uint64 { return frame - u.frame.Load() }

func (b *block) add(pixels int) (*prepared, []render.Pixel) {
	b.entries = append(b.entries, prepared{block: b})
	b.used += pixels
	return &b.entries[len(b.entries)-1], b.pix[b.used-pixels : b.used]
}

func (b *block) bytes() int { return 4*len(b.pix) + cap(b.entries)*int(unsafe.Sizeof(prepared{})) }

// blockStore holds the prepared looks to a budget.
type blockStore struct {
	tuning *tuning
	budget int // in bytes
	bytes  int
	// forget is told of each look before its memory is taken back.
	forget func(*prepared)

	blocks    []*block
	filling   *block
	starved   bool // a look has found no room
	evictions int
}

// withRoom returns a block that can take a look of so many pixels, or nil if there is none to be had.
func (s *blockStore) withRoom(pixels int, frame uint64) *block {
	if s.filling == nil || !s.fits(s.filling, pixels) {
		s.filling = s.emptyBlock(pixels, frame)
	}
	b := s.filling
	if b == nil {
		s.starved = true
		return nil
	}
	if pixels > 0 && b.pix == nil {
		b.pix = kernel.Aligned[render.Pixel](s.tuning.blockPixels)
		s.bytes += 4 * len(b.pix)
	}
	return b
}

func (s *blockStore) fits(b *block, pixels int) bool {
	return len(b.entries) < cap(b.entries) && b.used+pixels <= s.tuning.blockPixels && s.mayHold(b, pixels)
}

// mayHold reports whether the budget lets a block have memory for pixels, if any are needed.
func (s *blockStore) mayHold(b *block, pixels int) bool {
	return pixels == 0 || b.pix != nil || len(s.blocks) == 1 || s.mayGrow()
}

// mayGrow always allows a first block, which rounds a small budget up.
func (s *blockStore) mayGrow() bool {
	return len(s.blocks) == 0 || s.bytes+4*s.tuning.blockPixels <= s.budget
}

// emptyBlock takes back a block that has rested, or else makes one if the budget allows.
func (s *blockStore) emptyBlock(pixels int, frame uint64) *block {
	for _, b := range s.blocks {
		rested := len(b.entries) == 0 || b.usedIn.age(frame) > s.tuning.restFrames
		if rested && s.mayHold(b, pixels) {
			s.evict(b)
			return b
		}
	}
	if !s.mayGrow() {
		return nil
	}
	b := &block{entries: make([]prepared, 0, s.tuning.blockEntries)}
	s.blocks = append(s.blocks, b)
	s.bytes += b.bytes()
	return b
}

// relieve is called between frames. A few lasting looks could keep every block from resting.
// So if looks have found no room, it empties a block in which most have rested.
func (s *blockStore) relieve(frame uint64) {
	if !s.starved || frame%s.tuning.restFrames != 0 {
		return
	}
	s.starved = false
	for _, b := range s.blocks {
		rested := 0
		for i := range b.entries {
			if b.entries[i].usedIn.age(frame) > s.tuning.restFrames {
				rested++
			}
		}
		if 2*rested > len(b.entries) {
			s.evict(b)
			return
		}
	}
}

func (s *blockStore) evict(b *block) {
	s.evictions += len(b.entries)
	s.empty(b)
}

func (s *blockStore) empty(b *block) {
	for i := range b.entries {
		s.forget(&b.entries[i])
	}
	clear(b.entries)
	b.entries, b.used = b.entries[:0], 0
}

// mostlyIdle reports whether over three quarters of the blocks have not been drawn from for so many frames.
func (s *blockStore) mostlyIdle(frame, age uint64) bool {
	idle := 0
	for _, b := range s.blocks {
		if b.usedIn.age(frame) >= age {
			idle++
		}
	}
	return 4*idle > 3*len(s.blocks)
}

// free lets go of the blocks that have not been drawn from for so many frames, and reports whether there were any.
func (s *blockStore) free(frame, age uint64) bool {
	before := len(s.blocks)
	s.blocks = slices.DeleteFunc(s.blocks, func(b *block) bool {
		if b.usedIn.age(frame) < age {
			return false
		}
		s.empty(b)
		s.bytes -= b.bytes()
		if s.filling == b {
			s.filling = nil
		}
		return true
	})
	return len(s.blocks) < before
}
