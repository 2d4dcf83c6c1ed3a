package gallery_test

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/render/rendertest/gallery"
	"github.com/multiplane2d/multiplane/software"
)

// languageCases returns shaders that are white if what they claim holds. The claims are worked
// out by hand. In them, one is a 1 that the compiler cannot know, and near compares floats.
func languageCases() (cases []gallery.Effect) {
	for i, c := range []struct{ global, local, claim string }{
		{"", "", "1 + 2 * 3 == 7 && (one + 2) * 3 == 9 && 7 - one - 2 == 4 && 7 - (one - 2) == 8 && - -one == 1 && one - -1 == 2"},
		{"", "", "0x1F == 31 && 017 == 15 && 3u == 3U && 1.5e1 == 15. && .5f == 5E-1F && int(0xffffffffu) == -one && -2147483648 < one"},
		{"", "", "7 * one / 2 == 3 && -7 * one / 2 == -3 && 17 * one % 5 == 2 && 4000000000u / uint(3 * one) == 1333333333u"},
		{"", "", "(one << 4 | 3) == 19 && -16 * one >> 2 == -4 && uint(-one) >> 28 == 15u && (~one & 7 ^ 1) == 7 && uint(-one) > 5u"},
		{"", "float x = one; vec2 v = ivec2(one, 2);", "x / 2 == 0.5 && one / 2 == 0 && v == vec2(1, 2) && (one > 0 ? 1 : 2.5) == 1.0"},
		{"", "", "int(-2.7 * one) == -2 && uint(3e9 * one) == 3000000000u && float(uint(-one)) == 4294967296.0 && bool(0.5 * one) && float(one > 0) == 1"},
		{"", "vec4 v = vec4(one, 2, 3, 4); v.wx = v.xw; v.gb.y++; v[1] *= 5;", "v == vec4(4, 10, 4, 1) && v.stp.bgr == vec3(4, 10, 4)"},
		{"", "", "vec4(vec2(one, 2), ivec3(3, 4, 5)) == vec4(1, 2, 3, 4) && float(vec2(one, 9)) == 1 && vec4(mat2(one)) == vec4(1, 0, 0, 1)"},
		{"", "mat2 m = mat2(one, 2, 3, 4);", "m * vec2(1, 10) == vec2(31, 42) && vec2(1, 10) * m == vec2(21, 43) && m * m == mat2(7, 10, 15, 22) && m[1].x == 3"},
		{"", "mat2x3 m = mat2x3(one, 2, 3, 4, 5, 6);", "transpose(m) * m == mat2(14, 32, 32, 77) && mat3(m)[2] == vec3(0, 0, 1) && mat2(m) == mat2(1, 2, 4, 5)"},
		{"", "mat2 m = mat2(one); m *= mat2(0, 1, 2, 0); m += 1; vec2 v = vec2(1, 2); v *= m;", "m == mat2(1, 2, 3, 1) && v == vec2(5, 5) && -m / 2 == m * -0.5"},
		{"", "mat4 m = mat4(one, 2, 0, 1, 0, 3, 1, 0, 2, 0, 1, 1, 0, 1, 0, 2); vec4 v = inverse(m) * m * vec4(1, 2, 3, 4);", "near(distance(v, vec4(1, 2, 3, 4)), 0) && near(determinant(mat2(m)), 3)"},
		{"", "", "outerProduct(vec3(one, 2, 3), vec2(1, 10)) == mat2x3(1, 2, 3, 10, 20, 30) && matrixCompMult(mat2(2 * one), mat2(3)) == mat2(6)"},
		{"const int n = 2 * 2; const float[] k = float[](1, 2, 3, sqrt(16.0));", "int a[n], b[int(k[3])]; a = int[](5, 6, 7, 8); b = a; b[one] = 0;", "k[one + 2] == 4 && a != b && b[0] == 5 && a.length() == 4"},
		{"struct A { int n[2]; }; struct B { A a; vec2 p, q; } b;", "b = B(A(int[](1, 2)), vec2(3), vec2(4)); B c = b; c.a.n[one] += 5;", "c != b && c.a.n[1] == 7 && (one > 0 ? b : c) == b"},
		{"", "struct L { float x; }; struct { L l; } anonymous; anonymous.l = L(one);", "anonymous.l.x == 1"},
		{"int f2(int x); int f2(float x) { return 2; } int f2(int x) { return 1; } void g(void) {}", "g();", "f2(one) == 1 && f2(1.0) == 2 && f2(1u) == 2"},
		{"void swap(inout int a, inout int b) { int c = a; a = b; b = c; }", "ivec2 v = ivec2(one, 2); swap(v.x, v[1]);", "v == ivec2(2, 1)"},
		{"float[2] halves(const in float x, out int n) { n = 2; return float[](x / 2, x); }", "int n; float h = halves(one, n)[0];", "h == 0.5 && n == 2"},
		{"int calls = 0; bool yes() { calls++; return true; }", "bool b = one < 0 && yes() || one > 0 || yes(); b = one > 0 ? yes() : yes() && yes();", "calls == 1"},
		{"", "int i = one, a = i++, b = ++i, c = (i += 2, i * 2); int x, y; x = y = 4;", "a == 1 && b == 3 && c == 10 && x == 4"},
		{"", "int x = one; { int x = x + 1; one = x; } for (int x = 5; x < 6; x++) one += x;", "x == 1 && one == 7"},
		{"", "int n = 0; for (int i = 0; ; i++) { if (i % 2 == one) continue; if (i > 6) break; n += i; }", "n == 12"},
		{"", "int n = 0; do { n++; if (n < 3) continue; n += 10; } while (n < 2 * one); while (one < 0) n = 0;", "n == 2"},
		{"", "int n = 0; while (bool more = n < 3 * one) n += int(more);", "n == 3"},
		{"int find(int x) { for (int i = 0; i < 99; i++) for (int j = 0; j <= i; j++) if (i * j == x) return i * 100 + j; return -1; }", "", "find(35 * one) == 705"},
		{"", "int n = 0; for (int i = 0; i < 5 * one; i++) { switch (i) { case 0: n += 1; default: n += 10; break; case 2: continue; case 3: } n += 100; }", "n == 431"},
		{"#define SQUARE(x) ((x) * (x))\n#define JOIN(a, b) a ## b\n#define TWICE(m, x) m(m(x))\n#define self self\n", "int JOIN(se, lf) = TWICE(SQUARE, one + \\\n 1);", "self == 16"},
		{"#define A 2\n#if A > 1 && !defined(B) && __VERSION__ == 330\nint n = 1;\n#elif 1 / 0\n#else\nnonsense $\n#endif\n#undef A\n#ifdef A\n#error no\n#endif\n#pragma x\n", "", "n == 1"},
		{"precision mediump float; uniform float sample, buffer, __x, mp_run; float image2D(lowp float patch) { return patch; }", "float main = 1, whole = 2, view = 3, u_one = 4;", "image2D(sample + buffer + __x + mp_run) + main + whole + view + u_one == 10"},
		{"float round(float x) { return 7.0; }", "float length = length(vec2(3 * one, 4));", "round(0.2) == 7 && length == 5 && round(vec2(2.5 * one, 3.5)) == vec2(2, 4)"},
		{"uniform uvec2 size; // = 3 4\nuniform bool on; // = 1\nfloat area = size.x * size.y;", "", "area == 12 && on"},
		{"", "float x = -1.25 * one, w;", "floor(x) == -2 && ceil(x) == -1 && trunc(x) == -1 && fract(x) == 0.75 && mod(x, 1.0) == 0.75 && modf(x, w) == -0.25 && w == -1 && sign(x) == -1"},
		{"", "float x = one;", "step(1.0, x) == 1 && step(1.5, x) == 0 && smoothstep(0, 2, x) == 0.5 && near(smoothstep(4, 0, x), 0.84375) && mix(2, 4, x / 4) == 2.5"},
		{"", "float x = one;", "near(sin(x), 0.841471) && near(cos(x), 0.540302) && near(tan(x), 1.557408) && near(degrees(atan(x)), 45) && near(atan(-x, -x), -2.356194) && near(acos(-x), radians(180))"},
		{"", "float x = one;", "near(exp(x), 2.718282) && near(log(10 * x), 2.302585) && near(pow(9 * x, 1.5), 27) && pow(-3 * x, 2.0) == 9 && pow(x - 1, 0.5) == 0 && near(inversesqrt(4 * x), 0.5)"},
		{"", "float x = one;", "near(sinh(x), 1.175201) && near(cosh(x), 1.543081) && near(tanh(x), 0.761594) && near(asinh(-x), -0.881374) && near(acosh(2 * x), 1.316958) && near(atanh(x / 2), 0.549306)"},
		{"", "vec3 x = vec3(one, 0, 0), y = x.yxz;", "cross(x, y) == x.zyx && reflect(x - y, y) == x + y && refract(-y, y, 0.5) == -y && refract(x, y, 2.0) == vec3(0) && faceforward(x, y, y) == -x"},
		{"", "ivec2 v = ivec2(one, 5);", "all(equal(clamp(v, 2, 4), ivec2(2, 4))) && !any(not(lessThanEqual(v, ivec2(5)))) && max(uvec2(-v), 3u).x == uint(-1) && abs(-v) == v"},
		{"const float huge = 1e30 * 1e30;", "", "isinf(huge * one) && !isnan(huge) && floatBitsToInt(float(one)) == 0x3f800000 && uintBitsToFloat(0x40000000u * uint(one)) == 2"},
		{"uniform Image other; Image either(bool b, Image x, Image y) { if (b) return x; return y; }", "Fragment g = Fragment(f.color, f.uv, f.position, either(one > 0, other, f.source), f.scale);", "g.source.size == ivec2(37, 23) && texel(g.source, ivec2(99)) == texel(other, ivec2(36, 22))"},
		{"", "float x = one;", "mix(1e20, 0.5, x) == 0.5 && max(0.25, sqrt(-x)) == 0.25 && pow(-x, 1.0) == -1 && noise3(x) == vec3(0) && near(sin(150000 * x), 0.998562)"},
		{"float nothing(out int n) { if (n > 0) return 1.0; }", "vec2 v; int n = one; float x = nothing(n);", "v == vec2(0) && n == 0 && x == 0"},
	} {
		cases = append(cases, gallery.Effect{Name: fmt.Sprint("case-", i), Source: c.global + `
bool near(float a, float b) { return abs(a - b) < 1e-3; }
vec4 shade(Fragment f) {
	int one = int(min(f.position.x + 1.0, 1.0));
	` + c.local + `
	return vec4(vec3(` + c.claim + `), 1);
}`})
	}
	return cases
}

func languageHolds(t *testing.T, r render.Renderer) {
	t.Helper()
	for _, e := range languageCases() {
		if !bytes.Equal(shoot(t, r, frameOf(t, e, 1, 1)).Pix, []byte{255, 255, 255, 255}) {
			t.Errorf("this is not white:\n%s", e.Source)
		}
	}
}

func TestLanguage(t *testing.T) {
	languageHolds(t, software.New())
	languageHolds(t, software.Options{Plain: true}.New())
}
