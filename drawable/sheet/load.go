package sheet

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/finder"
	"github.com/multiplane2d/multiplane/drawable/imagefile"
	"github.com/multiplane2d/multiplane/render"
)

// DefaultMaxRestoredPixels is 256 MiB of pixels.
const DefaultMaxRestoredPixels = 1 << 26

// Options are settings for reading JSON sheets. The zero value is what [Load] uses.
type Options struct {
	// Image supplies a page, given its path as the JSON has it, which may be "".
	// If it returns nil and no error, the file is looked for as usual.
	Image func(path string) (image.Image, error)
	// MaxRestoredPixels limits the full sizes of the trimmed and turned frames, all
	// together. With 0 it is [DefaultMaxRestoredPixels].
	MaxRestoredPixels int
}

// Load reads a JSON file from Aseprite or TexturePacker, the files of the same
// multi-pack and their images. If it fails, it leaves nothing in sys.
//
// The JSON is UTF-8, or UTF-16 with a byte-order mark, and null in place of a number is an error. Its
// scale is ignored, so sizes are in pixels of the page. Pages must have straight alpha, and frames that
// are packed as polygons are refused. A frame from TexturePacker's "Crop, keep position" has its
// cropped size, and its origin keeps it in place. The limits are checked before any pixels are decoded.
//
// A page's image is the first of these, in any letter case and with either kind of slash:
//   - what Options.Image returns;
//   - the path in the JSON, from the JSON file's folder;
//   - the last part of that path, in the same folder;
//   - for a file with one page, the image named like the JSON file, if it has the size that the JSON
//     states.
//
// Aseprite's tags and slice keys count the sprite's frames, even those that an export leaves out. They
// are matched by the frames' names, even if another program has sorted the keys:
//   - With Ignore Empty, a tag plays those of its frames that were exported. If frames numbered from 0
//     stop inside the last tag, that tag is cut short.
//   - With Split Tags, or one tag with #tag in the names, it plays the frames with its name. For a tag
//     that was not exported, [Sheet.Animation] gives an error.
//   - With Split Layers, it plays the first layer's frames.
//   - With Split Grid, each cell is a frame of its own, and a tag plays every cell of its frames.
//
// An export whose tags could mean more than one thing is refused. That is part of a sprite, renumbered
// from 0 or with no numbers in its names, or several sprites in one file.
func Load(sys *drawable.System, fsys fs.FS, name string) (*Sheet, error) {
	return Options{}.Load(sys, fsys, name)
}

// Load is [Load] with these options.
func (o Options) Load(sys *drawable.System, fsys fs.FS, name string) (*Sheet, error) {
	first, _ := finder.Find(fsys, name)
	l := loader{Options: o, fsys: fsys, json: jsonOptions(), files: []*file{{name: first}}}
	s := newSheet(sys, name)
	// Every file is checked before any pixels are decoded, and animations may name
	// the frames of any page.
	for _, step := range [...]func(*file) error{l.read, s.addFile, s.addNamedAnimations} {
		for i := 0; i < len(l.files); i++ { // reading adds to the list
			if err := step(l.files[i]); err != nil {
				s.Release()
				return nil, fmt.Errorf("%s: %w", l.files[i].name, err)
			}
		}
	}
	return s, nil
}

type file struct {
	fileJSON
	name     string
	pages    []page
	timeline timeline
}

type loader struct {
	Options
	fsys  fs.FS
	json  json.Options
	files []*file

	// Totals so far.
	bytes, pages               int
	pagePixels, restoredPixels int64
}

func (l *loader) read(f *file) error {
	text, err := l.readText(f.name)
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return e.Err
	} else if err != nil {
		return err
	}
	if err := json.Unmarshal(text, &f.fileJSON, l.json); err != nil {
		return explainJSON(text, err)
	}
	textures := f.Textures
	if len(f.Frames) > 0 {
		textures = append(textures, textureJSON{f.Meta.Image, f.Meta.Size, f.Frames})
	}
	if len(textures) == 0 {
		return errors.New(`not an Aseprite or TexturePacker sheet: it has no "frames" or "textures"`)
	}
	for _, t := range textures {
		src, err := l.findImage(f.name, t, len(textures) == 1)
		if err != nil {
			return err
		}
		p, err := l.checkPage(src, t.Frames)
		if err != nil {
			return err
		}
		f.pages = append(f.pages, p)
	}
	f.timeline, err = newTimeline(&f.fileJSON, f.frameNames())
	if err != nil {
		return err
	}
	return l.queueRelated(f)
}

func (f *file) frameNames() (names []string) {
	for _, p := range f.pages {
		for _, frame := range p.frames {
			names = append(names, frame.Name)
		}
	}
	return names
}

func (l *loader) readText(name string) ([]byte, error) {
	text, err := finder.ReadText(l.fsys, name, int64(MaxJSONSize-l.bytes))
	if errors.Is(err, render.ErrLimit) {
		return nil, overLimit("the size of the JSON, in bytes,", MaxJSONSize)
	}
	l.bytes += len(text)
	return text, err
}

func (l *loader) queueRelated(f *file) error {
	for _, related := range f.Meta.Related {
		name, err := finder.Named(l.fsys, f.name, string(related))
		if err != nil {
			return fmt.Errorf("related multi-pack %w", err)
		}
		// Where the file system overlooks case, two spellings of a file both open.
		if !slices.ContainsFunc(l.files, func(f *file) bool { return finder.SameName(f.name, name) }) {
			if len(l.files) == MaxPages {
				return overLimit("the number of pages", MaxPages)
			}
			l.files = append(l.files, &file{name: name})
		}
	}
	return nil
}

func (l *loader) findImage(from string, t textureJSON, onlyPage bool) (source, error) {
	if l.Image != nil {
		img, err := l.Image(t.Image)
		if err != nil {
			return source{}, fmt.Errorf("image %.200q: %w", t.Image, err)
		}
		if img != nil {
			return source{supplied: img}, nil
		}
	}
	name, err := finder.Named(l.fsys, from, t.Image)
	named := err == nil
	found := named
	if !named && onlyPage {
		name, found = findNamesake(l.fsys, from)
	}
	if !found {
		return source{}, fmt.Errorf("image %.200q: %w: put it beside the JSON file, or supply it with Options.Image", t.Image, fs.ErrNotExist)
	}
	header, err := imagefile.ReadHeader(l.fsys, name)
	if got, want := header.Size(), t.Size.size(); err == nil && !named && want != (image.Point{}) && got != want {
		err = fmt.Errorf("image %.200q: %w, and %s is %dx%d, not %dx%d", t.Image, fs.ErrNotExist, name, got.X, got.Y, want.X, want.Y)
	}
	return source{header: header}, err
}

// findNamesake looks for the image that shares a JSON file's name, so that
// "hero.json", "hero.png.json" and "hero.aseprite.json" all find "hero.png".
func findNamesake(fsys fs.FS, from string) (found string, ok bool) {
	for range 2 {
		from = strings.TrimSuffix(from, path.Ext(from))
		for _, ext := range [...]string{".png", ".webp", ".jpg", ".jpeg", ".gif", ".bmp"} {
			if found, ok := finder.Find(fsys, from+ext); ok {
				return found, true
			}
		}
	}
	return "", false
}

func (l *loader) checkPage(src source, frames entries[frameJSON]) (page, error) {
	size := src.size()
	if err := render.CheckImageSize(size.X, size.Y); err != nil {
		return page{}, err
	}
	l.pages++
	if l.pages > MaxPages {
		return page{}, overLimit("the number of pages", MaxPages)
	}
	l.pagePixels += int64(size.X * size.Y)
	if l.pagePixels > MaxPagePixels {
		return page{}, overLimit("the number of pixels in the pages", MaxPagePixels)
	}
	p := page{src, make([]packedFrame, len(frames))}
	for i, e := range frames {
		name := cmp.Or(e.key, e.value.Filename)
		frame, err := e.value.check(name, size)
		if err != nil {
			return page{}, fmt.Errorf("frame %d %.200q: %w", i, name, err)
		}
		p.frames[i] = frame
	}
	limit := cmp.Or(l.MaxRestoredPixels, DefaultMaxRestoredPixels)
	l.restoredPixels += p.restoredPixels()
	if l.restoredPixels > int64(limit) {
		return page{}, fmt.Errorf("trimmed and turned frames take %d pixels at full size, %w of %d (Options.MaxRestoredPixels)", l.restoredPixels, render.ErrLimit, limit)
	}
	return p, nil
}

func (s *Sheet) addFile(f *file) error {
	first := len(s.Frames)
	for _, p := range f.pages {
		if err := s.addPage(p); err != nil {
			return err
		}
	}
	s.numbers = append(s.numbers, make([]int, len(f.timeline.order))...)
	for i, index := range f.timeline.order {
		s.numbers[first+index] = first + f.timeline.numbers[i]
	}
	all := NewAnimation(pick(s.Frames[first:], f.timeline.order), 0)
	for i, tag := range f.Meta.FrameTags {
		direction, err := tag.direction()
		if err != nil {
			return err
		}
		a := all.part(f.timeline.tags[i])
		a.Name, a.Direction, a.Repeat = tag.Name, direction, max(int(tag.Repeat), 0)
		s.addAnimation(a)
	}
	for _, slice := range f.Meta.Slices {
		s.addSlice(slice.keyed(first))
	}
	return nil
}

func (s *Sheet) addNamedAnimations(f *file) error {
	for _, e := range f.Animations {
		frames := make([]Frame, len(e.value))
		for i, name := range e.value {
			index, ok := s.frames[string(name)]
			if !ok {
				return fmt.Errorf("animation %.200q: no frame is named %.200q", e.key, name)
			}
			frames[i] = s.Frames[index]
		}
		a := NewAnimation(frames, 0)
		a.Name = e.key
		s.addAnimation(a)
	}
	return nil
}
