package kernel

// spanMask returns the pixels from start up to end that lie in a column.
func spanMask(start, end, column int) uint32 {
	from, to := min(max(start-column*Width, 0), Width), min(max(end-column*Width, 0), Width)
	return ^uint32(0) << from &^ (^uint32(0) << to)
}

func scan(j *Job, span func(row int) (start, end int)) {
	runs := j.Runs[j.RunAt:j.RunAt]
	for row := range j.H {
		start, end := span(row)
		for column := start / Width; column*Width < end; column++ {
			open := &j.Open[column*j.OpenStride+j.Y+row]
			if mask := spanMask(start, end, column) & *open; mask != 0 {
				*open &^= mask & j.Closing
				runs = append(runs, newRun(column, j.Y+row, mask))
			}
		}
	}
	j.Count = len(runs)
}

func (j *Job) edgeSpan(row int) (start, end int) {
	before, last := int32(0), int32(j.W-1)
	for _, e := range &j.Edges {
		value := e.Value + e.Step*int32(row)
		q := value / e.Slope
		q += (value - q*e.Slope) >> 31
		before, last = min(before, max(q, e.Left)), min(last, max(q, e.Right))
	}
	return j.X - int(before), j.X + int(last) + 1
}

func (j *Job) listedSpan(row int) (start, end int) {
	start, end = j.edgeSpan(row)
	return max(start, int(j.Starts[row])), min(end, int(j.Ends[row]))
}

func classifyRuns(j *Job) {
	for i := range j.runs() {
		visible, solid := classify(j.packed(i)[:])
		j.runs()[i] = Run(visible | solid<<Width)
	}
}

func scanPlanes(j *Job) {
	runs, at, shift := j.Runs[j.RunAt:j.RunAt], j.PlaneAt, j.PlaneShift%32
	for column := j.X / Width; column*Width < j.X+j.W; column++ {
		inside := j.Inside[column]
		open := j.Open[column*j.OpenStride+j.Y:][:j.H]
		visible, solid := j.Visible[at:][:len(open)], j.Solid[at:][:len(open)]
		for row := range open {
			if mask := inside & open[row] & (visible[row] >> shift); mask != 0 {
				open[row] &^= mask & j.Closing & (solid[row] >> shift)
				runs = append(runs, newRun(column, j.Y+row, mask))
			}
		}
		at += j.PlaneStride
	}
	j.Count = len(runs)
}

func closeOpaque(j *Job) {
	kept := 0
	for i, r := range j.runs() {
		pix := *j.packed(i)
		visible, solid := classify(pix[:])
		j.Open[r.x()/Width*j.OpenStride+r.y()] &^= solid & uint32(r.mask())
		r &= 0xffff0000 | Run(visible)
		if r.mask() != 0 {
			j.Runs[j.RunAt+kept], *j.packed(kept) = r, pix
			kept++
		}
	}
	j.Count = kept
}
