package main

// This file describes the kernels of package coverage, which rasterises paths.

func coverageEntries() []entry {
	return []entry{
		{"Add", "Add", addLines},
		{"Paint", "Paint", paintCoverage("Copy", coloredLevel)},
		{"PaintWhite", "PaintWhite", paintCoverage("Copy", whiteLevel)},
		{"PaintOver", "PaintOver", paintCoverage("Over", coloredLevel)},
	}
}

// These are the constants of that package.
const (
	subpixelBits = 8
	subpixels    = 1 << subpixelBits
	areaBits     = 2*subpixelBits + 1
	wholeArea    = 1 << areaBits
	paddingStep  = 8
	lineSize     = 16
)

// line reads one coverage.Line.
type line struct {
	k       *kernel
	address *value
}

// The coordinates of a point.
const axisX, axisY = 0, 4

func (l line) number(end string, axis int) *value {
	return l.k.member(opField32, l.address, "Line_"+end, axis)
}

func (l line) splat(end string, axis int) *value {
	return l.k.emit(instr{op: opSplatField, in: []*value{l.address}, name: "Line_" + end, imm: axis}, vector)
}

// pixels returns the first pixel that the line touches along an axis, and the one after the last.
func (l line) pixels(axis int) (first, end *value) {
	k := l.k
	from, to := l.number("From", axis), l.number("To", axis)
	return k.by(opShr, k.do(opMin, from, to), subpixelBits), k.by(opShr, k.by(opPlus, k.do(opMax, from, to), subpixels-1), subpixelBits)
}

// addLines goes over the box round each line, with a column in each lane.
func addLines(k *kernel) {
	l := line{k, k.variable(k.field("Lines"))}
	lines := k.variable(k.fromJob(opField, scalar, "Lines", sliceLength))
	k.repeat(func() {
		column, end := l.pixels(axisX)
		column = k.do(opAndNot, column, k.number(k.lanes-1))
		k.unless(opJumpZero, []*value{k.do(opSub, end, column)}, func() {
			k.repeat(func() {
				l.addToColumns(column)
				k.updateBy(column, opPlus, k.lanes)
			}, opJumpLess, column, end)
		})
		k.updateBy(l.address, opPlus, lineSize)
		k.updateBy(lines, opPlus, -1)
	}, opJumpNonZero, lines)
}

// addToColumns does one vector of them. A lane that the line misses has no width, and adds nothing
// whatever its other numbers are.
func (l line) addToColumns(first *value) {
	k := l.k
	fromX, fromY := l.splat("From", axisX), l.splat("From", axisY)
	run := k.do(opVSub, l.splat("To", axisX), fromX)
	start, slope := k.float(fromY).add(k.real(0.5)), k.float(k.do(opVSub, l.splat("To", axisY), fromY)).div(k.float(run))
	left := k.do(opVSub, k.by(opVShl, k.do(opVAdd, k.to(vector, opSplat, first), k.iota()), subpixelBits), fromX)
	right := k.do(opVAdd, left, k.splat(subpixels))
	// The line enters a column and leaves it at these points, whose x counts from its start.
	point := func(x *value) (*value, *value) {
		x = k.do(opVMin, k.do(opVMax, x, left), right)
		return x, k.do(opTruncate, k.float(x).mul(slope).add(start).v)
	}
	x, y := point(k.splat(0))
	nextX, nextY := point(run)
	top := k.do(opVMin, y, nextY)
	width, height := k.do(opVSub, nextX, x), k.do(opVSub, k.do(opVMax, y, nextY), top)
	realHeight := k.float(height)
	widening := k.float(width).div(realHeight.max(k.real(1)))

	row, endRow := l.pixels(axisY)
	cells := k.pixelAt(k.field("Cells"), "Stride", first, row)
	firstDepth := k.do(opVSub, k.to(vector, opSplat, k.by(opShl, k.by(opPlus, row, 1), subpixelBits)), top)
	depth, wholeRow := k.float(firstDepth), k.by(opVShl, width, subpixelBits+1)
	trapezoid := k.do(opVMul, width, k.do(opVSub, k.do(opVAdd, firstDepth, firstDepth), height))
	area, covered := k.variable(k.splat(0)), k.variable(k.splat(0))
	add := func(nowCovered *value) {
		k.effect(opStore, cells, k.do(opVAdd, k.do(opVSub, nowCovered, covered), k.load(opLoad, cells)))
	}
	k.repeat(func() {
		inside := depth.max(k.real(0))
		triangle := k.do(opTruncate, inside.mul(widening).mul(inside).v)
		nowArea := k.do(opSelect, trapezoid, triangle, k.to(mask, opFAtMost, realHeight.v, depth.v))
		nowCovered := k.do(opVSub, nowArea, area)
		add(nowCovered)
		k.assign(area, nowArea)
		k.assign(covered, nowCovered)
		k.update(depth.v, opFAdd, k.real(subpixels).v)
		k.update(trapezoid, opVAdd, wholeRow)
		k.advance(cells, k.field("Stride"))
		k.updateBy(row, opPlus, 1)
	}, opJumpLess, row, endRow)
	add(wholeRow)
}

// These make pixels of levels from 0 to 255, which are in the place of a pixel's alpha.
func coloredLevel(k *kernel, level *value) *value { return k.scale(k.splatField("Color"), level) }
func whiteLevel(k *kernel, level *value) *value   { return k.pick(level, 3, 3, 3, 3) }

// paintCoverage puts pixels on the destination by one of ops.
func paintCoverage(op string, pixels func(k *kernel, level *value) *value) func(*kernel) {
	// The pixels are seldom in the cache, and those of the next path tend to follow them.
	const bytesAhead = 2048
	return func(k *kernel) {
		period, rows := k.splatField("Period"), k.variable(k.field("Height"))
		cells, pix := k.variable(k.field("Cells")), k.variable(k.field("Pix"))
		k.repeat(func() {
			x, columns := k.variable(k.number(0)), k.variable(k.iota())
			k.repeat(func() {
				a := access{k: k}
				if k.lanes > paddingStep {
					a.part = k.to(mask, opGreater, k.splatField("Width"), columns)
					k.update(columns, opVAdd, k.splat(k.lanes))
				}
				sum := k.do(opVAdd, k.load(opLoad, k.element(k.field("Sums"), x)), k.load(opLoad, k.element(cells, x)))
				k.effect(opStore, k.element(k.field("Sums"), x), sum)
				k.effect(opStore, k.element(cells, x), k.splat(0))
				rising := k.do(opVAnd, k.do(opVMax, sum, k.do(opVSub, k.splat(0), sum)), k.do(opVSub, period, k.splat(1)))
				area := k.do(opVMin, k.do(opVMin, rising, k.do(opVSub, period, rising)), k.splat(wholeArea))
				level := k.by(opVShl, k.do(opVAdd, k.do(opVMul, area, k.splat(255)), k.splat(wholeArea/2)), 24-areaBits)
				k.effect(opPrefetch, k.element(k.by(opPlus, pix, bytesAhead), x))
				a.apply(op, k.element(pix, x), pixels(k, level))
				k.updateBy(x, opPlus, k.lanes)
			}, opJumpLess, x, k.field("Width"))
			k.advance(cells, k.field("Stride"))
			k.advance(pix, k.field("PixStride"))
			k.updateBy(rows, opPlus, -1)
		}, opJumpNonZero, rows)
	}
}
