//go:build cgo

package main

import (
	"errors"
	"fmt"
	"image"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/multiplane2d/multiplane/render"
)

type contender interface {
	Draw(*render.Frame) (render.Stats, error)
	Read(*image.RGBA) error
}

// bareDriver draws a gallery's stage with the least that OpenGL needs: one triangle, plain
// textures and plain uniforms. It has none of our renderer's costs, so it is the harder peer.
type bareDriver struct {
	program, framebuffer, vertices uint32
	textures                       []uint32
}

const bareVertex = `#version 330 core
void main() { gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, 0, 1); }`

// A stage has one small picture for all its parameters. The driver resolves the choice as it compiles.
const bareFragment = `#version 330 core
uniform sampler2D large, small;
struct Image { ivec2 size; bool isSource; };
struct Fragment { vec4 color; vec2 uv, position; Image source; float scale; };
vec4 texel(Image from, ivec2 at) {
	at = clamp(at, ivec2(0), from.size - 1);
	return from.isSource ? texelFetch(large, at, 0) : texelFetch(small, at, 0);
}
vec4 smoothTexel(Image from, vec2 uv) {
	return from.isSource ? textureLod(large, uv / from.size, 0) : textureLod(small, uv / from.size, 0);
}
%s
out vec4 shaded;
void main() {
	%s
	Image source = Image(textureSize(large, 0), true);
	shaded = clamp(shade(Fragment(texelFetch(large, ivec2(gl_FragCoord.xy), 0), gl_FragCoord.xy, gl_FragCoord.xy, source, 1.0)), 0.0, 1.0);
	shaded = min(shaded, shaded.a);
}`

func (b *bareDriver) link(s *render.Shader) error {
	var declarations, starts string
	for _, in := range s.Params() {
		if in.Size > 0 {
			declarations += fmt.Sprintf("uniform %s %s;\n", in.Type(), in.Identifier())
			continue
		}
		declarations += fmt.Sprintf("Image %s;\n", in.Identifier())
		starts += fmt.Sprintf("%s = Image(textureSize(small, 0), false);\n", in.Identifier())
	}
	b.program = gl.CreateProgram()
	for stage, source := range map[uint32]string{gl.VERTEX_SHADER: bareVertex, gl.FRAGMENT_SHADER: fmt.Sprintf(bareFragment, declarations+s.Body(), starts)} {
		shader := gl.CreateShader(stage)
		text, free := gl.Strs(source + "\x00")
		gl.ShaderSource(shader, 1, text, nil)
		free()
		gl.CompileShader(shader)
		gl.AttachShader(b.program, shader)
		gl.DeleteShader(shader)
	}
	gl.LinkProgram(b.program)
	var linked int32
	gl.GetProgramiv(b.program, gl.LINK_STATUS, &linked)
	if linked == gl.FALSE {
		return errors.New("the driver refuses the bare program")
	}
	return nil
}

func (b *bareDriver) addTexture(img *render.Image) uint32 {
	var texture uint32
	gl.GenTextures(1, &texture)
	gl.BindTexture(gl.TEXTURE_2D, texture)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, int32(img.Width), int32(img.Height), 0, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(render.Bytes(img.Pix)))
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE)
	b.textures = append(b.textures, texture)
	return texture
}

// start sets up what does not change between a stage's frames. The textures are the large picture, any small ones, and the screen.
func (b *bareDriver) start(f *render.Frame) error {
	if err := gl.Init(); err != nil {
		return err
	}
	sprite := f.Screen().Batches[0].Quads[0]
	material, source := &f.Materials[f.Details[sprite].Material], &f.Images[f.Quads[sprite].Image]
	if err := b.link(material.Shader); err != nil {
		return err
	}
	gl.UseProgram(b.program)
	location := func(name string) int32 { return gl.GetUniformLocation(b.program, gl.Str(name+"\x00")) }
	gl.Uniform1i(location("small"), 1)
	b.addTexture(source)
	for i, in := range material.Shader.Params() {
		if p := material.Params[i]; in.Size == 0 {
			b.addTexture(&f.Images[p.Image])
		} else {
			[]func(int32, int32, *float32){gl.Uniform1fv, gl.Uniform2fv, gl.Uniform3fv, gl.Uniform4fv}[in.Size-1](location(in.Identifier()), 1, &p.Value[0])
		}
	}
	gl.GenVertexArrays(1, &b.vertices)
	gl.GenFramebuffers(1, &b.framebuffer)
	gl.BindFramebuffer(gl.FRAMEBUFFER, b.framebuffer)
	gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, b.addTexture(source), 0)
	return nil
}

func (b *bareDriver) Draw(f *render.Frame) (render.Stats, error) {
	if b.program == 0 {
		if err := b.start(f); err != nil {
			return render.Stats{}, err
		}
	}
	gl.UseProgram(b.program)
	gl.BindFramebuffer(gl.FRAMEBUFFER, b.framebuffer)
	gl.BindVertexArray(b.vertices)
	for unit, texture := range b.textures[:len(b.textures)-1] {
		gl.ActiveTexture(gl.TEXTURE0 + uint32(unit))
		gl.BindTexture(gl.TEXTURE_2D, texture)
	}
	gl.Viewport(0, 0, width, height)
	red, green, blue, alpha := f.Screen().Background.Channels()
	gl.ClearColor(float32(red)/255, float32(green)/255, float32(blue)/255, float32(alpha)/255)
	gl.Clear(gl.COLOR_BUFFER_BIT)
	gl.Enable(gl.BLEND)
	gl.BlendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA)
	gl.DrawArrays(gl.TRIANGLES, 0, 3)
	return render.Stats{DrawCalls: 1}, nil
}

func (b *bareDriver) Read(dst *image.RGBA) error {
	gl.BindFramebuffer(gl.FRAMEBUFFER, b.framebuffer)
	gl.ReadPixels(0, 0, int32(dst.Rect.Dx()), int32(dst.Rect.Dy()), gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(dst.Pix))
	return nil
}

func (b *bareDriver) Close() {
	if b.program == 0 {
		return
	}
	gl.DeleteProgram(b.program)
	gl.DeleteFramebuffers(1, &b.framebuffer)
	gl.DeleteVertexArrays(1, &b.vertices)
	for _, texture := range b.textures {
		gl.DeleteTextures(1, &texture)
	}
}
