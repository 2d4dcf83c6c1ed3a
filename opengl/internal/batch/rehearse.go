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
		g.write(Write{Texture: textures[slot], Rect: image.Rectangle{Max: size}, Data: zeros[:size.X*formatOf(slot).Bytes()]})
	}
	g.upload()
	g.reserveBoxes(1)
	var on surface
	on.fit(&g, size)
	if g.setCanvas(on.canvas(image.Point{}, image.Rectangle{Max: size}, false)) {
		for slot, t := range textures {
			d.Bind(shaders.Slot(slot), t)
		}
	}
	for program := range shaders.Present {
		blending := Over
		if program >= shaders.Blended {
			blending = Replaced
		}
		g.draw(Call{Program: program, Blending: blending, Boxes: 1})
	}

	on.release(&g)
	for _, t := range textures {
		g.deleteTexture(t)
	}
	g.releaseBoxes()
	return g.err
}
