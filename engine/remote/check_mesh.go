package remote

import (
	"math"
	"slices"

	"github.com/multiplane2d/multiplane/render"
)

const mostPosition = 1 << 30

// extent sums up the longer side of each triangle's box, and its square. That bounds
// the work of drawing a geometry anywhere, without placing every triangle in every frame.
type extent struct{ sides, squares float64 }

func (s *store) checkMesh(d *render.Detail, box render.Box, total *load) error {
	f := &s.frame
	if !has(f.Geometries, d.Geometry) || f.Geometries[d.Geometry].Version == 0 {
		return malformed("geometry %d does not exist", d.Geometry)
	}
	g, held := &f.Geometries[d.Geometry], &s.geometries[d.Geometry]
	f.Requires |= render.CapMeshes
	if !held.checked {
		if problem := geometryProblem(g); problem != "" {
			return malformed("geometry %d %s", d.Geometry, problem)
		}
		held.checked = true
		held.extent = extentOf(g)
	}
	n := float64(g.Triangles())
	pixels, rows := n*float64(box.Dx()*box.Dy()), n*float64(box.Dy())
	across, steadyAcross := stretch(d.Mapping.U, d.Mapping.Shift)
	down, steadyDown := stretch(d.Mapping.V, d.Mapping.Shift)
	if e := held.extent; steadyAcross && steadyDown {
		// Rounding makes a box less than 2 pixels larger each way.
		pixels = min(pixels, across*down*e.squares+2*(across+down)*e.sides+4*n)
		rows = min(rows, down*e.sides+2*n)
	}
	total.add(int64(n), drawnTriangleBytes, int64(pixels), int64(rows))
	return nil
}

// stretch returns the most pixels that a unit of a geometry spans along one axis. It
// returns false if the arithmetic may wrap, which can tear a triangle to any size.
func stretch(p render.Plane, shift uint32) (float64, bool) {
	x, y := float64(p.StepX)/(1<<32), float64(p.StepY)/(1<<32)
	low := float64(p.Origin) + (min(x, 0)+min(y, 0))*mostPosition
	high := float64(p.Origin) + (max(x, 0)+max(y, 0))*mostPosition
	steady := low > math.MinInt32+1 && high < math.MaxInt32-1
	const subpixelBits = 8
	return math.Ldexp(math.Abs(x)+math.Abs(y), -subpixelBits-int(shift)), steady
}

func geometryProblem(g *render.Geometry) string {
	vertices := len(g.Positions.Words) / 2
	switch {
	case len(g.Positions.Words)%2 != 0, len(g.UVs.Words) != 2*vertices, len(g.Indices.Words)%3 != 0,
		len(g.Colors.Words) != 0 && len(g.Colors.Words) != vertices,
		slices.ContainsFunc(g.Attributes, func(a render.Attribute) bool { return len(a.Values.Words) != a.Size*vertices }):
		return "has arrays whose lengths disagree"
	case g.UVShift < leastShift || g.UVShift > mostShift:
		return "has a shift out of range"
	case len(g.Indices.Words) > 0 && !has(g.Positions.Words[:vertices], slices.Max(g.Indices.Words)):
		return "names a vertex that does not exist"
	case vertices > 0 && slices.Max(g.Positions.Words) > mostPosition:
		return "has a position out of range"
	}
	return ""
}

func extentOf(g *render.Geometry) (e extent) {
	for i := range g.Triangles() {
		var x, y [3]uint32
		for k := range 3 {
			v := 3*i + k
			if len(g.Indices.Words) != 0 {
				v = int(g.Indices.Words[v])
			}
			x[k], y[k] = g.Positions.Words[2*v], g.Positions.Words[2*v+1]
		}
		width := slices.Max(x[:]) - slices.Min(x[:])
		height := slices.Max(y[:]) - slices.Min(y[:])
		side := float64(max(width, height))
		e.sides += side
		e.squares += side * side
	}
	return e
}
