package scene_test

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	d "github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/engine/scene"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software"
)

const washGLSL = `uniform float level;
uniform vec3 ink;
uniform Image stamp;
vec4 shade(Fragment f) { return mix(f.color.bgra, vec4(ink, 1), level) + texel(stamp, ivec2(f.position) & 15) / 4.0; }`

// withShaders gives a scene the shaders "wash" and "lit".
func withShaders(text string) string {
	return `{"shaders": {"wash": {"file": "wash.glsl"},` +
		`"lit": {"glsl": ["in vec2 glow;", "vec4 shade(Fragment f) { return vec4(glow, 0, 1); }"]}},` + text[1:]
}

func (s *stage) wash() d.Material { return must(s.AddMaterial(must(render.NewShader(washGLSL)))) }

// washCase makes a material "m" in one frame, and changes some of its parameters in the next.
func washCase(fields string, use func(s *stage, m d.Material)) fieldCase {
	return fieldCase{`{` + fields + `, "materials": {"m": {"params": {"level": 1, "ink": [0, 1, 0.1], "stamp": "red"}, "shader": "wash"}}},
		{"materials": {"m": {"params": {"level": 0.3, "stamp": "art"}}}}`, func(s *stage) {
		m := s.wash()
		check(errors.Join(s.SetParam(m, "level", 0.3), s.SetParam(m, "ink", 0, 1, 0.1), s.SetImageParam(m, "stamp", s.art)))
		use(s, m)
	}}
}

func materialCases() map[string]fieldCase {
	return map[string]fieldCase{
		"sprite's material": washCase(`"set": [{"name": "sprite", "material": "m"}]`, func(s *stage, m d.Material) { check(s.SetMaterial(s.sprite, m)) }),
		"group's material": washCase(`"set": [{"name": "layer", "material": "m", "margin": 3}]`, func(s *stage, m d.Material) {
			check(errors.Join(s.SetMaterial(s.layer, m), s.SetGroup(s.layer, d.Group{Margin: 3})))
		}),
		"view's material":   washCase(`"views": [{"material": "m"}, {}]`, func(s *stage, m d.Material) { s.screen.Views = []d.View{{Material: m}, {}} }),
		"screen's material": washCase(`"material": "m"`, func(s *stage, m d.Material) { s.screen.Material = m }),
		"target's material": washCase(`"images": {"t": {"target": {"size": [9, 9], "material": "m", "views": [{"layers": []}]}}}, "acquire": [{"image": "t"}]`,
			func(s *stage, m d.Material) {
				s.add(d.Props{Image: must(s.AddTarget(d.Screen{Width: 9, Height: 9, Material: m, Views: []d.View{{Layers: []d.ID{}}}}))})
			}),
		"no material": {`{"materials": {"m": {"shader": "wash"}}, "material": "m", "set": [{"name": "top", "material": "m"}]},
			{"material": null, "views": [{"material": null}], "set": [{"name": "top", "material": null}]}`, func(s *stage) { s.screen.Views = []d.View{{}} }},
		"release_materials, and attributes": {`{"materials": {"m": {"shader": "wash"}}, "set": [{"name": "top", "material": "m"}]},
			{"materials": {"m": {"shader": "lit"}}, "release_materials": ["m"],
			"set": [{"name": "sprite", "material": "m", "shape": {"kind": "mesh", ` + triangleText + `, "attributes": {"glow": [0, 0, 1, 0, 0, 1]}}}]}`,
			func(s *stage) {
				gone, mesh := s.wash(), triangle(9)
				check(errors.Join(s.SetMaterial(s.top, gone), s.ReleaseMaterial(gone)))
				lit := must(s.AddMaterial(must(render.NewShader("in vec2 glow; vec4 shade(Fragment f) { return vec4(glow, 0, 1); }"))))
				mesh.Attributes = []d.Attribute{{Name: "glow", Values: []float32{0, 0, 1, 0, 0, 1}}}
				check(errors.Join(s.SetMaterial(s.sprite, lit), s.SetShape(s.sprite, mesh)))
			}},
	}
}

func TestShaderOfASceneDrawsOnBothRenderers(t *testing.T) {
	sys := d.NewSystem()
	_, screen := play(t, writeScene(t, withShaders(`{"size": [2, 2], "material": "m",
		"materials": {"m": {"shader": "wash", "params": {"level": 1, "ink": [1, 0.2, 0]}}}}`)), sys)
	frame, want := must(sys.Frame(screen)), flat(color.RGBA{255, 51, 0, 255}, 2, 2)
	wantClose(t, must(render.Screenshot(software.New(), frame)), want, 0)
	r, done := newOpenGL(t)
	defer done()
	wantClose(t, must(render.Screenshot(r, frame)), want, 0)
}

func TestAShadersMistakeIsFoundOnOpening(t *testing.T) {
	path := writeScene(t, `{"size": [1, 1], "shaders": {"a": {"glsl": ["vec4 shade(Fragment f) {", "  return colour;", "}"]}}}`)
	_, err := scene.Open(path)
	wantError(t, err, path, "scene.json:1: shaders.a.glsl: bad shader: line 2, column 10: colour is not declared")
}

func TestCheckShadersSaysWhichOneFails(t *testing.T) {
	path := writeScene(t, withShaders(`{"size": [1, 1]}`))
	s := must(scene.Open(path))
	check(s.CheckShaders(func(*render.Shader) error { return nil }))
	wantError(t, s.CheckShaders(func(shader *render.Shader) error {
		if len(shader.Attributes()) > 0 {
			return render.ErrShader
		}
		return nil
	}), path, "scene.json:1: shaders.lit: bad shader")
}

func TestShaderFilesAsEditorsSaveThem(t *testing.T) {
	want := must(render.NewShader(washGLSL))
	for name, text := range map[string]string{
		"UTF-8 mark": "\ufeff" + washGLSL,
		"UTF-16":     must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(washGLSL)),
		"CRLF":       strings.ReplaceAll(washGLSL, "\n", "\r\n"),
	} {
		path := writeScene(t, `{"size": [1, 1], "shaders": {"a": {"file": "mes décors\\a.glsl"}}, "materials": {"m": {"shader": "a"}}, "material": "m"}`)
		writeBeside(path, "mes décors/a.glsl", []byte(text))
		sys := d.NewSystem()
		_, screen := play(t, path, sys)
		if got := must(sys.MaterialInfo(screen.Material)).Shader; got.Body() != want.Body() || !reflect.DeepEqual(got.Params(), want.Params()) {
			t.Errorf("%s: the shader is %q with %v", name, got.Body(), got.Params())
		}
	}
}

func TestCaptureKeepsSharingAndEveryBitOfParams(t *testing.T) {
	s := newStage()
	shader, g := must(render.NewShader(washGLSL)), must(s.AddGeometry(triangle(9)))
	first, second := must(s.AddMaterial(shader)), must(s.AddMaterial(shader))
	check(errors.Join(
		s.SetParam(first, "level", math.MaxFloat32), s.SetParam(first, "ink", 1.0/3, math.SmallestNonzeroFloat32, 7.038531e-26),
		s.SetMaterial(s.top, first), s.SetMaterial(s.sprite, first), s.SetMaterial(s.layer, second), s.SetShape(s.top, g), s.SetShape(s.sprite, g),
	))
	path, again := writeScene(t, ""), d.NewSystem()
	check(scene.Capture(path, s.System, s.screen))
	player, _ := play(t, path, again)
	info := func(id d.ID) d.MaterialInfo { return must(again.MaterialInfo(again.Material(player.ID(id.String())))) }
	if got, want := info(s.top), must(s.MaterialInfo(first)); !reflect.DeepEqual(got.Values, want.Values) || got.Shader.Source() != washGLSL {
		t.Errorf("the material came back as %v of %q, want %v", got.Values, got.Shader.Source(), want.Values)
	}
	if u := again.Usage(); u.Geometries != 1 || u.Materials != 2 || info(s.top).Shader != info(s.layer).Shader {
		t.Errorf("%+v, want one geometry, and two materials of one shader", u)
	}
}

func TestCaptureRefusesACommand(t *testing.T) {
	s := newStage()
	check(errors.Join(s.SetShape(s.top, d.Rect{Width: 4, Height: 4}), s.SetMaterial(s.top, must(s.AddCommand(func(image.Rectangle) {})))))
	path := writeScene(t, "")
	wantError(t, scene.Capture(path, s.System, s.screen), path, fmt.Sprint(s.Material(s.top), " is a command, and a scene file cannot hold Go code"))
}

func TestAUniformThatIsNotCompiledMayHaveAValue(t *testing.T) {
	const text = `{"size": [2, 2], "material": "m", "materials": {"m": {"shader": "s", "params": {"%s": 1}}}, "shaders": {"s": {"glsl": [
		"#ifdef FANCY", "uniform float glow, level;", "#endif", "vec4 shade(Fragment f) { return vec4(0, 1, 0, 1); }"]}}}`
	wantClose(t, lastPicture(t, writeScene(t, fmt.Sprintf(text, "level"))), flat(color.RGBA{0, 255, 0, 255}, 2, 2), 0)

	path := writeScene(t, fmt.Sprintf(text, "shade"))
	_, _, err := tryPlay(path, d.NewSystem())
	wantError(t, err, path, `declares no uniform "shade"`)
}
