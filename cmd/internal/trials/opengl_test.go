//go:build cgo

package trials

import (
	"testing"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/multiplane2d/multiplane/engine/window"
	"github.com/multiplane2d/multiplane/opengl"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/render/testenv"
)

// countNames counts the objects of one kind. A driver either counts names upward or
// fills gaps, so all of them lie below the newest or not far above it.
func countNames(newest uint32, exists func(uint32) bool) (count int) {
	const farAbove = 1024
	for name := range newest + farAbove {
		if exists(name) {
			count++
		}
	}
	return count
}

// glObjects asks the driver how many objects the current context has, programs apart.
func glObjects() (count int) {
	for _, kind := range []struct {
		generate, remove func(int32, *uint32)
		exists           func(uint32) bool
	}{
		{gl.GenTextures, gl.DeleteTextures, gl.IsTexture},
		{gl.GenBuffers, gl.DeleteBuffers, gl.IsBuffer},
		{gl.GenFramebuffers, gl.DeleteFramebuffers, gl.IsFramebuffer},
		{gl.GenRenderbuffers, gl.DeleteRenderbuffers, gl.IsRenderbuffer},
		{gl.GenVertexArrays, gl.DeleteVertexArrays, gl.IsVertexArray},
	} {
		var newest uint32
		kind.generate(1, &newest)
		kind.remove(1, &newest)
		count += countNames(newest, kind.exists)
	}
	return count
}

func glProgramsAndShaders() int {
	newest := gl.CreateProgram()
	gl.DeleteProgram(newest)
	return countNames(newest, func(name uint32) bool { return gl.IsProgram(name) || gl.IsShader(name) })
}

// newContext makes a context current for the rest of the test.
func newContext(tb testing.TB) {
	context, err := window.NewOffscreenContext()
	if err != nil {
		testenv.Missing(tb, err.Error())
	}
	tb.Cleanup(func() { check(context.Close()) })
}

func TestSoakOpenGL(t *testing.T) {
	newContext(t)
	r := must(opengl.New())
	soak(t, r, true, map[string]gauge{
		"GL objects": {read: glObjects},
		// The second half of the shortest run goes through eight shaders of the game's.
		"GL programs and shaders": {read: glProgramsAndShaders},
		"GL bytes": {read: func() int {
			m := r.Stats().Memory
			return m.Atlas + m.Surfaces + m.Buffers
		}},
	})
	check(r.Close())
	if left := glObjects() + glProgramsAndShaders(); left != 0 {
		t.Errorf("%d GL objects outlive the renderer", left)
	}
}

func openOpenGL(tb testing.TB) render.Renderer {
	newContext(tb)
	return must(opengl.New())
}

func TestScalingOpenGL(t *testing.T) { testScaling(t, openOpenGL) }

func BenchmarkScalingOpenGL(b *testing.B) { benchmarkScaling(b, openOpenGL) }
