package sheet

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

func slashed(name string) string { return path.Clean(strings.ReplaceAll(name, `\`, "/")) }

func sameName(a, b string) bool { return strings.EqualFold(norm.NFC.String(a), norm.NFC.String(b)) }

// find returns the file that name means on Windows or macOS, which overlook letter
// case and how accents are encoded. If there is not exactly one, it returns name.
func find(fsys fs.FS, name string) (found string, ok bool) {
	if fsys == nil || !fs.ValidPath(name) {
		return name, false
	}
	if _, err := fs.Stat(fsys, name); err == nil {
		return name, true
	}
	found = "."
	for part := range strings.SplitSeq(name, "/") {
		if _, err := fs.Stat(fsys, path.Join(found, part)); err != nil {
			entries, _ := fs.ReadDir(fsys, found) // what cannot be listed has no match
			entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return !sameName(e.Name(), part) })
			if len(entries) != 1 {
				return name, false
			}
			part = entries[0].Name()
		}
		found = path.Join(found, part)
	}
	return found, true
}

// findNamed looks for a file that the file from names: by its path, and then, as
// exporters write paths of the artist's machine, by its last part alone.
func findNamed(fsys fs.FS, from, name string) (found string, ok bool) {
	if name == "" {
		return "", false
	}
	dir, name := path.Dir(from), slashed(name)
	if found, ok := find(fsys, path.Join(dir, name)); ok {
		return found, true
	}
	return find(fsys, path.Join(dir, path.Base(name)))
}

// findNamesake looks for the image that shares a JSON file's name, so that
// "hero.json", "hero.png.json" and "hero.aseprite.json" all find "hero.png".
func findNamesake(fsys fs.FS, from string) (found string, ok bool) {
	for range 2 {
		from = strings.TrimSuffix(from, path.Ext(from))
		for _, ext := range [...]string{".png", ".webp", ".jpg", ".jpeg", ".gif", ".bmp"} {
			if found, ok := find(fsys, from+ext); ok {
				return found, true
			}
		}
	}
	return "", false
}
