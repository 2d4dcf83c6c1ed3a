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
	drawer   int // the number of a shader or a command in the frame, or 0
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

// planned takes the number of pages.
func (m material) planned(pages int) plan.Material {
	return plan.Material{ID: uint32((m.drawer*pages+m.page)*int(blendingCount) + int(m.blending)), Exclusive: m.blending == computed}
}

func materialOf(m plan.Material, pages int) material {
	rest := int(m.ID) / int(blendingCount)
	return material{blending(m.ID % uint32(blendingCount)), rest % pages, rest / pages}
}

// usage is what some quads ask of a shader.
type usage struct {
	modes    modes
	features render.Features
	tinge    render.Pixel // the bits that some colour lacks
	spans    bool
}

func (u usage) with(q *render.Quad) usage {
	return usage{u.modes | 1<<(q.Blend&31), u.features | q.Features, u.tinge | ^q.Color, u.spans}
}

// addWanted adds entries up to the first whose image the round does not want yet, and returns the rest.
func (u *usage) addWanted(entries []pair, quads []render.Quad, used []uint64, round uint64) []pair {
	sum := *u
	for i := range entries {
		q := &quads[entries[i][0]]
		if used[q.Image] != round {
			*u = sum
			return entries[i:]
		}
		sum = sum.with(q)
	}
	*u = sum
	return nil
}

// variant returns the cheapest shader that serves u. Features are rounded up to a
// few levels, since each variant is a pause when it is first compiled.
func (u usage) variant(b blending) variant {
	const withAll = withMapping | withLinear | withColor | withEffects
	var v variant
	if u.features&render.Meshed != 0 {
		v |= withMesh | withMapping | withColor | withEffects
	}
	if u.features&render.Custom != 0 {
		v |= withCustom | withAll
	}
	if b == computed {
		return v | withAll | withBackdrop
	}
	if u.features&(render.Mapped|render.Edged|render.Meshed) != 0 {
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
		q.Features&(render.Edged|render.Shaded|render.Custom|render.Meshed) == 0 && (q.Features&render.Solid != 0 || f.Images[q.Image].Opaque)
}
