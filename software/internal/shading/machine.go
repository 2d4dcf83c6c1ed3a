// Package shading runs compiled shaders on runs of pixels.
//
// The kernels are generated for AVX2, AVX-512 and NEON along with those of the kernel
// package, and exist in portable Go too. All of them give the same bytes.
package shading

import (
	"slices"
	"unsafe"

	"github.com/multiplane2d/multiplane/render"
	code "github.com/multiplane2d/multiplane/render/shadercode"
	"github.com/multiplane2d/multiplane/software/internal/kernel"
)

// maxRuns is the most runs in a batch, and maxLanes the most lanes in a vector.
const maxRuns, maxLanes = 16, 16

// Job is what the kernels work on. They find its fields by name.
type Job struct {
	Code               []code.Instruction
	Uniforms, Varyings []uint32
	Memories           []memory
	// Pixels has the sampled pixels of the batch's runs, which the shaded ones replace.
	Pixels []uint32
	// These have the first pixel of each run, from the quad's anchor, and its mask.
	Columns, Rows, Masks [maxRuns]int32
	// Overrun is set to the line of the loop in which a pixel takes too many steps.
	Overrun int
}

// memory is an image or a table. The generator knows its layout.
type memory struct {
	words *uint32
	// last is the index of the last word, and room the last at which a whole vector can be read.
	last, room int32
}

// runner runs a job's code with one instruction set.
type runner struct {
	runs, lanes int // in a batch, and in a vector
	run         func(*Job)
}

// Machine runs shaders for one goroutine.
type Machine struct {
	runner
	job     Job
	room    Room
	program *code.Program
	// padded has a copy of each memory that is shorter than a vector.
	padded [][maxLanes]uint32
	// partial stands in for the pixels of a batch that has too few runs.
	partial [maxRuns * kernel.Width]uint32
}

// New returns a machine that uses the named [kernel.Set]'s instruction set.
func New(instructionSet string) *Machine {
	if r, found := vectorRunner(instructionSet); found {
		return &Machine{runner: r}
	}
	return &Machine{runner: portableRunner()}
}

// Room is how many slots and memories a machine has room for.
type Room struct{ uniforms, varyings, memories int }

// Union returns the least room that is as large as both.
func (r Room) Union(other Room) Room {
	return Room{max(r.uniforms, other.uniforms), max(r.varyings, other.varyings), max(r.memories, other.memories)}
}

// Room returns what m has.
func (m *Machine) Room() Room { return m.room }

// Reset forgets the last program and its images, so that they can be freed, and makes at least the given room.
func (m *Machine) Reset(least Room) {
	j := &m.job
	if room := m.room.Union(least); room != m.room {
		m.room = room
		j.Uniforms, j.Varyings = make([]uint32, room.uniforms), kernel.Aligned[uint32](room.varyings*m.runs*kernel.Width)
		j.Memories, m.padded = make([]memory, room.memories), make([][maxLanes]uint32, room.memories)
	}
	clear(j.Memories)
	m.program, j.Code, j.Pixels = nil, nil, nil
}

// Start readies m for a quad, with the inputs and the images that p's layout lists. None of the images is empty.
func (m *Machine) Start(p *code.Program, inputs []uint32, images [][]uint32) {
	j := &m.job
	if m.program != p {
		m.Reset(Room{len(p.Uniforms), p.Varyings, len(images) + len(p.Tables)})
		m.program = p
		copy(j.Uniforms, p.Uniforms)
		for i, table := range p.Tables {
			m.setMemory(len(images)+i, table)
		}
	}
	copy(j.Uniforms, inputs)
	for i, words := range images {
		m.setMemory(i, words)
	}
	j.Code = p.Setup
	m.run(j)
	j.Code = p.Shade
}

func (m *Machine) setMemory(i int, words []uint32) {
	last := len(words) - 1
	if len(words) < maxLanes {
		copy(m.padded[i][:], words)
		words = m.padded[i][:]
	}
	m.job.Memories[i] = memory{&words[0], int32(last), int32(max(last+1-m.lanes, 0))}
}

// Shade replaces the sampled pixels of each run by the shaded ones. The runs count from
// (left, top) off the quad's anchor. If a pixel takes too many steps, it stops and returns the
// line of the loop that it was then in. Otherwise it returns 0.
func (m *Machine) Shade(runs []kernel.Run, pixels []render.Pixel, left, top int) (overrun int) {
	j, batchWords := &m.job, m.runs*kernel.Width
	words := unsafe.Slice((*uint32)(unsafe.SliceData(pixels)), len(pixels))[:len(runs)*kernel.Width]
	j.Overrun = 0
	for batch := range slices.Chunk(runs, m.runs) {
		j.Masks = [maxRuns]int32{}
		for i, r := range batch {
			x, y, mask := r.Place()
			j.Columns[i], j.Rows[i], j.Masks[i] = int32(left+x), int32(top+y), int32(mask)
		}
		if len(batch) == m.runs {
			j.Pixels, words = words[:batchWords], words[batchWords:]
			m.run(j)
		} else {
			j.Pixels = m.partial[:batchWords]
			copy(j.Pixels, words)
			m.run(j)
			copy(words, j.Pixels)
		}
		if j.Overrun != 0 {
			break
		}
	}
	return j.Overrun
}
