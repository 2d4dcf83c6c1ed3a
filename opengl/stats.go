//go:build cgo || js

package opengl

import "github.com/multiplane2d/multiplane/render"

// Stats is the work that the last frame took, and the memory held after it.
type Stats struct {
	render.Stats
	Breaks  Breaks
	Uploads Uploads
	Writes  int // the rectangles of textures that UploadBytes went into
	Copies  int // from one texture to another, other than by draw calls
	// BackdropPixels were copied for the blend modes that read the destination.
	BackdropPixels int
	// Cores counts the quads whose opaque middles were drawn first, so that what they hide was not shaded.
	Cores    int
	Commands int // calls of the application's own code
	Memory   Memory
}

// Breaks counts, for each draw call but the first, why it could not join the one before.
type Breaks struct {
	Target     int // it draws on another surface, or moves targets to or from the atlas
	Background int // the one before cleared the damage, or drew the Cores
	Blend      int // it needs another state of the blender
	Backdrop   int // it or the one before reads a copy of the destination
	Buffer     int // the one before was as long as a call may be
	Shader     int // it has another custom shader, or a much cheaper or dearer built-in one
	Command    int // the application's own code ran before it
}

// Uploads divides up the bytes that a frame sent.
//
// All but images lie in tables. Changes that make up a sixteenth or more of the span round them go in
// at most two stretches, with the bytes between. Sparser ones go in up to 128, or 8 in a browser. A
// table that outgrows its texture is sent again.
type Uploads struct {
	// Images is 4 a pixel, when an image is first drawn or was evicted. Of an edit only the patch goes,
	// as whole rows if it is over 128 rows tall and at least an eighth of the width.
	Images int
	// Records is 32 for each quad or whole mesh that changed or came into a view, and 176 more if it is
	// scaled, turned, mirrored, recoloured, a mesh or has a material.
	Records int
	// Order is 8 a quad or triangle, in the stretches of the draw list that differ.
	Order int
	// Tables is 32 for a batch whose offset or clip changed, 8 a row for a turned clip, 56 for each mesh
	// in it and 8 for each attribute that its shader reads. A target at a new size or place takes 16
	// for every 8 rows. The first frame with Cores sends 16 KiB.
	Tables int
	// Geometry is 16 a vertex, 4 more if any has a colour, and 4 for each index and each number of an
	// attribute, once for all who share the mesh. Of an edited array, the stretch from the first change
	// to the last goes. An array of a new length goes whole, as does all of a Streaming mesh. Positions
	// count from the mesh's bounds, so moving the outermost vertex may send them all.
	Geometry int
	// Params is 16 a parameter and 8 a material, in the stretches that differ.
	Params int
}

// Memory is what a renderer holds on the GPU, in bytes.
type Memory struct {
	Atlas    int
	Images   int // the part of Atlas that images and targets take
	Surfaces int // the picture, and the space to scroll it, draw targets and copy backdrops in
	Buffers  int // records, order, tables and geometry
	Geometry int // the part of Buffers that meshes take
}

// Stats describes the last call of Draw in detail.
func (r *Renderer) Stats() Stats {
	if r.device == nil {
		return Stats{}
	}
	s := r.batcher.Stats()
	return Stats{
		Stats: s.Stats, Breaks: Breaks(s.Breaks), Uploads: Uploads(s.Uploads), Memory: Memory(s.Memory),
		Writes: s.Writes, Copies: s.Copies, BackdropPixels: s.BackdropPixels, Cores: s.Cores, Commands: s.Commands,
	}
}
