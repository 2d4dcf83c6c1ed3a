//go:build cgo

package opengl

import (
	"image"
	"math"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/multiplane2d/multiplane/render"
)

// customs is the frame's materials, as shaders and the planner need them.
type customs struct {
	// table begins with a pair for each material, which says where its parameters are. Each of those is two pairs.
	table table
	// drawers lists the shaders and the commands in use. Number 0 stands for neither.
	drawers  []drawer
	numberOf []int // by material; 0 until it is used
	numbers  map[*render.Shader]int
}

type drawer struct {
	shader  *render.Shader
	command render.Command
}

func (m *customs) start(f *render.Frame) {
	clear(m.drawers)
	clear(m.numbers)
	m.drawers = append(m.drawers[:0], drawer{})
	m.numberOf, m.table.list = grown(m.numberOf[:0], len(f.Materials)), grown(m.table.list[:0], len(f.Materials))
}

// want adds material i, and the images that it reads.
func (m *customs) want(f *render.Frame, i uint32, a *atlas) {
	if m.numberOf[i] != 0 {
		return
	}
	from := &f.Materials[i]
	if m.numberOf[i] = m.numbers[from.Shader]; m.numberOf[i] == 0 {
		m.numberOf[i], m.drawers = len(m.drawers), append(m.drawers, drawer{from.Shader, from.Command})
		if from.Shader != nil {
			m.numbers[from.Shader] = m.numberOf[i]
		}
	}
	m.table.list[i][0] = int32(len(m.table.list))
	for _, p := range from.Params {
		var words [4]int32
		for k, x := range p.Value {
			words[k] = int32(math.Float32bits(x))
		}
		if p.Image != 0 {
			src := pairOf(p.Src)
			words = [4]int32{int32(p.Image), src[0], src[1]}
			if !a.wants(p.Image) {
				a.want(f, p.Image)
			}
		}
		m.table.list = append(m.table.list, pair(words[:2]), pair(words[2:]))
	}
}

// of returns the number of what draws quad i.
func (m *customs) of(f *render.Frame, i int32) int {
	if f.Quads[i].Features&render.Custom == 0 {
		return 0
	}
	return m.numberOf[f.Details[i].Material]
}

// runCommands calls the user's code for each of cmd's entries, and sets our own state again.
func (c *cache) runCommands(f *render.Frame, cmd *command, on canvas) {
	c.own.save()
	for _, e := range within(c.queue.order.list, cmd.entries) {
		q, scope := &f.Quads[e[0]], c.queue.table.list[e[1]:]
		bounds := q.Bounds(image.Pt(int(q.X+scope[0][0]), int(q.Y+scope[0][1])))
		seen := bounds.Intersect(scope[1].box().Rect()).Intersect(on.part)
		if seen.Empty() {
			continue
		}
		c.neutral.apply()
		gl.BindVertexArray(0)
		gl.BindFramebuffer(gl.FRAMEBUFFER, on.framebuffer)
		gl.Viewport(glRect(bounds.Sub(on.origin)))
		gl.Scissor(glRect(seen.Sub(on.origin)))
		gl.Enable(gl.SCISSOR_TEST)
		c.customs.drawers[cmd.material.drawer].command(bounds)
		c.stats.Commands++
	}
	c.own.apply()
}
