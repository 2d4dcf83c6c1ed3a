package software

// arena hands out zero values that stay where they are until it is reset. It keeps
// its memory, so a steady frame allocates nothing.
type arena[T any] struct {
	chunks []*[arenaChunk]T
	count  int
}

const arenaChunk = 64

func (a *arena[T]) add() *T {
	if a.count == len(a.chunks)*arenaChunk {
		a.chunks = append(a.chunks, new([arenaChunk]T))
	}
	i := uint(a.count)
	a.count++
	return &a.chunks[i/arenaChunk][i%arenaChunk]
}

func (a *arena[T]) len() int { return a.count }

func (a *arena[T]) reset() {
	for i := 0; a.count > 0; i++ {
		used := min(a.count, arenaChunk)
		clear(a.chunks[i][:used])
		a.count -= used
	}
}
