package sheet

import (
	"image"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/imagefile"
)

// page is one image of a sheet, and the frames on it.
type page struct {
	source source
	frames []packedFrame
}

// source is an image from the caller, or else a file that is not yet decoded.
type source struct {
	supplied image.Image
	header   imagefile.Header
}

func (s source) size() image.Point {
	if s.supplied != nil {
		return s.supplied.Bounds().Size()
	}
	return s.header.Size()
}

func (s source) decode() (image.Image, error) {
	if s.supplied != nil {
		return s.supplied, nil
	}
	return s.header.Decode()
}

type packedFrame struct {
	Frame
	packing packing
}

// packing is how a frame lies on its page. Frames with equal packings share an image.
type packing struct {
	stored  image.Rectangle
	rotated bool        // a quarter turn clockwise
	offset  image.Point // of the stored pixels, once upright, in the frame
	size    image.Point
}

func (p packing) whole() bool { return !p.rotated && p.stored.Size() == p.size }

// restoredPixels is how many pixels the page's trimmed and turned frames will take.
func (p page) restoredPixels() (n int64) {
	seen := map[packing]bool{}
	for _, f := range p.frames {
		if !f.packing.whole() && !seen[f.packing] {
			seen[f.packing] = true
			n += int64(f.Width) * int64(f.Height)
		}
	}
	return n
}

func (s *Sheet) addPage(p page) error {
	img, err := p.source.decode()
	if err != nil {
		return err
	}
	pixels, err := s.take(s.sys.AddImage(img))
	if err != nil {
		return err
	}
	made := map[packing]drawable.Image{}
	shared := false
	for _, f := range p.frames {
		if _, ok := made[f.packing]; !ok {
			unpacked, err := s.unpack(pixels, f.packing)
			if err != nil {
				return err
			}
			made[f.packing] = unpacked
		}
		f.Image = made[f.packing]
		shared = shared || f.packing.whole()
		s.addFrame(f.Frame)
	}
	if !shared {
		return s.sys.ReleaseImage(pixels)
	}
	return nil
}

func (s *Sheet) unpack(pagePixels drawable.Image, p packing) (drawable.Image, error) {
	part, err := s.take(s.sys.SubImage(pagePixels, p.stored))
	if err != nil || p.whole() {
		return part, err
	}
	// Copying the system's own pixels keeps its rounding of translucent colours.
	stored, err := s.sys.Pixels(part)
	if err != nil {
		return part, err
	}
	if err := s.sys.ReleaseImage(part); err != nil {
		return part, err
	}
	return s.take(s.sys.AddImage(p.restore(stored)))
}

func (p packing) restore(stored *image.RGBA) *image.RGBA {
	out := image.NewRGBA(image.Rectangle{Max: p.size})
	width := stored.Rect.Dx()
	for y := range stored.Rect.Dy() {
		row := stored.Pix[y*stored.Stride:][:4*width]
		if !p.rotated {
			copy(out.Pix[out.PixOffset(p.offset.X, p.offset.Y+y):], row)
			continue
		}
		for x := range width {
			copy(out.Pix[out.PixOffset(p.offset.X+y, p.offset.Y+width-1-x):], row[4*x:][:4])
		}
	}
	return out
}
