package main

// ops names the values of kernel.Op, in order.
var ops = []string{"Over", "Add", "Copy", "Cutout"}

// spriteShift is log2 of the size of a kernel.Sprite, and of a kernel.Note.
const spriteShift = 4

// sprite reads one kernel.Sprite.
type sprite struct {
	k               *kernel
	address, texels *value
}

func (k *kernel) sprite(index *value) sprite {
	address := k.do(opAdd, k.by(opShl, index, spriteShift), k.field("Sprites"))
	return sprite{k, address, k.member(opField, address, "Sprite_Texels", 0)}
}

// member reads a field of the struct at an address.
func (k *kernel) member(o op, address *value, name string, offset int) *value {
	return k.emit(instr{op: o, in: []*value{address}, name: name, imm: offset}, scalar)
}

func (k *kernel) setMember(o op, address *value, name string, v *value) {
	k.body = append(k.body, instr{op: o, in: []*value{address, v}, name: name})
}

func (k *kernel) splatMember(address *value, name string) *value {
	return k.emit(instr{op: opSplatField, in: []*value{address}, name: name}, vector)
}

func (k *kernel) note(index *value) *value {
	return k.do(opAdd, k.by(opShl, index, spriteShift), k.field("Notes"))
}

// The sides of a render.Box.
const (
	sideLeft = iota
	sideTop
	sideRight
	sideBottom
)

func (s sprite) side(i int) *value { return s.k.member(opField16, s.address, "Sprite_Box", 2*i) }

func (s sprite) number(name string) *value { return s.k.member(opField32, s.texels, "Texels_"+name, 0) }

// cut returns the part of the sprite in the window, on the surface. It jumps to a label if there is none.
func (s sprite) cut(empty string) (x, y, w, h *value) {
	k := s.k
	x = k.do(opMax, s.side(sideLeft), k.field("Left"))
	w = k.do(opSub, k.do(opMin, s.side(sideRight), k.field("Right")), x)
	k.jump(opJumpLess, empty, w, k.number(1))
	y = k.do(opMax, s.side(sideTop), k.field("Top"))
	h = k.do(opSub, k.do(opMin, s.side(sideBottom), k.field("Bottom")), y)
	k.jump(opJumpLess, empty, h, k.number(1))
	return x, y, w, h
}

// column returns the texel column at x on the surface.
func (s sprite) column(x *value) *value {
	return s.k.do(opAdd, s.k.do(opSub, x, s.side(sideLeft)), s.number("X"))
}

// row returns the row at y on the surface, given the field that has the first row.
func (s sprite) row(y *value, first string) *value {
	return s.k.do(opAdd, s.k.do(opSub, y, s.side(sideTop)), s.number(first))
}

// texel returns the address of the texel at a pixel of the surface.
func (s sprite) texel(x, y *value) *value {
	k := s.k
	index := k.do(opAdd, k.do(opMul, s.row(y, "Y"), s.number("Stride")), s.column(x))
	return k.element(k.member(opField, s.texels, "Texels_Pix", 0), index)
}

func drawSprites(k *kernel) {
	next, done := k.newLabel("next"), k.newLabel("done")
	index := k.variable(k.field("SpriteAt"))
	k.repeat(func() {
		s := k.sprite(index)
		k.jump(opJumpZero, done, s.number("Listed"))
		x, y, w, h := s.cut(next)
		r := rectangle{k: k, src: s.texel(x, y), width: w, height: h}
		r.dst = k.pixelAt(k.field("Dst"), "DstStride", k.do(opSub, x, k.field("Origin")), k.do(opSub, y, k.field("Top")))
		r.srcStride = s.number("Stride")
		op := s.number("Op")
		for i, name := range ops {
			k.unless(opJumpLess, []*value{k.number(i), op}, func() {
				r.paint(func(a access, dst, src *value) { a.apply(name, dst, a.load(src)) })
				k.jump(opJump, next)
			})
		}
		k.mark(next)
		k.updateBy(index, opPlus, 1)
	}, opJumpLess, index, k.fromJob(opField, scalar, "Sprites", sliceLength))
	k.mark(done)
	k.setField("SpriteAt", index)
}

// sliceLength is the offset of a slice's length.
const sliceLength = 8

// rectangle is what remains to be painted of a sprite.
type rectangle struct {
	k                                  *kernel
	dst, src, srcStride, width, height *value
}

// stripVectors is the width of the strips that a sprite is painted in, from top to
// bottom. That makes the inner loop the long one, and gives most sprites one loop.
const stripVectors = 2

func (r rectangle) paint(body func(a access, dst, src *value)) {
	k := r.k
	rest, done := k.newLabel("rest"), k.newLabel("done")
	whole := k.number(stripVectors * k.lanes)
	k.jump(opJumpLess, rest, r.width, whole)
	k.repeat(func() {
		r.strip(stripVectors, nil, body)
		k.updateBy(r.dst, opPlus, 4*stripVectors*k.lanes)
		k.updateBy(r.src, opPlus, 4*stripVectors*k.lanes)
		k.updateBy(r.width, opPlus, -stripVectors*k.lanes)
	}, opJumpLess, k.number(stripVectors*k.lanes-1), r.width)
	k.jump(opJumpZero, done, r.width)
	k.mark(rest)
	for vectors := 1; vectors <= stripVectors; vectors++ {
		k.unless(opJumpLess, []*value{k.number(vectors * k.lanes), r.width}, func() {
			last := k.to(vector, opSplat, k.by(opPlus, r.width, -(vectors-1)*k.lanes))
			r.strip(vectors, k.to(mask, opGreater, last, k.iota()), body)
			k.jump(opJump, done)
		})
	}
	k.mark(done)
}

// strip paints some vectors of each row. The last has only the lanes in part, unless that is nil.
func (r rectangle) strip(vectors int, part *value, body func(a access, dst, src *value)) {
	k := r.k
	dst, src, rows := k.variable(r.dst), k.variable(r.src), k.variable(r.height)
	dstStride := k.variable(k.field("DstStride"))
	k.repeat(func() {
		for i := range vectors {
			a := access{k: k}
			if i == vectors-1 {
				a.part = part
			}
			body(a, k.offset(dst, 4*i*k.lanes), k.offset(src, 4*i*k.lanes))
		}
		k.advance(dst, dstStride)
		k.advance(src, r.srcStride)
		k.updateBy(rows, opPlus, -1)
	}, opJumpNonZero, rows)
}

func (k *kernel) offset(address *value, bytes int) *value {
	if bytes == 0 {
		return address
	}
	return k.by(opPlus, address, bytes)
}

// scanSprites is ScanPlanes for one sprite after another, from front to back.
func scanSprites(k *kernel) {
	top, done := k.newLabel("sprite"), k.newLabel("done")
	index, out := k.variable(k.field("SpriteAt")), k.variable(k.field("Runs"))
	k.advance(out, k.field("RunAt"))
	k.mark(top)
	k.jump(opJumpZero, done, index)
	lastStart := k.do(opSub, k.variable(k.fromJob(opField, scalar, "Runs", sliceLength)), k.number(spriteRuns))
	k.jump(opJumpLess, done, k.element(k.field("Runs"), lastStart), out)
	s := k.sprite(k.by(opPlus, index, -1))
	k.jump(opJumpZero, done, s.number("Listed"))
	k.updateBy(index, opPlus, -1)
	note := k.note(index)
	k.setMember(opSetField, note, "Note_Address", s.texel(k.field("Origin"), k.field("Top")))
	k.setMember(opSetField32, note, "Note_Stride", s.number("Stride"))
	k.setMember(opSetField32, note, "Note_Covering", s.number("Covering"))
	s.scan(k.to(vector, opSplat, index), out, top)
	k.jump(opJump, top)
	k.mark(done)
	k.setField("SpriteAt", index)
	k.setField("Count", k.do(opSub, k.by(opShr, k.do(opSub, out, k.field("Runs")), 2), k.field("RunAt")))
}

// spriteRuns is kernel.SpriteRuns.
const spriteRuns = 6*240 + 16

// scan lists a sprite's open runs at out, a column at a time with one row in each lane.
func (s sprite) scan(owner, out *value, empty string) {
	k := s.k
	x, y, width, height := s.cut(empty)
	skipped := k.by(opKeep, x, runWidth-1) // pixels of the first column
	x, width = k.do(opSub, x, skipped), k.do(opAdd, width, skipped)
	inside := k.do(opVShlBy, k.splat(-1), k.to(vector, opSplat, skipped))
	closing, heights := k.splatMember(s.texels, "Texels_Closing"), k.to(vector, opSplat, height)

	// This is Planes.Find.
	planes, from := k.member(opField, s.texels, "Texels_Planes", 0), k.by(opPlus, s.column(x), runWidth)
	shift := k.to(vector, opSplat, k.by(opKeep, from, runWidth-1))
	planeRow := s.row(y, "PlaneY")
	word := k.do(opAdd, k.do(opMul, k.by(opShr, from, 4), k.member(opField, planes, "Planes_Stride", 0)), planeRow)
	// With nothing to close, the solid bits are shifted right out.
	solidShift := k.do(opVOr, shift, k.do(opVAndNot, k.splat(32), closing))

	column, row := k.by(opShr, k.do(opSub, x, k.field("Origin")), 4), k.do(opSub, y, k.field("Top"))
	open := k.pixelAt(k.field("Open"), "OpenStride", row, column)
	firstPlace := k.to(vector, opSplat, k.do(opOr, k.by(opShl, row, 24), k.by(opShl, column, 16)))
	columnPlace := k.do(opVAdd, firstPlace, k.by(opVShl, k.iota(), 24))
	k.repeat(func() {
		beyond := k.do(opVShlBy, k.splat(-1), k.to(vector, opSplat, k.do(opMin, width, k.number(runWidth))))
		inColumn := k.do(opVAndNot, inside, beyond)
		visible := k.element(k.member(opField, planes, "Planes_Visible", 0), word)
		solid := k.element(k.member(opField, planes, "Planes_Solid", 0), word)
		place, row, pastEnd := k.variable(columnPlace), k.variable(k.number(0)), k.do(opVSub, k.iota(), heights)
		k.repeat(func() {
			wasOpen := k.load(opLoad, k.element(open, row))
			shown := k.both(inColumn, k.by(opVSar, pastEnd, 31), wasOpen)
			shown = k.do(opVAnd, shown, k.do(opVShrBy, k.load(opLoad, k.element(visible, row)), shift))
			closed := k.do(opVShrBy, k.load(opLoad, k.element(solid, row)), solidShift)
			k.effect(opStore, k.element(open, row), k.without(wasOpen, shown, closed))
			k.effect(opStore, k.ownerOf(out), owner)
			k.effect(opCompress, out, k.do(opVOr, shown, place), k.to(mask, opOverlap, shown, shown))

			k.update(place, opVAdd, k.splat(k.lanes<<24))
			k.update(pastEnd, opVAdd, k.splat(k.lanes))
			k.updateBy(row, opPlus, k.lanes)
		}, opJumpLess, row, height)
		k.assign(inside, k.splat(-1))
		k.update(columnPlace, opVAdd, k.splat(1<<16))
		k.advance(open, k.field("OpenStride"))
		k.update(word, opAdd, k.member(opField, planes, "Planes_Stride", 0))
		k.updateBy(width, opPlus, -runWidth)
	}, opJumpLess, k.number(0), width)
}

// ownerOf returns the address in Owners that goes with one in Runs.
func (k *kernel) ownerOf(run *value) *value {
	return k.do(opAdd, run, k.do(opSub, k.field("Owners"), k.field("Runs")))
}

// paintSprites has no branch that depends on a sprite, so the processor can run
// far ahead and wait for many cache lines at once.
func paintSprites(k *kernel) {
	first := k.slice("Runs", "RunAt")
	run := k.variable(k.element(first, k.field("Count")))
	k.repeat(func() {
		k.updateBy(run, opPlus, -4)
		bits, note := k.load(opLoad32, run), k.note(k.load(opLoad32, k.ownerOf(run)))
		x, y := k.place(bits)
		src := k.element(k.member(opField, note, "Note_Address", 0), k.do(opAdd, k.do(opMul, k.member(opField32, note, "Note_Stride", 0), y), x))
		dst, covering := k.pixelAt(k.field("Dst"), "DstStride", x, y), k.splatMember(note, "Note_Covering")
		for i := 0; i < runWidth; i += k.lanes {
			inRun := k.to(mask, opMaskOf, bits)
			// The pixels outside the run are read as clear, and so change nothing.
			texels := k.load(opLoadMasked, k.offset(src, 4*i), inRun)
			below := k.scale(k.load(opLoad, k.offset(dst, 4*i)), k.nand(texels, covering))
			k.effect(opStore, k.offset(dst, 4*i), k.do(opAddBytes, texels, below))
			bits = k.by(opShr, bits, k.lanes)
		}
	}, opJumpLess, first, run)
}

// nand returns ^(a & b).
func (k *kernel) nand(a, b *value) *value {
	if k.wide {
		return k.pure(instr{op: opLogic, in: []*value{b, a, a}, imm: 0x3f}, vector)
	}
	return k.do(opVXor, k.do(opVAnd, a, b), k.splat(-1))
}
