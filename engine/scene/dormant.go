package scene

import (
	"strings"
	"unicode"

	"github.com/multiplane2d/multiplane/render"
)

// dormantUniforms finds the uniforms that a shader's text declares and that #if leaves out. A scene
// file may give them values, so that a #define can be switched with no other change.
type dormantUniforms struct {
	words map[*render.Shader]map[string]bool
}

// has reports whether the name is in a declaration of uniforms, compiled or not.
func (d *dormantUniforms) has(shader *render.Shader, name string) bool {
	if d.words == nil {
		d.words = map[*render.Shader]map[string]bool{}
	}
	if d.words[shader] == nil {
		d.words[shader] = wordsAfterUniform(shader.Source())
	}
	return d.words[shader][name]
}

func wordsAfterUniform(source string) map[string]bool {
	separates := func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	found := map[string]bool{}
	for statement := range strings.SplitSeq(source, ";") {
		declaring := false
		for word := range strings.FieldsFuncSeq(statement, separates) {
			if declaring {
				found[word] = true
			}
			declaring = declaring || word == "uniform"
		}
	}
	return found
}
