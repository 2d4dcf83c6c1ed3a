package batch

import (
	"fmt"
	"math"

	"github.com/multiplane2d/multiplane/opengl/internal/shaders"
	"github.com/multiplane2d/multiplane/render"
)

// materials is the frame's materials, as shaders and the planner need them.
type materials struct {
	// table begins with a pair for each material, which says where its parameters are. Each of
	// those is two pairs.
	table table[pair]
	// drawers lists the shaders and the commands in use. Number 0 stands for neither.
	drawers  []drawer
	numberOf []int // by material; 0 until it is used
	numbers  map[*render.Shader]int
}

// drawer is a user's shader or command.
type drawer struct {
	shader  *render.Shader
	command render.Command
}

// mostMaterialPairs is the length of table that shaders have the bits to address.
const mostMaterialPairs = 1 << 24

func newMaterials() materials {
	return materials{table: newTable[pair](shaders.Materials), numbers: map[*render.Shader]int{}}
}

// start forgets the last frame's materials.
func (m *materials) start(f *render.Frame) {
	clear(m.drawers)
	clear(m.numbers)
	m.drawers = append(m.drawers[:0], drawer{})
	m.numberOf = grown(m.numberOf[:0], len(f.Materials))
	m.table.list = grown(m.table.list[:0], len(f.Materials))
}

func (m *materials) want(f *render.Frame, i uint32) {
	if m.numberOf[i] != 0 {
		return
	}
	from := &f.Materials[i]
	m.numberOf[i] = m.number(from)
	m.table.list[i] = pair{x: int32(len(m.table.list))}
	for _, p := range from.Params {
		if p.Image != 0 {
			src := pairOf(p.Src)
			m.table.list = append(m.table.list, pair{int32(p.Image), src.x}, pair{x: src.y})
			continue
		}
		word := func(k int) int32 { return int32(math.Float32bits(p.Value[k])) }
		m.table.list = append(m.table.list, pair{word(0), word(1)}, pair{word(2), word(3)})
	}
}

// number returns the number of a material's shader, or a new one for its command.
func (m *materials) number(from *render.Material) int {
	if n, ok := m.numbers[from.Shader]; ok {
		return n
	}
	n := len(m.drawers)
	m.drawers = append(m.drawers, drawer{from.Shader, from.Command})
	if from.Shader != nil {
		m.numbers[from.Shader] = n
	}
	return n
}

// drawerOf returns the number of what draws a wanted quad.
func (m *materials) drawerOf(f *render.Frame, quad int32) int {
	if f.Quads[quad].Features&render.Custom == 0 {
		return 0
	}
	return m.numberOf[f.Details[quad].Material]
}

func (m *materials) drawer(number int) drawer { return m.drawers[number] }

func (m *materials) send(g *gpu) int {
	if len(m.table.list) > mostMaterialPairs {
		g.fail(fmt.Errorf("opengl: the parameters of a frame's materials are %w of %d", render.ErrLimit, mostMaterialPairs/2))
	}
	return m.table.send(g)
}
