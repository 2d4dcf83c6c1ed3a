package tilemap

import (
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/text"
)

// Options say how a map is shown. The zero value suits a game of one map.
type Options struct {
	// X and Y are where the map's (0, 0) goes in the world. For LDtk's world, pass the map's own.
	X, Y float64
	// Z is that of the lowest layer. Each of [Map.Layers] has 1 more than the one before.
	Z      float64
	Filter drawable.Filter
	// AsExported gives the picture that the editor exports, which has no parallax.
	AsExported bool
}

// showing is what a map has in a system.
type showing struct {
	Options
	m        *Map
	sys      *drawable.System
	pictures map[*Picture]drawable.Image
	images   map[*Tile]drawable.Image
	texts    *text.Cache
	now      time.Duration

	animations []*animation
	animated   map[*Tile]*animation

	// These are used for one piece after another.
	numbering numbering
	numbers   []uint32
}

// shownLayer is what a layer has in a system.
type shownLayer struct {
	*showing
	pieces map[pieceKey]*piece
	sorted bool
}

// Show adds the map's layers to sys. If it fails, it leaves nothing there.
func (m *Map) Show(sys *drawable.System, o Options) error {
	if m.shown != nil {
		return fmt.Errorf("%w use of a map: it is shown already", drawable.ErrInvalid)
	}
	s := &showing{
		Options: o, m: m, sys: sys, texts: text.NewCache(sys),
		pictures: map[*Picture]drawable.Image{}, images: map[*Tile]drawable.Image{}, animated: map[*Tile]*animation{},
	}
	m.shown = s
	for i, l := range m.Layers {
		if err := s.addLayer(l, o.Z+float64(i)); err != nil {
			m.Release()
			return fmt.Errorf("layer %.200q: %w", l.Name, err)
		}
	}
	s.numbers = nil
	return nil
}

// Release takes the map out of its system, with its images and whatever the game added to its
// layers. It can then be read, changed and shown again.
func (m *Map) Release() {
	s := m.shown
	if s == nil {
		return
	}
	// The game may have released some of these itself, which is no failure.
	for _, l := range m.Layers {
		_ = s.sys.Release(l.ID)
		l.ID, l.shown = drawable.ID{}, nil
		for _, o := range l.Objects {
			o.ID = drawable.ID{}
		}
	}
	for _, img := range s.images {
		_ = s.sys.ReleaseImage(img)
	}
	for p := range s.pictures {
		p.release(s.sys)
	}
	s.texts.Release()
	m.shown = nil
}

var errNotShown = fmt.Errorf("%w use of a map: it is not shown", drawable.ErrInvalid)

// Image returns the image of a tile, for the game's own sprites. It goes when the map is released.
func (m *Map) Image(t *Tile) (drawable.Image, error) {
	if m.shown == nil {
		return drawable.Image{}, errNotShown
	}
	if t == nil {
		return drawable.Image{}, nil
	}
	return m.shown.image(t)
}

// SetHidden hides or shows a layer, or all the layers in a group.
func (l *Layer) SetHidden(hidden bool) {
	l.Hidden = hidden
	if l.shown == nil {
		return
	}
	for _, other := range l.shown.m.Layers {
		if l.shown.sys.Alive(other.ID) && other.within(l) {
			_ = l.shown.sys.SetHidden(other.ID, !other.visible()) // Any error reaches the system's faults.
		}
	}
}

func (l *Layer) within(group *Layer) bool {
	return l == group || l.Group != nil && l.Group.within(group)
}

func (s *showing) picture(p *Picture) (drawable.Image, error) {
	if img, ok := s.pictures[p]; ok {
		return img, nil
	}
	img, err := p.acquire(s.sys)
	if err == nil {
		s.pictures[p] = img
	}
	return img, err
}

func (s *showing) image(t *Tile) (drawable.Image, error) {
	if img, ok := s.images[t]; ok || t.Picture == nil {
		return img, nil
	}
	whole, err := s.picture(t.Picture)
	if err != nil {
		return drawable.Image{}, err
	}
	img, err := s.sys.SubImage(whole, t.Rect)
	if err == nil {
		s.images[t] = img
	}
	return img, err
}

func (s *showing) addLayer(l *Layer, z float64) error {
	l.shown = &shownLayer{showing: s, pieces: map[pieceKey]*piece{}}
	if l.Kind == GroupLayer {
		return nil
	}
	// The editors fade each tile by itself, and a blend mode has to see the layers below.
	group := drawable.Group{Compose: drawable.ComposeNever, Clip: l.Clip}
	props := drawable.Props{X: s.X + l.X, Y: s.Y + l.Y, Z: z, Opacity: l.Opacity, Color: l.Color, Hidden: !l.visible()}
	if p := l.Parallax; !s.AsExported {
		group.ParallaxX, group.ParallaxY, props.Scale = p.X, p.Y, p.Scale
		props.X = s.X + float64(l.X*p.Scale.Value()) - float64((1-p.X.Value())*(s.X+p.OriginX))
		props.Y = s.Y + float64(l.Y*p.Scale.Value()) - float64((1-p.Y.Value())*(s.Y+p.OriginY))
	}
	props.X, props.Y = pastHalf(props.X), pastHalf(props.Y)
	l.ID = s.sys.AcquireGroup()
	if err := errors.Join(s.sys.Set(l.ID, props), s.sys.SetGroup(l.ID, group)); err != nil {
		return err
	}
	switch l.Kind {
	case TileLayer:
		return s.addTiles(l)
	case ObjectLayer:
		return s.addObjects(l)
	}
	return s.addBackdrop(l)
}

// pastHalf moves a position that lies just between two pixels on by a hair. The editors
// round it up, and the picture rules round it down.
func pastHalf(x float64) float64 {
	const subpixel = 1.0 / 256
	if beyond := x - math.Floor(x) - 0.5; beyond >= 0 && beyond < subpixel {
		return x + subpixel
	}
	return x
}

// add puts a drawable in a layer, with the layer's blend mode and the map's filter.
func (s *showing) add(l *Layer, p drawable.Props) (drawable.ID, error) {
	p.Blend, p.Filter = l.Blend, s.Filter
	id := s.sys.Add(l.ID, drawable.Props{})
	return id, s.sys.Set(id, p)
}

// repeatReach is how far an image that repeats goes on in each direction, in its own pixels.
const repeatReach = 1 << 26

func (s *showing) addBackdrop(l *Layer) error {
	b := l.Backdrop
	var props drawable.Props
	var shape drawable.Shape = drawable.Rect{Width: b.Width, Height: b.Height}
	if b.Picture != nil {
		img, err := s.picture(b.Picture)
		if err != nil {
			return err
		}
		size := b.Picture.Pixels.Bounds().Size()
		if size.X == 0 || size.Y == 0 {
			return nil
		}
		repeat := drawable.Repeat{Width: float64(size.X), Height: float64(size.Y)}
		props = drawable.Props{Image: img, ScaleX: drawable.Times(b.Width / repeat.Width), ScaleY: drawable.Times(b.Height / repeat.Height)}
		if b.RepeatX {
			repeat.Width, props.OriginX = float64(repeatReach/size.X*size.X*2), 0.5
		}
		if b.RepeatY {
			repeat.Height, props.OriginY = float64(repeatReach/size.Y*size.Y*2), 0.5
		}
		shape = nil
		if b.RepeatX || b.RepeatY {
			shape = repeat
		}
	}
	id, err := s.add(l, props)
	if err != nil {
		return err
	}
	return s.sys.SetShape(id, shape)
}
