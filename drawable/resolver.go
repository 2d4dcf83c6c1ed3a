package drawable

import (
	"fmt"
	"image"
	"image/color"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/drawable/internal/images"
	"github.com/multiplane2d/multiplane/drawable/internal/quad"
	"github.com/multiplane2d/multiplane/render"
)

var errOverflow = fmt.Errorf("%w geometry: a corner is not finite, or absurdly far away", ErrInvalid)

// scope is how one camera sees the inside of one group.
type scope struct {
	space geom.Space
	clip  image.Rectangle
	// turned is the group's own clip, if that is not upright.
	turned geom.Outline
	// The offset is subtracted from the anchors of quads. Any value gives the same
	// picture, and one that follows the camera keeps them the same as it pans.
	offsetX, offsetY int32
	// factor is the colour and the opacity that groups have handed down.
	factor render.Pixel
	fading bool // That opacity is below 1, if only by less than the factor can show.
	snap   bool
}

// paint returns what a child with its own factor is multiplied by.
func (sc *scope) paint(own render.Pixel) render.Pixel {
	if sc.factor == render.White {
		return own
	}
	return own.Times(sc.factor)
}

// quadSink takes the quads of one drawable. A part's number stays the same from
// frame to frame, and numbers are small.
type quadSink interface {
	put(part int, q *render.Quad, d *render.Detail)
}

// resolver turns a sprite or a shape into quads. It changes nothing in the model but for
// making derived images, which sprite never does, so each thread can have one for sprites.
type resolver struct {
	model *model
	plain bool
	// byTriangle sends a mesh as its triangles, for a sink that looks at pixels.
	byTriangle bool
	// hardEdges ignores Antialias, for a sink that wants the pixels that a drawable mostly covers.
	hardEdges bool

	sink    quadSink
	scope   *scope
	onImage func(Image)
	// screen is all of it, and keeps the numbers of a grid's parts steady. It may be empty.
	screen image.Rectangle
	maker  quad.Maker
	err    error // the first thing that could not be drawn

	// These complete maker's style.
	crisp, antialiased bool

	// effects is what maker's Recolors were worked out for, since neighbours tend to share them.
	effects  colorEffects
	grid     grid
	smooth   quad.Smooth
	paths    pathTiles
	columns  []copyColumn
	copies   [copiesAtOnce]copyPart
	batch    *spriteBatch
	quad     render.Quad
	detail   render.Detail
	triangle render.Triangle

	emitter       emitter
	particleParts particleParts
	shapes        *shapeCode // nil until the system has a shape
}

type colorEffects struct {
	tint  Tint
	light int8
	flash color.NRGBA
}

func (r *resolver) init(m *model, plain, byTriangle bool) {
	r.model, r.plain, r.byTriangle = m, plain, byTriangle
	r.maker.Plain = plain
}

// aim makes the quads that follow belong to a scope, and go to sink if they reach the wanted pixels.
func (r *resolver) aim(sc *scope, wanted image.Rectangle, sink quadSink) {
	r.scope, r.sink = sc, sink
	r.maker.Clip, r.maker.Wanted = sc.clip, wanted
	r.maker.OffsetX, r.maker.OffsetY = sc.offsetX, sc.offsetY
	r.maker.Parent = sc.space
}

func (r *resolver) ignoreAntialias() { r.hardEdges = true }

func (r *resolver) setScreen(screen image.Rectangle) { r.screen = screen }

// resolve sends the quads of a sprite or a shape to the sink.
func (r *resolver) resolve(slot uint32) error {
	f, ok := r.begin(slot)
	if ok {
		r.sendLeaf(f, r.model.slots.placement(slot), slot)
	}
	return r.end()
}

// begin readies the maker for a sprite or a shape. It returns false if its material cannot be used.
func (r *resolver) begin(slot uint32) (f form, ok bool) {
	r.err = nil
	r.maker.Parent = r.scope.space
	r.setStyle(slot, r.scope.paint(r.model.slots.summary(slot).factor))
	f = r.model.tree.form(slot)
	if r.model.slots.summary(slot).has(hasMaterial) {
		h := r.model.tree.material(slot)
		r.err = r.model.resources.materialProblem(h, wearerOf(f))
		r.useMaterial(h)
	}
	r.model.slots.setPose(&r.maker.Pose, slot, r.model.size(slot), r.scope.snap)
	return f, r.err == nil
}

// end returns the first thing that went wrong since begin.
func (r *resolver) end() error {
	if r.maker.Overflowed() {
		r.fail(errOverflow)
	}
	return r.err
}

func (r *resolver) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

func (r *resolver) setStyle(slot uint32, paint render.Pixel) {
	sum, style := r.model.slots.summary(slot), &r.maker.Style
	style.Color, style.Blend, style.Features = paint, r.model.slots.placement(slot).Blend, 0
	r.crisp, r.antialiased = sum.has(crisp), sum.has(antialiased) && !r.hardEdges
	if sum.has(filtered) {
		style.Features |= render.Linear
	}
	if sum.has(recolored) {
		style.Features |= render.Recolored
		s := r.model.slots.style(slot)
		if effects := (colorEffects{s.Tint, s.Light, s.Flash}); effects != r.effects {
			r.effects, style.Recolors = effects, s.recolors()
		}
	}
}

func (r *resolver) useMaterial(h Material) {
	r.maker.Features |= render.Custom
	r.sampleAsIs()
	r.maker.Material = h.handle.Slot()
}

// image returns nil if h has nothing to show.
func (r *resolver) image(h Image) *images.Entry {
	e := r.model.resources.image(h)
	if e == nil && h != (Image{}) && r.err == nil {
		r.err = staleHandle(h)
	}
	if e == nil || e.Empty() {
		return nil
	}
	return e
}

// send passes the resolver's own quad to the sink, if the maker made it.
func (r *resolver) send(part int, made bool) {
	if made {
		r.sink.put(part, &r.quad, &r.detail)
	}
}

// sprite makes the quad of a sprite with no material, whose image has pixels, in q and d
// themselves. It reports whether the sprite shows, and whether it needs resolve, because it
// is a fault or a copy of its image has yet to be made.
func (r *resolver) sprite(q *render.Quad, d *render.Detail, slot uint32, paint render.Pixel) (made, failed bool) {
	e := r.model.resources.image(r.model.slots.placement(slot).Image)
	r.setStyle(slot, paint)
	r.model.slots.setPose(&r.maker.Pose, slot, e.Extent(), r.scope.snap)
	t := textureOf(e)
	if r.maker.Features&render.Linear == 0 {
		made = r.maker.Whole(q, d, t)
	} else if t, ready := r.keptTexture(e, t, e.Extent()); ready {
		made = r.maker.Rect(q, d, geom.Sized(e.Extent()), t, t.All())
	} else {
		return false, true
	}
	return made, !made && r.maker.Overflowed()
}

// mirrored is sprite for one that is flipped and otherwise only moved, in a scope that only
// moves it too. Its position counts from the near point. One that is not settled needs sprite.
func (r *resolver) mirrored(q *render.Quad, d *render.Detail, p *placement, position geom.Vec, e *images.Entry, paint render.Pixel) (made, settled bool) {
	size, at := e.Extent(), r.scope.space.At
	base := position.Plus(quad.Flip(p.Flip).Corner(p.origin(), size))
	if p.Flip&FlipX != 0 {
		size.X = -size.X
	}
	if p.Flip&FlipY != 0 {
		size.Y = -size.Y
	}
	r.maker.Color, r.maker.Blend = paint, p.Blend
	return r.maker.Mirrored(q, d, base.Plus(at), size.Plus(base).Plus(at), e.Base(), e.Src())
}

// mask sends the quad that multiplies a group by its mask. The scope is the group's own,
// whose clip is cut to the mask already.
func (r *resolver) mask(group uint32) error {
	settings := r.model.tree.settings(group)
	e := r.model.resources.image(settings.Mask)
	r.err = nil
	r.setStyle(group, render.White)
	r.maker.Blend = render.Keep
	r.maker.Features &= render.Linear
	r.maker.Pose, r.maker.Parent = geom.Pose{M: geom.Identity()}, r.scope.space
	area := settings.maskArea(e.Extent())
	r.send(0, r.maker.Mask(&r.quad, &r.detail, area, r.texture(e, textureOf(e), e.Extent())))
	return r.end()
}

// styleAs makes the picture that follows take a drawable's look, with the given colour and opacity.
func (r *resolver) styleAs(slot uint32, paint render.Pixel) {
	r.setStyle(slot, paint)
	if r.model.slots.summary(slot).has(hasMaterial) {
		r.useMaterial(r.model.tree.material(slot))
	}
}

// styleAsShaded makes the picture that follows pass through a material, and nothing else.
func (r *resolver) styleAsShaded(h Material, blend render.Blend) {
	r.maker.Color, r.maker.Blend, r.maker.Features = render.White, blend, 0
	r.useMaterial(h)
}

// picture sends the quad that shows texels of an image, one for each pixel from at on.
func (r *resolver) picture(at image.Point, img uint32, src image.Rectangle) {
	r.maker.Pose = geom.Pose{M: geom.Identity()}
	r.maker.Picture(&r.quad, &r.detail, at, quad.Texture{Image: img, Src: render.BoxOf(src)})
	r.send(0, true)
}

// anchor returns where a quad that it sent lies on the screen.
func (r *resolver) anchor(q *render.Quad) image.Point {
	return image.Pt(int(q.X+r.scope.offsetX), int(q.Y+r.scope.offsetY))
}
