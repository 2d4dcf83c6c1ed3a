package rendertest

import (
	"image"
	"image/color"
	"math"
	"math/big"

	"github.com/multiplane2d/multiplane/drawable"
)

// placement is one sprite of a numbered image, under a camera at the middle of the screen.
type placement struct {
	size   image.Point
	props  drawable.Props
	zoom   drawable.Factor
	turn   float64
	onGrid bool // snapping moves no corner, so nothing about the picture is in doubt
}

// model works out a placement's picture from the rules of coverage and sampling,
// with complex numbers for points and big integers for edges.
type model struct {
	placement
	middle  complex128
	corners [4][2]*big.Int // in 1/256 pixel, clockwise
	// blur is how many pixels float64 may have misplaced an edge by. It is 0 unless
	// the corners are so far off that this could change how they snap.
	blur float64
}

func rotor(degrees float64) complex128 {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	if math.Mod(degrees, 90) == 0 {
		sin, cos = math.Round(sin), math.Round(cos)
	}
	return complex(cos, sin)
}

func stretch(z complex128, x, y float64) complex128 { return complex(real(z)*x, imag(z)*y) }

// flipped mirrors a point of the image as the props ask. It is its own inverse.
func (m *model) flipped(z complex128) complex128 {
	if m.props.Flip&drawable.FlipX != 0 {
		z = complex(float64(m.size.X)-real(z), imag(z))
	}
	if m.props.Flip&drawable.FlipY != 0 {
		z = complex(real(z), float64(m.size.Y)-imag(z))
	}
	return z
}

func (m *model) parts() (origin, pivot, camera complex128) {
	p := &m.props
	return complex(p.OriginX*float64(m.size.X), p.OriginY*float64(m.size.Y)),
		complex(p.PivotX*p.ScaleX.Value(), p.PivotY*p.ScaleY.Value()),
		rotor(-m.turn) * complex(m.zoom.Value(), 0)
}

func (m *model) toScreen(texel complex128) complex128 {
	p := &m.props
	origin, pivot, camera := m.parts()
	z := stretch(m.flipped(texel)-origin, p.ScaleX.Value(), p.ScaleY.Value())
	z = (z-pivot)*rotor(p.Rotation) + pivot + complex(p.X, p.Y)
	return (z-m.middle)*camera + m.middle
}

func (m *model) toTexel(z complex128) complex128 {
	p := &m.props
	origin, pivot, camera := m.parts()
	z = (z-m.middle)/camera + m.middle
	z = (z-complex(p.X, p.Y)-pivot)/rotor(p.Rotation) + pivot
	return m.flipped(stretch(z, 1/p.ScaleX.Value(), 1/p.ScaleY.Value()) + origin)
}

func (p placement) model(screen image.Point) *model {
	m := &model{placement: p, middle: complex(float64(screen.X)/2, float64(screen.Y)/2)}
	w, h := float64(p.size.X), float64(p.size.Y)
	texels := [4]complex128{0, complex(w, 0), complex(w, h), complex(0, h)}
	if imag((m.toScreen(texels[3])-m.toScreen(0))/(m.toScreen(texels[1])-m.toScreen(0))) < 0 { // mirrored
		texels[1], texels[3] = texels[3], texels[1]
	}
	for i, texel := range texels {
		z := m.toScreen(texel)
		for axis, at := range [2]float64{real(z), imag(z)} {
			m.corners[i][axis], _ = big.NewFloat(math.Floor(256*at + 0.5)).Int(nil)
			if far := math.Abs(at); far > 1e6 {
				m.blur = max(m.blur, 1.0/128+far*1e-13)
			}
		}
	}
	return m
}

// covers reports whether the centre of a pixel may be inside, and whether it may be outside.
func (m *model) covers(x, y int) (inside, outside bool) {
	inside = true
	var dx, dy, px, py big.Int
	for i, from := range m.corners {
		to := m.corners[(i+1)%4]
		dx.Sub(to[0], from[0])
		dy.Sub(to[1], from[1])
		px.Sub(px.SetInt64(int64(256*x+128)), from[0])
		py.Sub(py.SetInt64(int64(256*y+128)), from[1])
		side, _ := py.Sub(py.Mul(&py, &dx), px.Mul(&px, &dy)).Float64()
		run, _ := dx.Float64()
		rise, _ := dy.Float64()
		leftOrTop := rise < 0 || rise == 0 && run > 0
		if math.Abs(side) < 256*m.blur*math.Hypot(run, rise) {
			outside = true
		} else if side < 0 || side == 0 && !leftOrTop {
			return false, true
		}
	}
	return inside, outside
}

// closestRight returns got if the rules allow it at a pixel, and otherwise what they ask for.
func (m *model) closestRight(x, y int, got color.RGBA) color.RGBA {
	inside, outside := m.covers(x, y)
	if !inside || outside && got == black {
		return black
	}
	center := complex(float64(x)+0.5, float64(y)+0.5)
	at := m.toTexel(center) + complex(1e-9, 1e-9) // a border belongs to the later texel
	// Snapping moves each of the three corners that fix the mapping by up to 1/512
	// pixel, and its fixed-point steps drift by up to 1/4096 texel.
	var doubtU, doubtV float64
	if !m.onGrid {
		right, down, reach := m.toTexel(center+1)-at, m.toTexel(center+1i)-at, 3.0/512+m.blur
		doubtU = reach*(math.Abs(real(right))+math.Abs(real(down))) + 1.0/4096
		doubtV = reach*(math.Abs(imag(right))+math.Abs(imag(down))) + 1.0/4096
	}
	texel := func(at, doubt float64, size int, got uint8) int {
		nearest := min(max(float64(got/15), math.Floor(at-doubt)), math.Floor(at+doubt))
		return min(max(int(nearest), 0), size-1)
	}
	return numberedAt(texel(real(at), doubtU, m.size.X, got.R), texel(imag(at), doubtV, m.size.Y, got.G))
}
