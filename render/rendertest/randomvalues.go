package rendertest

import (
	"image"
	"image/color"
	"math"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
)

// coverage is the alphas that an image has.
type coverage int

const (
	opaque coverage = iota
	cutOut
	softEdged // opaque in the middle, clear at the corners and translucent between
	translucent
)

func (s *Scene) coverage() coverage {
	if s.random.CutOut {
		return pick(s.dice, opaque, cutOut)
	}
	return pick(s.dice, opaque, cutOut, softEdged, translucent)
}

func (s *Scene) sprite() *image.RGBA {
	if s.oneIn(10) {
		return s.pixels(s.between(1, 3), s.between(1, 3), s.coverage())
	}
	return s.pixels(s.between(4, 40), s.between(4, 28), s.coverage())
}

// pixels returns noise round one colour, so that a wrong texel shows and yet a
// person can tell the sprites of a failed picture apart.
func (d dice) pixels(w, h int, kind coverage) *image.RGBA {
	img, base := image.NewRGBA(image.Rect(0, 0, w, h)), d.Uint32()
	for y := range h {
		for x := range w {
			noise := d.Uint32()
			u, v := (2*x+1-w)*16/w, (2*y+1-h)*16/h
			alpha, rim := 255, u*u+v*v // 256 on the inscribed ellipse
			switch kind {
			case opaque:
			case cutOut:
				if rim > 256 || rim > 128 && noise>>24 < 40 {
					alpha = 0
				}
			case softEdged:
				alpha = min(max(2*(256-rim), 0), 255)
			case translucent:
				alpha = int(noise >> 24)
			}
			r, g, b, a := (render.Pixel(base^noise&0x3f3f3f) | 255<<24).Scale(uint32(alpha)).Channels()
			img.SetRGBA(x, y, color.RGBA{uint8(r), uint8(g), uint8(b), uint8(a)})
		}
	}
	return img
}

func (s *Scene) someImage() drawable.Image { return pick(s.dice, s.pictures...).handle }

func (s *Scene) background() color.NRGBA {
	c := color.NRGBA{s.byte(), s.byte(), s.byte(), 255}
	if s.oneIn(4) {
		c.A = 0
	} else if !s.random.CutOut && s.oneIn(4) {
		c.A = s.byte()
	}
	return c
}

func (s *Scene) color() drawable.Color {
	if s.random.CutOut {
		return drawable.Color{}
	}
	return drawable.RGBA(s.byte(), s.byte(), s.byte(), pick(s.dice, 255, s.byte()))
}

func (s *Scene) blend() render.Blend {
	if s.oneIn(3) {
		return pick(s.dice, render.Add, render.Multiply, render.Screen)
	}
	return render.Blend(s.IntN(render.BlendCount))
}

// focus returns the point of the world that the first camera looks at.
func (s *Scene) focus() (x, y int) {
	var v drawable.View
	if len(s.screen.Views) > 0 {
		v = s.screen.Views[0]
	}
	cx, cy := centerOf(s.screen, v)
	return int(cx), int(cy)
}

// spot returns a top left corner for something that should be at least partly in sight.
func (s *Scene) spot() (x, y float64) {
	cx, cy := s.focus()
	w, h := s.random.Width/2, s.random.Height/2
	return s.coordinate(cx-w-20, cx+w), s.coordinate(cy-h-15, cy+h)
}

// depth returns a Z from few enough that ties are common.
func (s *Scene) depth() float64 { return float64(s.between(-4, 8)) / 2 }

func (s *Scene) angle() float64 {
	return pick(s.dice, float64(90*s.between(-4, 4)), s.hundredths(-36000, 36000), s.hundredths(-1500, 1500))
}

func (s *Scene) scale() drawable.Factor {
	if s.oneIn(30) {
		return drawable.Times(pick(s.dice, 0, 0.01, 9, 300))
	}
	return drawable.Times(pick(s.dice, 1, 2, 0.5, -1, s.hundredths(30, 250), s.hundredths(-200, 200)))
}

func (s *Scene) leafProps() drawable.Props {
	p := drawable.Props{Image: s.someImage(), Z: s.depth()}
	p.X, p.Y = s.spot()
	for s.oneIn(2) {
		pick(s.dice, s.editPose, s.editLook)(&p)
	}
	return p
}

func (s *Scene) groupProps() drawable.Props {
	x, y := s.focus()
	p := drawable.Props{Z: s.depth(), PivotX: float64(x), PivotY: float64(y)}
	if s.oneIn(2) {
		p.X, p.Y = s.coordinate(-10, 10), s.coordinate(-10, 10)
	}
	if s.oneIn(3) {
		s.editPose(&p)
	}
	for s.oneIn(2) {
		s.editLook(&p)
	}
	return p
}

func (s *Scene) editPlace(p *drawable.Props) {
	switch s.IntN(8) {
	case 0:
		p.X, p.Y = s.spot()
	case 1, 2:
		p.X, p.Y = p.X+s.coordinate(-4, 4), p.Y+s.coordinate(-4, 4)
	case 3, 4:
		p.Z = s.depth()
		if s.oneIn(15) {
			p.Z = math.NaN()
		}
	case 5:
		p.Tie, p.Passthrough = int32(s.between(-1, 1)), s.oneIn(4)
	case 6:
		p.Hidden = !p.Hidden
	default:
		p.Image = s.someImage()
	}
}

func (s *Scene) editPose(p *drawable.Props) {
	switch s.IntN(8) {
	case 0:
		p.OriginX, p.OriginY = pick(s.dice, 0, 0.5, s.hundredths(0, 100)), pick(s.dice, 0.5, 1, s.hundredths(-50, 150))
	case 1:
		p.ScaleX, p.ScaleY = s.scale(), s.scale()
	case 2:
		p.Scale, p.ScaleX, p.ScaleY = s.scale(), drawable.Factor{}, pick(s.dice, drawable.Factor{}, drawable.Times(2))
	case 3, 4:
		p.Rotation = s.angle()
	case 5:
		p.PivotX, p.PivotY, p.Rotation = s.coordinate(-20, 20), s.coordinate(-20, 20), s.angle()
	case 6:
		p.Flip = drawable.Flip(s.IntN(4))
	default:
		p.Scale, p.ScaleX, p.ScaleY = drawable.Factor{}, drawable.Factor{}, drawable.Factor{}
		p.Rotation, p.Flip = 0, 0
	}
}

func (s *Scene) editLook(p *drawable.Props) {
	if s.random.CutOut {
		p.Image = s.someImage()
		return
	}
	switch s.IntN(13) {
	case 11, 12:
		p.Antialias = !p.Antialias
	case 0, 1:
		p.Opacity = drawable.Times(min(max(s.hundredths(-5, 110), 0), 1))
	case 2:
		p.Color = s.color()
	case 3:
		p.Flash = color.NRGBA{s.byte(), s.byte(), s.byte(), s.byte()}
	case 4:
		p.Tint = drawable.Tint{R: s.byte(), G: s.byte(), B: s.byte(), Amount: uint8(s.IntN(101)), Dim: uint8(s.IntN(101))}
	case 5:
		p.Light = int8(s.between(-100, 100))
	case 6, 7:
		p.Filter = (p.Filter + pick[drawable.Filter](s.dice, 1, 1, 2)) % (drawable.Crisp + 1)
	case 8, 9:
		p.Blend = s.blend()
	default:
		p.Opacity, p.Color, p.Flash, p.Tint, p.Light, p.Blend = drawable.Factor{}, drawable.Color{}, color.NRGBA{}, drawable.Tint{}, 0, 0
	}
}

func (s *Scene) group(isLayer bool) *drawable.Group {
	g := &drawable.Group{}
	if s.oneIn(3) {
		x, y := s.spot()
		g.Clip = drawable.ClipTo(x-10, y-10, s.coordinate(0, s.random.Width+20), s.coordinate(0, s.random.Height+20))
	}
	if !s.random.CutOut && s.oneIn(6) {
		g.Mask = s.someImage()
		g.MaskX, g.MaskY = s.spot()
	}
	if isLayer && s.oneIn(3) {
		g.ParallaxX, g.ParallaxY = drawable.Times(float64(s.IntN(7))/4), drawable.Times(float64(s.between(2, 5))/4)
	}
	g.Margin = pick[uint16](s.dice, 0, 0, 3, 20)
	g.Compose = pick(s.dice, drawable.ComposeAuto, drawable.ComposeAuto, drawable.ComposeNever, drawable.ComposeAlways)
	g.Fixed, g.Offstage = isLayer && s.oneIn(6), isLayer && s.oneIn(12)
	return g
}

func (s *Scene) shape() drawable.Shape {
	if s.oneIn(5) {
		return s.path()
	}
	w, h := s.coordinate(0, 70), s.coordinate(0, 50)
	switch s.IntN(8) {
	case 6:
		return s.someGeometry()
	case 0:
		return drawable.Rect{Width: w, Height: h}
	case 1:
		return drawable.Line{
			X0: s.coordinate(-9, 9), Y0: s.coordinate(-9, 9), X1: w, Y1: h,
			Thickness: drawable.Times(pick(s.dice, 1, s.hundredths(20, 600))),
		}
	case 2:
		return drawable.NineSlice{Width: w, Height: h, Left: s.IntN(5), Top: s.IntN(4), Right: s.IntN(5), Bottom: s.IntN(4)}
	case 3:
		return drawable.Repeat{Width: w, Height: h, OffsetX: s.coordinate(-99, 99), OffsetY: s.coordinate(-99, 99)}
	case 4:
		tiles := drawable.Tiles{Columns: s.between(1, 12), CellWidth: s.coordinate(4, 16), CellHeight: s.coordinate(4, 16)}
		for range tiles.Columns * s.between(1, 6) {
			tiles.Cells = append(tiles.Cells, s.tile())
		}
		return tiles
	case 5:
		var list []drawable.Particle
		for range s.IntN(12) {
			list = append(list, s.particle())
		}
		return drawable.Particles{List: list}
	}
	return s.mesh()
}

func (s *Scene) tile() drawable.Tile {
	if s.oneIn(4) {
		return drawable.Tile{}
	}
	return drawable.Tile{Image: s.someImage(), Transpose: s.oneIn(3), Flip: drawable.Flip(s.IntN(4))}
}

func (s *Scene) particle() drawable.Particle {
	p := drawable.Particle{X: s.coordinate(-30, 30), Y: s.coordinate(-30, 30)}
	if s.oneIn(3) {
		p.Image = s.someImage()
	}
	if s.oneIn(3) {
		p.Scale, p.Rotation = drawable.Times(s.hundredths(10, 150)), s.angle()
	}
	if s.oneIn(4) {
		p.ScaleX, p.Flip = drawable.Times(s.hundredths(-150, 200)), drawable.Flip(s.IntN(4))
	}
	if !s.random.CutOut && s.oneIn(2) {
		p.Opacity, p.Color, p.Blend = drawable.Times(s.hundredths(0, 100)), s.color(), pick(s.dice, render.Normal, s.blend())
	}
	return p
}

func (s *Scene) mesh() drawable.Mesh {
	var m drawable.Mesh
	shaded := s.oneIn(2)
	for range 3 * s.between(1, 3) {
		v := drawable.Vertex{X: s.coordinate(-20, 50), Y: s.coordinate(-20, 40), U: s.coordinate(-4, 40), V: s.coordinate(-4, 30)}
		if shaded {
			v.Color = s.color()
		}
		m.Vertices = append(m.Vertices, v)
	}
	for range 3 * s.IntN(5) {
		m.Indices = append(m.Indices, uint32(s.IntN(len(m.Vertices))))
	}
	return m
}

func (s *Scene) targetScreen() drawable.Screen {
	return drawable.Screen{Width: s.between(8, 48), Height: s.between(8, 40), Background: s.background()}
}

func (s *Scene) someLayer() drawable.ID {
	return choose(s.dice, s.nodes, func(n *node) bool { return n.group != nil && n.parent == nil }).handle()
}

func (s *Scene) views(screen drawable.Screen) []drawable.View {
	var views []drawable.View
	w, h := screen.Width, screen.Height
	for i := range pick(s.dice, 0, 1, 1, 1, 2, 2, 3) {
		v := drawable.View{Snap: s.oneIn(3)}
		if i > 0 || s.oneIn(6) {
			v.Viewport = image.Rect(0, 0, s.between(w/4, w), s.between(h/4, h)).Add(image.Pt(s.between(-9, w/2), s.between(-9, h/2)))
		}
		if !s.oneIn(3) {
			x, y := s.focus()
			v.Center = drawable.At(s.coordinate(x-20, x+20), s.coordinate(y-15, y+15))
		}
		if s.oneIn(3) {
			v.Zoom = drawable.Times(pick(s.dice, 2, 0.5, 0.25, 1.75, s.hundredths(40, 300)))
		}
		if s.oneIn(5) {
			v.Rotation = s.angle()
		}
		// At a fractional zoom a snapped picture goes by the world's origin, which Shift must move by whole pixels.
		if zoom := v.Zoom.Value(); zoom != math.Floor(zoom) && (v.Rotation != 0 || 4*zoom != math.Floor(4*zoom)) {
			v.Snap = false
		}
		for i > 0 && s.oneIn(3) {
			v.Layers = append(v.Layers, s.someLayer())
		}
		if s.oneIn(6) {
			v.Also, v.Except = []drawable.ID{s.someLayer()}, []drawable.ID{s.someLayer()}
		}
		views = append(views, v)
	}
	return views
}
