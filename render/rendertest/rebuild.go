package rendertest

import (
	"cmp"
	"errors"
	"image"
	"slices"

	"github.com/multiplane2d/multiplane/drawable"
)

// Rebuild returns a new system that holds the scene as it is now, with none of
// its history, and the screen that shows it. It works from the scene's own record
// and reads nothing back from Scene.System.
func (s *Scene) Rebuild() (*drawable.System, drawable.Screen, error) {
	return s.rebuild(s.random.System)
}

func (s *Scene) rebuild(options drawable.Options) (*drawable.System, drawable.Screen, error) {
	c := copier{
		sys:        options.NewSystem(),
		ids:        map[drawable.ID]drawable.ID{},
		images:     map[drawable.Image]drawable.Image{{}: {}},
		geometries: map[drawable.Geometry]drawable.Geometry{},
		materials:  map[drawable.Material]drawable.Material{{}: {}},
	}
	c.stale = c.added(c.sys.AddImage(&image.RGBA{}))
	c.addShared(s)
	for _, n := range s.nodes {
		if n.group != nil {
			c.ids[n.id] = c.sys.AcquireGroup()
		} else {
			c.ids[n.id] = c.sys.Acquire()
		}
	}
	for _, p := range s.pictures {
		if p.target != nil {
			c.images[p.handle] = c.added(c.sys.AddTarget(c.screen(s.shiftedScreen(*p.target))))
		} else if p.pix != nil {
			c.images[p.handle] = c.added(c.sys.AddImage(p.pix))
		}
	}
	for _, p := range s.pictures {
		if p.parent != nil {
			c.images[p.handle] = c.added(c.sys.SubImage(c.images[p.owner().handle], p.bounds()))
		}
	}
	for _, l := range s.looks {
		c.check(l.apply(c.sys, c.materials[l.handle], c.image(l.stamp)))
	}
	for _, n := range s.nodes {
		c.node(n, s.shiftedProps(n))
	}
	screen := c.screen(s.Screen)
	c.releaseStale()
	return c.sys, screen, c.err
}

// releaseStale releases what stood in for the scene's released handles, once nothing else needs them to be live.
func (c *copier) releaseStale() {
	c.check(c.sys.ReleaseImage(c.stale))
	c.check(c.sys.ReleaseGeometry(c.geometries[drawable.Geometry{}]))
	if c.staleMaterial != (drawable.Material{}) {
		c.check(c.sys.ReleaseMaterial(c.staleMaterial))
	}
}

func (c *copier) addShared(s *Scene) {
	var err error
	for _, g := range append([]*sharedMesh{{}}, s.geometries...) {
		c.geometries[g.handle], err = c.sys.AddGeometry(g.mesh)
		c.check(err)
	}
	for _, l := range s.looks {
		c.materials[l.handle], err = c.sys.AddMaterial(l.shader)
		c.check(err)
	}
	if s.random.Shaders {
		c.staleMaterial, err = c.sys.AddMaterial(s.shaders[0])
		c.check(err)
	}
}

func (c *copier) material(h drawable.Material) drawable.Material {
	if copied, ok := c.materials[h]; ok {
		return copied
	}
	return c.staleMaterial
}

// copier translates handles from a scene's system to a new one.
type copier struct {
	sys           *drawable.System
	ids           map[drawable.ID]drawable.ID
	images        map[drawable.Image]drawable.Image
	geometries    map[drawable.Geometry]drawable.Geometry
	materials     map[drawable.Material]drawable.Material
	stale         drawable.Image
	staleMaterial drawable.Material
	err           error
}

func (c *copier) check(err error) { c.err = errors.Join(c.err, err) }

func (c *copier) added(h drawable.Image, err error) drawable.Image {
	c.check(err)
	return h
}

func (c *copier) image(h drawable.Image) drawable.Image {
	if copied, ok := c.images[h]; ok {
		return copied
	}
	return c.stale
}

func (c *copier) node(n *node, p drawable.Props) {
	id := c.ids[n.id]
	p.Image = c.image(p.Image)
	c.check(setProps(c.sys, id, p))
	c.check(c.sys.SetParent(id, c.ids[n.parent.handle()]))
	c.check(c.sys.SetMaterial(id, c.material(n.material)))
	c.check(c.sys.SetEffects(id, n.effects...))
	c.check(c.sys.SetBackdrop(id, n.backdrop...))
	c.check(c.sys.SetShape(id, c.shape(n.shape)))
	if n.group == nil {
		return
	}
	g := *n.group
	g.Mask = c.image(g.Mask)
	c.check(c.sys.SetGroup(id, g))
}

func (c *copier) shape(shape drawable.Shape) drawable.Shape {
	switch shape := shape.(type) {
	case drawable.Geometry:
		return cmp.Or(c.geometries[shape], c.geometries[drawable.Geometry{}])
	case drawable.Tiles:
		shape.Cells = slices.Clone(shape.Cells)
		for i := range shape.Cells {
			shape.Cells[i].Image = c.image(shape.Cells[i].Image)
		}
		return shape
	case drawable.Particles:
		shape.List = slices.Clone(shape.List)
		for i := range shape.List {
			shape.List[i].Image = c.image(shape.List[i].Image)
		}
		return shape
	}
	return shape
}

func (c *copier) screen(screen drawable.Screen) drawable.Screen {
	screen.Views, screen.Material = slices.Clone(screen.Views), c.material(screen.Material)
	for i := range screen.Views {
		v := &screen.Views[i]
		v.Layers, v.Also, v.Except = c.layers(v.Layers), c.layers(v.Also), c.layers(v.Except)
		v.Material = c.material(v.Material)
	}
	return screen
}

func (c *copier) layers(ids []drawable.ID) []drawable.ID {
	ids = slices.Clone(ids)
	for i, id := range ids {
		ids[i] = c.ids[id]
	}
	return ids
}
