package scene

import (
	"image/color"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
)

// effectFields is the fields of all kinds of effect, since "kind" may come last.
type effectFields struct {
	sigma, width     float64
	offsetX, offsetY float64
	color            drawable.Color
	matrix           drawable.ColorMatrix
	swaps            drawable.PaletteSwap
}

// as returns the effect of a kind, and the fields that it needs and may have.
func (f *effectFields) as(kind string) (e drawable.Effect, needs, mayHave []string) {
	switch kind {
	case "blur":
		return drawable.Blur{Sigma: f.sigma}, []string{"sigma"}, nil
	case "shadow":
		return drawable.Shadow{OffsetX: f.offsetX, OffsetY: f.offsetY, Sigma: f.sigma, Color: f.color}, nil, []string{"offset", "sigma", "color"}
	case "glow":
		return drawable.Glow{Sigma: f.sigma, Color: f.color}, []string{"sigma"}, []string{"color"}
	case "outline":
		return drawable.Outline{Width: f.width, Color: f.color}, nil, []string{"width", "color"}
	case "color-matrix":
		return f.matrix, []string{"matrix"}, nil
	}
	return f.swaps, []string{"colors"}, nil
}

// keptEffects reads a list of effects, and returns its number among those of the entries.
func (p *parser) keptEffects() uint32 {
	p.scratch.effects = append(p.scratch.effects, p.effects())
	return uint32(len(p.scratch.effects) - 1)
}

func (r *reader) effects() (list []drawable.Effect) {
	if r.null() {
		return nil
	}
	for range r.elements {
		list = append(list, r.effect())
		if len(list) > drawable.MaxEffects {
			r.fail("the list is %w of %d effects", render.ErrLimit, drawable.MaxEffects)
		}
	}
	return list
}

func (r *reader) effect() drawable.Effect {
	fields := effectFields{width: 1, color: drawable.RGB(0, 0, 0)}
	kinds := []string{"blur", "shadow", "glow", "outline", "color-matrix", "palette-swap"}
	object := r.kindedObject("an effect", kinds, func(key []byte) { r.effectField(&fields, key) })
	e, needs, mayHave := fields.as(object.kind)
	r.checkFields(object, needs, mayHave)
	return e
}

func (r *reader) effectField(f *effectFields, key []byte) {
	switch string(key) {
	case "sigma":
		f.sigma = r.numberIn(notNegative())
	case "width":
		f.width = r.numberIn(notNegative())
	case "offset":
		f.offsetX, f.offsetY = r.xy()
	case "color":
		f.color = multiplier(r.color())
	case "matrix":
		f.matrix = r.colorMatrix()
	case "colors":
		f.swaps = r.swaps()
	default:
		r.unknown(key, "an effect")
	}
}

// colorMatrix reads 20 numbers, in one array or in one for each row.
func (r *reader) colorMatrix() (m drawable.ColorMatrix) {
	const form = "want 4 rows of 5 numbers, as one array of 20 or as 4 arrays"
	const columns, all = len(m[0]), len(m) * len(m[0])
	count := 0
	number := func() {
		x := r.numberIn(span{low: -drawable.MaxMatrixWeight, high: drawable.MaxMatrixWeight})
		if count == all {
			r.fail("%s: there are too many", form)
			return
		}
		m[count/columns][count%columns] = x
		count++
	}
	for range r.elements {
		if r.dec.PeekKind() != '[' {
			number()
			continue
		}
		first := count
		for range r.elements {
			number()
		}
		if first%columns != 0 || count-first != columns {
			r.fail("%s: this row has %d", form, count-first)
		}
	}
	if count < all {
		r.fail("%s: there are only %d", form, count)
	}
	return m
}

// swaps reads pairs of colours.
func (r *reader) swaps() (swaps drawable.PaletteSwap) {
	for range r.elements {
		var pair []color.NRGBA
		for range r.elements {
			pair = append(pair, r.color())
			if len(pair) > 2 {
				break
			}
		}
		switch {
		case len(pair) != 2:
			r.fail("want [from, to], which is two colours")
		case pair[0].A != 255:
			r.fail("the colour to replace must be opaque, and matches at any alpha")
		case len(swaps) == drawable.MaxSwaps:
			r.fail("the palette swap is %w of %d colours", render.ErrLimit, drawable.MaxSwaps)
		default:
			swaps = append(swaps, drawable.Swap{From: multiplier(pair[0]), To: multiplier(pair[1])})
		}
	}
	return swaps
}
