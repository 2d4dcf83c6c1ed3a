package scene

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/multiplane2d/multiplane/render"
)

// materialSpec makes a material, or changes parameters of the one of that name.
type materialSpec struct {
	name   reference
	shader reference // at 0 if not given
	params []paramSpec
}

type paramSpec struct {
	name    string
	at      position
	numbers []float64 // nil for an image
	image   reference
}

var errShaderSize = fmt.Errorf("the file is %w of %d KiB", render.ErrLimit, render.MaxShaderBytes>>10)

func (p *parser) shader() (s *render.Shader) {
	const sources = `"glsl" or "file"`
	at := p.beginObject()
	for key := range p.keys {
		read := p.inlineShader
		switch string(key) {
		case "glsl":
		case "file":
			read = p.shaderFile
		default:
			p.unknown(key, "a shader")
		}
		if s != nil {
			p.fail("give only one of %s", sources)
		}
		s = read()
	}
	if s == nil {
		p.failAt(at, "a shader needs %s", sources)
	}
	return s
}

// inlineShader reads a string or, since JSON has none that spans lines, a list of lines.
func (p *parser) inlineShader() *render.Shader {
	at := p.at()
	var glsl strings.Builder
	if p.dec.PeekKind() == '[' {
		separator := ""
		for range p.elements {
			glsl.WriteString(separator)
			glsl.Write(p.text())
			separator = "\n"
		}
	} else if p.expect('"', "a string or an array of lines") {
		glsl.Write(p.text())
	}
	s, err := render.NewShader(glsl.String())
	if err != nil {
		p.failAt(at, "%w", err)
	}
	return s
}

func (p *parser) shaderFile() *render.Shader {
	path := p.filePath()
	if p.err == nil && p.shaderFiles[path] == nil {
		var err error
		p.shaderFiles[path], err = loadShader(path)
		if err != nil {
			p.fail("%s: %w", quoted(path), withoutPath(err))
		}
	}
	return p.shaderFiles[path]
}

func loadShader(path string) (*render.Shader, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() { // opening a pipe may never return
		return nil, errors.New("not a regular file")
	}
	glsl, err := readText(path, render.MaxShaderBytes, errShaderSize)
	if err != nil {
		return nil, err
	}
	return render.NewShader(string(glsl))
}

func (p *parser) material(named reference) materialSpec {
	spec := materialSpec{name: named}
	p.beginObject()
	for key := range p.keys {
		switch string(key) {
		case "shader":
			spec.shader = p.reference(&p.shaderNames)
		case "params":
			p.beginObject()
			for key := range p.keys {
				spec.params = append(spec.params, p.param(string(key)))
			}
		default:
			p.unknown(key, "a material")
		}
	}
	return spec
}

func (p *parser) param(name string) paramSpec {
	spec := paramSpec{name: name, at: p.at()}
	switch p.dec.PeekKind() {
	case '"', 'n':
		spec.image = p.referenceOrNull(&p.imageNames)
	case '[':
		spec.numbers = []float64{}
		for range p.elements {
			spec.numbers = append(spec.numbers, float64(p.float()))
			if len(spec.numbers) > len(render.Vec4{}) {
				p.failAt(spec.at, "a vector has at most 4 numbers")
			}
		}
	default:
		p.expect('0', "a number, an array of numbers or an image's name")
		spec.numbers = []float64{float64(p.float())}
	}
	return spec
}
