package workload

import (
	"errors"
	"image"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software"
)

// Player draws a scene with Multiplane, through the calls that a game would make.
type Player struct {
	scene    *Scene
	renderer render.Renderer
	system   *drawable.System
	screen   drawable.Screen

	images    []drawable.Image
	looks     []drawable.Props // by style
	sprites   []drawable.ID
	groups    []drawable.ID
	targets   []drawable.Image // by group
	emitter   drawable.ID
	particles drawable.Shape // boxed once; its list is rewritten in place
	window    software.Output

	err error // all that went wrong so far
}

// NewPlayer registers the scene's images and drawables with a new system. The
// caller still owns r. A scene with a Window needs a software renderer, and with
// any other the error matches [errors.ErrUnsupported].
func NewPlayer(s *Scene, r render.Renderer) (*Player, error) {
	p := &Player{scene: s, renderer: r, system: drawable.NewSystem()}
	p.screen = drawable.Screen{Width: s.Size.X, Height: s.Size.Y, Views: make([]drawable.View, len(s.views))}
	if s.Window != (image.Point{}) {
		if _, ok := r.(*software.Renderer); !ok {
			return nil, errors.ErrUnsupported
		}
		surface := s.NewPicture()
		p.window = software.Output{Pix: surface.Pix, Stride: surface.Stride, Rect: surface.Rect, BGRA: true}
	}
	for _, img := range s.images {
		p.images = append(p.images, p.addImage(img))
	}
	for _, st := range s.styles {
		if st.image >= 0 {
			st.look.Image = p.images[st.image]
		}
		p.looks = append(p.looks, st.look)
	}
	p.addBackdrop()
	if s.particles {
		p.emitter, p.particles = p.system.Acquire(), drawable.Particles{List: make([]drawable.Particle, len(s.sprites))}
	} else {
		p.addSprites()
		p.addGroups()
	}
	return p, p.err
}

func (p *Player) note(err error) {
	if err != nil && p.err == nil {
		p.err = err
	}
}

func (p *Player) addImage(img *image.RGBA) drawable.Image {
	handle, err := p.system.AddImage(img)
	p.note(err)
	return handle
}

func (p *Player) addBackdrop() {
	if p.scene.backdrop == nil {
		return
	}
	// Being acquired first puts it under all else at Z = 0, which is the lowest in use.
	id := p.system.Acquire()
	p.note(p.system.Set(id, drawable.Props{Image: p.addImage(p.scene.backdrop)}))
	if len(p.scene.views) > 0 {
		layer := p.system.AcquireGroup()
		p.note(p.system.SetGroup(layer, drawable.Group{Fixed: true}))
		p.note(p.system.SetParent(id, layer))
	}
}

func (p *Player) addSprites() {
	for _, sp := range p.scene.sprites {
		id := p.system.Acquire()
		p.sprites = append(p.sprites, id)
		if st := &p.scene.styles[sp.style]; st.tiles != nil {
			p.note(p.system.SetShape(id, p.tiles(st.tiles)))
		} else if st.shape != nil {
			p.note(p.system.SetShape(id, st.shape))
		}
	}
	p.pushSprites(0)
}

func (p *Player) tiles(m *tileMap) drawable.Tiles {
	cells := make([]drawable.Tile, len(m.cells))
	for i, cell := range m.cells {
		if cell.image >= 0 {
			cells[i] = drawable.Tile{Image: p.images[cell.image], Flip: cell.flip}
		}
	}
	return drawable.Tiles{Columns: m.columns, CellWidth: float64(m.cell.X), CellHeight: float64(m.cell.Y), Cells: cells}
}

func (p *Player) addGroups() {
	masks := map[*image.RGBA]drawable.Image{nil: {}}
	for _, g := range p.scene.groups {
		if _, ok := masks[g.mask]; !ok {
			masks[g.mask] = p.addImage(g.mask)
		}
		settings := drawable.Group{Mask: masks[g.mask], ParallaxX: g.parallax, ParallaxY: g.parallax, Offstage: g.target}
		if g.clipped {
			settings.Clip = drawable.ClipTo(0, 0, float64(g.size.X), float64(g.size.Y))
		}
		id := p.system.AcquireGroup()
		p.note(p.system.SetGroup(id, settings))
		for _, member := range p.sprites[g.from:g.to] {
			p.note(p.system.SetParent(member, id))
		}
		var target drawable.Image
		if g.target {
			var err error
			target, err = p.system.AddTarget(drawable.Screen{Width: g.size.X, Height: g.size.Y, Views: []drawable.View{{Layers: []drawable.ID{id}}}})
			p.note(err)
			id = p.system.Acquire()
		}
		p.groups, p.targets = append(p.groups, id), append(p.targets, target)
	}
}

// pushSprites pushes the sprites from an index on, each with whole Props built on the spot.
func (p *Player) pushSprites(from int) {
	s := p.scene
	for i := from; i < len(s.sprites); i++ {
		sp := &s.sprites[i]
		props := p.looks[sp.style]
		props.X, props.Y, props.Rotation, props.ScaleX, props.ScaleY = sp.x, sp.y, sp.rotation, sp.scale, sp.scale
		if s.ySorted {
			props.Z = sp.y
		}
		p.note(p.system.Set(p.sprites[i], props))
	}
}

// push hands over all that moves.
func (p *Player) push() {
	s := p.scene
	if particles, ok := p.particles.(drawable.Particles); ok {
		for i, sp := range s.sprites {
			particles.List[i] = drawable.Particle{X: sp.x, Y: sp.y, Image: p.looks[sp.style].Image}
		}
		p.note(p.system.SetShape(p.emitter, p.particles))
	} else {
		p.pushSprites(s.still)
	}
	for i := range s.groups {
		g := &s.groups[i]
		p.note(p.system.Set(p.groups[i], drawable.Props{
			X: g.x, Y: g.y, Image: p.targets[i], Opacity: g.opacity,
			Rotation: g.rotation, PivotX: float64(g.size.X) / 2, PivotY: float64(g.size.Y) / 2,
		}))
	}
	for i := range s.views {
		p.screen.Views[i] = drawable.View{Viewport: s.views[i].viewport, Center: drawable.At(s.views[i].center())}
	}
	if len(s.patches) > 0 {
		for _, img := range p.images {
			p.note(p.system.UpdateImage(img, image.Point{}, s.patches[s.patch()]))
		}
	}
}

// Draw pushes the scene as it is now, builds the frame and draws it. It is all
// that a benchmark times.
func (p *Player) Draw() (render.Stats, error) {
	p.push()
	frame, err := p.system.Frame(p.screen)
	if err != nil {
		return render.Stats{}, err
	}
	if faults := p.system.Faults(); len(faults) > 0 {
		return render.Stats{}, faults[0]
	}
	stats, err := p.renderer.Draw(frame)
	p.note(err)
	if p.window.Pix != nil {
		_, err = p.renderer.(*software.Renderer).Present(p.window, frame.Region)
		p.note(err)
	}
	return stats, p.err
}

// Read copies the picture last drawn into one made by [Scene.NewPicture].
func (p *Player) Read(dst *image.RGBA) error {
	if p.window.Pix == nil {
		return p.renderer.Read(dst)
	}
	for i, bgra := 0, p.window.Pix; i < len(bgra); i += 4 {
		dst.Pix[i], dst.Pix[i+1], dst.Pix[i+2], dst.Pix[i+3] = bgra[i+2], bgra[i+1], bgra[i], bgra[i+3]
	}
	return nil
}
