// Package safefile replaces files so that a failure leaves the old ones as they were.
// It is exported only because its users span the top-level folders, and is not part
// of the supported API.
package safefile

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// newFileMode is what a new file is given, less the bits of the umask.
const newFileMode = 0o666

// File is a path and what it is to hold.
type File struct {
	Path string
	Data []byte
}

// Check says why path cannot be written, as far as can be told without writing.
func Check(path string) error {
	_, err := existing(path)
	return named(path, err)
}

// Write writes each file under a temporary name, and then renames them all. If one
// cannot be written, or ctx ends first, none is replaced and no temporary file stays.
// A file that exists keeps its mode, and a new one gets the mode that the umask allows.
func Write(ctx context.Context, files ...File) error {
	var temporary []string
	defer func() {
		for _, path := range temporary {
			_ = os.Remove(path) // It is gone already if it was renamed.
		}
	}()
	for _, f := range files {
		// Split, unlike Dir, leaves "link/.." for the system to resolve.
		folder, _ := filepath.Split(f.Path)
		path := folder + "." + rand.Text() + ".tmp"
		temporary = append(temporary, path)
		if err := f.writeAs(path); err != nil {
			return named(f.Path, err)
		}
		if err := context.Cause(ctx); err != nil {
			return named(f.Path, err)
		}
	}
	for i, f := range files {
		if err := os.Rename(temporary[i], f.Path); err != nil {
			return named(f.Path, err)
		}
	}
	return nil
}

func (f File) writeAs(path string) error {
	old, err := existing(f.Path)
	if err != nil {
		return err
	}
	mode := fs.FileMode(newFileMode)
	if old != nil {
		mode = old.Mode().Perm()
	}
	out, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	if old != nil {
		// This restores what the umask took. It fails only where files have no modes.
		_ = out.Chmod(mode)
	}
	if _, err := out.Write(f.Data); err != nil {
		_ = out.Close()
		return err
	}
	return errors.Join(out.Sync(), out.Close())
}

// existing describes the file at path, if it may be replaced. It returns nil if
// there is no file yet, but a folder to put it in.
func existing(path string) (fs.FileInfo, error) {
	folder, name := filepath.Split(path)
	info, err := os.Lstat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist) && name != "":
		_, err := os.Stat(folder + ".")
		return nil, err
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, errors.New("cannot write to a directory")
	case !info.Mode().IsRegular():
		return nil, errors.New("cannot replace a link, pipe or device")
	}
	// A rename would replace even a read-only file, so ask whether writing is allowed.
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return nil, err
	}
	return info, file.Close()
}

// named puts path in place of the temporary name that err may hold.
func named(path string, err error) error {
	if err == nil {
		return nil
	}
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		err = e.Err
	}
	return fmt.Errorf("%s: %w", path, err)
}
