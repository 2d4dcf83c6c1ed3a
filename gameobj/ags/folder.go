package ags

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/multiplane2d/multiplane/render"
)

// A folder finds files whatever their letter case. Projects are made on
// Windows, where Room1.crm and room1.crm are the same name.
type folder struct {
	fsys    fs.FS
	dir     string
	entries []fs.DirEntry
}

func openFolder(fsys fs.FS, dir string) (folder, error) {
	entries, err := fs.ReadDir(fsys, dir)
	return folder{fsys, dir, entries}, err
}

// find returns the path of an entry as the file system spells it. An exact
// match wins. Without any match, opening the result reports the absence.
func (f folder) find(name string) string {
	found := name
	for _, entry := range f.entries {
		if entry.Name() == name {
			return path.Join(f.dir, name)
		}
		if strings.EqualFold(entry.Name(), name) {
			found = entry.Name()
		}
	}
	return path.Join(f.dir, found)
}

// fileSize is asked before a file is opened, which would block on a pipe.
func fileSize(fsys fs.FS, name string) (int64, error) {
	info, err := fs.Stat(fsys, name)
	if err != nil {
		return 0, err
	}
	if !info.Mode().IsRegular() {
		return 0, errors.New("not a regular file")
	}
	return info.Size(), nil
}

func readFile(fsys fs.FS, name string, limit int64) ([]byte, error) {
	size, err := fileSize(fsys, name)
	if err != nil {
		return nil, err
	}
	if size > limit {
		return nil, fmt.Errorf("%d bytes is %w of %d MiB", size, render.ErrLimit, limit>>20)
	}
	return fs.ReadFile(fsys, name)
}

// parseFile reads a whole file, parses it, and names it in any error.
func parseFile[T any](fsys fs.FS, name string, limit int64, parse func([]byte) (T, error)) (T, error) {
	var parsed T
	data, err := readFile(fsys, name, limit)
	if err == nil {
		parsed, err = parse(data)
	}
	return parsed, inFile(name, err)
}

// inFile puts a file's name before an error, if there is one.
func inFile(name string, err error) error {
	if err == nil {
		return nil
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err // or the name would appear twice
	}
	return fmt.Errorf("%s: %w", name, err)
}
