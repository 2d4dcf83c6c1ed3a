package main

import (
	"math"

	"github.com/multiplane2d/multiplane/render"
)

const none = 0x80

// pick rearranges the four bytes of each pixel.
func (k *kernel) pick(p *value, order ...byte) *value { return k.do(opShuffle, p, k.pattern(order...)) }

func (k *kernel) pattern(order ...byte) *value {
	var indices []byte
	for pixel := range byte(4) {
		for _, i := range order {
			indices = append(indices, i+4*pixel)
		}
	}
	return k.pure(instr{op: opPattern, name: string(indices)}, vector)
}

// halves is a pixel in 16-bit lanes: red and blue, and green and alpha.
type halves [2]*value

func (k *kernel) halvesVariable() halves {
	return halves{k.variable(k.splat(0)), k.variable(k.splat(0))}
}

func (k *kernel) assignHalves(v, from halves) {
	k.assign(v[0], from[0])
	k.assign(v[1], from[1])
}

func (k *kernel) split(p *value) halves {
	return halves{k.do(opVAnd, p, k.splat(0x00ff00ff)), k.by(opShr16, p, 8)}
}

func (k *kernel) join(h halves) *value {
	if k.wide {
		return k.do(opJoin16, h[0], h[1], k.to(mask, opHighBytes), k.pattern(0, 0, 2, 2))
	}
	return k.do(opVOr, h[0], k.by(opShl16, h[1], 8))
}

func (k *kernel) timesHalves(p *value, f halves) *value {
	h := k.split(p)
	for i := range h {
		product := k.do(opAdd16, k.do(opMul16, h[i], f[i]), k.splat(0x00800080))
		h[i] = k.do(opMulHigh16, product, k.splat(0x01010101))
	}
	return k.join(h)
}

// times is render.Pixel.Times.
func (k *kernel) times(p, f *value) *value {
	if k.x86 {
		return k.timesHalves(p, k.split(f))
	}
	return k.do(opMulBytes, p, f)
}

// scale multiplies p by the alpha of q.
func (k *kernel) scale(p, q *value) *value {
	if k.x86 {
		alpha := k.pick(q, 3, none, 3, none)
		return k.timesHalves(p, halves{alpha, alpha})
	}
	return k.do(opMulBytes, p, k.pick(q, 3, 3, 3, 3))
}

// weight prepares a weight of 0 to 256 for lerp. It is negated because +256
// would not fit once shifted, and -256 does.
func (k *kernel) weight(w *value) *value {
	return k.pick(k.by(opVShl, k.do(opVSub, k.splat(0), w), 7), 0, 1, 0, 1)
}

// lerp is render.Lerp.
func (k *kernel) lerp(a, b halves, weight *value) (mixed halves) {
	for i := range mixed {
		mixed[i] = k.do(opAdd16, a[i], k.do(opMulRound16, k.do(opSub16, a[i], b[i]), weight))
	}
	return mixed
}

// recolor is render.Recolor.Apply.
func (k *kernel) recolor(p *value) *value {
	level := k.do(opVAnd, k.pick(p, 3, 3, 3, 3), k.splatField("LevelByAlpha"))
	for channel := range byte(3) {
		level = k.do(opMaxBytes, level, k.pick(p, channel, channel, channel, channel))
	}
	level = k.do(opSubBytes, level, k.scale(k.pick(k.splatField("Dim"), 0, 0, 0, 0), p))
	colors := k.splat(0x00ffffff)
	goal := k.do(opVOr, k.do(opVAnd, k.scale(k.splatField("Toward"), level), colors), k.do(opVAndNot, p, colors))
	return k.join(k.lerp(k.split(p), k.split(goal), k.weight(k.splatField("Weight"))))
}

// blend is kernel.Blend.
func (k *kernel) blend(mode render.Blend, s, d *value) *value {
	inverse := func() *value { return k.do(opVXor, s, k.splat(-1)) }
	switch mode {
	case render.Normal:
		return k.do(opVAdd, s, k.scale(d, inverse()))
	case render.Add:
		return k.do(opAddBytes, s, d)
	case render.Erase:
		return k.scale(d, inverse())
	case render.Keep:
		return k.scale(d, s)
	case render.Copy:
		return s
	case render.CopyRGB:
		return k.withAlpha(s, d)
	case render.CopyAlpha:
		return k.withAlpha(d, s)
	}
	sa, da := k.channel(s, 3), k.channel(d, 3)
	to8 := func(x real) *value { return x.mul(k.real(1.0 / 255)).whole() }
	noS, noD := k.real(255).sub(sa), k.real(255).sub(da)
	alpha := to8(sa.mul(k.real(255)).add(da.mul(noS)))
	return k.pack(alpha, func(i int) *value {
		sc, dc := k.channel(s, i), k.channel(d, i)
		return k.do(opVMin, to8(k.mixed(mode, sc, sa, dc, da).add(sc.mul(noD).add(dc.mul(noS)))), alpha)
	})
}

func (k *kernel) pack(alpha *value, color func(i int) *value) *value {
	p := alpha
	for i := 2; i >= 0; i-- {
		p = k.do(opVOr, k.by(opVShl, p, 8), color(i))
	}
	return p
}

func (k *kernel) withAlpha(p, q *value) *value {
	alpha, divisor := k.channel(q, 3), k.channel(p, 3).max(k.real(1))
	return k.pack(k.by(opVShr, q, 24), func(i int) *value { return k.channel(p, i).mul(alpha).div(divisor).whole() })
}

// mixed is the function of that name in package kernel. Steps that are not exact
// come in the same order as there.
func (k *kernel) mixed(mode render.Blend, s, sa, d, da real) real {
	const tiny = 1.0 / (1 << 20)
	twice := func(x real) real { return x.add(x) }
	switch mode {
	case render.Multiply:
		return s.mul(d)
	case render.Screen:
		return s.mul(da).add(d.mul(sa.sub(s)))
	case render.Overlay:
		return k.mixed(render.HardLight, d, da, s, sa)
	case render.Darken:
		return s.mul(da).min(d.mul(sa))
	case render.Lighten:
		return s.mul(da).max(d.mul(sa))
	case render.ColorDodge:
		return sa.mul(da).min(d.mul(sa).mul(sa).div(sa.sub(s).max(k.real(tiny))))
	case render.ColorBurn:
		both := sa.mul(da)
		return both.sub(both.min(da.sub(d).mul(sa).mul(sa).div(s.max(k.real(tiny)))))
	case render.HardLight:
		return twice(s).atMost(sa, twice(s).mul(d), sa.mul(da).sub(twice(da.sub(d)).mul(sa.sub(s))))
	case render.SoftLight:
		m := d.div(da.max(k.real(1)))
		lift := m.atMost(k.real(0.25), k.real(16).mul(m).sub(k.real(12)).mul(m).add(k.real(3)).mul(m), m.sqrt().sub(m))
		lift = twice(s).atMost(sa, m.mul(k.real(1).sub(m)), lift)
		return d.mul(sa).add(da.mul(twice(s).sub(sa)).mul(lift))
	case render.Difference:
		gap := s.mul(da).sub(d.mul(sa))
		return gap.max(k.real(0).sub(gap))
	case render.Exclusion:
		return s.mul(da.sub(d)).add(d.mul(sa.sub(s)))
	case render.Subtract:
		return d.mul(sa).sub(s.mul(da)).max(k.real(0))
	case render.LinearBurn:
		return d.mul(sa).sub(sa.sub(s).mul(da)).max(k.real(0))
	}
	panic("no description of blend mode " + mode.String())
}

// real is a vector of float32, with methods so that formulas read in order.
type real struct {
	k *kernel
	v *value
}

func (k *kernel) real(x float32) real { return real{k, k.splat(int(math.Float32bits(x)))} }
func (k *kernel) float(v *value) real { return real{k, k.do(opToFloat, v)} }

func (k *kernel) channel(p *value, i int) real { return k.float(k.pick(p, byte(i), none, none, none)) }

func (a real) with(o op, b real) real { return real{a.k, a.k.do(o, a.v, b.v)} }
func (a real) add(b real) real        { return a.with(opFAdd, b) }
func (a real) sub(b real) real        { return a.with(opFSub, b) }
func (a real) mul(b real) real        { return a.with(opFMul, b) }
func (a real) div(b real) real        { return a.with(opFDiv, b) }
func (a real) min(b real) real        { return a.with(opFMin, b) }
func (a real) max(b real) real        { return a.with(opFMax, b) }
func (a real) sqrt() real             { return real{a.k, a.k.do(opFSqrt, a.v)} }

// whole rounds halves upward.
func (a real) whole() *value { return a.k.do(opTruncate, a.add(a.k.real(0.5)).v) }

// atMost is then where a <= b, and otherwise elsewhere.
func (a real) atMost(b, then, otherwise real) real {
	return real{a.k, a.k.do(opSelect, then.v, otherwise.v, a.k.to(mask, opFAtMost, a.v, b.v))}
}
