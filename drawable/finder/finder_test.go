package finder_test

import (
	"errors"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/multiplane2d/multiplane/drawable/finder"
	"github.com/multiplane2d/multiplane/render"
)

func files() fstest.MapFS {
	return fstest.MapFS{
		"maps/a.tmx": {}, "maps/grass.png": {}, "maps/art/grass.png": {}, "Tiles/Caf\u00e9.PNG": {},
		"twins/a.png": {}, "twins/A.png": {}, "utf16.txt": {Data: []byte("\xff\xfeh\x00i\x00")},
	}
}

func TestNamed(t *testing.T) {
	for name, want := range map[string]string{
		"grass.png":                    "maps/grass.png",
		`..\tiles\cafe` + "\u0301.png": "Tiles/Caf\u00e9.PNG",
		"../twins/A.png":               "twins/A.png",
		"/twins/a.png":                 "twins/a.png",
		`C:\Users\Jo\art\grass.png`:    "maps/art/grass.png",
		"../../../Desktop/grass.png":   "maps/grass.png",
	} {
		if got, err := finder.Named(files(), "maps/a.tmx", name); got != want || err != nil {
			t.Errorf("%s is %q, %v, want %q", name, got, err, want)
		}
	}
}

func TestNamedSaysWhatIsMissing(t *testing.T) {
	for name, want := range map[string]string{
		"":               `"": file does not exist`,
		"../twins/a.PNG": `"../twins/a.PNG": file does not exist`,
		"../../b.png":    "leaves the file system",
	} {
		_, err := finder.Named(files(), "maps/a.tmx", name)
		if !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %s", name, err, want)
		}
	}
}

func TestRead(t *testing.T) {
	if text, err := finder.ReadText(files(), "utf16.txt", 6); string(text) != "hi" || err != nil {
		t.Errorf("got %q, %v", text, err)
	}
	if _, err := finder.Read(files(), "utf16.txt", 5); !errors.Is(err, render.ErrLimit) {
		t.Errorf("a file over the limit gave %v", err)
	}
	for name, want := range map[string]string{"maps": "maps: not a regular file", "none": "none: file does not exist"} {
		if _, err := finder.Read(files(), name, 1); finder.InFile(name, err).Error() != want {
			t.Errorf("got %v, want %s", finder.InFile(name, err), want)
		}
	}
}

// listCounter counts how often its folders are listed.
type listCounter struct {
	fstest.MapFS
	listed int
}

func (c *listCounter) ReadDir(name string) ([]fs.DirEntry, error) {
	c.listed++
	return c.MapFS.ReadDir(name)
}

func TestAFinderListsEachFolderOnce(t *testing.T) {
	fsys := &listCounter{MapFS: files()}
	f := finder.Finder{FS: fsys}
	for _, name := range []string{"GRASS.png", "A.TMX", `C:\Jo\grass.png`} {
		if _, err := f.Named("maps/a.tmx", name); err != nil {
			t.Error(err)
		}
	}
	if fsys.listed != 1 {
		t.Errorf("%d listings", fsys.listed)
	}
}

func TestSameName(t *testing.T) {
	for _, a := range "kK\u212aσςΣiI\u0131ßẞ1" {
		for _, b := range "kσiß1" {
			if a, b := string(a), string(b); finder.SameName(a, b) != strings.EqualFold(a, b) {
				t.Errorf("%s and %s", a, b)
			}
		}
	}
}
