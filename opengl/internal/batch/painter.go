package batch

import (
	"image"
	"slices"

	"github.com/multiplane2d/multiplane/opengl/internal/shaders"
	"github.com/multiplane2d/multiplane/render"
)

// painter plays a script, and owns the surfaces that it is drawn on.
type painter struct {
	gpu   *gpu
	cache *cache

	screen   screen
	targets  scratch // They are drawn here, and then copied into the atlas.
	backdrop scratch // the copy of the destination
}

// paint draws each target before those that show it, and the screen last.
func (p *painter) paint(f *render.Frame) {
	stages := p.cache.script.stages
	for i := range stages {
		if !stages[i].screen {
			p.paintTargets(f, &stages[i])
		}
	}
	if len(stages) > 0 && stages[0].screen {
		p.paintScreen(f, &stages[0])
	}
}

func (p *painter) paintScreen(f *render.Frame, st *stage) {
	for i := range p.screen.tiles {
		t := &p.screen.tiles[i]
		if part := t.bounds.Intersect(st.bounds); !part.Empty() {
			t.surface.fit(p.gpu, t.bounds.Size())
			p.paintStage(f, st, &t.surface, t.bounds.Min, part)
		}
	}
}

func (p *painter) paintTargets(f *render.Frame, st *stage) {
	g, atlas := p.gpu, &p.cache.atlas.sheet
	p.targets.reserve(g, st.bounds.Max)
	p.paintStage(f, st, &p.targets.surface, image.Point{}, st.bounds)
	for _, t := range within(p.cache.script.transfers, st.stores) {
		if g.setCanvas(Canvas{Texture: atlas.texture, Layer: t.layer, Clip: image.Rectangle{Max: atlas.layerSize(g)}}) {
			g.driver.Bind(shaders.Picture, p.targets.texture)
			p.transfer(shaders.Store, t)
		}
	}
}

func (p *painter) transfer(program shaders.Program, t transfer) {
	p.gpu.draw(Call{Program: program, Blending: Replaced, First: t.rects.start, Boxes: t.rects.length()})
	p.gpu.cause = &p.gpu.stats.Breaks.Target
}

// paintStage draws the part of a stage that lies in clip on a surface whose first pixel lies at origin.
func (p *painter) paintStage(f *render.Frame, st *stage, on *surface, origin image.Point, clip image.Rectangle) {
	g, commands := p.gpu, within(p.cache.script.commands, st.commands)
	if slices.ContainsFunc(commands, func(c command) bool { return c.blending == Computed }) {
		p.backdrop.reserve(g, clip.Max.Sub(origin))
	}
	canvas := on.canvas(origin, clip, st.masked || st.cores.length() > 0 || slices.ContainsFunc(commands, p.isUsers))
	if !g.setCanvas(canvas) {
		return
	}
	mask := p.paintBackground(st)
	firstCore := noCores
	if st.cores.length() > 0 {
		mask, firstCore = UnderMask, st.cores.start
		g.draw(Call{Program: shaders.Core, Blending: Replaced, Mask: CutMask, First: firstCore, Boxes: st.cores.length(), FirstCore: firstCore})
		g.stats.Cores += st.cores.length()
		g.cause = &g.stats.Breaks.Background
	}
	var last *command
	for i := range commands {
		c := &commands[i]
		if p.isUsers(*c) {
			p.runCommands(f, c, canvas)
			g.cause, last = &g.stats.Breaks.Command, nil
			continue
		}
		if c.blending == Computed && !p.copyBackdrop(c, canvas) {
			continue
		}
		if last != nil {
			g.cause = causeBetween(&g.stats.Breaks, last, c)
		}
		g.draw(Call{
			Program: c.program, Shader: p.cache.materials.drawer(c.drawer).shader, Blending: c.blending, Mask: mask,
			First: c.entries.start, Boxes: c.entries.length(), FirstCore: firstCore,
		})
		last = c
	}
}

// noCores is the FirstCore of a stage that has none. It leaves all quads at one depth.
const noCores = 1 << 30

func (p *painter) isUsers(c command) bool { return p.cache.materials.drawer(c.drawer).command != nil }

func causeBetween(b *Breaks, last, next *command) *int {
	switch {
	case last.drawer != next.drawer:
		return &b.Shader
	case last.blending == Computed || next.blending == Computed:
		return &b.Backdrop
	case last.blending != next.blending:
		return &b.Blend
	}
	return &b.Shader
}

// paintBackground returns the mask that the stage's draws must use.
func (p *painter) paintBackground(st *stage) Mask {
	g := p.gpu
	if st.clears {
		g.driver.Clear(st.background)
	}
	fill, draws := NoMask, NoMask
	if st.masked {
		fill, draws = SetMask, UnderMask
	}
	if st.fill.length() > 0 {
		g.draw(Call{Program: shaders.Fill, Blending: Replaced, Mask: fill, First: st.fill.start, Boxes: st.fill.length()})
		g.cause = &g.stats.Breaks.Background
	}
	for _, t := range within(p.cache.script.transfers, st.loads) {
		p.transfer(shaders.Load, t)
	}
	return draws
}

// copyBackdrop copies what c reads of the destination. It returns false if c lies wholly off the canvas.
func (p *painter) copyBackdrop(c *command, on Canvas) bool {
	g, copied := p.gpu, 0
	for _, box := range within(p.cache.script.backdrops, c.backdrops) {
		if part := box.Rect().Sub(on.Origin).Intersect(on.Clip); !part.Empty() {
			g.copy(p.backdrop.texture, on.Texture, 0, part, image.Point{})
			copied += area(part)
		}
	}
	g.stats.BackdropPixels += copied
	g.driver.Bind(shaders.Picture, p.backdrop.texture)
	return copied > 0
}

// runCommands calls the user's code for each of c's entries.
func (p *painter) runCommands(f *render.Frame, c *command, on Canvas) {
	s := &p.cache.script
	for _, e := range within(s.order.list, c.entries) {
		q := &f.Quads[e.x]
		bounds := q.Bounds(s.scopes.anchorOf(q, e.y))
		seen := bounds.Intersect(s.scopes.clip(e.y)).Sub(on.Origin).Intersect(on.Clip)
		if seen.Empty() || p.gpu.err != nil {
			continue
		}
		p.gpu.driver.RunCommand(p.cache.materials.drawer(c.drawer).command, bounds.Sub(s.scopes.origin(e.y)), bounds.Sub(on.Origin), seen)
		p.gpu.stats.Commands++
	}
}

// prepare readies the surfaces for a frame.
func (p *painter) prepare(f *render.Frame) {
	if bounds := f.Screen().Bounds; bounds != p.screen.bounds {
		p.screen.resize(p.gpu, bounds)
		p.backdrop.release(p.gpu)
	}
	p.screen.drawn = f.Region.Intersect(p.screen.bounds)
	p.screen.spare.age(p.gpu)
	p.targets.age(p.gpu)
	p.backdrop.age(p.gpu)
}

func (p *painter) bytes() int { return p.screen.bytes() + p.targets.bytes() + p.backdrop.bytes() }

func (p *painter) release() {
	p.screen.release(p.gpu)
	p.targets.release(p.gpu)
	p.backdrop.release(p.gpu)
}
