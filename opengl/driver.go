//go:build cgo

package opengl

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// Driver is what an OpenGL implementation says of itself.
type Driver struct{ Vendor, Renderer, Version string }

// Hardware reports whether a GPU does the drawing. Where none does, package
// software is many times faster.
func (d Driver) Hardware() bool {
	name := strings.ToLower(d.Renderer)
	emulators := []string{"llvmpipe", "softpipe", "lavapipe", "swr", "swiftshader", "software", "gdi generic", "basic render"}
	return !slices.ContainsFunc(emulators, func(e string) bool { return strings.Contains(name, e) })
}

func (d Driver) String() string { return fmt.Sprintf("%s, OpenGL %s", d.Renderer, d.Version) }

// binding guards go-gl's function pointers, which the whole process shares.
var binding struct {
	sync.Mutex
	loaded bool
}

func load(procAddress func(name string) unsafe.Pointer) error {
	binding.Lock()
	defer binding.Unlock()
	if binding.loaded {
		return nil
	}
	var err error
	if procAddress != nil {
		err = gl.InitWithProcAddrFunc(procAddress)
	} else {
		err = gl.Init()
	}
	if err != nil {
		return fmt.Errorf("opengl: no OpenGL 3.3 context is current: it lacks %w", err)
	}
	binding.loaded = true
	return nil
}

// currentDriver describes the current context, and refuses one that is too old.
func currentDriver() (Driver, error) {
	if gl.GetString(gl.VERSION) == nil {
		return Driver{}, errors.New("opengl: no context is current on this thread")
	}
	text := func(name uint32) string { return gl.GoStr(gl.GetString(name)) }
	d := Driver{Vendor: text(gl.VENDOR), Renderer: text(gl.RENDERER), Version: text(gl.VERSION)}
	var major, minor int
	if _, err := fmt.Sscanf(d.Version, "%d.%d", &major, &minor); err != nil || major < 3 || major == 3 && minor < 3 {
		return d, fmt.Errorf("opengl: version 3.3 is needed, but the context is %v", d)
	}
	return d, nil
}

func hasExtension(name string) bool {
	for i := range integer(gl.NUM_EXTENSIONS) {
		if gl.GoStr(gl.GetStringi(gl.EXTENSIONS, uint32(i))) == name {
			return true
		}
	}
	return false
}

// integer returns a limit of the driver. It allocates, so frames do not call it.
func integer(name uint32) int {
	var values [2]int32
	gl.GetIntegerv(name, &values[0])
	return int(values[0])
}
