//go:build cgo

package main

import (
	"cmp"
	"slices"

	"github.com/multiplane2d/multiplane/cmd/internal/workload"
)

// An arena is where the contenders draw.
type arena string

const (
	onCPU     arena = "software"
	onGL      arena = "opengl"
	stubbedGL arena = "opengl-stubbed" // nothing is rasterised, which leaves the cost on the CPU
)

// A pairing sets one of our contenders against the fastest of some peers.
type pairing struct {
	ours, label string
	peers       []string
	// The speed-ups aimed for: by workload, and for the rest. 0 is no target.
	targets map[string]float64
	rest    float64
}

// The speed-ups aimed for over Blend2D, apart from those for the standard scenes.
const (
	targetOnOtherInputs = 2.0 // real art, other sizes and other counts
	targetOnOneThread   = 1.3 // against its one
)

func (s settings) pairings(a arena) []pairing {
	sdl, ebitengine := []string{"sdl2"}, pairing{ours: "multiplane", label: "ebitengine", peers: []string{"ebitengine"}}
	switch a {
	case onGL:
		return []pairing{{"multiplane", "sdl2", sdl, map[string]float64{"mixed": 1.2, "room": 4}, 1}, ebitengine}
	case stubbedGL:
		return []pairing{{"multiplane", "sdl2", sdl, map[string]float64{"bunnies": 2, "mixed": 2, "rotozoom": 1}, 0}, ebitengine}
	}
	overBlend2D, otherwise := map[string]float64{
		"bunnies": 3, "translucent": 2.5, "rotozoom": 12, "smooth": 20, "mixed": 2.3, "room": 10, "world": 2.5, "sparse": 2.5, "tilemap": 2,
	}, targetOnOtherInputs
	if s.Threads == 1 {
		overBlend2D, otherwise = nil, targetOnOneThread
	} else if s.Count != 1 || s.Sprite != (size{32, 32}) || s.Size != (size{1280, 720}) || s.Art != "" {
		overBlend2D = nil
	}
	blend2d, pixman := []string{"blend2d", "blend2d-1"}, []string{"pixman"}
	return []pairing{
		{"multiplane", "blend2d", blend2d, overBlend2D, otherwise},
		{"multiplane", "pixman", pixman, nil, 1},
		{"multiplane", "sdl2", sdl, nil, 1},
		{"multiplane", "go-draw", []string{"go-draw"}, nil, 1},
		{"multiplane-avx2", "blend2d", blend2d, nil, 0},
		{"multiplane-avx2", "pixman", pixman, nil, 0},
		{"multiplane-1", "any one thread", []string{"blend2d-1", "pixman", "sdl2", "go-draw"}, nil, targetOnOneThread},
	}
}

// speedup is how many times faster than a peer we were.
type speedup struct {
	Ours   string  `json:"ours"`
	Peer   string  `json:"peer"`
	Times  float64 `json:"times"`
	Target float64 `json:"target,omitempty"`
}

// compare returns false unless both sides drew the right picture.
func (p pairing) compare(w workload.Workload, results []result) (speedup, bool) {
	fastest := func(names ...string) (best float64) {
		for _, r := range results {
			if slices.Contains(names, r.Contender) && r.fault() == "" && (best == 0 || r.Milliseconds < best) {
				best = r.Milliseconds
			}
		}
		return best
	}
	ours, peer := fastest(p.ours), fastest(p.peers...)
	target := cmp.Or(p.targets[w.Name], p.rest)
	if w.Feature {
		target = min(target, 1) // a single feature need only be the faster
	}
	return speedup{p.ours, p.label, peer / ours, target}, ours > 0 && peer > 0
}
