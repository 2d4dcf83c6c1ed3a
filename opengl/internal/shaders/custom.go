package shaders

import (
	"fmt"
	"strings"

	"github.com/multiplane2d/multiplane/render"
)

// customSource returns what follows custom.glsl for a user's shader: its inputs, the function that
// loads them, and its body. The compiler has renamed all that those declare, so none clashes with ours.
func (d Dialect) customSource(s *render.Shader) string {
	var inputs, loads strings.Builder
	declare := func(in render.Input, value string) {
		fmt.Fprintf(&inputs, "%s %s;\n", in.Type(), in.Identifier())
		fmt.Fprintf(&loads, "\t%s = %s;\n", in.Identifier(), value)
	}
	for i, in := range s.Params() {
		if in.Size == 0 {
			declare(in, fmt.Sprintf("imageParam(%d)", i))
		} else {
			declare(in, fmt.Sprintf("numberParam(%d).%s", i, "xyzw"[:in.Size]))
		}
	}
	for i, in := range s.Attributes() {
		declare(in, fmt.Sprintf("meshAttribute(%d, %d).%s", i, in.Size, "xyzw"[:in.Size]))
	}
	body := s.Body()
	if d.ES {
		body = s.BodyES()
	}
	return fmt.Sprintf("%svoid loadInputs() {\n%s}\n%s\n", &inputs, &loads, body)
}

// FirstError returns the line of a driver's log that names the first error. The rest is mostly
// its consequences.
func FirstError(log string) string {
	for line := range strings.Lines(log) {
		if strings.Contains(strings.ToLower(line), "error") {
			return strings.TrimSpace(line)
		}
	}
	return strings.Join(strings.Fields(log), " ")
}
