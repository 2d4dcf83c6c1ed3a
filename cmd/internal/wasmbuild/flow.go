package wasmbuild

import "slices"

// Go's assembler writes a function like this, so that a goroutine can be resumed in the middle:
//
//	(load the stack pointer)
//	block                  ;; A branch here unwinds the stack, to switch goroutines.
//	  loop                 ;; A jump sets the resume local, and branches here.
//	    block block block
//	      local.get 0      ;; the resume local
//	      br_table 0 1 2
//	    end (the first basic block)
//	    end (the second)
//	    end (the third)
//	  end
//	  unreachable
//	end
//	i32.const 1
//
// The outer block and the loop are left out if nothing branches to them.

// These are the locals of Go's calling convention. The first is the only parameter, and is 0 for a plain call.
const resumeLocal, stackLocal = 0, 1

var (
	loadStackPointer = []instruction{with(opGlobalGet, 0), with(opLocalSet, stackLocal)}
	// pushReturnAddress begins every call.
	pushReturnAddress = []instruction{with(opLocalGet, stackLocal), with(opI32Const, 8), op(opI32Sub)}
)

// In a basicBlock, these stand for the branches that leave it.
const (
	opJump     opcode = 0xff00 + iota // to the basic block whose index is the value
	opUnwindIf                        // if the call before it asks for that
)

// basicBlock is code that is entered only at its start.
type basicBlock struct {
	// code ends with an instruction that leaves.
	code []instruction
	// isEntry says that the resume local may name it.
	isEntry bool
}

// successors returns the blocks that b may jump to.
func (b *basicBlock) successors() (indices []int) {
	for _, in := range b.code {
		if in.op == opJump {
			indices = append(indices, int(in.value))
		}
	}
	return indices
}

// flow is a function as basic blocks.
type flow struct {
	blocks []basicBlock
	// blockAt gives the block for each value of the resume local.
	blockAt []int
}

// findFlow takes a function apart. It reports false for one that is not laid out as above,
// such as some in the runtime's assembly.
func findFlow(code []instruction, neverReturns map[int64]bool) (*flow, bool) {
	code, isGo := cutPrefix(code, loadStackPointer...)
	table := slices.IndexFunc(code, func(in instruction) bool { return in.op != opBlock && in.op != opLoop }) + 1
	if !isGo || table+1 >= len(code) || !code[table-1].is(opLocalGet, resumeLocal) || code[table].op != opBrTable {
		return nil, false
	}
	f := &flow{blockAt: code[table].labels}
	count := slices.Max(f.blockAt) + 1
	if count > table-1 {
		return nil, false
	}
	outer := code[:table-1-count]
	code, ok := cutEnding(code[table+2:], outer)

	s := splitter{flow: f, rest: code, neverReturns: neverReturns}
	f.blocks = make([]basicBlock, count)
	f.blocks[0].isEntry = true
	for index := range count {
		ok = ok && s.takeBlock(index, outer)
	}
	return f, ok && len(s.rest) == 0
}

// cutEnding removes what follows the last basic block, given the instructions that open the outer block and loop.
func cutEnding(code, outer []instruction) ([]instruction, bool) {
	var ending []instruction
	if len(outer) > 0 && outer[len(outer)-1].op == opLoop {
		ending = append(ending, op(opEnd))
	}
	ending = append(ending, op(opUnreachable))
	if len(outer) > 0 && outer[0].op == opBlock {
		ending = append(ending, op(opEnd), with(opI32Const, 1))
	}
	return cutSuffix(code, append(ending, op(opEnd))...)
}

// splitter cuts a function's code into basic blocks.
type splitter struct {
	*flow
	rest         []instruction
	neverReturns map[int64]bool
}

func (s *splitter) takeBlock(index int, outer []instruction) (ok bool) {
	b := &s.blocks[index]
	laterBlocks := len(s.blocks) - 1 - index
	for depth := 0; len(s.rest) > 0; {
		in := s.rest[0]
		s.rest = s.rest[1:]
		if in.op == opEnd && depth == 0 {
			break
		}
		switch {
		case in.opens():
			depth++
		case in.op == opEnd:
			depth--
		case in.op == opBrTable:
			return false
		case (in.op == opBr || in.op == opBrIf) && int(in.value) >= depth:
			beyond := int(in.value) - depth - laterBlocks
			if beyond < 0 || beyond >= len(outer) || !s.branchOut(b, in, outer[len(outer)-1-beyond].op, depth) {
				return false
			}
			continue
		}
		b.code = append(b.code, in)
	}
	s.endBlock(index)
	return true
}

// branchOut adds a branch to the outer block or loop, from so deep within b.
func (s *splitter) branchOut(b *basicBlock, branch instruction, target opcode, depth int) (ok bool) {
	if branch.op == opBr && target == opLoop {
		code, setsLocal := cutSuffix(b.code, with(opLocalSet, resumeLocal))
		last := len(code) - 1
		if !setsLocal || last < 0 || code[last].op != opI32Const || uint64(code[last].value) >= uint64(len(s.blockAt)) {
			return false
		}
		b.code = append(code[:last], with(opJump, int64(s.blockAt[code[last].value])))
		return true
	}

	code, followsCall := cutSuffix(b.code, loadStackPointer...)
	if branch.op != opBrIf || target != opBlock || !followsCall || len(code) == 0 {
		return false
	}
	// A nested call is a failed check for nil or for room on the stack, and neither comes back here.
	// If a browser knows that, it need not save any register round the call.
	if call := code[len(code)-1]; depth > 0 || call.op == opCall && s.neverReturns[call.value] {
		b.code = append(code, op(opReturn))
	} else {
		b.code = append(b.code, op(opUnwindIf))
	}
	return true
}

// endBlock makes a block that runs on into the next one jump there, and marks the entries that it shows.
func (s *splitter) endBlock(index int) {
	b := &s.blocks[index]
	last := op(opNop)
	if len(b.code) > 0 {
		last = b.code[len(b.code)-1]
	}
	switch {
	case last.leaves() || last.op == opJump:
	case index == len(s.blocks)-1:
		b.code = append(b.code, op(opUnreachable))
	default:
		b.code = append(b.code, with(opJump, int64(index+1)))
		// A goroutine is resumed after a call.
		s.blocks[index+1].isEntry = last.op == opUnwindIf
	}
	// After a recovered panic it is resumed at the call of deferreturn, which has no arguments.
	if _, bareCall := cutPrefix(b.code, pushReturnAddress...); bareCall && last.op == opUnwindIf {
		b.isEntry = true
	}
}
