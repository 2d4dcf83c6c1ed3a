//go:build cgo

package opengl

import "github.com/multiplane2d/multiplane/render"

// Stats is the work that the last frame took, and the memory held after it.
type Stats struct {
	render.Stats
	Breaks  Breaks
	Uploads Uploads
	// BackdropPixels were copied for the blend modes that read the destination.
	BackdropPixels int
	Commands       int // calls of the application's own code
	Memory         Memory
}

// Breaks counts, for each draw call but the first, why it could not join the one before.
type Breaks struct {
	Target     int // it draws another pass, or another tile of one over the texture limit
	Background int // the one before cleared the damage
	Blend      int // it needs another state of the blender
	Backdrop   int // it or the one before reads a copy of the destination
	Buffer     int // its quads lie in another buffer, because one was full
	Shader     int // it has another shader
	Command    int // the application's own code ran before it
}

func (b *Breaks) between(last, next material) *int {
	switch {
	case last.drawer != next.drawer:
		return &b.Shader
	case last.page != next.page:
		return &b.Buffer
	case last.blending == computed || next.blending == computed:
		return &b.Backdrop
	}
	return &b.Blend
}

// Uploads divides up UploadBytes.
type Uploads struct {
	Images   int
	Records  int // quads and their details
	Order    int // which quads to draw
	Tables   int // offsets, clips, damage, and the places of images
	Geometry int // the arrays of meshes
	Params   int // of materials
}

// Memory is what a renderer holds on the GPU, in bytes.
type Memory struct {
	Atlas    int
	Images   int // the part of Atlas that images and targets take
	Surfaces int // the picture, and the space to draw targets and copy backdrops in
	Buffers  int // records, order, tables and geometry
	Geometry int // the part of Buffers that meshes take
}

func (c *cache) memory() Memory {
	m := Memory{
		Atlas:    c.atlas.sheet.bytes(c.device),
		Images:   c.atlas.space.Used() * blockBytes,
		Surfaces: c.scratch.bytes() + c.backdrop.bytes(),
		Buffers: c.records.quads.bytes() + c.records.details.bytes() + c.queue.order.sheet.bytes(c.device) + c.corners.buffer.size +
			c.queue.table.sheet.bytes(c.device) + c.atlas.table.sheet.bytes(c.device) +
			c.customs.table.sheet.bytes(c.device) + c.meshes.sheet.bytes(c.device),
		Geometry: c.meshes.space.Used() * wordFormat.bytes,
	}
	for _, t := range c.screen.tiles {
		m.Surfaces += t.surface.bytes()
	}
	return m
}

// Stats describes the last call of Draw in detail.
func (r *Renderer) Stats() Stats {
	if r.cache == nil {
		return Stats{}
	}
	stats := r.cache.stats
	stats.Memory = r.cache.memory()
	return stats
}
