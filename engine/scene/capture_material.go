package scene

import (
	"fmt"
	"slices"
	"strings"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
)

// unusableGLSL stands for a material that was released, or whose image was. Nothing has
// its attribute, so frames treat its users as they did: they skip a drawable, which still
// counts in the box that a copy mode fills, and draw a view or a screen without it.
const unusableGLSL = "in float material_or_its_image_was_released;\nvec4 shade(Fragment f) { return f.color; }"

// material writes the field, unless h is zero.
func (c *capture) material(h drawable.Material) {
	c.useMaterial(h)
	if h != (drawable.Material{}) {
		c.key("material").string(h.String())
	}
}

// useMaterial notes that the file has to define h, its shader and its images.
func (c *capture) useMaterial(h drawable.Material) {
	if h == (drawable.Material{}) || !c.materials.add(h) {
		return
	}
	if info, err := c.sys.MaterialInfo(h); err == nil && info.Shader == nil {
		c.err = fmt.Errorf("%v is a command, and a scene file cannot hold Go code", h)
	}
	info := c.usable(h)
	c.shaders.add(info.Shader)
	for _, img := range info.Images {
		if img != (drawable.Image{}) {
			c.nameImage(img)
		}
	}
}

// usable describes h, or returns the zero MaterialInfo if nothing can be drawn with it.
func (c *capture) usable(h drawable.Material) drawable.MaterialInfo {
	info, _ := c.sys.MaterialInfo(h)
	if slices.ContainsFunc(info.Images, func(img drawable.Image) bool {
		_, err := c.sys.ImageInfo(img)
		return err != nil && img != drawable.Image{}
	}) {
		return drawable.MaterialInfo{}
	}
	return info
}

func (c *capture) shaderName(s *render.Shader) string {
	if s == nil {
		return "released"
	}
	return fmt.Sprint("shader ", c.shaders.numbers[s])
}

func (c *capture) defineMaterial(h drawable.Material) {
	info := c.usable(h)
	c.key(h.String()).open('{')
	c.key("shader").string(c.shaderName(info.Shader))
	if len(info.Values) > 0 {
		c.key("params").open('{')
		for i, in := range info.Shader.Params() {
			c.key(in.Name)
			switch in.Size {
			case 0:
				c.imageName(info.Images[i])
			case 1:
				c.float(info.Values[i][0])
			default:
				c.floats(info.Values[i][:in.Size])
			}
		}
		c.close('}')
	}
	c.close('}')
}

func (c *capture) defineShader(s *render.Shader) {
	glsl := unusableGLSL
	if s != nil {
		glsl = strings.ToValidUTF8(s.Source(), "?") // only a comment can be invalid
	}
	c.key(c.shaderName(s)).open('{')
	c.key("glsl").open('[')
	for line := range strings.SplitSeq(glsl, "\n") {
		c.line().string(line)
	}
	c.close(']')
	c.close('}')
}
