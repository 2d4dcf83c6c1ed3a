package gallery

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// Random returns a random program with every kind of statement.
//
// Unless it is wild, only whole numbers steer it, and its floats stay small and go through
// nothing that magnifies an error. So a GPU must agree with the CPU on every pixel. A wild
// one also has thresholds, overflows and NaNs, which only the CPU defines.
func Random(seed uint64, wild bool) Effect {
	w := &writer{Rand: rand.New(rand.NewPCG(seed, 1)), wild: wild}
	w.WriteString(`uniform int count; // = 3
uniform vec3 level; // = 0.25 -0.5 0.75
uniform Image extra;
struct Pair { vec2 p; int n; };
const int table[5] = int[](3, -1, 4, 1, 5);
int tally = count;
`)
	const locals = `int j = count + 1; uint h = uint(i) * 2654435761u; float y = level.x, list[3] = float[](x, 0.5, level.y);
vec3 v = level * x; Pair s = Pair(vec2(x, y), i); mat2 m = mat2(0.5, x, y, 0.25) * 0.5;
`
	const summary = "vec3((x + y + s.p.x + list[1]) / 4, (v.x + v.z + m[1][0] + list[0]) / 4, float((i ^ j ^ s.n ^ tally ^ int(h >> 9)) & 63) / 63)"
	for ; w.functions < 3; w.functions++ {
		w.result = summary
		fmt.Fprintf(w, "vec3 part%d(Fragment f, inout int i, float x, out float z) {\nz = x;\n%s", w.functions, locals)
		w.statements(2)
		fmt.Fprintf(w, "z = y;\nreturn %s;\n}\n", w.result)
	}
	w.result = "vec4(" + summary + " * 0.5 + 0.5, 1)"
	w.WriteString("vec4 shade(Fragment f) {\nint i = int(f.position.x) / 3 + int(f.position.y) * 7; float x = f.color.r;\n" + locals)
	w.statements(3)
	w.statements(3)
	fmt.Fprintf(w, "return %s;\n}\n", w.result)
	return Effect{Name: fmt.Sprint("random-", seed), Source: w.String()}
}

// writer fills in templates. In those, $ and a letter stands for a random
// expression: I for an int, U for a uint, F for a float, V for a vec3 and B for a bool.
type writer struct {
	strings.Builder
	*rand.Rand
	wild      bool
	functions int    // that may be called
	result    string // of the function being written
	loops     int    // round the present statement
	breakable int    // loops and switches
}

func (w *writer) pick(choices ...string) string { return choices[w.IntN(len(choices))] }

func (w *writer) fill(template string, depth int) string {
	pieces := strings.Split(template, "$")
	for i, piece := range pieces[1:] {
		pieces[i+1] = "(" + w.expression(piece[0], depth) + ")" + piece[1:]
	}
	return strings.Join(pieces, "")
}

func (w *writer) expression(kind byte, depth int) string {
	if depth <= 0 || w.IntN(5) == 0 {
		return w.leaf(kind)
	}
	if w.wild && w.IntN(2) == 0 {
		return w.fill(w.wildTemplate(kind), depth-1)
	}
	return w.fill(w.template(kind), depth-1)
}

func (w *writer) leaf(kind byte) string {
	counter := "count"
	if w.loops > 0 {
		counter = fmt.Sprint("k", w.IntN(w.loops))
	}
	switch kind {
	case 'I':
		return w.pick("i", "i", "j", "s.n", "tally", "count", counter, counter, fmt.Sprint(w.IntN(12)-3))
	case 'U':
		return w.pick("h", "uint(i)", "uint(count)", fmt.Sprint(w.Uint32(), "u"), "7u")
	case 'F':
		return w.pick("x", "y", "s.p.y", "v.y", "level.z", "m[0].y", fmt.Sprintf("%.2f", w.Float64()*2-1), "0.0")
	case 'V':
		return w.pick("v", "v.zxy", "level", "f.color.bgr", "vec3(s.p, x)")
	}
	return w.pick("(i & 1) == 0", "i > 40", "count > 2", "count == 0", "true", counter+" == 1", "(h & 48u) != 0u")
}

func (w *writer) template(kind byte) string {
	switch kind {
	case 'I':
		return w.pick("$I + $I", "$I - $I", "($I & 255) * ($I & 255)", "($I & 65535) / (($I & 15) + 1)", "($I & 1023) % 7", "$I ^ $I", "$I | $I",
			"~$I", "$I >> ($I & 7)", "($I & 255) << 3", "min($I, $I)", "max($I, 2)", "clamp($I, -5, 90)", "abs($I & 511) * sign($I)",
			"$B ? $I : $I", "int($B)", "int($U >> 20)", "table[$I & 3]", "ivec2($I, 2).yx[$I & 1]")
	case 'U':
		return w.pick("$U * $U", "$U + $U", "$U >> 5", "$U ^ $U << 7", "$U / ($U | 1u)", "$U % 1000u", "min($U, $U)", "uint($I)")
	case 'F':
		return w.pick("($F + $F) / 2", "$F * $F * 0.5", "($F - $F) * 0.5", "-$F", "abs($F)", "sin($F)", "cos($F + 20)", "atan($F)", "tanh($F)",
			"exp(-abs($F))", "log(1 + abs($F))", "sqrt(2 + $F) - 1", "pow($F, 2.0) / 2", "pow($F / 4 + 0.5, 1.5)", "asin($F / 2)", "sinh($F / 2)",
			"min($F, $F)", "clamp($F, -0.5, 0.5)", "mix($F, $F, 0.25)", "smoothstep(-2.0, 2.0, $F)", "$F / (3 + $F)", "$B ? $F : $F",
			"($I & 7) / 8.0", "float($U) / 4294967296.0", "list[$I & 1]", "$V[($I & 255) % 3]", "dot($V, $V) / 6", "length($V) / 2", "determinant(m) / 4",
			"texel(extra, ivec2($I, $I)).g", "smoothTexel(extra, vec2($F + 9, $I & 31)).r")
	case 'V':
		return w.pick("vec3($F, $F, $F)", "($V + $V) * 0.5", "$V * $F * 0.5", "cross($V, $V) / 4", "normalize($V + 3)", "vec3(m * $V.xy, $F) / 2",
			"mix($V, $V, bvec3($B, true, $B))", "$V * mat3(m) / 2", "texel(f.source, ivec2(f.uv) + ($I & 3)).rgb", "max($V, $F)", "$B ? $V : $V")
	}
	return w.pick("$I < $I", "$I >= $I", "$U <= $U", "($I & 3) == 1", "$B && $B", "$B || $B", "$B ^^ $B", "!$B", "any(lessThan(ivec2($I, $I), ivec2(3)))")
}

func (w *writer) wildTemplate(kind byte) string {
	switch kind {
	case 'I':
		return w.pick("int($F * 100)", "$I / $I", "$I % $I", "$I << $I", "$I * $I", "floatBitsToInt($F)", "table[i]", "-$I")
	case 'U':
		return w.pick("uint($F * 5e9)", "$U / $U", "$U >> $I", "floatBitsToUint($F)")
	case 'F':
		return w.pick("$F / $F", "$F * 1e20", "floor($F * 9)", "fract($F * 99)", "round($F * 4)", "trunc($F * 3)", "ceil($F)", "mod($F, $F)", "sign($F)",
			"step($F, $F)", "sqrt($F)", "inversesqrt($F)", "log2($F)", "exp($F * 99)", "pow($F, $F)", "tan($F)", "atan($F, $F)", "acos($F)", "atanh($F)",
			"acosh($F)", "asinh($F)", "sin($F * 1e6)", "intBitsToFloat($I)", "max($F, $F)", "clamp($F, $F, $F)", "mix($F, $F, $F)", "list[j]",
			"texel($B ? extra : f.source, ivec2($F * 50, $I)).a", "smoothTexel(f.source, $V.xy * 50).b")
	case 'V':
		return w.pick("normalize($V)", "refract($V, $V, $F)", "inverse(mat3($V, $V, $V))[1]", "$V / $V")
	}
	return w.pick("$F < $F", "$F >= $F", "$V == $V", "isnan($F)", "isinf($F)", "bool($F)", "s != Pair($V.xy, $I)")
}

func (w *writer) line(template string) { w.WriteString(w.fill(template, 2) + "\n") }

func (w *writer) statements(depth int) {
	for range 1 + w.IntN(3) {
		w.statement(depth)
	}
}

func (w *writer) block(head string, depth int, tail string) {
	w.line(head + " {")
	w.statements(depth - 1)
	w.line("}" + tail)
}

func (w *writer) statement(depth int) {
	switch roll := w.IntN(14); {
	case roll < 2 && depth > 0:
		w.block(w.pick("if ($B)", "if ($B && j++ < 6)"), depth, "")
		if roll == 0 {
			w.block(w.pick("else", "else if ($B)"), depth, "")
		}
	case roll < 5 && depth > 0:
		w.loop(depth)
	case roll < 6 && depth > 0:
		w.switchOn(depth)
	case roll < 8:
		w.jump()
	case roll < 9 && w.functions > 0 && w.loops < 2:
		// The arguments are worked out first, since GLSL leaves it open whether the call may change them.
		w.line(fmt.Sprintf("{ float given = $F; v = part%d(f, %s, given, %s); }", w.IntN(w.functions), w.pick("i", "j", "s.n"), w.pick("y", "list[2]")))
	default:
		w.line(w.pick("i = $I & 0xffff;", "j += $I & 7;", "s.n = $I & 255;", "tally ^= $I & 255;", "h = $U;", "h *= $U;", "--j;", "x = $F;", "y = $F;",
			"x = (x + $F) / 2;", "v = $V;", "v.zx = $V.xy;", "v[$I & 1] = $F;", "list[($I & 255) % 3] = $F;", "s.p.yx = s.p * $F;", "m[$I & 1][$I & 1] = $F;",
			"{ float old = x; x = y; y = old; }", "s = Pair($V.xy, $I & 255);"))
	}
}

func (w *writer) jump() {
	choices := []string{"if ($B && ($I & 7) == 3) return " + w.result + ";"}
	if w.breakable > 0 {
		choices = append(choices, "if ($B) break;", "if ($B) { y = $F; break; }")
	}
	if w.loops > 0 {
		choices = append(choices, "if ($B) continue;", "if ($B) j++; else continue;")
	}
	w.line(w.pick(choices...))
}

func (w *writer) loop(depth int) {
	bound := w.fill(w.pick("3", "count", "count + 1", "$I & 3", "i & 3"), 1)
	heads := [][2]string{{"for (int K = 0; K < N; K++)", ""}, {"for (int K = 0; K < 2; K++)", ""}, {"int K = 0; while (K++ < N)", ""}, {"int K = 0; do", " while (++K < N);"}}
	head := heads[w.IntN(len(heads))]
	names := strings.NewReplacer("K", fmt.Sprint("k", w.loops), "N", "("+bound+")")
	w.line("{")
	w.loops++
	w.breakable++
	w.block(names.Replace(head[0]), depth, names.Replace(head[1]))
	w.loops--
	w.breakable--
	w.line("}")
}

func (w *writer) switchOn(depth int) {
	w.line("switch ($I & 3) {")
	w.breakable++
	labels := []string{"case 0:", "case 1:", "case 3:", "default:"}
	for _, i := range w.Perm(len(labels))[w.IntN(2):] {
		w.line(labels[i])
		w.statement(depth - 1)
		w.line(w.pick("break;", "break;", ""))
	}
	w.breakable--
	w.line("}")
}
