package batch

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
	Background int // the one before cleared the damage, or drew cores
	Blend      int // it needs another state of the blender
	Backdrop   int // it or the one before reads a copy of the destination
	Buffer     int // the one before was as long as a call may be
	Shader     int // it has another custom shader, or a much cheaper or dearer built-in one
	Command    int // the application's own code ran before it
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

func (u Uploads) total() int {
	return u.Images + u.Records + u.Order + u.Tables + u.Geometry + u.Params
}

// Memory is what a renderer holds on the GPU, in bytes.
type Memory struct {
	Atlas    int
	Images   int // the part of Atlas that images and targets take
	Surfaces int // the picture, and the space to draw targets and copy backdrops in
	Buffers  int // records, order, tables and geometry
	Geometry int // the part of Buffers that meshes take
}
