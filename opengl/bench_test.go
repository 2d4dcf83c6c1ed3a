//go:build cgo

package opengl_test

import (
	"testing"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/multiplane2d/multiplane/opengl"
)

// BenchmarkFirstFrame times the start of a renderer, which is mostly the compiling of shaders.
// Package cmd/internal/bench times the frames that follow.
func BenchmarkFirstFrame(b *testing.B) {
	s := newStage(b, opengl.Options{}, 64, 64)
	for b.Loop() {
		check(b, s.r.Reset())
		s.draw()
		gl.Finish()
	}
}
