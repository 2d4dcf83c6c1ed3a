package wasmbuild

import "slices"

// structured returns the function's code with each jump made a direct branch. Only resuming
// a goroutine still goes by the resume local: through a table at the function's start, and
// another at the start of each loop that it must enter.
func (f *flow) structured() []instruction {
	w := flowWriter{flow: f, code: slices.Clone(loadStackPointer)}
	pieces := f.arrange()
	w.open(opBlock, label{})
	w.writePieces(pieces, 0)
	w.close()
	return append(w.code, with(opI32Const, 1), op(opEnd))
}

type flowWriter struct {
	*flow
	code   []instruction
	labels []label // from the outermost, which unwinds the stack
}

// label is an open block that ends where a piece begins, or an open loop. Any other has no piece.
type label struct {
	piece  *piece
	isLoop bool
}

func (w *flowWriter) write(code ...instruction) { w.code = append(w.code, code...) }

func (w *flowWriter) open(kind opcode, l label) {
	w.write(with(kind, emptyType))
	w.labels = append(w.labels, l)
}

func (w *flowWriter) close() {
	w.write(op(opEnd))
	w.labels = w.labels[:len(w.labels)-1]
}

func (p *piece) holds(block int) bool {
	_, found := slices.BinarySearch(p.blocks, block)
	return found
}

// route returns the depth of the label that leads to a block, and the piece that begins there.
func (w *flowWriter) route(block int) (depth int, p *piece) {
	for i, l := range slices.Backward(w.labels) {
		if l.piece != nil && (l.piece.first == block || !l.isLoop && l.piece.holds(block)) {
			return len(w.labels) - 1 - i, l.piece
		}
	}
	panic("wasmbuild: a jump leads to no open label")
}

// hasTable reports whether p is a loop that may be entered in its middle.
func (w *flowWriter) hasTable(p *piece) bool {
	return slices.ContainsFunc(p.blocks, func(block int) bool { return block != p.first && w.blocks[block].isEntry })
}

// writePieces writes the body of the function or of a loop, where start is the block that comes
// first unless the resume local names another.
func (w *flowWriter) writePieces(pieces []piece, start int) {
	pieceOf := map[int]int{}
	var entries []int
	for i := range pieces {
		for _, block := range pieces[i].blocks {
			pieceOf[block] = i
			if w.blocks[block].isEntry {
				entries = append(entries, block)
			}
		}
	}
	resumes := slices.ContainsFunc(entries, func(block int) bool { return block != start })

	// Place 0 is the table's, and piece i has place i+1. A piece's label must be open from the
	// place of the first branch to it.
	openFrom := make([]int, len(pieces))
	for i := range pieces {
		openFrom[i] = i + 1
	}
	for _, block := range entries {
		if resumes {
			openFrom[pieceOf[block]] = 0
		}
	}
	if resumes {
		openFrom[pieceOf[start]] = 0
	}
	for i := range pieces {
		for _, block := range pieces[i].blocks {
			code := w.blocks[block].code
			if runsOn(pieces, i, code) {
				code = code[:len(code)-1]
			}
			for _, in := range code {
				if to, here := pieceOf[int(in.value)]; in.op == opJump && here && to > i {
					openFrom[to] = min(openFrom[to], i+1)
				}
			}
		}
	}
	opening := nest(openFrom)

	for place := range len(pieces) + 1 {
		if place > 0 && openFrom[place-1] < place {
			w.close()
		}
		for _, later := range slices.Backward(opening[place]) {
			w.open(opBlock, label{piece: &pieces[later]})
		}
		if place > 0 {
			w.writePiece(pieces, place-1)
		} else if resumes {
			w.writeTable(start, entries)
		}
	}
}

// runsOn reports whether piece i is the block with the given code, and ends with a jump to the next piece.
func runsOn(pieces []piece, i int, code []instruction) bool {
	return pieces[i].body == nil && i+1 < len(pieces) && code[len(code)-1].is(opJump, int64(pieces[i+1].first))
}

// nest returns the pieces whose labels open at each place. It opens some earlier than they need
// to be, since labels must close in the reverse of the order in which they were opened.
func nest(openFrom []int) (opening [][]int) {
	opening = make([][]int, len(openFrom)+1)
	var closed []int // the pieces whose labels lie inside no other so far
	for i := range openFrom {
		if openFrom[i] > i {
			continue
		}
		for len(closed) > 0 && closed[len(closed)-1] >= openFrom[i] {
			openFrom[i] = min(openFrom[i], openFrom[closed[len(closed)-1]])
			closed = closed[:len(closed)-1]
		}
		closed = append(closed, i)
		opening[openFrom[i]] = append(opening[openFrom[i]], i)
	}
	return opening
}

// writeTable branches toward the entry that the resume local names or, if that is 0, to start.
func (w *flowWriter) writeTable(start int, entries []int) {
	depth, _ := w.route(start)
	w.write(with(opLocalGet, resumeLocal), op(opI32Eqz), with(opBrIf, int64(depth)))

	// Any value that names no entry leads to a trap.
	w.open(opBlock, label{})
	const trap = 0
	depths := map[int]int{}
	for _, block := range entries {
		depths[block], _ = w.route(block)
	}
	var table []int
	for _, block := range w.blockAt {
		table = append(table, depths[block])
	}
	skipped := slices.IndexFunc(table, func(depth int) bool { return depth != trap })
	table = table[skipped:]
	for table[len(table)-1] == trap {
		table = table[:len(table)-1]
	}
	w.write(with(opLocalGet, resumeLocal))
	if skipped != 0 {
		w.write(with(opI32Const, int64(skipped)), op(opI32Sub))
	}
	w.write(instruction{op: opBrTable, labels: append(table, trap)})
	w.close()
	w.write(op(opUnreachable))
}

func (w *flowWriter) writePiece(pieces []piece, i int) {
	p := &pieces[i]
	if p.body != nil {
		w.open(opLoop, label{piece: p, isLoop: true})
		w.writePieces(p.body, p.first)
		w.close()
		return
	}
	code := w.blocks[p.first].code
	if runsOn(pieces, i, code) {
		w.writeCode(code[:len(code)-1])
		w.write(w.naming(pieces[i+1].first, &pieces[i+1])...)
	} else {
		w.writeCode(code)
	}
}

// naming returns the code that tells the table of p, if it has one, to go to a block.
func (w *flowWriter) naming(block int, p *piece) []instruction {
	if !w.hasTable(p) {
		return nil
	}
	value := 0
	if block != p.first {
		value = slices.Index(w.blockAt, block)
	}
	return []instruction{with(opI32Const, int64(value)), with(opLocalSet, resumeLocal)}
}

func (w *flowWriter) writeCode(code []instruction) {
	for i := 0; i < len(code); i++ {
		switch in := code[i]; {
		case in.op == opIf && code[i+1].op == opJump && code[i+2].op == opEnd:
			w.writeJump(opBrIf, int(code[i+1].value))
			i += 2
		case in.op == opJump:
			w.writeJump(opBr, int(in.value))
		case in.op == opUnwindIf:
			w.write(with(opBrIf, int64(len(w.labels)-1)))
		case in.opens():
			w.write(in)
			w.labels = append(w.labels, label{})
		case in.op == opEnd:
			w.close()
		default:
			w.write(in)
		}
	}
}

// writeJump may set the resume local for a branch that is not taken, since only a table reads it.
func (w *flowWriter) writeJump(branch opcode, block int) {
	depth, p := w.route(block)
	w.write(w.naming(block, p)...)
	w.write(with(branch, int64(depth)))
}
