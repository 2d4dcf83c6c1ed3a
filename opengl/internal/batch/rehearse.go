package batch

import (
	"image"

	"github.com/multiplane2d/multiplane/opengl/internal/shaders"
)

// Rehearse draws an empty box with each built-in program. Many drivers finish compiling a program
// only when it is first drawn with, which would otherwise be a pause in the middle of play.
func Rehearse(d Driver, limits Limits) error {
	g := gpu{driver: d, limits: limits, layout: limits.Layout()}
	// A texture of zeros describes an empty box, in each slot.
	size := image.Pt(32, 1)
	zeros := make([]byte, size.X*Records.Bytes())
	var textures [shaders.SlotCount]Texture
	for slot := range shaders.Slot(shaders.SlotCount) {
		textures[slot] = g.newTexture(formatOf(slot), size, 1)
		d.Bind(slot, textures[slot])
		if slot != shaders.Picture {
			g.write(Write{Texture: textures[slot], Rect: image.Rectangle{Max: size}, Data: zeros[:size.X*formatOf(slot).Bytes()]})
		}
	}
	g.upload()
	var on surface
	on.fit(&g, size)
	for _, c := range usualCalls() {
		if g.setCanvas(on.canvas(image.Point{}, image.Rect(0, 0, 1, 1), c.Mask != NoMask)) {
			d.Clear(0) // A driver may have a shader of its own for clearing part of a surface.
		}
		c.Boxes = 1
		g.draw(c)
	}

	on.release(&g)
	for _, t := range textures {
		g.deleteTexture(t)
	}
	return g.err
}

// usualCalls returns each program in its usual state, and those for upright sprites in the others.
// Some drivers compile a program again for each state, but all of them would take seconds.
func usualCalls() []Call {
	calls := []Call{
		{Program: shaders.Fill, Blending: Replaced, Mask: SetMask},
		{Program: shaders.Core, Blending: Replaced, Mask: CutMask},
	}
	for program := range shaders.Smooth + 1 {
		calls = append(calls, Call{Program: program, Mask: UnderMask})
	}
	for program := range shaders.Blended {
		calls = append(calls, Call{Program: program, Blending: Over})
	}
	for _, program := range []shaders.Program{shaders.Plain, shaders.Blended, shaders.Fill, shaders.Store, shaders.Load} {
		calls = append(calls, Call{Program: program, Blending: Replaced})
	}
	for blending := Added; blending < Replaced; blending++ {
		calls = append(calls, Call{Program: shaders.Colored, Blending: blending})
	}
	return calls
}
