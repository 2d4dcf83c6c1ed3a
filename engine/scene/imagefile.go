package scene

import (
	"fmt"
	"image"
	"os"
	"path/filepath"

	"github.com/multiplane2d/multiplane/drawable/imagefile"
)

// imageFile is a file that one or more images take their pixels from.
type imageFile struct {
	path      string
	at        position // where it is first named
	header    imagefile.Header
	lastFrame int // that needs its pixels
}

// checkFiles reads each image file's header, and checks what is cut from it.
func (s *Scene) checkFiles() error {
	for i := range s.files {
		f := &s.files[i]
		if err := f.readHeader(); err != nil {
			return s.errorAt(f.at, err)
		}
	}
	for i := range s.frames {
		for spec := range s.frames[i].specs {
			if spec.kind != fromFile {
				continue
			}
			f := &s.files[spec.file]
			if spec.rectAt == 0 {
				spec.rect.Max = f.header.Size()
			} else if !spec.rect.In(image.Rectangle{Max: f.header.Size()}) {
				return s.errorAt(spec.rectAt, fmt.Errorf("it reaches outside %s, which is %dx%d", quoted(f.path), f.header.Size().X, f.header.Size().Y))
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

func (f *imageFile) readHeader() (err error) {
	f.header, err = imagefile.ReadHeader(os.DirFS(filepath.Dir(f.path)), filepath.Base(f.path))
	return f.named(err)
}

func (f *imageFile) decode() (imagefile.Image, error) {
	pixels, err := f.header.Decode()
	return pixels, f.named(err)
}

// named puts the file's whole path in place of its last part.
func (f *imageFile) named(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", quoted(f.path), withoutPath(err))
}
