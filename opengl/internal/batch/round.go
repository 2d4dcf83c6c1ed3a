package batch

import (
	"cmp"
	"image"
	"slices"

	"github.com/multiplane2d/multiplane/render"
)

// request asks for a pass, or for a piece of one, to be drawn.
type request struct {
	pass *render.Pass
	// piece is set if the pass has only some of its quads. It then paints exactly area, and over
	// the earlier pieces if it is resumed.
	piece, resumed bool
	area           image.Rectangle
}

// job is the work on one pass, or on one tile of a target that is too large for a surface.
type job struct {
	request
	stale  extent
	bounds image.Rectangle // round the stale rectangles
	shift  image.Point     // from the pass's plane to the surface
	// depth is more than that of each job that shows the target.
	depth int
}

// round writes the script for requests that are drawn together. That is a whole frame, unless
// its targets are over their budget.
type round struct {
	gpu   *gpu
	cache *cache

	frame   *render.Frame
	jobs    []job
	stale   []image.Rectangle
	depthOf []int // by image
	list    drawList
	cutter  cutter
	grouper grouper
}

// largestStage is the side of the largest surface that targets are drawn on.
const largestStage = 4096

func (r *round) stageSide() int { return min(r.gpu.limits.TextureSide, largestStage) }

// write plans the requests, which list each target before the passes that show it. If the last is
// the screen's, screenStale is what to paint of it. If onlyShown is set, a target is drawn only if
// a stale part of the screen shows it.
func (r *round) write(f *render.Frame, requests []request, screenStale []image.Rectangle, onlyShown bool) {
	r.frame, r.jobs, r.stale = f, r.jobs[:0], r.stale[:0]
	r.cache.script.reset()
	r.cache.atlas.start(f)
	if last := requests[len(requests)-1]; last.pass.Target == 0 {
		r.stale = append(r.stale, screenStale...)
		r.writeScreen(job{request: last, stale: extent{0, len(r.stale)}, bounds: around(r.stale)})
		requests = requests[:len(requests)-1]
	}

	r.depthOf = grown(r.depthOf, len(f.Images))
	for _, q := range requests {
		r.depthOf[q.pass.Target] = 0
	}
	for _, q := range slices.Backward(requests) {
		if !onlyShown || r.cache.atlas.wants(q.pass.Target) {
			r.addTarget(q)
		}
	}
	slices.SortStableFunc(r.jobs, func(a, b job) int { return cmp.Compare(b.depth, a.depth) })
	for first := 0; first < len(r.jobs); {
		first = r.writeTargets(first)
	}
}

func (r *round) writeScreen(j job) {
	f, s := r.frame, &r.cache.script
	st := stage{screen: true, bounds: j.bounds}
	r.list.truncate(0)
	switch {
	case j.piece, f.Requires&render.CapCommands != 0:
		// With one rectangle a command is called once, and may have the depth buffer.
		r.listBounds(&j)
	case j.stale.length() == 1 && j.bounds == j.pass.Bounds:
		r.list.addWhole(j.pass, &s.scopes)
	case r.listPieces(&j):
	case f.Requires&render.CapMeshes == 0 && countQuads(j.pass) <= shortList:
		r.joinStale(&j)
		r.list.addWhole(j.pass, &s.scopes)
	default:
		r.list.addWhole(j.pass, &s.scopes)
		st.masked = j.stale.length() > 1
	}
	r.grouper.start(f)
	u := r.group(&j, 0, j.pass.Bounds)
	// A mesh has many entries, and a command may use the depth buffer.
	if !st.masked && f.Requires&(render.CapMeshes|render.CapCommands) == 0 && mostOf(r.stale, j.pass.Bounds) {
		st.cores = extent{r.list.length() - r.cache.cores.plan(f, &r.list, j.pass.Bounds), r.list.length()}
	}
	if !st.masked && st.cores.length() == 0 {
		// The screen is written first, so the round wants only its images as yet.
		r.grouper.spareBlending(&r.list, u.allOpaque(f, r.cache.atlas.wanted))
	}
	st.commands = s.addCommands(f, &r.list, r.grouper.finish(&r.list), &r.cache.meshes)

	bare := !j.resumed && !hidesBackground(f, j.pass)
	if st.masked || bare && j.stale.length() > 1 {
		s.addFill(&st, within(r.stale, j.stale), image.Point{}, j.pass.Background)
	} else {
		st.clears, st.background = bare, j.pass.Background
	}
	s.stages = append(s.stages, st)
}

// joinStale makes a job's bounds its one stale rectangle.
func (r *round) joinStale(j *job) {
	j.stale.end = j.stale.start + 1
	r.stale[j.stale.start] = j.bounds
}

// listBounds lists what lies in a job's bounds, all of which it then paints.
func (r *round) listBounds(j *job) {
	r.joinStale(j)
	r.list.addWithin(j.pass, &r.cache.script.scopes, j.bounds, j.shift)
}

// listPieces lists only what lies in a job's stale rectangles, unless that does not pay.
func (r *round) listPieces(j *job) bool {
	// A mesh would be drawn once for each piece, and its triangles' places in the order would not last.
	if r.frame.Requires&(render.CapMeshes|render.CapCommands) != 0 {
		return false
	}
	return r.cutter.cut(&r.list, &r.cache.script.scopes, j.pass, within(r.stale, j.stale), j.shift)
}

// group wants all that a job's draws read, and hands them to the grouper. They are those from
// first on, and lie in bounds. It returns what they use.
func (r *round) group(j *job, first int, bounds image.Rectangle) usage {
	f := r.frame
	u := r.cache.want(f, r.list.entries[first:])
	u.spans = slices.ContainsFunc(j.pass.Batches, func(b render.Batch) bool { return b.Rows != nil })
	// Earlier pieces and commands may have left anything.
	opaque := j.pass.Background.Alpha() == 255 || hidesBackground(f, j.pass)
	opaque = opaque && !j.resumed && u.modes&piercingModes == 0 && f.Requires&render.CapCommands == 0
	r.grouper.addPass(&r.list, first, bounds, u, opaque)
	r.gpu.stats.RepaintedPixels += areaOfAll(within(r.stale, j.stale))
	return u
}

// addTarget adds the jobs for the stale parts of a target, and wants the targets that those show.
func (r *round) addTarget(q request) {
	first := len(r.stale)
	r.stale = r.cache.atlas.refresh(r.stale, r.frame, q.pass)
	if q.piece {
		r.stale = append(r.stale[:first], q.area)
	}
	stale := extent{first, len(r.stale)}
	bounds, depth := around(within(r.stale, stale)), r.depthOf[q.pass.Target]
	eachTile(bounds, r.stageSide(), func(tile image.Rectangle) {
		j := job{request: q, stale: extent{start: len(r.stale)}, depth: depth}
		for _, whole := range within(r.stale, stale) {
			if part := whole.Intersect(tile); !part.Empty() {
				r.stale = append(r.stale, part)
				j.bounds = j.bounds.Union(part)
			}
		}
		j.stale.end = len(r.stale)
		if j.stale.length() > 0 {
			r.jobs = append(r.jobs, j)
		}
	})
	if !bounds.Empty() {
		r.wantShown(q.pass, bounds, depth+1)
	}
}

// wantShown wants the targets that a pass shows in bounds, and has them drawn at the given depth
// or deeper.
func (r *round) wantShown(p *render.Pass, bounds image.Rectangle, depth int) {
	f := r.frame
	want := func(img uint32) {
		if img != 0 && f.Images[img].Pix == nil {
			r.cache.atlas.want(f, img)
			r.depthOf[img] = max(r.depthOf[img], depth)
		}
	}
	for i := range p.Batches {
		b := &p.Batches[i]
		for k, quad := range b.Quads {
			if !b.Boxes[k].Rect().Overlaps(bounds) {
				continue
			}
			want(f.Quads[quad].Image)
			if f.Quads[quad].Features&render.Custom != 0 {
				for _, param := range f.Materials[f.Details[quad].Material].Params {
					want(param.Image)
				}
			}
		}
	}
}

// writeTargets makes a stage of as many jobs from first on as have one depth and fit on a
// surface. It returns the first job that is left.
func (r *round) writeTargets(first int) int {
	f, s := r.frame, &r.cache.script
	end := first
	for end < len(r.jobs) && r.jobs[end].depth == r.jobs[first].depth {
		end++
	}
	room := newShelves(r.jobs[first:end], r.stageSide())
	st := stage{jobs: extent{first, first}, background: r.jobs[first].pass.Background}
	r.list.truncate(0)
	r.grouper.start(f)
	for i := first; i < end; i++ {
		j := &r.jobs[i]
		corner, ok := room.place(j.bounds.Size())
		if !ok {
			break
		}
		j.shift = corner.Sub(j.bounds.Min)
		firstDraw := r.list.length()
		if j.stale.length() == 1 || !r.listPieces(j) {
			r.listBounds(j)
		}
		r.group(j, firstDraw, j.bounds.Add(j.shift))
		if !j.resumed && !hidesBackground(f, j.pass) {
			st.clears = true
			if j.pass.Background != st.background {
				s.addFill(&st, within(r.stale, j.stale), j.shift, j.pass.Background)
			}
		}
		st.jobs.end++
	}
	st.bounds = image.Rectangle{Max: room.used}
	st.commands = s.addCommands(f, &r.list, r.grouper.finish(&r.list), &r.cache.meshes)
	s.stages = append(s.stages, st)
	return st.jobs.end
}

// writeTransfers ends the script, once the targets have their places in the atlas.
func (r *round) writeTransfers() {
	s := &r.cache.script
	note := func(j *job) {
		at, origin := r.cache.atlas.placementOf(j.pass.Target), j.pass.Bounds.Min
		for _, part := range within(r.stale, j.stale) {
			s.addStrips(r.gpu.layout, at, part.Sub(origin), origin.Add(j.shift))
		}
	}
	for i := range s.stages {
		st := &s.stages[i]
		jobs := within(r.jobs, st.jobs)
		for k := range jobs {
			if jobs[k].resumed {
				note(&jobs[k])
			}
		}
		st.loads = s.addLoads()
		for k := range jobs {
			note(&jobs[k])
		}
		st.stores = s.addStores()
	}
	// A renderer keeps no reference to a frame.
	clear(r.jobs)
	r.frame = nil
}
