package drawable

import (
	"image"
	"math"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/render"
)

// effectPlan works out the passes that apply effects to a picture. It knows nothing of frames.
//
// The result so far is a few layers, which are drawn into a picture only when the next step
// needs one. So the last step can often be drawn straight onto what lies below.
//
// Its coordinates are pixels of the screen, or texels of that halved, counted from a point that
// moves with the drawable. So no result depends on where the screen begins.
type effectPlan struct {
	matrix geom.Matrix     // takes the drawable's own units to pixels
	window image.Rectangle // holds all the pixels that can matter
	level  image.Point     // how often each axis is halved at present
	// samplesBare lets a blur read a bare copy. Only for a large one are the more quads worth the spared pass.
	samplesBare bool

	pictures []plannedPicture
	drawn    []effectLayer // those of all the pictures
	layers   []effectLayer // the result so far

	shaders        map[string]*render.Shader // by source
	blurShaders    map[blurTaps]*render.Shader
	outlineShaders map[thinOutline]*render.Shader
}

// plannedPicture is a pass, or a picture that the effects were given. Sampling repeats its edges
// outward, so it has a clear border wherever it is not cut off by the window.
type plannedPicture struct {
	bounds  image.Rectangle
	content image.Rectangle // holds all that is not clear
	// image is that of a given picture. A pass has none until the builder gives it one.
	image      uint32
	first, end int // its layers, in drawn
	// A bare picture is a sprite's own image. It has no border, and its bounds are its texels.
	bare bool
}

// effectLayer is one quad. The centre of each of its pixels shows the place centre*step + shift in a picture.
type effectLayer struct {
	picture     int
	area        image.Rectangle
	step, shift geom.Vec
	linear      bool

	shader *render.Shader
	taps   image.Point // how far the shader reads
	params [5]render.Vec4
	// swaps is the shader's image. As a PaletteSwap it would link that type's shader into every game.
	swaps []Swap

	recolor render.Recolor
	color   render.Pixel
	blend   render.Blend
}

const (
	// mostHalvings is enough for mostSigma.
	mostHalvings = 10
	// effectGrid is the size in pixels of the largest texel, and so the period of every plan.
	effectGrid = 1 << mostHalvings
	// layerShift is the fraction bits of a layer's mapping, in which every halving and doubling is exact.
	layerShift = 14
)

func newEffectPlan() effectPlan {
	return effectPlan{
		shaders:        map[string]*render.Shader{},
		blurShaders:    map[blurTaps]*render.Shader{},
		outlineShaders: map[thinOutline]*render.Shader{},
	}
}

// begin starts the plan of a drawable or a view.
func (p *effectPlan) begin(matrix geom.Matrix, window image.Rectangle) {
	p.matrix, p.window, p.samplesBare = matrix, window, false
	p.pictures, p.drawn, p.layers = p.pictures[:0], p.drawn[:0], p.layers[:0]
}

// given adds a picture that is drawn elsewhere, and returns its number.
func (p *effectPlan) given(img uint32, bounds, content image.Rectangle) int {
	p.pictures = append(p.pictures, plannedPicture{bounds: bounds, content: content, image: img})
	return len(p.pictures) - 1
}

// run makes the result what effects make of a picture.
func (p *effectPlan) run(picture int, effects ...Effect) {
	p.layers = append(p.layers[:0], p.copyOf(picture))
	p.apply(effects)
}

func (p *effectPlan) apply(effects []Effect) {
	for _, e := range effects {
		e.apply(p)
	}
}

// shader compiles one of the effects' shaders the first time that it is needed.
func (p *effectPlan) shader(source string) *render.Shader {
	if p.shaders[source] == nil {
		shader, err := render.NewShader(source)
		if err != nil {
			panic("drawable: the shader of an effect has a mistake: " + err.Error())
		}
		p.shaders[source] = shader
	}
	return p.shaders[source]
}

func (p *effectPlan) copyOf(picture int) effectLayer {
	return effectLayer{picture: picture, area: p.pictures[picture].content, step: geom.V(1, 1), color: render.White}
}

func (p *effectPlan) add(l effectLayer) { p.layers = append(p.layers, l) }
func (p *effectPlan) top() *effectLayer { return &p.layers[len(p.layers)-1] }

// cut drops what lies outside an area from the result.
func (p *effectPlan) cut(area image.Rectangle) {
	for i := range p.layers {
		p.layers[i].area = p.layers[i].area.Intersect(area)
	}
}

// move moves the top layer.
func (p *effectPlan) move(by image.Point) {
	l := p.top()
	l.area = l.area.Add(by).Intersect(p.window)
	l.shift = l.shift.Minus(vecOf(by).Times(l.step))
}

// isPicture reports whether the result is all of a picture, as it is.
func (p *effectPlan) isPicture() bool {
	l := p.top()
	plain := !l.linear && l.shader == nil && l.shift == geom.Vec{} && l.color == render.White && l.recolor == render.Recolor{}
	return len(p.layers) == 1 && plain && !p.isBare() && l.area == p.pictures[l.picture].content
}

// flatten makes the result a picture, and returns its number.
func (p *effectPlan) flatten() int {
	if p.isPicture() {
		return p.top().picture
	}
	var content image.Rectangle
	for i := range p.layers {
		content = content.Union(p.layers[i].area)
	}
	return p.flattenOver(content)
}

// flattenOver draws the layers, which must lie inside an area, into a new picture of all that area.
func (p *effectPlan) flattenOver(area image.Rectangle) int {
	// The first layer has nothing to blend with.
	p.layers[0].blend = render.Copy
	first := len(p.drawn)
	p.drawn = append(p.drawn, p.layers...)
	bounds := grown(area, image.Pt(1, 1)).Intersect(p.windowNow())
	p.pictures = append(p.pictures, plannedPicture{bounds: bounds, content: area, first: first, end: len(p.drawn)})
	p.layers = append(p.layers[:0], p.copyOf(len(p.pictures)-1))
	return len(p.pictures) - 1
}

// windowNow returns the texels of the present level that touch the window.
func (p *effectPlan) windowNow() image.Rectangle {
	w, by := p.window, p.level
	return image.Rect(w.Min.X>>by.X, w.Min.Y>>by.Y, (w.Max.X-1)>>by.X+1, (w.Max.Y-1)>>by.Y+1)
}

// shade passes the result through a shader that reads so far round each texel.
// It returns the layer, for its parameters to be set.
func (p *effectPlan) shade(shader *render.Shader, taps image.Point) *effectLayer {
	if taps != (image.Point{}) || !p.isBare() {
		p.flatten()
	}
	return p.shadeTop(shader, taps)
}

func (p *effectPlan) shadeTop(shader *render.Shader, taps image.Point) *effectLayer {
	l := p.top()
	l.shader, l.taps = shader, taps
	l.area = grown(l.area, taps).Intersect(p.windowNow())
	return l
}

// resample samples the result linearly at another level, and so many of its present texels further on.
func (p *effectPlan) resample(level image.Point, shift geom.Vec) {
	if level == p.level && shift == (geom.Vec{}) {
		return
	}
	bare := p.isBare() && p.samplesBare
	if bare {
		defer p.fadeRim()
	} else {
		p.flatten()
	}
	l := p.top()
	l.linear, l.shift = true, l.shift.Plus(shift)
	l.step = geom.V(math.Ldexp(1, level.X-p.level.X), math.Ldexp(1, level.Y-p.level.Y))
	p.level = level
	if l.area.Empty() {
		return
	}
	// A place takes from a texel if it is less than one from its centre.
	first := func(texel int, step, shift float64) int {
		return int(math.Floor((float64(texel)-0.5-shift)/step-0.5)) + 1
	}
	end := func(texel int, step, shift float64) int { return int(math.Ceil((float64(texel)+0.5-shift)/step - 0.5)) }
	l.area = image.Rectangle{
		Min: image.Pt(first(l.area.Min.X, l.step.X, shift.X), first(l.area.Min.Y, l.step.Y, shift.Y)),
		Max: image.Pt(end(l.area.Max.X, l.step.X, shift.X), end(l.area.Max.Y, l.step.Y, shift.Y)),
	}.Intersect(p.windowNow())
}

// shows reports whether a layer has a pixel to draw.
func (p *effectPlan) shows(l *effectLayer) bool {
	return !l.area.Empty() && !p.pictures[l.picture].bounds.Empty()
}

// quad returns the quad of a layer that shows, whose area is to be moved by offset.
func (p *effectPlan) quad(l *effectLayer, offset image.Point) (q render.Quad, d render.Detail) {
	from, at := &p.pictures[l.picture], l.area.Min.Add(offset)
	q = render.Quad{
		X: int32(at.X), Y: int32(at.Y), W: uint16(l.area.Dx()), H: uint16(l.area.Dy()),
		Image: from.image, Color: l.color, Blend: l.blend,
	}
	if l.recolor != (render.Recolor{}) {
		q.Features |= render.Recolored
		d.Recolors[0] = l.recolor
	}
	texels, first := image.Rectangle{Max: from.bounds.Size()}, image.Point{}
	if from.bare {
		first = from.bounds.Min
	}
	corner := vecOf(l.area.Min).Times(l.step).Plus(l.shift).Minus(vecOf(from.bounds.Min))
	copied := image.Rectangle{Max: l.area.Size()}.Add(image.Pt(int(corner.X), int(corner.Y)))
	if !l.linear && l.step == geom.V(1, 1) && l.taps == (image.Point{}) && copied.In(texels) {
		q.Src = render.BoxOf(copied.Add(first))
		return q, d
	}

	q.Src = render.BoxOf(texels.Add(first))
	q.Features |= render.Mapped
	if l.linear {
		q.Features |= render.Linear
	}
	fixed := func(x float64) int32 { return int32(math.Ldexp(x, layerShift)) }
	d.Mapping = render.Mapping{
		U:     render.Plane{Origin: fixed(corner.X + float64(l.step.X/2)), StepX: fixed(l.step.X)},
		V:     render.Plane{Origin: fixed(corner.Y + float64(l.step.Y/2)), StepY: fixed(l.step.Y)},
		Shift: layerShift,
	}
	return q, d
}

func vecOf(p image.Point) geom.Vec { return geom.V(float64(p.X), float64(p.Y)) }

// grown returns r with its sides moved outward, unless it is empty.
func grown(r image.Rectangle, by image.Point) image.Rectangle {
	if r.Empty() {
		return image.Rectangle{}
	}
	return image.Rectangle{Min: r.Min.Sub(by), Max: r.Max.Add(by)}
}
