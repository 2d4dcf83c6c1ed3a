package shaders

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/multiplane2d/multiplane/render"
)

var (
	ownSkipped = regexp.MustCompile(`//.*|(?m)^#.*`)
	ownToken   = regexp.MustCompile(`[(){}]|([A-Za-z_]\w*)\s*([(;,=])`)
	ownMacro   = regexp.MustCompile(`#define (\w+)`)
)

// userPrefix goes before each name in a user's shader that our own code has taken.
const userPrefix = "mp_user_"

// withCustom appends s to our own fragment shader, so that neither sees the other's names.
func (d Dialect) withCustom(own string, s *render.Shader) string {
	var b strings.Builder
	b.WriteString(own)
	for _, macro := range ownMacro.FindAllStringSubmatch(own, -1) {
		fmt.Fprintf(&b, "#undef %s\n", macro[1])
	}
	for _, name := range globalNames(own) {
		fmt.Fprintf(&b, "#define %s %s%[1]s\n", name, userPrefix)
	}
	fmt.Fprintf(&b, "#line %d\n%s", glueLine, read("prelude.glsl"))

	var load strings.Builder
	for i, in := range s.Params() {
		fmt.Fprintf(&b, "%s %s;\n", in.Type(), in.Identifier())
		if in.Size == 0 {
			fmt.Fprintf(&load, "%s = Image(mp_size(%d), mp_place(%[2]d));\n", in.Identifier(), i)
		} else {
			fmt.Fprintf(&load, "%s = mp_param(%d).%s;\n", in.Identifier(), i, "xyzw"[:in.Size])
		}
	}
	for i, in := range s.Attributes() {
		fmt.Fprintf(&b, "%s %s;\n", in.Type(), in.Identifier())
		fmt.Fprintf(&load, "%s = mp_attribute(%d, %d).%s;\n", in.Identifier(), i, in.Size, "xyzw"[:in.Size])
	}
	body := s.Body()
	if d.ES {
		body = s.BodyES()
	}
	fmt.Fprintf(&b, "void mp_load() {\n%s}\n#line 1\n%s\n", &load, body)
	return b.String()
}

// globalNames returns what a shader of ours declares outside all brackets, but for those meant to be shared.
func globalNames(source string) (names []string) {
	depth := 0
	for _, token := range ownToken.FindAllStringSubmatch(ownSkipped.ReplaceAllString(source, ""), -1) {
		if name := token[1]; name != "" && depth == 0 && name != "layout" && !strings.HasPrefix(name, "mp_") {
			names = append(names, name)
		}
		depth += strings.Count(token[0], "(") + strings.Count(token[0], "{") - strings.Count(token[0], ")") - strings.Count(token[0], "}")
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// glueLine is where the lines that withCustom writes are numbered from, far past any of the user's.
const glueLine = 9_000_000

// Drivers write a place as 0:12(5), 0(12) or 0:12.
var (
	userPlace = regexp.MustCompile(`\b0[:(](\d+)\)?(?:\(\d+\))? ?:`)
	gluePlace = regexp.MustCompile(`line 9\d{6}:`)
)

// FirstError returns the line of a driver's log that names the first error. The rest
// is mostly its consequences.
func FirstError(log string) string {
	lines := strings.Split(strings.TrimSpace(log), "\n")
	first := max(slices.IndexFunc(lines, func(line string) bool { return strings.Contains(strings.ToLower(line), "error") }), 0)
	text := gluePlace.ReplaceAllString(userPlace.ReplaceAllString(lines[first], "line $1:"), "in its declarations:")
	return strings.ReplaceAll(text, userPrefix, "")
}
