package shadercode

import (
	"slices"
	"unsafe"
)

// MaxSteps is the most steps that the loops of one pixel may take.
const MaxSteps = 1 << 22

// Program is a compiled shader. It never changes.
type Program struct {
	// Setup works out what is the same for all pixels of a quad. Shade runs for each batch.
	Setup, Shade []Instruction
	// Uniforms is the uniform slots before Setup has run. The first of them are
	// for the inputs that a [Layout] lists.
	Uniforms []uint32
	// Varyings is the number of varying slots.
	Varyings int
	// Tables is the constant arrays. As memories they come after the images.
	Tables [][]uint32
}

// Bytes returns about how much memory p takes.
func (p *Program) Bytes() int {
	words := len(p.Uniforms)
	for _, table := range p.Tables {
		words += len(table)
	}
	return 4*words + (len(p.Setup)+len(p.Shade))*int(unsafe.Sizeof(Instruction{}))
}

// Instruction is one step of a program.
type Instruction struct {
	// Form is an index into [Forms].
	Form uint32
	// Operands has the number of the slot or the memory of each operand that is in one.
	Operands [3]uint32
	// To is the slot that is written, the index of the instruction to go to, or a line of the source.
	To uint32
}

// Place says where an operand is.
type Place uint8

// The places.
const (
	Absent Place = iota
	Accumulator
	Varying
	Uniform
	Memory
)

// Form is an operation with a place for each operand.
type Form struct {
	Op   Op
	From [3]Place
}

// IsUniform reports whether the form's result goes to the uniform slot To, and not to the accumulator.
func (f Form) IsUniform() bool {
	return f.Op <= Fetch && f.From[0] == Uniform && !slices.Contains(f.From[:], Accumulator)
}

// Forms lists every form that an instruction can have. An operation on words has either
// the accumulator as exactly one of its operands, or nothing but uniform slots.
func Forms() []Form {
	forms := []Form{
		{Op: Sampled}, {Op: Column}, {Op: Row}, {Op: Covered}, {Op: Store}, {Op: Jump}, {Op: Stop},
		{Fetch, [3]Place{Accumulator, Memory}}, {Fetch, [3]Place{Uniform, Memory}},
		{Load, [3]Place{Varying}}, {Load, [3]Place{Uniform}},
		{StoreLoad, [3]Place{Varying}},
		{Skip, [3]Place{Accumulator}}, {Skip, [3]Place{Uniform}},
		{Charge, [3]Place{Accumulator, Uniform, Varying}},
		{Finish, [3]Place{Accumulator}},
	}
	for op := Move; op <= PushChannel; op++ {
		forms = appendForms(forms, Form{Op: op}, 0)
	}
	return forms
}

// appendForms adds the valid ways of placing f's operands from number next on.
func appendForms(forms []Form, f Form, next int) []Form {
	hasAccumulator := slices.Contains(f.From[:], Accumulator)
	if next == f.Op.Operands() {
		if hasAccumulator || !slices.Contains(f.From[:], Varying) {
			forms = append(forms, f)
		}
		return forms
	}
	for _, place := range []Place{Accumulator, Varying, Uniform} {
		if place != Accumulator || !hasAccumulator && f.Op.TakesAccumulator(next) {
			f.From[next] = place
			forms = appendForms(forms, f, next+1)
		}
	}
	return forms
}
