package glsl

import (
	"math"
	"math/rand/v2"
	"testing"

	code "github.com/multiplane2d/multiplane/render/shadercode"
)

// unknowing works out words, but owns up to none, so that no shortcut for constants is taken.
type unknowing struct{ pixelMachine }

func (*unknowing) Known(word) (uint32, bool) { return 0, false }

func TestIntegerDivisionIsExact(t *testing.T) {
	m, dice := arithmetic{&unknowing{}}, rand.New(rand.NewPCG(1, 1))
	for range 100_000 {
		y := max(dice.Uint32()>>dice.IntN(32), 1)
		x := dice.Uint32() >> dice.IntN(32)
		if dice.IntN(2) == 0 { // Next to a multiple is where an estimate goes wrong.
			x = (math.MaxUint32-x)/y*y + uint32(dice.IntN(3)-1)
		}
		if got := m.quotient(unsigned, x, y); got != x/y {
			t.Fatalf("%d / %d is %d", x, y, got)
		}
		if got := m.operate("%", signed, x, y); int32(got) != int32(x)%int32(y) {
			t.Fatalf("%d %% %d is %d", int32(x), int32(y), int32(got))
		}
	}
}

func TestElementaryFunctionsAreAccurate(t *testing.T) {
	m, dice := arithmetic{&pixelMachine{}}, rand.New(rand.NewPCG(2, 2))
	for _, c := range []struct {
		name     string
		want     func(float64) float64
		from, to float64
		// within is absolute up to a result of 1, and relative beyond.
		within float64
	}{
		{"sin", math.Sin, -10, 10, 2.5e-7},
		{"cos", math.Cos, -10, 10, 2.5e-7},
		{"sin", math.Sin, -2e5, 2e5, 1e-6},
		{"cos", math.Cos, -1e5, 1e5, 1e-6},
		{"tan", math.Tan, -1.5, 1.5, 1e-6},
		{"atan", math.Atan, -30, 30, 1e-6},
		{"asin", math.Asin, -1, 1, 1e-6},
		{"acos", math.Acos, -1, 1, 1e-6},
		{"exp2", math.Exp2, -100, 100, 3e-7},
		{"exp", math.Exp, -20, 20, 2e-6},
		{"log2", math.Log2, 1e-9, 4, 3e-7},
		{"log", math.Log, 1, 1e30, 3e-7},
		{"sinh", math.Sinh, -5, 5, 1e-6},
		{"tanh", math.Tanh, -100, 100, 1e-6},
		{"asinh", math.Asinh, -100, 100, 1e-6},
		{"atanh", math.Atanh, -0.99, 0.99, 1e-6},
	} {
		w, f := &walker{arithmetic: m}, (&parser{}).builtInOverloads(c.name)[0]
		for range 5000 {
			x := float32(c.from + dice.Float64()*(c.to-c.from))
			w.used = 0
			got, want := float64(math.Float32frombits(w.callBuiltIn(f, [][]word{{floatBits(x)}})[0])), c.want(float64(x))
			if !(math.Abs(got-want) <= c.within*max(math.Abs(want), 1)) {
				t.Errorf("%s(%v) is %v, want %v", c.name, x, got, want)
				break
			}
		}
	}
	for name, c := range map[string][2]word{
		"cos(0)": {m.cos(0), m.float(1)}, "sin(0)": {m.sin(0), 0}, "exp2(3)": {m.exp2(m.float(3)), m.float(8)},
		"log2(8)": {m.log2(m.float(8)), m.float(3)}, "pow(1, 7.3)": {m.pow(m.float(1), m.float(7.3)), m.float(1)},
	} {
		if c[0] != c[1] {
			t.Errorf("%s is %v", name, math.Float32frombits(c[0]))
		}
	}
}

// Nothing else would show that these shortcuts ran, since they change no pixel.
func TestWorkIsKeptOutOfThePixels(t *testing.T) {
	for _, c := range []struct {
		body   string
		op     code.Op
		amount int
	}{
		{"return f.color * sqrt(level + sqrt(2.0));", code.Sqrt, 0},
		{"return vec4(sqrt(f.uv.x) + sqrt(f.uv.x));", code.Sqrt, 1},
		{"float unused = sqrt(f.uv.x); return f.color;", code.Sqrt, 0},
		{"for (int i = 0; i < 3; i++) f.color.r = sqrt(f.color.r); return f.color;", code.Jump, 0},
		{"for (int i = 0; i < level; i++) f.color.r = sqrt(f.color.r); return f.color;", code.Select, 0},
		{"for (int i = 0; i < level; i++) { f.color.r *= sqrt(i); if (f.color.r > 1) break; } return f.color;", code.Sqrt, 0},
		{"if (f.uv.x > level) f.color = sin(f.color); return f.color;", code.Skip, 1},
		{"return vec4(f.uv.x * f.uv.y + level);", code.MulAdd, 1},
		{"const float t[] = float[](1, 2, 4); return vec4(t[int(f.uv.x)]);", code.Fetch, 1},
	} {
		s, mistake := Compile("uniform float level; vec4 shade(Fragment f) {" + c.body + "}")
		if mistake != nil {
			t.Fatal(mistake)
		}
		count, forms := 0, code.Forms()
		for _, in := range s.Program.Shade {
			if f := forms[in.Form]; f.Op == c.op && !f.IsUniform() {
				count++
			}
		}
		if count != c.amount {
			t.Errorf("%q has %v for every pixel %d times, want %d", c.body, c.op, count, c.amount)
		}
	}
}
