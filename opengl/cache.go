//go:build cgo

package opengl

import (
	"cmp"

	"github.com/multiplane2d/multiplane/render"
)

// cache is all that a renderer keeps of one system's frames. Any of it can be
// made again from the next frame.
type cache struct {
	*device
	system, releases uint64

	atlas    atlas
	records  records
	meshes   meshes
	customs  customs
	queue    queue
	corners  corners
	screen   screen
	scratch  surface // targets are drawn here, and then copied into the atlas
	backdrop surface // the copy of the destination

	stats Stats
	// cause counts why the next draw call could not join the last.
	cause *int
	// clearTo is here because a local that is passed to GL would be allocated.
	clearTo [4]float32
}

func (o Options) newCache(d *device, system uint64) *cache {
	c := &cache{device: d, system: system, atlas: newAtlas(d, cmp.Or(o.TextureBudget, defaultBudget)), records: newRecords(d)}
	c.queue = queue{order: newTable(orderUnit), table: newTable(scopesUnit), pageSize: d.pageSize(), customs: &c.customs, meshes: &c.meshes}
	c.meshes, c.customs = newMeshes(), customs{table: newTable(materialsUnit), numbers: map[*render.Shader]int{}}
	c.queue.planner.KeepOrder = o.KeepOrder
	return c
}

// current reports whether c has nothing to do for f. It makes no GL call. If it
// returns false, draw must follow.
func (c *cache) current(f *render.Frame) bool {
	p := f.Screen()
	if p.Bounds != c.screen.bounds {
		c.screen.held = render.Retained{}
	}
	c.stats = Stats{}
	c.queue.stale = c.screen.held.Refresh(c.queue.stale[:0], f, p, f.Region)
	c.screen.drawn = f.Region.Intersect(p.Bounds)
	return len(c.queue.stale) == 0 && f.Releases == c.releases && p.Bounds == c.screen.bounds
}

// draw sends all that the frame needs, and only then draws, so that no upload
// waits for a draw call of the same frame.
func (c *cache) draw(f *render.Frame) {
	c.tidy(f)
	screenRects := len(c.queue.stale)
	if screenRects == 0 {
		return
	}
	if c.prepare(f, screenRects); !c.atlas.place(c.device, false) {
		c.atlas.empty()
		c.prepare(f, c.queue.jobs[0].stale.end)
		c.atlas.place(c.device, true)
	}
	if c.send(f); c.fault != nil {
		return
	}
	c.paintAll(f)
}

// tidy frees what f shows to be of no more use.
func (c *cache) tidy(f *render.Frame) {
	if bounds := f.Screen().Bounds; bounds != c.screen.bounds {
		c.screen.resize(c.device, bounds)
		c.backdrop.release()
	}
	if f.Releases != c.releases {
		c.releases = f.Releases
		c.atlas.sweep(f)
		c.meshes.sweep(f)
		c.dropShaders(f.Materials)
		if len(f.Passes) == 1 {
			c.scratch.release()
		}
	}
}

// prepare fills the queue. It goes backward from the screen, so that a target is
// drawn only if something that is drawn shows it.
func (c *cache) prepare(f *render.Frame, screenRects int) {
	c.queue.reset(screenRects)
	c.atlas.start(f)
	c.customs.start(f)
	last := len(f.Passes) - 1
	c.enqueue(f, last, 0)
	for i := last - 1; i >= 0; i-- {
		if p, first := &f.Passes[i], len(c.queue.stale); c.atlas.wants(p.Target) {
			if c.queue.stale = c.atlas.refresh(c.queue.stale, f, p); len(c.queue.stale) > first {
				c.enqueue(f, i, first)
			}
		}
	}
}

func (c *cache) enqueue(f *render.Frame, pass, firstStale int) {
	var u usage
	entries := c.queue.list(f, pass, firstStale)
	for rest := entries; ; {
		if rest = u.addWanted(rest, f.Quads, c.atlas.used, c.atlas.round); len(rest) == 0 {
			break
		}
		c.atlas.want(f, f.Quads[rest[0][0]].Image)
	}
	if u.features&(render.Custom|render.Meshed) != 0 {
		for _, e := range entries {
			features := f.Quads[e[0]].Features
			if features&render.Custom != 0 {
				c.customs.want(f, f.Details[e[0]].Material, &c.atlas)
			}
			if features&render.Meshed != 0 {
				c.meshes.want(f, f.Details[e[0]].Geometry)
			}
		}
	}
	c.queue.finish(f, u)
}

func (c *cache) send(f *render.Frame) {
	if c.fault != nil {
		return
	}
	up := &c.stats.Uploads
	up.Images = c.atlas.upload(c.device, f)
	up.Records = c.records.send(c.device, f)
	up.Order = c.queue.order.send(c.device) + c.corners.reserve(c.device, max(len(c.queue.order.list), len(c.queue.stale)))
	up.Tables = c.queue.table.send(c.device) + c.atlas.table.send(c.device)
	up.Geometry = c.meshes.send(c.device)
	if len(c.customs.table.list) > 0 {
		up.Params = c.customs.table.send(c.device)
	}
	c.stats.UploadBytes = up.Images + up.Records + up.Order + up.Tables + up.Geometry + up.Params
}

func (c *cache) release() {
	c.atlas.release()
	c.records.release()
	c.meshes.sheet.release()
	c.customs.table.sheet.release()
	c.queue.release()
	c.corners.buffer.release()
	c.screen.release()
	c.scratch.release()
	c.backdrop.release()
}
