package drawable

import "slices"

// sparseCells holds the palette numbers of a [TileMap], as those stretches of its rows that are not empty.
type sparseCells struct {
	runs  []cellRun
	index map[runKey]int32
}

// A longer run makes a large map quicker to set, and a scattered one larger.
const (
	runBits   = 5
	runLength = 1 << runBits
)

// runKey is the first cell of a run, whose column is a multiple of runLength.
type runKey struct{ column, row int32 }

type cellRun struct {
	key     runKey
	numbers [runLength]uint32
}

func (r *cellRun) column() int { return int(r.key.column) }
func (r *cellRun) row() int    { return int(r.key.row) }

// filled returns the places of the first and the last tile. If there is none, first is the greater.
func (r *cellRun) filled() (first, last int) {
	last = runLength - 1
	for last >= 0 && r.numbers[last] == 0 {
		last--
	}
	for first < last && r.numbers[first] == 0 {
		first++
	}
	return first, last
}

// runOf returns the run that a cell belongs to, and its place there.
func runOf(column, row int) (key runKey, place int) {
	// Unlike division, a shift rounds negative columns down.
	first := column >> runBits * runLength
	return runKey{int32(first), int32(row)}, column - first
}

// runCursor remembers the last run that was looked up, since the next cell is often in it.
// It lasts until the cells are changed.
type runCursor struct {
	key   runKey
	run   *cellRun // nil if there is no such run
	known bool
}

func (s *sparseCells) at(cursor *runCursor, column, row int) uint32 {
	key, place := runOf(column, row)
	if !cursor.known || cursor.key != key {
		*cursor = runCursor{key: key, known: true}
		if i, ok := s.index[key]; ok {
			cursor.run = &s.runs[i]
		}
	}
	if cursor.run == nil {
		return 0
	}
	return cursor.run.numbers[place]
}

// ensure returns a run, which it adds if need be.
func (s *sparseCells) ensure(key runKey) *cellRun {
	i, ok := s.index[key]
	if !ok {
		i = int32(len(s.runs))
		s.index[key] = i
		s.runs = append(s.runs, cellRun{key: key})
	}
	return &s.runs[i]
}

// reset makes the cells those of the chunks, in the memory that it has.
func (s *sparseCells) reset(chunks []Chunk) {
	stretches := 0
	eachStretch(chunks, func(runKey, int, []uint32) { stretches++ })
	if s.index == nil {
		s.index = make(map[runKey]int32, stretches)
	}
	clear(s.index)
	s.runs = slices.Grow(s.runs[:0], stretches)
	eachStretch(chunks, func(key runKey, place int, numbers []uint32) {
		known := len(s.runs)
		into := s.ensure(key).numbers[place:]
		if len(s.runs) > known {
			copy(into, numbers)
			return
		}
		for i, number := range numbers {
			if number != 0 {
				into[i] = number
			}
		}
	})
}

// eachStretch cuts the chunks' rows where runs end, and visits the pieces that hold a tile.
func eachStretch(chunks []Chunk, visit func(key runKey, place int, numbers []uint32)) {
	for _, c := range chunks {
		for done := 0; done < len(c.Cells); {
			across := done % c.Columns
			key, place := runOf(c.Column+across, c.Row+done/c.Columns)
			numbers := c.Cells[done:][:min(runLength-place, c.Columns-across)]
			if slices.ContainsFunc(numbers, func(n uint32) bool { return n != 0 }) {
				visit(key, place, numbers)
			}
			done += len(numbers)
		}
	}
}
