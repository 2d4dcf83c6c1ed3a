// Package finder is how every loader finds and reads the files of an [fs.FS].
//
// Art is made on Windows and macOS, which overlook letter case and how accents are
// encoded, and editors write paths with backslashes or from the artist's own machine.
// The same files must open on any system, and from an embedded file system.
package finder

import (
	"fmt"
	"io/fs"
	"path"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// maxPathLength is more than any system allows. It bounds the work for a name from a bad file.
const maxPathLength = 4096

func slashed(name string) string { return path.Clean(strings.ReplaceAll(name, `\`, "/")) }

// SameName reports whether two names mean one file on Windows or macOS.
func SameName(a, b string) bool { return folded(a) == folded(b) }

// folded returns one spelling for all the names that mean the same file.
func folded(name string) string {
	return strings.Map(func(r rune) rune {
		// SimpleFold goes up through a letter's cases, and then round to the lowest.
		for unicode.SimpleFold(r) > r {
			r = unicode.SimpleFold(r)
		}
		return r
	}, norm.NFC.String(name))
}

// Find returns name as fsys spells it. An exact match wins. If no file matches, or
// several do, it returns false and a name whose opening reports the absence.
func Find(fsys fs.FS, name string) (found string, ok bool) { return (&Finder{FS: fsys}).find(name) }

// A Finder serves a loader that looks for many files, and lists each folder only once.
// It is for one goroutine at a time.
type Finder struct {
	FS fs.FS
	// folders has the names in each folder that was listed, by their folded spelling.
	folders map[string]map[string][]string
}

func (f *Finder) find(name string) (found string, ok bool) {
	name = slashed(name)
	if f.FS == nil || !fs.ValidPath(name) {
		return name, false
	}
	if exists(f.FS, name) {
		return name, true
	}
	found = "."
	for part := range strings.SplitSeq(name, "/") {
		if !exists(f.FS, path.Join(found, part)) {
			matches := f.list(found)[folded(part)]
			if len(matches) != 1 {
				return name, false
			}
			part = matches[0]
		}
		found = path.Join(found, part)
	}
	return found, true
}

func (f *Finder) list(dir string) map[string][]string {
	if names, listed := f.folders[dir]; listed {
		return names
	}
	names := map[string][]string{}
	entries, _ := fs.ReadDir(f.FS, dir) // What cannot be listed has no match.
	for _, entry := range entries {
		key := folded(entry.Name())
		names[key] = append(names[key], entry.Name())
	}
	if f.folders == nil {
		f.folders = map[string]map[string][]string{}
	}
	f.folders[dir] = names
	return names
}

func exists(fsys fs.FS, name string) bool {
	_, err := fs.Stat(fsys, name)
	return err == nil
}

// In returns the path of an entry of the folder dir, as [Find] spells it.
func In(fsys fs.FS, dir, name string) string {
	found, _ := Find(fsys, path.Join(dir, name))
	return found
}

// Named finds the file that the file from calls name. It goes by the path, from the folder of
// from. Editors also write paths of the artist's machine, so it then tries ever fewer of the
// path's last parts in that folder. It never reads outside fsys. Its error matches [fs.ErrNotExist].
func Named(fsys fs.FS, from, name string) (string, error) {
	return (&Finder{FS: fsys}).Named(from, name)
}

// Named is [Named] in f's file system.
func (f *Finder) Named(from, name string) (string, error) {
	if name == "" || len(name) > maxPathLength {
		return "", fmt.Errorf("%.200q: %w", name, fs.ErrNotExist)
	}
	dir, rest := path.Dir(from), slashed(name)
	wanted := path.Join(dir, rest)
	if path.IsAbs(rest) {
		if found, ok := f.find(rest[1:]); ok {
			return found, nil
		}
	}
	if found, ok := f.find(wanted); ok {
		return found, nil
	}
	parts := strings.Split(rest, "/")
	for first := 1; first < len(parts); first++ {
		if parts[first] == ".." {
			continue
		}
		if found, ok := f.find(path.Join(dir, path.Join(parts[first:]...))); ok {
			return found, nil
		}
	}
	if !fs.ValidPath(wanted) {
		return "", fmt.Errorf("%.200q: %w: the path leaves the file system, so open one that starts higher up", name, fs.ErrNotExist)
	}
	return "", fmt.Errorf("%.200q: %w", name, fs.ErrNotExist)
}
