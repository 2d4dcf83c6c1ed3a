// Package site builds a game into the files of a web page, and saves or serves them.
package site

import (
	"context"
	"crypto/sha256"
	_ "embed"
	"errors"
	"fmt"
	"html"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/multiplane2d/multiplane/cmd/internal/wasmbuild"
	"github.com/multiplane2d/multiplane/render/safefile"
)

// The names of a site's files.
const (
	PageFile   = "index.html"
	LoaderFile = "multiplane.js"
	GameFile   = "game.wasm"
)

var (
	//go:embed index.html
	emptyPage string
	//go:embed loader.js
	loader string
)

// Site is the contents of each file, by its name.
type Site map[string][]byte

// Builder builds one game, as often as it is asked to. It must be closed.
type Builder struct {
	folder, title string
	// scratch keeps the last build, so that the go command can see that nothing has changed.
	scratch string
}

// NewBuilder returns a builder for the main package in folder. An empty title stands for the folder's name.
func NewBuilder(folder, title string) (*Builder, error) {
	info, err := os.Stat(folder)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		return nil, fmt.Errorf("%s is a file: name the folder of the game's main package", folder)
	}
	if title == "" {
		whole, err := filepath.Abs(folder)
		if err != nil {
			return nil, err
		}
		title = filepath.Base(whole)
	}
	scratch, err := os.MkdirTemp("", "multiplane-web-")
	if err != nil {
		return nil, err
	}
	return &Builder{folder: folder, title: title, scratch: scratch}, nil
}

// Close removes the builder's temporary files.
func (b *Builder) Close() error { return os.RemoveAll(b.scratch) }

// Build compiles the game. The error of a game that does not compile has the compiler's messages.
func (b *Builder) Build(ctx context.Context) (Site, error) {
	program, err := wasmbuild.Compile(ctx, b.folder, b.scratch, "build", "-ldflags=-s -w", ".")
	if err != nil {
		return nil, fmt.Errorf("%s: %w", b.folder, err)
	}
	game := program.Module
	// The hash in the address keeps a browser from playing an older build out of its cache.
	hash := sha256.Sum256(game)
	script := fmt.Appendf(program.Support, "\n%s\nplayMultiplane({ address: \"%s?%x\", size: %d });\n", loader, GameFile, hash[:8], len(game))
	return Site{PageFile: pageTitled(b.title), LoaderFile: script, GameFile: game}, nil
}

const titleStart, titleEnd = "<title>", "</title>"

func pageTitled(title string) []byte {
	return []byte(strings.Replace(emptyPage, titleStart, titleStart+html.EscapeString(title), 1))
}

// isGenerated reports whether page is as Build makes it, with whatever title.
func isGenerated(page string) bool {
	before, rest, _ := strings.Cut(page, titleStart)
	_, after, _ := strings.Cut(rest, titleEnd)
	return before+titleStart+titleEnd+after == emptyPage
}

// Save writes the site into folder, all of it or none, and leaves other files there alone.
// It also keeps a page that someone has written or edited, and reports that it did.
func (s Site) Save(ctx context.Context, folder string) (keptPage bool, err error) {
	page, err := os.ReadFile(filepath.Join(folder, PageFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return false, err
	}
	keptPage = err == nil && !isGenerated(string(page))
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return false, err
	}
	var files []safefile.File
	for name, data := range s {
		if name != PageFile || !keptPage {
			files = append(files, safefile.File{Path: filepath.Join(folder, name), Data: data})
		}
	}
	return keptPage, safefile.Write(ctx, files...)
}
