package batch

import "github.com/multiplane2d/multiplane/render"

// These are converted to package opengl's types of the same names, which explain the fields.
type (
	// Stats is the work that the last frame took, and the memory held after it.
	Stats struct {
		render.Stats
		Breaks  Breaks
		Uploads Uploads
		Memory  Memory

		Writes, Copies, BackdropPixels, Cores, Commands int
	}
	// Breaks counts why draw calls ended.
	Breaks struct{ Target, Background, Blend, Backdrop, Buffer, Shader, Command int }
	// Uploads divides up UploadBytes.
	Uploads struct{ Images, Records, Order, Tables, Geometry, Params int }
	// Memory is what the GPU holds, in bytes.
	Memory struct{ Atlas, Images, Surfaces, Buffers, Geometry int }
)

func (u Uploads) total() int {
	return u.Images + u.Records + u.Order + u.Tables + u.Geometry + u.Params
}
