//go:build cgo

package manual

import (
	"encoding/json"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// outsidePackages lists what the manual may use beside our own public packages.
const outsidePackages = `
	crypto/tls crypto/x509 embed encoding/json errors flag fmt image image/color image/draw image/png io/fs log math os strings testing time
	github.com/go-gl/gl/v3.3-core/gl golang.org/x/image/font/basicfont`

// packages is those that the manual may use.
type packages struct {
	files    *token.FileSet
	importer types.Importer
	byName   map[string]*types.Package
}

// loadPackages builds the packages and reads what they export.
func loadPackages(t *testing.T) packages {
	args := []string{"list", "-export", "-json=ImportPath,Export",
		"./drawable/...", "./engine/...", "./gameobj/...", "./opengl/...", "./render/...", "./software/..."}
	list := exec.Command("go", append(args, strings.Fields(outsidePackages)...)...)
	list.Dir = checkout
	list.Stderr = os.Stderr
	output, err := list.Output()
	check(t, err)

	exportFiles := map[string]string{}
	for decoder := json.NewDecoder(strings.NewReader(string(output))); decoder.More(); {
		var p struct{ ImportPath, Export string }
		check(t, decoder.Decode(&p))
		if !strings.Contains(p.ImportPath, "/internal/") {
			exportFiles[p.ImportPath] = p.Export
		}
	}
	open := func(path string) (io.ReadCloser, error) {
		if exportFiles[path] == "" {
			return nil, fmt.Errorf("%s is not public, or is missing from outsidePackages", path)
		}
		return os.Open(exportFiles[path])
	}
	files := token.NewFileSet()
	loaded := packages{files, importer.ForCompiler(files, "gc", open), map[string]*types.Package{}}
	for path := range exportFiles {
		p, err := loaded.importer.Import(path)
		check(t, err)
		loaded.byName[p.Name()] = p
	}
	return loaded
}

// imports returns the declarations that import the packages whose names are wanted.
func (p packages) imports(wanted func(name string) bool) string {
	var imports strings.Builder
	for name, imported := range p.byName {
		if wanted(name) {
			fmt.Fprintf(&imports, "import %q\n", imported.Path())
		}
	}
	return imports.String()
}
