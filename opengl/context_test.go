//go:build cgo

package opengl_test

import (
	"errors"
	"image"
	"image/color"
	"image/draw"
	"maps"
	"runtime"
	"strings"
	"testing"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/opengl"
	"github.com/multiplane2d/multiplane/render"
)

func generate(gen func(int32, *uint32)) (name uint32) {
	gen(1, &name)
	return name
}

// newFramebuffer returns a bound framebuffer that holds a grey.
func newFramebuffer(size image.Point) uint32 {
	framebuffer, storage := generate(gl.GenFramebuffers), generate(gl.GenRenderbuffers)
	gl.BindRenderbuffer(gl.RENDERBUFFER, storage)
	gl.RenderbufferStorage(gl.RENDERBUFFER, gl.RGBA8, int32(size.X), int32(size.Y))
	gl.BindFramebuffer(gl.FRAMEBUFFER, framebuffer)
	gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, storage)
	gl.ClearColor(0.2, 0.2, 0.2, 1)
	gl.Clear(gl.COLOR_BUFFER_BIT)
	return framebuffer
}

func TestPresent(t *testing.T) {
	size := image.Pt(250, 170)
	for name, out := range map[string]opengl.Output{
		"stretched":  {},
		"as it is":   {Rect: image.Rect(7, 3, 107, 73)},
		"with bars":  {Rect: image.Rect(25, 15, 225, 155), Clear: true},
		"shrunk":     {Rect: image.Rect(1, 2, 51, 33), Over: true},
		"very large": {Rect: image.Rect(-20900, -29700, 11867, 3067)},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, opengl.Options{MaxTextureSide: 64}, 100, 70)
			s.screen.Background = color.NRGBA{}
			s.scatter(60, render.Normal)
			s.draw()
			picture, want, got := image.NewRGBA(s.frame.Region), image.NewRGBA(image.Rectangle{Max: size}), image.NewRGBA(image.Rectangle{Max: size})
			check(t, s.r.Read(picture))
			out.Framebuffer, out.Size = newFramebuffer(size), size
			check(t, s.r.Present(out))
			for y := range size.Y {
				gl.ReadPixels(0, int32(size.Y-1-y), int32(size.X), 1, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(got.Pix[y*got.Stride:]))
			}

			below, to := color.Gray{Y: 51}, out.Rect
			if out.Clear {
				below.Y = 0
			}
			if to.Empty() {
				to.Max = size
			}
			draw.Draw(want, want.Rect, image.NewUniform(below), image.Point{}, draw.Src)
			for i := range size.X * size.Y {
				at := image.Pt(i%size.X, i/size.X)
				c := picture.RGBAAt((2*(at.X-to.Min.X)+1)*100/(2*to.Dx()), (2*(at.Y-to.Min.Y)+1)*70/(2*to.Dy()))
				if at.In(to) && (c.A > 0 || !out.Over) {
					want.SetRGBA(at.X, at.Y, c)
				}
			}
			compare(t, got, want, 0)
		})
	}
}

var (
	hostileSwitches = []uint32{
		gl.BLEND, gl.SCISSOR_TEST, gl.DEPTH_TEST, gl.STENCIL_TEST, gl.CULL_FACE, gl.RASTERIZER_DISCARD,
		gl.COLOR_LOGIC_OP, gl.FRAMEBUFFER_SRGB, gl.POLYGON_OFFSET_FILL, gl.DITHER, gl.CLIP_DISTANCE0, gl.PRIMITIVE_RESTART,
	}
	hostileLayouts = []uint32{
		gl.UNPACK_ROW_LENGTH, gl.UNPACK_SKIP_PIXELS, gl.UNPACK_SKIP_ROWS, gl.UNPACK_SKIP_IMAGES, gl.UNPACK_ALIGNMENT,
		gl.PACK_ROW_LENGTH, gl.PACK_SKIP_PIXELS, gl.PACK_SKIP_ROWS, gl.PACK_ALIGNMENT,
	}
)

// disturb leaves the context as another library might.
func disturb() {
	for _, name := range hostileSwitches {
		gl.Enable(name)
	}
	for _, name := range hostileLayouts {
		gl.PixelStorei(name, 8)
	}
	for _, target := range []uint32{gl.ARRAY_BUFFER, gl.PIXEL_PACK_BUFFER, gl.PIXEL_UNPACK_BUFFER, gl.COPY_READ_BUFFER, gl.COPY_WRITE_BUFFER} {
		gl.BindBuffer(target, generate(gl.GenBuffers))
	}
	for unit := range uint32(16) {
		gl.ActiveTexture(gl.TEXTURE0 + unit)
		gl.BindSampler(unit, generate(gl.GenSamplers))
		for _, target := range []uint32{gl.TEXTURE_2D, gl.TEXTURE_2D_ARRAY, gl.TEXTURE_BUFFER} {
			gl.BindTexture(target, generate(gl.GenTextures))
		}
	}
	gl.BindVertexArray(generate(gl.GenVertexArrays))
	gl.Viewport(1, 2, 3, 4)
	gl.Scissor(5, 6, 7, 8)
	gl.CullFace(gl.FRONT_AND_BACK)
	gl.PolygonMode(gl.FRONT_AND_BACK, gl.LINE)
	gl.ColorMask(false, true, false, true)
	gl.BlendEquationSeparate(gl.MIN, gl.FUNC_SUBTRACT)
	gl.BlendFuncSeparate(gl.DST_COLOR, gl.SRC_COLOR, gl.SRC_ALPHA, gl.DST_ALPHA)
	gl.DepthMask(false)
	gl.DepthFunc(gl.NEVER)
	gl.DepthRange(1, 1)
}

func observe() map[[2]uint32][4]float32 {
	seen := map[[2]uint32][4]float32{}
	get := func(unit uint32, names ...uint32) {
		for _, name := range names {
			var value [4]float32
			gl.GetFloatv(name, &value[0])
			seen[[2]uint32{unit, name}] = value
		}
	}
	get(0, hostileSwitches...)
	get(0, hostileLayouts...)
	get(0, gl.ACTIVE_TEXTURE, gl.ARRAY_BUFFER_BINDING, gl.PIXEL_PACK_BUFFER_BINDING, gl.PIXEL_UNPACK_BUFFER_BINDING,
		gl.COPY_READ_BUFFER, gl.COPY_WRITE_BUFFER, gl.VERTEX_ARRAY_BINDING, gl.CURRENT_PROGRAM, gl.DRAW_FRAMEBUFFER_BINDING,
		gl.READ_FRAMEBUFFER_BINDING, gl.RENDERBUFFER_BINDING, gl.VIEWPORT, gl.SCISSOR_BOX, gl.POLYGON_MODE, gl.COLOR_WRITEMASK,
		gl.COLOR_CLEAR_VALUE, gl.BLEND_EQUATION_RGB, gl.BLEND_EQUATION_ALPHA, gl.BLEND_SRC_RGB, gl.BLEND_DST_RGB,
		gl.BLEND_SRC_ALPHA, gl.BLEND_DST_ALPHA, gl.DEPTH_WRITEMASK, gl.DEPTH_FUNC, gl.DEPTH_RANGE)
	for unit := range uint32(16) {
		gl.ActiveTexture(gl.TEXTURE0 + unit)
		get(unit, gl.SAMPLER_BINDING, gl.TEXTURE_BINDING_2D, gl.TEXTURE_BINDING_2D_ARRAY, gl.TEXTURE_BINDING_BUFFER)
	}
	return seen
}

func TestTheCallersStateIsLeftAsFound(t *testing.T) {
	s := newStage(t, opengl.Options{}, 1280, 400)
	out := opengl.Output{Size: image.Pt(40, 30), Clear: true}
	out.Framebuffer = newFramebuffer(out.Size)
	disturb()
	want := observe()

	ids := s.scatter(80, render.Normal, render.Add, render.Darken)
	group := s.AcquireGroup()
	check(t, s.Set(group, drawable.Props{Blend: render.Screen}))
	check(t, s.SetParent(ids[0], group))
	for range 2 {
		s.drawLike(2)
		check(t, s.r.Present(out))
		for _, id := range ids {
			s.edit(id, nudge)
		}
	}
	check(t, s.r.Close())
	if got := observe(); !maps.Equal(got, want) {
		maps.DeleteFunc(got, func(name [2]uint32, value [4]float32) bool { return want[name] == value })
		t.Errorf("changed: %v", got)
	}
}

// Outside a browser, Exclusive promises only that nobody needs the state back.
func TestAnExclusiveRendererTrustsNoState(t *testing.T) {
	s := newStage(t, opengl.Options{Exclusive: true}, 100, 70)
	s.scatter(30, render.Normal)
	for range 2 {
		s.drawLike(0)
		disturb()
		s.screen.Background.R++
	}
}

func TestALostContext(t *testing.T) {
	first := newContext(t)
	s := newStage(t, opengl.Options{}, 100, 80)
	s.scatter(50, render.Normal)
	check(t, first.MakeCurrent())
	var err error
	s.r, err = opengl.New()
	check(t, err)
	s.drawLike(0)

	check(t, first.Close())
	newContext(t)
	_, err = s.r.Draw(s.frame)
	for _, err := range []error{err, s.r.Read(image.NewRGBA(s.frame.Region)), s.r.Present(opengl.Output{})} {
		if !errors.Is(err, opengl.ErrContextLost) {
			t.Errorf("got %v, want ErrContextLost", err)
		}
	}
	check(t, s.r.Reset())
	s.drawLike(0)
	check(t, s.r.Close())
}

func TestNoContext(t *testing.T) {
	newContext(t)
	refusal := make(chan error)
	go func() {
		runtime.LockOSThread()
		_, err := opengl.New()
		refusal <- err
	}()
	if err := <-refusal; err == nil || !strings.Contains(err.Error(), "context is current") {
		t.Errorf("got %v", err)
	}
}

func TestBadArguments(t *testing.T) {
	s := newStage(t, opengl.Options{}, 10, 10)
	check(t, s.r.Present(opengl.Output{Size: image.Pt(1, 1)})) // nothing is drawn yet
	s.draw()
	refusal := func(o opengl.Options) error {
		_, err := o.New()
		return err
	}
	for want, err := range map[string]error{
		"budget -1":         refusal(opengl.Options{TextureBudget: -1}),
		"limit of 8":        refusal(opengl.Options{MaxTextureSide: 8}),
		"limit of -5":       refusal(opengl.Options{MaxBufferTexels: -5}),
		"into 399 bytes":    s.r.Read(&image.RGBA{Pix: make([]byte, 399), Stride: 40, Rect: s.frame.Region}),
		"none of that name": s.r.Present(opengl.Output{Framebuffer: 999}),
		"over the limit":    s.r.Present(opengl.Output{Size: image.Pt(1<<20, 1)}),
		"negative":          s.r.Present(opengl.Output{Size: image.Pt(-1, 1)}),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestHardware(t *testing.T) {
	for name, want := range map[string]bool{
		"llvmpipe (LLVM 15.0.6, 256 bits)":      false,
		"softpipe":                              false,
		"SWR (LLVM 7.0, 256 bits)":              false,
		"Apple Software Renderer":               false,
		"D3D12 (Microsoft Basic Render Driver)": false,
		"NVIDIA GeForce RTX 3060/PCIe/SSE2":     true,
		"AMD Radeon RX 6600 (LLVM 15.0.6)":      true,
	} {
		if got := (opengl.Driver{Renderer: name}).Hardware(); got != want {
			t.Errorf("%s: Hardware is %v", name, got)
		}
	}
}
