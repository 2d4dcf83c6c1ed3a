package render

// Narrow cuts each of rows down to the pixels inside all of d's edges. The first
// row is at dy from the anchor, and the spans count x with the anchor at
// anchorX. It agrees with [Detail.Covers], for spans that do not start below 0.
// A span that ends up empty may have X1 below X0.
func (d *Detail) Narrow(rows []Span, anchorX, dy int) {
	for _, e := range &d.Edges {
		c := e.C + int64(e.B)*int64(dy) - int64(e.A)*int64(anchorX)
		if e.A == 0 {
			for i := range rows {
				if c < 0 {
					rows[i].X1 = 0
				}
				c += int64(e.B)
			}
			continue
		}
		// The edge's value is a whole number, so with a half added it is never 0 at a
		// pixel, and is further from 0 than any rounding error here. Truncating is
		// flooring wherever the result is not clamped anyway.
		inverse := -1 / float64(e.A)
		first, step := float64((float64(c)+0.5)*inverse)+1, float64(e.B)*inverse
		if e.A > 0 {
			for i := range rows {
				rows[i].X0 = int32(min(max(int64(first+float64(float64(i)*step)), int64(rows[i].X0)), 1<<30))
			}
		} else {
			for i := range rows {
				rows[i].X1 = int32(max(min(int64(first+float64(float64(i)*step)), int64(rows[i].X1)), 0))
			}
		}
	}
}
