//go:build cgo || js

package opengl

import "github.com/multiplane2d/multiplane/opengl/internal/batch"

type (
	// Stats is the work that the last frame took, and the memory held after it.
	Stats = batch.Stats
	// Breaks counts, for each draw call but the first, why it could not join the one before.
	Breaks = batch.Breaks
	// Uploads divides up the bytes that a frame sent.
	Uploads = batch.Uploads
	// Memory is what a renderer holds on the GPU, in bytes.
	Memory = batch.Memory
)

// Stats describes the last call of Draw in detail.
func (r *Renderer) Stats() Stats {
	if r.device == nil {
		return Stats{}
	}
	return r.batcher.Stats()
}
