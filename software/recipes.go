package software

import "github.com/multiplane2d/multiplane/render"

// recipe is all that decides the brush of a quad with no detail, in three words.
type recipe struct {
	texels, paint uint64
	mode          uint32
}

func recipeOf(q *render.Quad) recipe {
	return recipe{
		texels: uint64(pack(&q.Src)),
		paint:  uint64(q.Image) | uint64(q.Color)<<32,
		mode:   uint32(q.Blend) | uint32(q.Features)<<8,
	}
}

// recipes remembers brushes. Each recipe has two places, which it may lose to others.
type recipes struct {
	places [1 << recipeBits][2]knownRecipe
	era    uint32 // only the recipes of this one count, so that forgetting them all costs nothing
}

const recipeBits = 10

type knownRecipe struct {
	texels, paint uint64
	mode, era     uint32
	brush         *brush
}

// hash multiplies by two large odd numbers, and keeps the top bits, which depend on all the others.
func (r recipe) hash() uint64 {
	return (r.texels*0x2545f4914f6cdd1d + r.paint + uint64(r.mode)<<20) * 0x9e3779b97f4a7c15 >> (64 - recipeBits)
}

func (t *recipes) forget() {
	t.era++
	if t.era == 0 {
		*t = recipes{}
	}
}

// find returns nil if the recipe is not known.
func (t *recipes) find(r recipe) *brush {
	places := &t.places[r.hash()]
	for i := range places {
		if k := &places[i]; k.texels == r.texels && k.paint == r.paint && k.mode == r.mode && k.era == t.era {
			return k.brush
		}
	}
	return nil
}

func (t *recipes) add(r recipe, b *brush) {
	places := &t.places[r.hash()]
	places[1] = places[0]
	places[0] = knownRecipe{r.texels, r.paint, r.mode, t.era, b}
}
