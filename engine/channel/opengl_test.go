//go:build cgo && !nogl

package channel_test

import (
	"testing"
	"time"

	"github.com/multiplane2d/multiplane/engine/channel"
	"github.com/multiplane2d/multiplane/engine/window"
	"github.com/multiplane2d/multiplane/render/rendertest"
	"github.com/multiplane2d/multiplane/render/testenv"
)

// OpenGL draws cut-out sprites exactly, so here too the cut cannot show.
func TestSoftwareAndOpenGLShareAFrame(t *testing.T) {
	gl, err := window.Offscreen{}.OpenGL()
	if err != nil {
		testenv.Missing(t, err.Error())
	}
	fakes, channels := fakeChannels(2)
	must(t, fakes[1].Close())
	fakes[1].Renderer, channels[1].Pinned = gl, true
	r, scene := rigOf(t, fakes, channel.Options{Channels: channels}), rendertest.Random{Seed: 3, CutOut: true}.New()
	for frame := range 80 {
		fakes[0].cost, fakes[1].cost = perPixel(2*time.Microsecond), perPixel(time.Duration(1+frame/20)*time.Microsecond)
		f, err := scene.Next()
		must(t, err)
		r.drawsRight(f)
		r.expect(channel.Running, channel.Running)
	}
}
