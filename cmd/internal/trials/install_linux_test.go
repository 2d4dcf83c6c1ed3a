package trials

import (
	"archive/zip"
	"bytes"
	"flag"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/multiplane2d/multiplane/engine/window/xvfb"
)

var install = flag.Bool("install", false, "install the command and the library as a user would, which compiles everything afresh")

const (
	module  = "github.com/multiplane2d/multiplane"
	version = "v0.1.0"
	release = module + "@" + version

	largestZip = 4 << 20
)

// publish makes a git repository of the checkout's files as they are now, with a tag.
func publish(t *testing.T) (repository string) {
	repository = t.TempDir()
	env := []string{"GIT_DIR=" + repository, "GIT_CONFIG_GLOBAL=" + os.DevNull}
	run(t, checkout, env, "git", "init", "--quiet", "--bare")
	for _, args := range []string{"add --all", "commit --quiet --message release", "tag " + version} {
		git := []string{"git", "--work-tree=.", "-c", "user.name=test", "-c", "user.email=test@example.com"}
		run(t, checkout, env, append(git, strings.Fields(args)...)...)
	}
	return repository
}

// A newcomer has an empty module cache, no display and no network.
type newcomer struct {
	modules string
	env     []string
}

// newNewcomer returns one who downloads from these module caches, which are laid out as proxies are.
func newNewcomer(t *testing.T, caches ...string) newcomer {
	var proxies []string
	for _, cache := range caches {
		proxies = append(proxies, "file://"+cache+"/cache/download")
	}
	modules := t.TempDir()
	return newcomer{modules, []string{
		"GOMODCACHE=" + modules, "GOPROXY=" + strings.Join(proxies, ","), "GONOPROXY=none", "GOSUMDB=off", "GOWORK=off",
		"GOFLAGS=-modcacherw -trimpath", // with no paths in them, compiled packages serve every newcomer
		"GIT_ALLOW_PROTOCOL=file", "DISPLAY=", "WAYLAND_DISPLAY=",
	}}
}

func (n newcomer) with(env ...string) newcomer { return newcomer{n.modules, slices.Concat(n.env, env)} }

// useCommand installs multiplane and returns the pictures that it saves.
func (n newcomer) useCommand(t *testing.T, cgo bool) []byte {
	dir := t.TempDir()
	run(t, dir, n.with("GOBIN="+dir).env, "go", "install", module+"/cmd/multiplane@"+version)
	multiplane := func(args string) string {
		return run(t, dir, n.env, append([]string{filepath.Join(dir, "multiplane")}, strings.Fields(args)...)...)
	}
	if info := multiplane("info"); !strings.Contains(info, "software") {
		t.Errorf("info prints %q", info)
	}
	files{"scene.json": `{"size": [8, 8], "drawables": [{"color": "#ff8000", "shape": {"kind": "rect", "size": [5, 3]}}]}`}.write(dir)
	renderer := map[bool]string{false: "software", true: "opengl"}[cgo]
	multiplane("render scene.json -o scene.png --renderer " + renderer)
	multiplane("demo --frames 10 -o demo.png --renderer software")
	return slices.Concat(must(os.ReadFile(filepath.Join(dir, "scene.png"))), must(os.ReadFile(filepath.Join(dir, "demo.png"))))
}

// useLibrary builds the tutorial, as the release has it, and returns the picture that its test saves.
func (n newcomer) useLibrary(t *testing.T, cgo bool) []byte {
	dir := t.TempDir()
	run(t, dir, n.env, "go", "mod", "init", "example.com/walk")
	run(t, dir, n.env, "go", "get", release)
	page := must(os.ReadFile(filepath.Join(n.modules, release, "docs", "tutorial.md")))
	for _, file := range regexp.MustCompile("(?s)```go\n// (\\S+)(.*?)```").FindAllStringSubmatch(string(page), -1) {
		files{file[1]: file[2]}.write(dir)
	}
	run(t, dir, n.env, "go", "build", "-mod=mod", "-o", "walk", ".")
	run(t, dir, n.env, "go", "test", "-mod=mod", ".", "-rendertest.update")
	if cgo {
		display := xvfb.Start(t)
		game := exec.CommandContext(t.Context(), filepath.Join(dir, "walk"))
		game.Env, game.Stderr = append(os.Environ(), "DISPLAY="+display.Name, "SDL_VIDEODRIVER=x11"), os.Stderr
		check(game.Start())
		t.Cleanup(func() { _ = game.Wait() }) // the end of the test kills it
		display.Window()
	}
	return must(os.ReadFile(filepath.Join(dir, "testdata", "behind.png")))
}

// checkZip wants all the repository's files in the zip, but for those of other modules.
func checkZip(t *testing.T, repository, name string) {
	archive := must(zip.OpenReader(name))
	defer archive.Close()
	listing := run(t, repository, nil, "git", "ls-tree", "-r", "-z", "--name-only", version)
	all := strings.Split(strings.TrimSuffix(listing, "\x00"), "\x00")
	for _, file := range all {
		inOtherModule := slices.ContainsFunc(all, func(mod string) bool {
			return path.Base(mod) == "go.mod" && strings.HasPrefix(file, path.Dir(mod)+"/")
		})
		if _, err := fs.Stat(archive, release+"/"+file); err != nil && !inOtherModule {
			t.Errorf("the zip lacks %s", file)
		}
	}
	size := must(os.Stat(name)).Size()
	t.Logf("the zip has %d files in %d bytes", len(archive.File), size)
	if size > largestZip {
		t.Errorf("that is over %d", largestZip)
	}
}

func TestInstalling(t *testing.T) {
	if !*install {
		t.Skip("needs -install")
	}
	run(t, checkout, nil, "go", "mod", "download")
	dependencies := strings.TrimSpace(run(t, checkout, nil, "go", "env", "GOMODCACHE"))
	repository := publish(t)

	// The go command makes the zip from the repository, as it does for a public proxy.
	fromGit := newNewcomer(t, dependencies).with("GONOPROXY="+module,
		"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url.file://"+repository+".insteadOf", "GIT_CONFIG_VALUE_0=https://"+module)
	run(t, t.TempDir(), fromGit.env, "go", "mod", "download", release)
	checkZip(t, repository, filepath.Join(fromGit.modules, "cache", "download", module, "@v", version+".zip"))
	fromZip := newNewcomer(t, fromGit.modules, dependencies)

	var first []byte
	for _, cgo := range []string{"CGO_ENABLED=0", "CGO_ENABLED=1"} {
		for source, n := range map[string]newcomer{"git": fromGit.with(cgo), "zip": fromZip.with(cgo)} {
			t.Run(cgo+"/"+source, func(t *testing.T) {
				withCgo := strings.HasSuffix(cgo, "1")
				pictures := slices.Concat(n.useCommand(t, withCgo), n.useLibrary(t, withCgo))
				if first == nil {
					first = pictures
				} else if !bytes.Equal(pictures, first) {
					t.Error("the pictures differ from those of the first installation")
				}
			})
		}
	}
}
