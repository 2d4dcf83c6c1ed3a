package remote

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/multiplane2d/multiplane/engine/channel"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/render/rendertest"
	"github.com/multiplane2d/multiplane/software"
)

// gRPC allocates for each message, which only Plain excuses.
func TestSuiteOverLoopback(t *testing.T) {
	rendertest.Run(t, func(t *testing.T) render.Renderer { return connected(t, NodeOptions{}) }, rendertest.Options{Plain: true, Seeds: 1})
}

// Without gRPC nothing is excused: neither end may allocate in a steady frame.
func TestSuiteWithoutGRPC(t *testing.T) {
	rendertest.Run(t, func(t *testing.T) render.Renderer { return newDirect(t, Limits{}, newSoftware) }, rendertest.Options{Seeds: 1})
}

func TestSharedPictureIsTheSameWhereverTheCutsFall(t *testing.T) {
	const far = 1000
	node := listen(t, NodeOptions{}, anyPort)
	for seed := range uint64(4) {
		dice, view := rand.New(rand.NewPCG(seed, 1)), &channel.View{}
		if seed%2 == 0 { // the others are balanced
			view.Regions = make([]image.Rectangle, 3)
		}
		remotes := []*Client{dial(t, Options{}, node.Addr()), dial(t, Options{}, node.Addr())}
		shared, err := channel.Options{
			Channels: []*channel.Channel{{Renderer: remotes[0]}, {Renderer: software.New()}, {Renderer: remotes[1]}},
			Views:    []*channel.View{view},
		}.New()
		must(t, err)
		scene := rendertest.Random{Seed: seed, Width: 150, Height: 90}.New()
		for i := range 60 {
			if x, y := dice.IntN(150), dice.IntN(90); view.Regions != nil && i%4 == 0 {
				copy(view.Regions, []image.Rectangle{image.Rect(0, 0, x, far), image.Rect(x, 0, far, y), image.Rect(x, y, far, far)})
			}
			f, err := scene.Next()
			must(t, err)
			drawsRight(t, shared, f)
			for _, s := range shared.AppendStatus(nil) {
				if s.State.Frozen() {
					t.Fatalf("seed %d, frame %d: %+v", seed, i, s)
				}
			}
		}
		for _, r := range remotes {
			if _, received := r.Traffic(); received == 0 {
				t.Errorf("seed %d: a node drew nothing", seed)
			}
		}
		must(t, shared.Close())
	}
}
