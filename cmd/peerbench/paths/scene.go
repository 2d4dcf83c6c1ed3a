//go:build cgo && blend2d

package main

import (
	"math"
	"math/rand/v2"
)

const width, height = 1280, 720

// A workload says what changes in each frame. Every path moves, by a fraction of a pixel too.
type workload struct {
	name            string
	figures         int // how many different ones there are, or 0 if each path has its own
	turns, reshapes bool
	// target is how many times faster than Blend2D we aim to be.
	target float64
}

func workloads() []workload {
	return []workload{
		{name: "moved", figures: 48, target: 2},
		{name: "moved-distinct", target: 2},
		{name: "turned", figures: 48, turns: true, target: 1},
		{name: "reshaped", reshapes: true, target: 1},
	}
}

// A path is a filled star, a filled oval or a stroked oval, 16 to 48 pixels across.
// It is laid out as the struct of the same name in blend2d.go.
type path struct {
	x, y, degrees float64
	points        [13][2]float64 // a star's corners, or an oval's start and four curves
	kind          int32
	color         uint32 // 0xAARRGGBB
}

const (
	star = iota
	oval
	strokedOval
	kinds

	starCorners = 10
	strokeWidth = 2
)

type motion struct{ dx, dy, spin, radius, squash float64 }

type scene struct {
	workload
	paths   []path
	motions []motion
	frame   int
}

func newScene(w workload, count int, scale float64, seed uint64) *scene {
	s := &scene{workload: w}
	random := rand.New(rand.NewPCG(seed, 0))
	between := func(low, high float64) float64 { return low + (high-low)*random.Float64() }
	for i := range count {
		m := motion{between(-3, 3), between(-3, 3), between(1, 4), scale * between(8, 24), between(0.7, 1)}
		if w.figures > 0 && i >= w.figures {
			m.radius, m.squash = s.motions[i-w.figures].radius, s.motions[i-w.figures].squash
		}
		p := path{x: between(0, width), y: between(0, height), kind: int32(i % kinds), color: random.Uint32() | 0xff000000}
		p.shape(m.radius, m.squash)
		s.paths, s.motions = append(s.paths, p), append(s.motions, m)
	}
	return s
}

func (p *path) shape(radius, squash float64) {
	if p.kind == star {
		for i := range starCorners {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / starCorners)
			reach := radius * [...]float64{1, squash / 2}[i%2]
			p.points[i] = [2]float64{reach * cos, reach * sin}
		}
		return
	}
	const k = 0.5523 // the handles of a quarter circle
	for i, unit := range [...][2]float64{
		{1, 0}, {1, k}, {k, 1}, {0, 1}, {-k, 1}, {-1, k}, {-1, 0}, {-1, -k}, {-k, -1}, {0, -1}, {k, -1}, {1, -k}, {1, 0},
	} {
		p.points[i] = [2]float64{radius * unit[0], radius * squash * unit[1]}
	}
}

// step moves the scene's own data, which is outside everyone's timing.
func (s *scene) step() {
	s.frame++
	for i := range s.paths {
		p, m := &s.paths[i], &s.motions[i]
		p.x, p.y = math.Mod(p.x+m.dx+width, width), math.Mod(p.y+m.dy+height, height)
		if s.turns {
			p.degrees += m.spin
		}
		if s.reshapes {
			p.shape(m.radius*(1+math.Sin(float64(s.frame)*m.spin/50)/10), m.squash)
		}
	}
}
