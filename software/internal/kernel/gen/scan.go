package main

// spans gives the first pixel and the end of some rows, in the window. row counts
// from the rectangle's top, and rows is that for each lane.
type spans func(k *kernel, row, rows *value) (start, end *value)

func listedSpans(k *kernel, row, rows *value) (start, end *value) {
	start, end = edgeSpans(k, row, rows)
	listed := func(name string) *value { return k.load(opLoad, k.element(k.field(name), row)) }
	return k.do(opVMax, start, listed("Starts")), k.do(opVMin, end, listed("Ends"))
}

func edgeSpans(k *kernel, _, rows *value) (start, end *value) {
	one := k.splat(1)
	before, last := k.splat(0), k.do(opVSub, k.splatField("W"), one)
	for edge := range 4 {
		term := func(i int) *value { return k.fromJob(opSplatField, vector, "Edges", 20*edge+4*i) }
		dividend, slope := k.do(opVAdd, term(0), k.do(opVMul, rows, term(1))), term(2)
		// The nearest whole quotient is the floor or one above it, wherever it is small
		// enough to matter, and the sign of the remainder tells which.
		q := k.do(opRound, k.float(dividend).div(real{k, k.emit(instr{op: opToFloat, in: []*value{slope}}, vector)}).v)
		q = k.do(opVAdd, q, k.by(opVSar, k.do(opVSub, dividend, k.do(opVMul, q, slope)), 31))
		before, last = k.do(opVMin, before, k.do(opVMax, q, term(3))), k.do(opVMin, last, k.do(opVMax, q, term(4)))
	}
	return k.do(opVSub, k.splatField("X"), before), k.do(opVAdd, k.do(opVAdd, last, one), k.splatField("X"))
}

// both returns a & b & c.
func (k *kernel) both(a, b, c *value) *value {
	if k.wide {
		return k.pure(instr{op: opLogic, in: []*value{a, b, c}, imm: 0x80}, vector)
	}
	return k.do(opVAnd, k.do(opVAnd, a, b), c)
}

// without returns a &^ (b & c).
func (k *kernel) without(a, b, c *value) *value {
	if k.wide {
		return k.pure(instr{op: opLogic, in: []*value{a, b, c}, imm: 0x70}, vector)
	}
	return k.do(opVAndNot, a, k.do(opVAnd, b, c))
}

// scan works on one row in each lane, a column at a time. With no spans it keeps to Inside.
func scan(spansOf spans, planes bool) func(*kernel) {
	return func(k *kernel) {
		firstRun := k.slice("Runs", "RunAt")
		firstColumn, endColumn, firstOpen := k.columns()
		left := k.to(vector, opSplat, k.by(opShl, firstColumn, 4))
		firstPlace := k.do(opVOr, k.by(opVShl, k.do(opVAdd, k.iota(), k.splatField("Y")), 24), k.by(opVShl, left, 12))

		out, row, rows := k.variable(firstRun), k.variable(k.number(0)), k.variable(k.iota())
		rowPlace := k.variable(firstPlace)
		k.repeat(func() {
			inRect := k.by(opVSar, k.do(opVSub, rows, k.splatField("H")), 31)
			var start, end, plane *value
			if spansOf != nil {
				start, end = spansOf(k, row, rows)
				start, end = k.do(opVSub, start, left), k.do(opVAnd, k.do(opVSub, end, left), inRect)
			}
			if planes {
				plane = k.do(opAdd, row, k.field("PlaneAt"))
			}
			place, open, column := k.variable(rowPlace), k.element(firstOpen, row), k.variable(firstColumn)
			k.repeat(func() {
				wasOpen := k.load(opLoad, open)
				var shown *value
				if spansOf == nil {
					shown = k.both(k.load(opSplatAt, k.element(k.field("Inside"), column)), inRect, wasOpen)
				} else {
					from := func(x *value) *value { return k.do(opVShlBy, k.splat(-1), k.clamp(x, k.splat(runWidth))) }
					shown = k.do(opVAnd, k.do(opVAndNot, from(start), from(end)), wasOpen)
					k.update(start, opVSub, k.splat(runWidth))
					k.update(end, opVSub, k.splat(runWidth))
				}
				closing := k.splatField("Closing")
				if planes {
					bits := func(name string, shift *value) *value {
						return k.do(opVShrBy, k.load(opLoad, k.element(k.field(name), plane)), shift)
					}
					// With nothing to close, the solid bits are shifted right out.
					shift := k.splatField("PlaneShift")
					shown = k.do(opVAnd, shown, bits("Visible", shift))
					closing = bits("Solid", k.do(opVOr, shift, k.do(opVAndNot, k.splat(32), closing)))
					k.update(plane, opAdd, k.field("PlaneStride"))
				}
				k.effect(opStore, open, k.without(wasOpen, shown, closing))
				k.effect(opCompress, out, k.do(opVOr, shown, place), k.to(mask, opOverlap, shown, shown))

				k.update(place, opVAdd, k.splat(1<<16))
				k.advance(open, k.field("OpenStride"))
				k.updateBy(column, opPlus, 1)
			}, opJumpLess, column, endColumn)
			k.update(rows, opVAdd, k.splat(k.lanes))
			k.update(rowPlace, opVAdd, k.splat(k.lanes<<24))
			k.updateBy(row, opPlus, k.lanes)
		}, opJumpLess, row, k.field("H"))
		k.setField("Count", k.by(opShr, k.do(opSub, out, firstRun), 2))
	}
}

// columns returns those that the job's rectangle touches, and the address of its first word in Open.
func (k *kernel) columns() (first, end, open *value) {
	first = k.by(opShr, k.field("X"), 4)
	end = k.by(opShr, k.by(opPlus, k.do(opAdd, k.field("X"), k.field("W")), runWidth-1), 4)
	return first, end, k.pixelAt(k.field("Open"), "OpenStride", k.field("Y"), first)
}

func anyOpen(k *kernel) {
	firstColumn, endColumn, firstOpen := k.columns()
	all, row, rows := k.variable(k.splat(0)), k.variable(k.number(0)), k.variable(k.iota())
	k.repeat(func() {
		inRect := k.by(opVSar, k.do(opVSub, rows, k.splatField("H")), 31)
		open, column := k.element(firstOpen, row), k.variable(firstColumn)
		k.repeat(func() {
			k.update(all, opVOr, k.do(opVAnd, k.load(opLoad, open), inRect))
			k.advance(open, k.field("OpenStride"))
			k.updateBy(column, opPlus, 1)
		}, opJumpLess, column, endColumn)
		k.update(rows, opVAdd, k.splat(k.lanes))
		k.updateBy(row, opPlus, k.lanes)
	}, opJumpLess, row, k.field("H"))
	k.setField("Count", k.do(opFlag, k.to(scalar, opBitsOf, k.to(mask, opOverlap, all, all))))
}

// classify returns a bit for each of a run's pixels that is clear, and for each that is opaque.
func (k *kernel) classify(load func(first int) *value) (clear, solid *value) {
	for i := 0; i < runWidth; i += k.lanes {
		alphas := k.by(opVShr, load(i), 24)
		gather := func(bits *value, alpha int) *value {
			more := k.to(scalar, opBitsOf, k.to(mask, opEqual, alphas, k.splat(alpha)))
			if i == 0 {
				return more
			}
			return k.do(opOr, bits, k.by(opShl, more, i))
		}
		clear, solid = gather(clear, 0), gather(solid, 255)
	}
	return clear, solid
}

func classifyRow(k *kernel) {
	k.eachRun(func(out, pixels *value) {
		clear, solid := k.classify(func(i int) *value { return k.load(opLoad, k.by(opPlus, pixels, 4*i)) })
		k.effect(opStore32, out, k.do(opOr, k.do(opAndNot, k.number(0xffff), clear), k.by(opShl, solid, runWidth)))
	})
}

func closeOpaque(k *kernel) {
	kept := k.variable(k.number(0))
	k.eachRun(func(address, packed *value) {
		out := k.element(k.slice("Packed", "PackedAt"), k.by(opShl, kept, 4))
		var pieces []*value
		clear, solid := k.classify(func(i int) *value {
			pixels := k.load(opLoad, k.by(opPlus, packed, 4*i))
			pieces = append(pieces, pixels)
			k.effect(opStore, k.by(opPlus, out, 4*i), pixels)
			return pixels
		})
		run := k.load(opLoad32, address)
		x, y := k.place(run)
		open := k.pixelAt(k.field("Open"), "OpenStride", y, k.by(opShr, x, 4))
		solid = k.do(opAnd, solid, run)
		k.effect(opStore32, open, k.do(opAndNot, k.load(opLoad32, open), solid))
		dst := k.pixelAt(k.field("Dst"), "DstStride", x, y)
		for i, pixels := range pieces {
			lanes, to := k.to(mask, opMaskOf, k.by(opShr, solid, i*k.lanes)), k.offset(dst, 4*i*k.lanes)
			if k.wide {
				k.effect(opStoreMasked, to, pixels, lanes)
			} else {
				k.effect(opStoreMerged, to, pixels, lanes, k.load(opLoad, to))
			}
		}
		run = k.do(opAndNot, run, k.do(opOr, clear, solid))
		k.effect(opStore32, k.element(k.slice("Runs", "RunAt"), kept), run)
		k.update(kept, opAdd, k.do(opFlag, k.by(opKeep, run, 0xffff)))
	})
	k.setField("Count", kept)
}
