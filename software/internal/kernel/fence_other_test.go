//go:build !unix

package kernel

import (
	"testing"

	"github.com/multiplane2d/multiplane/render"
)

// fence gives ordinary memory here, so stray reads go unnoticed.
type fence struct{}

func newFence(testing.TB) *fence { return nil }

func (*fence) pixels(n int, _ bool) []render.Pixel { return make([]render.Pixel, n) }
