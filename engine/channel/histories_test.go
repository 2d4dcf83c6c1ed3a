package channel_test

import (
	"testing"

	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/render/rendertest"
)

func TestMixedHistories(t *testing.T) {
	rendertest.Histories(t, 100, func(t *testing.T) render.Renderer { return newRig(t, 3) }, rendertest.Options{}, nil)
}
