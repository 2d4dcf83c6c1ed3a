package rendertest

import (
	"image"
	"image/color"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
)

func shaderChecks() []check {
	return []check{
		{"Params", shaderParams},
		{"ComesBeforeOpacity", shaderBeforeOpacity},
		{"OwnSpaceOfARect", shaderOnRect},
		{"ExtraImage", shaderExtraImage},
		{"GroupMargin", shaderMargin},
		{"ViewAndScreen", shaderOnViewAndScreen},
		{"Attributes", shaderAttributes},
		{"WildResults", shaderWildResults},
	}
}

func (st *stage) material(glsl string) drawable.Material {
	st.Helper()
	shader, err := render.NewShader(glsl)
	st.must(err)
	m, err := st.sys.AddMaterial(shader)
	st.must(err)
	return m
}

func (st *stage) shaded(id drawable.ID, m drawable.Material) drawable.ID {
	st.must(st.sys.SetMaterial(id, m))
	return id
}

// Its names are ones that a renderer's own shader is likely to use.
const fillGLSL = `
uniform vec3 color;
uniform float position;
const float LINEAR = 1.0;
vec4 blend(vec4 view) { return view * LINEAR; }
vec4 shade(Fragment f) { return blend(vec4(color, 1) * f.color.a * position); }`

func (st *stage) filler(r, g, b float64) drawable.Material {
	m := st.material(fillGLSL)
	st.must(st.sys.SetParam(m, "color", r, g, b))
	st.must(st.sys.SetParam(m, "position", 1))
	return m
}

func shaderParams(s *subject) {
	st := s.stage(30, 10, black)
	first, second := st.filler(1, 0, 0), st.filler(0, 0, 1)
	st.shaded(st.block(top, rect(0, 0, 8, 8), white), first)
	middle := st.shaded(st.block(top, rect(6, 1, 8, 8), white), second)
	st.shaded(st.block(top, rect(12, 2, 8, 8), white), first)
	want := func(a, b color.RGBA) sketch {
		return st.blank().fill(rect(0, 0, 8, 8), a).fill(rect(6, 1, 8, 8), b).fill(rect(12, 2, 8, 8), a)
	}
	st.expect(want(red, blue))
	st.must(st.sys.SetParam(first, "color", 0, 1, 0))
	st.expect(want(green, blue))
	st.shaded(middle, drawable.Material{})
	st.must(st.sys.ReleaseMaterial(second))
	st.expect(want(green, white))
}

func shaderBeforeOpacity(s *subject) {
	st := s.stage(4, 4, black)
	st.shaded(st.sprite(top, drawable.Props{Image: st.image(filled(4, 4, red)), Opacity: drawable.Times(0.5)}), st.filler(1, 1, 1))
	st.expect(filled(4, 4, grey))
}

func shaderOnRect(s *subject) {
	st := s.stage(40, 40, black)
	m := st.material(`vec4 shade(Fragment f) { return vec4(floor(f.uv) * 15.0 / 255.0, 1, 1) * texel(f.source, ivec2(3)); }`)
	id := st.shaded(st.shape(top, scaledBy(drawable.Props{X: 4, Y: 2}, 3), drawable.Rect{Width: 10, Height: 9}), m)
	st.expect(st.blank().paint(rect(4, 2, 30, 27), enlarged(3)))
	st.set(id, drawable.Props{X: 20, Rotation: 90})
	st.expect(st.blank().paint(rect(11, 0, 9, 10), func(x, y int) color.RGBA { return numberedAt(y, 8-x) }))
}

func shaderExtraImage(s *subject) {
	st := s.stage(8, 4, black)
	m := st.material(`uniform Image ramp; vec4 shade(Fragment f) { return smoothTexel(ramp, f.uv * vec2(ramp.size) / vec2(f.source.size)); }`)
	st.shaded(st.block(top, rect(0, 0, 8, 4), white), m)
	st.expect(st.blank()) // an image that was never set is clear

	sheet := st.image(filled(6, 3, magenta).fill(rect(2, 1, 1, 1), black).fill(rect(3, 1, 1, 1), red))
	st.must(st.sys.SetImageParam(m, "ramp", st.added(st.sys.SubImage(sheet, rect(2, 1, 2, 1)))))
	levels := [8]uint8{0, 0, 32, 96, 159, 223, 255, 255}
	st.expect(st.blank().paint(rect(0, 0, 8, 4), func(x, _ int) color.RGBA { return color.RGBA{R: levels[x], A: 255} }))
	st.must(st.sys.UpdateImage(sheet, image.Pt(2, 1), filled(2, 1, blue)))
	st.expect(filled(8, 4, blue))

	target, layer := st.target(4, 4, green)
	st.must(st.sys.SetImageParam(m, "ramp", target))
	st.expect(filled(8, 4, green))
	st.block(layer, rect(0, 0, 4, 4), red)
	st.expect(filled(8, 4, red))
}

// shadow draws its source again in grey, two pixels down and to the right.
func (st *stage) shadow() drawable.Material {
	return st.material(`vec4 shade(Fragment f) {
	return f.color.a > 0.0 ? f.color : vec4(vec3(128.0 / 255.0), 1) * texel(f.source, ivec2(f.uv) - 2).a;
}`)
}

func shaderMargin(s *subject) {
	st := s.stage(60, 40, black)
	group := st.shaded(st.group(top, drawable.Props{}, drawable.Group{Margin: 2}), st.shadow())
	st.block(group, rect(40, 25, 6, 6), blue)
	moving := st.block(group, rect(4, 4, 12, 12), red)
	for _, x := range []int{4, 20} { // at 20 it ends on a cell of the damage grid, and its shadow is in the next
		st.move(moving, float64(x), 4)
		st.expect(st.blank().fill(rect(x+2, 6, 12, 12), grey).fill(rect(x, 4, 12, 12), red).
			fill(rect(42, 27, 6, 6), grey).fill(rect(40, 25, 6, 6), blue))
	}
}

func shaderOnViewAndScreen(s *subject) {
	st := s.stage(40, 20, blue)
	st.block(top, rect(4, 4, 6, 6), red)
	st.look(drawable.View{Viewport: rect(0, 0, 20, 20)}, drawable.View{Viewport: rect(20, 0, 20, 20), Material: st.shadow()})
	want := st.blank().fill(rect(4, 4, 6, 6), red).fill(rect(26, 6, 6, 6), grey).fill(rect(24, 4, 6, 6), red)
	st.expect(want)

	st.screen.Material = st.material(`vec4 shade(Fragment f) { return texel(f.source, ivec2(f.source.size.x - 1 - int(f.position.x), f.position.y)); }`)
	st.expect(st.blank().paint(want.Rect, func(x, y int) color.RGBA { return want.RGBAAt(39-x, y) }))
	st.screen.Material = drawable.Material{}
	st.expect(want)
}

func shaderAttributes(s *subject) {
	st := s.stage(32, 32, black)
	m := st.material(`in float blue; in vec2 place; vec4 shade(Fragment f) { return vec4(place, blue, 1); }`)
	mesh := gridMesh(1, 1, 32)
	blues := []float32{0, 0, 0, 0}
	mesh.Attributes = []drawable.Attribute{
		{Name: "place", Values: []float32{0, 0, 1, 0, 0, 1, 1, 1}}, {Name: "unused", Values: make([]float32, 16)}, {Name: "blue", Values: blues},
	}
	id := st.shaded(st.shape(top, drawable.Props{}, mesh), m)
	for _, level := range []uint8{0, 255} {
		for i := range blues {
			blues[i] = float32(level) / 255
		}
		st.must(st.sys.SetShape(id, mesh))
		st.expectNear(st.blank().paint(rect(0, 0, 32, 32), func(x, y int) color.RGBA {
			return color.RGBA{uint8((2*x + 1) * 255 / 64), uint8((2*y + 1) * 255 / 64), level, 255}
		}), 1)
	}

	mesh.Attributes[0].Values = blues // a float where the shader has a vec2
	st.must(st.sys.SetShape(id, mesh))
	st.faulty = []drawable.ID{id}
	st.expect(st.blank())
}

// What a shader returns is held to a premultiplied colour.
func shaderWildResults(s *subject) {
	st := s.stage(4, 4, transparent)
	m := st.material(`vec4 shade(Fragment f) { return vec4(9, -9, 0.2, 0.4); }`)
	st.shaded(st.block(top, rect(0, 0, 4, 4), white), m)
	st.expect(filled(4, 4, color.RGBA{102, 0, 51, 102}))
}
