package batch

import "github.com/multiplane2d/multiplane/render"

// cache is all that the programs read. Any of it can be made again from the next frame.
type cache struct {
	atlas     atlas
	records   records
	cores     cores
	meshes    meshes
	materials materials
	script    script
}

func newCache(g *gpu, textureBudget int) cache {
	return cache{
		atlas: newAtlas(g, textureBudget), records: newRecords(), cores: newCores(), meshes: newMeshes(),
		materials: newMaterials(), script: newScript(),
	}
}

// want wants all that the quads of some entries read, and returns what they use.
func (c *cache) want(f *render.Frame, entries []pair) (u usage) {
	for rest := entries; len(rest) > 0; {
		rest = u.addWanted(rest, c.records.wanted(f), c.atlas.wantedIn, c.atlas.round)
		novel := rest[:min(unrolled, len(rest))]
		for _, e := range novel {
			q := &f.Quads[e.x]
			c.records.want(f, int(e.x)+1)
			c.atlas.want(f, q.Image)
			u.add(q)
		}
		rest = rest[len(novel):]
	}
	if u.features&render.Solid != 0 {
		c.atlas.want(f, 0)
	}
	if u.features&(render.Custom|render.Meshed) != 0 {
		for _, e := range entries {
			c.wantDetail(f, e.x)
		}
	}
	return u
}

// wantDetail wants the material and the geometry of a quad that has either.
func (c *cache) wantDetail(f *render.Frame, quad int32) {
	features := f.Quads[quad].Features
	if features&render.Custom != 0 {
		material := f.Details[quad].Material
		c.materials.want(f, material)
		for _, p := range f.Materials[material].Params {
			if p.Image != 0 {
				c.atlas.want(f, p.Image)
			}
		}
	}
	if features&render.Meshed != 0 {
		c.meshes.want(f, f.Details[quad].Geometry)
	}
}

// send uploads all that the script needs, and binds it.
func (c *cache) send(g *gpu, f *render.Frame) {
	pixels, places := c.atlas.send(g, f)
	order, tables := c.script.send(g)
	sent := &g.stats.Uploads
	sent.Images += pixels
	sent.Records += c.records.send(g, f)
	sent.Order += order
	sent.Tables += places + tables + c.cores.send(g)
	sent.Geometry += c.meshes.send(g)
	sent.Params += c.materials.send(g)
	g.upload()
	if g.err != nil {
		return
	}
	c.atlas.sheet.bind(g)
	for _, s := range c.tables() {
		s.bind(g)
	}
}

// tables returns every sheet but that of the atlas's pixels.
func (c *cache) tables() [9]*sheet {
	return [...]*sheet{
		&c.atlas.mirror.sheet, &c.records.quads.sheet, &c.records.details.sheet, &c.meshes.mirror.sheet, &c.cores.mirror.sheet,
		&c.materials.table.mirror.sheet, &c.script.order.mirror.sheet, &c.script.scopes.table.mirror.sheet, &c.script.rects.mirror.sheet,
	}
}

func (c *cache) memory(g *gpu) Memory {
	m := Memory{Atlas: c.atlas.sheet.bytes(g), Images: c.atlas.usedBytes(), Geometry: c.meshes.usedBytes()}
	for _, s := range c.tables() {
		m.Buffers += s.bytes(g)
	}
	return m
}

// emptyTables frees all but the atlas's pixels.
func (c *cache) emptyTables(g *gpu) {
	for _, s := range c.tables() {
		s.release(g)
	}
	c.records, c.cores, c.meshes, c.materials, c.script = newRecords(), newCores(), newMeshes(), newMaterials(), newScript()
}
