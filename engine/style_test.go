package engine_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"testing"
)

// hiddenEffects returns the statements in the headers of ifs and switches that do more than declare a variable.
func hiddenEffects(file *ast.File) []ast.Stmt {
	var found []ast.Stmt
	for node := range ast.Preorder(file) {
		var header ast.Stmt
		switch node := node.(type) {
		case *ast.IfStmt:
			header = node.Init
		case *ast.SwitchStmt:
			header = node.Init
		case *ast.TypeSwitchStmt:
			header = node.Init
		}
		assignment, assigns := header.(*ast.AssignStmt)
		declares := assigns && assignment.Tok == token.DEFINE
		if header != nil && !declares {
			found = append(found, header)
		}
	}
	return found
}

func TestNoEffectHidesInAHeader(t *testing.T) {
	positions := token.NewFileSet()
	must(t, filepath.WalkDir("..", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(name) != ".go" {
			return err
		}
		file, err := parser.ParseFile(positions, name, nil, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil || ast.IsGenerated(file) {
			return err
		}
		for _, statement := range hiddenEffects(file) {
			t.Errorf("%s: put this statement on a line of its own", positions.Position(statement.Pos()))
		}
		return nil
	}))
}

func TestHiddenEffectsAreSeen(t *testing.T) {
	const source = `package p
func f(n int) {
	if m := n; m > 0 {}
	if n = 1; n > 0 {}
	switch n++; n {}
}`
	file, err := parser.ParseFile(token.NewFileSet(), "p.go", source, 0)
	must(t, err)
	if found := hiddenEffects(file); len(found) != 2 {
		t.Errorf("found %d hidden effects, want 2", len(found))
	}
}
