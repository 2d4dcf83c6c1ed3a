package drawable

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"strings"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/render"
)

// Blur is a Gaussian blur. Sigma is its standard deviation, as in CSS's blur().
type Blur struct{ Sigma float64 }

// A blur halves the picture until one or two texels of sigma are left, blurs that with a
// shader, and enlarges it again. So its cost hardly grows with sigma. The halving and the
// enlarging are linear sampling, whose own blur is taken off what the shader does.
const (
	// These are in pixels of the screen. Below the least, no channel would change by more than 4.
	leastSigma, mostSigma = 0.3, 1024
	// An axis is halved while its sigma is at least halvedSigma texels. From the other two on, it needs
	// fewer mixes first. TestBlurIsWithin8OfAGaussian shows the errors.
	halvedSigma, onceMixedSigma, unmixedSigma = 2, 3, 8
	// The shader's taps cover so many sigmas on each side.
	tappedSigmas = 2.9
	mostRadius   = 6
	// Past paintedSigmas from the picture all rounds to clear. The taps of all the
	// steps together reach no further than readSigmas.
	paintedSigmas, readSigmas = 4, 7
	// Mixing two texels evenly would round every odd sum upward. A nudge toward one makes the errors cancel.
	nudge = 1.0 / 256
)

func (b Blur) copied() Effect  { return b }
func (b Blur) problem() string { return lengthProblem("sigma", b.Sigma) }

func (b Blur) appendSignature(to []byte) []byte { return appendNumbers(to, "blur", b.Sigma) }

func (b Blur) reach() reach {
	return reach{paints: float64(paintedSigmas * b.Sigma), reads: float64(readSigmas * b.Sigma)}
}

func (b Blur) apply(p *effectPlan) { b.applyInked(p, nil) }

// applyInked blurs the picture. With an ink it blurs only the alpha, and gives it that colour.
func (b Blur) applyInked(p *effectPlan, ink *color.NRGBA) {
	scale := axisScales(p.matrix)
	x, y := newBlurAxis(float64(b.Sigma*scale.X)), newBlurAxis(float64(b.Sigma*scale.Y))
	painted := grown(p.single().area, image.Pt(int(paintedSigmas*x.sigma), int(paintedSigmas*y.sigma)))

	for i := range max(x.halvings, y.halvings) {
		p.resample(p.level, geom.V(x.mix(i, 0), y.mix(i, 0)))
		p.resample(p.level, geom.V(-x.mix(i, 1), -y.mix(i, 1)))
		halved := image.Pt(min(i+1, x.halvings), min(i+1, y.halvings))
		p.resample(halved, vecOf(halved.Sub(p.level)).Scaled(-nudge))
	}
	x.shade(p, image.Pt(1, 0), ink != nil)
	y.shade(p, image.Pt(0, 1), ink != nil)
	if ink != nil {
		l := p.top()
		l.recolor = render.Recolor{Toward: render.Pack(uint32(ink.R), uint32(ink.G), uint32(ink.B), 255), Weight: 256}
		l.color = render.White.Scale(uint32(ink.A))
	}

	// Doubling first rounds off the corners that enlarging in one step would leave.
	p.resample(image.Pt(max(x.halvings-1, 0), max(y.halvings-1, 0)), geom.V(x.back(1), y.back(1)))
	p.resample(image.Point{}, geom.V(x.back(2), y.back(2)))
	p.cut(painted)
}

// blurAxis is a blur along one axis of the screen.
type blurAxis struct {
	sigma    float64 // in pixels
	halvings int
}

func newBlurAxis(sigma float64) blurAxis {
	if sigma < leastSigma {
		return blurAxis{}
	}
	a := blurAxis{sigma: atMost(sigma, mostSigma)}
	for a.isAtLeast(halvedSigma, a.halvings) {
		a.halvings++
	}
	return a
}

// isAtLeast reports whether sigma is so many texels of a level, or more.
func (a blurAxis) isAtLeast(texels float64, level int) bool {
	// The rounding errors of a turned drawable's matrix must not decide this.
	const slack = 1e-6
	return a.sigma+slack >= math.Ldexp(texels, level)
}

// mixes returns how often each texel of a level is mixed with its neighbour before the level is halved.
// Without that, halving turns fine stripes into coarse ones, which only a large sigma removes.
func (a blurAxis) mixes(level int) int {
	switch {
	case level >= a.halvings || a.isAtLeast(unmixedSigma, level):
		return 0
	case a.isAtLeast(onceMixedSigma, level):
		return 1
	}
	return 2
}

// mix returns the shift of one of those mixes, counted from 0. The second goes the other way.
func (a blurAxis) mix(level, number int) float64 {
	if number >= a.mixes(level) {
		return 0
	}
	return 0.5 + nudge
}

// back returns the shift for the first or the second enlarging. The last that an axis has undoes its single mixes.
func (a blurAxis) back(enlarging int) (shift float64) {
	if enlarging != min(a.halvings, 2) {
		return 0
	}
	from := a.halvings + 1 - enlarging
	for level := range a.halvings {
		if a.mixes(level) == 1 {
			shift -= math.Ldexp(0.5, level-from)
		}
	}
	return shift
}

// variance returns what is left for the shader, in the texels of the smallest picture.
func (a blurAxis) variance() float64 {
	left := float64(a.sigma * a.sigma)
	if a.halvings == 0 {
		return left
	}
	squaredTexel := func(level int) float64 { return math.Ldexp(1, 2*level) }
	// These are variances in the texels of the larger picture. Halving is one more mix.
	const ofMix, ofDoubling, ofShiftedDoubling = 0.25, 0.75, 0.5
	for level := range a.halvings {
		left -= math.Ldexp(ofMix*float64(a.mixes(level)+1), 2*level)
	}
	if a.back(1) != 0 {
		left -= ofShiftedDoubling
	} else {
		left -= math.Ldexp(ofDoubling, 2*(a.halvings-1))
	}
	if a.halvings > 1 {
		left -= (squaredTexel(a.halvings-1) + 0.5) / 6 // That is the variance of enlarging linearly.
	}
	return left / squaredTexel(a.halvings)
}

// shade adds the step that blurs along a direction.
func (a blurAxis) shade(p *effectPlan, direction image.Point, alphaOnly bool) {
	if a.sigma == 0 {
		return
	}
	variance := a.variance()
	radius := min(int(math.Ceil(float64(tappedSigmas*math.Sqrt(variance))-0.5)), mostRadius)
	var weights [mostRadius + 1]float64
	sum := -1.0 // The middle tap counts once.
	for i := range radius + 1 {
		weights[i] = decay(float64(i*i) / variance / 2)
		sum += weights[i] + weights[i]
	}
	l := p.shade(p.blurShader(blurTaps{direction, radius, alphaOnly}), direction.Mul(radius))
	for i, weight := range weights {
		l.params[i/4][i%4] = float32(weight / sum)
	}
}

// decay returns e to the power of -x. Unlike math.Exp, it rounds alike on every processor.
func decay(x float64) float64 {
	const squarings = 20
	y := 1 - math.Ldexp(x, -squarings)
	for range squarings {
		y *= y
	}
	return y
}

// blurTaps is all that a blur's shader depends on.
type blurTaps struct {
	direction image.Point
	radius    int
	alphaOnly bool
}

func (p *effectPlan) blurShader(t blurTaps) *render.Shader {
	if shader := p.blurShaders[t]; shader != nil {
		return shader
	}
	var taps strings.Builder
	for i := 1; i <= t.radius; i++ {
		fmt.Fprintf(&taps, "\tsum += pair(f, ivec2%v) * weights%d[%d];\n", t.direction.Mul(i), i/4, i%4)
	}
	result := "sum"
	if t.alphaOnly {
		result = "vec4(0, 0, 0, sum.a)"
	}
	p.blurShaders[t] = p.shader(fmt.Sprintf(blurSource, &taps, result))
	return p.blurShaders[t]
}

const blurSource = `uniform vec4 weights0, weights1;

vec4 pair(Fragment f, ivec2 apart) {
	ivec2 at = ivec2(floor(f.uv));
	return texel(f.source, at - apart) + texel(f.source, at + apart);
}

vec4 shade(Fragment f) {
	vec4 sum = f.color * weights0[0];
%v	return %s;
}`
