//go:build cgo

package opengl_test

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"strings"
	"testing"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/opengl"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software"
)

// channelSetter returns a shader that sets one channel to a parameter.
func channelSetter(t testing.TB, channel int) *render.Shader {
	t.Helper()
	glsl := fmt.Sprintf("uniform float level;\nvec4 shade(Fragment f) { f.color[%d] = level; return f.color; }", channel)
	shader, err := render.NewShader(glsl)
	check(t, err)
	return shader
}

// widgets adds 1,000 groups that touch, each of three overlapping parts with three
// shaders and parameters of its own.
func (s *stage) widgets(flatten bool) {
	shaders, part := [3]*render.Shader{channelSetter(s.t, 0), channelSetter(s.t, 1), channelSetter(s.t, 2)}, s.image(11, 9)
	s.add(drawable.Props{Image: s.image(s.screen.Width, s.screen.Height)})
	for i := range 1000 {
		widget := s.AcquireGroup()
		check(s.t, s.Set(widget, drawable.Props{X: float64(i % 40 * 13), Y: float64(i / 40 * 11)}))
		check(s.t, s.SetGroup(widget, drawable.Group{Flatten: flatten}))
		for k, shader := range shaders {
			m, err := s.AddMaterial(shader)
			id := s.add(drawable.Props{Image: part, X: float64(k), Y: float64(k)})
			check(s.t, errors.Join(err, s.SetParent(id, widget), s.SetMaterial(id, m), s.SetParam(m, "level", float64(i%256)/255)))
		}
	}
}

func TestShadedWidgetsTakeFourCalls(t *testing.T) {
	for _, c := range []struct {
		flatten, keepOrder bool
		calls              int
	}{{false, false, 4}, {true, false, 4}, {true, true, 3001}} {
		s := newStage(t, opengl.Options{KeepOrder: c.keepOrder}, 40*13, 25*11)
		s.widgets(c.flatten)
		if got := s.drawLike(0); got.Breaks != (opengl.Breaks{Shader: c.calls - 1}) {
			t.Errorf("%+v: %+v", c, got)
		}
	}
}

// Two rotated widgets whose boxes overlap cannot be regrouped, unless they come with the promise.
func TestFlattenIsTakenAtItsWord(t *testing.T) {
	for flatten, calls := range map[bool]int{false: 4, true: 2} {
		s := newStage(t, opengl.Options{}, 100, 100)
		shaders, bar := [2]*render.Shader{channelSetter(t, 0), channelSetter(t, 1)}, s.image(80, 6)
		for i := range 2 {
			widget := s.AcquireGroup()
			check(t, errors.Join(s.Set(widget, drawable.Props{X: float64(10 + 20*i), Rotation: 45}), s.SetGroup(widget, drawable.Group{Flatten: flatten})))
			for k, shader := range shaders {
				m, err := s.AddMaterial(shader)
				id := s.add(drawable.Props{Image: bar, Y: float64(2 * k)})
				check(t, errors.Join(err, s.SetParent(id, widget), s.SetMaterial(id, m)))
			}
		}
		if got := s.drawLike(0); got.DrawCalls != calls {
			t.Errorf("flatten %v: %d calls, want %d", flatten, got.DrawCalls, calls)
		}
	}
}

func TestDerivativesNeedOpenGL(t *testing.T) {
	s := newStage(t, opengl.Options{}, 8, 8)
	shader, err := render.NewShader("vec4 shade(Fragment f) { return vec4(dFdx(f.position), fwidth(f.position.y), 1); }")
	check(t, err)
	check(t, s.r.Compile(shader))
	m, err := s.AddMaterial(shader)
	check(t, errors.Join(err, s.SetMaterial(s.add(drawable.Props{Image: s.image(8, 8)}), m)))
	f, err := s.Frame(s.screen)
	check(t, err)
	got, err := render.Screenshot(s.r, f)
	check(t, err)
	if want := (color.RGBA{R: 255, B: 255, A: 255}); got.RGBAAt(3, 3) != want {
		t.Errorf("the pixel is %v, want %v", got.RGBAAt(3, 3), want)
	}
	if _, err := software.New().Draw(f); !errors.Is(err, render.ErrUnsupported) || !strings.Contains(err.Error(), "glsl") {
		t.Errorf("software said %v of a shader with derivatives", err)
	}
}

func TestReleasedShadersAreDeleted(t *testing.T) {
	s := newStage(t, opengl.Options{}, 8, 8)
	id := s.add(drawable.Props{Image: s.image(4, 4)})
	programs := func() (n int) {
		for name := range uint32(200) {
			if gl.IsProgram(name) {
				n++
			}
		}
		return n
	}
	s.draw()
	before := programs()
	for range 3 {
		m, err := s.AddMaterial(channelSetter(t, 0))
		check(t, errors.Join(err, s.SetMaterial(id, m)))
		s.draw()
		if programs() != before+1 {
			t.Errorf("%d programs with one shader, and %d with none", programs(), before)
		}
		check(t, s.ReleaseMaterial(m))
	}
}

func TestCommandsRunInOrderInEveryFrame(t *testing.T) {
	for _, o := range []opengl.Options{{}, tiny} {
		s := newStage(t, o, 160, 120)
		below, above := s.noise(160, 120), s.noise(20, 20)
		for z, img := range []image.Image{below, above} {
			h, err := s.AddImage(img)
			check(t, err)
			s.add(drawable.Props{Image: h, X: float64(80 * z), Y: float64(50 * z), Z: float64(2 * z)})
		}
		var level uint8
		m, err := s.AddCommand(func(bounds image.Rectangle) {
			var viewport [4]int32
			gl.GetIntegerv(gl.VIEWPORT, &viewport[0])
			if bounds != image.Rect(70, 40, 130, 60) || viewport[2] != 60 || viewport[3] != 20 {
				t.Errorf("the bounds are %v and the viewport is %v", bounds, viewport)
			}
			gl.ClearColor(float32(level)/255, 0, 0, 1)
			gl.Clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT)
			// It leaves a mess.
			gl.Disable(gl.SCISSOR_TEST)
			gl.Enable(gl.DEPTH_TEST)
			gl.DepthFunc(gl.NEVER)
			gl.ColorMask(false, false, false, false)
			gl.Viewport(0, 0, 1, 1)
			gl.BindTexture(gl.TEXTURE_2D_ARRAY, 0)
		})
		check(t, err)
		group, id := s.AcquireGroup(), s.add(drawable.Props{X: 70, Y: 40})
		check(t, errors.Join(s.Set(group, drawable.Props{Z: 1}), s.SetGroup(group, drawable.Group{Clip: drawable.ClipTo(0, 0, 120, 120)}),
			s.SetParent(id, group), s.SetShape(id, drawable.Rect{Width: 60, Height: 20}), s.SetMaterial(id, m)))
		for level = 50; level < 200; level += 50 {
			if got := s.draw(); o.MaxTextureSide == 0 && (got.Commands != 1 || got.Breaks != opengl.Breaks{Command: 1}) {
				t.Errorf("%+v, want the command to run once, between two calls", got)
			}
			draw.Draw(below, image.Rect(70, 40, 120, 60), image.NewUniform(color.RGBA{R: level, A: 255}), image.Point{}, draw.Src)
			draw.Draw(below, above.Rect.Add(image.Pt(80, 50)), above, image.Point{}, draw.Src)
			got := image.NewRGBA(s.frame.Region)
			check(t, s.r.Read(got))
			compare(t, got, below, 0)
		}
		if _, err := software.New().Draw(s.frame); !errors.Is(err, render.ErrUnsupported) || !strings.Contains(err.Error(), "commands") {
			t.Errorf("software said %v of a command", err)
		}
	}
}

func TestAMarginPastTheScreenKeepsPositions(t *testing.T) {
	s := newStage(t, opengl.Options{}, 60, 40)
	material := func(glsl string) drawable.Material {
		shader, err := render.NewShader(glsl)
		check(t, err)
		m, err := s.AddMaterial(shader)
		check(t, err)
		return m
	}
	group, child := s.AcquireGroup(), s.add(drawable.Props{Image: s.image(40, 40), X: -20, Y: -15})
	check(t, errors.Join(s.Set(group, drawable.Props{}), s.SetParent(child, group), s.SetGroup(group, drawable.Group{Margin: 10}),
		s.SetMaterial(child, material("vec4 shade(Fragment f) { return vec4((floor(f.position) + 100.0) / 255.0, 0, 1); }")),
		s.SetMaterial(group, material("vec4 shade(Fragment f) { return texel(f.source, ivec2(f.uv) - 8); }"))))
	s.drawLike(0)
	got := image.NewRGBA(image.Rect(0, 0, 1, 1))
	check(t, s.r.Read(got))
	if want := (color.RGBA{R: 92, G: 92, A: 255}); got.RGBAAt(0, 0) != want {
		t.Errorf("the first pixel is %v, want %v, which was shaded at (-8, -8)", got.RGBAAt(0, 0), want)
	}
}
