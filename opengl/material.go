//go:build cgo

package opengl

import (
	"github.com/multiplane2d/multiplane/opengl/internal/plan"
	"github.com/multiplane2d/multiplane/render"
)

// blending is a way of getting a quad's pixels onto the destination.
type blending uint8

const (
	// weighted adds the source to a share of the destination. With dual-source
	// blending each quad chooses the share, so many modes have this one state.
	weighted blending = iota
	// multiplied is weighted, with the source scaled by how clear the destination is.
	multiplied
	// computed blends in the shader, against a copy of the destination.
	computed
	blendingCount
)

// modes is a set of blend modes.
type modes uint32

const (
	weightedModes modes = 1<<render.Normal | 1<<render.Add | 1<<render.Screen | 1<<render.Erase | 1<<render.Keep | 1<<render.Copy
	// piercingModes can make an opaque destination translucent.
	piercingModes modes = 1<<render.Erase | 1<<render.Keep | 1<<render.Copy | 1<<render.CopyAlpha
)

// material is the state that quads must have in common to share a draw call.
type material struct {
	blending blending
	page     int
}

// blendingOf takes the set of modes that are weighted in the pass.
func blendingOf(mode render.Blend, shared modes) blending {
	switch {
	case shared&(1<<mode) != 0:
		return weighted
	case mode == render.Multiply:
		return multiplied
	}
	return computed
}

func (m material) planned() plan.Material {
	return plan.Material{ID: uint32(m.page)*uint32(blendingCount) + uint32(m.blending), Exclusive: m.blending == computed}
}

func materialOf(m plan.Material) material {
	return material{blending(m.ID % uint32(blendingCount)), int(m.ID / uint32(blendingCount))}
}

// usage is what some quads ask of a shader.
type usage struct {
	modes    modes
	features render.Features
	tinge    render.Pixel // the bits that some colour lacks
	spans    bool
}

func (u *usage) add(q *render.Quad) {
	u.modes |= 1 << (q.Blend & 31)
	u.features |= q.Features
	u.tinge |= ^q.Color
}

// variant returns the cheapest shader that serves u. Features are rounded up to a
// few levels, since each variant is a pause when it is first compiled.
func (u usage) variant(b blending) variant {
	if b == computed {
		return withMapping | withLinear | withColor | withEffects | withBackdrop
	}
	var v variant
	if u.features&(render.Mapped|render.Edged) != 0 {
		v |= withMapping
		if u.features&render.Linear != 0 {
			v |= withLinear
		}
	}
	if u.tinge != 0 || u.features&render.Solid != 0 {
		v |= withColor
	}
	if u.spans || u.features&(render.Recolored|render.Shaded) != 0 {
		v |= withMapping | withColor | withEffects
	}
	if u.modes != 1<<render.Normal {
		v |= withDual
	}
	return v
}

// hidesBackground reports whether the first quad of p is opaque and covers all of it.
func hidesBackground(f *render.Frame, p *render.Pass) bool {
	if len(p.Batches) == 0 || len(p.Batches[0].Quads) == 0 {
		return false
	}
	b := &p.Batches[0]
	q := &f.Quads[b.Quads[0]]
	return b.Rows == nil && b.Boxes[0].Rect() == p.Bounds && q.Blend == render.Normal && q.Color.Alpha() == 255 &&
		q.Features&(render.Edged|render.Shaded) == 0 && (q.Features&render.Solid != 0 || f.Images[q.Image].Opaque)
}
