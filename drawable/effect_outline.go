package drawable

import (
	"fmt"
	"image"
	"strings"

	"github.com/multiplane2d/multiplane/render"
)

// Outline puts under the picture, in one colour, the largest alpha within Width of each pixel.
// A width of 1 reaches the four nearest pixels, and one of 1.5 the diagonal ones too.
type Outline struct {
	Width float64
	Color Color
}

const (
	// widestOutline is in pixels of the screen.
	widestOutline = 256
	// A thin outline reads every texel within its reach. A wider one first finds the largest
	// alphas along each row, so that its cost grows with its width and not with the square of that.
	widestThin = 4
	// onTheRim makes a pixel at exactly the width count as within it, however that was rounded.
	onTheRim = 1.0 / 1024
)

func (o Outline) copied() Effect  { return o }
func (o Outline) problem() string { return lengthProblem("width", o.Width) }

func (o Outline) appendSignature(to []byte) []byte {
	return appendNumbers(to, "outline", o.Width, float64(o.Color.inverted))
}

func (o Outline) reach() reach {
	width := float64(o.Width * (1 + 2*onTheRim))
	return reach{width, width}
}

func (o Outline) apply(p *effectPlan) {
	scale := axisScales(p.matrix)
	width := atMost(float64(o.Width*scale.X), widestOutline) + onTheRim
	height := atMost(float64(o.Width*scale.Y), widestOutline) + onTheRim
	radii := image.Pt(int(width), int(height))
	if max(radii.X, radii.Y) <= widestThin {
		thin := thinOutline{rowsOfEllipse(width, height), p.isBare()}
		if !thin.bare {
			p.flatten()
		}
		l := p.shadeTop(p.thinOutlineShader(thin), radii)
		l.params[0], l.params[1] = unitColor(o.Color.NRGBA()), render.Vec4{float32(l.step.X), float32(l.step.Y)}
		return
	}

	picture := p.flatten()
	painted := grown(p.top().area, radii)
	runs := render.Vec4{float32(radii.X / 8), float32(radii.X / 4), float32((radii.X + 1) / 2)}
	p.shade(p.shader(runsShader), image.Pt(int(runs[2]), 0)).params[0] = runs
	// No tap's run reaches out of the ellipse, but the tap itself may lie anywhere inside it.
	l := p.shade(p.shader(wideOutlineShader), radii)
	l.params[0], l.params[1], l.params[2] = unitColor(o.Color.NRGBA()), runs, render.Vec4{float32(width), float32(height)}
	p.cut(painted)
	p.add(p.copyOf(picture))
}

// thinOutline is all that the shader of one depends on.
type thinOutline struct {
	// rows has, for the middle row of the ellipse and each one after it, its pixels from the middle column onward.
	rows [widestThin + 1]int
	// bare is set if it reads a sprite's own image, which spares a pass. It must then tell for itself what lies outside.
	bare bool
}

func rowsOfEllipse(width, height float64) (rows [widestThin + 1]int) {
	for y := range int(height) + 1 {
		for x := range int(width) + 1 {
			across, down := float64(x)/width, float64(y)/height
			if float64(across*across)+float64(down*down) <= 1 {
				rows[y]++
			}
		}
	}
	return rows
}

// thinOutlineShader returns the shader that draws a picture over its outline.
func (p *effectPlan) thinOutlineShader(o thinOutline) *render.Shader {
	if shader := p.outlineShaders[o]; shader != nil {
		return shader
	}
	var taps strings.Builder
	for y := -widestThin; y <= widestThin; y++ {
		count := o.rows[max(y, -y)]
		for x := 1 - count; x < count; x++ {
			fmt.Fprintf(&taps, "\tmost = max(most, read(f, ivec2(%d, %d)).a);\n", x, y)
		}
	}
	p.outlineShaders[o] = p.shader(fmt.Sprintf(thinOutlineSource, o.bare, &taps))
	return p.outlineShaders[o]
}

const thinOutlineSource = `uniform vec4 ink;
uniform vec2 texelsInPixel;
const bool bare = %t;

vec4 read(Fragment f, ivec2 apart) {
	if (!bare) return texel(f.source, ivec2(floor(f.uv)) + apart);
	ivec2 at = ivec2(floor(f.uv + vec2(apart) * texelsInPixel));
	return texel(f.source, at) * float(clamp(at, ivec2(0), f.source.size - 1) == at);
}

vec4 shade(Fragment f) {
	float most = 0.0;
%v	vec4 own = read(f, ivec2(0));
	return own + ink * most * (1.0 - own.a);
}`

// runsShader gives each texel its own alpha, and the largest within three distances along its row.
const runsShader = `uniform vec3 reaches;

vec4 shade(Fragment f) {
	ivec2 at = ivec2(floor(f.uv));
	ivec3 runs = ivec3(reaches);
	vec4 most = f.color.aaaa;
	for (int x = 1; x <= runs.z; x++) {
		most.a = max(most.a, max(texel(f.source, at - ivec2(x, 0)).a, texel(f.source, at + ivec2(x, 0)).a));
		most.g = x <= runs.x ? most.a : most.g;
		most.b = x <= runs.y ? most.a : most.b;
	}
	return most;
}`

// wideOutlineShader covers each row of an ellipse with the longest of those runs that fits it.
const wideOutlineShader = `uniform vec4 ink;
uniform vec3 reaches;
uniform vec2 radii;

vec4 shade(Fragment f) {
	ivec2 at = ivec2(floor(f.uv));
	ivec3 runs = ivec3(reaches);
	float most = 0.0;
	for (int y = 0; y <= int(radii.y); y++) {
		float down = float(y);
		int across = int(radii.x / radii.y * sqrt((radii.y - down) * (radii.y + down)));
		int run = across >= runs.z ? runs.z : across >= runs.y ? runs.y : across >= runs.x ? runs.x : 0;
		vec4 row = vec4(0);
		for (int left = -across; left <= across; left += 2 * run + 1) {
			int x = min(left + run, across - run);
			row = max(row, max(texel(f.source, at + ivec2(x, -y)), texel(f.source, at + ivec2(x, y))));
		}
		most = max(most, run == runs.z ? row.a : run == runs.y ? row.b : run == runs.x ? row.g : row.r);
	}
	return ink * most;
}`
