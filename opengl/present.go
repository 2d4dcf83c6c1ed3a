//go:build cgo || js

package opengl

import (
	"fmt"
	"image"

	"github.com/multiplane2d/multiplane/opengl/internal/batch"
	"github.com/multiplane2d/multiplane/opengl/internal/gl"
	"github.com/multiplane2d/multiplane/opengl/internal/shaders"
	"github.com/multiplane2d/multiplane/render"
)

// Output is a framebuffer that the picture is shown in.
type Output struct {
	// Framebuffer is the name of a framebuffer object. 0 is the window, or a browser's canvas, which
	// is the only choice there.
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
	// Crisp scales as the filter drawable.Crisp does: pixels stay square, and only their borders are mixed.
	Crisp bool
}

// Present shows the region last drawn in out. It may be called any number of times
// for one frame, and swaps no buffers. While a window has no framebuffer it does nothing.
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
	defer r.device.pipeline.leave()
	switch status := r.device.pipeline.bindOutput(out.Framebuffer); status {
	case gl.FRAMEBUFFER_COMPLETE:
		r.present(out)
		return nil
	case gl.FRAMEBUFFER_UNDEFINED:
		// A window has no framebuffer at times, as on macOS before it is on a screen.
		return nil
	case 0:
		return fmt.Errorf("opengl: cannot present in framebuffer %d: there is none of that name", out.Framebuffer)
	default:
		return fmt.Errorf("opengl: cannot present in framebuffer %d: it is not complete (status %#x)", out.Framebuffer, status)
	}
}

func (r *Renderer) present(out Output) {
	p, whole := &r.device.pipeline, image.Rectangle{Max: out.Size}
	from, drawn := r.batcher.Picture()
	to := out.Rect
	p.setMask(batch.NoMask)
	hidden := !out.Over && !drawn.Empty() && drawn == from && whole.In(to)
	if out.Clear && !hidden {
		p.setArea(whole, whole)
		p.context().Clear(gl.COLOR, render.Pack(0, 0, 0, 255))
	}
	if out.Over {
		p.setBlending(batch.Over)
	} else {
		p.setBlending(batch.Replaced)
	}
	run := [4]int32{int32(to.Dx()), int32(to.Dy())}
	if out.Crisp {
		run[2] = 1
	}
	// scaled returns the first pixel of the output whose centre is not before at.
	scaled := func(at image.Point) image.Point {
		along := func(x, from, to int) int { return int((2*int64(x)*int64(to) + int64(from) - 1) / int64(2*from)) }
		at = at.Sub(from.Min)
		return to.Min.Add(image.Pt(along(at.X, from.Dx(), to.Dx()), along(at.Y, from.Dy(), to.Dy())))
	}
	r.batcher.EachTile(drawn, func(t batch.Texture, origin image.Point, share image.Rectangle) {
		part := image.Rectangle{Min: scaled(share.Min), Max: scaled(share.Max)}.Intersect(whole)
		if part.Empty() {
			return
		}
		tile := image.Rectangle{Max: from.Size()}.Add(origin.Sub(from.Min))
		r.device.programs.usePresent(gl.BoxOf(part.Sub(to.Min)), run, gl.BoxOf(tile))
		r.device.Bind(shaders.Picture, t)
		// The framebuffer's rows run upward.
		part.Min.Y, part.Max.Y = out.Size.Y-part.Max.Y, out.Size.Y-part.Min.Y
		p.setArea(part, whole)
		p.context().DrawTriangles(indicesOfBox, 1)
	})
}
