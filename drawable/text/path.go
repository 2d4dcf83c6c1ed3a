package text

import (
	"image"
	"image/draw"

	"golang.org/x/image/vector"
)

const (
	// tileSide keeps the rasteriser on its fixed-point path, which it leaves for
	// larger sizes. The floating-point one differs between processors.
	tileSide = 512
	// maxStep bounds a line, along which the fixed-point path drifts.
	maxStep = 16 * pixel
	// maxSteps bounds the lines of one curve. It is enough for any glyph within the limit.
	maxSteps = MaxGlyphSide * pixel / maxStep
	// maxPoints bounds the memory that a damaged glyph can ask for.
	maxPoints = 1 << 18
)

type point struct{ x, y unit }

// path is contours of short straight lines. Curves are flattened here, in integers,
// because the rasteriser would do it with multiply-adds that some processors fuse.
type path struct {
	contours [][]point
	points   int
}

func (p *path) moveTo(to point) {
	p.close()
	p.contours = append(p.contours, []point{to})
}

func (p *path) close() {
	if n := len(p.contours); n > 0 {
		p.curveTo(p.contours[n-1][:1])
	}
}

// curveTo adds a Bézier curve of degree 1 to 3 from the last point.
func (p *path) curveTo(controls []point) {
	if p.points > maxPoints {
		return
	}
	if len(p.contours) == 0 {
		p.moveTo(point{})
	}
	contour := &p.contours[len(p.contours)-1]
	hull := [4]point{(*contour)[len(*contour)-1]}
	degree := copy(hull[1:], controls)
	var length unit
	for i := range degree {
		length += max(hull[i+1].x-hull[i].x, hull[i].x-hull[i+1].x, hull[i+1].y-hull[i].y, hull[i].y-hull[i+1].y)
	}
	steps := min(1+length/maxStep, maxSteps)
	// A curve strays from its chords by about length/steps².
	for degree > 1 && steps < maxSteps && steps*steps < length/4 {
		steps++
	}
	p.points += int(steps)
	for t := unit(1); t <= steps; t++ {
		h, divisor := hull, unit(1)
		for n := degree; n > 0; n-- {
			for i := range n {
				h[i] = point{h[i].x*(steps-t) + h[i+1].x*t, h[i].y*(steps-t) + h[i+1].y*t}
			}
			divisor *= steps
		}
		*contour = append(*contour, point{h[0].x / divisor, h[0].y / divisor})
	}
}

func (p *path) bounds() image.Rectangle {
	if len(p.contours) == 0 {
		return image.Rectangle{}
	}
	lo, hi := p.contours[0][0], p.contours[0][0]
	for _, contour := range p.contours {
		for _, q := range contour {
			lo, hi = point{min(lo.x, q.x), min(lo.y, q.y)}, point{max(hi.x, q.x), max(hi.y, q.y)}
		}
	}
	return image.Rect(lo.x.floor(), lo.y.floor(), hi.x.ceil(), hi.y.ceil())
}

// fill returns how much of each pixel the path covers, for text at its own size. Games' screenshot
// tests hold this rasteriser's rounding, so only scaled text goes through the one that paints paths.
func (p *path) fill() (*image.Alpha, error) {
	p.close()
	if p.points > maxPoints {
		return nil, overLimit("the number of points in a glyph", float64(p.points), maxPoints)
	}
	m, err := newMask(p.bounds())
	if err != nil {
		return nil, err
	}
	var z vector.Rasterizer
	for y := m.Rect.Min.Y; y < m.Rect.Max.Y; y += tileSide {
		for x := m.Rect.Min.X; x < m.Rect.Max.X; x += tileSide {
			tile := image.Rect(x, y, x+tileSide, y+tileSide).Intersect(m.Rect)
			local := func(q point) (float32, float32) {
				return float32(q.x-unit(x)*pixel) / float32(pixel), float32(q.y-unit(y)*pixel) / float32(pixel)
			}
			z.Reset(tile.Dx(), tile.Dy())
			z.DrawOp = draw.Src
			for _, contour := range p.contours {
				z.MoveTo(local(contour[0]))
				for _, q := range contour[1:] {
					z.LineTo(local(q))
				}
			}
			z.Draw(m, tile, image.Opaque, image.Point{})
		}
	}
	return m, nil
}
