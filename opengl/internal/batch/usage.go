package batch

import (
	"slices"

	"github.com/multiplane2d/multiplane/opengl/internal/shaders"
	"github.com/multiplane2d/multiplane/render"
)

// Blending is a way of getting a quad's pixels onto the destination. In the formulas S is
// the source, D the destination, and a the source's alpha.
type Blending uint8

// The ways of blending.
const (
	// Over is S + D(1-a). Over an opaque destination it also draws render.Add, for which the
	// shader makes a zero.
	Over       Blending = iota
	Added               // S + D
	Screened            // S + D(1-S)
	Multiplied          // SD + D(1-a), which is render.Multiply over an opaque destination
	Erased              // D(1-a)
	Kept                // Da
	Replaced            // S
	// Computed is Replaced, with a shader that blends against a copy of the destination.
	Computed

	blendingCount = iota
)

// blendingOf is told whether the destination is known to be opaque.
func blendingOf(mode render.Blend, opaque bool) Blending {
	switch {
	case mode == render.Normal, mode == render.Add && opaque:
		return Over
	case mode == render.Add:
		return Added
	case mode == render.Screen:
		return Screened
	case mode == render.Multiply && opaque:
		return Multiplied
	case mode == render.Erase:
		return Erased
	case mode == render.Keep:
		return Kept
	case mode == render.Copy:
		return Replaced
	}
	return Computed
}

// modes is a set of blend modes.
type modes uint32

// piercingModes can make an opaque destination translucent.
const piercingModes modes = 1<<render.Erase | 1<<render.Keep | 1<<render.Copy | 1<<render.CopyAlpha

// modeOf returns the set of one mode. The remainder spares the test of a shift that is too long.
func modeOf(mode render.Blend) modes { return 1 << (mode % 32) }

// allOver reports whether every mode of the set blends as Over.
func (m modes) allOver(opaque bool) bool {
	over := modeOf(render.Normal)
	if opaque {
		over |= modeOf(render.Add)
	}
	return m&^over == 0
}

// usage is all that some quads have between them.
type usage struct {
	modes    modes
	features render.Features
	tints    render.Pixel // the bits of white that some colour lacks
	spans    bool         // of a turned clip
}

func (u *usage) add(q *render.Quad) {
	u.modes |= modeOf(q.Blend)
	u.features |= q.Features
	u.tints |= ^q.Color
}

// addWanted adds entries for as long as they are among quads and the round wants their images
// already. It returns the entries that are left. See [unrolled].
func (u *usage) addWanted(entries []pair, quads []render.Quad, wantedIn []uint64, round uint64) []pair {
	modes, features, common := u.modes, u.features, ^u.tints
	at := 0
	for ; at <= len(entries)-unrolled; at += unrolled {
		e := (*[unrolled]pair)(entries[at : at+unrolled])
		i, j, k, l := uint(e[0].x), uint(e[1].x), uint(e[2].x), uint(e[3].x)
		if n := uint(len(quads)); i >= n || j >= n || k >= n || l >= n {
			break
		}
		a, b, c, d := &quads[i], &quads[j], &quads[k], &quads[l]
		if wantedIn[a.Image] != round || wantedIn[b.Image] != round || wantedIn[c.Image] != round || wantedIn[d.Image] != round {
			break
		}
		modes |= modeOf(a.Blend) | modeOf(b.Blend) | modeOf(c.Blend) | modeOf(d.Blend)
		features |= a.Features | b.Features | c.Features | d.Features
		common &= a.Color & b.Color & c.Color & d.Color
	}
	u.modes, u.features, u.tints = modes, features, ^common
	return entries[at:]
}

// colorNeeds returns whether the quads need a colour factor. That costs so little that it is
// decided for all of them at once.
func (u usage) colorNeeds() shaders.Needs {
	if u.tints != 0 || u.modes&modeOf(render.Add) != 0 {
		return shaders.Color
	}
	return 0
}

// allOpaque is [isOpaque] for all the quads at once, if none has edges. They must use only the given images.
func (u usage) allOpaque(f *render.Frame, images []uint32) bool {
	translucent := func(i uint32) bool { return i != 0 && !f.Images[i].Opaque }
	return u.modes == modeOf(render.Normal) && u.tints.Alpha() == 0 && u.features&(changingAlpha|render.Edged) == 0 &&
		!slices.ContainsFunc(images, translucent)
}

// needsOf returns what else a quad asks of a program.
func needsOf(features render.Features, spanned bool) (n shaders.Needs) {
	if features&render.Mapped != 0 {
		n |= shaders.Mapping
	}
	if features&render.Edged != 0 {
		n |= shaders.Edges
	}
	if features&render.Meshed != 0 {
		n |= shaders.Mesh
	}
	if features&render.Linear != 0 && features&(render.Mapped|render.Meshed) != 0 {
		n |= shaders.Linear
	}
	if features&(render.Recolored|render.Shaded) != 0 || spanned {
		n |= shaders.Effects
	}
	return n
}

// changingAlpha is the features that may make an opaque texel translucent.
const changingAlpha = render.Shaded | render.Custom | render.Meshed

// keepsAlpha reports whether the opaque texels of q take the place of what was there. So does core.vert.
func keepsAlpha(q *render.Quad) bool {
	return q.Blend == render.Normal && q.Color.Alpha() == 255 && q.Features&changingAlpha == 0
}

// isOpaque reports whether every pixel that q draws takes the place of what was there.
func isOpaque(f *render.Frame, q *render.Quad) bool {
	return keepsAlpha(q) && (q.Features&render.Solid != 0 || f.Images[q.Image].Opaque)
}

// hidesBackground reports whether the first quad of p is opaque and covers all of it.
func hidesBackground(f *render.Frame, p *render.Pass) bool {
	if len(p.Batches) == 0 || len(p.Batches[0].Quads) == 0 {
		return false
	}
	b := &p.Batches[0]
	q := &f.Quads[b.Quads[0]]
	return b.Rows == nil && b.Boxes[0].Rect() == p.Bounds && q.Features&render.Edged == 0 && isOpaque(f, q)
}
