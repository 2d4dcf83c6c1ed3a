//go:build cgo

package manual

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/types"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/multiplane2d/multiplane/cmd/internal/manual/markdown"
	"github.com/multiplane2d/multiplane/render"
)

// compiler checks blocks of Go with go/types, which applies the rules of the Go compiler and makes no code.
type compiler struct {
	packages
	t      *testing.T
	header string // starts the file of a fragment, and imports all that it may use
}

func newCompiler(t *testing.T) *compiler {
	packages := loadPackages(t)
	return &compiler{packages, t, "package manual\n" + packages.imports(func(string) bool { return true })}
}

// checkPage returns the mistakes in the blocks of one page.
func (c *compiler) checkPage(blocks []markdown.Block) []error {
	assumed, err := c.parse(c.header + testdataSource(c.t, "assumed.go"))
	check(c.t, err)
	var mistakes []error
	var program []*ast.File              // the page's whole files, which make one package
	declarations := []*ast.File{assumed} // the latest comes first
	var statements []markdown.Block
	for _, b := range blocks {
		if file, err := c.parse(located(b)); err == nil {
			program = append(program, file)
			continue
		}
		file, err := c.parse(c.header + located(b))
		if err == nil {
			declarations = slices.Insert(declarations, 0, file)
			mistakes = append(mistakes, c.checkFragment(b, declarations)...)
			continue
		}
		file, err = c.parse(c.header + asFunction(append(statements, b)))
		if err != nil {
			mistakes = append(mistakes, fmt.Errorf("%v is neither a file, declarations nor statements: %w", b, err))
			continue
		}
		statements = append(statements, b)
		mistakes = append(mistakes, c.checkFragment(b, slices.Concat([]*ast.File{file}, declarations))...)
	}
	for _, mistake := range c.typeCheck(program) {
		mistakes = append(mistakes, mistake)
	}
	return mistakes
}

// testdataSource returns the declarations of a file in testdata, which has no imports.
func testdataSource(t *testing.T, name string) string {
	path := "testdata/" + name
	text, err := os.ReadFile(path)
	check(t, err)
	return located(markdown.Block{Page: path, Line: 1, Text: strings.TrimPrefix(string(text), "package assumed")})
}

// checkFragment returns the mistakes in a block, which ends the first of the
// files. Where two files declare a name, the earlier one counts.
func (c *compiler) checkFragment(b markdown.Block, files []*ast.File) []error {
	// The last of these lets a fragment show two ways to get the same variable.
	harmless := regexp.MustCompile(`declared and not used|imported( as \w+)? and not used|no new variables`)
	overridden := regexp.MustCompile(`redeclared|already declared|other declaration`)

	var mistakes []error
	for _, mistake := range c.typeCheck(files) {
		at := c.files.Position(mistake.Pos)
		isAbove := at.Filename == b.Page && at.Line < b.Line // so it has been reported already
		isInside := at.Filename == b.Page && !isAbove
		switch {
		case isAbove, harmless.MatchString(mistake.Msg):
		case overridden.MatchString(mistake.Msg) && (!isInside || strings.HasPrefix(mistake.Msg, "\t")):
		default:
			mistakes = append(mistakes, mistake)
		}
	}
	return mistakes
}

func (c *compiler) parse(source string) (*ast.File, error) {
	return parser.ParseFile(c.files, "", source, parser.SkipObjectResolution)
}

// typeCheck returns the mistakes in a package, and in the shaders that it spells out.
func (c *compiler) typeCheck(files []*ast.File) []types.Error {
	var mistakes []types.Error
	config := types.Config{Importer: c.importer, Error: func(err error) {
		var mistake types.Error
		if !errors.As(err, &mistake) {
			c.t.Fatal(err)
		}
		mistakes = append(mistakes, mistake)
	}}
	_, _ = config.Check("manual", c.files, files, nil) // Its error is the first of the mistakes.

	for _, file := range files {
		for node := range ast.Preorder(file) {
			if err := checkShader(node); err != nil {
				mistakes = append(mistakes, types.Error{Fset: c.files, Pos: node.Pos(), Msg: err.Error()})
			}
		}
	}
	return mistakes
}

// checkShader compiles the source in a call of render.NewShader, and accepts any other node.
func checkShader(node ast.Node) error {
	call, isCall := node.(*ast.CallExpr)
	if !isCall || types.ExprString(call.Fun) != "render.NewShader" || len(call.Args) == 0 {
		return nil
	}
	literal, isLiteral := call.Args[0].(*ast.BasicLit)
	if !isLiteral {
		return nil
	}
	source, err := strconv.Unquote(literal.Value)
	if err != nil {
		return err
	}
	_, err = render.NewShader(source)
	return err
}

// located returns a block's text under a directive that makes errors point into its page.
func located(b markdown.Block) string {
	return fmt.Sprintf("//line %s:%d\n%s", b.Page, b.Line, b.Text)
}

// asFunction nests each block of statements in the one before it, so that it sees their names and may declare them again.
func asFunction(blocks []markdown.Block) string {
	source := "func _() error {\n"
	for _, b := range blocks {
		source += "{\n" + located(b)
	}
	return source + strings.Repeat("}\n", len(blocks)) + "return nil\n}\n"
}
