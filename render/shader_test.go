package render_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/multiplane2d/multiplane/render"
)

const plainShade = "\nvec4 shade(Fragment f) { return f.color; }"

// inShade puts statements on line 2 of a shader.
func inShade(statements string) string {
	return "vec4 shade(Fragment f) {\n" + statements + "\nreturn f.color; }"
}

func TestShaderInputsAreFound(t *testing.T) {
	s, err := render.NewShader("\ufeff// uniform float café;\r\nuniform vec2 a,\r\n  b; /* in float no; */ in vec4 c;\r\n" +
		"#define IN in float\nfloat inside(in float uniformity) { return uniformity; }\nuniform Image d; uniform highp vec2 a; IN e;\n" +
		"#if 0\nuniform float unused;\n#endif\nuniform ivec3 whole;" + plainShade)
	if err != nil {
		t.Fatal(err)
	}
	params := []render.Input{{Name: "a", Size: 2}, {Name: "b", Size: 2}, {Name: "d"}, {Name: "whole", Size: 3}}
	attributes := []render.Input{{Name: "c", Size: 4}, {Name: "e", Size: 1}}
	if !slices.Equal(s.Params(), params) || !slices.Equal(s.Attributes(), attributes) {
		t.Errorf("the parameters are %v and the attributes %v", s.Params(), s.Attributes())
	}
}

func TestOnlyWhatAGPUAloneHasNeedsGLSL(t *testing.T) {
	for source, want := range map[string]render.Caps{
		plainShade: 0,
		"float edge(float x) { return fwidth(x); }" + plainShade:                          0,
		"float edge(float x) { return fwidth(x); }" + inShade("f.color *= edge(f.uv.x);"): render.CapGLSL,
		inShade("f.color.xy = dFdx(f.uv) + dFdy(vec2(1));"):                               render.CapGLSL,
		inShade("f.color = gl_FragCoord;"):                                                render.CapGLSL,
	} {
		if s, err := render.NewShader(source); err != nil || s.Requires() != render.CapShaders|want {
			t.Errorf("%q gave %v, or does not require %v", source, err, render.CapShaders|want)
		}
	}
}

func TestMistakesAreReportedWithTheirPlace(t *testing.T) {
	for source, says := range map[string]string{
		"void main() {}":                            "line 1, column 15: it has no function vec4 shade",
		"#version 330" + plainShade:                 "line 1, column 2: leave out #version",
		"\r\n\runiform sampler2D s;" + plainShade:   "line 3, column 9: there is no type sampler2D: declare an Image",
		"in Image s;" + plainShade:                  "line 1, column 4: an attribute is a float",
		"uniform mat2 m;" + plainShade:              "line 1, column 9: a parameter is a scalar",
		"uniform float a[3];" + plainShade:          "line 1, column 15: an input is declared as in",
		"uniform float a;\nin vec2 a;" + plainShade: "line 2, column 9: a is already declared",
		"out vec4 color;" + plainShade:              "line 1, column 1: a shader has no use for out",
		"/* é */ float é;" + plainShade:             "line 1, column 15: GLSL is ASCII",
		"\n /* open" + plainShade:                   "line 2, column 2: this comment has no end",
		"#if 1" + plainShade:                        "line 1, column 2: this #if has no #endif",
		"#if 1 +\n#endif" + plainShade:              "line 1, column 2: expected a whole number",
		"#else" + plainShade:                        "line 1, column 2: this #else has no #if",
		"#error not ready" + plainShade:             "line 1, column 2: #error not ready",
		"#include <x>" + plainShade:                 "line 1, column 2: there is no directive #include",
		"#define A 1\n#define A 2" + plainShade:     "line 2, column 9: the macro A is already defined",
		"#define F(a) a\nint x = F(1, 2);":          "line 2, column 9: the macro F takes 1 arguments, not 2",
		"#define BAD nope\n\nint x = BAD;":          "line 3, column 9: nope is not declared",
		"float g() { return g(); }" + plainShade:    "line 1, column 20: g calls itself",
		"float g();" + inShade("g();"):              "line 2, column 1: g() is declared, but never defined",
		"float g() {}" + plainShade:                 "line 1, column 7: g must return a value",
		"void g() {} void g() {}" + plainShade:      "line 1, column 18: g() is already defined on line 1",
		"int g(); float g() { return 1.; }":         "line 1, column 16: g() differs from its declaration",
		"uniform float a;" + inShade("a = 1.0;"):    "line 2, column 1: a is an input, and cannot be assigned to",
		"void g(out int n) {}" + inShade("g(1);"):   "line 2, column 3: this is not a variable",
		"vec4 shade(Fragment f) {\nreturn f.color;": "line 2, column 16: the block that opens on line 1 is not closed",
		inShade("float x = 1.0"):                    `line 3, column 1: expected ";", and found "return"`,
		inShade("\tint x = 1.5;"):                   "line 2, column 10: a value of type float cannot be used as int",
		inShade("uint x = 1;"):                      "line 2, column 10: a value of type int cannot be used as uint",
		inShade("return f.color.rgb;"):              "line 2, column 16: a value of type vec3 cannot be used as vec4",
		inShade("f.uv + f.color;"):                  "line 2, column 6: + cannot be applied to vec2 and vec4",
		inShade("1.5 % 2.0;"):                       "line 2, column 5: % cannot be applied to float and float",
		inShade("int n; n *= 0.5;"):                 "line 2, column 10: *= cannot be applied to int and float",
		inShade("f.uv < f.uv;"):                     "line 2, column 6: < cannot be applied",
		inShade("mat3(1) * f.uv;"):                  "line 2, column 9: * cannot be applied to mat3 and vec2",
		inShade("f.uv.z;"):                          `line 2, column 6: a value of type vec2 has no field "z"`,
		inShade("f.color.xg;"):                      `line 2, column 9: a value of type vec4 has no field "xg"`,
		inShade("f.uv.xx = f.uv;"):                  "line 2, column 6: a swizzle that repeats",
		inShade("f.uv[2];"):                         "line 2, column 6: the index 2 is outside vec2",
		inShade("vec3(1, 2);"):                      "line 2, column 1: vec3 needs 3 components, and this has 2",
		inShade("vec2(1, 2, 3);"):                   "line 2, column 12: there are too many arguments for vec2",
		inShade("mix(f.uv, f.color, 1.0);"):         "line 2, column 1: there is no function mix that takes (vec2, vec4, float)",
		inShade("texture(f.source, f.uv);"):         "line 2, column 1: there is no function texture: read an Image with texel",
		inShade("float step = 1.0; step(1., 2.);"):  "line 2, column 19: step is a variable here",
		inShade("if (1) {}"):                        "line 2, column 5: a condition must be a bool",
		inShade("break;"):                           "line 2, column 1: this break is in no loop",
		inShade("{ int x; } x;"):                    "line 2, column 12: x is not declared",
		inShade("int x, x;"):                        "line 2, column 8: x is already declared",
		inShade("float3 x;"):                        "line 2, column 1: there is no type float3",
		inShade("const float x = f.uv.x;"):          "line 2, column 13: the constant x needs a value that is constant",
		inShade("int n = 2; float a[n];"):           "line 2, column 20: an array's size must be a constant",
		inShade("int a[2] = {1, 2};"):               "line 2, column 12: GLSL 3.30 has no values in braces: write int[2](...)",
		inShade("switch (1) { case 1: case 1: ; }"): "line 2, column 22: the switch already has this case",
		inShade("int x = 09;"):                      "line 2, column 9: 09 is not a number",
		inShade("int x = 4294967296;"):              "line 2, column 9: 4294967296 does not fit",
		inShade("f.source.size.x = 1;"):             "line 2, column 10: an Image's size cannot be assigned to",
	} {
		if _, err := render.NewShader(source); !errors.Is(err, render.ErrShader) || errors.Is(err, render.ErrLimit) || !strings.Contains(err.Error(), says) {
			t.Errorf("%q gave %v, want %q", source, err, says)
		}
	}
}

// numbered repeats a format, with each number from 1 and the one before it.
func numbered(count int, format string) string {
	var b strings.Builder
	for i := 1; i <= count; i++ {
		fmt.Fprintf(&b, format, i, i-1)
	}
	return b.String()
}

func TestShadersPastALimitAreRefused(t *testing.T) {
	many := func(text string) string { return strings.Repeat(text, 5000) }
	for _, c := range []struct{ says, source string }{
		{"a shader of", strings.Repeat(" ", render.MaxShaderBytes) + plainShade},
		{"number of attributes", "in float a, b, c, d, e, f, g, h, i;"},
		{"number of parameters", numbered(65, "uniform float a%d_%d;")},
		{"nesting of brackets", inShade(many("("))},
		{"nesting of brackets", inShade(many("{"))},
		{"nesting of brackets", inShade(many("- "))},
		{"nesting of brackets", inShade(many("if (true) "))},
		{"nesting of brackets", many("struct { ")},
		{"nesting of structs", "struct s0 { int x; };" + numbered(200, "struct s%d { s%d x; };")},
		{"nesting of #if", many("#if 1\n")},
		{"nesting of the condition", "#if " + many("(")},
		{"nesting of macros", "#define F(x) x\n" + strings.Repeat("F(", 200) + strings.Repeat(")", 200)},
		{"nesting of macros", numbered(200, "#define m%d m%d x\n") + "m200"},
		{"nesting of calls", "void g0() {}" + numbered(200, "void g%d() { g%d(); }") + plainShade},
		{"tokens that macros expand to", numbered(60, "#define m%d m%d m%[2]d\n") + "m60"},
		{"tokens that macros expand to", "#define C(a, b) a##b\n#define D(x) C(x, x)\n" + strings.Repeat("D(", 40) + "x" + strings.Repeat(")", 40)},
		{"operators in a row", inShade("f.scale" + many(" + f.scale") + ";")},
		{"arms of the if", inShade(many("if (true) {} else "))},
		{"numbers in the array", "mat4 a[2000000000];"},
		{"numbers in the struct", "struct s0 { mat4 x; };" + numbered(40, "struct s%d { s%d x, y; };")},
		{"numbers in a function's variables", inShade(numbered(9, "float a%d_%d[4000];"))},
		{"data in the shader's expressions", inShade("float a[4000];" + many("a = a;"))},
		{"shader's operations", "float g0(float x) { return sin(x); }" + numbered(40, "float g%d(float x) { return g%d(g%[2]d(x)); }") + inShade("g40(f.uv.x);")},
		{"data that the shader handles", "void g0() { float a[4000]; }" + numbered(40, "void g%d() { g%d(); g%[2]d(); }") + inShade("g40();")},
	} {
		if _, err := render.NewShader(c.source); !errors.Is(err, render.ErrLimit) || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%.60q gave %v, want an error about the %s", c.source, err, c.says)
		}
	}
}
