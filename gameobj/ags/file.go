package ags

import (
	"io/fs"

	"github.com/multiplane2d/multiplane/drawable/finder"
)

// parseFile reads a whole file, parses it, and names it in any error.
func parseFile[T any](fsys fs.FS, name string, limit int64, parse func([]byte) (T, error)) (T, error) {
	var parsed T
	data, err := finder.Read(fsys, name, limit)
	if err == nil {
		parsed, err = parse(data)
	}
	return parsed, finder.InFile(name, err)
}
