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
}

type canvas2D struct{ element, context js.Value }

// newPixelPresenter calls disturbed if the browser has thrown a canvas's pixels away.
func newPixelPresenter(c *callbacks, disturbed func()) *pixelPresenter {
	newCanvas := func() canvas2D {
		element := newElement("canvas", canvasStyle)
		c.listen(element, "contextrestored", func(js.Value) { disturbed() })
		return canvas2D{element, element.Call("getContext", "2d", map[string]any{"alpha": false})}
	}
	return &pixelPresenter{visible: newCanvas(), picture: newCanvas()}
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
	p.visible.context.Set("imageSmoothingEnabled", false) // each change of size turns it on again
	p.visible.context.Call("drawImage", p.picture.element, l.rect.Min.X, l.rect.Min.Y, l.rect.Dx(), l.rect.Dy())
	return nil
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
