package drawable_test

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
)

// script turns a fuzzer's bytes into values, a few of them hostile. It gives
// zeros once it has run out.
type script []byte

func (s *script) next() int {
	if len(*s) == 0 {
		return 0
	}
	b := (*s)[0]
	*s = (*s)[1:]
	return int(b)
}

// or returns usual, or now and then a hostile number.
func (s *script) or(usual float64) float64 {
	hostile := [...]float64{
		math.NaN(), math.Inf(1), math.MaxFloat64, 1e308, 1e150, 1e99, 1e20, 1 << 63, 1 << 53, 1 << 32, 1 << 31, 1 << 20, 65536, 4097,
		0, 5e-324, 1e-308, 1e-150, 1e-20, 1e-9, 0.5 + 1.0/512, 0.3, 45, 90,
	}
	if s.next() < 236 {
		return usual
	}
	b := s.next()
	return hostile[b/2%len(hostile)] * float64(1-b%2*2)
}

func (s *script) number() float64 { return s.or(float64(s.next()) / 8) }

func (s *script) factor() drawable.Factor { return times(s.or(1)) }

func (s *script) whole(usual int) int {
	if s.next() < 230 {
		return usual
	}
	return []int{math.MinInt, math.MinInt32, -65536, -1, 65535, math.MaxInt32, math.MaxInt}[s.next()%7]
}

func (s *script) props(img drawable.Image) props {
	return props{
		Image: img, X: s.number(), Y: s.number(), Z: s.number(), OriginX: s.or(0), OriginY: s.or(0.5), PivotX: s.or(0), PivotY: s.or(0),
		ScaleX: s.factor(), ScaleY: s.factor(), Rotation: s.or(float64(s.next() % 3 * 17)), Opacity: s.factor(),
		Flip: drawable.Flip(s.next() % 4), Filter: drawable.Filter(s.next() % 2), Blend: render.Blend(max(s.next()%40-20, 0)),
	}
}

func (s *script) shape(img drawable.Image) drawable.Shape {
	vertex := func() drawable.Vertex {
		return drawable.Vertex{X: s.number(), Y: s.number(), U: s.number(), V: s.number(), Color: drawable.RGB(uint8(s.next()), 0, 0)}
	}
	switch s.next() % 9 {
	case 1:
		return drawable.Rect{Width: s.number(), Height: s.number()}
	case 2:
		return drawable.Line{X0: s.number(), Y0: s.number(), X1: s.number(), Y1: s.number(), Thickness: s.factor()}
	case 3:
		return drawable.NineSlice{Width: s.number(), Height: s.number(), Left: s.whole(2), Right: s.whole(3), Top: s.whole(1)}
	case 4:
		return drawable.Repeat{Width: s.number(), Height: s.number(), OffsetX: s.number(), OffsetY: s.number()}
	case 5:
		grid := tiles(3, 2, s.number(), img)
		grid.Columns, grid.CellHeight = s.whole(3), s.number()
		return grid
	case 6:
		return drawable.Particles{List: []drawable.Particle{{X: s.number(), Scale: s.factor(), Rotation: s.number(), Opacity: s.factor()}, {Y: s.number()}}}
	case 7:
		return drawable.Mesh{Vertices: []drawable.Vertex{vertex(), vertex(), vertex()}}
	}
	return nil
}

func (s *script) screen() screen {
	return looking(40, 30, view{
		Viewport: image.Rectangle{Min: image.Pt(s.whole(0), s.whole(2)), Max: image.Pt(s.whole(40), s.whole(30))},
		Center:   drawable.At(s.number(), s.number()), Zoom: s.factor(), Rotation: s.or(0), Snap: s.next()%2 == 0,
	})
}

// play returns the pixels of the script's frames. Refusals are expected, and ignored.
func (s script) play(t *testing.T, o drawable.Options) (all []byte) {
	r := rig{o.NewSystem(), t}
	r.crowd(id{})
	sheet := r.image(punched(chart(9, 7, 0)))
	images := []drawable.Image{sheet, r.part(sheet, image.Rect(4, 4, 5, 5)), r.image(chart(300, 2, 0))}
	groups := []id{{}}
	for len(s) > 0 {
		img, parent := images[s.next()%len(images)], groups[s.next()%len(groups)]
		switch s.next() % 6 {
		case 0:
			d := r.AcquireGroup()
			groups = append(groups, d)
			_, _ = r.SetParent(d, parent), r.Set(d, s.props(drawable.Image{}))
			_ = r.SetGroup(d, []drawable.Group{
				{}, {Clip: drawable.ClipTo(-s.number(), -s.number(), s.or(50), s.or(50))}, {Mask: img, MaskX: s.or(0)}, {ParallaxX: s.factor()},
			}[s.next()%4])
		case 1:
			screen := s.screen()
			r.AppendHits(nil, screen, s.number(), s.number(), drawable.ByPixel)
			_ = r.UpdateImage(img, image.Pt(s.whole(0), s.whole(0)), chart(3, 3, 0))
			if f, err := r.Frame(screen); err == nil {
				r.wellFormed(f)
				all = append(all, r.draw(f).Pix...)
			}
		default:
			d := r.Acquire()
			_, _, _ = r.SetParent(d, parent), r.Set(d, s.props(img)), r.SetShape(d, s.shape(img))
		}
	}
	return all
}

func FuzzHostileNumbers(f *testing.F) {
	random := rand.NewChaCha8([32]byte{})
	for range 150 {
		seed := make([]byte, 1000)
		_, _ = random.Read(seed)
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		s := script(data[:min(len(data), 2000)])
		if !slices.Equal(s.play(t, drawable.Options{}), s.play(t, drawable.Options{Plain: true})) {
			t.Error("the pictures differ from the plain system's")
		}
	})
}
