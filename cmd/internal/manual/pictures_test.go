//go:build cgo

package manual

import (
	"fmt"
	"go/ast"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/multiplane2d/multiplane/cmd/internal/manual/markdown"
	"github.com/multiplane2d/multiplane/cmd/internal/tutorial"
)

// pictured returns the blocks in one language that have a picture.
func pictured(t *testing.T, language string) []markdown.Block {
	blocks := slices.Concat(blocksIn(t, language)...)
	return slices.DeleteFunc(blocks, func(b markdown.Block) bool { return b.Picture == "" })
}

func TestFragmentsDrawTheirPictures(t *testing.T) {
	dir, blocks := t.TempDir(), pictured(t, "go")
	output := func(b markdown.Block) string { return filepath.Join(dir, path.Base(b.Picture)) }

	source := testdataSource(t, "assumed.go") + testdataSource(t, "studio.go") + "func main() {\n"
	for _, b := range blocks {
		source += fmt.Sprintf("photograph(%q, %q, func() (err error) {\n%sreturn err\n})\n", output(b), b.Text, located(b))
	}
	source += "}\n"
	program := filepath.Join(dir, "main.go")
	check(t, os.WriteFile(program, []byte(withImports(t, source)), 0o600))
	tutorial.Go(t, checkout, "CGO_ENABLED=0", "run", program)

	for _, b := range blocks {
		assertFile(t, output(b), b.Picture)
	}
}

// withImports makes a main package of some declarations, with just the imports that they use.
func withImports(t *testing.T, declarations string) string {
	c := newCompiler(t)
	file, err := c.parse("package main\n" + declarations)
	check(t, err)
	used := map[string]bool{}
	for node := range ast.Preorder(file) {
		if selector, isSelector := node.(*ast.SelectorExpr); isSelector {
			used[fmt.Sprint(selector.X)] = true
		}
	}
	return "package main\n" + c.imports(func(name string) bool { return used[name] }) + declarations
}

func TestCommandsDrawTheirPictures(t *testing.T) {
	for _, b := range pictured(t, "sh") {
		if b.Page == tutorial.Page {
			continue
		}
		args := strings.Fields(b.Text)
		outputFlag := slices.Index(args, "-o")
		if outputFlag < 0 || args[0] != "CGO_ENABLED=0" || args[1] != "go" {
			t.Fatalf("%v has a picture, so it must be one go command without cgo that has -o", b)
		}
		output := filepath.Join(t.TempDir(), "picture.png")
		args[outputFlag+1] = output
		tutorial.Go(t, checkout, args[0], args[2:]...)
		assertFile(t, output, b.Picture)
	}
}

func TestEveryPictureFollowsItsExample(t *testing.T) {
	files, err := fs.Glob(os.DirFS(checkout), "docs/pictures/*")
	check(t, err)
	blocks := slices.Concat(pictured(t, "go"), pictured(t, "json"), pictured(t, "sh"))
	for _, file := range files {
		if !slices.ContainsFunc(blocks, func(b markdown.Block) bool { return b.Picture == file }) {
			t.Errorf("no block draws %s", file)
		}
	}
}
