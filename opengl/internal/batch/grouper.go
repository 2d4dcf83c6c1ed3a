package batch

import (
	"image"
	"slices"

	"github.com/multiplane2d/multiplane/opengl/internal/plan"
	"github.com/multiplane2d/multiplane/opengl/internal/shaders"
	"github.com/multiplane2d/multiplane/render"
)

// state is what quads must have in common to share a draw call.
type state struct {
	blending Blending
	drawer   int // the number of a user's shader or command, or 0
}

func (s state) material() plan.Material {
	return plan.Material{ID: uint32(s.drawer*blendingCount + int(s.blending)), Exclusive: s.blending == Computed}
}

// run is draws of a list that one call can make.
type run struct {
	state
	draws  extent
	needs  shaders.Needs
	pixels int64 // in their boxes
	pass   int   // tells the runs of different passes apart
}

// grouper cuts the draws of one surface into runs, and puts them in an order that has few.
type grouper struct {
	frame     *render.Frame
	scopes    *scopes
	materials *materials
	meshes    *meshes

	runs   []run
	passes int
	// knownOpaque counts the screens whose quads spareBlending did not look at, for tests.
	knownOpaque int

	planner, merger plan.Planner
	spare           drawList
	spareRuns       []run
	triangle        render.Triangle
}

// start begins a surface.
func (g *grouper) start(f *render.Frame) { g.frame, g.runs, g.passes = f, g.runs[:0], 0 }

// finish returns the runs of the surface, which last until the next start. Passes cover no pixel
// in common, so the runs of each are joined with those of the others.
func (g *grouper) finish(l *drawList) []run {
	if g.passes > 1 {
		g.mergePasses(l)
	}
	g.frame = nil
	return g.runs
}

// addPass groups the draws from first on, which lie in bounds and have usage u. It is told
// whether the destination stays opaque.
func (g *grouper) addPass(l *drawList, first int, bounds image.Rectangle, u usage, opaque bool) {
	g.passes++
	if u.features&render.Meshed != 0 && !u.modes.allOver(opaque) {
		g.splitReaders(l, first, opaque)
	}
	draws := extent{first, l.length()}
	switch {
	case draws.length() == 0:
	case u.modes.allOver(opaque) && u.features&render.Custom == 0:
		g.addRuns(l, state{}, draws, u)
	case !g.addInOrder(l, draws, u, opaque):
		g.regroup(l, draws, bounds, u, opaque)
	}
}

func (g *grouper) stateOf(e pair, opaque bool) state {
	quad := g.scopes.quadOf(e)
	s := state{drawer: g.materials.drawerOf(g.frame, quad)}
	if g.materials.drawer(s.drawer).command == nil {
		s.blending = blendingOf(g.frame.Quads[quad].Blend, opaque)
	}
	return s
}

// addInOrder adds the runs if the draws have a few states, each in one stretch. No order is
// better then. Otherwise it adds nothing and returns false.
func (g *grouper) addInOrder(l *drawList, draws extent, u usage, opaque bool) bool {
	const few = 8
	var (
		states [few]state
		starts [few + 1]int
		count  int
	)
	for k := draws.start; k < draws.end; k++ {
		s := g.stateOf(l.entries[k], opaque)
		if count > 0 && s == states[count-1] && s.blending != Computed {
			continue
		}
		if count == few || slices.Contains(states[:count], s) {
			return false
		}
		states[count], starts[count] = s, k
		count++
	}
	starts[count] = draws.end
	for i, s := range states[:count] {
		g.addRuns(l, s, extent{starts[i], starts[i+1]}, u)
	}
	return true
}

// regroup puts the draws in the order that the planner finds.
func (g *grouper) regroup(l *drawList, draws extent, bounds image.Rectangle, u usage, opaque bool) {
	l.moveTail(draws.start, &g.spare)
	g.planner.Start(bounds)
	for k, e := range g.spare.entries {
		g.planner.Add(g.spare.boxes[k], g.stateOf(e, opaque).material(), g.scopes.flat(e.y))
	}
	order, runs := g.planner.Finish()
	for _, from := range order {
		l.add(g.spare.entries[from], g.spare.boxes[from])
	}
	for _, r := range runs {
		part := extent{draws.start + r.Start, draws.start + r.End}
		g.addRuns(l, g.stateOf(l.entries[part.start], opaque), part, u)
	}
}

// callCost is what a change of program and one more draw call cost, in shader instructions.
// It is about 240 pixels square that take the dearest effects where they need none.
const callCost = 1 << 24

// addRuns adds draws of one state. They make one run, unless some are so large that a program
// which serves the others would cost them more than a call of their own does.
func (g *grouper) addRuns(l *drawList, s state, draws extent, u usage) {
	if needsOf(u.features, u.spans) == 0 && draws.length() > shortList {
		// All are plain, and too many for their exact size to matter.
		g.runs = append(g.runs, run{state: s, draws: draws, needs: u.colorNeeds(), pixels: largeRun, pass: g.passes})
		return
	}
	current := g.alike(l, s, draws, u)
	for current.draws.end < draws.end {
		next := g.alike(l, s, extent{current.draws.end, draws.end}, u)
		if s.drawer == 0 && s.blending != Computed && waste(current, next) > callCost {
			g.runs = append(g.runs, current)
			current = next
		} else {
			current.join(next)
		}
	}
	g.runs = append(g.runs, current)
}

// alike returns the longest run at the start of draws whose quads have the same features and kind of clip.
func (g *grouper) alike(l *drawList, s state, draws extent, u usage) run {
	quads, first := g.frame.Quads, l.entries[draws.start]
	features := quads[g.scopes.quadOf(first)].Features
	r := run{state: s, draws: draws, needs: u.colorNeeds() | needsOf(features, g.scopes.spanned(first.y)), pass: g.passes}
	rest := within(l.entries, draws)
	for len(rest) > 0 && g.scopes.spanned(rest[0].y) == g.scopes.spanned(first.y) && quads[g.scopes.quadOf(rest[0])].Features == features {
		rest = skipAlike(rest[1:], quads, features, rest[0].y)
	}
	r.draws.end -= len(rest)
	r.pixels = pixelsInAll(within(l.boxes, r.draws))
	return r
}

// skipAlike skips most of the quads at the start of entries that have the given features and scope.
// See [unrolled].
func skipAlike(entries []pair, quads []render.Quad, features render.Features, scope int32) []pair {
	alike := func(e pair) bool {
		return e.y == scope && uint(e.x) < uint(len(quads)) && quads[e.x].Features == features
	}
	at := 0
	for ; at <= len(entries)-unrolled; at += unrolled {
		e := (*[unrolled]pair)(entries[at : at+unrolled])
		if !alike(e[0]) || !alike(e[1]) || !alike(e[2]) || !alike(e[3]) {
			break
		}
	}
	return entries[at:]
}

// pixelsInAll returns the sum of the boxes' areas. That of a long list is judged from a sample.
func pixelsInAll(boxes []render.Box) (pixels int64) {
	const sample = 128
	step := max(len(boxes)/sample, 1)
	for k := step - 1; k < len(boxes); k += step {
		pixels += pixelsIn(boxes[k])
	}
	return pixels * int64(step)
}

func pixelsIn(b render.Box) int64 { return int64(b.Dx()) * int64(b.Dy()) }

// join makes r hold next too, which follows it.
func (r *run) join(next run) {
	r.draws.end = next.draws.end
	r.needs |= next.needs
	r.pixels += next.pixels
}

// waste returns how many more instructions two runs take with one program than with two.
func waste(a, b run) int64 {
	if a.needs == b.needs {
		return 0
	}
	both := (a.needs | b.needs).Cost()
	return a.pixels*int64(both-a.needs.Cost()) + b.pixels*int64(both-b.needs.Cost())
}

// blendCost is what reading the destination and blending cost a pixel, in shader instructions.
const blendCost = 32

// spareBlending turns the blender off for the opaque quads that a pass begins with, such as its
// background or its ground. They get a call of their own only if they are most of their run.
// If all are known to be opaque, none is looked at.
func (g *grouper) spareBlending(l *drawList, allOpaque bool) {
	if len(g.runs) == 0 || g.runs[0].state != (state{}) {
		return
	}
	if allOpaque {
		g.runs[0].blending = Replaced
		g.knownOpaque++
		return
	}
	rest := g.runs[0]
	opaque := run{state: state{blending: Replaced}, pass: rest.pass}
	for k, e := range within(l.entries, rest.draws) {
		q := &g.frame.Quads[e.x]
		if !isOpaque(g.frame, q) || q.Features&render.Edged != 0 {
			break
		}
		opaque.needs |= needsOf(q.Features, g.scopes.spanned(e.y))
		if q.Color != render.White {
			opaque.needs |= shaders.Color
		}
		opaque.draws.end++
		opaque.pixels += pixelsIn(l.boxes[k])
	}
	rest.draws.start = opaque.draws.end
	if rest.draws.length() == 0 {
		g.runs[0] = opaque
		return
	}
	if opaque.pixels*blendCost < callCost || opaque.pixels < pixelsInAll(within(l.boxes, rest.draws)) {
		return
	}
	g.runs[0] = rest
	g.runs = slices.Insert(g.runs, 0, opaque)
}

// largeRun is the number of pixels from which a run joins only those of other passes that
// have its own program.
const largeRun = 256 * 256

// mergePasses joins runs of different passes, and keeps the order within each pass.
func (g *grouper) mergePasses(l *drawList) {
	g.merger.Start(image.Rectangle{})
	for _, r := range g.runs {
		program := shaders.Count
		if r.pixels >= largeRun && r.drawer == 0 && r.blending != Computed {
			program = int(r.needs.Program())
		}
		m := r.material()
		m.ID = m.ID*(shaders.Count+1) + uint32(program)
		g.merger.Add(render.Box{}, m, render.Flat{Set: 1, Member: uint32(r.pass)})
	}
	order, merged := g.merger.Finish()

	l.moveTail(0, &g.spare)
	g.runs, g.spareRuns = g.spareRuns[:0], g.runs
	for _, m := range merged {
		all := run{state: g.spareRuns[order[m.Start]].state, draws: extent{start: l.length()}}
		for _, i := range order[m.Start:m.End] {
			l.addFrom(&g.spare, g.spareRuns[i].draws)
			all.needs |= g.spareRuns[i].needs
		}
		all.draws.end = l.length()
		g.runs = append(g.runs, all)
	}
}

// splitReaders replaces each mesh that reads the destination by its triangles, among the draws
// from first on. They may overlap each other, so the planner must see their boxes.
func (g *grouper) splitReaders(l *drawList, first int, opaque bool) {
	f, t := g.frame, &g.triangle
	l.moveTail(first, &g.spare)
	for k, e := range g.spare.entries {
		if !isWholeMesh(f, e) || blendingOf(f.Quads[e.x].Blend, opaque) != Computed {
			l.add(e, g.spare.boxes[k])
			continue
		}
		detail, scope := &f.Details[e.x], g.scopes.addMesh(f, e, g.meshes)
		geometry := &f.Geometries[detail.Geometry]
		for n := range geometry.Triangles() {
			if !t.Set(geometry, &f.Quads[e.x], detail, n) {
				continue
			}
			box := t.Quad.Bounds(g.scopes.anchorOf(&t.Quad, scope)).Intersect(g.spare.boxes[k].Rect())
			if !box.Empty() {
				l.add(triangleEntry(n, scope), render.BoxOf(box))
			}
		}
	}
}
