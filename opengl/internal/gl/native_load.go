//go:build cgo

package gl

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"sync"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// Context calls whichever context is current, which must be the one that it was opened in.
//
// OpenGL ES has the same functions under the same names, as far as they are used here. So one
// go-gl package serves both, and a build compiles no second one.
type Context struct {
	info   Info
	robust bool // the driver reports resets
	reset  bool // it has reported one

	vertexArray Object
	marker      int32
	staging     Object // the buffer that uploads go through

	// These take what GL writes and reads, since a local that is passed to it would be allocated.
	ints    [4]int32
	floats  [4]float32
	doubles [2]float64
	bools   [4]bool
	name    uint32
}

// loader guards go-gl's function pointers, which the whole process shares.
var loader struct {
	sync.Mutex
	loaded, partly bool
}

// load finds the functions, and returns false if some that only desktop OpenGL has are missing.
func load(procAddress func(name string) unsafe.Pointer) (complete bool, err error) {
	loader.Lock()
	defer loader.Unlock()
	if loader.loaded && (!loader.partly || procAddress == nil) {
		return !loader.partly, nil
	}
	if procAddress == nil {
		err = gl.Init()
		loader.loaded = err == nil
		return true, err
	}
	for _, name := range []string{"glGetString", "glGetError"} {
		if procAddress(name) == nil {
			return false, errors.New(name)
		}
	}
	// A library of OpenGL ES lacks functions that go-gl insists on. They are never called in
	// such a context, so a harmless one stands in.
	loader.partly = gl.InitWithProcAddrFunc(procAddress) != nil
	if loader.partly {
		standIn := procAddress("glGetError")
		err = gl.InitWithProcAddrFunc(func(name string) unsafe.Pointer {
			if address := procAddress(name); address != nil {
				return address
			}
			return standIn
		})
	}
	loader.loaded = err == nil
	return !loader.partly, err
}

// Open returns the current context, and refuses one that is too old. ProcAddress may be nil.
func Open(procAddress func(name string) unsafe.Pointer) (*Context, error) {
	complete, err := load(procAddress)
	if err != nil {
		return nil, fmt.Errorf("no OpenGL 3.3 or ES 3.0 context is current: it lacks %w", err)
	}
	if gl.GetString(gl.VERSION) == nil {
		return nil, errors.New("no context is current on this thread")
	}
	text := func(name Enum) string { return gl.GoStr(gl.GetString(name)) }
	c := &Context{info: Info{Vendor: text(gl.VENDOR), Renderer: text(gl.RENDERER), Version: text(gl.VERSION)}}
	number, es := strings.CutPrefix(c.info.Version, "OpenGL ES ")
	c.info.ES = es
	var major, minor int
	_, _ = fmt.Sscanf(number, "%d.%d", &major, &minor) // What cannot be read is too old.
	if major < 3 || !es && (major == 3 && minor < 3 || !complete) {
		return nil, fmt.Errorf("version 3.3 or ES 3.0 is needed, but %s has %s", c.info.Renderer, c.info.Version)
	}
	if es {
		c.robust = c.hasExtension("GL_KHR_robustness")
	} else {
		c.robust = c.hasExtension("GL_ARB_robustness")
	}
	c.mark()
	return c, nil
}

func (c *Context) hasExtension(name string) bool {
	for i := range c.Integer(gl.NUM_EXTENSIONS) {
		if gl.GoStr(gl.GetStringi(gl.EXTENSIONS, uint32(i))) == name {
			return true
		}
	}
	return false
}

// markedAttribute is the vertex attribute whose divisor holds the marker. It is never enabled.
const markedAttribute = 15

// mark makes our vertex array, and stores a random number in it.
func (c *Context) mark() {
	c.vertexArray, c.marker = c.Create(VertexArray), 1+rand.Int32N(math.MaxInt32)
	defer gl.BindVertexArray(c.object(VERTEX_ARRAY_BINDING))
	gl.BindVertexArray(c.vertexArray)
	gl.VertexAttribDivisor(markedAttribute, uint32(c.marker))
}

// Usable reports whether the context is current and has not been reset.
func (c *Context) Usable() bool {
	// A driver reports a reset only while it lasts.
	c.reset = c.reset || c.robust && c.resetStatus() != NO_ERROR
	if c.reset || !gl.IsVertexArray(c.vertexArray) {
		return false
	}
	// Another context may have a vertex array of the same name, but not with the marker.
	// Contexts never share vertex arrays, and reading one does not wait for the GPU.
	defer gl.BindVertexArray(c.object(VERTEX_ARRAY_BINDING))
	gl.BindVertexArray(c.vertexArray)
	gl.GetVertexAttribiv(markedAttribute, gl.VERTEX_ATTRIB_ARRAY_DIVISOR, &c.ints[0])
	return c.ints[0] == c.marker
}

func (c *Context) resetStatus() Enum {
	if c.info.ES {
		return gl.GetGraphicsResetStatusKHR()
	}
	return gl.GetGraphicsResetStatusARB()
}

// Claim notes that the caller is about to use the context. It returns true if the context is known
// to have been used by nobody else since the last Claim, which only a browser can say.
func (c *Context) Claim() bool { return false }

// KeepsState reports whether Claim ever returns true.
const KeepsState = false

// MostWrites is the most stretches of one table to send. Each is a copy on the GPU.
const MostWrites = 128

// Close deletes the context's own objects, unless they went with it.
func (c *Context) Close() {
	if c.Usable() {
		c.Delete(Buffer, c.staging)
		c.Delete(VertexArray, c.vertexArray)
	}
}
