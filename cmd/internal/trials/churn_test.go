package trials

import (
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"sync"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/text"
	"github.com/multiplane2d/multiplane/render"
)

const (
	churnWidth, churnHeight = 96, 64

	actorLife  = 24  // frames. One actor is born in each.
	propLife   = 400 // frames. Props rest, and are enough to be indexed.
	shaderLife = 250 // frames, after which new materials get a new shader
)

// churn is a world in which everything is released and replaced, over and over. What it
// shows depends on the frame's number alone, so any frame can be built with no history.
type churn struct {
	sys    *drawable.System
	texts  *text.Cache
	tile   drawable.Image
	shader *render.Shader
	actors [actorLife]actor
	props  [propLife]drawable.ID

	// opaque keeps to what OpenGL draws exactly.
	opaque bool
}

type actor struct {
	born    int
	id      drawable.ID
	props   drawable.Props
	animate func(frame int)
	release []func() error
}

// newChurn returns the world as it is in the given frame, which is at least propLife.
func newChurn(sys *drawable.System, frame int, opaque bool) *churn {
	c := &churn{sys: sys, texts: text.NewCache(sys), shader: newSilhouette(), opaque: opaque}
	c.texts.SpareBytes = 16 << 10 // full within a short run
	c.tile = must(sys.AddImage(cutOut(8, 8, 3)))
	for born := frame - propLife + 1; born <= frame; born++ {
		c.replaceProp(born)
		if born > frame-actorLife {
			c.replaceActor(born)
		}
	}
	c.push(frame)
	return c
}

// advance goes to frame from the one before it.
func (c *churn) advance(frame int) {
	if frame%shaderLife == 0 {
		c.shader = newSilhouette()
	}
	c.replaceProp(frame)
	c.replaceActor(frame)
	c.push(frame)
}

// camera never comes back, so that whatever is kept for a place in the world piles up.
func camera(frame int) float64 { return float64(frame / 2 * 3) }

func (c *churn) draw(r render.Renderer, frame int) *render.Frame {
	f := must(c.sys.Frame(drawable.Screen{
		Width: churnWidth, Height: churnHeight, Background: color.NRGBA{20, 30, 40, 255},
		Views: []drawable.View{{Center: drawable.At(camera(frame), 0)}},
	}))
	for _, fault := range c.sys.Faults() {
		check(fault)
	}
	must(r.Draw(f))
	return f
}

// replaceProp puts a sprite ahead of the camera, where it rests until well behind it.
func (c *churn) replaceProp(born int) {
	id := &c.props[born%propLife]
	if c.sys.Alive(*id) {
		check(c.sys.Release(*id))
	}
	*id = c.sys.Acquire()
	check(c.sys.Set(*id, drawable.Props{Image: c.tile, X: camera(born + propLife/2), Y: float64(born*29%600 - 300), Z: -1}))
}

func (c *churn) push(frame int) {
	for _, a := range c.actors {
		if a.animate != nil {
			a.animate(frame)
		}
	}
	var pushers sync.WaitGroup
	for _, half := range [][]actor{c.actors[:actorLife/2], c.actors[actorLife/2:]} {
		pushers.Go(func() {
			for _, a := range half {
				p := a.props
				p.X += float64((frame - a.born) * (a.born % 3))
				if a.born%5 == 0 && !c.opaque {
					p.Opacity, p.Filter = drawable.Times(0.6), drawable.Linear
					p.Blend = []render.Blend{render.Normal, render.Add, render.Overlay}[a.born%3]
				}
				check(c.sys.Set(a.id, p))
			}
		})
	}
	pushers.Wait()
}

func (c *churn) replaceActor(born int) {
	a := &c.actors[born%actorLife]
	for _, release := range a.release {
		check(release())
	}
	rng := rand.New(rand.NewPCG(uint64(born), 0))
	*a = actor{born: born, props: drawable.Props{
		X: camera(born) + float64(rng.IntN(churnWidth)-churnWidth/2), Y: float64(rng.IntN(churnHeight) - churnHeight/2 - 8),
		Z: float64(rng.IntN(4)), Rotation: float64(rng.IntN(3) * 25),
	}}
	kinds := []func(*actor, *rand.Rand){c.sprite, c.editedSprite, c.label, c.group, c.target, c.geometry, c.trail, c.shaded, c.particles, c.tiles}
	kinds[born%len(kinds)](a, rng)
}

// own has a release handle when it dies.
func own[H any](a *actor, handle H, release func(H) error) H {
	a.release = append(a.release, func() error { return release(handle) })
	return handle
}

func (c *churn) picture(a *actor, rng *rand.Rand) drawable.Image {
	return own(a, must(c.sys.AddImage(cutOut(8+rng.IntN(16), 8+rng.IntN(16), rng.Int()))), c.sys.ReleaseImage)
}

func (c *churn) child(parent drawable.ID, p drawable.Props) drawable.ID {
	id := c.sys.Acquire()
	check(c.sys.SetParent(id, parent))
	check(c.sys.Set(id, p))
	return id
}

func (c *churn) sprite(a *actor, rng *rand.Rand) {
	a.id = own(a, c.sys.Acquire(), c.sys.Release)
	a.props.Image = must(c.sys.SubImage(c.picture(a, rng), image.Rect(1, 1, 8, 8)))
}

func (c *churn) editedSprite(a *actor, rng *rand.Rand) {
	a.id, a.props.Image = own(a, c.sys.Acquire(), c.sys.Release), c.picture(a, rng)
	a.animate = func(frame int) {
		if frame%4 == 0 || frame == a.born {
			check(c.sys.ReplaceImage(a.props.Image, cutOut(8+frame/4%9, 12, frame/4)))
		}
		check(c.sys.UpdateImage(a.props.Image, image.Pt(2, 2), cutOut(4, 4, frame)))
	}
}

func (c *churn) label(a *actor, rng *rand.Rand) {
	a.id = own(a, c.sys.AcquireGroup(), c.sys.Release)
	label := own(a, c.texts.New(), func(t *text.Text) error { t.Release(); return nil })
	check(c.sys.SetParent(label.ID(), a.id))
	style := text.Style{Size: 8 + 6*rng.Float64(), Outline: rng.IntN(2)} // no size comes twice
	a.animate = func(frame int) {
		style.Aliased = c.opaque
		check(label.Set(fmt.Sprintf("%c%d", 'a'+rune(a.born%26), frame/6%1000), style))
	}
}

func (c *churn) group(a *actor, rng *rand.Rand) {
	a.id = own(a, c.sys.AcquireGroup(), c.sys.Release)
	inner := c.sys.AcquireGroup()
	check(c.sys.SetGroup(a.id, drawable.Group{Clip: drawable.ClipTo(0, 0, 18, 18)}))
	check(c.sys.SetGroup(inner, drawable.Group{Mask: c.picture(a, rng)}))
	check(c.sys.SetParent(inner, a.id))
	c.child(inner, drawable.Props{Image: c.picture(a, rng)})
	wanderer := c.child(inner, drawable.Props{Image: c.tile, X: 3, Z: 1})
	a.animate = func(frame int) { check(c.sys.SetParent(wanderer, []drawable.ID{a.id, inner}[frame/5%2])) }
}

func (c *churn) target(a *actor, rng *rand.Rand) {
	a.id = own(a, c.sys.Acquire(), c.sys.Release)
	layer := own(a, c.sys.AcquireGroup(), c.sys.Release)
	check(c.sys.SetGroup(layer, drawable.Group{Offstage: true}))
	mover := c.child(layer, drawable.Props{})
	screen := drawable.Screen{Width: 10 + rng.IntN(10), Height: 12, Views: []drawable.View{{Layers: []drawable.ID{layer}}}}
	a.props.Image = own(a, must(c.sys.AddTarget(screen)), c.sys.ReleaseImage)
	a.animate = func(frame int) { check(c.sys.Set(mover, drawable.Props{Image: c.tile, X: float64(frame / 3 % 6)})) }
}

// strip returns a row of triangles.
func strip(triangles int, height float64) (m drawable.Mesh) {
	for i := range triangles {
		x := float64(3 * i)
		m.Vertices = append(m.Vertices, drawable.Vertex{X: x}, drawable.Vertex{X: x + 3}, drawable.Vertex{X: x, Y: height})
	}
	return m
}

func (c *churn) geometry(a *actor, rng *rand.Rand) {
	a.id = own(a, c.sys.Acquire(), c.sys.Release)
	triangles := 1 + rng.IntN(8)
	shared := own(a, must(c.sys.AddGeometry(strip(triangles, 1))), c.sys.ReleaseGeometry)
	check(c.sys.SetShape(a.id, shared))
	a.animate = func(frame int) { check(c.sys.ReplaceGeometry(shared, strip(triangles, float64(5+frame/4%7)))) }
}

func (c *churn) trail(a *actor, _ *rand.Rand) {
	a.id, a.props.Color = own(a, c.sys.Acquire(), c.sys.Release), drawable.RGB(255, 200, 0)
	a.animate = func(frame int) {
		mesh := strip(1+(frame-a.born)/3, 6)
		mesh.Streaming = true
		check(c.sys.SetShape(a.id, mesh))
	}
}

func (c *churn) shaded(a *actor, rng *rand.Rand) {
	c.sprite(a, rng)
	material := own(a, must(c.sys.AddMaterial(c.shader)), c.sys.ReleaseMaterial)
	check(c.sys.SetMaterial(a.id, material))
	a.animate = func(frame int) { check(c.sys.SetParam(material, "ink", 1, float64(frame/2%2), 0)) }
}

func (c *churn) particles(a *actor, rng *rand.Rand) {
	c.sprite(a, rng)
	a.animate = func(frame int) {
		list := make([]drawable.Particle, 1+frame%5)
		for i := range list {
			list[i].X, list[i].Y = float64(4*i), float64(frame*i%9)
		}
		check(c.sys.SetShape(a.id, drawable.Particles{List: list}))
	}
}

func (c *churn) tiles(a *actor, rng *rand.Rand) {
	a.id = own(a, c.sys.Acquire(), c.sys.Release)
	tile := drawable.Tile{Image: c.picture(a, rng)}
	check(c.sys.SetShape(a.id, drawable.Tiles{Columns: 2, CellWidth: 6, CellHeight: 6, Cells: []drawable.Tile{tile, {}, {}, tile}}))
	a.animate = func(frame int) {
		check(c.sys.SetTile(a.id, 1, 0, drawable.Tile{Image: c.tile, Flip: drawable.Flip(frame / 3 % 4)}))
	}
}
