package channel

import (
	"math/rand/v2"
	"unsafe"

	"github.com/multiplane2d/multiplane/render"
)

// composed is the memory of a frame that shows the picture.
type composed struct {
	frame    render.Frame
	images   [2]render.Image
	quads    [1]render.Quad
	versions [1]uint32
	passes   [1]render.Pass
	batches  [1]render.Batch
	order    [1]uint32
	boxes    [1]render.Box
}

// Frame returns [Compositor.Picture] as a frame of one image, so that any renderer can
// present it. Its damage is what changed in the picture, which may be more or less than
// the scene's: a view that thaws repaints, and a frozen one does not. It holds until
// the next Draw.
func (c *Compositor) Frame() (*render.Frame, error) {
	picture, changed, err := c.Picture()
	if err != nil {
		return nil, err
	}
	m, size, version := &c.composed, picture.Rect.Size(), c.picture.version
	since := version - 1
	if c.picture.resized || version == 0 {
		since = 0
	}
	if m.frame.System == 0 {
		m.frame.System = rand.Uint64() | 1
	}
	// The image takes the even versions and the screen the odd, as they may share none.
	screen := render.Pass{Bounds: picture.Rect, Version: 2*version + 1, Batches: m.batches[:], Damage: changed}
	if since != 0 {
		screen.Since = 2*since + 1
	}
	m.images[0] = render.Image{Width: size.X, Height: size.Y, Version: screen.Version}
	m.images[1] = render.Image{
		Pix:   unsafe.Slice((*render.Pixel)(unsafe.Pointer(unsafe.SliceData(picture.Pix))), size.X*size.Y),
		Width: size.X, Height: size.Y, Version: 2 * version, Since: 2 * since, Changed: around(changed),
	}
	if box := render.BoxOf(picture.Rect); box != m.boxes[0] {
		m.quads[0] = render.Quad{W: uint16(size.X), H: uint16(size.Y), Src: box, Image: 1, Color: render.White, Blend: render.Copy}
		m.boxes[0] = box
		m.versions[0]++
	}
	m.batches[0] = render.Batch{Clip: picture.Rect, Quads: m.order[:], Boxes: m.boxes[:]}
	m.passes[0] = screen
	m.frame = render.Frame{
		System: m.frame.System, Seq: version, Requires: render.CapBlendModes, Region: picture.Rect,
		Images: m.images[:], Quads: m.quads[:], Versions: m.versions[:], Passes: m.passes[:],
	}
	return &m.frame, nil
}
