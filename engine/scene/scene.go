package scene

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
)

const (
	// Version is the newest version of the format, which Capture writes.
	Version = 1
	// MaxFileSize is the most bytes in a scene file. The error matches [render.ErrLimit].
	MaxFileSize = 256 << 20
	// MaxPixels is the most pixels that a scene's images and targets may hold at one
	// time, and also the most in the files that are decoded for them. Images that
	// nothing shows do not count. The error matches [render.ErrLimit].
	MaxPixels = 1 << 28
)

var errFileSize = fmt.Errorf("the scene file is %w of %d MiB", render.ErrLimit, MaxFileSize>>20)

// Scene is a parsed scene file. It never changes, so any number of players may
// use it at once.
type Scene struct {
	source
	frames []*frame

	drawableNames, imageNames                 names
	shaderNames, materialNames, geometryNames names
	files                                     []imageFile
	shaders                                   map[name]*render.Shader
	shaderList                                []reference // in the order of the file
	paths                                     []string    // of every file, each time that it is named
	// What does not fit in an edit.
	clips     []drawable.Clip
	shapes    []shape
	cellEdits [][]cellEdit
}

// Open reads a scene file and checks every frame of it. Of the image files it
// reads only the headers. So damaged pixels, and a sub-image that reaches outside
// its image, are left for the [Player] to report. It compiles every shader.
func Open(path string) (*Scene, error) {
	text, err := readText(path, MaxFileSize, errFileSize)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, withoutPath(err))
	}
	return open(source{path, text})
}

func open(src source) (*Scene, error) {
	s, err := parse(src)
	if err != nil {
		return nil, err
	}
	if err := s.checkFiles(); err != nil {
		return nil, err
	}
	// A system of our own judges names, parents and depths, so its rules stand once.
	rehearsal := s.Play(drawable.NewSystem())
	rehearsal.uses = make([]*imageUse, len(s.imageNames.texts))
	for range s.frames {
		if _, err := rehearsal.Step(); err != nil {
			return nil, err
		}
	}
	s.planDecoding()
	if err := s.checkPixels(); err != nil {
		return nil, err
	}
	return s, nil
}

// Files returns the paths of the image and shader files that the scene names.
func (s *Scene) Files() []string { return slices.Compact(slices.Sorted(slices.Values(s.paths))) }

// Frames returns the number of frames, which is at least 1.
func (s *Scene) Frames() int { return len(s.frames) }

// CheckShaders passes each of the scene's shaders to check, such as the OpenGL renderer's
// Compile. It returns the first error, with the shader's place in the file.
func (s *Scene) CheckShaders(check func(*render.Shader) error) error {
	for _, named := range s.shaderList {
		if err := check(s.shaders[named.name]); err != nil {
			return s.errorAt(named.at, err)
		}
	}
	return nil
}

func readText(path string, limit int64, errSize error) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	if info.Size() > limit {
		return nil, errSize
	}
	limited := &io.LimitedReader{R: f, N: limit + 1} // a pipe has no size
	text := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	_, err = text.ReadFrom(transform.NewReader(limited, unicode.BOMOverride(transform.Nop)))
	if limited.N == 0 {
		return nil, errSize
	}
	return text.Bytes(), err
}

// withoutPath returns the cause of a file error, for a message that names the file itself.
func withoutPath(err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return e.Err
	}
	return err
}
