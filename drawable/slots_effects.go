package drawable

import "github.com/multiplane2d/multiplane/render"

// A drawable's opacity and blend mode apply after its effects. While the picture that the effects
// start from is listed, it is lifted: it reads as an opaque, normal drawable that has none.

// lifted is what lift took from a drawable.
type lifted struct {
	factor render.Pixel
	flags  slotFlags
	blend  render.Blend
}

const liftedFlags = skipped | hasEffects

// lift makes a drawable read as one with the given colour, until restore is called.
func (t *slotStore) lift(slot uint32, color render.Pixel) lifted {
	sum, p := &t.summaries[slot], &t.placements[slot]
	taken := lifted{sum.factor, sum.flags & liftedFlags, p.Blend}
	sum.factor, p.Blend = color, render.Normal
	sum.flags &^= liftedFlags
	return taken
}

func (t *slotStore) restore(slot uint32, taken lifted) {
	sum := &t.summaries[slot]
	sum.factor, t.placements[slot].Blend = taken.factor, taken.blend
	sum.flags |= taken.flags
}

// color returns what a drawable's colour multiplies by, and opacity what its opacity does.
func (t *slotStore) color(slot uint32) render.Pixel { return t.styles[slot].Color.factor(Factor{}) }

func (t *slotStore) opacity(slot uint32) render.Pixel {
	return Color{}.factor(t.placements[slot].Opacity)
}
