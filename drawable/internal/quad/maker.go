// Package quad turns a placed rectangle of texels into the [render.Quad] and the
// [render.Detail] that every renderer draws alike: corners snapped to the sub-pixel grid,
// whole-number edges and a fixed-point mapping, all measured from the quad's own anchor.
//
// A rectangle goes one of three ways. An image that is only moved is a copy. One that is
// scaled or mirrored is upright, and needs a mapping. Any other needs edges too.
package quad

import (
	"image"
	"math"
	"math/bits"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/render"
)

// Texture is the texels that a quad shows.
type Texture struct {
	Image     uint32 // 0 for solid white
	Src       render.Box
	Flip      Flip
	Transpose bool // swaps x and y, before Flip
}

// Flip mirrors a texture.
type Flip uint8

// FlipX swaps left and right, and FlipY top and bottom.
const (
	FlipX Flip = 1 << iota
	FlipY
)

// Flipping does not move an image. It mirrors it about its own (0, 0), which then lies on the other side.

// Corner returns where an image's own (0, 0) lies, measured from its origin.
func (f Flip) Corner(origin, size geom.Vec) geom.Vec {
	corner := geom.Vec{}.Minus(origin.Times(size))
	if f&FlipX != 0 {
		corner.X += size.X
	}
	if f&FlipY != 0 {
		corner.Y += size.Y
	}
	return corner
}

// Before returns the matrix that mirrors and then applies m.
func (f Flip) Before(m geom.Matrix) geom.Matrix {
	if f&FlipX != 0 {
		m.XX, m.YX = -m.XX, -m.YX
	}
	if f&FlipY != 0 {
		m.XY, m.YY = -m.XY, -m.YY
	}
	return m
}

// All returns the area of all its texels.
func (t Texture) All() geom.Area { return geom.Sized(geom.V(float64(t.Src.Dx()), float64(t.Src.Dy()))) }

// oriented returns uv with its corners swapped as t says, so that the first is the texel
// position at the top left of the quad.
func (t Texture) oriented(uv geom.Area) geom.Area {
	flipX, flipY := t.Flip&FlipX != 0, t.Flip&FlipY != 0
	if t.Transpose {
		flipX, flipY = flipY, flipX
	}
	if flipX {
		uv.X0, uv.X1 = uv.X1, uv.X0
	}
	if flipY {
		uv.Y0, uv.Y1 = uv.Y1, uv.Y0
	}
	return uv
}

// fractionBits returns the Shift of a mapping over so many texels: all the bits that they leave.
func fractionBits(texels int) uint32 { return uint32(30 - bits.Len(uint(texels-1))) }

// unitOf returns one texel, in a mapping with so many fraction bits.
func unitOf(shift uint32) float64 { return float64(int64(1) << (shift % 64)) }

// shift returns the fraction bits for a quad that shows the positions uv of t.
func (t Texture) shift(uv geom.Area) uint32 {
	if t.Image != 0 {
		return fractionBits(max(t.Src.Dx(), t.Src.Dy()))
	}
	return fractionBits(int(min(farthest(uv), mostTexels)) + 1)
}

// mostTexels leaves the 9 fraction bits that a mapping needs.
const mostTexels = 1<<21 - 1

func farthest(uv geom.Area) float64 {
	return max(math.Abs(uv.X0), math.Abs(uv.Y0), math.Abs(uv.X1), math.Abs(uv.Y1))
}

// Style is what happens to a quad's texels once they are sampled.
type Style struct {
	Color    render.Pixel
	Blend    render.Blend
	Features render.Features // any of Linear, Recolored and Custom
	Recolors [2]render.Recolor
	Material uint32
}

// Window is the part of the screen that quads are made for.
type Window struct {
	Clip image.Rectangle
	// Wanted is the pixels that matter: the clip, or the one that is hit-tested.
	Wanted image.Rectangle
	// The offset is that of the batch, which is subtracted from anchors.
	OffsetX, OffsetY int32
}

// Maker makes quads. Its exported fields are its inputs, which the caller sets.
//
// Its methods return false, and write nothing, if the quad misses the wanted pixels.
// The quad and the detail that they overwrite must belong together, or both be zero.
type Maker struct {
	Style
	Window
	Pose   geom.Pose  // of the drawable
	Parent geom.Space // that Pose counts in
	// Plain turns off the short way for turned quads, which gives the same result.
	Plain bool

	overflowed bool
	corners    [4]geom.Vec
	outline    geom.Outline
	single     [1]Job
}

// Overflowed reports whether, since the last call, a quad was left out because a corner
// was not finite or absurdly far away.
func (m *Maker) Overflowed() bool {
	overflowed := m.overflowed
	m.overflowed = false
	return overflowed
}

// Copying reports whether an image that is drawn at its own size is only moved.
func (m *Maker) Copying() bool {
	return m.Features == 0 && m.Pose.M == geom.Identity() && m.Parent.M == geom.Identity()
}

// Whole makes all of t, at its own size, with its corner at the drawable's own (0, 0).
func (m *Maker) Whole(q *render.Quad, d *render.Detail, t Texture) bool {
	if m.Copying() {
		return m.Copy(q, m.Pose.Base(&m.Parent), t.Image, t.Src)
	}
	all := t.All()
	return m.Rect(q, d, all, t, all)
}

// Copy makes a plain copy, if Copying holds. The corner counts from the parent's near point.
func (m *Maker) Copy(q *render.Quad, corner geom.Vec, img uint32, src render.Box) bool {
	at := corner.Plus(m.Parent.At)
	if !geom.NearScreen(at) {
		m.overflowed = m.overflowed || !geom.Finite(at.X+at.Y)
		return false
	}
	x, y := geom.PixelAfter(at.X), geom.PixelAfter(at.Y)
	if !geom.Reaches(x, y, src.Dx(), src.Dy(), &m.Wanted) {
		return false
	}
	m.place(q, x, y, src.Dx(), src.Dy())
	q.Src, q.Image, q.Features = src, img, 0
	return true
}

// Rect makes the quad that stretches the texels uv of t over the area a of the drawable's own space.
func (m *Maker) Rect(q *render.Quad, d *render.Detail, a geom.Area, t Texture, uv geom.Area) bool {
	if a.Empty() {
		return false
	}
	uv = t.oriented(uv)
	m.Pose.Corners(&m.corners, a, &m.Parent)
	if !t.Transpose {
		if outcome := m.small(q, d, t, uv); outcome != Unsettled {
			return outcome == Made
		}
	}
	return m.trace() && m.traced(q, d, t, uv, !m.outline.Upright())
}

// small makes the quad of m.corners as a job, if it is small and near the screen.
func (m *Maker) small(q *render.Quad, d *render.Detail, t Texture, uv geom.Area) Outcome {
	j := &m.single[0]
	j.Quad, j.Detail = q, d
	j.Src, j.Image, j.Color, j.Blend, j.Features = t.Src, t.Image, m.Color, m.Blend, m.features(t)
	j.corners, j.uv = m.corners, uv
	if j.Features&render.Mapped != 0 {
		j.shift = t.shift(uv)
	}
	switch {
	case m.Pose.M.Upright() && m.Parent.M.Upright():
		j.Outcome = isUpright
		m.makeUpright(m.single[:])
	case m.Plain || t.Image == 0 && j.Features&render.Mapped != 0 && farthest(uv) > mostTexels:
		j.Outcome = Unsettled
	default:
		j.Outcome = isTurned
		m.makeTurned(m.single[:])
	}
	if j.Outcome == Made && j.Features&(render.Recolored|render.Custom) != 0 {
		m.addStyle(d)
	}
	return j.Outcome
}

// Mask makes the quad that shows all of t over a, with no edges. The clip has those, and
// with a second set rounding could leave some pixels unmasked.
func (m *Maker) Mask(q *render.Quad, d *render.Detail, a geom.Area, t Texture) bool {
	m.Pose.Corners(&m.corners, a, &m.Parent)
	return m.trace() && m.traced(q, d, t, t.All(), false)
}

// Picture makes the quad that shows t, texel for pixel, with its first texel at the given pixel.
func (m *Maker) Picture(q *render.Quad, d *render.Detail, at image.Point, t Texture) {
	m.place(q, at.X, at.Y, t.Src.Dx(), t.Src.Dy())
	m.dress(q, d, t, m.Features&^render.Linear)
}

// Pixel makes a quad of one pixel, which shows the point of t at the given fractions of its size.
func (m *Maker) Pixel(q *render.Quad, d *render.Detail, at image.Point, t Texture, fraction geom.Vec) {
	uv := t.oriented(t.All())
	if t.Transpose {
		fraction = geom.V(fraction.Y, fraction.X)
	}
	position := uv.Min().Plus(uv.Size().Times(fraction))
	m.place(q, at.X, at.Y, 1, 1)
	m.dress(q, d, t, m.features(t))
	shift := t.shift(uv)
	unit := unitOf(shift)
	d.Mapping.Shift = shift
	d.Mapping.U = render.Plane{Origin: geom.FixedPoint(position.X, unit)}
	d.Mapping.V = render.Plane{Origin: geom.FixedPoint(position.Y, unit)}
}

func (m *Maker) place(q *render.Quad, x, y, width, height int) {
	m.setBox(q, x, y, width, height)
	q.Color, q.Blend = m.Color, m.Blend
}

func (m *Maker) setBox(q *render.Quad, x, y, width, height int) {
	q.X, q.Y = int32(x)-m.OffsetX, int32(y)-m.OffsetY
	q.W, q.H = uint16(width), uint16(height)
}

// features returns those of a quad that stretches t. A solid one needs no mapping, unless
// a shader wants to know where in it each pixel is.
func (m *Maker) features(t Texture) render.Features {
	if t.Image != 0 {
		return m.Features | render.Mapped
	}
	features := m.Features&^render.Linear | render.Solid
	if features&render.Custom != 0 {
		features |= render.Mapped
	}
	return features
}

// dress gives q its texture and its features, and d what the style puts there.
func (m *Maker) dress(q *render.Quad, d *render.Detail, t Texture, features render.Features) {
	// With the same features as before, the fields that they do not use are zero already.
	if features != q.Features {
		*d = render.Detail{}
	}
	q.Src, q.Image, q.Features = t.Src, t.Image, features
	m.addStyle(d)
}

func (m *Maker) addStyle(d *render.Detail) {
	if m.Features&render.Recolored != 0 {
		d.Recolors = m.Recolors
	}
	if m.Features&render.Custom != 0 {
		d.Material = m.Material
		d.Scale = m.scale()
	}
}

// scale returns the pixels of the screen to one of the drawable's own.
func (m *Maker) scale() float32 {
	area := math.Abs(m.Parent.M.Determinant() * m.Pose.M.Determinant())
	if !geom.Finite(area) {
		return 0
	}
	return float32(min(math.Sqrt(area), math.MaxFloat32))
}

// onlyMoves reports whether a mapping steps one texel for each pixel.
func onlyMoves(m *render.Mapping) bool {
	one := int32(1) << (m.Shift % 32)
	return m.U.StepX == one && m.V.StepY == one && m.U.StepY == 0 && m.V.StepX == 0
}

// simplify makes q a plain copy if its mapping only moves the image by whole texels.
func simplify(q *render.Quad, d *render.Detail) {
	mapping := &d.Mapping
	// A shader must go on seeing all of the image.
	if !onlyMoves(mapping) || q.Features&render.Custom != 0 {
		return
	}
	one := int32(1) << mapping.Shift
	onCentres := mapping.U.Origin&(one-1) == one/2 && mapping.V.Origin&(one-1) == one/2
	if q.Features&render.Linear != 0 && !onCentres {
		return
	}
	x, y := int(mapping.U.Origin>>mapping.Shift), int(mapping.V.Origin>>mapping.Shift)
	if x < 0 || y < 0 || x+int(q.W) > q.Src.Dx() || y+int(q.H) > q.Src.Dy() {
		return
	}
	left, top := q.Src.X0+uint16(x), q.Src.Y0+uint16(y)
	q.Src = render.Box{X0: left, Y0: top, X1: left + q.W, Y1: top + q.H}
	q.Features &^= render.Mapped | render.Linear
	*mapping = render.Mapping{}
}
