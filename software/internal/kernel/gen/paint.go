package main

import "github.com/multiplane2d/multiplane/render"

// source gives a direct kernel its pixels; load reads them from the image.
type source func(k *kernel, load func() *value) *value

func imageSource(_ *kernel, load func() *value) *value { return load() }
func flatSource(k *kernel, _ func() *value) *value     { return k.splatField("Color") }

func coloredSource(k *kernel, load func() *value) *value {
	return k.times(load(), k.splatField("Color"))
}

// modeOf returns the blend mode of one of ops.
func modeOf(op string) render.Blend {
	return map[string]render.Blend{"Over": render.Normal, "Add": render.Add, "Copy": render.Copy, "Cutout": render.Normal}[op]
}

// apply puts the pixels s on the destination by one of ops.
func (a access) apply(op string, dst, s *value) {
	k := a.k
	switch {
	case op == "Copy":
		a.store(dst, s)
	case op == "Cutout" && k.wide: // the lanes outside a part were read as clear
		k.effect(opStoreMasked, dst, s, k.to(mask, opOverlap, s, s))
	case op == "Cutout":
		a.store(dst, k.do(opSelect, s, a.load(dst), k.opaqueLanes(s)))
	default:
		a.store(dst, k.blend(modeOf(op), s, a.load(dst)))
	}
}

// opaqueLanes is for pixels that are opaque or clear. AVX2 looks only at a mask's top bit.
func (k *kernel) opaqueLanes(s *value) *value {
	if k.x86 {
		return s
	}
	return k.to(mask, opOverlap, s, s)
}

func blendRect(from source, op string, prefetch bool) func(*kernel) {
	wide := wideBlend
	if op == "Copy" {
		wide = wideCopy
	}
	return func(k *kernel) {
		k.eachOfRect(wide, prefetch, func(a access, dst, src *value) {
			a.apply(op, dst, from(k, func() *value { return a.load(src) }))
		})
	}
}

func overSparse(k *kernel) {
	k.eachOfRect(wideBlend, false, func(a access, dst, src *value) {
		s, alphas := a.load(src), k.splat(0xff000000)
		anyAlpha := func(p *value) []*value { return []*value{k.to(scalar, opBitsOf, k.to(mask, opOverlap, p, alphas))} }
		k.unless(opJumpZero, anyAlpha(s), func() {
			k.unless(opJumpZero, anyAlpha(k.do(opVXor, s, k.splat(-1))), func() {
				k.assign(s, k.blend(render.Normal, s, a.load(dst)))
			})
			a.store(dst, s)
		})
	})
}

func (p piece) blend(mode render.Blend, s, inRun *value) {
	dst := p.dst()
	d := p.k.load(opLoad, dst)
	p.k.effect(opStoreMerged, dst, p.k.blend(mode, s, d), inRun, d)
}

func blendRuns(from source, op string) func(*kernel) {
	return func(k *kernel) {
		k.eachPiece(func(p piece) {
			inRun := p.mask()
			p.blend(modeOf(op), from(k, func() *value { return k.load(opLoadMasked, p.src(), inRun) }), inRun)
		})
	}
}

func blendPacked(mode render.Blend) func(*kernel) {
	return func(k *kernel) {
		k.eachPiece(func(p piece) { p.blend(mode, k.load(opLoad, p.packed), p.mask()) })
	}
}

// effect changes Packed in place.
func effect(change func(p piece, pixels *value) *value) func(*kernel) {
	return func(k *kernel) {
		k.eachPiece(func(p piece) { k.effect(opStore, p.packed, change(p, k.load(opLoad, p.packed))) })
	}
}

func multiply(p piece, pixels *value) *value { return p.k.times(pixels, p.k.splatField("Color")) }
func recolor(p piece, pixels *value) *value  { return p.k.recolor(pixels) }

// shade is render.Shade.At, times the pixels.
func shade(p piece, pixels *value) *value {
	k := p.k
	channel := func(i int, limit *value) *value { return k.clamp(k.by(opVSar, p.plane("Shade", 12*i), 16), limit) }
	alpha := channel(3, k.splat(255))
	return k.times(pixels, k.pack(alpha, func(i int) *value { return channel(i, alpha) }))
}

func scaleRow(enlarging bool) func(*kernel) {
	return func(k *kernel) {
		src := k.slice("Src", "SrcAt")
		order := k.do(opVAdd, k.pattern(0, 0, 0, 0), k.splatField("Order"))
		k.eachOfRow(k.field("Dst"), k.field("Columns"), func(a access, dst, columns *value) {
			from := k.load(opLoad, columns)
			var pixels *value
			if enlarging {
				first := k.load(opLoad32, columns)
				pixels = k.do(opPermute, k.load(opLoad, k.element(src, first)), k.do(opVSub, from, k.to(vector, opSplat, first)))
			} else {
				pixels = k.load(opGather, src, from)
			}
			a.store(dst, k.do(opShuffle, pixels, order))
		})
	}
}
