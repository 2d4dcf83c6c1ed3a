package drawable

import (
	"fmt"
	"image"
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
	// An axis is halved while its sigma is at least halvedSigma texels.
	halvedSigma = 2
	// The last halvings are smoothed first, or fine stripes would come out as coarse ones.
	smoothedHalvings = 2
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

func (b Blur) reach() reach {
	return reach{paints: float64(paintedSigmas * b.Sigma), reads: float64(readSigmas * b.Sigma)}
}

func (b Blur) apply(p *effectPlan) {
	scale := axisScales(p.matrix)
	x, y := newBlurAxis(float64(b.Sigma*scale.X)), newBlurAxis(float64(b.Sigma*scale.Y))
	p.flatten()
	painted := grown(p.top().area, image.Pt(int(paintedSigmas*x.sigma), int(paintedSigmas*y.sigma)))

	for i := range max(x.halvings, y.halvings) {
		smoothing := geom.V(x.smoothing(i), y.smoothing(i))
		if smoothing != (geom.Vec{}) {
			p.resample(p.level, smoothing)
			p.resample(p.level, geom.Vec{}.Minus(smoothing))
		}
		p.resample(image.Pt(min(i+1, x.halvings), min(i+1, y.halvings)), geom.V(x.nudge(i), y.nudge(i)))
	}
	x.shade(p, image.Pt(1, 0))
	y.shade(p, image.Pt(0, 1))

	// Doubling first rounds off the corners that enlarging in one step would leave.
	p.resample(image.Pt(max(x.halvings-1, 0), max(y.halvings-1, 0)), geom.Vec{})
	p.resample(image.Point{}, geom.Vec{})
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
	// The rounding errors of a turned drawable's matrix must not decide this.
	const slack = 1e-6
	for a.sigma+slack >= math.Ldexp(halvedSigma, a.halvings) {
		a.halvings++
	}
	return a
}

// smoothing returns how far the picture is moved, and moved back, before halving number i.
func (a blurAxis) smoothing(i int) float64 {
	if i >= a.halvings || i < a.halvings-smoothedHalvings {
		return 0
	}
	return 0.5 + nudge
}

func (a blurAxis) nudge(i int) float64 {
	if i >= a.halvings {
		return 0
	}
	return nudge
}

// variance returns what is left for the shader, in the texels of the smallest picture.
func (a blurAxis) variance() float64 {
	left := float64(a.sigma * a.sigma)
	if a.halvings == 0 {
		return left
	}
	squaredTexel := func(halvings int) float64 { return math.Ldexp(1, 2*halvings) }
	const ofMixingTwo, ofDoubling = 0.25, 0.75
	for i := range a.halvings {
		mixes := 1.0
		if a.smoothing(i) != 0 {
			mixes = 3
		}
		left -= float64(mixes * ofMixingTwo * squaredTexel(i))
	}
	left -= float64(ofDoubling * squaredTexel(a.halvings-1))
	if a.halvings > 1 {
		left -= (squaredTexel(a.halvings-1) + 0.5) / 6 // That is the variance of enlarging linearly.
	}
	return left / squaredTexel(a.halvings)
}

// shade adds the step that blurs along a direction.
func (a blurAxis) shade(p *effectPlan, direction image.Point) {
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
	l := p.shade(p.blurShader(direction.Mul(radius)), direction.Mul(radius))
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

// blurShader returns the shader whose taps reach so far along one axis.
func (p *effectPlan) blurShader(farthest image.Point) *render.Shader {
	if shader := p.blurShaders[farthest]; shader != nil {
		return shader
	}
	var source strings.Builder
	source.WriteString(`uniform vec4 weights0, weights1;

vec4 shade(Fragment f) {
	ivec2 at = ivec2(floor(f.uv));
	vec4 sum = f.color * weights0[0];
`)
	radius := farthest.X + farthest.Y
	for i := 1; i <= radius; i++ {
		tap := farthest.Mul(i).Div(radius)
		fmt.Fprintf(&source, "\tsum += (texel(f.source, at - ivec2%[1]v) + texel(f.source, at + ivec2%[1]v)) * weights%d[%d];\n", tap, i/4, i%4)
	}
	source.WriteString("\treturn sum;\n}")
	p.blurShaders[farthest] = p.shader(source.String())
	return p.blurShaders[farthest]
}
