package workload

import (
	"errors"
	"image"
	"slices"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
)

// Surface is an image that operations read or write.
type Surface struct {
	*image.RGBA
	Solid bool // every pixel is opaque, and stays so
}

// Plan draws a scene as a list of operations that repaints everything.
//
// Working out that list, with its matrices and clipped rectangles, counts as the
// scene's own data and is not timed. Only finding and ordering the visible part
// of a large world is.
type Plan struct {
	// Surfaces starts with the final picture. A library takes copies of its own.
	Surfaces []Surface
	// Transforms is rewritten with each list of operations.
	Transforms []Transform
	// Blends is the modes that the scene's sprites ask for.
	Blends []render.Blend

	scene   *Scene
	ops     []Op
	indices map[*image.RGBA]int32
	images  []int32         // the surface of each of the scene's images
	pieces  map[int][]int32 // the nine surfaces of each nine-slice style
	scratch *image.RGBA     // where groups are composed
	culler  *culler

	// Where operations go now.
	target int32
	clip   image.Rectangle
	dx, dy float64
}

// NewPlan returns the plan of a scene. The error matches [errors.ErrUnsupported]
// if the scene uses a colour effect that operations cannot express.
func NewPlan(s *Scene) (*Plan, error) {
	p := &Plan{scene: s, Surfaces: []Surface{{RGBA: s.NewPicture()}}, indices: map[*image.RGBA]int32{}, pieces: map[int][]int32{}}
	for _, img := range s.images {
		p.images = append(p.images, p.surface(img))
	}
	for i, st := range s.styles {
		mesh, _ := st.shape.(drawable.Mesh)
		shaded := slices.ContainsFunc(mesh.Vertices, func(v drawable.Vertex) bool { return v.Color != drawable.Color{} })
		if shaded || st.look.Tint.Amount != 0 || st.look.Light != 0 || st.look.Flash.A != 0 {
			return nil, errors.ErrUnsupported
		}
		if !slices.Contains(p.Blends, st.look.Blend) {
			p.Blends = append(p.Blends, st.look.Blend)
		}
		if nine, ok := st.shape.(drawable.NineSlice); ok {
			p.pieces[i] = p.cut(s.images[st.image], nine)
		}
	}
	if s.ySorted {
		p.culler = newCuller(s)
	}
	if len(s.groups) > 0 {
		p.scratch = blank(s.groups[0].size)
	}
	for _, patch := range s.patches {
		p.surface(patch)
	}
	p.build() // meets the remaining surfaces
	return p, nil
}

// surface returns the index of img, which it adds if it is new.
func (p *Plan) surface(img *image.RGBA) int32 {
	index, ok := p.indices[img]
	if !ok {
		index = int32(len(p.Surfaces))
		p.indices[img], p.Surfaces = index, append(p.Surfaces, Surface{img, img.Opaque()})
	}
	return index
}

// Prepare does the untimed part of the work. Call it after [Scene.Seek].
func (p *Plan) Prepare() {
	if p.culler == nil {
		p.build()
	}
}

// Ops does the timed part, and returns a list that is valid until the next frame.
func (p *Plan) Ops() []Op {
	if p.culler != nil {
		p.build()
	}
	return p.ops
}

func (p *Plan) build() {
	s := p.scene
	p.ops, p.Transforms = p.ops[:0], p.Transforms[:0]
	if s.Window != (image.Point{}) {
		p.aim(0, p.Surfaces[0].Rect, 0, 0)
		p.stretch(Op{Image: p.surface(s.backdrop), Color: render.White, Blend: render.Copy}, p.clip)
		return
	}
	if len(s.patches) > 0 {
		for _, target := range p.images {
			p.aim(target, p.Surfaces[target].Rect, 0, 0)
			p.blit(Op{Image: p.surface(s.patches[s.patch()]), Color: render.White}, 0, 0)
		}
	}
	if len(s.views) == 0 {
		p.view(&view{viewport: p.Surfaces[0].Rect})
	}
	for i := range s.views {
		p.view(&s.views[i])
	}
}

func (p *Plan) aim(target int32, clip image.Rectangle, dx, dy float64) {
	p.target, p.clip, p.dx, p.dy = target, clip, dx, dy
}

func (p *Plan) view(v *view) {
	s := p.scene
	left, top := float64(v.viewport.Min.X), float64(v.viewport.Min.Y)
	if s.backdrop != nil {
		p.aim(0, v.viewport, left, top)
		p.blit(Op{Image: p.surface(s.backdrop), Color: render.White}, 0, 0)
	}
	p.aim(0, v.viewport, left-v.x, top-v.y)
	switch {
	case p.culler != nil:
		p.sprites(p.culler.visible(v))
	case len(s.groups) == 0:
		p.sprites(s.sprites)
	}
	centerX, centerY := v.center()
	for i := range s.groups {
		g := &s.groups[i]
		lag := 1 - g.parallax.Value()
		p.group(g, v.viewport, left-v.x+lag*centerX+g.x, top-v.y+lag*centerY+g.y)
	}
}

// group draws g with its top left corner at x, y of the screen.
func (p *Plan) group(g *group, viewport image.Rectangle, x, y float64) {
	members, box := p.scene.sprites[g.from:g.to], image.Rectangle{Max: g.size}
	if g.opacity.Value() == 1 && g.mask == nil && g.rotation == 0 && !g.target {
		if g.clipped {
			viewport = viewport.Intersect(box.Add(pixel(x, y)))
		}
		p.aim(0, viewport, x, y)
		p.sprites(members)
		return
	}
	whole := Op{Image: p.surface(p.scratch), Color: factor(drawable.Color{}, g.opacity)}
	if g.mask != nil {
		whole.Mask = p.surface(g.mask)
	}
	p.aim(whole.Image, box, 0, 0)
	p.emit(Op{Kind: Fill, Blend: render.Copy}, box)
	p.sprites(members)
	p.aim(0, viewport, 0, 0)
	if g.rotation == 0 {
		p.blit(whole, x, y)
	} else {
		whole.Kind = Warp
		p.transformed(whole, placed(g.size, x+float64(g.size.X)/2, y+float64(g.size.Y)/2, 1, 1, g.rotation))
	}
}

// emit adds op over the part of r that is inside the clip.
func (p *Plan) emit(op Op, r image.Rectangle) {
	cut := r.Intersect(p.clip)
	if cut.Empty() {
		return
	}
	op.Target = p.target
	op.X, op.Y, op.W, op.H = int32(cut.Min.X), int32(cut.Min.Y), int32(cut.Dx()), int32(cut.Dy())
	op.SrcX, op.SrcY = op.SrcX+int32(cut.Min.X-r.Min.X), op.SrcY+int32(cut.Min.Y-r.Min.Y)
	p.ops = append(p.ops, op)
}

// box returns the pixels of the target that a rectangle of the scene covers.
func (p *Plan) box(x, y float64, size image.Point) image.Rectangle {
	return image.Rectangle{Max: size}.Add(pixel(x+p.dx, y+p.dy))
}

func (p *Plan) blit(op Op, x, y float64) {
	source := p.Surfaces[op.Image]
	if source.Solid && op.Blend == render.Normal && op.Color == render.White {
		op.Blend = render.Copy
	}
	p.emit(op, p.box(x, y, source.Rect.Size()))
}

func (p *Plan) transformed(op Op, t Transform) {
	op.Transform, p.Transforms = int32(len(p.Transforms)), append(p.Transforms, t)
	p.emit(op, t.bounds())
}

// stretch scales op's image to r of the target, mirrored where r is inside out.
func (p *Plan) stretch(op Op, r image.Rectangle) {
	size, middle := p.Surfaces[op.Image].Rect.Size(), r.Min.Add(r.Max)
	if size == r.Size() {
		p.emit(op, r)
		return
	}
	op.Kind = Warp
	p.transformed(op, placed(size, float64(middle.X)/2, float64(middle.Y)/2, float64(r.Dx())/float64(size.X), float64(r.Dy())/float64(size.Y), 0))
}
