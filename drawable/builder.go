package drawable

import (
	"image"
	"slices"

	"github.com/multiplane2d/multiplane/drawable/internal/damage"
	"github.com/multiplane2d/multiplane/drawable/internal/drawlist"
	"github.com/multiplane2d/multiplane/render"
)

// builder makes frames, and keeps what lets each one reuse the last.
type builder struct {
	model  *model
	culler *culler
	tuning *tuning
	counts *shortcuts

	frame  render.Frame
	number uint64 // counts the frames that were built and not repeated
	screen Screen // the last one asked for

	quads    drawlist.Store
	canvases canvasSet
	walker   walker
	damage   damage.Finder

	outdated   bool // Something other than a drawable has changed.
	mustForget bool // What is kept cannot be trusted, or is mostly waste.
	// These are the frames since the last look at that waste, and the most quads that one of them held.
	untrimmed, peakQuads int
}

func (b *builder) init(m *model, c *culler, t *tuning, counts *shortcuts, identity uint64, threads int) {
	b.model, b.culler, b.tuning, b.counts = m, c, t, counts
	b.frame.System = identity
	b.quads = drawlist.NewStore(&b.frame)
	b.canvases.init(&m.resources)
	b.walker.init(b, threads)
}

// invalidate makes the next frame a new build.
func (b *builder) invalidate() { b.outdated = true }

// forget makes it one that reuses nothing.
func (b *builder) forget() { b.outdated, b.mustForget = true, true }

// faults returns what the last build could not draw.
func (b *builder) faults() []Fault { return b.walker.faults }

// screenFrame returns the frame of a screen, which is the last one again if nothing has changed.
func (b *builder) screenFrame(screen *Screen) *render.Frame {
	b.trim()
	changed := b.screen.assign(screen) || b.outdated || b.model.slots.changedSinceBuild()
	if changed || b.tuning.plain || !b.canvases.screenBuiltIn(b.number) {
		b.build(0, &b.screen)
	} else {
		b.repeat()
	}
	return &b.frame
}

// targetFrame returns a frame whose screen is a render target.
func (b *builder) targetFrame(image uint32) *render.Frame {
	b.build(image, b.model.resources.target(image))
	return &b.frame
}

// trim gives memory back some time after a burst of drawables.
func (b *builder) trim() {
	b.untrimmed++
	b.peakQuads = max(b.peakQuads, b.quads.InUse())
	if b.untrimmed < b.tuning.trimInterval {
		return
	}
	if b.quads.Len() > b.tuning.trimmedQuads && b.quads.Len() > 4*b.peakQuads {
		b.forget()
		b.counts.trims++
	}
	b.untrimmed, b.peakQuads = 0, 0
}

func (b *builder) repeat() {
	b.frame.Seq++
	for i := range b.frame.Passes {
		p := &b.frame.Passes[i]
		p.Since = p.Version
		p.Damage, p.Scroll, p.ScrollDamage = nil, image.Point{}, nil
	}
}

func (b *builder) build(img uint32, screen *Screen) {
	f, resources := &b.frame, &b.model.resources
	b.start()
	f.Region = screen.bounds()
	resources.clearReleased(f)

	shown := b.canvases.show(img, screen)
	for c := b.canvases.next(); c != nil; c = b.canvases.next() {
		b.walker.canvas(c)
	}
	b.canvases.finish(b.walker.clearCanvas)
	b.walker.finish()

	resources.publishImages(f, b.imageChanged)
	for _, p := range b.walker.looks.passes {
		b.publishPass(p, false)
	}
	b.publishCanvas(shown)
	// The shaders of effects do not go by their place, so they come too late to rule out scrolling.
	f.Requires |= b.walker.effectCaps
	// For a snapshot, a target is the screen.
	f.Screen().Target = 0
	f.Images[0] = f.Images[img]
	if len(f.Passes) > 1 {
		f.Requires |= render.CapTargets
	}

	b.model.slots.endBuild()
	b.outdated = f.Requires&render.CapCommands != 0 // They draw anew in every frame.
	b.counts.quadsNotCompared = b.damage.Skipped()
}

func (b *builder) start() {
	f := &b.frame
	b.number++
	if uint32(b.number) == 0 {
		// Quads' versions have run out, so to renderers this is a new system.
		b.number++
		f.System++
		b.mustForget = true
	}
	f.Seq++
	f.Requires, f.Drawn, f.Culled = 0, 0, 0
	clear(f.Passes)
	f.Passes = f.Passes[:0]

	if b.mustForget || b.tuning.plain {
		b.canvases.clear(b.walker.clearCanvas)
		b.walker.looks.dropUnseen(b.number, &b.walker.states)
		b.walker.targetCopies.dropUnseen(b.number, &b.walker.states)
		b.walker.dropMemory()
		b.quads = drawlist.NewStore(f)
		b.damage = damage.Finder{}
		b.mustForget = false
	}
	b.quads.Start(uint32(b.number))
	b.damage.Start(f, uint32(b.number))
	b.canvases.start(b.number)
	b.walker.start()
	b.culler.settle()
	b.culler.nextBuild()
}

func (b *builder) imageChanged(img uint32, patches []image.Rectangle) {
	b.damage.ImageChanged(img, patches, image.Point{})
}

// publishCanvas lists c's passes after those that they depend on.
func (b *builder) publishCanvas(c *canvas) {
	if c.published == b.number {
		return
	}
	c.published = b.number
	for _, needed := range c.needs {
		b.publishCanvas(needed)
	}
	for _, p := range c.inner {
		b.publishPass(p, false)
	}
	// A shader may go by its place on the screen, so its pixels cannot be moved.
	b.publishPass(&c.pass, c.image == 0 && b.frame.Requires&(render.CapShaders|render.CapCommands) == 0)
}

func (b *builder) publishPass(p *drawlist.Pass, mayScroll bool) {
	f, out := &b.frame, p.Output()
	b.damage.Find(p, mayScroll)
	out.Since = 0
	if p.Continued() {
		out.Since = out.Version
	}
	if len(out.Damage) > 0 || !p.Continued() {
		out.Version = b.model.resources.imageTable().NewVersion()
		if out.Target != 0 {
			b.damage.ImageChanged(out.Target, out.Damage, out.Bounds.Min)
		}
	}
	if now, _ := p.Lists(); slices.ContainsFunc(now.Runs, func(r drawlist.Run) bool { return r.Turned }) {
		f.Requires |= render.CapTurnedClips
	}
	f.Passes = append(f.Passes, *out)
	f.Images[out.Target] = render.Image{Width: out.Bounds.Dx(), Height: out.Bounds.Dy(), Version: out.Version}
}
