package engine_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const (
	module = "github.com/multiplane2d/multiplane/"
	sdl    = "github.com/veandco/go-sdl2"
	gl     = "github.com/go-gl"
)

// layers lists what each folder may import besides itself, of our own packages and
// of those that need cgo. The first that holds a file applies.
var layers = []struct {
	folder  string
	imports []string
}{
	{"render/testenv", []string{"render"}},
	{"render/rendertest", []string{"render", "drawable", "software", "engine"}},
	{"render", nil},
	{"drawable", []string{"render"}},
	{"gameobj", []string{"render", "drawable"}},
	{"software", []string{"render"}},
	{"opengl", []string{"render", gl}},
	{"engine/window", []string{"render", "drawable", "gameobj", "software", "engine", "opengl", sdl, gl}},
	{"engine", []string{"render", "drawable", "gameobj", "software"}},
	{"cmd/peerbench", []string{"render", "drawable", "gameobj", "software", "engine", "engine/window", "opengl", "cmd/internal", sdl, gl, "C"}},
	{"cmd", []string{"render", "drawable", "gameobj", "software", "engine", "engine/window", "opengl", sdl, gl}},
}

func within(name, folder string) bool { return name == folder || strings.HasPrefix(name, folder+"/") }

// breach says what is wrong with a file's importing a package, if anything.
func breach(file, imported string) string {
	name, ours := strings.CutPrefix(imported, module)
	for _, layer := range layers {
		if !within(file, layer.folder) {
			continue
		}
		guarded := ours || name == "C" || within(name, sdl) || within(name, gl)
		allowed := slices.ContainsFunc(append(layer.imports, layer.folder), func(folder string) bool {
			return within(name, folder) && within(name, "engine/window") == within(folder, "engine/window")
		})
		if guarded && !allowed && !strings.HasSuffix(file, "_test.go") {
			return "may not import " + name
		}
		return ""
	}
	return "is outside the project's folders"
}

func TestImports(t *testing.T) {
	root, files := os.DirFS(".."), 0
	must(t, fs.WalkDir(root, ".", func(file string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && file != "." && strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		if err != nil || path.Ext(file) != ".go" {
			return err
		}
		files++
		parsed, err := parser.ParseFile(token.NewFileSet(), path.Join("..", file), nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		imports := []string{"unsafe"} // so that the place of a file with no imports is checked too
		for _, spec := range parsed.Imports {
			name, _ := strconv.Unquote(spec.Path.Value)
			imports = append(imports, name)
		}
		for _, name := range imports {
			if problem := breach(file, name); problem != "" {
				t.Error(file, problem)
			}
		}
		return nil
	}))
	if files == 0 {
		t.Error("found no Go files")
	}
}

func TestBreachesAreSeen(t *testing.T) {
	for _, c := range [][2]string{
		{"render/frame.go", module + "drawable"},
		{"software/plain.go", module + "drawable"},
		{"gameobj/ags/room.go", module + "software"},
		{"opengl/atlas.go", sdl + "/sdl"},
		{"engine/loop.go", module + "opengl"},
		{"engine/scene/scene.go", module + "engine/window"},
		{"drawable/system.go", "C"},
		{"tools/main.go", "fmt"},
	} {
		if breach(c[0], c[1]) == "" {
			t.Errorf("%s may import %s", c[0], c[1])
		}
	}
}

func TestAGameLinksNoNetworkCode(t *testing.T) {
	if runtime.GOOS == "js" {
		t.Skip("WebAssembly cannot run the go command")
	}
	out, err := exec.CommandContext(t.Context(), "go", "list", "-deps", ".", "./window", "./channel", "./scene").Output()
	must(t, err)
	for _, name := range strings.Fields(string(out)) {
		if name == "net" || within(name, "google.golang.org/grpc") {
			t.Errorf("a game links %s", name)
		}
	}
}
