package coverage

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/render"
)

// randomContour has long lines and short ones, some upright or level, some along the borders
// of pixels, and some outside a window of the given size.
func randomContour(random *rand.Rand, size image.Point) []geom.Vec {
	next := func(last float64, side int) float64 {
		anywhere := float64(side) * (1.2*random.Float64() - 0.1)
		return [...]float64{last, last + 3*random.NormFloat64(), anywhere, anywhere, float64(random.IntN(side + 1)), float64(side)}[random.IntN(6)]
	}
	points := []geom.Vec{{X: next(0, size.X), Y: next(0, size.Y)}}
	for range 2 + random.IntN([]int{8, 400}[random.IntN(8)/7]) {
		last := points[len(points)-1]
		points = append(points, geom.V(next(last.X, size.X), next(last.Y, size.Y)))
	}
	return append(points, points[0])
}

// All of the pixels are compared, so those round the window guard against stray writes.
func TestKernelsEqualTheirDefinition(t *testing.T) {
	if len(vectorSets()) == 0 {
		t.Skip("no vector kernels in this build")
	}
	for _, set := range vectorSets() {
		definition, twin := Rasterizer{Plain: true}, Rasterizer{kernels: set}
		for seed := range uint64(600) {
			random := rand.New(rand.NewPCG(seed, 1))
			w := Window{Size: image.Pt(1+random.IntN(70), 1+random.IntN(70)), Matrix: geom.Identity()}
			if seed%50 == 0 {
				w.Size.Y = 4096
			}
			contour, stride := randomContour(random, w.Size), Padded(w.Size.X)+random.IntN(9)
			brush := Brush{Color: render.Pixel(random.Uint32() | 0xff000000).Scale(min(random.Uint32N(400), 255)), EvenOdd: seed%2 == 1, Over: seed%3 == 1}
			if seed%5 < 2 {
				brush.Color = render.White
			}
			paint := func(z *Rasterizer) []render.Pixel {
				pix := slices.Repeat([]render.Pixel{0xc0204060}, stride*(w.Size.Y+1))
				z.Reset(&w, false)
				z.Lines(contour)
				z.Paint(pix, stride, brush)
				if slices.ContainsFunc(z.cells, func(cell int32) bool { return cell != 0 }) {
					t.Fatalf("%s leaves a cell set with seed %d", z.kernels.Name, seed)
				}
				return pix
			}
			if !slices.Equal(paint(&twin), paint(&definition)) {
				t.Fatalf("%s differs from Go with seed %d", set.Name, seed)
			}
		}
	}
}

// clipped returns the part of a polygon in which inside, which is linear, is not negative.
func clipped(polygon []geom.Vec, inside func(geom.Vec) float64) (part []geom.Vec) {
	for i, from := range polygon {
		to := polygon[(i+1)%len(polygon)]
		a, b := inside(from), inside(to)
		if a >= 0 {
			part = append(part, from)
		}
		if a >= 0 != (b >= 0) {
			part = append(part, from.Toward(to, a/(a-b)))
		}
	}
	return part
}

// areaInPixel cuts a polygon to a pixel, and takes the signed area of what is left.
func areaInPixel(polygon []geom.Vec, x, y float64) (area float64) {
	polygon = clipped(polygon, func(p geom.Vec) float64 { return p.X - x })
	polygon = clipped(polygon, func(p geom.Vec) float64 { return x + 1 - p.X })
	polygon = clipped(polygon, func(p geom.Vec) float64 { return p.Y - y })
	polygon = clipped(polygon, func(p geom.Vec) float64 { return y + 1 - p.Y })
	for i, p := range polygon {
		area += p.Cross(polygon[(i+1)%len(polygon)]) / 2
	}
	return area
}

func TestTrianglesCoverTheirExactAreas(t *testing.T) {
	var z Rasterizer
	for seed := range uint64(100) {
		random := rand.New(rand.NewPCG(seed, 2))
		w := Window{Size: image.Pt(1+random.IntN(70), 1+random.IntN(40)), Matrix: geom.Identity()}
		triangle, stride := randomContour(random, w.Size)[:3], Padded(w.Size.X)
		pix := make([]render.Pixel, stride*w.Size.Y)
		z.Reset(&w, false)
		z.Lines(append(triangle, triangle[0]))
		z.Paint(pix, stride, Brush{Color: render.White})
		for y := range w.Size.Y {
			for x, got := range pix[y*stride:][:w.Size.X] {
				// Rounding to sub-pixels moves each side by about one level.
				if want := 255 * math.Abs(areaInPixel(triangle, float64(x), float64(y))); math.Abs(float64(got.Alpha())-want) > 2 {
					t.Fatalf("seed %d: (%d, %d) has alpha %d, want %.1f", seed, x, y, got.Alpha(), want)
				}
			}
		}
	}
}
