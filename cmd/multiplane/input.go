package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/spf13/pflag"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/multiplane2d/multiplane/drawable/sheet/aseprite"
	"github.com/multiplane2d/multiplane/drawable/tilemap"
	"github.com/multiplane2d/multiplane/drawable/tilemap/ldtk"
	"github.com/multiplane2d/multiplane/drawable/tilemap/tiled"
)

// fileKind is one of the things that render and view open.
type fileKind string

const (
	sceneFile    fileKind = "a scene file"
	tiledFile    fileKind = "a Tiled map"
	ldtkFile     fileKind = "an LDtk project"
	asepriteFile fileKind = "an Aseprite file"
)

// kindOf goes by a file's extension. Three of the kinds may end in .json, and are told apart by their keys.
func kindOf(name string) fileKind {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".tmx", ".tmj", ".xml", ".tsx", ".tsj":
		return tiledFile
	case ".ldtk", ".ldtkl":
		return ldtkFile
	case ".ase", ".aseprite":
		return asepriteFile
	}
	// A pipe could be read only once. Whatever is wrong with a file, the scene reader says so.
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() {
		return sceneFile
	}
	f, err := os.Open(name)
	if err != nil {
		return sceneFile
	}
	defer f.Close()
	return kindOfJSON(jsontext.NewDecoder(transform.NewReader(f, unicode.BOMOverride(transform.Nop))))
}

func kindOfJSON(d *jsontext.Decoder) fileKind {
	if open, err := d.ReadToken(); err != nil || open.Kind() != '{' {
		return sceneFile
	}
	for d.PeekKind() == '"' {
		key, _ := d.ReadToken() // After an error the next call fails too.
		switch key.String() {
		case "compressionlevel", "infinite", "layers", "orientation", "tilesets", "tilewidth":
			return tiledFile
		case "__header__", "jsonVersion", "defs":
			return ldtkFile
		case "drawables", "frames", "images":
			return sceneFile
		}
		if d.SkipValue() != nil {
			break
		}
	}
	return sceneFile
}

func addLevelFlag(flags *pflag.FlagSet, level *string) {
	flags.StringVar(level, "level", "", "the `name` of an LDtk level (default: the first)")
}

// checkFlags refuses those that mean nothing for this kind of file.
func (kind fileKind) checkFlags(name string, flags *pflag.FlagSet) error {
	refuse := func(flag string) error {
		return usageError(fmt.Sprintf("%s: --%s does not apply to %s", name, flag, kind))
	}
	switch {
	case flags.Changed("level") && kind != ldtkFile:
		return refuse("level")
	case flags.Changed("frame") && (kind == tiledFile || kind == ldtkFile):
		return refuse("frame")
	case flags.Changed("stats") && kind == asepriteFile:
		return refuse("stats")
	}
	return nil
}

// diskFile is a file in a file system that is its whole volume, since a map may name files anywhere.
type diskFile struct {
	fsys        fs.FS
	root, name  string
	typedFolder string // as the user wrote it
}

func onDisk(typed string) (diskFile, error) {
	absolute, err := filepath.Abs(typed)
	if err != nil {
		return diskFile{}, fmt.Errorf("%s: %w", typed, err)
	}
	root := filepath.VolumeName(absolute) + string(filepath.Separator)
	folder, _ := filepath.Split(typed)
	return diskFile{os.DirFS(root), root, filepath.ToSlash(strings.TrimPrefix(absolute, root)), folder}, nil
}

// retell makes the paths in a loader's message begin as the user wrote them.
func (f diskFile) retell(message string) string {
	if folder, _ := path.Split(f.name); folder != "" {
		return strings.ReplaceAll(" "+message, " "+folder, " "+f.typedFolder)[1:]
	}
	return message
}

func (f diskFile) explain(err error) error { return errors.New(f.retell(err.Error())) }

// readMap reads a Tiled map or an LDtk level. Its Files are paths for package os.
func readMap(typed string, kind fileKind, level string) (*tilemap.Map, error) {
	source, err := onDisk(typed)
	if err != nil {
		return nil, err
	}
	m, err := source.readMap(kind, level)
	if err != nil {
		return nil, source.explain(err)
	}
	for i, name := range m.Files {
		m.Files[i] = filepath.Join(source.root, name)
	}
	for i, warning := range m.Warnings {
		m.Warnings[i] = source.retell(warning)
	}
	return m, nil
}

// openSprite opens an Aseprite file. Its source explains the errors of decoding it later.
func openSprite(typed string) (sprite *aseprite.File, source diskFile, err error) {
	source, err = onDisk(typed)
	if err != nil {
		return nil, source, err
	}
	sprite, err = aseprite.Open(source.fsys, source.name)
	if err != nil {
		return nil, source, source.explain(err)
	}
	return sprite, source, nil
}

func (f diskFile) readMap(kind fileKind, level string) (*tilemap.Map, error) {
	if kind == tiledFile {
		return tiled.Read(f.fsys, f.name)
	}
	project, err := ldtk.Open(f.fsys, f.name)
	if err != nil {
		return nil, err
	}
	return project.Read(level)
}

func (c console) warn(name string, warnings []string) {
	for _, warning := range warnings {
		c.complain(fmt.Errorf("%s: warning: %s", name, warning))
	}
}
