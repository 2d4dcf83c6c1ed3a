package main

const runWidth = 16

// A rectangle is done row by row from these widths on. A copy waits for memory, which
// likes rows, and a blend for arithmetic. See the workloads world and translucent.
const wideBlend, wideCopy = 80, 33

// access reads and writes one vector of a row, or only the lanes in part.
type access struct {
	k    *kernel
	part *value
}

func (a access) load(address *value) *value {
	if a.part == nil {
		return a.k.load(opLoad, address)
	}
	return a.k.load(opLoadMasked, address, a.part)
}

func (a access) store(address, v *value) {
	if a.part == nil {
		a.k.effect(opStore, address, v)
	} else {
		a.k.effect(opStoreMasked, address, v, a.part)
	}
}

// eachOfRow runs body for each vector of a row of W pixels. It passes copies of
// the row's addresses, which it moves along. The last vector is masked, so there
// is no scalar tail and nothing outside the row is touched.
func (k *kernel) eachOfRow(dst, src *value, body func(a access, dst, src *value)) {
	rest := k.by(opKeep, k.field("W"), k.lanes-1)
	whole := k.do(opSub, k.field("W"), rest)
	dst, src = k.variable(dst), k.variable(src)
	k.unless(opJumpZero, []*value{whole}, func() {
		end := k.element(dst, whole)
		k.repeat(func() {
			body(access{k, nil}, dst, src)
			k.updateBy(dst, opPlus, 4*k.lanes)
			k.updateBy(src, opPlus, 4*k.lanes)
		}, opJumpLess, dst, end)
	})
	k.unless(opJumpZero, []*value{rest}, func() {
		body(access{k, k.to(mask, opGreater, k.to(vector, opSplat, rest), k.iota())}, dst, src)
	})
}

// eachOfRect runs body for each vector of the job's rectangle. A narrow one is
// done a column at a time, which makes the inner loop the long one. The processor
// cannot foresee those reads, so with prefetch each asks for a line of the next source.
func (k *kernel) eachOfRect(wide int, prefetch bool, body func(a access, dst, src *value)) {
	eachRow := func(dst, src *value, body func(dst, src *value)) {
		dstStride, srcStride := k.by(opShl, k.field("DstStride"), 2), k.by(opShl, k.field("SrcStride"), 2)
		dst, src = k.variable(dst), k.variable(src)
		end := k.do(opAdd, dst, k.do(opMul, dstStride, k.field("H")))
		k.repeat(func() {
			body(dst, src)
			k.update(dst, opAdd, dstStride)
			k.update(src, opAdd, srcStride)
		}, opJumpLess, dst, end)
	}
	dst, src := k.pixelAt(k.field("Dst"), "DstStride", k.field("X"), k.field("Y")), k.slice("Src", "SrcAt")
	toNext := k.do(opSub, k.field("Next"), src)
	k.unless(opJumpLess, []*value{k.field("W"), k.number(wide)}, func() {
		eachRow(dst, src, func(dst, src *value) { k.eachOfRow(dst, src, body) })
	})
	k.unless(opJumpLess, []*value{k.number(wide - 1), k.field("W")}, func() {
		k.eachOfRow(dst, src, func(a access, dst, src *value) {
			eachRow(dst, src, func(dst, src *value) {
				if prefetch {
					k.effect(opPrefetch, k.do(opAdd, src, toNext))
				}
				body(a, dst, src)
			})
		})
	})
}

func (k *kernel) pixelAt(base *value, stride string, x, y *value) *value {
	return k.element(base, k.do(opAdd, k.do(opMul, y, k.field(stride)), x))
}

// piece is one vector of a run.
type piece struct {
	k      *kernel
	x, y   *value
	bits   *value // the run's mask from this piece on, and more above it
	packed *value // its address in Packed
}

func (p piece) mask() *value { return p.k.to(mask, opMaskOf, p.bits) }
func (p piece) dst() *value  { return p.k.pixelAt(p.k.field("Dst"), "DstStride", p.x, p.y) }
func (p piece) src() *value  { return p.k.pixelAt(p.k.slice("Src", "SrcAt"), "SrcStride", p.x, p.y) }

// eachRun runs body with the address of each run, and of its pixels in Packed.
func (k *kernel) eachRun(body func(run, packed *value)) {
	first := k.slice("Runs", "RunAt")
	run, packed := k.variable(first), k.variable(k.slice("Packed", "PackedAt"))
	k.repeat(func() {
		body(run, packed)
		k.updateBy(run, opPlus, 4)
		k.updateBy(packed, opPlus, 4*runWidth)
	}, opJumpLess, run, k.element(first, k.field("Count")))
}

// place returns the pixel at which a run begins.
func (k *kernel) place(run *value) (x, y *value) {
	return k.by(opKeep, k.by(opShr, run, 12), 0xff0), k.by(opShr, run, 24)
}

// eachPiece runs body for each vector of each run.
func (k *kernel) eachPiece(body func(piece)) {
	k.eachRun(func(run, packed *value) {
		bits := k.load(opLoad32, run)
		x, y := k.place(bits)
		if k.lanes == runWidth {
			body(piece{k, x, y, bits, packed})
			return
		}
		p, end := piece{k, x, y, bits, k.variable(packed)}, k.by(opPlus, x, runWidth)
		k.repeat(func() {
			body(p)
			k.updateBy(x, opPlus, k.lanes)
			k.updateBy(bits, opShr, k.lanes)
			k.updateBy(p.packed, opPlus, 4*k.lanes)
		}, opJumpLess, x, end)
	})
}

// eachStack is eachPiece for a kernel whose work is partly the same all down a column. A stack is
// the pieces at one x in runs that follow one another in the list, which is how scans list them.
// begin is given the top piece of each stack, and returns the body for all its pieces. No piece has a mask.
func (k *kernel) eachStack(begin func(top piece) (body func(piece))) {
	first := k.slice("Runs", "RunAt")
	end := k.element(first, k.field("Count"))
	top, run := k.variable(first), k.variable(first)
	placeAt := func(run *value) (x, y *value) { return k.place(k.load(opLoad32, run)) }
	k.repeat(func() {
		inRun := k.variable(k.number(0))
		k.repeat(func() {
			left, topY := placeAt(top)
			body := begin(piece{k: k, x: k.do(opAdd, left, inRun), y: topY})
			// A run has 4 bytes in Runs, and 16 pixels in Packed.
			pixelsBefore := k.do(opAdd, k.by(opShl, k.do(opSub, top, first), 2), inRun)
			packed := k.variable(k.element(k.slice("Packed", "PackedAt"), pixelsBefore))
			k.assign(run, top)

			next, done := k.newLabel("next"), k.newLabel("done")
			k.mark(next)
			_, y := placeAt(run)
			body(piece{k: k, x: k.do(opAdd, left, inRun), y: y, packed: packed})
			k.updateBy(run, opPlus, 4)
			k.updateBy(packed, opPlus, 4*runWidth)
			k.jump(opJumpZero, done, k.do(opSub, end, run))
			nextLeft, _ := placeAt(run)
			k.jump(opJumpZero, next, k.do(opSub, nextLeft, left))
			k.mark(done)
			k.updateBy(inRun, opPlus, k.lanes)
		}, opJumpLess, inRun, k.number(runWidth))
		k.assign(top, run)
	}, opJumpLess, top, end)
}

// plane returns the values, over a piece, of the render.Plane at an offset in a field.
func (p piece) plane(field string, offset int) *value {
	k := p.k
	steps := k.do(opVMul, k.iota(), k.fromJob(opSplatField, vector, field, offset+planeStepX))
	return k.do(opVAdd, p.planeStart(field, offset), steps)
}

// planeStart is the first lane of plane, in every lane.
func (p piece) planeStart(field string, offset int) *value {
	k := p.k
	term := func(at int) *value { return k.fromJob(opField32, scalar, field, offset+at) }
	return k.to(vector, opSplat, k.do(opAdd, k.do(opAdd, k.do(opMul, p.x, term(planeStepX)), k.do(opMul, p.y, term(planeStepY))), term(planeOrigin)))
}

// The layout of a render.Plane.
const planeOrigin, planeStepX, planeStepY = 0, 4, 8
