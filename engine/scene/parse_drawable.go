package scene

import (
	"image/color"
	"math"
	"slices"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
)

// entries is a list of drawables to acquire or to set. Only the fields given are
// kept, and without pointers, because most of a large file is such lists.
type entries struct {
	list    []entry
	edits   []edit              // of each entry in turn
	effects [][]drawable.Effect // the lists that edits give
}

type entry struct {
	at    position
	name  reference
	edits uint32 // how many
	line  uint32 // only of one to acquire
	group bool
}

// edit is one field of a drawable and its value.
type edit struct {
	x, y  float64
	n     uint32 // a name, a choice, or an index into a list of the Scene or the entries
	at    position
	color color.NRGBA
	on    bool
	field field
}

type field uint8

const (
	imageField field = iota
	positionField
	originField
	scaleField
	rotationField
	pivotField
	flipField
	zField
	tieField
	opacityField
	colorField
	flashField
	tintField
	lightField
	blendField
	filterField
	hiddenField
	passthroughField
	antialiasField

	// The fields from here on are not in drawable.Props.
	parentField
	shapeField
	cellsField
	materialField
	effectsField
	backdropField

	// Only groups have the fields from here on.
	clipField
	maskField
	maskPositionField
	composeField
	marginField
	flattenField
	parallaxField
	fixedField
	offstageField
)

func (e *edit) reference() reference { return reference{name(e.n), e.at} }

func (p *parser) entries(acquiring bool) entries {
	if acquiring {
		p.checkCount()
	}
	p.scratch.list, p.scratch.edits = p.scratch.list[:0], p.scratch.edits[:0]
	p.scratch.effects = nil
	for range p.elements {
		p.entry(acquiring)
	}
	return entries{slices.Clone(p.scratch.list), slices.Clone(p.scratch.edits), p.scratch.effects}
}

// checkCount refuses a list of too many drawables before memory is taken for
// them. It reads ahead only if the rest of the file is long enough to hold one.
func (p *parser) checkCount() {
	if p.dec.PeekKind() != '[' || len(p.Scene.text)-int(p.at()) < drawable.MaxDrawables*len(`{"image":"a"},`) {
		return
	}
	rest := source{text: p.Scene.text[p.at():]}
	rest.text = rest.text[slices.Index(rest.text, '['):]
	ahead, count := reader{dec: rest.decoder()}, 0
	for range ahead.elements {
		ahead.check(ahead.dec.SkipValue())
		count++
	}
	if count > drawable.MaxDrawables {
		p.fail("%d drawables are %w of %d", count, render.ErrLimit, drawable.MaxDrawables)
	}
}

func (p *parser) entry(acquiring bool) {
	e := entry{at: p.beginObject()}
	if acquiring {
		e.line = p.lines.advance(p.Scene.text, e.at)
	}
	shows := false
	for key := range p.keys {
		switch string(key) {
		case "name":
			e.name = p.reference(&p.drawableNames)
		case "group":
			e.group = p.boolean()
			if !acquiring {
				p.fail("set cannot change whether a drawable is a group")
			}
		default:
			change := p.edit(key)
			shows = shows || change.field == imageField || change.field == shapeField
			p.scratch.edits = append(p.scratch.edits, change)
			e.edits++
		}
	}
	if !acquiring {
		p.require(e.at, e.name.name != 0, "an entry of set", "name")
	} else if !shows && !e.group {
		p.failAt(e.at, `a drawable needs "image", "shape" or "group": true`)
	}
	p.scratch.list = append(p.scratch.list, e)
}

func (p *parser) edit(key []byte) (e edit) {
	switch string(key) {
	case "image":
		e.field, e.n = imageField, uint32(p.referenceOrNull(&p.imageNames).name)
	case "position":
		e.field = positionField
		e.x, e.y = p.xy()
	case "origin":
		e.field = originField
		e.x, e.y = p.xy()
	case "scale":
		e.field = scaleField
		e.x, e.y = p.xy()
	case "rotation":
		e.field, e.x = rotationField, p.number()
	case "pivot":
		e.field = pivotField
		e.x, e.y = p.xy()
	case "flip":
		e.field, e.n = flipField, uint32(p.flip())
	case "z":
		e.field, e.x = zField, p.number()
	case "tie":
		e.field, e.x = tieField, p.numberIn(whole(math.MinInt32, math.MaxInt32))
	case "opacity":
		e.field, e.x = opacityField, p.numberIn(fraction())
	case "color":
		e.field, e.color = colorField, p.color()
	case "flash":
		e.field = flashField
		if !p.null() {
			e.color = p.color()
		}
	case "tint":
		e = p.tint()
	case "light":
		e.field, e.x = lightField, p.numberIn(whole(-100, 100))
	case "blend":
		e.field, e.n = blendField, uint32(p.blend())
	case "filter":
		e.field, e.n = filterField, uint32(p.choice(filterWords()...))
	case "hidden":
		e.field, e.on = hiddenField, p.boolean()
	case "antialias":
		e.field, e.on = antialiasField, p.boolean()
	case "passthrough":
		e.field, e.on = passthroughField, p.boolean()
	case "parent":
		e.field, e.n = parentField, uint32(p.referenceOrNull(&p.drawableNames).name)
	case "shape":
		e.field, e.n = shapeField, uint32(len(p.shapes))
		p.shapes = append(p.shapes, p.shape())
	case "cells":
		e.field, e.n = cellsField, uint32(len(p.cellEdits))
		p.cellEdits = append(p.cellEdits, p.cellEditList())
	case "material":
		e.field, e.n = materialField, uint32(p.referenceOrNull(&p.materialNames).name)
	case "effects":
		e.field, e.n = effectsField, p.keptEffects()
	case "backdrop":
		e.field, e.n = backdropField, p.keptEffects()
	case "clip":
		e.field, e.n = clipField, uint32(len(p.clips))
		p.clips = append(p.clips, p.clip())
	case "mask":
		e.field, e.n = maskField, uint32(p.referenceOrNull(&p.imageNames).name)
	case "mask_position":
		e.field = maskPositionField
		e.x, e.y = p.xy()
	case "compose":
		e.field, e.n = composeField, uint32(p.choice(composeWords()...))
	case "margin":
		e.field, e.x = marginField, p.numberIn(whole(0, math.MaxUint16))
	case "flatten":
		e.field, e.on = flattenField, p.boolean()
	case "parallax":
		e.field = parallaxField
		e.x, e.y = p.xy()
	case "fixed":
		e.field, e.on = fixedField, p.boolean()
	case "offstage":
		e.field, e.on = offstageField, p.boolean()
	default:
		p.unknown(key, "a drawable")
	}
	e.at = p.at()
	return e
}

// composeWords lists the values of drawable.Compose in order.
func composeWords() []string { return []string{"auto", "always", "never"} }

func (r *reader) flip() drawable.Flip { return drawable.Flip(r.choice(flipWords()...)) }

func (r *reader) blend() (b render.Blend) {
	text := r.text()
	r.check(b.UnmarshalText(text[:min(len(text), longestQuote)]))
	return b
}

// tint gives the amount as x and the dimming as y.
func (r *reader) tint() edit {
	e := edit{field: tintField}
	if r.null() {
		return e
	}
	e.x = 100
	at := r.beginObject()
	for key := range r.keys {
		switch string(key) {
		case "color":
			e.color = r.color()
			if e.color.A != 255 {
				r.fail(`a tint's colour is opaque: use "amount"`)
			}
		case "amount":
			e.x = r.numberIn(whole(0, 100))
		case "dim":
			e.y = r.numberIn(whole(0, 100))
		default:
			r.unknown(key, "a tint")
		}
	}
	r.require(at, e.color.A != 0, "a tint", "color")
	return e
}

func (r *reader) clip() drawable.Clip {
	if r.null() {
		return drawable.Clip{}
	}
	v := r.tuple(rectForm, anyNumber(), anyNumber(), notNegative(), notNegative())
	return drawable.ClipTo(v[0], v[1], v[2], v[3])
}

func multiplier(c color.NRGBA) drawable.Color { return drawable.RGBA(c.R, c.G, c.B, c.A) }
