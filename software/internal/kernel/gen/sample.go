package main

// sampler fills Packed.
func sampler(sample func(p piece) *value) func(*kernel) {
	return func(k *kernel) { k.eachPiece(func(p piece) { k.effect(opStore, p.packed, sample(p)) }) }
}

func fetch(p piece) *value { return p.k.load(opLoadMasked, p.src(), p.mask()) }

func (k *kernel) clamp(v, limit *value) *value {
	return k.do(opVMin, k.do(opVMax, v, k.splat(0)), limit)
}

// texel is one axis of render.Mapping.Nearest.
func (k *kernel) texel(position *value, last string) *value {
	return k.clamp(k.do(opVSarBy, position, k.splatField("Shift")), k.splatField(last))
}

// fineBits is how many fraction bits a position has for linear sampling.
const fineBits = 8

// fine is one axis of render.Mapping.Linear.
func (k *kernel) fine(position *value, last string) *value {
	shift := k.do(opVSub, k.splatField("Shift"), k.splat(fineBits))
	half := k.do(opVShlBy, k.splat(1<<fineBits/2), shift)
	return k.clamp(k.do(opVSarBy, k.do(opVSub, position, half), shift), k.by(opVShl, k.splatField(last), fineBits))
}

// mixDown mixes two rows by the fraction of a fine position.
func (k *kernel) mixDown(upper, lower halves, v *value) *value {
	return k.join(k.lerp(upper, lower, k.weight(k.do(opVAnd, v, k.splat(1<<fineBits-1)))))
}

func (k *kernel) rowStart(y *value) *value { return k.do(opVMul, y, k.splatField("SrcStride")) }

func nearest(p piece) *value {
	k := p.k
	index := k.do(opVAdd, k.rowStart(k.texel(p.plane("V", 0), "LastY")), k.texel(p.plane("U", 0), "LastX"))
	return k.load(opGather, k.slice("Src", "SrcAt"), index)
}

// leftmost returns, in every lane, the least U of a piece.
func (p piece) leftmost() *value {
	k := p.k
	across := k.do(opVMul, k.fromJob(opSplatField, vector, "U", planeStepX), k.splat(k.lanes-1))
	return k.do(opVAdd, p.planeStart("U", 0), k.do(opVMin, across, k.splat(0)))
}

// rowAt returns the address of the texel whose index is in the first lane.
func (k *kernel) rowAt(index *value) *value {
	return k.element(k.slice("Src", "SrcAt"), k.to(scalar, opFirstLane, index))
}

// window reads the texels of a piece that all lie within a few vectors of one row,
// by loading those and permuting them.
type window struct {
	k       *kernel
	vectors int
	last    *value // the last texel that may be read
	first   *value // the first that is, in every lane
}

func (k *kernel) window(vectors int, leftmost, last *value) window {
	first := k.do(opVMin, leftmost, k.do(opVMax, k.do(opVSub, last, k.splat(vectors*k.lanes-1)), k.splat(0)))
	return window{k, vectors, last, first}
}

// within returns the place in the window of the texels at x.
func (w window) within(x *value) *value { return w.k.do(opVSub, x, w.first) }

// texels returns those at x within the window that begins at address.
func (w window) texels(address, x *value) (texels *value) {
	k := w.k
	for i := range w.vectors {
		before := k.splat(i*k.lanes - 1)
		// The mask matters only in an image narrower than the window, where first is 0.
		inImage := k.to(mask, opGreater, w.last, k.do(opVAdd, k.iota(), before))
		more := k.do(opPermute, k.load(opLoadMasked, k.by(opPlus, address, 4*i*k.lanes), inImage), x)
		if i > 0 {
			more = k.do(opSelect, more, texels, k.to(mask, opGreater, x, before))
		}
		texels = more
	}
	return texels
}

func nearestRow(vectors int) func(piece) *value {
	return func(p piece) *value {
		k := p.k
		w := k.window(vectors, k.texel(p.leftmost(), "LastX"), k.splatField("LastX"))
		start := k.rowStart(k.texel(p.planeStart("V", 0), "LastY"))
		return w.texels(k.rowAt(k.do(opVAdd, start, w.first)), w.within(k.texel(p.plane("U", 0), "LastX")))
	}
}

// mixRows mixes the two rows round v, each of which comes from sampleRow.
func (k *kernel) mixRows(v *value, sampleRow func(start *value) halves) *value {
	v = k.fine(v, "LastY")
	y := k.by(opVShr, v, fineBits)
	top := sampleRow(k.rowStart(y))
	bottom := sampleRow(k.rowStart(k.do(opVMin, k.do(opVAdd, y, k.splat(1)), k.splatField("LastY"))))
	return k.mixDown(top, bottom, v)
}

// pairAt returns the left one of the two texels round u, and the right one's weight.
// At the last texel it gives the one before with a weight of 256, so that the pair
// never reaches outside the image.
func (k *kernel) pairAt(u *value) (left, weight *value) {
	u = k.fine(u, "LastX")
	left = k.do(opVMin, k.by(opVShr, u, fineBits), k.do(opVSub, k.splatField("LastX"), k.splat(1)))
	return left, k.weight(k.do(opVSub, u, k.by(opVShl, left, fineBits)))
}

func linear(p piece) *value {
	k := p.k
	x, weight := k.pairAt(p.plane("U", 0))
	return k.mixRows(p.plane("V", 0), func(start *value) halves {
		left, right := k.gatherPairs(k.slice("Src", "SrcAt"), k.do(opVAdd, start, x))
		return k.lerp(k.split(left), k.split(right), weight)
	})
}

func linearColumn(p piece) *value {
	k := p.k
	return k.mixRows(p.plane("V", 0), func(start *value) halves {
		return k.split(k.load(opGather, k.slice("Src", "SrcAt"), start))
	})
}

// linearRow works out the columns and their weights once for each stack. It keeps the two rows
// that it last mixed across, since the next piece often needs one of them or both.
func linearRow(vectors int) func(*kernel) {
	return func(k *kernel) {
		k.eachStack(func(top piece) func(piece) {
			x, weight := k.pairAt(top.plane("U", 0))
			w := k.window(vectors, k.by(opVShr, k.fine(top.leftmost(), "LastX"), fineBits), k.do(opVSub, k.splatField("LastX"), k.splat(1)))
			x = w.within(x)
			inFirstRow := k.rowAt(w.first)
			mixAcross := func(y *value) halves {
				address := k.element(inFirstRow, k.do(opMul, y, k.field("SrcStride")))
				return k.lerp(k.split(w.texels(address, x)), k.split(w.texels(k.by(opPlus, address, 4), x)), weight)
			}

			upper, lower := k.halvesVariable(), k.halvesVariable()
			// No row is at this y or next to it, so the first piece mixes both of its own.
			const noRow = 1 << 30
			upperY := k.variable(k.number(noRow))
			return func(p piece) {
				v := k.fine(p.planeStart("V", 0), "LastY")
				y := k.by(opShr, k.to(scalar, opFirstLane, v), fineBits)
				moved := k.do(opSub, y, upperY)
				k.unless(opJumpZero, []*value{moved}, func() {
					k.unless(opJumpZero, []*value{k.by(opPlus, moved, -1)}, func() { k.assignHalves(lower, mixAcross(y)) })
					k.assignHalves(upper, lower)
					k.assignHalves(lower, mixAcross(k.do(opMin, k.by(opPlus, y, 1), k.fromJob(opField32, scalar, "LastY", 0))))
					k.assign(upperY, y)
				})
				k.effect(opStore, p.packed, k.mixDown(upper, lower, v))
			}
		})
	}
}
