package remote

import (
	"testing"

	"github.com/multiplane2d/multiplane/render/rendertest"
)

func TestNodeFollowsAHistoryOfEffects(t *testing.T) {
	node := connected(t, NodeOptions{})
	for seed := range uint64(2) {
		scene := rendertest.Random{Seed: seed, Width: 56, Height: 40, Effects: true}.New()
		for range 30 {
			f, err := scene.Next()
			must(t, err)
			drawsRight(t, node, f)
		}
	}
}
