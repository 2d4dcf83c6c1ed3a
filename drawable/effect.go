package drawable

import (
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/render"
)

// Effect changes the picture of a drawable or a view: a [Blur], [Shadow], [Glow], [Outline],
// [ColorMatrix] or [PaletteSwap]. Its sizes are in the drawable's own units, so it is scaled,
// turned and zoomed with the drawable. See [System.SetEffects].
//
// A negative scale mirrors a shadow's offset. A drawable that is both turned and unevenly scaled has
// its blur and outline stretched along the screen's axes. Sizes must be finite and not negative. On the
// screen a sigma grows no further than 1,024 pixels and an outline than 256, and effects read up to
// 1,024 pixels beyond the screen. [System.Explain] and the draw list ignore effects.
//
// # Cost
//
// A result is kept while nothing in it changes, and while a drawable with no material moves by whole
// pixels within the screen. A change inside a group, or behind a backdrop, repaints only as far as the
// effects reach. A backdrop paints what lies behind it a second time.
//
// Sprites with the same image, transform and effects share one result, and are then drawn as plain
// sprites. This holds up to 512 pixels across, counting what the effects read, and without a material
// or a backdrop. OpenGL works out all such results of a frame together: 500 outlined sprites take one
// draw call as they move, and 3 to 6 in a frame that shows new ones.
//
// A blur halves the picture until one or two texels of sigma are left, so a larger one costs less. It
// is within 8 in a channel of a true Gaussian. An outline's cost grows with its width, and a palette
// swap's with its colours.
//
// Frames with effects need the capabilities for targets, shaders, transforms, the linear filter, blend
// modes and colour effects, as far as they use them. A program with no effect and no shader does not
// link the shader compiler.
type Effect interface {
	// problem names what makes the effect impossible to draw, if anything does.
	problem() string
	reach() reach
	// apply is the only way to an effect's shaders, so a game with no effect links no compiler.
	apply(*effectPlan)
	// copied returns the effect as a value that shares no memory with the game's.
	copied() Effect
	// appendSignature appends bytes that no effect with another result does.
	appendSignature([]byte) []byte
}

// Limits of effects. Errors about them match [render.ErrLimit].
const (
	// MaxEffects is the most effects in one list.
	MaxEffects = 16
	// MaxSwaps is the most colours that one [PaletteSwap] replaces.
	MaxSwaps = 256
)

// reach is how far effects work, in a drawable's own units, with room for rounding to pixels.
type reach struct {
	paints float64 // beyond the picture
	reads  float64 // from each pixel that they paint
}

func (r reach) plus(s reach) reach { return reach{r.paints + s.paints, r.reads + s.reads} }

func reachOf(effects []Effect) (all reach) {
	for _, e := range effects {
		all = all.plus(e.reach())
	}
	return all
}

// inPixels returns how many pixels a distance spans, at most, in a space with the matrix m.
func inPixels(distance float64, m geom.Matrix) int {
	if distance == 0 {
		return 0
	}
	scale := axisScales(m)
	const farthest = 2 * render.MaxOutputSide
	return int(math.Ceil(atMost(float64(distance*max(scale.X, scale.Y)), farthest)))
}

// axisScales returns half the width and half the height of the circle of radius 1, once m has stretched it.
func axisScales(m geom.Matrix) geom.Vec {
	return geom.V(geom.V(m.XX, m.XY).Length(), geom.V(m.YX, m.YY).Length())
}

// atMost is min for an x that may be NaN, which counts as too large.
func atMost(x, limit float64) float64 {
	if x < limit {
		return x
	}
	return limit
}

// checkEffects returns an error unless all of a list can be drawn.
func checkEffects(effects []Effect) error {
	if len(effects) > MaxEffects {
		return fmt.Errorf("a list of %d effects is %w of %d", len(effects), render.ErrLimit, MaxEffects)
	}
	for i, e := range effects {
		if isNil(e) {
			return fmt.Errorf("effect %d is %w: it is nil", i, ErrInvalid)
		}
		if problem := e.problem(); problem != "" {
			return fmt.Errorf("effect %d is %w: %s", i, ErrInvalid, problem)
		}
		if limited, ok := e.(interface{ checkLimit() error }); ok {
			if err := limited.checkLimit(); err != nil {
				return err
			}
		}
	}
	return nil
}

func sameEffects(a, b []Effect) bool {
	return slices.EqualFunc(a, b, func(a, b Effect) bool {
		if swaps, ok := a.(PaletteSwap); ok {
			others, ok := b.(PaletteSwap)
			return ok && slices.Equal(swaps, others)
		}
		return a == b
	})
}

func appendEffects(list, effects []Effect) []Effect {
	for _, e := range effects {
		list = append(list, e.copied())
	}
	return list
}

// appendNumbers appends the signature of an effect that is a kind and a list of numbers.
func appendNumbers(signature []byte, kind string, numbers ...float64) []byte {
	signature = append(signature, kind...)
	for _, x := range numbers {
		signature = binary.LittleEndian.AppendUint64(signature, math.Float64bits(x))
	}
	return signature
}

func lengthProblem(name string, length float64) string {
	if !geom.Finite(length) || length < 0 {
		return "its " + name + " is negative or not finite"
	}
	return ""
}

// Shadow puts the picture's alpha under it, blurred, moved and in one colour.
type Shadow struct {
	// The offset is rounded to whole pixels of the screen. A Flip does not mirror it.
	OffsetX, OffsetY float64
	// Sigma is that of the [Blur]. With 0 the shadow is hard.
	Sigma float64
	Color Color
}

func (s Shadow) copied() Effect { return s }

func (s Shadow) appendSignature(to []byte) []byte {
	return appendNumbers(to, "shadow", s.OffsetX, s.OffsetY, s.Sigma, float64(s.Color.inverted))
}

func (s Shadow) problem() string {
	if !geom.AllFinite(s.OffsetX, s.OffsetY) {
		return "its offset is not finite"
	}
	return Blur{s.Sigma}.problem()
}

func (s Shadow) reach() reach {
	// Rounding can double an offset of half a pixel.
	moved := float64(2 * (math.Abs(s.OffsetX) + math.Abs(s.OffsetY)))
	return Blur{s.Sigma}.reach().plus(reach{moved, moved})
}

func (s Shadow) apply(p *effectPlan) {
	picture, ink := p.single(), s.Color.NRGBA()
	Blur{s.Sigma}.applyInked(p, &ink)
	offset := p.matrix.Apply(geom.V(s.OffsetX, s.OffsetY)).Rounded()
	p.move(image.Pt(wholeOffset(offset.X), wholeOffset(offset.Y)))
	p.add(picture)
}

// wholeOffset converts an offset, which past the size of any screen needs no precision.
func wholeOffset(x float64) int {
	const farthest = 4 * render.MaxOutputSide
	return int(max(atMost(x, farthest), -farthest))
}

// Glow is a [Shadow] with no offset.
type Glow struct {
	Sigma float64
	Color Color
}

func (g Glow) shadow() Shadow      { return Shadow{Sigma: g.Sigma, Color: g.Color} }
func (g Glow) copied() Effect      { return g }
func (g Glow) problem() string     { return g.shadow().problem() }
func (g Glow) reach() reach        { return g.shadow().reach() }
func (g Glow) apply(p *effectPlan) { g.shadow().apply(p) }

func (g Glow) appendSignature(to []byte) []byte { return g.shadow().appendSignature(to) }

// silhouette makes every pixel that is not clear opaque. That is where a backdrop shows.
type silhouette struct{}

func (s silhouette) copied() Effect { return s }
func (silhouette) problem() string  { return "" }
func (silhouette) reach() reach     { return reach{} }

func (silhouette) appendSignature(to []byte) []byte { return appendNumbers(to, "silhouette") }

func (silhouette) apply(p *effectPlan) {
	p.shade(p.shader(`vec4 shade(Fragment f) { return vec4(f.color.a * 255.0); }`), image.Point{})
}

// unitColor returns a colour as a shader takes it.
func unitColor(c color.NRGBA) render.Vec4 {
	r, g, b, a := render.Premultiply(c).Channels()
	return render.Vec4{float32(r) / 255, float32(g) / 255, float32(b) / 255, float32(a) / 255}
}
