//go:build cgo

package manual

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/multiplane2d/multiplane/render"
)

// compiler checks blocks of Go with go/types, which applies the rules of the Go compiler and makes no code.
type compiler struct {
	t        *testing.T
	files    *token.FileSet
	importer types.Importer
	header   string // starts the file of a fragment, and imports all that it may use
}

func newCompiler(t *testing.T) *compiler {
	files := token.NewFileSet()
	importer, imports := loadPackages(t, files)
	return &compiler{t: t, files: files, importer: importer, header: "package manual\n" + imports}
}

// checkPage returns the mistakes in the blocks of one page.
func (c *compiler) checkPage(blocks []block) []error {
	assumed := c.assumedBy(blocks[0].page)
	var mistakes []error
	var program []*ast.File      // the page's whole files, which make one package
	var declarations []*ast.File // the latest comes first
	var statements []block
	for _, b := range blocks {
		if file, err := c.parse(located(b)); err == nil {
			program = append(program, file)
			continue
		}
		file, err := c.parse(c.header + located(b))
		if err == nil {
			declarations = slices.Insert(declarations, 0, file)
			mistakes = append(mistakes, c.checkFragment(b, slices.Concat(declarations, assumed))...)
			continue
		}
		file, err = c.parse(c.header + asFunction(append(statements, b)))
		if err != nil {
			mistakes = append(mistakes, fmt.Errorf("%v is neither a file, declarations nor statements: %w", b, err))
			continue
		}
		statements = append(statements, b)
		mistakes = append(mistakes, c.checkFragment(b, slices.Concat([]*ast.File{file}, declarations, assumed))...)
	}
	for _, mistake := range c.typeCheck(program) {
		mistakes = append(mistakes, mistake)
	}
	return mistakes
}

// assumedBy returns the files that declare what a page assumes, with its own first.
func (c *compiler) assumedBy(page string) []*ast.File {
	var files []*ast.File
	for _, name := range []string{strings.TrimSuffix(path.Base(page), ".md"), "all"} {
		name = "testdata/assumed/" + name + ".go"
		text, err := os.ReadFile(name)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		check(c.t, err)
		body := strings.TrimPrefix(string(text), "package assumed")
		file, err := c.parse(c.header + located(block{page: name, line: 1, text: body}))
		check(c.t, err)
		files = append(files, file)
	}
	return files
}

// checkFragment returns the mistakes in a block, which ends the first of the
// files. Where two files declare a name, the earlier one counts.
func (c *compiler) checkFragment(b block, files []*ast.File) []error {
	// The last of these lets a fragment show two ways to get the same variable.
	harmless := regexp.MustCompile(`declared and not used|imported( as \w+)? and not used|no new variables`)
	overridden := regexp.MustCompile(`redeclared|already declared|other declaration`)

	var mistakes []error
	for _, mistake := range c.typeCheck(files) {
		at := c.files.Position(mistake.Pos)
		isAbove := at.Filename == b.page && at.Line < b.line // so it has been reported already
		isInside := at.Filename == b.page && !isAbove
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
func located(b block) string {
	return fmt.Sprintf("//line %s:%d\n%s", b.page, b.line, b.text)
}

// asFunction nests each block of statements in the one before it, so that it sees their names and may declare them again.
func asFunction(blocks []block) string {
	source := "func _() error {\n"
	for _, b := range blocks {
		source += "{\n" + located(b)
	}
	return source + strings.Repeat("}\n", len(blocks)) + "return nil\n}\n"
}
