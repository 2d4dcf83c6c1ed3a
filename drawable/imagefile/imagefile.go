// Package imagefile reads PNG, JPEG, GIF, BMP and WebP files.
//
// It goes by a file's contents, not its name, and reads the header first: an
// image over the limits of [render.CheckImageSize] is refused before memory is
// taken. Of a GIF it reads the first frame. Every error is an [fs.PathError].
package imagefile

import (
	"bufio"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	_ "image/gif"  // for image.Decode
	_ "image/jpeg" // for image.Decode
	"image/png"
	"io"
	"io/fs"

	_ "golang.org/x/image/bmp"  // for image.Decode
	_ "golang.org/x/image/webp" // for image.Decode

	"github.com/multiplane2d/multiplane/render"
)

// Image is a decoded file. Its top left pixel is (0, 0).
type Image interface {
	image.Image
	SubImage(image.Rectangle) image.Image
}

// Load decodes a file.
func Load(fsys fs.FS, name string) (Image, error) {
	h, err := ReadHeader(fsys, name)
	if err != nil {
		return nil, err
	}
	return h.Decode()
}

// Header is a file whose size is known to be within the limits. It holds nothing open.
type Header struct {
	fsys fs.FS
	name string
	size image.Point
}

// ReadHeader checks a file without decoding its pixels.
func ReadHeader(fsys fs.FS, name string) (Header, error) {
	size, err := readSize(fsys, name)
	if err != nil {
		return Header{}, explain(name, err)
	}
	return Header{fsys, name, size}, nil
}

// Size returns the image's width and height.
func (h Header) Size() image.Point { return h.size }

// Decode reads the pixels. It refuses a file whose size is no longer the header's.
func (h Header) Decode() (Image, error) {
	img, err := h.decode()
	if err != nil {
		return nil, explain(h.name, err)
	}
	return img, nil
}

var errCutOff = errors.New("the file is cut off")

func explain(name string, err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		err = e.Err
	}
	switch {
	case errors.Is(err, image.ErrFormat):
		err = errors.New("not a PNG, JPEG, GIF, BMP or WebP image")
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		err = errCutOff
	case errors.Is(err, png.UnsupportedError("dimension overflow")): // from 2^28 pixels where an int has 32 bits
		err = fmt.Errorf("the image is %w of %d pixels", render.ErrLimit, render.MaxImagePixels)
	}
	return &fs.PathError{Op: "read", Path: name, Err: err}
}

// fewestBytes returns a length below which a file cannot hold all its pixels. Decoders
// take memory for the size that a header states, before they find the data missing.
func fewestBytes(format string, config image.Config) int64 {
	const densestDeflate = 1032 // bytes out for each byte in
	pixels := int64(config.Width * config.Height)
	_, indexed := config.ColorModel.(color.Palette)
	switch {
	case format == "bmp":
		return pixels / 8
	case format == "jpeg": // a bit for each block of 8x8, halved for odd subsampling
		return pixels / (2 * 8 * 64)
	case format == "png" && (indexed || config.ColorModel == color.GrayModel):
		return pixels / 8 / densestDeflate
	case format == "png":
		return pixels * 2 / densestDeflate
	}
	return 0 // GIF and WebP have no such bound
}

func readSize(fsys fs.FS, name string) (size image.Point, err error) {
	if fsys == nil {
		return size, fs.ErrInvalid
	}
	info, err := fs.Stat(fsys, name)
	if err != nil {
		return size, err
	}
	if !info.Mode().IsRegular() { // opening a pipe could wait for ever
		return size, errors.New("not a regular file")
	}
	file, err := fsys.Open(name)
	if err != nil {
		return size, err
	}
	defer file.Close()
	config, format, err := image.DecodeConfig(file)
	if err != nil {
		return size, err
	}
	if err := render.CheckImageSize(config.Width, config.Height); err != nil {
		return size, err
	}
	if info.Size() < fewestBytes(format, config) {
		return size, errCutOff
	}
	return image.Pt(config.Width, config.Height), nil
}

func (h Header) decode() (Image, error) {
	if size, err := readSize(h.fsys, h.name); err != nil {
		return nil, err
	} else if size != h.size {
		return nil, errors.New("its size has changed since it was opened")
	}
	file, err := h.fsys.Open(h.name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	img, format, err := image.Decode(bufio.NewReader(file))
	if err != nil {
		return nil, err
	}
	if format == "webp" {
		widenRange(img)
	}
	whole := image.Rectangle{Max: h.size}
	if pixels, ok := img.(Image); ok && img.Bounds() == whole {
		return pixels, nil
	}
	canvas := image.NewRGBA(whole) // a GIF's first frame may not fill it
	draw.Draw(canvas, img.Bounds(), img, img.Bounds().Min, draw.Src)
	return canvas, nil
}
