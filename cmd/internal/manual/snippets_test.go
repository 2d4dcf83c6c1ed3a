//go:build cgo

package manual

import (
	"fmt"
	"strings"
	"testing"

	"github.com/multiplane2d/multiplane/cmd/internal/manual/markdown"
)

func TestEverySnippetCompiles(t *testing.T) {
	c := newCompiler(t)
	for _, blocks := range blocksIn(t, "go") {
		for _, mistake := range c.checkPage(blocks) {
			t.Error(mistake)
		}
	}
	if t.Failed() {
		t.Log("A name that a page takes for granted belongs in testdata/assumed.go. See doc.go.")
	}
}

func TestWrongSnippetsAreFound(t *testing.T) {
	c := newCompiler(t)
	for _, wrong := range []struct{ snippet, want string }{
		{"sys.Paint()", "page.md:6: sys.Paint undefined"},
		{"unheardOf.Release()", "page.md:6: undefined: unheardOf"},
		{"err := sys.Set(above, 1)", "page.md:6: cannot use 1"},
		{"picture := sys.AddImage(background)", "page.md:6: assignment mismatch"},
		{"sys.Frame(", "page.md:6 is neither"},
		{"func f() int { return sys }", "page.md:6: cannot use sys"},
		{"func f() {}\nfunc f() {}", "page.md:7: f redeclared"},
		{"package main\nimport \"os\"", `page.md:7: "os" imported and not used`},
		{"package main\nvar _ = sys", "page.md:7: undefined: sys"},
		{"render.NewShader(`vec4 shade(Fragment f) { return unheardOf; }`)", "unheardOf"},
	} {
		page := "```go\nabove := sys.Acquire()\n```\n\n```go\n" + wrong.snippet + "\n```\n"
		mistakes := c.checkPage(markdown.Parse("page.md", page).Blocks)
		if len(mistakes) != 1 || !strings.Contains(fmt.Sprint(mistakes), wrong.want) {
			t.Errorf("%s\ngave %q, want one mistake with %q", wrong.snippet, mistakes, wrong.want)
		}
	}
}
