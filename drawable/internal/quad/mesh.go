package quad

import (
	"math"
	"math/bits"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/render"
)

// MaxMeshSpan is the most pixels across that a mesh may be on the screen.
const MaxMeshSpan = 1 << meshSpanBits

const meshSpanBits = 19

// Mesh is what placing a [render.Geometry] needs to know of it.
type Mesh struct {
	Geometry uint32
	Bounds   geom.Area
	// Unit is the powers of two that its positions are fractions of.
	Unit geom.Vec
}

// Mesh makes the quad that places a geometry. It makes none for one that is too wide.
func (m *Maker) Mesh(q *render.Quad, d *render.Detail, mesh *Mesh, t Texture) (made, tooWide bool) {
	m.Pose.Corners(&m.corners, mesh.Bounds, &m.Parent)
	if !m.trace() {
		return false, false
	}
	matrix := m.Parent.M.After(m.Pose.M)
	size := matrix.Abs().Apply(mesh.Bounds.Size())
	span := max(size.X, size.Y)
	if !(span <= MaxMeshSpan) {
		return false, true
	}

	box := m.outline.Box()
	m.place(q, box.Min.X, box.Min.Y, box.Dx(), box.Dy())
	m.dress(q, d, t, m.features(t)&^render.Mapped|render.Meshed)
	d.Geometry = mesh.Geometry

	// A geometry's unit is under twice its size, which leaves each term below 2^30.
	shift := uint32(meshSpanBits - min(bits.Len(uint(span)), meshSpanBits))
	pixel := float64(uint32(geom.Subpixels) << shift)
	// Positions run to 2^30 and the product is divided by 2^32, which the 4 makes up for.
	step := func(x, unit float64) int32 { return int32(math.Round(float64(x*unit) * (4 * pixel))) }
	origin := func(x float64) int32 {
		halfSubpixel := float64(pixel / (2 * geom.Subpixels))
		return int32(math.Floor(float64(x*pixel) + halfSubpixel))
	}
	corner := m.corners[0].Minus(geom.AreaOf(box).Min())
	d.Mapping = render.Mapping{
		U:     render.Plane{Origin: origin(corner.X), StepX: step(matrix.XX, mesh.Unit.X), StepY: step(matrix.XY, mesh.Unit.Y)},
		V:     render.Plane{Origin: origin(corner.Y), StepX: step(matrix.YX, mesh.Unit.X), StepY: step(matrix.YY, mesh.Unit.Y)},
		Shift: shift,
	}
	return true, false
}
