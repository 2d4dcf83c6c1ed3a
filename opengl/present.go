//go:build cgo

package opengl

import (
	"fmt"
	"image"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/multiplane2d/multiplane/render"
)

// Output is a framebuffer that the picture is shown in.
type Output struct {
	// Framebuffer is the name of a framebuffer object. 0 is the window.
	Framebuffer uint32
	// Size is the framebuffer's, in pixels.
	Size image.Point
	// Rect is where the whole picture goes, with y downward from the framebuffer's
	// top. It is scaled to fit, taking for each pixel the one under its centre. The
	// zero Rectangle is all of the framebuffer.
	Rect image.Rectangle
	// Clear first makes the whole framebuffer opaque black, for bars round Rect.
	Clear bool
	// Over blends the picture over what is there. Otherwise it takes its place.
	Over bool
}

// Present shows the region last drawn in out. It may be called any number of times
// for one frame, and swaps no buffers.
func (r *Renderer) Present(out Output) error {
	if out.Rect == (image.Rectangle{}) {
		out.Rect.Max = out.Size
	}
	// Larger sides would overflow the shader's arithmetic.
	for _, size := range [...]image.Point{out.Size, out.Rect.Size()} {
		if min(size.X, size.Y) < 0 || max(size.X, size.Y) > render.MaxImageSide {
			return fmt.Errorf("opengl: cannot present at %dx%d: it is negative or %w of %d a side", size.X, size.Y, render.ErrLimit, render.MaxImageSide)
		}
	}
	if err := r.check(); err != nil {
		return err
	}
	r.enter()
	defer r.leave()
	if out.Framebuffer != 0 && !gl.IsFramebuffer(out.Framebuffer) {
		return fmt.Errorf("opengl: cannot present in framebuffer %d: there is none of that name", out.Framebuffer)
	}
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, out.Framebuffer)
	status := gl.CheckFramebufferStatus(gl.DRAW_FRAMEBUFFER)
	if status == gl.FRAMEBUFFER_UNDEFINED {
		// A window has no framebuffer at times, as on macOS before it is on a screen.
		return nil
	}
	if status != gl.FRAMEBUFFER_COMPLETE {
		return fmt.Errorf("opengl: cannot present in framebuffer %d: it is not complete (status %#x)", out.Framebuffer, status)
	}
	r.cache.present(out)
	return r.takeFault()
}

func (c *cache) present(out Output) {
	if out.Clear {
		c.clear(render.Pack(0, 0, 0, 255))
	}
	p := c.program(presentVariant, nil)
	if c.fault != nil {
		return
	}
	enableBlend(out.Over)
	gl.BlendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA)
	gl.UseProgram(p.name)
	from, to := c.screen.bounds, out.Rect
	gl.Uniform2i(p.run, int32(to.Dx()), int32(to.Dy()))
	// scaled returns the first pixel of the output whose centre is not before at.
	scaled := func(at image.Point) image.Point {
		at = at.Sub(from.Min)
		return to.Min.Add(image.Pt((2*at.X*to.Dx()+from.Dx()-1)/(2*from.Dx()), (2*at.Y*to.Dy()+from.Dy()-1)/(2*from.Dy())))
	}
	for _, t := range c.screen.tiles {
		part := t.bounds.Intersect(c.screen.drawn)
		part = image.Rectangle{Min: scaled(part.Min), Max: scaled(part.Max)}.Intersect(image.Rectangle{Max: out.Size})
		if part.Empty() {
			continue
		}
		x, y, width, height := glRect(part.Sub(to.Min))
		gl.Uniform4i(p.view, x, y, width, height)
		part.Min.Y, part.Max.Y = out.Size.Y-part.Max.Y, out.Size.Y-part.Min.Y
		gl.Viewport(glRect(part))
		gl.Uniform4i(p.tile, int32(t.bounds.Min.X-from.Min.X), int32(t.bounds.Min.Y-from.Min.Y), int32(from.Dx()), int32(from.Dy()))
		pictureUnit.bind(t.surface.texture)
		gl.DrawArrays(gl.TRIANGLE_STRIP, 0, 4)
	}
}
