//go:build cgo

package manual

import (
	"bytes"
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
	crypto/tls crypto/x509 embed encoding/json errors flag fmt image image/color image/draw io/fs log math math/rand/v2 os testing time
	github.com/go-gl/gl/v3.3-core/gl golang.org/x/image/font/basicfont`

// loadPackages builds the packages that the manual may use. It returns an
// importer for them, and the declarations that import them all.
func loadPackages(t *testing.T, files *token.FileSet) (types.Importer, string) {
	args := []string{"list", "-export", "-json=ImportPath,Export",
		"./drawable/...", "./engine/...", "./gameobj/...", "./opengl/...", "./render/...", "./software/..."}
	list := exec.Command("go", append(args, strings.Fields(outsidePackages)...)...)
	list.Dir = checkout
	list.Stderr = os.Stderr
	output, err := list.Output()
	check(t, err)

	exportFiles := map[string]string{}
	var imports strings.Builder
	for decoder := json.NewDecoder(bytes.NewReader(output)); decoder.More(); {
		var p struct{ ImportPath, Export string }
		check(t, decoder.Decode(&p))
		if !strings.Contains(p.ImportPath, "/internal/") {
			exportFiles[p.ImportPath] = p.Export
			fmt.Fprintf(&imports, "import %q\n", p.ImportPath)
		}
	}
	open := func(path string) (io.ReadCloser, error) {
		if exportFiles[path] == "" {
			return nil, fmt.Errorf("%s is not public, or is missing from outsidePackages", path)
		}
		return os.Open(exportFiles[path])
	}
	return importer.ForCompiler(files, "gc", open), imports.String()
}
