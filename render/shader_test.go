package render_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/multiplane2d/multiplane/render"
)

const plainShade = "\nvec4 shade(Fragment f) { return f.color; }"

func TestShaderInputsAreFound(t *testing.T) {
	s, err := render.NewShader("\ufeff// uniform float café;\r\nuniform vec2 a,\r\n  b; /* in float no; */ in vec4 c;\r\n"+
		"#define IN in float\nfloat inside(in float uniformity) { return uniformity; }\nuniform Image d; uniform highp vec2 a;"+plainShade, nil)
	if err != nil {
		t.Fatal(err)
	}
	params, attributes := []render.Input{{Name: "a", Size: 2}, {Name: "b", Size: 2}, {Name: "d"}}, []render.Input{{Name: "c", Size: 4}}
	if !slices.Equal(s.Params(), params) || !slices.Equal(s.Attributes(), attributes) {
		t.Errorf("the parameters are %v and the attributes %v", s.Params(), s.Attributes())
	}
	if lines := strings.Split(s.Body(), "\n"); len(lines) != 7 || !strings.HasPrefix(lines[4], "float inside(in float") || strings.Contains(s.Body(), "vec2") {
		t.Errorf("the body is %q", s.Body())
	}
	if s.Requires() != render.CapShaders|render.CapGLSL {
		t.Errorf("with no Go function it requires %v", s.Requires())
	}
}

func TestBadShadersAreRefused(t *testing.T) {
	reads := func(read func(*render.Inputs)) func(*render.Inputs) render.ShadeFunc {
		return func(in *render.Inputs) render.ShadeFunc {
			read(in)
			return func(f *render.Fragment) render.Vec4 { return f.Color }
		}
	}
	for _, c := range []struct {
		glsl, says string
		twin       func(*render.Inputs) render.ShadeFunc
	}{
		{glsl: "void main() {}", says: "no function vec4 shade"},
		{glsl: "#version 330" + plainShade, says: "line 1: leave out #version"},
		{glsl: "\n\nuniform sampler2D s;" + plainShade, says: "line 3: the type sampler2D is not one of Image, float"},
		{glsl: "in Image s;" + plainShade, says: "the type Image is not one of float"},
		{glsl: "uniform float a[3];" + plainShade, says: "no array or value"},
		{glsl: "uniform float a;\nin vec2 a;" + plainShade, says: "line 2: a is declared twice"},
		{glsl: "in float a, b, c, d, e, f, g, h, i;" + plainShade, says: "i is over the limit of 8"},
		{glsl: "\nfloat \x00;" + plainShade, says: "line 2: GLSL is ASCII"},
		{glsl: "uniform vec2 a;" + plainShade, says: "reads vec2 a as a float", twin: reads(func(in *render.Inputs) { in.Float("a") })},
		{glsl: plainShade, says: "returned nil", twin: func(*render.Inputs) render.ShadeFunc { return nil }},
		{glsl: "in float a;" + plainShade, says: `reads "a", which its GLSL does not declare as an Image`, twin: reads(func(in *render.Inputs) { in.Image("a") })},
	} {
		if _, err := render.NewShader(c.glsl, c.twin); !errors.Is(err, render.ErrShader) || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%q gave %v, want %q", c.glsl, err, c.says)
		}
	}
	if _, err := render.NewShader(strings.Repeat(" ", render.MaxShaderBytes)+plainShade, nil); !errors.Is(err, render.ErrLimit) {
		t.Errorf("a long shader gave %v", err)
	}
}

func FuzzShaderDeclarations(f *testing.F) {
	f.Add("uniform vec2 a, b; /* c\n */ in float d;\n#if 1\n" + plainShade)
	f.Add("uniform\nImage\ni\n;}{)(in" + plainShade)
	f.Fuzz(func(t *testing.T, glsl string) {
		s, err := render.NewShader(glsl, nil)
		if err != nil || strings.Contains(glsl, "\r") {
			return
		}
		if got, want := strings.Count(s.Body(), "\n"), strings.Count(glsl, "\n"); got != want {
			t.Errorf("the body has %d line breaks, and the source %d", got, want)
		}
	})
}
