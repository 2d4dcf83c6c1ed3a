package finder

import (
	"errors"
	"fmt"
	"io/fs"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/multiplane2d/multiplane/render"
)

// Size returns the length of a regular file. Ask it before opening one, which would block on a pipe.
func Size(fsys fs.FS, name string) (int64, error) {
	if fsys == nil {
		return 0, fs.ErrInvalid
	}
	info, err := fs.Stat(fsys, name)
	if err != nil {
		return 0, err
	}
	if !info.Mode().IsRegular() {
		return 0, errors.New("not a regular file")
	}
	return info.Size(), nil
}

// Read returns a regular file of at most limit bytes. The error for a larger one matches [render.ErrLimit].
func Read(fsys fs.FS, name string, limit int64) ([]byte, error) {
	const mebibyte = 1 << 20
	size, err := Size(fsys, name)
	if err != nil {
		return nil, err
	}
	if size > limit {
		return nil, fmt.Errorf("%d bytes is %w of %d MiB", size, render.ErrLimit, limit/mebibyte)
	}
	return fs.ReadFile(fsys, name)
}

// ReadText is [Read] for text. A file with a byte-order mark comes back as UTF-8 without it.
func ReadText(fsys fs.FS, name string, limit int64) ([]byte, error) {
	data, err := Read(fsys, name, limit)
	if err != nil {
		return nil, err
	}
	data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return data, err
}

// InFile puts a file's name before an error, if there is one.
func InFile(name string, err error) error {
	if err == nil {
		return nil
	}
	if pathErr, ok := err.(*fs.PathError); ok { //nolint:errorlint // One that is wrapped is about another file.
		err = pathErr.Err // The name would appear twice.
	}
	return fmt.Errorf("%s: %w", name, err)
}
