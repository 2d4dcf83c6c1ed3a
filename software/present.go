package software

import (
	"image"

	"github.com/multiplane2d/multiplane/render"
)

// Output is memory that the picture is shown from, such as a window's surface.
type Output struct {
	Pix    []byte // four bytes a pixel
	Stride int    // in bytes
	// Rect is where the whole picture goes. It is scaled to fit, taking for each
	// pixel the one under its centre.
	Rect image.Rectangle
	// BGRA puts blue first and red third, as most window systems want.
	BGRA bool
}

// Present copies the part of the picture last drawn that lies in area to out,
// and returns the rectangle of out that it wrote.
func (r *Renderer) Present(out Output, area image.Rectangle) (image.Rectangle, error) {
	if err := render.CheckRead(area, r.drawn); err != nil || area.Empty() || out.Rect.Empty() {
		return image.Rectangle{}, err
	}
	from, to := r.screen.size, out.Rect.Size()
	first := func(x, from, to int) int { return (2*x*to + from - 1) / (2 * from) }
	w := image.Rect(first(area.Min.X, from.X, to.X), first(area.Min.Y, from.Y, to.Y), first(area.Max.X, from.X, to.X), first(area.Max.Y, from.Y, to.Y))
	for y := w.Min.Y; y < w.Max.Y; y++ {
		for x := w.Min.X; x < w.Max.X; x++ {
			cr, cg, cb, ca := r.screen.pix[(2*y+1)*from.Y/(2*to.Y)*r.screen.stride+(2*x+1)*from.X/(2*to.X)].Channels()
			if out.BGRA {
				cr, cb = cb, cr
			}
			copy(out.Pix[(y+out.Rect.Min.Y)*out.Stride+4*(x+out.Rect.Min.X):], []byte{byte(cr), byte(cg), byte(cb), byte(ca)})
		}
	}
	return w.Add(out.Rect.Min), nil
}
