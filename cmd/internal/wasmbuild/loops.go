package wasmbuild

import "slices"

// piece is a basic block, or a loop of pieces. Within one list of pieces, every jump goes to a
// later piece, to the first block of a loop round the list, or out of such a loop.
type piece struct {
	first  int     // the block, or the loop's first
	blocks []int   // all that it holds
	body   []piece // nil unless it is a loop
}

// arrange returns the pieces of all the blocks that can be reached.
func (f *flow) arrange() []piece {
	a := arranger{flow: f, successors: make([][]int, len(f.blocks)), predecessors: make([][]int, len(f.blocks))}
	var entries []int
	for index := range f.blocks {
		a.successors[index] = f.blocks[index].successors()
		for _, next := range a.successors[index] {
			a.predecessors[next] = append(a.predecessors[next], index)
		}
		if f.blocks[index].isEntry {
			entries = append(entries, index)
		}
	}
	return a.pieces(entries, func(int) bool { return true })
}

type arranger struct {
	*flow
	successors, predecessors [][]int
}

// pieces arranges the blocks that can be reached from the roots, by jumps to those that are allowed.
func (a *arranger) pieces(roots []int, allowed func(block int) bool) (pieces []piece) {
	for _, blocks := range components(a.successors, roots, allowed) {
		only := blocks[0]
		repeats := allowed(only) && slices.Contains(a.successors[only], only)
		if len(blocks) == 1 && !repeats {
			pieces = append(pieces, piece{first: only, blocks: blocks})
		} else {
			pieces = append(pieces, a.loop(blocks))
		}
	}
	return pieces
}

// loop arranges blocks that can all reach each other. They are sorted.
func (a *arranger) loop(blocks []int) piece {
	inside := func(block int) bool {
		_, found := slices.BinarySearch(blocks, block)
		return found
	}
	outside := func(block int) bool { return !inside(block) }
	var entered []int
	for _, block := range blocks {
		if block == 0 || slices.ContainsFunc(a.predecessors[block], outside) {
			entered = append(entered, block)
		}
	}
	first := blocks[0]
	if len(entered) > 0 {
		first = entered[0]
		// A goto may enter a loop in its middle, which works as resuming there does.
		for _, block := range entered[1:] {
			a.blocks[block].isEntry = true
		}
	}
	body := a.pieces([]int{first}, func(block int) bool { return block != first && inside(block) })
	return piece{first: first, blocks: blocks, body: body}
}

// components returns the strongly connected components that the roots reach, by Tarjan's
// algorithm. Each is sorted, and comes before those that it leads to.
func components(successors [][]int, roots []int, allowed func(node int) bool) (found [][]int) {
	const finished = 1 << 30
	place := map[int]int{} // in the stack
	var stack []int
	var visit func(node int) (lowest int)
	visit = func(node int) int {
		if at, seen := place[node]; seen {
			return at
		}
		own := len(stack)
		place[node] = own
		stack = append(stack, node)
		lowest := own
		for _, next := range successors[node] {
			if allowed(next) {
				lowest = min(lowest, visit(next))
			}
		}
		if lowest < own {
			return lowest
		}
		found = append(found, slices.Sorted(slices.Values(stack[own:])))
		for _, member := range stack[own:] {
			place[member] = finished
		}
		stack = stack[:own]
		return finished
	}
	for _, root := range roots {
		visit(root)
	}
	slices.Reverse(found)
	return found
}
