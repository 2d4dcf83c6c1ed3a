package shading

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/multiplane2d/multiplane/render"
	code "github.com/multiplane2d/multiplane/render/shadercode"
	"github.com/multiplane2d/multiplane/software/internal/kernel"
)

func instruction(f code.Form, to uint32, operands ...uint32) code.Instruction {
	in := code.Instruction{Form: uint32(slices.Index(code.Forms(), f)), To: to}
	copy(in.Operands[:], operands)
	return in
}

func form(op code.Op, from ...code.Place) code.Form {
	f := code.Form{Op: op}
	copy(f.From[:], from)
	return f
}

// awkwardWord is often a value at which processors tend to differ.
func awkwardWord(dice *rand.Rand) uint32 {
	floats := []float32{0, 0.5, 1, 1.5, 2.5, 1 << 23, 1 << 31, 1 << 32, math.MaxFloat32, math.SmallestNonzeroFloat32, float32(math.Inf(1)), float32(math.NaN())}
	sign := dice.Uint32() >> 31 << 31
	switch dice.IntN(4) {
	case 0:
		return math.Float32bits(floats[dice.IntN(len(floats))]) | sign
	case 1:
		return math.Float32bits(dice.Float32()*2) | sign
	case 2:
		return uint32(dice.IntN(80) - 8)
	}
	return dice.Uint32()
}

// run gives a program the words as its pixels, and returns what it makes of them.
func run(t *testing.T, m *Machine, p *code.Program, inputs []uint32, images [][]uint32, words []uint32) []render.Pixel {
	pixels := make([]render.Pixel, len(words))
	for i, w := range words {
		pixels[i] = render.Pixel(w)
	}
	m.Start(p, inputs, images)
	if m.Shade(make([]kernel.Run, len(words)/kernel.Width), pixels, 0, 0) != 0 {
		t.Fatal("the program overran")
	}
	return pixels
}

// programOf does one instruction. Operand i is uniform slot i, or the word of memory i that the pixel names.
func programOf(f code.Form) *code.Program {
	const result = 3
	p := &code.Program{Setup: []code.Instruction{instruction(form(code.Stop), 0)}, Uniforms: make([]uint32, result+1), Varyings: 3}
	for i := range uint32(3) {
		p.Shade = append(p.Shade, instruction(form(code.Sampled), 0),
			instruction(form(code.Fetch, code.Accumulator, code.Memory), 0, 0, i), instruction(form(code.Store), i))
	}
	held := max(slices.Index(f.From[:], code.Accumulator), 0)
	p.Shade = append(p.Shade, instruction(form(code.Load, code.Varying), 0, uint32(held)), instruction(f, result, 0, 1, 2))
	if f.IsUniform() {
		p.Shade = append(p.Shade, instruction(form(code.Load, code.Uniform), 0, result))
	}
	p.Shade = append(p.Shade, instruction(form(code.Finish, code.Accumulator), 0))
	return p
}

func isNaN(w uint32) bool { return math.IsNaN(float64(math.Float32frombits(w))) }

// givesFloat reports whether an operation can make a NaN, whose bits are the processor's own.
func givesFloat(op code.Op) bool {
	return op > code.Move && op <= code.Square || op >= code.FloatAdd && op <= code.FloatDiv || op == code.SquareAdd || op >= code.MulAdd && op <= code.Mix
}

func TestEveryFormFollowsTheDefinition(t *testing.T) {
	const count = 19 * kernel.Width // some batches and a part of one
	dice, lanes := rand.New(rand.NewPCG(1, 1)), make([]uint32, count)
	for i := range lanes {
		lanes[i] = uint32(i)
	}
	for _, set := range kernel.Sets() {
		m := New(set.Name)
		if m.lanes != set.Lanes {
			t.Fatalf("the machine for %s has %d lanes", set.Name, m.lanes)
		}
		for _, f := range code.Forms() {
			if f.Op > code.PushChannel {
				continue // It is no arithmetic, which is all that Eval defines.
			}
			for range 8 {
				operands, uniforms := make([][]uint32, 3), make([]uint32, 3)
				for i := range operands {
					for lane := range count {
						w := awkwardWord(dice)
						if f.Op == code.Select && i == 0 {
							w = code.Truth(w%2 == 0)
						}
						if lane > 0 && f.From[i] == code.Uniform {
							w = uniforms[i]
						}
						operands[i], uniforms[i] = append(operands[i], w), w
					}
				}
				for lane, got := range run(t, m, programOf(f), uniforms, operands, lanes) {
					a, b, c := operands[0][lane], operands[1][lane], operands[2][lane]
					if want := code.Eval(f.Op, a, b, c); uint32(got) != want && (!givesFloat(f.Op) || !isNaN(want) || !isNaN(uint32(got))) {
						t.Fatalf("%s: %v of %#x, %#x and %#x is %#x, want %#x", set.Name, f, a, b, c, got, want)
					}
				}
			}
		}
	}
}

func TestFetchKeepsInsideItsMemory(t *testing.T) {
	p := &code.Program{Setup: []code.Instruction{instruction(form(code.Stop), 0)}, Uniforms: []uint32{0}, Shade: []code.Instruction{
		instruction(form(code.Sampled), 0), instruction(form(code.Fetch, code.Accumulator, code.Memory), 0), instruction(form(code.Finish, code.Accumulator), 0),
	}}
	dice := rand.New(rand.NewPCG(2, 2))
	for _, set := range kernel.Sets() {
		m := New(set.Name)
		for size := 1; size < 70; size++ {
			words, indices := make([]uint32, size), make([]uint32, 40*kernel.Width)
			for i := range words {
				words[i] = dice.Uint32()
			}
			for row := range slices.Chunk(indices, kernel.Width) {
				first, halves := dice.IntN(size+8)-4, dice.IntN(7)-2
				for i := range row {
					row[i] = uint32(first + i*halves/2)
				}
			}
			for lane, got := range run(t, m, p, nil, [][]uint32{words}, indices) {
				if want := words[min(indices[lane], uint32(size-1))]; uint32(got) != want {
					t.Fatalf("%s: word %d of %d is %#x, want %#x", set.Name, int32(indices[lane]), size, got, want)
				}
			}
		}
	}
}
