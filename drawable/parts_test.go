package drawable

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unsafe"
)

// part is a row of the table in docs/architecture.md.
type part struct {
	owners []string // the types whose fields only its own files may touch
	mayUse []string
}

// documentedParts reads the rows that look like "| `name` | job | `owner` | `used`, `used` |".
func documentedParts(t *testing.T) map[string]part {
	text, err := os.ReadFile("../docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	_, section, _ := strings.Cut(string(text), "## The registry's parts")
	section, _, _ = strings.Cut(section, "\n## ")
	quoted := regexp.MustCompile("`([^`]+)`")
	names := func(cell string) (all []string) {
		for _, match := range quoted.FindAllStringSubmatch(cell, -1) {
			all = append(all, match[1])
		}
		return all
	}
	parts := map[string]part{}
	for line := range strings.Lines(section) {
		switch cells := strings.Split(line, "|"); {
		case len(cells) < 5 || len(names(cells[1])) != 1:
		case len(cells) == 5:
			parts[names(cells[1])[0]] = part{mayUse: names(cells[3])}
		default:
			parts[names(cells[1])[0]] = part{owners: names(cells[3]), mayUse: names(cells[4])}
		}
	}
	return parts
}

// partOf returns the part that a file belongs to. Those of no part hold the values that games pass.
func partOf(file string, parts map[string]part) string {
	if dir := filepath.Base(filepath.Dir(file)); dir != "." {
		return dir
	}
	prefix, _, _ := strings.Cut(strings.TrimSuffix(file, ".go"), "_")
	if _, ok := parts[prefix]; ok {
		return prefix
	}
	return "values"
}

func parseSources(t *testing.T, fset *token.FileSet, pattern string) (files []*ast.File) {
	names, _ := filepath.Glob(pattern)
	for _, name := range names {
		if strings.HasSuffix(name, "_test.go") {
			continue
		}
		f, err := parser.ParseFile(fset, name, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, f)
	}
	return files
}

func TestPartsImportWhatTheManualSays(t *testing.T) {
	parts, fset := documentedParts(t), token.NewFileSet()
	imports := 0
	for _, f := range append(parseSources(t, fset, "*.go"), parseSources(t, fset, "internal/*/*.go")...) {
		file := fset.Position(f.Pos()).Filename
		own, documented := parts[partOf(file, parts)]
		if !documented {
			t.Errorf("%s belongs to no part of docs/architecture.md", file)
		}
		for _, spec := range f.Imports {
			path, _ := strconv.Unquote(spec.Path.Value)
			_, name, internal := strings.Cut(path, "/drawable/internal/")
			if !internal || name == "geom" || name == "grow" {
				continue
			}
			imports++
			if !slices.Contains(own.mayUse, name) {
				t.Errorf("%s may not import %s", file, name)
			}
		}
	}
	if imports == 0 {
		t.Error("found no import of an internal package")
	}
}

func TestPartsDependOneWayAndOwnTheirFields(t *testing.T) {
	parts, fset := documentedParts(t), token.NewFileSet()
	info := &types.Info{Uses: map[*ast.Ident]types.Object{}}
	// What lies in other packages is of no interest, so they need not be found.
	config := types.Config{Error: func(error) {}}
	pkg, _ := config.Check("drawable", fset, parseSources(t, fset, "*.go"), info)

	private := map[types.Object]bool{}
	for name, p := range parts {
		for _, owner := range p.owners {
			found := pkg.Scope().Lookup(owner)
			if found == nil {
				t.Fatalf("part %s has no type %s", name, owner)
			}
			for field := range found.Type().Underlying().(*types.Struct).Fields() {
				private[field] = true
			}
		}
		for _, used := range p.mayUse {
			if reaches(parts, used, name) {
				t.Errorf("%s and %s depend on each other", name, used)
			}
		}
	}

	crossings := 0
	for ident, object := range info.Uses {
		if object.Pkg() != pkg || !object.Pos().IsValid() {
			continue
		}
		at := fset.Position(ident.Pos())
		user, owner := partOf(at.Filename, parts), partOf(fset.Position(object.Pos()).Filename, parts)
		if user == owner {
			continue
		}
		crossings++
		if private[object] {
			t.Errorf("%v touches the field %s, which %s owns", at, object.Name(), owner)
		} else if !reaches(parts, user, owner) {
			t.Errorf("%v uses %s, but %s may not use %s", at, object.Name(), user, owner)
		}
	}
	if crossings == 0 {
		t.Error("found no part that uses another")
	}
}

// reaches reports whether one part may use another, itself or through others.
func reaches(parts map[string]part, from, to string) bool {
	seen, next := map[string]bool{}, []string{from}
	for len(next) > 0 && !seen[to] {
		name := next[0]
		next = next[1:]
		if !seen[name] {
			seen[name] = true
			next = append(next, parts[name].mayUse...)
		}
	}
	return seen[to]
}

func TestPropsAreTheirHalves(t *testing.T) {
	fields := slices.Concat(slices.Collect(reflect.TypeFor[placement]().Fields()), slices.Collect(reflect.TypeFor[style]().Fields()))
	var size uintptr
	for i, want := range slices.Collect(reflect.TypeFor[Props]().Fields()) {
		if got := fields[i]; got.Name != want.Name || got.Type != want.Type || want.Offset != size {
			t.Errorf("field %d of Props is %s at %d, and the halves have %s at %d", i, want.Name, want.Offset, got.Name, size)
		}
		size += want.Type.Size()
	}
	if size != unsafe.Sizeof(Props{}) {
		t.Errorf("the fields take %d of %d bytes, and Set would compare the padding", size, unsafe.Sizeof(Props{}))
	}
}
