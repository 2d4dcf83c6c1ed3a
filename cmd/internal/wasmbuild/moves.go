package wasmbuild

import "math/bits"

// Go copies and clears a struct with memory.copy and memory.fill, for which a browser calls
// out of the module. Up to this many bytes, loads and stores are quicker. Props has 128.
const largestExpanded = 128

// expandSmallMoves replaces the small copies and clearings in a function that Go compiled.
// The two sides of such a copy are the same or do not overlap. It needs two spare locals for their addresses.
func expandSmallMoves(original []instruction, to, from int64) (code []instruction) {
	for _, in := range original {
		last := len(code) - 1
		isSmall := last > 0 && code[last].op == opI32Const && uint64(code[last].value) <= largestExpanded
		copies := isSmall && in.op == opMemoryCopy
		clears := isSmall && in.op == opMemoryFill && code[last-1].is(opI32Const, 0)
		if !copies && !clears {
			code = append(code, in)
			continue
		}
		size := code[last].value
		if copies {
			code = append(code[:last], with(opLocalSet, from), with(opLocalSet, to))
		} else {
			code = append(code[:last-1], with(opLocalSet, to))
		}
		for offset := int64(0); offset < size; {
			load, store, width := widestAccess(offset, size)
			code = append(code, with(opLocalGet, to))
			if copies {
				code = append(code, with(opLocalGet, from), load, store)
			} else {
				code = append(code, with(opI64Const, 0), store)
			}
			offset += width
		}
	}
	return code
}

// widestAccess returns the load and the store of as many bytes from offset on as one can take.
// None is wider than a word, since a wider load would stall on the stores that filled the fields.
func widestAccess(offset, size int64) (load, store instruction, width int64) {
	loads := [...]opcode{opI64Load8U, opI64Load16U, opI64Load32U, opI64Load}
	stores := [...]opcode{opI64Store8, opI64Store16, opI64Store32, opI64Store}
	power := min(bits.Len64(uint64(size-offset)), len(loads)) - 1
	load = instruction{op: loads[power], value: offset, other: uint64(power)}
	store = instruction{op: stores[power], value: offset, other: uint64(power)}
	return load, store, 1 << power
}
