package scene

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/render/safefile"
)

// imageFolder holds the PNG files of a capture. Each is named after its contents,
// so saving never spoils a file that an earlier capture needs.
type imageFolder struct {
	name, path string
	buffers    encoderBuffers

	mu      sync.Mutex // guards the fields below, and the system
	claimed map[string]bool
	created []string // what was not there before, the folder first
}

// encoderBuffers is a [png.EncoderBufferPool]. Without it each image takes over a megabyte, however small it is.
type encoderBuffers struct{ pool sync.Pool }

func (b *encoderBuffers) Get() *png.EncoderBuffer {
	buffer, _ := b.pool.Get().(*png.EncoderBuffer)
	return buffer
}

func (b *encoderBuffers) Put(buffer *png.EncoderBuffer) { b.pool.Put(buffer) }

func newImageFolder(scenePath string) *imageFolder {
	stem := strings.TrimSuffix(filepath.Base(scenePath), filepath.Ext(scenePath))
	// The name has to be valid JSON, and the reader takes a backslash for a separator.
	name := strings.ReplaceAll(strings.ToValidUTF8(stem, "_"), `\`, "_") + ".images"
	return &imageFolder{name: name, path: filepath.Join(filepath.Dir(scenePath), name), claimed: map[string]bool{}}
}

// save returns the file of each image, from the scene's folder, or "" for one that
// has no pixels of its own.
func (f *imageFolder) save(sys *drawable.System, images []drawable.Image) ([]string, error) {
	files := make([]string, len(images))
	return files, inParallel(len(images), func(i int) error {
		pixels := f.ownPixels(sys, images[i])
		if pixels == nil {
			return nil
		}
		var data bytes.Buffer
		if err := (&png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: &f.buffers}).Encode(&data, render.Straighten(pixels)); err != nil {
			return err
		}
		sum := sha256.Sum256(data.Bytes())
		name := fmt.Sprintf("%x.png", sum[:12])
		files[i] = f.name + "/" + name
		path := filepath.Join(f.path, name)
		if first, err := f.claim(path); !first || err != nil {
			return err
		}
		return safefile.Write(context.Background(), safefile.File{Path: path, Data: data.Bytes()})
	})
}

func (f *imageFolder) ownPixels(sys *drawable.System, h drawable.Image) *image.RGBA {
	f.mu.Lock()
	defer f.mu.Unlock()
	if info, _ := sys.ImageInfo(h); info.Whole != h || info.Rect.Empty() {
		return nil
	}
	pixels, _ := sys.Pixels(h) // nil for a render target
	return pixels
}

// claim makes ready to write a file, and reports whether it is the first to ask.
func (f *imageFolder) claim(path string) (first bool, err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.claimed[path] {
		return false, nil
	}
	f.claimed[path] = true
	if err := os.Mkdir(f.path, 0o777); err == nil {
		f.created = append(f.created, f.path)
	} else if !errors.Is(err, fs.ErrExist) {
		return true, err
	}
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		f.created = append(f.created, path)
	}
	return true, nil
}

// undo removes what save added.
func (f *imageFolder) undo() {
	for _, path := range slices.Backward(f.created) {
		_ = os.Remove(path) // the error that led here is the one to report
	}
}
