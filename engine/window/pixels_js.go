package window

import (
	"image"
	"syscall/js"

	"github.com/multiplane2d/multiplane/render"
)

// pixelPresenter shows a picture that is in memory. It hands the browser the picture at its
// own size to enlarge, which spares copying many times the pixels out of WebAssembly.
type pixelPresenter struct {
	source render.Renderer

	visible, picture canvas2D
	size             image.Point // of the picture
	rows             image.RGBA  // those that changed
	imageData, bytes js.Value    // the rows on their way

	// enlarged is the picture with each pixel repeated, for the crisp filter.
	enlarged     canvas2D
	enlargedSize image.Point
}

type canvas2D struct{ element, context js.Value }

// newPixelPresenter calls disturbed if the browser has thrown a canvas's pixels away.
func newPixelPresenter(c *callbacks, disturbed func()) *pixelPresenter {
	newCanvas := func() canvas2D {
		element := newElement("canvas", canvasStyle)
		c.listen(element, "contextrestored", func(js.Value) { disturbed() })
		return canvas2D{element, element.Call("getContext", "2d", map[string]any{"alpha": false})}
	}
	return &pixelPresenter{visible: newCanvas(), picture: newCanvas(), enlarged: newCanvas()}
}

func (p *pixelPresenter) canvas() js.Value { return p.visible.element }

func (p *pixelPresenter) present(l layout, size image.Point, stale []image.Rectangle) error {
	if size != p.size {
		p.setSize(size)
	}
	var changed image.Rectangle
	for _, area := range stale {
		changed = changed.Union(area)
	}
	p.rows.Rect = changed
	if err := p.source.Read(&p.rows); err != nil {
		return err
	}
	makeOpaque(&p.rows)
	js.CopyBytesToJS(p.bytes, p.rows.Pix[:changed.Dy()*p.rows.Stride])
	p.picture.context.Call("putImageData", p.imageData, changed.Min.X, changed.Min.Y, 0, 0, changed.Dx(), changed.Dy())
	if l.mixes(size) {
		p.visible.draw(p.repeated(l.rect.Size()), l.rect, true)
	} else {
		p.visible.draw(p.picture, l.rect, false)
	}
	return nil
}

// repeated returns the copy of the picture that the crisp filter mixes to make one of the given size.
func (p *pixelPresenter) repeated(shown image.Point) canvas2D {
	size := image.Pt(p.size.X*crispRepeats(p.size.X, shown.X), p.size.Y*crispRepeats(p.size.Y, shown.Y))
	if size != p.enlargedSize {
		p.enlargedSize = size
		resize(p.enlarged.element, size)
	}
	p.enlarged.draw(p.picture, image.Rectangle{Max: size}, false)
	return p.enlarged
}

// draw scales all of another canvas to rect.
func (c canvas2D) draw(source canvas2D, rect image.Rectangle, smooth bool) {
	c.context.Set("imageSmoothingEnabled", smooth) // each change of size turns it on again
	c.context.Call("drawImage", source.element, rect.Min.X, rect.Min.Y, rect.Dx(), rect.Dy())
}

// makeOpaque leaves premultiplied colours as they would look over black. A canvas that has no
// alpha should ignore it, but Chromium's keeps it.
func makeOpaque(picture *image.RGBA) {
	const alpha, pixelSize = 3, 4
	for y := range picture.Rect.Dy() {
		row := picture.Pix[y*picture.Stride:][:pixelSize*picture.Rect.Dx()]
		for i := alpha; i < len(row); i += pixelSize {
			row[i] = 255
		}
	}
}

func (p *pixelPresenter) setSize(size image.Point) {
	p.size = size
	p.rows = *image.NewRGBA(image.Rectangle{Max: size})
	p.imageData = p.picture.context.Call("createImageData", size.X, size.Y)
	p.bytes = p.imageData.Get("data")
	resize(p.picture.element, size)
}
