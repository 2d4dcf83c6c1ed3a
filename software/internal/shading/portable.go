package shading

import (
	"slices"
	"unsafe"

	code "github.com/multiplane2d/multiplane/render/shadercode"
	"github.com/multiplane2d/multiplane/software/internal/kernel"
)

const (
	portableRuns  = 4
	portableLanes = portableRuns * kernel.Width
	spreadSlots   = 32
)

type lanes = [portableLanes]uint32

// portable is the kernels in Go.
type portable struct {
	forms       []code.Form
	accumulator lanes
	// spread has, for each operand, the uniform slots that were used last, with their word in every lane.
	spread [3][spreadSlots]lanes
}

func portableRunner() runner {
	p := &portable{forms: code.Forms()}
	return runner{runs: portableRuns, lanes: 1, run: p.run}
}

func (j *Job) varying(slot uint32) *lanes { return (*lanes)(j.Varyings[slot*portableLanes:]) }

func (j *Job) fetch(from, index uint32) uint32 {
	m := &j.Memories[from]
	return unsafe.Slice(m.words, m.last+1)[min(index, uint32(m.last))]
}

// operands returns those of an instruction. held is what stands for the accumulator.
func (p *portable) operands(j *Job, in *code.Instruction, held *lanes) (a, b, c *lanes) {
	all := [3]*lanes{held, held, held}
	for i, place := range p.forms[in.Form].From {
		switch place {
		case code.Varying:
			all[i] = j.varying(in.Operands[i])
		case code.Uniform:
			all[i] = &p.spread[i][in.Operands[i]%spreadSlots]
			// The first lane is enough to tell whether it is there already.
			if word := j.Uniforms[in.Operands[i]]; all[i][0] != word {
				for lane := range all[i] {
					all[i][lane] = word
				}
			}
		}
	}
	return all[0], all[1], all[2]
}

func (p *portable) run(j *Job) {
	// A load only points held at the slot, which saves a copy.
	held := &p.accumulator
	for next := uint32(0); ; next++ {
		in := &j.Code[next]
		form := p.forms[in.Form]
		if form.IsUniform() {
			j.Uniforms[in.To] = j.uniformResult(form.Op, in.Operands)
			continue
		}
		a, b, c := p.operands(j, in, held)
		switch form.Op {
		case code.Load:
			held = p.load(a, form.From[0])
		case code.Store:
			*j.varying(in.To) = *held
		case code.StoreLoad:
			*j.varying(in.To) = *held
			held = a
		case code.Skip:
			if !slices.Contains(a[:], code.True) {
				next = in.To - 1
			}
		case code.Jump:
			next = in.To - 1
		case code.Charge:
			if !charge(c, a, b[0]) {
				j.Overrun = int(in.To)
				return
			}
		case code.Finish:
			copy(j.Pixels, a[:])
			return
		case code.Stop:
			return
		default:
			held = &p.accumulator
			j.compute(form.Op, in, held, a, b, c)
		}
	}
}

// load returns what is to stand for the accumulator. A uniform operand has no place of its own to point at.
func (p *portable) load(operand *lanes, from code.Place) *lanes {
	if from == code.Varying {
		return operand
	}
	p.accumulator = *operand
	return &p.accumulator
}

func (j *Job) uniformResult(op code.Op, from [3]uint32) uint32 {
	if op == code.Fetch {
		return j.fetch(from[1], j.Uniforms[from[0]])
	}
	return code.Eval(op, j.Uniforms[from[0]], j.Uniforms[from[1]], j.Uniforms[from[2]])
}

func charge(steps, where *lanes, more uint32) (withinBudget bool) {
	for i := range steps {
		steps[i] += where[i] & more
	}
	return slices.Max(steps[:]) <= code.MaxSteps
}

func (j *Job) compute(op code.Op, in *code.Instruction, out, a, b, c *lanes) {
	switch op {
	case code.Sampled:
		copy(out[:], j.Pixels)
	case code.Fetch:
		for i, index := range a {
			out[i] = j.fetch(in.Operands[1], index)
		}
	case code.Column:
		for i := range out {
			out[i] = uint32(j.Columns[i/kernel.Width]) + uint32(i%kernel.Width)
		}
	case code.Row:
		for i := range out {
			out[i] = uint32(j.Rows[i/kernel.Width])
		}
	case code.Covered:
		for i := range out {
			out[i] = code.Truth(j.Masks[i/kernel.Width]>>(i%kernel.Width)&1 != 0)
		}
	default:
		code.Apply(op, out[:], a[:], b[:], c[:])
	}
}
