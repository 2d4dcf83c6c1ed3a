// Package imagefile reads PNG, JPEG, GIF, BMP and WebP files.
//
// It goes by a file's contents, not its name, and reads the header first: an
// image over the limits of [render.CheckImageSize] is refused before memory is
// taken. Of a GIF it reads the first frame. A picture with an EXIF orientation
// is turned upright. Every error is an [fs.PathError].
//
// Sizes count the upright pixels. Colour profiles and gamma are ignored, and a WebP must be a still
// picture.
//
// A BMP may be from Windows or OS/2, with 1 to 32 bits a pixel, and plain, run-length or with bit
// masks. Its alpha counts if the file has a mask for it, or a header of version 4 or 5. Pixels that
// runs skip take the palette's first colour. A JPEG, PNG or fax inside a BMP is refused.
package imagefile

import (
	"bufio"
	"bytes"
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
	f, err := open(fsys, name)
	if err != nil {
		return Header{}, explain(name, err)
	}
	defer f.close()
	return Header{fsys, name, f.size()}, nil
}

// Size returns the image's width and height, once it is upright.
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
	case format == "jpeg": // a bit for each block of 8x8, halved for odd subsampling
		return pixels / (2 * 8 * 64)
	case format == "png" && (indexed || config.ColorModel == color.GrayModel):
		return pixels / 8 / densestDeflate
	case format == "png":
		return pixels * 2 / densestDeflate
	}
	return 0 // GIF and WebP have no such bound
}

func (h Header) decode() (Image, error) {
	f, err := open(h.fsys, h.name)
	if err != nil {
		return nil, err
	}
	defer f.close()
	if f.size() != h.size {
		return nil, errors.New("its size has changed since it was opened")
	}
	img, err := f.decode()
	if err != nil {
		return nil, err
	}
	whole := image.Rectangle{Max: f.stored}
	if pixels, ok := img.(Image); ok && img.Bounds() == whole {
		return f.orientation.upright(pixels), nil
	}
	canvas := image.NewRGBA(whole) // a GIF's first frame may not fill it
	draw.Draw(canvas, img.Bounds(), img, img.Bounds().Min, draw.Src)
	return f.orientation.upright(canvas), nil
}

// openFile is a file whose header has been read and is within the limits.
type openFile struct {
	file        fs.File
	stored      image.Point
	orientation orientation
	shortest    int64 // the length below which the file must be cut off
	decode      func() (image.Image, error)
}

func (f *openFile) size() image.Point { return f.orientation.uprightSize(f.stored) }

func (f *openFile) close() { _ = f.file.Close() }

func open(fsys fs.FS, name string) (*openFile, error) {
	if fsys == nil {
		return nil, fs.ErrInvalid
	}
	info, err := fs.Stat(fsys, name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() { // opening a pipe could wait for ever
		return nil, errors.New("not a regular file")
	}
	file, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	f := &openFile{file: file}
	err = f.readHeader()
	if err == nil && info.Size() < f.shortest {
		err = errCutOff
	}
	if err != nil {
		f.close()
		return nil, err
	}
	return f, nil
}

func (f *openFile) readHeader() error {
	seeker, canSeek := f.file.(io.ReadSeeker)
	if !canSeek {
		// Files in a zip archive are like this, and EXIF may lie anywhere in a file.
		data, err := io.ReadAll(f.file)
		if err != nil {
			return err
		}
		seeker = bytes.NewReader(data)
	}
	buffered := bufio.NewReader(seeker)
	if isBMP(buffered) {
		header, err := readBMPHeader(buffered)
		if err != nil {
			return err
		}
		f.stored, f.shortest = image.Pt(header.width, header.height), header.fileLength
		f.decode = func() (image.Image, error) { return header.decode(buffered) }
		return render.CheckImageSize(header.width, header.height)
	}
	config, format, err := image.DecodeConfig(buffered)
	if err != nil {
		return err
	}
	if err := render.CheckImageSize(config.Width, config.Height); err != nil {
		return err
	}
	f.stored, f.shortest = image.Pt(config.Width, config.Height), fewestBytes(format, config)
	f.decode = func() (image.Image, error) {
		img, _, err := image.Decode(seeker)
		if format == "webp" {
			widenRange(img)
		}
		return img, err
	}
	if _, err := seeker.Seek(0, io.SeekStart); err != nil {
		return err
	}
	f.orientation = readOrientation(seeker, format)
	_, err = seeker.Seek(0, io.SeekStart)
	return err
}
