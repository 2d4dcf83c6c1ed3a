package scene

import (
	"bufio"
	"errors"
	"fmt"
	"image"
	"image/draw"
	_ "image/gif"  // for image.Decode
	_ "image/jpeg" // for image.Decode
	_ "image/png"  // for image.Decode
	"io"
	"os"

	_ "golang.org/x/image/bmp"  // for image.Decode
	_ "golang.org/x/image/webp" // for image.Decode

	"github.com/multiplane2d/multiplane/render"
)

// imageFile is a file that one or more images take their pixels from.
type imageFile struct {
	path      string
	at        position // where it is first named
	size      image.Point
	lastFrame int // that uses it
}

var errImageCutOff = errors.New("the file is cut off")

// checkFiles reads each image file's header, and checks what is cut from it.
func (s *Scene) checkFiles() error {
	for i := range s.files {
		f := &s.files[i]
		if err := f.use(func(_ io.Reader, size image.Point) error { f.size = size; return nil }); err != nil {
			return s.errorAt(f.at, err)
		}
	}
	for i := range s.frames {
		for spec := range s.frames[i].specs {
			if spec.kind != fromFile {
				continue
			}
			f := &s.files[spec.file]
			if f.lastFrame = i; spec.rectAt == 0 {
				spec.rect.Max = f.size
			} else if !spec.rect.In(image.Rectangle{Max: f.size}) {
				return s.errorAt(spec.rectAt, fmt.Errorf("it reaches outside %s, which is %dx%d", quoted(f.path), f.size.X, f.size.Y))
			}
		}
	}
	return nil
}

// specs yields the frame's images and then its patches.
func (f *frame) specs(yield func(*imageSpec) bool) {
	for _, list := range [...][]imageSpec{f.images, f.patches} {
		for i := range list {
			if !yield(&list[i]) {
				return
			}
		}
	}
}

// use calls read with the file and its size in pixels, if that is within the limits.
func (f *imageFile) use(read func(r io.Reader, size image.Point) error) error {
	err := withCheckedHeader(f.path, read)
	switch {
	case err == nil:
		return nil
	case errors.Is(err, image.ErrFormat):
		err = errors.New("not a PNG, JPEG, GIF, BMP or WebP image")
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		err = errImageCutOff
	}
	return fmt.Errorf("%s: %w", quoted(f.path), withoutPath(err))
}

// densestPNG is the most pixels that a byte of PNG can hold: deflate's best ratio
// at one bit each. JPEG and BMP hold fewer; GIF and WebP have no such bound.
const densestPNG = 1032 * 8

func withCheckedHeader(path string, read func(r io.Reader, size image.Point) error) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() { // opening a pipe could wait for ever
		return errors.New("not a regular file")
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	config, format, err := image.DecodeConfig(file)
	if err != nil {
		return err
	}
	if err := render.CheckImageSize(config.Width, config.Height); err != nil {
		return err
	}
	if format != "gif" && format != "webp" && int64(config.Width*config.Height/densestPNG) > info.Size() {
		return errImageCutOff
	}
	return read(bufio.NewReader(io.NewSectionReader(file, 0, info.Size())), image.Pt(config.Width, config.Height))
}

// sheet is a decoded file. Every image type of the standard library is one.
type sheet interface {
	image.Image
	SubImage(image.Rectangle) image.Image
}

func (f *imageFile) decode() (pixels sheet, err error) {
	err = f.use(func(r io.Reader, size image.Point) error {
		if size != f.size {
			return errors.New("its size has changed since the scene was opened")
		}
		img, format, err := image.Decode(r)
		if err != nil {
			return err
		}
		if format == "webp" {
			widenRange(img)
		}
		var ok bool
		if pixels, ok = img.(sheet); !ok || img.Bounds() != (image.Rectangle{Max: size}) {
			canvas := image.NewRGBA(image.Rectangle{Max: size}) // a GIF's first frame may not fill it
			draw.Draw(canvas, img.Bounds(), img, img.Bounds().Min, draw.Src)
			pixels = canvas
		}
		return nil
	})
	return pixels, err
}

// widenRange mends the colours of a lossy WebP. Its luma runs from 16 to 235 and
// its chroma from 16 to 240, but the decoder returns an image.YCbCr, in which both
// run from 0 to 255. Left alone, black and white would come out grey.
func widenRange(img image.Image) {
	var planes *image.YCbCr
	switch img := img.(type) {
	case *image.YCbCr:
		planes = img
	case *image.NYCbCrA:
		planes = &img.YCbCr
	default:
		return
	}
	widen := func(plane []uint8, low, high, lowTo, highTo int) {
		var table [256]uint8
		for i := range table {
			scaled := lowTo*(high-low) + (i-low)*(highTo-lowTo)
			table[i] = uint8(min(max((2*scaled+high-low)/(2*(high-low)), 0), 255))
		}
		for i, v := range plane {
			plane[i] = table[v]
		}
	}
	widen(planes.Y, 16, 235, 0, 255)
	widen(planes.Cb, 128, 128+224, 128, 128+255)
	widen(planes.Cr, 128, 128+224, 128, 128+255)
}
