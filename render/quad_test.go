package render_test

import (
	"math/rand/v2"
	"testing"

	"github.com/multiplane2d/multiplane/render"
)

func TestNarrowAgreesWithCovers(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	const width = 40
	for range 4000 {
		var d render.Detail
		anchorX, dy := random.IntN(4096)-4000, random.IntN(4096)
		for i := range 1 + random.IntN(4) {
			size := int64(1) << random.IntN(31)
			a, b := random.Int64N(2*size+1)-size, random.Int64N(2*size+1)-size
			// Through a pixel of the rows or a hair from it, where rounding would show.
			c := -a*int64(random.IntN(width)-anchorX) - b*int64(dy+random.IntN(8)) + random.Int64N(3) - 1
			d.Edges[i] = render.Edge{A: int32(a), B: int32(b), C: c}
		}
		rows := make([]render.Span, 8)
		for i := range rows {
			rows[i].X1 = width
		}
		d.Narrow(rows, anchorX, dy)
		for y, row := range rows {
			for x := range int32(width) {
				if in := row.X0 <= x && x < row.X1; in != d.Covers(int(x)-anchorX, dy+y) {
					t.Fatalf("edges %v from (%d, %d): row %d is %v, and Covers disagrees at %d", d.Edges, anchorX, dy, y, row, x)
				}
			}
		}
	}
}

func TestMappingClampsToTheSource(t *testing.T) {
	// u = (dx - 2) / 4 and v = dy / 2, in a source of 2 by 2.
	m := render.Mapping{U: render.Plane{Origin: -1 << 15, StepX: 1 << 14}, V: render.Plane{StepY: 1 << 15}, Shift: 16}
	for _, c := range []struct {
		dx, dy  int
		nearest [2]int
		linear  [4]int
	}{
		{0, 0, [2]int{0, 0}, [4]int{0, 0, 0, 0}},
		{5, 1, [2]int{0, 0}, [4]int{0, 0, 64, 0}},
		{6, 2, [2]int{1, 1}, [4]int{0, 0, 128, 128}},
		{8, 3, [2]int{1, 1}, [4]int{1, 1, 0, 0}},
		{99, 99, [2]int{1, 1}, [4]int{1, 1, 0, 0}},
	} {
		if x, y := m.Nearest(c.dx, c.dy, 2, 2); [2]int{x, y} != c.nearest {
			t.Errorf("Nearest(%d, %d) = %d, %d, want %v", c.dx, c.dy, x, y, c.nearest)
		}
		if x, y, right, lower := m.Linear(c.dx, c.dy, 2, 2); [4]int{x, y, int(right), int(lower)} != c.linear {
			t.Errorf("Linear(%d, %d) = %d, %d, %d, %d, want %v", c.dx, c.dy, x, y, right, lower, c.linear)
		}
	}
}

// Blending relies on no channel exceeding alpha.
func TestSourcesStayPremultiplied(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	pixel := func(alpha uint32) render.Pixel { return (render.Pixel(random.Uint32()) | 255<<24).Scale(alpha) }
	for range 50_000 {
		var d render.Detail
		for i := range d.Recolors {
			d.Recolors[i] = render.Recolor{Toward: pixel(255), Weight: uint16(random.IntN(257)), Dim: uint8(random.IntN(256)), ByValue: random.IntN(2) == 0}
		}
		for i := range d.Shade {
			d.Shade[i].Origin = random.Int32N(400<<16) - 50<<16
		}
		texel := pixel(random.Uint32N(256))
		if got := d.Recolors[0].Apply(texel); got.Alpha() != texel.Alpha() {
			t.Fatalf("%+v turns %08x into %08x, with another alpha", d.Recolors[0], texel, got)
		}
		q := render.Quad{Color: pixel(random.Uint32N(256)), Features: render.Recolored | render.Shaded*render.Features(random.IntN(2))}
		if r, g, b, a := q.Source(&d, []render.Pixel{texel}, 1, 0, 0).Channels(); max(r, g, b) > a {
			t.Fatalf("%+v with %+v turns %08x into %d, %d, %d, %d", q, d, texel, r, g, b, a)
		}
	}
}
