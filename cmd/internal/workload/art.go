package workload

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"maps"
	"math"
	"math/rand/v2"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/multiplane2d/multiplane/gameobj/ags"
	"github.com/multiplane2d/multiplane/render"
)

// LoadArt returns the sprites under a folder: those of each AGS project, the
// frames of each sheet that has Aseprite or TexturePacker JSON, and every other
// PNG file whole. It leaves out sprites that are entirely clear.
func LoadArt(fsys fs.FS) ([]*image.RGBA, error) {
	var art []*image.RGBA
	err := fs.WalkDir(fsys, ".", func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		entries, err := fs.ReadDir(fsys, dir)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return strings.EqualFold(e.Name(), "Game.agf") }) {
			art, err = appendProject(art, fsys, dir)
			if err != nil {
				return fmt.Errorf("%s: %w", dir, err)
			}
			return fs.SkipDir
		}
		art, err = appendFiles(art, fsys, dir, entries)
		return err
	})
	if err != nil {
		return nil, err
	}
	art = slices.DeleteFunc(art, func(img *image.RGBA) bool { return bytes.Count(img.Pix, []byte{0}) == len(img.Pix) })
	if len(art) == 0 {
		return nil, errors.New("no PNG file or AGS project with anything to draw")
	}
	return art, nil
}

func appendProject(art []*image.RGBA, fsys fs.FS, dir string) ([]*image.RGBA, error) {
	folder, err := fs.Sub(fsys, dir)
	if err != nil {
		return nil, err
	}
	project, err := ags.Open(folder)
	if err != nil {
		return nil, err
	}
	for _, slot := range project.Sprites() {
		img, err := project.Sprite(slot, nil)
		if err != nil {
			return nil, err
		}
		art = append(art, crop(img, img.Rect))
	}
	return art, nil
}

func appendFiles(art []*image.RGBA, fsys fs.FS, dir string, entries []fs.DirEntry) ([]*image.RGBA, error) {
	frames := map[string][]image.Rectangle{} // by the picture's name in lower case
	each := func(extension string, read func(name string, data []byte) error) error {
		for _, entry := range entries {
			if entry.IsDir() || !strings.EqualFold(path.Ext(entry.Name()), extension) {
				continue
			}
			file := path.Join(dir, entry.Name())
			data, err := fs.ReadFile(fsys, file)
			if err != nil {
				return err
			}
			if err := read(strings.ToLower(entry.Name()), data); err != nil {
				return fmt.Errorf("%s: %w", file, err)
			}
		}
		return nil
	}
	err := each(".json", func(name string, data []byte) error {
		picture, rects, err := readSheet(data)
		frames[strings.ToLower(picture)], frames[strings.TrimSuffix(name, "json")+"png"] = rects, rects
		return err
	})
	if err != nil {
		return nil, err
	}
	err = each(".png", func(name string, data []byte) error {
		img, err := decodePNG(data)
		if err != nil {
			return err
		}
		if len(frames[name]) == 0 {
			art = append(art, crop(img, img.Bounds()))
		}
		for _, r := range frames[name] {
			art = append(art, crop(img, r.Intersect(img.Bounds())))
		}
		return nil
	})
	return art, err
}

func decodePNG(data []byte) (image.Image, error) {
	config, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if err := render.CheckImageSize(config.Width, config.Height); err != nil {
		return nil, err
	}
	return png.Decode(bytes.NewReader(data))
}

// readSheet returns the name of a sheet's picture and where its frames lie in it.
// Frames stay as they were packed, trimmed or turned, which costs the same to draw.
func readSheet(data []byte) (picture string, rects []image.Rectangle, err error) {
	type frame struct {
		Frame   struct{ X, Y, W, H int }
		Rotated bool
	}
	var sheet struct {
		Frames json.RawMessage
		Meta   struct{ Image string }
	}
	data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return "", nil, err
	}
	if err := json.Unmarshal(data, &sheet); err != nil || sheet.Frames == nil {
		return "", nil, err
	}
	var list []frame
	var named map[string]frame
	if sheet.Frames[0] == '[' {
		err = json.Unmarshal(sheet.Frames, &list)
	} else {
		err = json.Unmarshal(sheet.Frames, &named)
	}
	for _, name := range slices.Sorted(maps.Keys(named)) {
		list = append(list, named[name])
	}
	for _, f := range list {
		if f.Rotated {
			f.Frame.W, f.Frame.H = f.Frame.H, f.Frame.W
		}
		rects = append(rects, image.Rect(f.Frame.X, f.Frame.Y, f.Frame.X+f.Frame.W, f.Frame.Y+f.Frame.H))
	}
	return path.Base(sheet.Meta.Image), rects, err
}

// pickArt returns up to 64 pieces at random from those whose sides are within a
// factor of two of size, or the nearest 8 if those are fewer.
func pickArt(art []*image.RGBA, size image.Point, random *rand.Rand) []*image.RGBA {
	distance := func(img *image.RGBA) float64 {
		octaves := func(a, b int) float64 { return math.Abs(math.Log2(float64(a) / float64(b))) }
		return max(1, octaves(img.Rect.Dx(), size.X), octaves(img.Rect.Dy(), size.Y))
	}
	art = slices.Clone(art)
	random.Shuffle(len(art), func(i, j int) { art[i], art[j] = art[j], art[i] })
	slices.SortStableFunc(art, func(a, b *image.RGBA) int { return cmp.Compare(distance(a), distance(b)) })
	n := min(8, len(art))
	for n < min(64, len(art)) && distance(art[n]) == 1 {
		n++
	}
	return art[:n]
}
