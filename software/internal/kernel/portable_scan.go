package kernel

import "math/bits"

// spanMask returns the pixels from start up to end that lie in a column.
func spanMask(start, end, column int) uint32 {
	from, to := min(max(start-column*Width, 0), Width), min(max(end-column*Width, 0), Width)
	return ^uint32(0) << from &^ (^uint32(0) << to)
}

// scanRow appends the open pixels of a row of the rectangle, from start up to end.
func (j *Job) scanRow(runs []Run, row, start, end int) []Run {
	if start >= end {
		return runs
	}
	y, first, last := j.Y+row, int(uint(start)/Width), int(uint(end-1)/Width)
	inside, at := uint32(WholeRun)<<(uint(start)%Width)&WholeRun, first*j.OpenStride+y
	for column := first; column <= last; column++ {
		if column == last {
			inside &= WholeRun >> (uint(-end) % Width)
		}
		if mask := inside & j.Open[at]; mask != 0 {
			j.Open[at] &^= mask & j.Closing
			runs = append(runs, newRun(column, y, mask))
		}
		inside = WholeRun
		at += j.OpenStride
	}
	return runs
}

func scanRect(j *Job) {
	runs := j.Runs[j.RunAt:j.RunAt]
	for row := range j.H {
		runs = j.scanRow(runs, row, j.X, j.X+j.W)
	}
	j.Count = len(runs)
}

func scanEdges(j *Job) { j.scanInsideEdges(false) }
func scanSpans(j *Job) { j.scanInsideEdges(true) }

func (j *Job) scanInsideEdges(listed bool) {
	// Each row keeps x from -before to last, counted from the rectangle's corner.
	var before, last [MaxRows]int32
	for row := range j.H {
		last[row] = int32(j.W - 1)
	}
	for _, e := range &j.Edges {
		if e.Left == Binds {
			e.limit(before[:j.H])
		}
		if e.Right == Binds {
			e.limit(last[:j.H])
		}
	}
	runs := j.Runs[j.RunAt:j.RunAt]
	for row := range j.H {
		start, end := j.X-int(before[row]), j.X+int(last[row])+1
		if listed {
			start, end = max(start, int(j.Starts[row])), min(end, int(j.Ends[row]))
		}
		runs = j.scanRow(runs, row, start, end)
	}
	j.Count = len(runs)
}

// limit lowers each row's value to the edge's quotient there. It steps the quotient
// and its remainder from row to row, since dividing for each would take far longer.
func (e Edge) limit(rows []int32) {
	quotient, remainder := floorDivide(e.Value, e.Slope)
	quotientStep, remainderStep := floorDivide(e.Step, e.Slope)
	for i := range rows {
		rows[i] = min(rows[i], quotient)
		remainder += remainderStep - e.Slope
		noCarry := remainder >> 31 // -1 if the sum was less than Slope, and otherwise 0
		remainder += e.Slope & noCarry
		quotient += quotientStep + 1 + noCarry
	}
}

func floorDivide(n, by int32) (quotient, remainder int32) {
	quotient, remainder = n/by, n%by
	if remainder < 0 {
		return quotient - 1, remainder + by
	}
	return quotient, remainder
}

func classifyRuns(j *Job) {
	for i := range j.runs() {
		visible, solid := classify(j.packed(i)[:])
		j.runs()[i] = Run(visible | solid<<Width)
	}
}

func scanPlanes(j *Job) {
	runs, at := j.Runs[j.RunAt:j.RunAt], j.PlaneAt
	for column := j.X / Width; column*Width < j.X+j.W; column++ {
		runs = j.scanColumn(runs, column, j.Inside[column], j.Closing, j.Visible[at:], j.Solid[at:], j.PlaneShift)
		at += j.PlaneStride
	}
	j.Count = len(runs)
}

// scanColumn appends the pixels of a column of the rectangle that are inside, open and visible.
func (j *Job) scanColumn(runs []Run, column int, inside, closing uint32, visible, solid []uint32, shift uint32) []Run {
	open := j.Open[column*j.OpenStride+j.Y:][:j.H]
	visible, solid, shift = visible[:len(open)], solid[:len(open)], shift%Width
	// An append in the loop would keep its variables out of registers.
	count, place := len(runs), newRun(column, j.Y, 0)
	runs = runs[:cap(runs)]
	for row, wasOpen := range open {
		if mask := inside & wasOpen & (visible[row] >> shift); mask != 0 {
			open[row] = wasOpen &^ (mask & closing & (solid[row] >> shift))
			runs[count] = place + newRun(0, row, mask)
			count++
		}
	}
	return runs[:count]
}

func anyOpen(j *Job) {
	j.Count = 0
	for column := j.X / Width; column*Width < j.X+j.W; column++ {
		for _, open := range j.Open[column*j.OpenStride+j.Y:][:j.H] {
			if open != 0 {
				j.Count = 1
				return
			}
		}
	}
}

func closeOpaque(j *Job) {
	kept := 0
	for i, r := range j.runs() {
		pix := j.packed(i)
		start, end := bits.TrailingZeros16(r.mask()), bits.Len16(r.mask())
		visible, solid := classify(pix[start:end])
		visible, solid = visible<<start&uint32(r.mask()), solid<<start&uint32(r.mask())
		j.Open[r.x()/Width*j.OpenStride+r.y()] &^= solid
		dst := j.Dst[r.y()*j.DstStride+r.x():]
		for x, n := range Run(solid).stretches {
			copy(dst[x:][:n], pix[x:])
		}
		if soft := visible &^ solid; soft != 0 {
			j.Runs[j.RunAt+kept], *j.packed(kept) = r&^WholeRun|Run(soft), *pix
			kept++
		}
	}
	j.Count = kept
}
