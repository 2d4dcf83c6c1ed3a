package drawable

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"github.com/multiplane2d/multiplane/render"
)

// Frame returns the picture that screen shows of the drawables as they are now.
// It stays unchanged until the next call, whatever is pushed or edited meanwhile.
//
// Only a screen that cannot be drawn is an error. A drawable that cannot is left
// out and listed in [System.Faults].
func (s *System) Frame(screen Screen) (*render.Frame, error) {
	if err := screen.check(); err != nil {
		return nil, err
	}
	b := &s.frames
	if b.screen.screen.assign(&screen) || s.changed.Load() || s.plain || b.screen.pass.built != s.build {
		b.build(&b.screen)
	} else {
		b.repeat()
	}
	return &b.frame, nil
}

// Fault is a drawable that a frame left out, wholly or in part. For the material of
// a view or a screen, which is then drawn without it, ID is zero.
type Fault struct {
	ID  ID
	Err error
}

func (f Fault) Error() string {
	if f.ID == (ID{}) {
		return f.Err.Error()
	}
	return fmt.Sprintf("%v was not drawn: %v", f.ID, f.Err)
}

func (f Fault) Unwrap() error { return f.Err }

// Faults returns what the last frame could not draw, in the order of slots. The
// slice is reused by the next frame. A fault inside a hidden group, or far from
// every camera, may go unlisted until the drawable would show.
func (s *System) Faults() []Fault { return s.frames.faults }

// frameBuilder makes frames, and keeps what lets each one reuse the last.
type frameBuilder struct {
	s     *System
	frame render.Frame
	quads quadStore

	screen   canvas
	canvases []*canvas    // the one being shown, then the targets that it needs
	composed []*nodeState // the groups that hold a target
	crowded  []*family    // those with children to put to rest
	faults   []Fault
	params   []render.Param // of the material being published

	walker    walker
	changes   changes
	version   uint64 // the last one given to an image or a pass
	repainted bool   // some image, geometry or material changed in this build
}

func (b *frameBuilder) init(s *System, identity uint64) {
	b.s, b.frame.System, b.quads.frame = s, identity, &b.frame
	b.walker.frameBuilder, b.walker.resolver.s = b, s
	b.walker.resolver.sink, b.walker.resolver.wholeMeshes = &b.walker, true
}

func (b *frameBuilder) repeat() {
	b.frame.Seq++
	for i := range b.frame.Passes {
		p := &b.frame.Passes[i]
		p.Since, p.Damage, p.Scroll, p.ScrollDamage = p.Version, nil, image.Point{}, nil
	}
}

// lastBuild is the highest build number that fits a quad's mark.
const lastBuild = 1<<31 - 1

func (b *frameBuilder) build(shown *canvas) {
	s, f := b.s, &b.frame
	if s.build == lastBuild {
		b.startOver()
	}
	s.settle()
	s.build++
	f.Seq++
	f.Requires, f.Drawn, f.Culled, f.Passes, f.Region = 0, 0, 0, f.Passes[:0], shown.screen.bounds()
	b.quads.build, b.faults, b.repainted = s.build, b.faults[:0], false

	f.Releases += dropReleased(&s.geometries, f.Geometries) + dropReleased(&s.materials, f.Materials)

	b.enqueue(shown)
	for i := 0; i < len(b.canvases); i++ {
		b.walker.canvas(b.canvases[i])
	}
	s.images.reshaped = false
	b.dropUnusedTargets()
	b.publishImages()
	b.publishCanvas(shown)
	f.Screen().Target, f.Images[0] = 0, f.Images[shown.image] // for a snapshot, a target is the screen
	if len(f.Passes) > 1 {
		f.Requires |= render.CapTargets
	}

	s.changed.Store(f.Requires&render.CapCommands != 0) // they draw anew in every frame

	b.quads.sweep()
	for _, family := range b.crowded {
		s.rest(family)
	}
	clear(b.crowded)
	clear(b.canvases)
	b.crowded, b.canvases = b.crowded[:0], b.canvases[:0]
	slices.SortStableFunc(b.faults, func(x, y Fault) int {
		return cmp.Or(cmp.Compare(x.ID.slot, y.ID.slot), cmp.Compare(x.ID.gen, y.ID.gen))
	})
	b.faults = slices.CompactFunc(b.faults, func(x, y Fault) bool { return x.ID == y.ID })
}

// startOver forgets everything that is stamped with a build number, so that the
// numbers can begin again. To renderers this is a new system.
func (b *frameBuilder) startOver() {
	s := b.s
	s.build++ // no composed group was seen in this one
	b.dropUnusedTargets()
	s.build = 1
	b.screen, b.quads = canvas{screen: b.screen.screen}, quadStore{frame: &b.frame}
	b.frame.System++
	b.frame.Quads, b.frame.Versions = nil, nil
	for _, n := range s.nodes {
		if n != nil {
			n.states = nil
		}
	}
	for _, m := range s.materials.entries {
		if m != nil {
			m.published = 0
		}
	}
	for _, e := range s.images.entries {
		if e.bitmap != nil && e.bitmap.target != nil {
			*e.bitmap.target = canvas{screen: e.bitmap.target.screen, image: e.base}
		}
	}
}

func (b *frameBuilder) dropUnusedTargets() {
	b.composed = slices.DeleteFunc(b.composed, func(st *nodeState) bool {
		if st.composition.shown == b.s.build {
			return false
		}
		b.s.images.release(st.composition.image)
		st.composition.image = 0
		return true
	})
}

func (b *frameBuilder) newVersion() uint64 {
	b.version++
	return b.version
}

// publishImages brings the frame's images up to date with the edits since the last one.
func (b *frameBuilder) publishImages() {
	t, f := &b.s.images, &b.frame
	f.Images = grown(f.Images, len(t.entries))
	for _, i := range t.edited {
		img, old := t.entries[i].bitmap, f.Images[i]
		if img == nil {
			f.Images[i] = render.Image{}
			f.Releases++
			continue
		}
		if !img.queued { // the slot changed hands, and so is listed twice
			continue
		}
		img.queued, img.fresh = false, false
		if img.target != nil {
			f.Images[i] = render.Image{} // until its pass is needed
			f.Releases++
			continue
		}
		f.Images[i] = render.Image{
			Pix: img.pix, Width: img.size.X, Height: img.size.Y, Opaque: img.opaque,
			Version: b.newVersion(), Changed: img.changed,
		}
		if old.Pix != nil && old.Width == img.size.X && old.Height == img.size.Y {
			f.Images[i].Since = old.Version
		}
		img.changedAt, img.changes, img.changesAt = b.s.build, append(img.changes[:0], img.changed), image.Point{}
		img.published, img.lag, img.changed = true, img.changed, image.Rectangle{}
		b.repainted = true
	}
	t.edited = t.edited[:0]
}

// publishCanvas lists c's passes after those that they depend on.
func (b *frameBuilder) publishCanvas(c *canvas) {
	if c.published == b.s.build {
		return
	}
	c.published = b.s.build
	for _, needed := range c.needs {
		b.publishCanvas(needed)
	}
	for _, p := range c.inner {
		b.publishPass(p)
	}
	b.publishPass(&c.pass)
}

func (b *frameBuilder) publishPass(p *pass) {
	b.findDamage(p)
	p.Since = p.Version
	if !p.continued {
		p.Since = 0
	}
	if len(p.Damage) > 0 || !p.continued {
		p.Version = b.newVersion()
	}
	for i := range p.Batches {
		if p.Batches[i].Rows != nil {
			b.frame.Requires |= render.CapTurnedClips
		}
	}
	b.frame.Passes = append(b.frame.Passes, p.Pass)
	b.frame.Images[p.Target] = render.Image{Width: p.Bounds.Dx(), Height: p.Bounds.Dy(), Version: p.Version}
	if p.Target != 0 && p.Version != p.Since {
		img := b.s.images.entries[p.Target].bitmap
		img.changedAt, img.changes, img.changesAt = b.s.build, append(img.changes[:0], p.Damage...), p.Bounds.Min
		b.repainted = true
	}
}
